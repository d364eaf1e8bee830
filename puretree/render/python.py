"""A tree as a Python module that needs only the standard library."""

import math
from collections.abc import Iterator
from datetime import date, datetime

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import check_fits
from puretree.api import as_tree
from puretree.data.columns import is_saved_as_text
from puretree.data.errors import PureTreeError, brief
from puretree.data.ties import TOLERANCE
from puretree.data.values import as_date, as_number
from puretree.data.words import loosely
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.tree import Leaf, Tree, walk

# Unless the module is plain, the nodes are data: a blank follows every branch, and Python
# refuses more than 100 levels of indentation.
_MODULE = '''\
"""A decision tree, exported by puretree. Call predict({{column: value}})."""

import datetime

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


def _branch(node, row):
    value = 0.0 if "sum" in node else _cell(row[node["column"]])
    for column, coefficient in node.get("sum", ()):
        cell = _cell(row[column])
        value += float("nan") if cell is None else coefficient * float(cell)
    if value is None or value != value:
        return None
    if "branch" in node:
        if "any case" in node and isinstance(value, str) and value not in node["branch"]:
            return node["any case"].get(" ".join(value.casefold().split()))
        return node["branch"].get(value)
    return 0 if value <= node["threshold"] else 1
'''

_CELL = '''

def _cell(value):
    """A value in the form that the tests compare, or None for a blank."""
    kind = type(value).__name__
    if kind in ("Decimal", "float16", "float32"):
        value = float(str(value))
    elif hasattr(value, "item"):  # From NumPy.
        value = (value.astype("M8[us]") if kind == "datetime64" else value).item()
    if kind == "NAType" or value != value:
        return None
    if kind == "date":
        return datetime.datetime(value.year, value.month, value.day)
    if getattr(value, "tzinfo", None):
        return value.astimezone(datetime.timezone.utc).replace(tzinfo=None)
    return str(value) if kind in ("Interval", "Period") else value
'''

_PLAIN = '''\
"""A decision tree, exported by puretree. Call predict({{column: value}})."""

import datetime


def predict(row):
    """The answer for one row, or None if a value that it needs is blank or unknown."""
    row = {{column: _cell(value) for column, value in row.items()}}
{ifs}
'''
MAX_PLAIN_DEPTH = 90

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


def to_python(tree: Tree, *, plain: bool = False) -> str:
    """The source of a module whose `predict(row)` gives the same label as `classify`.

    A `plain` one is nested ifs, and gives None where a value that it needs is blank or unknown.

    >>> import puretree as pt
    >>> module = {}
    >>> exec(to_python(pt.grow(pt.datasets.load("golf"))), module)
    >>> module["predict"]({"outlook": "sunny", "humidity": 70})
    'Play'
    """
    check_fits(tree := as_tree(tree), "the Python export")
    if plain and tree.depth > MAX_PLAIN_DEPTH:
        raise PureTreeError(f"Python cannot nest {tree.depth:,} ifs; prune the tree, or drop plain")
    if plain:
        return _PLAIN.format(ifs="\n".join(_ifs(tree))) + _CELL
    whole = numbered(tree, every_empty=True)
    answers = enumerate(whole.answers(tree))
    classes = f"CLASSES = [{', '.join(map(_literal, tree.classes))}]"
    module = _MODULE.format(
        kind=f'{classes}  # A leaf has "p", its share of each.'
        if tree.classes
        else '# A leaf has "p", its answer.',
        nodes="\n".join(
            f"    {n}: {{{_fields(tree, whole, n, answer)}}}," for n, answer in answers
        ),
        predict=(_FOR_CLASSES if tree.classes else _FOR_NUMBERS).format(tolerance=TOLERANCE),
        width=len(tree.root.weights),
    )
    return module + _CELL


def _ifs(tree: Tree) -> Iterator[str]:
    """A row that meets none of a node's ifs meets no later one either, and so comes to the end."""
    for path, node in walk(tree):
        margin, tested_above = "    " * len(path), {condition.test.column for condition in path}
        if path.last:
            yield f"{margin}if {_holds(tree, path.last.test, path.branch)}:"
        if isinstance(node, Leaf):
            yield f"{margin}    return {_literal(node.label)}"
        elif isinstance(node.test, Threshold) and node.test.column not in tested_above:
            blanks = " or ".join(f"row[{name!r}] is None" for name in node.test.columns)
            yield f"{margin}    if {blanks}:\n{margin}        return None"
    if tree.tested:
        yield "    return None"


def _holds(tree: Tree, test: Test, branch: int) -> str:
    operand = f"row[{test.column!r}]"
    if isinstance(test, Oblique):
        operand = " + ".join(f"{coefficient} * row[{name!r}]" for name, coefficient in test.terms)
    if isinstance(test, Threshold):
        return f"{operand} {'>' if branch else '<='} {_literal(test.value)}"
    values = [_literal(value) for value, own in _branches(tree, test).items() if own == branch]
    listed = ", ".join(values)
    return f"{operand} == {listed}" if len(values) == 1 else f"{operand} in ({listed})"


def _branches(tree: Tree, test: Test) -> dict[object, int | None]:
    """The branch for each category, in the form that the module's `_cell` gives it."""
    column = tree.tested[test.column]
    forms = [(as_date(as_number(c)) if isinstance(c, date) else c, c) for c in column.categories]
    return {form: test.branch(value) for form, value in [*forms, *column.booleans.items()]}


def _fields(tree: Tree, whole: Numbered, number: int, answer: list[float]) -> str:
    if isinstance(node := whole.nodes[number], Leaf):
        return f'"p": {answer}'
    test = node.test
    if isinstance(test, Threshold):
        choice = f'"threshold": {_literal(test.value)}'
    else:
        column, branches = tree.tested[test.column], _branches(tree, test)
        pairs = ", ".join(f"{_literal(value)}: {branch}" for value, branch in branches.items())
        choice = f'"branch": {{{pairs}}}'
        if loosely in column.keys:  # The tree came from a file, and takes "Red " for "red".
            words = {v.casefold(): b for v, b in branches.items() if isinstance(v, str)}
            choice += f', "any case": {words}'
    children = [(child, whole.share(child)) for child in whole.children[number]]
    reads = f'"sum": {test.terms}' if isinstance(test, Oblique) else f'"column": {test.column!r}'
    return f'{reads}, {choice}, "children": {children}'


def _literal(value: object) -> str:
    if isinstance(value, date):
        kind = "datetime" if isinstance(value, datetime) else "date"
        return f"datetime.{kind}.fromisoformat({value.isoformat()!r})"
    if isinstance(value, float) and math.isinf(value):
        return f'float("{value}")'
    if type(value) in (str, int, float, bool):
        return repr(value)
    if is_saved_as_text(value):
        return repr(str(value))
    raise PureTreeError(f"Python source cannot hold {brief(value)}; use text, numbers or dates")
