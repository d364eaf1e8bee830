"""The recipe for a table when none is named."""

from typing import NamedTuple

import numpy as np
from attrs import evolve

from puretree.algorithms.c45 import C45
from puretree.algorithms.regression import REGRESSION
from puretree.data.defaults import is_measured
from puretree.data.table import Table
from puretree.pruning.cross_validation import CostComplexity
from puretree.textbook.recipe import ID3, Recipe

BOOK_SIZE = 32  # A table of up to this many rows is one that a reader might work by hand.
SMALL_REGRESSION = REGRESSION.replace(min_leaf=5, prune=CostComplexity(se=1))


class Default(NamedTuple):
    """What to learn by and from. A notice tells that the table's weights were scaled."""

    recipe: Recipe
    table: Table
    notices: tuple[str, ...] = ()


def default_for(table: Table) -> Default:
    """The book's own tree for a table of its size, and otherwise a pruned one.

    >>> [default_for(Table.from_columns({"x": y}, y)).recipe for y in ([0, 1], [0, 1] * 20, [0.5])]
    [<Recipe id3>, <Recipe c45>, <Recipe regression>]
    """
    has_numbers = has_measurements(table)
    if len(table) <= BOOK_SIZE:
        return Default(REGRESSION if has_numbers else ID3, table)
    recipe = SMALL_REGRESSION if has_numbers else C45
    mean = table.weight / len(table)
    if abs(mean - 1) < 1e-9:
        return Default(recipe, table)
    # The limits and the prunings count rows, so the weights' unit would change the tree.
    weights = table.weights / table.weights.max()  # Which makes equal weights exactly 1.
    scaled = table.with_source(evolve(table.alone().source, weights=weights / weights.mean()))
    notice = (
        f"the weights were scaled from a mean of {mean:.6g} to a mean of 1; "
        "name an algorithm to take them as numbers of rows"
    )
    return Default(recipe, scaled, (notice,))


def balanced(table: Table) -> Table:
    """The rows, weighted so that each class weighs the same. Their whole weight stays as it is.

    >>> balanced(Table.from_columns({"x": range(3)}, ["a", "a", "b"])).weights.tolist()
    [0.75, 0.75, 1.5]
    """
    totals = np.array(table.class_weights)
    weights = table.weights / totals[table.y] * (table.weight / np.count_nonzero(totals))
    return table.with_source(evolve(table.alone().source, weights=weights))


def has_measurements(table: Table) -> bool:
    """Whether the target calls for regression."""
    if not table.kind.has_classes:
        return True
    return not table.source.has_declared_classes and is_measured(table.labels)
