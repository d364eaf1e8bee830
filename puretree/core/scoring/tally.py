"""The class weights of every value of many columns, counted in one pass.

A small node's time goes on the number of NumPy calls, so the columns are laid end to end:

    column    colour          size
    value     green  red  |   1    2    5
    class a     2     0   |   1    1    0
    class b     1     3   |   0    2    2
    starts      0             2

Here a cell is a value's code plus an offset for its column, so no two columns share one.
"""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Array, Bools, Floats, Ints, run_starts
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE


class Ballots(NamedTuple):
    """What each row at a node adds to a tally."""

    y: Ints  # Its class, numbered among the classes that occur at the node.
    units: Floats | None  # Its weight as a whole number of units; None if every row has one.
    n_classes: int
    unit: float


class Tally(NamedTuple):
    """The known values that occur at a node, column after column, each in rising order."""

    table: Table
    columns: Ints  # The columns that have a known value.
    offsets: Ints  # For each column: what is added to its codes to keep them apart.
    starts: Ints  # For each column: where its values begin,
    ends: Ints  # where they end,
    counts: Ints  # and how many they are.
    cells: Ints  # For each value: its code plus its column's offset.
    units: Ints  # Classes by values: the weight there, in whole units.
    unit: float

    @property
    def weights(self) -> Floats:
        """Classes by values. Classes that are absent at the node are left out."""
        return np.multiply(self.units, self.unit, dtype=np.float64)

    def per_column(self, amounts: Array) -> Array:
        """Add up an amount over each column's values."""
        return np.add.reduceat(amounts, self.starts, axis=-1)

    def codes(self, column: int) -> Ints:
        """The codes of the values that occur in one of the columns."""
        codes: Ints = self.cells[self.starts[column] : self.ends[column]] - self.offsets[column]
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
    n_codes = table.source.n_codes[columns]
    return tally_codes(table, ballots(table), columns, codes_of(table, columns), n_codes)


def codes_of(table: Table, columns: Ints) -> Ints:
    """The codes of these columns at this node, as columns by rows."""
    codes = table.source.codes
    first, last = columns.item(0), columns.item(-1)
    if last - first + 1 == len(columns):
        return codes[first : last + 1].take(table.rows, axis=1)
    cells: Ints = columns[:, None] * codes.shape[1] + table.rows
    return codes.take(cells)


def ballots(table: Table) -> Ballots:
    """The rows' classes, and their weights rounded in about the 16th digit of the total.

    Whole units add up exactly. So no order of adding can change a score, and no subtraction
    can leave a crumb of a class behind.
    """
    y, n_classes = table.y, len(table.class_weights)
    if not all(table.class_weights):
        numbers = list(accumulate(map(bool, table.class_weights), initial=-1))
        y, n_classes = np.array(numbers[1:])[y], numbers[-1] + 1
    if table.source.is_plain:
        return Ballots(y, None, n_classes, 1.0)
    unit = math.ulp(2 * table.weight)
    return Ballots(y, np.maximum(np.rint(table.weights / unit), 1), n_classes, unit)


def tally_codes(table: Table, rows: Ballots, columns: Ints, codes: Ints, n_codes: Ints) -> Tally:
    """Count codes that run below `n_codes` in each column."""
    limits = np.add.accumulate(n_codes)
    offsets, span = limits - n_codes, limits.item(-1)
    cells = codes + offsets[:, None]
    is_dense = span <= 2 * cells.size and span * rows.n_classes <= 8 * cells.size
    cells, units = count_in_place(cells, rows, span) if is_dense else count_by_sorting(cells, rows)
    return by_column(table, columns, offsets, limits, cells, units, rows.unit)


def count_in_place(cells: Ints, rows: Ballots, span: int) -> tuple[Ints, Ints]:
    """The distinct cells, all below `span`, and the class weights of each. It uses up `cells`."""
    cells += rows.y * span
    units = None if rows.units is None else rows.units[None].repeat(len(cells), axis=0).ravel()
    counted = _count(cells.ravel(), units, rows.n_classes, span)
    present = np.add.reduce(counted).nonzero()[0]
    return present, counted.take(present, axis=1)


def count_by_sorting(cells: Ints, rows: Ballots) -> tuple[Ints, Ints]:
    """The same, for cells that are thinly spread. Their last axis runs over the rows."""
    # A cell packed in one key with its class, or failing that its row, sorts fastest.
    tags = rows.y if rows.units is None else np.arange(len(rows.y))
    bits = max(rows.n_classes, len(tags)).bit_length()
    cells <<= bits
    cells |= tags
    cells.sort()
    keys = cells.ravel()
    cells, tags = keys >> bits, keys & ((1 << bits) - 1)
    y, units = (tags, None) if rows.units is None else (rows.y[tags], rows.units[tags])
    new = run_starts(cells)
    distinct = cells[new]
    new[0] = False
    slots = np.add.accumulate(new.astype(np.intp))
    slots += y * len(distinct)
    return distinct, _count(slots, units, rows.n_classes, len(distinct))


def _count(slots: Ints, units: Floats | None, n_classes: int, span: int) -> Ints:
    counted = np.bincount(slots, units, n_classes * span)
    return counted.reshape(n_classes, span).astype(np.int64, copy=False)


def by_column(
    table: Table, columns: Ints, offsets: Ints, limits: Ints, cells: Ints, units: Ints, unit: float
) -> Tally:
    """Find each column's cells, leaving out blanks and columns with nothing else."""
    starts = cells.searchsorted(offsets)
    if table.source.has_blanks and len(blanks := starts[cells[starts] == offsets]):
        known = np.ones(len(cells), dtype=bool)
        known[blanks] = False
        cells, units = cells[known], units.compress(known, axis=1)
        left = cells.searchsorted(offsets) < cells.searchsorted(limits)
        columns, offsets, limits = columns[left], offsets[left], limits[left]
        starts = cells.searchsorted(offsets)
    ends = cells.searchsorted(limits)
    return Tally(table, columns, offsets, starts, ends, ends - starts, cells, units, unit)
