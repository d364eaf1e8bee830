"""Numeric columns: try a cut between each pair of neighbouring values (Zhou, 4.4.1)."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Array, Floats, Ints
from puretree.core.data.values import EXACT_FLOATS, Number, as_date, midpoint
from puretree.core.impurity import Impurity, gain, sum_classes
from puretree.core.questions import Threshold
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import Tally
from puretree.core.ties import TOLERANCE

# Places a threshold between two neighbours, given all the values of their column.
Placer = Callable[[Number, Number, Array], Number]

_DAY, _SECOND = 86_400_000_000, 1_000_000


class Cuts(NamedTuple):
    """The cut just above each tallied value. Weights are in the tally's units."""

    gains: Floats  # Minus infinity where there is no cut, or it leaves a side too light.
    sides: Floats  # Classes by sides: all those at or below their cuts, then all those above.
    sizes: Floats  # The weight of each side.
    masses: Floats  # That times its impurity.


def best_threshold(tally: Tally, impurity: Impurity, min_leaf: float) -> list[Candidate]:
    """For each column, the cut of highest gain, at the midpoint of its two neighbours."""
    cuts = score_cuts(tally, impurity, min_leaf)
    return as_candidates(tally, cuts, best_cuts(tally, cuts), half_way)


def score_cuts(tally: Tally, impurity: Impurity, min_leaf: Floats | float) -> Cuts:
    """The gain of every cut (equation 4.8)."""
    n, last = len(tally.cells), tally.ends - 1
    sides = both_sides(tally, last)
    sizes = sum_classes(sides)
    masses = sizes * impurity(sides)
    below, above = masses[:n], masses[n:]
    before = below[last].repeat(tally.counts)  # At a column's last value, every row is below.
    gains = gain(before, below + above, tally.table.weight / tally.unit)
    gains[last] = -np.inf
    if isinstance(min_leaf, np.ndarray) or min_leaf:
        lighter = np.minimum(sizes[:n], sizes[n:]) * tally.unit
        gains[~tally.reaches(lighter, min_leaf)] = -np.inf
    return Cuts(gains, sides, sizes, masses)


def both_sides(tally: Tally, last: Ints) -> Floats:
    """The class weights on each side of each cut, from running totals.

    A total may overflow as it runs through many columns, but differences still come out right.
    """
    counts, running = tally.counts, np.add.accumulate(tally.units, axis=1)
    above = running.take(last, axis=1).repeat(counts, axis=1)
    above -= running
    below = tally.per_column(tally.units).repeat(counts, axis=1)
    below -= above
    above[0][last] = 1  # No cut follows a last value. This spares the impurity an empty set.
    return np.concatenate((below, above), axis=1, dtype=float)


def best_cuts(tally: Tally, cuts: Cuts) -> Ints:
    """Each column's best cut. The lowest threshold wins a tie."""
    best = np.maximum.reduceat(cuts.gains, tally.starts)
    tied = (cuts.gains >= (best - TOLERANCE).repeat(tally.counts)).nonzero()[0]
    return tied[tied.searchsorted(tally.starts)]


def as_candidates(tally: Tally, cuts: Cuts, chosen: Ints, place: Placer) -> list[Candidate]:
    """Those of the chosen cuts that can be made."""
    make_test = partial(threshold_after, tally, place)
    columns = tally.columns[tally.ends.searchsorted(chosen, "right")].tolist()
    n, unit, size = len(tally.cells), tally.unit, cuts.sizes.item
    return [
        Candidate(position, gained, (size(cut) * unit, size(n + cut) * unit), make_test, cut)
        for position, gained, cut in zip(columns, cuts.gains[chosen].tolist(), chosen.tolist())
        if gained > -inf
    ]


def half_way(low: Number, high: Number, values: Array) -> Number:
    """The book's threshold (equation 4.7)."""
    return midpoint(low, high)


def threshold_after(tally: Tally, place: Placer, cut: int) -> Threshold:
    """The test that cuts between a tallied value and the next."""
    column = tally.ends.searchsorted(cut, "right")
    position, first = tally.columns.item(column), tally.offsets.item(column) + 1
    described, values = tally.table.columns[position], tally.table.source.values[position]
    low = values.item(tally.cells.item(cut) - first)
    high = values.item(tally.cells.item(cut + 1) - first)
    value = place(low, high, values)
    if described.kind == "date":
        unit = next(unit for unit in (_DAY, _SECOND, 1) if low % unit == high % unit == 0)
        return Threshold(described.name, as_date(value - value % unit))
    return Threshold(described.name, float(value) if abs(value) < EXACT_FLOATS else value)
