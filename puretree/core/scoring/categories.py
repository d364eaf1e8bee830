"""Categorical columns: one branch for each category (Zhou, 4.2)."""

from functools import partial

from puretree.core.arrays import Bools, Ints
from puretree.core.impurity import Impurity, gain, mass, sum_classes
from puretree.core.questions import Multiway
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import Tally
from puretree.core.table import Table


def each_category(tally: Tally, impurity: Impurity, min_leaf: float) -> list[Candidate]:
    """The many-way test of each column with two or more values, none of them too light."""
    allowed = tally.counts >= 2
    if min_leaf:
        allowed &= n_heavy_values(tally, min_leaf) == tally.counts
    return multiway_candidates(tally, impurity, allowed)


def n_heavy_values(tally: Tally, min_leaf: float) -> Ints:
    """For each column, how many of its values weigh at least `min_leaf`."""
    return tally.per_column(tally.reaches(sum_classes(tally.units) * tally.unit, min_leaf))


def multiway_candidates(tally: Tally, impurity: Impurity, allowed: Bools) -> list[Candidate]:
    """Score the many-way test of each allowed column."""
    weights = tally.weights
    before = mass(tally.per_column(weights), impurity)
    after = tally.per_column(mass(weights, impurity))
    gains = gain(before, after, tally.table.weight)
    sizes = sum_classes(weights).tolist()
    make_test = partial(multiway_test, tally.table)
    scored = (a[allowed].tolist() for a in (tally.columns, gains, tally.starts, tally.ends))
    return [
        Candidate(position, gained, sizes[start:end], make_test, position)
        for position, gained, start, end in zip(*scored)
    ]


def multiway_test(table: Table, position: int) -> Multiway:
    """The test with a branch for every category, whether or not it occurs at this node."""
    column = table.columns[position]
    return Multiway(column.name, column.categories)
