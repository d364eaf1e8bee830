"""Numeric columns: try a cut between each pair of neighbouring values (Zhou, 4.4.1)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from puretree.core.arrays import Array, Floats, Ints, either_side
from puretree.core.data.source import Source
from puretree.core.data.values import EXACT_FLOATS, Number, as_date, midpoint
from puretree.core.impurity import Impurity, gain, mass, sum_classes
from puretree.core.questions import Threshold
from puretree.core.scoring.candidate import Proposals
from puretree.core.scoring.tally import Tally
from puretree.core.ties import TOLERANCE

# Places a threshold between two neighbours, given all the values of their column.
Placer = Callable[[Number, Number, Array], Number]

_DAY, _SECOND = 86_400_000_000, 1_000_000


class Cuts(NamedTuple):
    """The cut just above each tallied value."""

    gains: Floats  # Minus infinity where there is no cut, or it leaves a side too light.
    sizes: Floats  # The weight at or below each cut, and the weight above it.


def best_threshold(tally: Tally, impurity: Impurity, min_leaf: float) -> Proposals:
    """For each column, the cut of highest gain, at the midpoint of its two neighbours."""
    return best_cuts(tally, score_cuts(tally, impurity, min_leaf), half_way)


def score_cuts(tally: Tally, impurity: Impurity, min_leaf: Floats | float) -> Cuts:
    """The gain of every cut (equation 4.8)."""
    last = tally.starts + tally.counts - 1  # Each column's last value, where every row is below.
    sides = both_sides(tally, last)
    below, above = mass(sides, impurity).reshape(2, -1)
    gains = gain(tally.per_value(below[last]), below + above, tally.per_value(tally.n_units))
    gains[last] = -np.inf
    sizes = sum_classes(sides).reshape(2, -1) * tally.per_value(tally.unit)
    if isinstance(min_leaf, np.ndarray) or min_leaf:
        gains[~tally.reaches(np.minimum(*sizes), min_leaf)] = -np.inf
    return Cuts(gains, sizes)


def both_sides(tally: Tally, last: Ints) -> Floats:
    """Classes by sides: the units at or below each cut, and then those above each."""
    below, above = either_side(tally.units, tally.starts, tally.counts)
    above[0][last] = 1  # No cut follows a last value. This spares the impurity an empty set.
    return np.concatenate((below, above), axis=1, dtype=float)


def best_cuts(tally: Tally, cuts: Cuts, place: Placer) -> Proposals:
    """Each column's best cut. The lowest threshold wins a tie."""
    highest = np.maximum.reduceat(cuts.gains, tally.starts)
    tied = (cuts.gains >= tally.per_value(highest - TOLERANCE)).nonzero()[0]
    best = tied[tied.searchsorted(tally.starts)]
    sizes = cuts.sizes.take(best, axis=1).T.ravel()
    source, columns = tally.batch.source, tally.columns
    lows, highs = tally.codes[best], tally.codes.take(best + 1, mode="clip")

    def make_test(number: int) -> Threshold:
        position, low, high = columns.item(number), lows.item(number), highs.item(number)
        return threshold_between(source, position, low, high, place)

    return Proposals(tally.nodes, tally.columns, cuts.gains[best], sizes, 2, make_test)


def half_way(low: Number, high: Number, values: Array) -> Number:
    """The book's threshold (equation 4.7)."""
    return midpoint(low, high)


def threshold_between(
    source: Source, position: int, low_code: int, high_code: int, place: Placer
) -> Threshold:
    """The test that cuts a column between two of its values."""
    column, values = source.columns[position], source.values[position]
    low, high = values.item(low_code - 1), values.item(high_code - 1)
    value = place(low, high, values)
    if column.kind == "date":
        unit = next(unit for unit in (_DAY, _SECOND, 1) if low % unit == high % unit == 0)
        return Threshold(column.name, as_date(value - value % unit))
    return Threshold(column.name, float(value) if abs(value) < EXACT_FLOATS else value)
