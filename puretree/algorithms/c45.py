"""C4.5 (Quinlan, 1993), as Weka's J48 does it. The recipe's `min_leaf` is J48's M."""

from collections.abc import Sequence
from math import log2

from attrs import frozen

from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, tied_best
from puretree.data.values import as_threshold
from puretree.pruning.error_based import ErrorBased
from puretree.textbook.questions import Multiway, Test, Threshold, each_midpoint
from puretree.textbook.recipe import Candidate, Recipe
from puretree.textbook.tree import Stop

MEAN_GAIN_SLACK = 0.001
MANY_VALUES_PER_ROW = 0.3
MOST_WEIGHT_NEEDED = 25


@frozen(repr=False)
class C45Recipe(Recipe):
    """A recipe with C4.5's wariness of thresholds, and its way with blanks."""

    def winners(self, finalists: list[Candidate], table: Table) -> list[Candidate]:
        return self.choose([revised(best, table) for best in finalists], table)


def revised(best: Candidate, table: Table) -> Candidate:
    """Charge for the luck of trying many cuts, and count the blanks as one more branch."""
    test, gain, sizes = best.test, best.gain, best.sizes
    if type(test) is Threshold:
        test, gain = at_a_real_value(test, table), gain - log2(best.n_tried) / table.weight
    if (blank := table.weight - sum(sizes)) > TOLERANCE * table.weight:
        sizes = (*sizes, blank)
    return Candidate(test, gain, sizes, best.n_tried)


def heavy_midpoints(table: Table, column: str, min_leaf: float) -> list[Test]:
    """The thresholds that leave enough weight on each side."""
    return each_midpoint(table, column, least_weight(table, table.known([column]).weight, min_leaf))


def least_weight(table: Table, known: float, min_leaf: float) -> float:
    """Each side of a threshold needs a tenth of an average class's known weight."""
    tenth = 0.1 * known / len(table.classes)
    is_small = tenth <= min_leaf + TOLERANCE * table.weight
    return min_leaf if is_small else min(tenth, MOST_WEIGHT_NEEDED)


def at_a_real_value(test: Threshold, table: Table) -> Threshold:
    """The same cut, at the greatest value in the whole table that is at most the midpoint."""
    encoded = table.source[test.column]
    [value] = encoded.decode([encoded.count_at_most(test.value) - 1])
    return Threshold(test.column, as_threshold(value))


def two_heavy_categories(table: Table, column: str, min_leaf: float) -> list[Test]:
    """A branch for each category, if at least two of them weigh enough."""
    least = min_leaf - TOLERANCE * table.weight
    test = Multiway(column, table.categories(column))
    return [test] if sum(size >= least for size in table.sizes(test)) >= 2 else []


def under_twice_min_leaf(table: Table, recipe: Recipe) -> Stop | None:
    """Stop where two branches of the minimum weight cannot be had."""
    return Stop.MIN_LEAF if table.weight * (1 + TOLERANCE) < 2 * recipe.min_leaf else None


def counted_in_mean(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """The candidates that make the mean gain. A threshold must have paid its charge.

    A column with very many categories has an inflated gain, so it stays out of the mean.
    """
    many = (MANY_VALUES_PER_ROW - TOLERANCE) * table.source.weight
    n_categories = {column.name: len(column.categories) for column in table.columns}
    valid = [c for c in candidates if c.gain > TOLERANCE or n_categories[c.test.column]]
    if any(n < many for n in n_categories.values()):
        return [c for c in valid if n_categories[c.test.column] < many]
    return valid


def highest_positive_ratio(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """Among the candidates of about mean gain or more, those with the best ratio above zero."""
    counted = counted_in_mean(candidates, table)
    if not counted:
        return []
    floor = sum(c.gain for c in counted) / len(counted) - MEAN_GAIN_SLACK
    good = [c for c in candidates if c.gain >= floor - TOLERANCE and c.gain > TOLERANCE]
    return tied_best(good, [c.ratio for c in good])


C45 = C45Recipe(
    "c45",
    numeric=heavy_midpoints,
    categorical=two_heavy_categories,
    choose=highest_positive_ratio,
    stop=under_twice_min_leaf,
    prune=ErrorBased(),
    min_leaf=2.0,
)
