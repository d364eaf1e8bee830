"""A tree as a Python module that needs only the standard library."""

import math
from datetime import date, datetime

from puretree.data.words import loosely
from puretree.impurity import shares
from puretree.numbering import Numbered, numbered
from puretree.questions import Threshold
from puretree.support.errors import PureTreeError, brief
from puretree.ties import TOLERANCE
from puretree.tree import Leaf, Tree, as_tree

# The nodes are data and not nested ifs: a blank follows every branch, and Python
# refuses more than 100 levels of indentation.
_MODULE = '''\
"""A decision tree, exported by puretree. Call predict({{column: value}})."""

import datetime
import decimal

CLASSES = {classes}

# A leaf has "p", its share of each class. Any other node tests a "column". Its "children"
# are (node number, share of the weight), and "threshold" or "branch" picks among them.
NODES = {{
{nodes}
}}


def predict(row):
    """The label for one row. None and NaN are blanks."""
    p = predict_proba(row)
    return next(label for label, share in zip(CLASSES, p) if share >= max(p) - {tolerance})


def predict_proba(row):
    """The probability of each class. A blank or unseen value blends the branches."""
    p = [0.0] * len(CLASSES)
    waiting = [(0, 1.0)]
    while waiting:
        number, share = waiting.pop()
        node = NODES[number]
        if "p" in node:
            p = [total + share * part for total, part in zip(p, node["p"])]
        elif (branch := _branch(node, row[node["column"]])) is not None:
            waiting.append((node["children"][branch][0], share))
        else:
            waiting += [(child, share * part) for child, part in node["children"] if part]
    return p


def _branch(node, value):
    if hasattr(value, "item"):  # From NumPy.
        value = (value.astype("M8[us]") if value.dtype.kind == "M" else value).item()
    if value is None or type(value).__name__ == "NAType" or value != value:
        return None
    if "branch" in node:
        if "any case" in node and isinstance(value, str) and value not in node["branch"]:
            return node["any case"].get(" ".join(value.casefold().split()))
        return node["branch"].get(value)
    if isinstance(value, decimal.Decimal):
        value = float(value)
    elif type(value) is datetime.date:
        value = datetime.datetime(value.year, value.month, value.day)
    elif getattr(value, "tzinfo", None):
        value = value.astimezone(datetime.timezone.utc).replace(tzinfo=None)
    return 0 if value <= node["threshold"] else 1
'''


def to_python(tree: Tree) -> str:
    """The source of a module whose `predict(row)` gives the same label as `classify`.

    >>> import puretree as pt
    >>> module = {}
    >>> exec(to_python(pt.grow(pt.datasets.load("golf"))), module)
    >>> module["predict"]({"outlook": "sunny", "humidity": 70})
    'Play'
    """
    tree = as_tree(tree)
    whole = numbered(tree)
    return _MODULE.format(
        classes=f"[{', '.join(map(_literal, tree.classes))}]",
        nodes="\n".join(
            f"    {number}: {{{_fields(tree, whole, number)}}},"
            for number in range(len(whole.nodes))
        ),
        tolerance=TOLERANCE,
    )


def _fields(tree: Tree, whole: Numbered, number: int) -> str:
    if isinstance(node := whole.nodes[number], Leaf):
        return f'"p": {shares(whole.speaker(number).weights)}'
    test = node.test
    if isinstance(test, Threshold):
        choice = f'"threshold": {_literal(test.value)}'
    else:
        column = tree.tested[test.column]
        branches = {value: test.branch(value) for value in column.categories}
        branches |= {truth: test.branch(value) for truth, value in column.booleans.items()}
        pairs = ", ".join(f"{_literal(value)}: {branch}" for value, branch in branches.items())
        choice = f'"branch": {{{pairs}}}'
        if loosely in column.keys:  # The tree came from a file, and takes "Red " for "red".
            words = {v.casefold(): b for v, b in branches.items() if isinstance(v, str)}
            choice += f', "any case": {words}'
    children = [(child, whole.share(child)) for child in whole.children[number]]
    return f'"column": {_literal(test.column)}, {choice}, "children": {children}'


def _literal(value: object) -> str:
    if isinstance(value, date):
        kind = "datetime" if isinstance(value, datetime) else "date"
        return f"datetime.{kind}.fromisoformat({value.isoformat()!r})"
    if isinstance(value, float) and math.isinf(value):
        return f'float("{value}")'
    if type(value) in (str, int, float, bool):
        return repr(value)
    raise PureTreeError(f"Python source cannot hold {brief(value)}; use text, numbers or dates")
