"""The class weights of every value of many columns, counted in one pass.

A small node is ruled by the number of NumPy calls, so the columns are laid end to end:

    column    colour          size
    value     green  red  |   1    2    5
    class a     2     0   |   1    1    0
    class b     1     3   |   0    2    2
    starts      0             2
"""

import math
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Bools, Floats, Ints, run_starts
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE

Weights = Floats | None  # None stands for all ones, which NumPy counts faster.


class Tally(NamedTuple):
    """The known values that occur at a node, column after column, each in rising order."""

    table: Table
    columns: Ints  # The columns that have a known value.
    offsets: Ints  # For each column: what is added to its codes to keep them apart.
    starts: Ints  # For each column: where its values begin.
    counts: Ints  # For each column: how many values it has.
    cells: Ints  # For each value: its code plus its column's offset.
    weights: Floats  # Classes by values. Classes that are absent at the node are left out.

    def per_column(self, amounts: Floats) -> Floats:
        """Add up an amount over each column's values."""
        return np.add.reduceat(amounts, self.starts, axis=-1)

    def codes(self, column: int) -> Ints:
        """The codes of the values that occur in one of the columns."""
        start = self.starts[column]
        codes: Ints = self.cells[start : start + self.counts[column]] - self.offsets[column]
        return codes

    def reaches(self, sizes: Floats, least: Floats | float) -> Bools:
        """Whether weights are at least so much, within the tolerance."""
        return sizes >= least - TOLERANCE * self.table.weight


def tally(table: Table, columns: Ints) -> Tally:
    """Count the given columns of a table.

    >>> table = Table.from_columns({"size": [2, 1, 5, 2]}, ["a", "a", "b", "b"])
    >>> tally(table, np.array([0])).weights.tolist()
    [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]
    """
    return tally_codes(table, columns, codes_of(table, columns), table.source.n_codes[columns])


def codes_of(table: Table, columns: Ints) -> Ints:
    """The codes of these columns at this node, as columns by rows."""
    codes = table.source.codes
    if len(columns) == len(codes):
        return codes.take(table.rows, axis=1)
    cells: Ints = columns[:, None] * codes.shape[1] + table.rows
    return codes.take(cells)


def tally_codes(table: Table, columns: Ints, codes: Ints, n_codes: Ints) -> Tally:
    """Count codes that run below `n_codes` in each column."""
    ends = n_codes.cumsum()
    offsets = ends - n_codes
    y, n_classes = present_classes(table)
    cells, weights = add_up(
        codes + offsets[:, None], y, summable_weights(table), n_classes, ends[-1]
    )
    return by_column(table, columns, offsets, cells, weights)


def present_classes(table: Table) -> tuple[Ints, int]:
    """Each row's class, renumbered among the classes that occur, and how many those are."""
    if all(table.class_weights):
        return table.y, len(table.class_weights)
    numbers = np.add.accumulate(np.array(table.class_weights) > 0, dtype=np.intp)
    return numbers.take(table.y) - 1, int(numbers[-1])


def summable_weights(table: Table) -> Weights:
    """The rows' weights, rounded in about the 16th digit of their total so that sums are exact.

    Then no order of adding can change a score, and no subtraction can leave a crumb behind.
    """
    if table.source.is_plain:
        return None
    step = math.ulp(2 * table.weight)
    weights: Floats = np.maximum(np.rint(table.weights / step), 1) * step
    return weights


def add_up(
    cells: Ints, y: Ints, weights: Weights, n_classes: int, span: int
) -> tuple[Ints, Floats]:
    """The distinct cells, all below `span`, and the class weights of each.

    The last axis of `cells` runs over the rows that `y` and `weights` describe.
    """
    if span <= 2 * cells.size and span * n_classes <= 8 * cells.size:
        repeated = None if weights is None else np.broadcast_to(weights, cells.shape).ravel()
        counted = _count(cells + y * span, repeated, n_classes, span)
        present = np.add.reduce(counted).nonzero()[0]
        return present, counted.take(present, axis=1)
    cells, rows = _sort(cells)
    new = run_starts(cells)
    distinct = cells[new]
    slots = np.add.accumulate(new, dtype=np.intp)
    slots += (y * len(distinct) - 1).take(rows)
    sorted_weights = None if weights is None else weights.take(rows)
    return distinct, _count(slots, sorted_weights, n_classes, len(distinct))


def _count(slots: Ints, weights: Weights, n_classes: int, span: int) -> Floats:
    counted = np.bincount(slots.ravel(), weights, n_classes * span)
    return counted.reshape(n_classes, span).astype(float, copy=False)


def _sort(cells: Ints) -> tuple[Ints, Ints]:
    """The cells in order, and the row that each came from. Packed in one key, they sort fast."""
    n_rows = cells.shape[-1]
    bits = n_rows.bit_length()
    keys = cells << bits
    keys |= np.arange(n_rows)
    keys.sort()
    keys = keys.ravel()
    return keys >> bits, keys & ((1 << bits) - 1)


def by_column(table: Table, columns: Ints, offsets: Ints, cells: Ints, weights: Floats) -> Tally:
    """Find where each column's cells begin, leaving out blanks and columns with nothing else."""
    starts = cells.searchsorted(offsets)
    if table.source.has_blanks:
        known = np.ones(len(cells), dtype=bool)
        known[starts[cells[starts] == offsets]] = False
        cells, weights = cells[known], weights.compress(known, axis=1)
        starts = cells.searchsorted(offsets)
    counts = np.empty_like(starts)
    counts[:-1], counts[-1] = starts[1:], len(cells)
    counts -= starts
    if table.source.has_blanks:
        columns, offsets, starts, counts = (
            a[counts > 0] for a in (columns, offsets, starts, counts)
        )
    return Tally(table, columns, offsets, starts, counts, cells, weights)
