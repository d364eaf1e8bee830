"""The tests at a node that could win, each scored by the textbook's formula."""

from typing import Any

from puretree.algorithms.variance import NumberTable
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.fast.categories import USUAL, category_tests
from puretree.fast.node import Node, NumberNode
from puretree.fast.thresholds import threshold_tests
from puretree.textbook.questions import each_midpoint
from puretree.textbook.recipe import Candidate, Recipe, highest_gain

MARGIN = 1e-9  # Of gain: far above both an estimate's error and the tolerance for ties.


def shortlist(table: Table, recipe: Recipe, within: float = 0.0) -> list[list[Candidate]]:
    """For each column in order, at least those of its tests that are `within` this of its best.

    If the recipe only takes the highest gain, whole columns that cannot win are left out too.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [[str(c.test) for c in tests] for tests in shortlist(melons, pt.GAIN_RATIO)]
    [['密度 <= 0.3815'], ['含糖率 <= 0.126']]
    >>> [[str(c.test) for c in tests] for tests in shortlist(melons, pt.ID3)]
    [['含糖率 <= 0.126']]
    """
    has_usual_tests = recipe.numeric is each_midpoint and recipe.categorical in USUAL
    if len(table) < 2 or (has_usual_tests and table.weight < 1.999 * recipe.min_leaf):
        return []
    is_plain = recipe.choose is highest_gain and type(recipe).revise is Recipe.revise
    margin = MARGIN + within * (TOLERANCE / (table.tolerance or TOLERANCE))
    kind: Any = NumberNode if isinstance(table, NumberTable) else Node
    node = kind(table, recipe, margin, is_plain and not within)
    found: dict[int, list[Candidate]] = {}
    if len(ordered := table.source.ordered):
        if recipe.numeric is each_midpoint:
            found = threshold_tests(node, ordered)
        else:
            found = {position: node.counted_afresh(position) for position in ordered.tolist()}
    if len(categorical := table.source.categorical):
        found = category_tests(node, categorical, found)
    return [found[position] for position in sorted(found)]
