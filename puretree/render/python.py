"""A tree as a Python module that needs only the standard library."""

import math
from datetime import date, datetime

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import check_fits
from puretree.api import as_tree
from puretree.data.errors import PureTreeError, brief
from puretree.data.ties import TOLERANCE
from puretree.data.words import loosely
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.questions import Threshold
from puretree.textbook.tree import Leaf, Tree

# The nodes are data and not nested ifs: a blank follows every branch, and Python
# refuses more than 100 levels of indentation.
_MODULE = '''\
"""A decision tree, exported by puretree. Call predict({{column: value}})."""

import datetime
import decimal

{kind}

# Any other node tests a "column", or a weighted "sum" of columns. Its "children" are
# (node number, share of the weight), and "threshold" or "branch" picks among them.
NODES = {{
{nodes}
}}


{predict}


def _blend(row):
    """The leaves' "p", by the share of the row that reaches each. A blank takes every branch."""
    p = [0.0] * {width}
    waiting = [(0, 1.0)]
    while waiting:
        number, share = waiting.pop()
        node = NODES[number]
        if "p" in node:
            p = [total + share * part for total, part in zip(p, node["p"])]
        elif (branch := _branch(node, row)) is not None:
            waiting.append((node["children"][branch][0], share))
        else:
            waiting += [(child, share * part) for child, part in node["children"] if part]
    return p


def _cell(row, column):
    value = row[column]
    if hasattr(value, "item"):  # From NumPy.
        value = (value.astype("M8[us]") if value.dtype.kind == "M" else value).item()
    return None if type(value).__name__ == "NAType" or value != value else value


def _branch(node, row):
    value = 0.0 if "sum" in node else _cell(row, node["column"])
    for column, coefficient in node.get("sum", ()):
        cell = _cell(row, column)
        value += float("nan") if cell is None else coefficient * float(cell)
    if value is None or value != value:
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

_FOR_CLASSES = '''\
def predict(row):
    """The label for one row. None and NaN are blanks."""
    p = predict_proba(row)
    return next(label for label, share in zip(CLASSES, p) if share >= max(p) - {tolerance})


def predict_proba(row):
    """The probability of each class."""
    return _blend(row)'''

_FOR_NUMBERS = '''\
def predict(row):
    """The number for one row. None and NaN are blanks."""
    return _blend(row)[0]'''


def to_python(tree: Tree) -> str:
    """The source of a module whose `predict(row)` gives the same label as `classify`.

    >>> import puretree as pt
    >>> module = {}
    >>> exec(to_python(pt.grow(pt.datasets.load("golf"))), module)
    >>> module["predict"]({"outlook": "sunny", "humidity": 70})
    'Play'
    """
    check_fits(tree := as_tree(tree), "the Python export")
    whole = numbered(tree, every_empty=True)
    answers = enumerate(whole.answers(tree))
    classes = f"CLASSES = [{', '.join(map(_literal, tree.classes))}]"
    return _MODULE.format(
        kind=f'{classes}  # A leaf has "p", its share of each.'
        if tree.classes
        else '# A leaf has "p", its answer.',
        nodes="\n".join(
            f"    {n}: {{{_fields(tree, whole, n, answer)}}}," for n, answer in answers
        ),
        predict=(_FOR_CLASSES if tree.classes else _FOR_NUMBERS).format(tolerance=TOLERANCE),
        width=len(tree.root.weights),
    )


def _fields(tree: Tree, whole: Numbered, number: int, answer: list[float]) -> str:
    if isinstance(node := whole.nodes[number], Leaf):
        return f'"p": {answer}'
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
    reads = (
        f'"sum": {test.terms}'
        if isinstance(test, Oblique)
        else f'"column": {_literal(test.column)}'
    )
    return f'{reads}, {choice}, "children": {children}'


def _literal(value: object) -> str:
    if isinstance(value, date):
        kind = "datetime" if isinstance(value, datetime) else "date"
        return f"datetime.{kind}.fromisoformat({value.isoformat()!r})"
    if isinstance(value, float) and math.isinf(value):
        return f'float("{value}")'
    if type(value) in (str, int, float, bool):
        return repr(value)
    raise PureTreeError(f"Python source cannot hold {brief(value)}; use text, numbers or dates")
