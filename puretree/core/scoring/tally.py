"""The class weights of every value of many columns, counted in one pass.

A small node's time goes on the number of NumPy calls, so the columns are laid end to end:

    column    colour          size
    value     green  red  |   1    2    5
    class a     2     0   |   1    1    0
    class b     1     3   |   0    2    2
    starts      0             2

With a batch of several nodes, each column stands here once for every node.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Array, Bools, Floats, Ints, edges_of, slices
from puretree.core.data.columns import BLANK
from puretree.core.impurity import sum_classes
from puretree.core.scoring.batch import MOST_CELLS, Ballots, Batch
from puretree.core.scoring.counting import count
from puretree.core.ties import least_allowed


class Tally(NamedTuple):
    """The known values that occur at some nodes, column after column, each in rising order.

    Here a column means one of the table's columns at one node.
    """

    batch: Batch
    codes: Ints  # For each value: its code.
    units: Ints  # Classes by values: the weight there, in whole units.
    nodes: Ints  # For each column with a known value: its node's place in the batch,
    columns: Ints  # its own place in the table,
    starts: Ints  # where its values begin,
    counts: Ints  # how many they are,
    weight: Floats  # its node's weight,
    unit: Floats  # and what one unit weighs there.

    @property
    def n_units(self) -> Floats:
        """For each column, its node's weight in units."""
        return self.weight / self.unit

    @property
    def sizes(self) -> Floats:
        """The weight of each value."""
        sizes: Floats = sum_classes(self.units) * self.per_value(self.unit)
        return sizes

    def per_column(self, amounts: Array) -> Array:
        """Add up an amount over each column's values."""
        return np.add.reduceat(amounts, self.starts, axis=-1)

    def per_value(self, amounts: Array) -> Array:
        """Give each column's amount to every one of its values."""
        return amounts.repeat(self.counts)

    def reaches(self, sizes: Floats, least: Floats | float) -> Bools:
        """For each value, whether a weight is at least its column's least."""
        return sizes >= self.per_value(least_allowed(least, self.weight))


def tallies(batch: Batch, columns: Ints, n_cells: int = MOST_CELLS) -> Iterator[Tally]:
    """Count the given columns, about so many cells at a time. No tally is empty."""
    for some in slices(len(columns), n_cells // batch.n_rows):
        if len((counted := tally(batch, columns[some])).columns):
            yield counted


def tally(batch: Batch, columns: Ints) -> Tally:
    """Count the given columns at every node of a batch.

    >>> from puretree import Table
    >>> from puretree.core.scoring.batch import batch_of
    >>> table = Table.from_columns({"size": [2, 1, 5, 2]}, ["a", "a", "b", "b"])
    >>> tally(batch_of([table]), np.array([0])).units.tolist()
    [[1, 1, 0], [0, 1, 1]]
    """
    return tally_codes(batch, columns, batch.codes_of(columns), batch.source.n_codes[columns])


def tally_codes(batch: Batch, columns: Ints, codes: Ints, n_codes: Ints) -> Tally:
    """The same for codes of the caller's own, which run below `n_codes` in each column."""
    n_nodes = len(batch.sizes)
    edges = edges_of(n_codes.repeat(n_nodes))
    cells = edges[:-1].reshape(-1, n_nodes).repeat(batch.sizes, axis=1)
    cells += codes
    nodes = np.arange(len(edges) - 1) % n_nodes
    return tally_cells(batch, nodes, columns.repeat(n_nodes), edges, cells, batch.ballots)


def tally_cells(
    batch: Batch, nodes: Ints, columns: Ints, edges: Ints, cells: Ints, ballots: Ballots
) -> Tally:
    """Count cells. A cell is a code plus its column's edge, so no two columns share one."""
    cells, units = count(cells, ballots, span=edges.item(-1))
    bounds = cells.searchsorted(edges)
    counts = bounds[1:] - bounds[:-1]
    starts, codes = bounds[:-1], cells - edges[:-1].repeat(counts)
    if batch.source.has_blanks:
        # A blank sorts first. A column with nothing else goes too.
        counts -= codes[starts] == BLANK
        known, left = codes.nonzero()[0], counts.nonzero()[0]
        codes, units = codes[known], units.take(known, axis=1)
        nodes, columns, counts = nodes[left], columns[left], counts[left]
        starts = edges_of(counts)[:-1]
    weight, unit = batch.weight[nodes], batch.unit[nodes]
    return Tally(batch, codes, units, nodes, columns, starts, counts, weight, unit)
