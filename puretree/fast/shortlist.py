"""The tests at a node that could win, each scored by the textbook's formula."""

from collections.abc import Mapping

from puretree.algorithms.c45 import heavy_midpoints
from puretree.algorithms.regression import Moments
from puretree.data.arrays import Ints
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE
from puretree.fast.categories import KNOWN, category_tests
from puretree.fast.node import Node, NumberNode
from puretree.fast.thresholds import threshold_tests
from puretree.textbook.questions import each_midpoint
from puretree.textbook.recipe import Candidate, Recipe, highest_gain
from puretree.textbook.splitting import scored_tests

NODES: Mapping[type, type[Node]] = {tuple: Node, Moments: NumberNode}  # By how rows are summed up.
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
    knows_numeric = recipe.numeric in (each_midpoint, heavy_midpoints)
    knows_categorical = recipe.categorical in KNOWN
    is_light = recipe.numeric is each_midpoint and table.weight < 1.999 * recipe.min_leaf
    if is_light and knows_categorical:
        return []
    if len(table) < 2 or not (kind := NODES.get(type(table.class_weights))):
        return [scored_tests(table, column.name, recipe) for column in table.columns]
    is_plain = recipe.choose is highest_gain and type(recipe).winners is Recipe.winners
    margin = MARGIN + within * (TOLERANCE / (table.tolerance or TOLERANCE))
    node = kind(table, recipe, margin, is_plain and not within)
    found: dict[int, list[Candidate]] = {}
    if len(ordered := table.source.ordered):
        found = threshold_tests(node, ordered) if knows_numeric else _by_definition(node, ordered)
    if len(categorical := table.source.categorical):
        if knows_categorical:
            found = category_tests(node, categorical, found)
        else:
            found |= _by_definition(node, categorical)
    return [found[position] for position in sorted(found)]


def _by_definition(node: Node, positions: Ints) -> dict[int, list[Candidate]]:
    """All the tests of columns that the recipe treats in a way that is not known here."""
    table = node.table
    return {p: scored_tests(table, table.columns[p].name, node.recipe) for p in positions.tolist()}
