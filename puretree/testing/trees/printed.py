"""What printed trees share: a line for each branch, and names and numbers that lost their form."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import pairwise, product
from typing import Any, NamedTuple

from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.table import Table
from puretree.data.values import spell
from puretree.testing.trees.forms import MISSING, Estimate, Fork
from puretree.textbook.questions import Test
from puretree.textbook.splitting import split


class Line(NamedTuple):
    """One branch: its depth from 0, its condition, and its label if it ends in a leaf."""

    depth: int
    condition: str
    label: Any = MISSING


# From the conditions of a node's branches and its rows: the test, and each condition's branch.
type ReadTest = Callable[[Sequence[str], Table], tuple[Test, Sequence[int]]]


def assemble(lines: Sequence[Line], rows: Table, read_test: ReadTest) -> Fork:
    """The node whose branches, and all that is below them, these lines are."""
    starts = [n for n, line in enumerate(lines) if line.depth == lines[0].depth]
    if len(starts) < 2:
        raise PureTreeError("the printed tree is cut short; give all of it")
    test, branches = read_test([lines[start].condition for start in starts], rows)
    children: list[Any] = [MISSING] * test.n_branches
    parts = split(rows, test)
    for start, end, branch in zip(starts, [*starts[1:], len(lines)], branches):
        children[branch] = lines[start].label
        if lines[start].label is MISSING:
            children[branch] = assemble(lines[start + 1 : end], parts[branch], read_test)
    return Fork(test, children)


def column_and_rest(
    condition: str, table: Table, signs: Iterable[str], renamed: Sequence[str] = ()
) -> tuple[Column, str, str]:
    """The column, sign and value of a condition. Names are not quoted, so the table's are tried.

    So are those that the library may have `renamed` them to, unless two would be alike.
    """
    named = {name: c for name, c in zip(renamed, table.columns) if renamed.count(name) == 1}
    named |= {column.name: column for column in table.columns}
    for name, sign in product(sorted(named, key=len, reverse=True), signs):
        if condition.startswith(name + sign):
            return named[name], sign.strip(), condition.removeprefix(name + sign).strip()
    raise PureTreeError(f"{brief(condition)} tests none of the table's columns")


def spellings(value: Any) -> set[str]:
    """The ways in which another library may have printed a label or a category."""
    ways = {str(value), spell(value)}
    if isinstance(value, bool):
        return ways | {str(value).upper()}
    return ways | ({str(float(value))} if isinstance(value, int) else set())


def value_printed_as(text: str, values: Iterable[Any]) -> Any:
    """The value that was printed so; failing that, the text."""
    return next((value for value in values if text in spellings(value)), text)


def number(text: str) -> Decimal:
    """A printed number, with the digits that it was given."""
    if not re.fullmatch(r"-?\d+\.?\d*([eE][-+]?\d{1,3})?", text):
        raise PureTreeError(f"{brief(text)} is printed where a number should be")
    return Decimal(text)


def estimate(text: str, last_place: int, deviation: float, advice: str) -> Estimate:
    """A leaf's mean, printed to this power of ten. That must be fine beside the target's spread."""
    error = float(Decimal(10) ** last_place / 2)
    if error > deviation / 10 > 0:
        raise PureTreeError(f"the mean {text} is too rounded to tell right from wrong; {advice}")
    return Estimate(float(text), error)


def refuse_if_rounded(text: str, last_place: int, values: Iterable[Any], advice: str) -> None:
    """A row within the rounding of a threshold, to this power of ten, could go either way."""
    exact, reach = list(map(Decimal, values)), Decimal(10) ** last_place / 2
    midpoints = [(low + high) / 2 for low, high in pairwise(exact)]
    if all(any(abs(x - Decimal(text)) <= reach for x in each) for each in (exact, midpoints)):
        raise PureTreeError(f"a row lies within the rounding of the threshold {text}; {advice}")
