"""C4.5 (Quinlan, 1993), as Weka's J48 does it. The recipe's `min_leaf` is J48's M."""

from collections.abc import Sequence

import numpy as np
from attrs import evolve

from puretree.core.arrays import Array, Floats
from puretree.core.data.columns import count_at_most
from puretree.core.data.values import Number, as_number, midpoint
from puretree.core.impurity import Impurity, sum_classes
from puretree.core.pruning.error_based import ErrorBased
from puretree.core.recipe import Recipe
from puretree.core.scoring.candidate import Candidate, Proposals, gain_ratios
from puretree.core.scoring.categories import multiway_tests, n_heavy_values
from puretree.core.scoring.tally import Tally
from puretree.core.scoring.thresholds import best_cuts, score_cuts
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE, tied_best
from puretree.core.tree import Stop

MEAN_GAIN_SLACK = 0.001
MANY_VALUES_PER_ROW = 0.3


def under_twice_min_leaf(table: Table, recipe: Recipe) -> Stop | None:
    """Stop where two branches of the minimum weight cannot be had."""
    return Stop.MIN_LEAF if table.weight * (1 + TOLERANCE) < 2 * recipe.min_leaf else None


def penalised_threshold(tally: Tally, impurity: Impurity, min_leaf: float) -> Proposals:
    """Each column's best cut, less log2(cuts tried) / |D| for the luck of trying many."""
    known = _known(tally)
    tenth = 0.1 * known / len(tally.batch.source.classes)
    least = np.where(tenth <= min_leaf + TOLERANCE * tally.weight, min_leaf, np.minimum(tenth, 25))
    cuts = score_cuts(tally, impurity, least)
    tried = np.maximum(tally.per_column(cuts.gains > -np.inf), 1)
    found = best_cuts(tally, cuts, value_below_midpoint)
    gains = found.gains - np.log2(tried) / tally.weight
    return evolve(found, gains=gains, blanks=_blanks(tally, known))


def value_below_midpoint(low: Number, high: Number, values: Array) -> Number:
    """The greatest value in the whole table that is at most the midpoint."""
    return as_number(values.item(count_at_most(values, midpoint(low, high)) - 1))


def two_heavy_categories(tally: Tally, impurity: Impurity, min_leaf: float) -> Proposals:
    """The many-way test of each column in which two or more values weigh enough."""
    found = multiway_tests(tally, impurity, n_heavy_values(tally, min_leaf) >= 2)
    return evolve(found, blanks=_blanks(tally, _known(tally)))


def _known(tally: Tally) -> Floats:
    known: Floats = sum_classes(tally.per_column(tally.units)) * tally.unit
    return known


def _blanks(tally: Tally, known: Floats) -> Floats:
    """Each column's blank weight, which counts as one more branch in the split information."""
    blank = tally.weight - known
    return blank * (blank > TOLERANCE * tally.weight)


def highest_positive_ratio(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """Among the candidates of about mean gain or more, those with the best ratio above zero.

    A column with very many categories has an inflated gain, so it stays out of the mean.
    """
    columns = table.columns
    many = MANY_VALUES_PER_ROW * table.source.weight - TOLERANCE * table.source.weight
    valid = [c for c in candidates if c.gain > TOLERANCE or columns[c.position].categories]
    counted = valid
    if any(len(column.categories) < many for column in columns):
        counted = [c for c in valid if len(columns[c.position].categories) < many]
    if not counted:
        return []
    floor = sum(c.gain for c in counted) / len(counted) - MEAN_GAIN_SLACK
    good = [c for c in valid if c.gain >= floor - TOLERANCE and c.gain > TOLERANCE]
    return tied_best(good, gain_ratios(good))


C45 = Recipe(
    "c45",
    numeric=penalised_threshold,
    categorical=two_heavy_categories,
    choose=highest_positive_ratio,
    stop=under_twice_min_leaf,
    prune=ErrorBased(),
    min_leaf=2.0,
)
