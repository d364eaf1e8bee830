"""Categorical columns, CART's way: divide the categories into two sets."""

from collections.abc import Callable
from functools import partial
from itertools import compress

import numpy as np

from puretree.core.arrays import Array, Bools, Floats, Ints
from puretree.core.impurity import Impurity, gain, mass, shares, sum_classes
from puretree.core.questions import Subset
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import Tally
from puretree.core.ties import first_best, majority

MOST_VALUES_TO_TRY_ALL = 12  # Which makes 2,047 divisions.
MOST_ORDERINGS = 16

# The class weights of one side (classes by columns by divisions), and a way to ask
# which of a column's values a division puts on that side.
Divisions = tuple[Floats, Callable[[int, int], Bools]]


def best_subset(tally: Tally, impurity: Impurity, min_leaf: float) -> list[Candidate]:
    """For each column, the division of its categories with the highest gain."""
    found = []
    for n_values in set(tally.counts.tolist()) - {1}:
        columns = (tally.counts == n_values).nonzero()[0]
        step = max(1, 2**10 // len(tally.units))  # Keeps the array of divisions small.
        for start in range(0, len(columns), step):
            found += _best_of_equals(tally, columns[start : start + step], impurity, min_leaf)
    return found


def _best_of_equals(
    tally: Tally, columns: Ints, impurity: Impurity, min_leaf: float
) -> list[Candidate]:
    """Score together some columns that have equally many values."""
    n_values = tally.counts[columns[0]]
    weights: Array = tally.units[:, tally.starts[columns, None] + np.arange(n_values)] * tally.unit
    # With two classes a best division is a cut in the values' order by class share
    # (Breiman and others, 1984), unless a minimum weight forbids that cut.
    ordering_is_best = len(weights) <= 2 and tally.reaches(sum_classes(weights), min_leaf).all()
    try_all = n_values <= MOST_VALUES_TO_TRY_ALL and not ordering_is_best
    one, members = every_division(weights) if try_all else ordered_divisions(weights)

    known = weights.sum(axis=2, keepdims=True)
    other = known - one
    after = mass(one, impurity) + mass(other, impurity)
    gains = gain(mass(known, impurity), after, tally.table.weight)
    sizes = sum_classes(one), sum_classes(other)
    gains[~tally.reaches(np.minimum(*sizes), min_leaf)] = -np.inf

    def make_test(i: int, division: int) -> Subset:
        return subset_test(tally, columns[i], members(i, division), sum_classes(weights[:, i]))

    return [
        Candidate(
            position, gained, [side.item(i, best) for side in sizes], partial(make_test, i), best
        )
        for i, (position, best) in enumerate(
            zip(tally.columns[columns].tolist(), first_best(gains).tolist())
        )
        if (gained := gains.item(i, best)) > -np.inf
    ]


def every_division(weights: Floats) -> Divisions:
    """All the ways to divide the values, counted in binary with the last value held back."""
    n_values = weights.shape[2]
    members = np.arange(1, 2 ** (n_values - 1))[:, None] >> np.arange(n_values) & 1 == 1
    return weights @ members.T.astype(float), lambda _, division: members[division]


def ordered_divisions(weights: Floats) -> Divisions:
    """The cuts in the values' order by their share of a class, for each heavy class in turn."""
    n_classes, n_columns, n_values = weights.shape
    # Rounding keeps the last bits of a sum from deciding an order.
    p = shares(weights).round(12)
    if n_classes > 2:
        heaviest = np.argsort(-shares(weights.sum(axis=2)).round(12), axis=0, kind="stable")
        p = np.take_along_axis(p, heaviest[:MOST_ORDERINGS, :, None], axis=0)
    orders = (p if n_classes > 2 else p[:1]).argsort(kind="stable").swapaxes(0, 1)
    ordered = weights[:, np.arange(n_columns)[:, None, None], orders]

    def members(column: int, division: int) -> Bools:
        ordering, cut = divmod(division, n_values - 1)
        inside: Bools = orders[column, ordering].argsort() <= cut
        return inside

    return ordered.cumsum(axis=3)[..., :-1].reshape(n_classes, n_columns, -1), members


def subset_test(tally: Tally, column: int, members: Bools, sizes: Floats) -> Subset:
    """The first set holds the first category present; absent ones join the heavier set."""
    described = tally.table.columns[tally.columns[column]]
    in_first = members == members[0]
    first_is_heavier = majority([sizes[in_first].sum(), sizes[~in_first].sum()]) == 0
    first = np.full(len(described.categories), first_is_heavier)
    first[tally.codes(column) - 1] = in_first
    return Subset(
        described.name,
        compress(described.categories, first),
        compress(described.categories, ~first),
    )
