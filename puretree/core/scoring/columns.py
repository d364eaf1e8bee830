"""All the candidates at a node: tally its columns, and hand each kind to the recipe's splitter."""

from collections.abc import Callable
from operator import attrgetter

import numpy as np

from puretree.core.arrays import Ints
from puretree.core.columns import BLANK
from puretree.core.recipe import Recipe
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.shortcut import shortcut_applies, tally_near_best
from puretree.core.scoring.tally import Tally, codes_of, tally
from puretree.core.table import Table

BATCH = 2**18  # Cells to tally at once, which bounds the memory that a large node takes.


def candidates(table: Table, recipe: Recipe) -> list[Candidate]:
    """The best test of every column that has one, in column order.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [(c.test.value, round(c.gain, 3)) for c in candidates(melons, pt.ID3)]
    [(0.3815, 0.262), (0.126, 0.349)]
    """
    return _score(table, recipe, tally)


def contenders(table: Table, recipe: Recipe) -> list[Candidate]:
    """`candidates`, perhaps without some that provably cannot win."""
    if not shortcut_applies(table, recipe):
        return candidates(table, recipe)
    return _score(table, recipe, lambda table, columns: tally_near_best(table, columns, recipe))


def _score(
    table: Table, recipe: Recipe, tally_numeric: Callable[[Table, Ints], Tally]
) -> list[Candidate]:
    numeric, categorical = table.source.by_kind
    found = []
    for columns, count, splitter in (
        (numeric, tally_numeric, recipe.numeric),
        (categorical, tally, recipe.categorical),
    ):
        for batch in _batches(columns, len(table)):
            counted = count(table, batch)
            if len(counted.columns):
                found += splitter(counted, recipe.impurity, recipe.min_leaf)
    return sorted(found, key=attrgetter("position"))


def _batches(columns: Ints, n_rows: int) -> list[Ints]:
    if not n_rows:
        return []
    step = max(1, BATCH // n_rows)
    return [columns[start : start + step] for start in range(0, len(columns), step)]


def varies(table: Table) -> bool:
    """Whether any column has two distinct known values."""
    for batch in _batches(np.arange(len(table.columns)), len(table)):
        codes = codes_of(table, batch)
        if ((codes != BLANK) & (codes != codes.max(axis=1, keepdims=True))).any():
            return True
    return False
