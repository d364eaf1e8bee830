"""The training rows: the book's D, or the part of it that reaches a node.

The cells are encoded once, in a `source` that all parts share. A cell's code is its value's place
among its column's values, or BLANK, which is -1. A part is just the positions of its `rows`, and
their `row_weights` unless each weighs 1. NumPy picks rows and counts classes behind these methods.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import Array, positions_of_each
from puretree.data.columns import BLANK
from puretree.data.errors import PureTreeError
from puretree.data.paths import Test
from puretree.data.rows import LabelledRows
from puretree.data.values import Value

LIGHTEST = 1e-250  # However often a row is shared out, its pieces never round down to nothing.


@frozen(eq=False, repr=False, getstate_setstate=False)
class Table(LabelledRows):
    """Rows of named columns, each with a label and a weight.

    >>> table = Table.from_columns({"x": [2, 1, None]}, ["a", "b", "a"])
    >>> table.classes, table.class_weights, table.majority, table.values("x")
    (('a', 'b'), (2.0, 1.0), 'a', [1, 2])
    """

    weight: float = field(init=False)  # |D|. Unless the rows were given weights, their number.
    class_weights: Any = field(init=False)  # As (8, 9). For a numeric target, a `Summary`.

    @weight.default
    def _weigh(self) -> float:
        return float(len(self.rows) if self.row_weights is None else self.row_weights.sum())

    @class_weights.default
    def _sum_up(self) -> Sequence[float]:
        return self.kind.sum_up(self)

    @property
    def is_pure(self) -> bool:
        """Whether all the rows have one class, or one number."""
        return self.kind.is_pure(self.class_weights)

    @property
    def majority(self) -> Any:
        """What a leaf would answer: the heaviest class, or the centre of the numbers."""
        return self.kind.label(self.class_weights)

    @property
    def tolerance(self) -> float:
        """Gains on these rows are tied if they are this close."""
        return self.kind.tolerance(self.class_weights)

    @property
    def n_whole_rows(self) -> float:
        """How many rows there are, counting one that was shared out by the part that got here."""
        if self.row_weights is None or not self.source.has_blanks:
            return len(self.rows)
        return float((self.row_weights / self.source.weights.take(self.rows)).sum())

    @property
    def varies(self) -> bool:
        """Whether any column has two values in these rows."""
        columns = (codes.take(self.rows) for codes in self.source.codes)
        return any(((codes != BLANK) & (codes != codes.max())).any() for codes in columns)

    def is_categorical(self, column: str) -> bool:
        """Whether a column holds categories, and not numbers or dates."""
        return self.source[column].column.kind == "categorical"

    def categories(self, column: str) -> tuple[Value, ...]:
        """A column's categories in the whole table, whether or not these rows have them."""
        return self.source[column].column.categories

    def values(self, column: str) -> list[Any]:
        """A column's distinct values in these rows, in order. A blank is no value."""
        encoded = self.source[column]
        return encoded.decode(sorted(set(encoded.codes.take(self.rows).tolist()) - {BLANK}))

    def known(self, columns: Iterable[str]) -> Self:
        """The rows with no blank in these columns: the book's D with a tilde."""
        table = self
        for column in columns:
            if (encoded := self.source[column]).has_blanks:
                table = table.where((encoded.codes.take(table.rows) != BLANK).nonzero()[0])
        return table

    def where(self, positions: Array) -> Self:
        """The rows at these positions."""
        weights = None if self.row_weights is None else self.row_weights[positions]
        return self.with_rows(self.rows[positions], weights)

    def plus(self, other: Self, share: float) -> Self:
        """These rows, and the other table's at a share of their weight."""
        if not share:
            return self
        rows = np.concatenate((self.rows, other.rows))
        weights = np.concatenate((self.weights, np.maximum(other.weights * share, LIGHTEST)))
        return self.with_rows(rows, weights)

    def branches(self, test: Test) -> Array:
        """The branch that each row takes, or BLANK. Rows with the same values are asked once."""
        if self.shortcuts and (found := self.shortcuts.branches(self, test)) is not None:
            return found
        cells = list(zip(*[self.source[name].listed(self.rows) for name in test.columns]))
        taken = {values: test.branch(*values) for values in set(cells) if None not in values}
        for branch in set(taken.values()).difference(range(test.n_branches), [None]):
            raise PureTreeError(
                f"the test {test} gave the branch {branch!r}, but its `n_branches` is "
                f"{test.n_branches}; number the branches from 0"
            )
        return np.array([BLANK if b is None else b for b in map(taken.get, cells)], dtype=np.intp)

    def group(self, test: Test) -> tuple[list[Self], Self | None]:
        """The rows that take each branch, and the blank rows if there are any."""
        if self.shortcuts and (done := self.shortcuts.parts(self, test)):
            return list(done), None
        blank, *taken = positions_of_each(self.branches(test), test.n_branches)
        # There may be thousands of empty branches, so one table with no rows serves them all.
        no_rows = self if all(map(len, taken)) else self.where(blank[:0])
        parts = [self.where(positions) if len(positions) else no_rows for positions in taken]
        return parts, self.where(blank) if len(blank) else None

    def sizes(self, test: Test) -> tuple[float, ...]:
        """The weight on each branch that gets any, not counting blank rows."""
        totals = np.bincount(self.branches(test) - BLANK, self.row_weights).tolist()
        return tuple([float(total) for total in totals[1:] if total])

    def for_each_column[R, T](self, scored: Callable[[Self, str, R], T], recipe: R) -> list[T]:
        """Each column's `scored` tests. Shortcuts leave out only the tests that cannot win."""
        table = self.kind.read(self)  # Numbers far closer than their parent's get their own unit.
        if self.shortcuts:
            return self.shortcuts.shortlist(table, recipe)
        return [scored(table, column.name, recipe) for column in self.columns]
