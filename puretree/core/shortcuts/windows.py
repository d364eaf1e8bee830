"""A shortcut: tally only the values near the best cut at each node.

An estimate of the gain at the end of every run shows which columns could win, and between which
two values. The exact scoring then looks only through those windows.
"""

from collections.abc import Iterator
from math import frexp
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Bools, Floats, Ints, edges_of, portions, ranges, run_starts, slices
from puretree.core.data.columns import BLANK
from puretree.core.impurity import Impurity
from puretree.core.scoring.batch import Batch
from puretree.core.scoring.tally import Tally, tally_cells
from puretree.core.shortcuts.runs import runs_in
from puretree.core.shortcuts.sweep import MASS_REMOVED, Sweep, sweep

MARGIN = 1e-6  # Of gain: far above both the estimate's error and the tie tolerance.
CELLS_AT_ONCE = 2**17


class Windows(NamedTuple):
    """What the estimate says of each column at each node."""

    sure: Floats  # It has a cut that removes more mass than this, if it has any.
    hoped: Floats  # It has none that removes more than this, but for the estimate's error.
    low: Ints  # Its best cuts lie between this code
    high: Ints  # and this.


def tallies_near_best(
    batch: Batch, columns: Ints, impurity: Impurity, min_leaf: float
) -> Iterator[Tally]:
    """Tallies that keep every cut that could win, and merge the values on either side of those."""
    some_columns = slices(len(columns), CELLS_AT_ONCE // batch.n_rows)
    found = [windows(batch, columns[some], impurity, min_leaf) for some in some_columns]
    sure, hoped, low, high = (np.concatenate(a).reshape(len(columns), -1) for a in zip(*found))
    live, nodes = ((hoped >= sure.max(axis=0)) & (low < high)).nonzero()
    low, high, live = low[live, nodes], high[live, nodes], columns[live]
    for some in portions(batch.sizes[nodes].tolist(), CELLS_AT_ONCE):
        yield tally_between(batch, nodes[some], live[some], low[some], high[some])


def windows(batch: Batch, columns: Ints, impurity: Impurity, min_leaf: float) -> Windows:
    """Open each run with an end that comes near the best cut of its column."""
    runs, n_units = runs_in(batch, columns), batch.weight / batch.unit
    scale = 2.0 ** -frexp(n_units.max())[1]
    swept = sweep(runs, batch.ballots.n_classes, scale)
    removed = MASS_REMOVED[impurity](swept)

    is_cut = _is_cut(swept, min_leaf, np.tile(batch.unit / scale, len(columns)))
    best = np.maximum.reduceat(removed * is_cut, runs.starts).reshape(len(columns), -1)
    sure = (best - MARGIN * scale * n_units).ravel()
    # A run that ends near the best is opened, and so is the next, which begins there.
    near = (removed >= sure.repeat(runs.counts)).nonzero()[0]
    ends = runs.starts + runs.counts
    first, past = near[near.searchsorted(runs.starts)], near[near.searchsorted(ends) - 1] + 2
    low, high = runs.cells[runs.edges[first]], runs.cells[runs.edges[np.minimum(past, ends)] - 1]
    hoped = np.maximum.reduceat(removed, runs.starts)
    return Windows(sure, hoped, np.maximum(low % runs.stride, 1), high % runs.stride)


def _is_cut(swept: Sweep, min_leaf: float, unit: Floats) -> Bools:
    """Which runs end between two known values, and surely leave enough on both sides."""
    runs, lighter = swept.runs, np.minimum(swept.below, swept.above)
    allowed = lighter * unit.repeat(runs.counts) >= min_leaf if min_leaf else lighter > 0
    allowed[:-1] &= run_starts(runs.cells)[runs.edges[1:-1]]
    return allowed


def tally_between(batch: Batch, nodes: Ints, columns: Ints, low: Ints, high: Ints) -> Tally:
    """Tally a column at each node, counting lower codes as `low` and higher ones as `high`."""
    sizes = batch.sizes[nodes]
    rows = ranges(batch.starts[nodes], sizes)
    codes = batch.codes.take(rows + (columns * batch.n_rows).repeat(sizes))
    skipped = (low - 1).repeat(sizes)
    inside = np.maximum(np.minimum(codes, high.repeat(sizes)) - skipped, codes != BLANK)
    edges = edges_of(high - low + 2)
    cells = inside + edges[:-1].repeat(sizes)
    counted = tally_cells(batch, nodes, columns, edges, cells, batch.ballots.take(rows))
    return counted._replace(codes=counted.codes + counted.per_value(low - 1))
