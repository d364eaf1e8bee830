"""Rows to predict from, checked and turned into the floats that a router compares."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from puretree.core.arrays import Floats
from puretree.core.data.columns import Column, kind_of_cells, numbers_of, unhashable
from puretree.core.data.inputs import Cells, check_lengths, columns_of, named_cells
from puretree.core.data.values import EXACT_FLOATS, Number
from puretree.core.errors import PureTreeError, unknown
from puretree.core.table import Table
from puretree.core.tree import Tree


def comparable_cells(tree: Tree, rows: object) -> Floats:
    """The tested columns by rows, as floats that the router compares; NaN is blank or unseen."""
    if not isinstance(tree, Tree):
        raise PureTreeError(f"expected a Tree first and then the rows, got {type(tree).__name__}")
    given = _by_name(tree, rows)
    # A tree that tests nothing still needs a column to count the rows by.
    cells = {name: named_cells(name, given[name]) for name in tree.tested or list(given)[:1]}
    n_rows = (
        len(rows) if isinstance(rows, Table | list) else max(map(len, cells.values()), default=0)
    )
    check_lengths(cells, n_rows, "the longest")
    matrix = np.zeros((max(len(tree.tested), 1), n_rows))
    for position, (name, column) in enumerate(tree.tested.items()):
        matrix[position] = _comparable(column, cells[name], tree.router.cuts[position])
    return matrix


def _by_name(tree: Tree, rows: object) -> Mapping[str, Any]:
    given = columns_of(rows)
    if isinstance(rows, list | tuple) and not rows:
        return dict.fromkeys(tree.tested, ())
    if isinstance(rows, np.ndarray) and not rows.dtype.names:  # Its columns go by position.
        if len(given) != len(tree.columns):
            raise PureTreeError(f"the array needs {len(tree.columns)} columns, has {len(given)}")
        return dict(zip((column.name for column in tree.columns), given.values()))
    for name in tree.tested:
        if name not in given:
            raise unknown("column", name, given)
    return given


def _comparable(column: Column, cells: Cells, cuts: Sequence[Number]) -> Floats:
    if cells.picks is not None:
        return _comparable(column, cells.unpicked, cuts).take(cells.picks)
    kind = kind_of_cells(column.name, cells)
    if column.kind == "categorical":
        values = cells.tolist()
        try:
            places = {
                value: column.codes.get(column.read(value), np.nan) - 1 for value in set(values)
            }
        except TypeError:
            raise unhashable(column.name) from None
        return np.fromiter(map(places.get, values), float, len(values))
    if kind != ("number" if column.kind == "numeric" else "date"):
        cells = Cells(list(map(column.read, cells.tolist())))
    if not cuts and isinstance(cells.values, np.ndarray) and cells.values.dtype.kind == "f":
        return cells.values
    numbers, blank = numbers_of(cells), cells.blanks()
    if cuts:
        exact = np.where(blank, 0, numbers.astype(object))
        numbers = np.array(cuts, dtype=object).searchsorted(exact)
    elif numbers.dtype == object:
        numbers = numbers.clip(-EXACT_FLOATS, EXACT_FLOATS)
    return np.where(blank, np.nan, numbers.astype(float))
