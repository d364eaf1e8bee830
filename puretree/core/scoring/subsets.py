"""Categorical columns, CART's way: divide the categories into two sets."""

from collections.abc import Callable, Iterator
from itertools import compress
from operator import not_

import numpy as np

from puretree.core.arrays import Bools, Floats, Ints, slices
from puretree.core.data.columns import Column
from puretree.core.impurity import Impurity, gain, mass, shares, sum_classes
from puretree.core.questions import Subset
from puretree.core.scoring.candidate import Proposals
from puretree.core.scoring.categories import n_heavy_values
from puretree.core.scoring.tally import Tally
from puretree.core.ties import first_best, least_allowed, majority

MOST_VALUES_TO_TRY_ALL = 12  # Which makes 2,047 divisions.
MOST_ORDERINGS = 16
MOST_WEIGHTS = 2**16  # To score at once.

# The class weights of one side (classes by columns by divisions), and a way to ask which
# values are on that side, given a division for each column.
Divisions = tuple[Floats, Callable[[Ints], Bools]]


def best_subset(tally: Tally, impurity: Impurity, min_leaf: float) -> Proposals:
    """For each column, the division of its categories with the highest gain."""
    gains, inside = np.full(len(tally.columns), -np.inf), np.zeros(len(tally.codes), dtype=bool)
    for columns, n_classes, n_values, divide in _alike(tally, min_leaf):
        values = tally.starts[columns, None] + np.arange(n_values)
        weights = tally.units[:n_classes].take(values, axis=1) * tally.unit[columns, None]
        one, members = divide(weights)
        scores = _gains(weights, one, tally.weight[columns, None], impurity, min_leaf)
        best = first_best(scores)
        gains[columns], inside[values] = scores[np.arange(len(best)), best], members(best)
    inside = inside == tally.per_value(inside[tally.starts])  # The first set has the first value.
    sizes = tally.per_column(tally.sizes * np.array([inside, ~inside])).T

    def make_test(number: int) -> Subset:
        start = tally.starts.item(number)
        values = slice(start, start + tally.counts.item(number))
        column = tally.batch.source.columns[tally.columns.item(number)]
        codes, is_inside = tally.codes[values].tolist(), inside[values].tolist()
        return subset_test(column, codes, is_inside, sizes[number].tolist())

    return Proposals(tally.nodes, tally.columns, gains, sizes.ravel(), 2, make_test)


def _gains(
    weights: Floats, one: Floats, weight: Floats, impurity: Impurity, min_leaf: float
) -> Floats:
    """Columns by divisions: the gain, or minus infinity if a side is too light."""
    known = weights.sum(axis=2, keepdims=True)
    other = known - one
    gains = gain(mass(known, impurity), mass(one, impurity) + mass(other, impurity), weight)
    if min_leaf:
        lighter = np.minimum(sum_classes(one), sum_classes(other))
        gains[lighter < least_allowed(min_leaf, weight)] = -np.inf
    return gains


def _alike(
    tally: Tally, min_leaf: float
) -> Iterator[tuple[Ints, int, int, Callable[[Floats], Divisions]]]:
    """Columns that can be scored together: their numbers of classes and values, and the method.

    With two classes a best division is a cut in the values' order by class share (Breiman and
    others, 1984), unless a minimum weight forbids that cut.
    """
    classes, counts = tally.batch.n_classes[tally.nodes], tally.counts
    try_all = classes > 2
    if min_leaf:  # At one node, columns with equally many values share a method.
        peers = counts * len(tally.batch.sizes) + tally.nodes
        try_all |= np.isin(peers, peers[n_heavy_values(tally, min_leaf) < counts])
    try_all &= counts <= MOST_VALUES_TO_TRY_ALL
    kinds = (counts * (len(tally.units) + 1) + classes) * 2 + try_all
    for kind in set(kinds[counts > 1].tolist()):
        columns = (kinds == kind).nonzero()[0]
        n_classes, n_values, every = (a.item(columns[0]) for a in (classes, counts, try_all))
        n_divisions = 2 ** (n_values - 1) if every else n_values * min(n_classes, MOST_ORDERINGS)
        divide = every_division if every else ordered_divisions
        for some in slices(len(columns), MOST_WEIGHTS // (n_classes * n_divisions)):
            yield columns[some], n_classes, n_values, divide


def every_division(weights: Floats) -> Divisions:
    """All the ways to divide the values, counted in binary with the last value held back."""
    n_values = weights.shape[2]
    members = np.arange(1, 2 ** (n_values - 1))[:, None] >> np.arange(n_values) & 1 == 1
    return weights @ members.T.astype(float), members.__getitem__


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

    def members(divisions: Ints) -> Bools:
        ordering, cut = np.divmod(divisions, n_values - 1)
        inside: Bools = orders[np.arange(n_columns), ordering].argsort() <= cut[:, None]
        return inside

    return ordered.cumsum(axis=3)[..., :-1].reshape(n_classes, n_columns, -1), members


def subset_test(column: Column, codes: list[int], inside: list[bool], sizes: list[float]) -> Subset:
    """The test for a division of the categories present. Absent ones join the heavier set."""
    first = [majority(sizes) == 0] * len(column.categories)
    for code, is_inside in zip(codes, inside):
        first[code - 1] = is_inside
    second = map(not_, first)
    return Subset(
        column.name, compress(column.categories, first), compress(column.categories, second)
    )
