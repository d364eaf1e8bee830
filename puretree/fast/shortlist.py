"""The tests at some nodes that could win, each scored by the textbook's formula."""

from collections.abc import Callable, Sequence
from typing import Any

from puretree.algorithms.absolute_error import Medians, absolute_deviation
from puretree.algorithms.c45 import heavy_midpoints
from puretree.algorithms.regression import Moments
from puretree.algorithms.subsets import two_sets
from puretree.data.table import Table
from puretree.fast.batch import Batch, ClassBatch, Found, NumberBatch
from puretree.fast.categories import KNOWN, category_tests
from puretree.fast.medians import MedianBatch, set_tests
from puretree.fast.thresholds import threshold_tests
from puretree.textbook.questions import each_midpoint
from puretree.textbook.recipe import Candidate, Recipe
from puretree.textbook.splitting import scored_tests

type Shortlist = list[list[Candidate]]


def shortlists(tables: Sequence[Table], recipe: Recipe, within: float = 0.0) -> list[Shortlist]:
    """For each node and column in order, at least the tests that are `within` this of its best.

    If the recipe only takes the highest gain, whole columns that cannot win are left out too.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [[str(c.test) for c in tests] for tests in shortlists([melons], pt.GAIN_RATIO)[0]]
    [['密度 <= 0.3815'], ['含糖率 <= 0.126']]
    >>> [[str(c.test) for c in tests] for tests in shortlists([melons], pt.ID3)[0]]
    [['含糖率 <= 0.126']]
    """
    source, found = tables[0].source, [dict[int, list[Candidate]]() for _ in tables]
    kind = _batch_for(tables[0], recipe) if min(map(len, tables)) > 1 else None
    batch = kind(tables, recipe, within) if kind else None
    known, by_category = ([two_sets], set_tests) if kind is MedianBatch else (KNOWN, category_tests)
    searches: list[tuple[Any, bool, Callable[[Batch, Any, Found], None]]] = [
        (source.ordered, recipe.numeric in (each_midpoint, heavy_midpoints), threshold_tests),
        (source.categorical, recipe.categorical in known, by_category),
    ]
    for positions, is_known, search in searches:
        if batch and is_known and len(positions):
            search(batch, positions, found)
            continue
        for position in positions.tolist():  # What is not known here goes to its definition.
            for table, own in zip(tables, found):
                own[position] = scored_tests(table, source.columns[position].name, recipe)
    return [[own[position] for position in sorted(own)] for own in found]


def _batch_for(table: Table, recipe: Recipe) -> type[Batch] | None:
    summary = type(table.class_weights)
    if summary is Medians and recipe.impurity is absolute_deviation:
        return MedianBatch
    return ClassBatch if summary is tuple else NumberBatch if summary is Moments else None
