"""Dealing rows into folds for cross-validation."""

from collections.abc import Callable, Iterator
from functools import partial
from numbers import Integral

import numpy as np

from puretree.data.arrays import Ints
from puretree.data.errors import PureTreeError
from puretree.data.table import Table

type Fold = tuple[Ints, Ints]  # The positions of the rows to learn from, and of those held out.


def check_folds(folds: object, seed: object) -> None:
    """Refuse settings that cannot deal folds."""
    for name, value, least in ("folds", folds, 2), ("seed", seed, 0):
        if not (isinstance(value, Integral) and int(value) >= least):
            raise PureTreeError(f"{name} must be a whole number, {least} or more; got {value!r}")


def folds_to_score(table: Table, folds: int, seed: int) -> list[Fold]:
    """The folds of `evaluate`. The rows are sorted first, so their given order changes nothing."""
    return deal(table, np.lexsort((*table.codes, table.weights, table.y)), folds, seed)


def folds_to_prune(table: Table, folds: int, seed: int) -> list[Fold]:
    """The folds that choose alpha, with a sort of their own. A tiny table has one for each row."""
    order = np.lexsort((table.weights, table.y, *table.codes[::-1]))
    return deal(table, order, min(folds, len(table)), seed)


def deal(table: Table, order: Ints, folds: int, seed: int) -> list[Fold]:
    """From rows in some order: shuffle, sort by label, and deal like cards, each with its weight.

    >>> table = Table.from_columns({"x": range(4)}, ["a", "a", "b", "b"])
    >>> [table.part(held).labels for _, held in deal(table, np.arange(4), folds=2, seed=0)]
    [['a', 'b'], ['a', 'b']]
    """
    check_folds(folds, seed)
    if folds > len(table):
        raise PureTreeError(f"{folds} folds need {folds} rows, not {len(table)}; use fewer folds")
    # NumPy promises the same raw bits in every release, but not the same shuffle.
    shuffled = np.lexsort((np.random.PCG64(seed).random_raw(len(table)), table.y[order]))
    fold = np.empty(len(table), dtype=np.intp)
    fold[shuffled] = np.arange(len(table)) % folds
    return [(order[fold != number], order[fold == number]) for number in range(folds)]


def on_each_fold[T](
    work: Callable[[Table, Table], T], table: Table, folds: list[Fold]
) -> Iterator[T]:
    """Do some work with each fold's training rows and held-out rows."""
    if table.shortcuts:
        return table.shortcuts.each(partial(_on_fold, work), table, folds)
    return (_on_fold(work, table, fold) for fold in folds)


def _on_fold[T](work: Callable[[Table, Table], T], table: Table, fold: Fold) -> T:
    learn, held = map(table.part, fold)
    return work(learn.alone(), held)  # Alone, so that no held-out value can become a threshold.
