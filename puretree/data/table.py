"""The training rows: the book's D, or the part of it that reaches a node.

The cells are encoded once, in a `source` that all parts share. A cell's code is its value's place
among its column's values, or BLANK, which is -1. A part is just the positions of its `rows`, and
their `row_weights` unless each weighs 1. NumPy picks rows and counts classes behind these methods.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import Array, positions_of_each
from puretree.data.columns import BLANK
from puretree.data.rows import LabelledRows
from puretree.data.ties import TOLERANCE, majority
from puretree.data.values import Value

LIGHTEST = 1e-250  # However often a row is shared out, its pieces never round down to nothing.


@frozen(eq=False, repr=False, getstate_setstate=False)
class Table(LabelledRows):
    """Rows of named columns, each with a label and a weight.

    >>> table = Table.from_columns({"x": [2, 1, None]}, ["a", "b", "a"])
    >>> table.classes, table.class_weights, table.majority, table.values("x")
    (('a', 'b'), (2.0, 1.0), 'a', [1, 2])
    """

    class_weights: tuple[float, ...] = field(init=False)  # The weight of each class, as (8, 9).

    @class_weights.default
    def _weigh_classes(self) -> tuple[float, ...]:
        target = self.source.target
        totals = np.bincount(target.codes.take(self.rows), self.row_weights, len(target.values))
        return tuple(totals.astype(float).tolist())

    @property
    def weight(self) -> float:
        """|D|: the weight of all the rows. Unless they were given weights, that is their number."""
        return float(len(self.rows) if self.row_weights is None else self.row_weights.sum())

    @property
    def is_pure(self) -> bool:
        """Whether all the rows have one class."""
        return self.class_weights.count(0) >= len(self.class_weights) - 1

    @property
    def majority(self) -> Value:
        """The heaviest class, or the first of several."""
        return majority(self.source.target.column.categories, self.class_weights)

    @property
    def tolerance(self) -> float:
        """Gains on these rows are tied if they are this close."""
        return TOLERANCE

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

    def with_rows(self, rows: Array, weights: Array | None) -> Self:
        """Other rows of the same whole table."""
        return type(self)(self.source, rows, weights)

    def is_above(self, column: str, threshold: Any) -> Array:
        """For each row: 0 if its value is at most the threshold, 1 if it is above, or BLANK."""
        encoded = self.source[column]
        codes = encoded.codes.take(self.rows)
        above: Array = codes >= encoded.count_at_most(threshold)
        return np.where(codes == BLANK, BLANK, above) if encoded.has_blanks else above

    def look_up(self, column: str, values: Sequence[Value]) -> Array:
        """For each row: the place of its category among these values, or BLANK."""
        encoded = self.source[column]
        codes: Array = encoded.codes.take(self.rows)
        if values is encoded.categories:
            return codes
        places = {value: place for place, value in enumerate(values)}
        return np.array([*(places.get(c, BLANK) for c in encoded.categories), BLANK]).take(codes)

    def group(self, branches: Array, n_branches: int) -> tuple[list[Self], Self | None]:
        """The rows that take each branch, and the blank rows if there are any."""
        blank, *taken = positions_of_each(branches, n_branches)
        # There may be thousands of empty branches, so one table with no rows serves them all.
        no_rows = self if all(map(len, taken)) else self.where(blank[:0])
        parts = [self.where(positions) if len(positions) else no_rows for positions in taken]
        return parts, self.where(blank) if len(blank) else None

    def sizes(self, branches: Array) -> tuple[float, ...]:
        """The weight on each branch that gets any, not counting blank rows."""
        totals = np.bincount(branches - BLANK, self.row_weights).tolist()
        return tuple(float(total) for total in totals[1:] if total)
