"""The three kinds of test that a branching node can put to a row."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any, TypeAlias

from attrs import field, frozen

from puretree.core.data.values import Number, Value, as_tuple, spell


@frozen
class Threshold:
    """Is the value at most this? Two branches: yes, then no.

    >>> Threshold("density", 0.3815).branch(0.3815)
    0
    """

    column: str
    value: Number | datetime

    n_branches = 2

    def branch(self, value: Any) -> int:
        """The branch that a known value takes."""
        return 0 if value <= self.value else 1

    def answer(self, branch: int) -> str:
        """What holds for the rows down a branch."""
        return f"{('<=', '>')[branch]} {spell(self.value)}"


@frozen
class Multiway:
    """Which category is it? One branch for each.

    >>> Multiway("colour", ("green", "red")).branch("red")
    1
    """

    column: str
    values: tuple[Value, ...] = field(converter=as_tuple)

    @property
    def n_branches(self) -> int:
        return len(self.values)

    @cached_property
    def _branches(self) -> Mapping[Value, int]:
        return {value: branch for branch, value in enumerate(self.values)}

    def branch(self, value: Value) -> int | None:
        """The branch that a value takes, or None if it is unseen."""
        return self._branches.get(value)

    def answer(self, branch: int) -> str:
        """What holds for the rows down a branch."""
        return f"= {spell(self.values[branch])}"


@frozen
class Subset:
    """Which of two sets of categories is it in?

    >>> Subset("colour", ("blue", "red"), ("green",)).answer(0)
    'in {blue, red}'
    """

    column: str
    first: tuple[Value, ...] = field(converter=as_tuple)
    second: tuple[Value, ...] = field(converter=as_tuple)

    n_branches = 2

    @property
    def values(self) -> tuple[Value, ...]:
        """All the categories that the test knows."""
        return self.first + self.second

    @cached_property
    def _branches(self) -> Mapping[Value, int]:
        return dict.fromkeys(self.first, 0) | dict.fromkeys(self.second, 1)

    def branch(self, value: Value) -> int | None:
        """The branch that a value takes, or None if it is unseen."""
        return self._branches.get(value)

    def answer(self, branch: int) -> str:
        """What holds for the rows down a branch."""
        return f"in {{{', '.join(map(spell, (self.first, self.second)[branch]))}}}"


Test: TypeAlias = Threshold | Multiway | Subset


def describe(test: Test) -> str:
    """A test in a few words."""
    return test.column if isinstance(test, Multiway) else f"{test.column} {test.answer(0)}"
