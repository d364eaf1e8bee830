"""The tests that a node can put to a row, and the tests that a column offers.

A test is a question about a row, and its branches are the answers, numbered from 0.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import Any

from attrs import field, frozen

from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.data.values import Number, Value, as_tuple, midpoint, spell


class Test:
    """A question about a row. A new kind needs a `column`, `branch` and `answer`."""

    __slots__ = ()

    column: str

    def branch(self, *values: Any) -> int | None:
        """The branch for one row, given its values in `columns`; None if the test has none."""
        raise NotImplementedError

    def answer(self, branch: int) -> str:
        """In words, what holds for the rows down a branch."""
        raise NotImplementedError

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that it reads. A row that is blank in any of them has no answer."""
        return (self.column,)

    @property
    def n_branches(self) -> int:
        """How many answers there are."""
        return 2

    def __str__(self) -> str:
        return f"{self.column} {self.answer(0)}"


@frozen
class Multiway(Test):
    """Which category is it? There is a branch for each (section 4.2).

    >>> Multiway("colour", ["green", "red"]).branch("red")
    1
    """

    column: str
    values: tuple[Value, ...] = field(converter=as_tuple)

    def branch(self, value: Value) -> int | None:
        return self._branch_of.get(value)

    def answer(self, branch: int) -> str:
        return f"= {spell(self.values[branch])}"

    @property
    def n_branches(self) -> int:
        return len(self.values)

    @cached_property
    def _branch_of(self) -> Mapping[Value, int]:
        return frozendict({value: branch for branch, value in enumerate(self.values)})

    def __str__(self) -> str:
        return self.column


@frozen
class Threshold(Test):
    """Is the value at most this? The branches are yes, then no (section 4.4.1).

    >>> Threshold("density", 0.3815).branch(0.243)
    0
    """

    column: str
    value: Number | datetime

    def branch(self, value: Any) -> int:
        return 0 if value <= self.value else 1

    def answer(self, branch: int) -> str:
        return f"{'<=' if branch == 0 else '>'} {spell(self.value)}"


def each_category(table: Table, column: str, min_leaf: float = 0) -> list[Test]:
    """The one test of a categorical column. With a single value left, the column has none."""
    if len(table.values(column)) < 2:
        return []
    # Each category of the whole table gets a branch, which is why a branch can be empty.
    return heavy_enough(table, [Multiway(column, table.categories(column))], min_leaf)


def each_midpoint(table: Table, column: str, min_leaf: float = 0) -> list[Test]:
    """The tests of a numeric column: one between each two neighbouring values (equation 4.7).

    >>> [str(test) for test in each_midpoint(Table.from_columns({"x": [4, 1, 2]}, [0] * 3), "x")]
    ['x <= 1.5', 'x <= 3']
    """
    neighbours = pairwise(table.values(column))
    return heavy_enough(table, [Threshold(column, midpoint(*two)) for two in neighbours], min_leaf)


def heavy_enough(table: Table, tests: list[Test], min_leaf: float) -> list[Test]:
    """The tests that put at least this weight on every branch that gets any."""
    if not min_leaf:
        return tests
    least = min_leaf - TOLERANCE * table.weight
    return [test for test in tests if min(table.sizes(test)) >= least]
