"""All the candidates at a node: tally its columns, and hand each kind to the recipe's splitter."""

from operator import attrgetter

import numpy as np

from puretree.core.arrays import Ints
from puretree.core.data.columns import BLANK
from puretree.core.recipe import Recipe, Splitter
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.shortcut import leading_thresholds, shortcut_applies
from puretree.core.scoring.tally import codes_of, tally
from puretree.core.table import Table

POSITION = attrgetter("position")
# Cells to score at once, which bounds the memory that a large node takes. The smaller batch
# keeps a tally in the processor's cache when it may have a value for every cell.
BATCH, SMALL_BATCH = 2**18, 2**15


def candidates(table: Table, recipe: Recipe) -> list[Candidate]:
    """The best test of every column that has one, in column order.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [(c.test.value, round(c.gain, 3)) for c in candidates(melons, pt.ID3)]
    [(0.3815, 0.262), (0.126, 0.349)]
    """
    numeric, categorical = table.source.by_kind
    found = _proposals(table, numeric, recipe.numeric, recipe)
    found += _proposals(table, categorical, recipe.categorical, recipe)
    return sorted(found, key=POSITION)


def contenders(table: Table, recipe: Recipe) -> list[Candidate]:
    """`candidates`, perhaps without some that provably cannot win."""
    if not shortcut_applies(recipe):
        return candidates(table, recipe)
    numeric, categorical = table.source.by_kind
    found = _proposals(table, categorical, recipe.categorical, recipe)
    for batch in _batches(numeric, table, BATCH):
        found += leading_thresholds(table, batch, recipe)
    return sorted(found, key=POSITION)


def _proposals(table: Table, columns: Ints, splitter: Splitter, recipe: Recipe) -> list[Candidate]:
    found = []
    n_cells = BATCH if table.source.n_values <= SMALL_BATCH else SMALL_BATCH
    for batch in _batches(columns, table, n_cells):
        counted = tally(table, batch)
        if len(counted.columns):
            found += splitter(counted, recipe.impurity, recipe.min_leaf)
    return found


def _batches(columns: Ints, table: Table, n_cells: int) -> list[Ints]:
    size = len(columns) * len(table.rows)
    if size <= n_cells:
        return [columns] if size else []
    step = max(1, n_cells // len(table))
    return [columns[start : start + step] for start in range(0, len(columns), step)]


def varies(table: Table) -> bool:
    """Whether any column has two distinct known values."""
    for batch in _batches(np.arange(len(table.columns)), table, BATCH):
        codes = codes_of(table, batch)
        if ((codes != BLANK) & (codes != codes.max(axis=1, keepdims=True))).any():
            return True
    return False
