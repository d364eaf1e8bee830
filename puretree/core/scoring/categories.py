"""Categorical columns: one branch for each category (Zhou, 4.2)."""

from functools import partial

import numpy as np

from puretree.core.arrays import Bools
from puretree.core.impurity import Impurity, mass, sum_classes
from puretree.core.questions import Multiway
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import Tally
from puretree.core.table import Table


def each_category(tally: Tally, impurity: Impurity, min_leaf: float) -> list[Candidate]:
    """The many-way test of each column with two or more values, none of them too light."""
    heavy = n_heavy_values(tally, min_leaf)
    return multiway_candidates(tally, impurity, (tally.counts >= 2) & (heavy == tally.counts))


def n_heavy_values(tally: Tally, min_leaf: float) -> np.ndarray:
    """For each column, how many of its values weigh at least `min_leaf`."""
    return tally.per_column(tally.reaches(sum_classes(tally.weights), min_leaf).astype(float))


def multiway_candidates(tally: Tally, impurity: Impurity, allowed: Bools) -> list[Candidate]:
    """Score the allowed columns: equation 4.2, scaled by the known rows' share as in 4.12."""
    before = mass(tally.per_column(tally.weights), impurity)
    after = tally.per_column(mass(tally.weights, impurity))
    gains = (before - after) / tally.table.weight
    sizes = sum_classes(tally.weights).tolist()
    make_test = partial(multiway_test, tally.table)
    scored = (a[allowed].tolist() for a in (tally.columns, gains, tally.starts, tally.counts))
    return [
        Candidate(position, gain, sizes[start : start + count], make_test, position)
        for position, gain, start, count in zip(*scored)
    ]


def multiway_test(table: Table, position: int) -> Multiway:
    """The test with a branch for every category, whether or not it occurs at this node."""
    column = table.columns[position]
    return Multiway(column.name, column.categories)
