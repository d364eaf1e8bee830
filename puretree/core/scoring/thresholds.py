"""Numeric columns: try a cut between each pair of neighbouring values (Zhou, 4.4.1)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Array, Floats, Ints
from puretree.core.impurity import Impurity, sum_classes
from puretree.core.questions import Threshold
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import Tally
from puretree.core.ties import TOLERANCE
from puretree.core.values import EXACT_FLOATS, Number, as_date, midpoint

# Places a threshold between two neighbours, given all the values of their column.
Placer = Callable[[Number, Number, Array], Number]

_DAY, _SECOND = 86_400_000_000, 1_000_000


class Cuts(NamedTuple):
    """The cut just above each tallied value."""

    gains: Floats  # Minus infinity where there is no cut, or it leaves a side too light.
    sides: Floats  # Classes by (at or below the cut, above it) by values.
    sizes: Floats  # The weight of those two sides.
    masses: Floats  # Their weights times their impurities.


def best_threshold(tally: Tally, impurity: Impurity, min_leaf: float) -> list[Candidate]:
    """For each column, the cut of highest gain, at the midpoint of its two neighbours."""
    return best_cuts(tally, score_cuts(tally, impurity, min_leaf), half_way)


def score_cuts(tally: Tally, impurity: Impurity, min_leaf: Floats | float) -> Cuts:
    """The gain of every cut: equation 4.8, scaled by the known rows' share as in 4.12."""
    last = tally.starts + tally.counts - 1
    sides = both_sides(tally, last)
    sizes = sum_classes(sides)
    masses = sizes * impurity(sides)
    below, above = masses
    gains = (below[last].repeat(tally.counts) - below - above) / tally.table.weight
    gains[last] = -np.inf
    if isinstance(min_leaf, np.ndarray) or min_leaf:
        gains[~tally.reaches(np.minimum(*sizes), min_leaf)] = -np.inf
    return Cuts(gains, sides, sizes, masses)


def both_sides(tally: Tally, last: Ints) -> Floats:
    """The class weights on each side of each cut, from running totals.

    No cut follows a column's last value. Both sides there hold all the known rows,
    so an impurity is never asked about an empty set.
    """
    known = tally.per_column(tally.weights)
    sides = np.empty((len(known), 2, len(tally.cells)))
    below, above = sides[:, 0], sides[:, 1]
    above[:] = tally.weights
    above[:, tally.starts[1:]] -= known[:, :-1]  # So the total starts afresh in each column.
    np.add.accumulate(above, axis=1, out=below)
    np.subtract(known.repeat(tally.counts, axis=1), below, out=above)
    above[:, last] = known
    return sides


def best_cuts(tally: Tally, cuts: Cuts, place: Placer) -> list[Candidate]:
    """Each column's best cut as a candidate. The lowest threshold wins a tie."""
    best = np.maximum.reduceat(cuts.gains, tally.starts)
    tied = (cuts.gains >= (best - TOLERANCE).repeat(tally.counts)).nonzero()[0]
    lowest = tied[tied.searchsorted(tally.starts)]
    make_test = partial(threshold_after, tally, place)
    sizes = cuts.sizes.take(lowest, axis=1).T.tolist()
    return [
        Candidate(position, gain, size, make_test, cut)
        for position, gain, size, cut in zip(
            tally.columns.tolist(), best.tolist(), sizes, lowest.tolist()
        )
        if gain > -np.inf
    ]


def half_way(low: Number, high: Number, values: Array) -> Number:
    """The book's threshold (equation 4.7)."""
    return midpoint(low, high)


def threshold_after(tally: Tally, place: Placer, cut: int) -> Threshold:
    """The test that cuts between a tallied value and the next."""
    column = tally.starts.searchsorted(cut, side="right") - 1
    position, first = tally.columns.item(column), tally.offsets.item(column) + 1
    described, values = tally.table.columns[position], tally.table.source.values[position]
    low, high = (values.item(cell - first) for cell in tally.cells[cut : cut + 2].tolist())
    value = place(low, high, values)
    if described.kind == "date":
        unit = next(unit for unit in (_DAY, _SECOND, 1) if low % unit == high % unit == 0)
        return Threshold(described.name, as_date(value - value % unit))
    return Threshold(described.name, float(value) if abs(value) < EXACT_FLOATS else value)
