"""Opening the nodes of other people's trees, one at a time, whatever their form."""

import math
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from enum import Enum
from numbers import Number, Real
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve, frozen

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.subsets import Subset
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief, unknown
from puretree.data.values import MICROSECOND, plain, spell
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.tree import Branch, Leaf

MISSING = sentinel("MISSING")  # In place of a child for which the tree has no branch.
STRICT = "<", ">="

_CONDITION = re.compile(
    r"(?P<name>.*?)\s*(?P<sign><=|>=|≤|≥|<|>)\s*(?P<number>[-+\d.e]+|-?inf)\s*\??", re.S
)
_YES = {"true", "yes", "y", "1", "是", "left"}


class Fork(NamedTuple):
    """An inner node: its test, and its children, still in their own form."""

    test: Test
    children: Sequence[Any]
    blanks: int | None = None  # The branch that takes them all. With None they are shared out.


class Estimate(NamedTuple):
    """A leaf's number, and how far its library's floats or printing may have moved it."""

    value: float
    error: float = 0.0


class Broken(NamedTuple):
    """In place of a node that makes no sense."""

    reason: str


class UnknownFormError(PureTreeError):
    """Something is neither a label nor a node of a form that can be read."""


@frozen(getstate_setstate=False)
class Below(Threshold):
    """x < t, which is x <= the number just below t, but prints as it was written."""

    written: Any

    def answer(self, branch: int) -> str:
        return f"{('<', '>=')[branch]} {spell(self.written)}"


def cut_at(column: Column, written: Any, strict: bool = False) -> Threshold:
    """The test x <= t or, if it is strict, x < t.

    >>> test = cut_at(Column("x", "numeric"), "3", strict=True)
    >>> str(test), test.branch(3)
    ('x < 3', 1)
    """
    value: Any = _threshold(column, written).value
    if not strict:
        return Threshold(column.name, value)
    return Below(column.name, _just_below(value), value)


def _just_below(value: Any) -> Any:
    if isinstance(value, datetime):
        return value - MICROSECOND
    if value == -math.inf:
        raise PureTreeError("no value is below the threshold -inf")
    if 2**53 < abs(value) < math.inf:  # Floats this large skip whole numbers.
        return int(value) - 1
    return math.nextafter(value, -math.inf)


def one_side(column: Column, values: Collection[Any]) -> Subset:
    """The test of these categories against the column's others."""
    return Subset(column.name, values, [c for c in column.categories if c not in values])


def open_node(node: Any, columns: Mapping[str, Column]) -> Fork | Any:
    """A `Fork`, or else the leaf's label.

    >>> open_node({"x": {"<= 2.5": "a", "> 2.5": "b"}}, {"x": Column("x", "numeric")})
    Fork(test=Threshold(column='x', value=2.5), children=['a', 'b'], blanks=None)
    """
    match node:
        case Leaf(label):
            return label
        case Estimate():
            return node
        case Branch(Oblique(terms, value), children):
            return Fork(_oblique(dict(terms), value, columns), children)
        case Broken(reason):
            raise PureTreeError(reason)
        case Branch(test, children) | Fork(test, children):
            column, *_ = [_column(name, columns) for name in test.columns]
            test = _threshold(column, test.value) if type(test) is Threshold else test
            return Fork(test, children, getattr(node, "blanks", None))
        case {"sum": terms, "branches": branches} if isinstance(branches, Mapping):
            test = _oblique(terms, node.get("threshold"), columns)
            if (signs := _signs(branches)) == STRICT:
                test = evolve(test, value=_just_below(test.value))
            return _two_way(test, signs, node, branches)
        case {"attribute": name, "branches": branches} if isinstance(branches, Mapping):
            return _nested(_column(name, columns), node, branches)
        case {} if len(node) == 1 and isinstance(next(iter(node.values())), Mapping):
            [(name, branches)] = node.items()
            return _student(name, branches, columns)
    if not is_label(node):
        raise UnknownFormError(f"{brief(node)} is neither a label nor a known form of node")
    return plain(node)


def is_label(value: Any) -> bool:
    """Whether this is a plain value, such as a leaf holds."""
    if type(value) is tuple:
        return all(map(is_label, value))
    return isinstance(value, str | bytes | Number | date | Enum | np.generic | None)


def _column(name: object, columns: Mapping[str, Column]) -> Column:
    if not isinstance(name, str) or name not in columns:
        raise unknown("column", name, columns)
    return columns[name]


def _nested(column: Column, node: Mapping[str, Any], branches: Mapping[Any, Any]) -> Fork:
    test: Test
    if node.get("threshold") is not None:
        keys = _signs(branches)
        test = cut_at(column, node["threshold"], strict=keys == STRICT)
    elif (subset := node.get("subset")) is not None:
        if not isinstance(subset, list | tuple | set | frozenset):
            raise PureTreeError(f"the subset {brief(subset)} is not a list")
        test, keys = one_side(column, _categories(column, list(subset))), ("in", "not in")
    else:
        return _multiway(column, branches)
    return _two_way(test, keys, node, branches)


def _signs(branches: Mapping[Any, Any]) -> tuple[str, str]:
    return STRICT if branches.keys() & set(STRICT) else ("<=", ">")


def _two_way(
    test: Test, keys: tuple[str, str], node: Mapping[str, Any], branches: Mapping[Any, Any]
) -> Fork:
    if not branches.keys() <= set(keys):
        raise PureTreeError(f"the branches must be {keys}, not {brief(tuple(branches))}")
    if (side := node.get("blanks")) not in (*keys, None):
        raise PureTreeError(f"blanks must go to one of {keys}, not {brief(side)}")
    return Fork(test, [branches.get(key, MISSING) for key in keys], side and keys.index(side))


def _student(name: Any, branches: Mapping[Any, Any], columns: Mapping[str, Column]) -> Fork:
    """{"x": {value: ...}}, {"x": {"<=2.5": ..., ">2.5": ...}} or {"x<=2.5": {"yes": ...}}."""
    if name not in columns and (asked := _CONDITION.fullmatch(str(name))):
        column = _column(asked["name"], columns)
        sides = [(asked, str(key).lower() in _YES, child) for key, child in branches.items()]
    else:
        column = _column(name, columns)
        answers = [_CONDITION.fullmatch(str(key)) for key in branches]
        if column.kind == "categorical" or not all(answers) or not answers:
            return _multiway(column, branches)
        sides = [(match, True, child) for match, child in zip(answers, branches.values()) if match]

    cuts, children = set(), [MISSING, MISSING]
    for condition, holds, child in sides:
        cuts.add(cut_at(column, condition["number"], condition["sign"] in ("<", ">=", "≥")))
        children[(condition["sign"] in ("<", "<=", "≤")) != holds] = child
    if len(cuts) != 1 or len(sides) + children.count(MISSING) != 2:
        raise PureTreeError(f"the branches {brief(tuple(branches))} are not two sides of one cut")
    return Fork(cuts.pop(), children)


def _multiway(column: Column, branches: Mapping[Any, Any]) -> Fork:
    if not branches:
        raise PureTreeError(f"the test of {column.name!r} has no branches")
    return Fork(Multiway(column.name, _categories(column, list(branches))), list(branches.values()))


def _threshold(column: Column, written: Any) -> Threshold:
    if column.kind == "categorical":
        raise PureTreeError(f"column {column.name!r} is categorical, but it has a threshold")
    value = written
    if isinstance(written, str):
        value = _parsed(written, datetime.fromisoformat if column.kind == "date" else _number)
    if (value := column.read(value)) is None:
        raise PureTreeError(f"the threshold of {column.name!r} is {brief(written)}, not a value")
    return Threshold(column.name, value)


def _oblique(terms: Any, threshold: Any, columns: Mapping[str, Column]) -> Threshold:
    if not (isinstance(terms, Mapping) and terms and all(map(is_number, terms.values()))):
        raise PureTreeError(f"the sum {brief(terms)} does not give each column a coefficient")
    if any(_column(name, columns).kind != "numeric" for name in terms) or not is_number(threshold):
        raise PureTreeError(f"the sum {brief(terms)} needs numeric columns and a threshold")
    test = Oblique(terms.items(), threshold)
    return Threshold(test.column, threshold) if test.columns == (test.column,) else test


def is_number(value: Any) -> bool:
    """Whether this is a number that a float can hold, and is neither infinite nor NaN."""
    return isinstance(value, Real) and abs(plain(value)) <= sys.float_info.max


def _categories(column: Column, keys: list[Any]) -> list[Any]:
    """Keys as the column's values. JSON turns every key into text."""
    if any(isinstance(key, Mapping | list | set) for key in keys):
        raise PureTreeError(f"{brief(keys)} are not values of {column.name!r}")
    if column.kind == "numeric":
        return [_parsed(key, _number) if isinstance(key, str) else plain(key) for key in keys]
    return [respelt(plain(key), column) for key in keys]


def respelt(value: Any, column: Column) -> Any:
    """The category that is this value, or is written as it is; failing that, the value."""
    if value in column.codes:
        return value
    spellings = {spell(value), str(value)}
    return next((c for c in column.categories if spellings & {spell(c), str(c)}), value)


def _number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def _parsed(text: str, parse: Any) -> Any:
    try:
        return parse(text)
    except ValueError:
        return text
