"""Model-written homework: the four parts in several right ways, and faults to plant in them."""

PLAIN = """
from collections import Counter
from math import log, log2, log10

def entropy(labels):
    shares = [n / len(labels) for n in Counter(labels).values()]
    return -sum(p * log2(p) for p in shares)

def impurity(rows):
    return entropy([row[-1] for row in rows])

def split(rows, column):
    parts = {}
    for row in rows:
        parts.setdefault(row[column], []).append(row)
    return parts

def gain(rows, column):
    parts = split(rows, column).values()
    return impurity(rows) - sum(len(part) / len(rows) * impurity(part) for part in parts)

def best_split(rows):
    best, most = None, 0
    for column in range(len(rows[0]) - 1):
        score = gain(rows, column)
        if score > most:
            best, most = column, score
    return best
"""

NUMERIC = PLAIN[: PLAIN.index("def split")] + (
    """
def split(rows, column, threshold):
    low = [row for row in rows if row[column] <= threshold]
    high = [row for row in rows if row[column] > threshold]
    return low, high

def gain(rows, column, threshold):
    parts = split(rows, column, threshold)
    return impurity(rows) - sum(len(part) / len(rows) * impurity(part) for part in parts)

def best_split(rows):
    best, most = None, 0
    for column in range(len(rows[0]) - 1):
        values = sorted({row[column] for row in rows})
        for threshold in [(a + b) / 2 for a, b in zip(values, values[1:])]:
            score = gain(rows, column, threshold)
            if score > most:
                best, most = (column, threshold), score
    return best
"""
)

ENTROPY = "-sum(p * log2(p) for p in shares)"
MIDPOINTS = "[(a + b) / 2 for a, b in zip(values, values[1:])]"
APPEND = "parts.setdefault(row[column], []).append(row)"
WEIGHED = "len(part) / len(rows) * impurity(part)"
STRICT = {"<= threshold": "< threshold", "> threshold": ">= threshold"}
RATIO = "score = gain(rows, column) / (entropy([row[column] for row in rows]) or 1)"

# Each is the homework, the part to check, and the changes to its text.
RIGHT = {
    "a dict of parts": (PLAIN, "split", {}),
    "a plain gain": (PLAIN, "gain", {}),
    "a little is added in the logarithm": (PLAIN, "entropy", {"log2(p)": "log2(p + 1e-9)"}),
    "it empties its labels": (PLAIN, "entropy", {"    return -": "    labels.clear(); return -"}),
    "a list of parts": (PLAIN, "split", {"return parts": "return [*parts.values(), []][::-1]"}),
    "a generator": (PLAIN, "split", {"return parts": "yield from parts.values()"}),
    "tuples without the column": (
        PLAIN,
        "split",
        {"append(row)": "insert(0, (*row[:column], *row[column + 1:]))"},
    ),
    "frames": (
        PLAIN,
        "split",
        {"return parts": "import pandas as pd; return dict([*pd.DataFrame(rows).groupby(column)])"},
    ),
    "arrays": (
        NUMERIC,
        "split",
        {"return low, high": "import numpy; return numpy.array(low), numpy.array(high)"},
    ),
    "a split by <": (NUMERIC, "split", STRICT),
    "a gain by <": (NUMERIC, "gain", STRICT),
    "the last of a tie, even at no gain": (PLAIN, "best_split", {"> most": ">= most - 1e-12"}),
    "the lower neighbour": (NUMERIC, "best_split", {MIDPOINTS: "values", "None,": "(None, 0),"}),
    "the upper neighbour": (NUMERIC, "best_split", {MIDPOINTS: "values", **STRICT}),
    "nats choose alike": (PLAIN, "best_split", {"log2(p)": "log(p)"}),
}

WRONG = {
    "no minus": (PLAIN, "entropy", {"-sum": "sum"}),
    "two classes at most": (PLAIN, "entropy", {"in shares)": "in shares[:2])"}),
    "four classes at most": (PLAIN, "entropy", {"in shares)": "in shares[:4])"}),
    "equal shares count once": (PLAIN, "entropy", {"in shares)": "in set(shares))"}),
    "rounded": (PLAIN, "entropy", {ENTROPY: f"round({ENTROPY}, 4)"}),
    "capped at 1": (PLAIN, "entropy", {ENTROPY: f"min({ENTROPY}, 1)"}),
    "small shares are dropped": (PLAIN, "entropy", {"in shares)": "in shares if p > 0.05)"}),
    "it prints": (PLAIN, "entropy", {f"return {ENTROPY}": f"print({ENTROPY})"}),
    "it is not a number": (PLAIN, "entropy", {ENTROPY: "float('nan')"}),
    "copies are lost": (PLAIN, "split", {"in rows:": "in set(map(tuple, rows)):"}),
    "the last row is lost": (PLAIN, "split", {"in rows:": "in rows[:-1] or rows:"}),
    "the first column": (PLAIN, "split", {"(row[column],": "(row[0],"}),
    "it pops": (PLAIN, "split", {"(row[column],": "(row.pop(column),"}),
    "it sorts": (PLAIN, "split", {"parts = {}": "parts = {}; rows.sort()"}),
    "it removes by value": (
        PLAIN,
        "split",
        {APPEND: f"{APPEND[:-5]}(r := row[:]); r.remove(row[column])"},
    ),
    "case is folded": (PLAIN, "split", {"(row[column],": "(row[column].lower(),"}),
    "parts under other keys": (
        PLAIN,
        "split",
        {"return parts": "return dict(zip(sorted(parts), parts.values()))"},
    ),
    "a default keeps rows": (
        PLAIN,
        "split",
        {"column):\n    parts = {}": "column, parts={}):"},
    ),
    "equal rows are lost": (NUMERIC, "split", {"<= threshold": "< threshold"}),
    "equal rows go both ways": (NUMERIC, "split", {"> threshold": ">= threshold"}),
    "high comes first": (NUMERIC, "split", {"return low, high": "return high, low"}),
    "0 is no threshold": (NUMERIC, "split", {"    low =": "    threshold = threshold or 9; low ="}),
    "parts are not weighed": (PLAIN, "gain", {WEIGHED: "impurity(part)"}),
    "parts weigh alike": (PLAIN, "gain", {WEIGHED: "impurity(part) / len(parts)"}),
    "two parts at most": (PLAIN, "gain", {"in parts)": "in list(parts)[:2])"}),
    "the root is taken as 1": (NUMERIC, "gain", {"impurity(rows) -": "1 -"}),
    "equal rows are not scored": (NUMERIC, "gain", {"<= threshold": "< threshold"}),
    "-1 for no column": (PLAIN, "best_split", {"None, 0": "-1, 0"}),
    "the last column is skipped": (PLAIN, "best_split", {"[0]) - 1": "[0]) - 2"}),
    "the label is a column": (PLAIN, "best_split", {"[0]) - 1": "[0])"}),
    "the most is not kept": (PLAIN, "best_split", {"best, most = column, score": "best = column"}),
    "by gain ratio": (PLAIN, "best_split", {"score = gain(rows, column)": RATIO}),
    "by Gini": (PLAIN, "best_split", {ENTROPY: "1 - sum(p * p for p in shares)"}),
    "gains to two places": (
        PLAIN,
        "best_split",
        {"= gain(rows, column)": "= round(gain(rows, column), 2)"},
    ),
    "a least gain": (PLAIN, "best_split", {"None, 0": "None, 0.01"}),
    "a least gain at a cut": (NUMERIC, "best_split", {"None, 0": "None, 0.01"}),
    "cuts by Gini": (NUMERIC, "best_split", {ENTROPY: "1 - sum(p * p for p in shares)"}),
    "the first cut is skipped": (NUMERIC, "best_split", {MIDPOINTS: "values[1:]"}),
    "the last cut is skipped": (NUMERIC, "best_split", {MIDPOINTS: "values[:-2] or values"}),
    "sorted as text": (NUMERIC, "best_split", {"in rows})": "in rows}, key=str)"}),
    "integer division": (NUMERIC, "best_split", {"/ 2": "// 2"}),
    "cuts to two places": (NUMERIC, "best_split", {"(a + b) / 2": "round((a + b) / 2, 2)"}),
}


def homework(text, part, changes):
    """The arguments for `check_parts`."""
    numeric = text is NUMERIC
    for right, wrong in changes.items():
        assert right in text, right
        text = text.replace(right, wrong)
    exec(text, names := {})
    return {part: names[part], "numeric": numeric}
