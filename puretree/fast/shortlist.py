"""The tests at a node that could win, each scored by the textbook's formula."""

from collections.abc import Iterable

from puretree.fast.categories import category_tests
from puretree.fast.node import Node
from puretree.fast.thresholds import threshold_tests
from puretree.questions import each_midpoint
from puretree.recipe import Candidate, Recipe, highest_gain
from puretree.table import Table

MARGIN = 1e-9  # Of gain: far above both an estimate's error and the tolerance for ties.


def shortlist(table: Table, recipe: Recipe, within: float = 0.0) -> Iterable[list[Candidate]]:
    """For each column in order, at least those of its tests that are `within` this of its best.

    If the recipe only takes the highest gain, whole columns that cannot win are left out too.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [[str(c.test) for c in tests] for tests in shortlist(melons, pt.GAIN_RATIO)]
    [['密度 <= 0.3815'], ['含糖率 <= 0.126']]
    >>> [[str(c.test) for c in tests] for tests in shortlist(melons, pt.ID3)]
    [['含糖率 <= 0.126']]
    """
    if len(table) < 2:
        return []
    is_plain = recipe.choose is highest_gain and type(recipe).revise is Recipe.revise
    node = Node(table, recipe, MARGIN + within, winners_only=is_plain and not within)
    found: dict[int, list[Candidate]] = {}
    if len(ordered := table.source.ordered):
        if recipe.numeric is each_midpoint:
            found = threshold_tests(node, ordered)
        else:
            found = {position: node.counted_afresh(position) for position in ordered.tolist()}
    if len(categorical := table.source.categorical):
        found = category_tests(node, categorical, found)
    return [found[position] for position in sorted(found)]
