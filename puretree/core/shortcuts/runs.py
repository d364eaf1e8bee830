"""Runs: in a column's order, the stretches of rows that have one class.

    value    1  2  2  3 | 5  7 | 8
    class    a  a  a  a | b  b | a

As a cut moves through a run, its gain is convex (Fayyad and Irani, 1992). So no cut inside a run
gains more than the better of the run's two ends.
"""

from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Ints, edges_of, narrowest, run_edges
from puretree.core.scoring.batch import Batch
from puretree.core.scoring.counting import in_order


class Runs(NamedTuple):
    """The runs of some columns, laid end to end as in a tally. Blanks are there, but weightless."""

    cells: Ints  # For each row of each column: its code, plus a multiple of `stride`.
    stride: int
    edges: Ints  # Where each run begins among the cells, and where the last ends.
    y: Ints  # For each run: its class,
    units: Ints  # and its weight.
    starts: Ints  # For each column at each node: where its runs begin,
    counts: Ints  # and how many they are.


def runs_in(batch: Batch, columns: Ints) -> Runs:
    """Sort these columns at every node of a batch, and find their runs."""
    stride = len(batch.source.weights) + 1
    span = stride * len(batch.sizes)
    blank = np.arange(0, span, stride, dtype=narrowest(span)).repeat(batch.sizes)
    cells, (y, units, _) = in_order(batch.codes_of(columns) + blank, batch.ballots, span)
    column_edges = edges_of(np.tile(batch.sizes, len(columns)))
    edges = run_edges(y, also=column_edges)
    so_far = edges
    if units is not None:
        if batch.source.has_blanks:
            units[(cells.reshape(len(columns), -1) == blank).ravel().nonzero()] = 0
        so_far = edges_of(units)[edges]
    bounds = edges.searchsorted(column_edges)
    units, counts = so_far[1:] - so_far[:-1], bounds[1:] - bounds[:-1]
    return Runs(cells, stride, edges, y.take(edges[:-1]), units, bounds[:-1], counts)
