"""Categorical columns: one branch for each category (Zhou, 4.2)."""

import numpy as np

from puretree.core.arrays import Bools, Ints
from puretree.core.impurity import Impurity, gain, mass
from puretree.core.questions import Multiway
from puretree.core.scoring.candidate import Proposals
from puretree.core.scoring.tally import Tally


def each_category(tally: Tally, impurity: Impurity, min_leaf: float) -> Proposals:
    """The many-way test of each column with two or more values, none of them too light."""
    allowed = tally.counts >= 2
    if min_leaf:
        allowed &= n_heavy_values(tally, min_leaf) == tally.counts
    return multiway_tests(tally, impurity, allowed)


def n_heavy_values(tally: Tally, min_leaf: float) -> Ints:
    """For each column, how many of its values weigh at least `min_leaf`."""
    return tally.per_column(tally.reaches(tally.sizes, min_leaf))


def multiway_tests(tally: Tally, impurity: Impurity, allowed: Bools) -> Proposals:
    """Score the many-way test of each allowed column."""
    units = tally.units.astype(float)
    before = mass(tally.per_column(units), impurity)
    after = tally.per_column(mass(units, impurity))
    gains = np.where(allowed, gain(before, after, tally.n_units), -np.inf)
    described, positions = tally.batch.source.columns, tally.columns

    def make_test(number: int) -> Multiway:
        """A branch for every category, whether or not it occurs at this node."""
        column = described[positions.item(number)]
        return Multiway(column.name, column.categories)

    return Proposals(tally.nodes, tally.columns, gains, tally.sizes, tally.counts, make_test)
