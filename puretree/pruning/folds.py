"""Dealing rows into folds for cross-validation."""

from collections.abc import Iterator
from numbers import Integral

import numpy as np

from puretree.data.arrays import Ints
from puretree.data.errors import PureTreeError
from puretree.data.table import Table

HEAVY_SHARE = 0.01


def check_folds(folds: object, seed: object) -> None:
    """Refuse settings that cannot deal folds."""
    for name, value, least in ("folds", folds, 2), ("seed", seed, 0):
        if not (isinstance(value, Integral) and int(value) >= least):
            raise PureTreeError(f"{name} must be a whole number, {least} or more; got {value!r}")


def deal(y: Ints, folds: int, seed: int) -> Ints:
    """A fold for each row: shuffle, sort by class, and deal like cards.

    >>> sorted(deal(np.array([0, 0, 0, 1, 1, 1]), folds=3, seed=0)[:3].tolist())
    [0, 1, 2]
    """
    # NumPy promises the same raw bits in every release, but not the same shuffle.
    order = np.lexsort((np.random.PCG64(seed).random_raw(len(y)), y))
    fold = np.empty(len(y), dtype=np.intp)
    fold[order] = np.arange(len(y)) % folds
    return fold


def row_folds(table: Table, folds: int, seed: int) -> Iterator[tuple[Table, Table]]:
    """Stratified folds of the rows: each time, the rows to learn from and the rows held out."""
    check_folds(folds, seed)
    if folds > len(table):
        raise PureTreeError(f"{folds} folds need {folds} rows, not {len(table)}; use fewer folds")
    order = np.lexsort((*table.codes, table.weights, table.y))
    fold = deal(table.y[order], folds, seed)
    for number in range(folds):
        yield table.part(order[fold != number]).alone(), table.part(order[fold == number])


def distinct_row_folds(table: Table, folds: int, seed: int) -> Iterator[tuple[Table, Table]]:
    """Folds of the distinct rows, so that copies act as weights and stay together.

    The exception is a row with a copy for every fold and over a hundredth of the table's weight.
    It is shared evenly: holding it out whole would hide a pattern that the table plainly shows.
    """
    keys = np.vstack([table.codes, table.y])
    _, first, copy_of = np.unique(keys, axis=1, return_index=True, return_inverse=True)
    weights = np.bincount(copy_of.ravel(), table.weights).astype(float)
    heavy = (weights.round(9) >= folds) & ((weights / table.weight).round(12) > HEAVY_SHARE)
    fold = deal(table.y[first], folds, seed)
    for number in range(folds):
        held = np.where(heavy, weights / folds, weights * (fold == number))
        kept = weights - held
        if held.any() and kept.any():
            learn, test = (table.part(first[part > 0], part[part > 0]) for part in (kept, held))
            yield learn.alone(), test
