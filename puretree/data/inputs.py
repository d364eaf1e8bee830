"""The shapes that rows may come in, reduced to named columns of cells."""

from collections.abc import Container, Iterable, Mapping, Set, Sized
from typing import Any

import numpy as np

from puretree.data.cells import Cells, array_cells, plain_list
from puretree.data.errors import PureTreeError, brief
from puretree.data.frames import frame_columns, series_cells


class NamedColumns:
    """Rows of our own, from a table or a file."""

    __slots__ = ()

    def named_columns(self) -> Mapping[str, Cells]:
        """The cells of each column."""
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


def columns_of(rows: object) -> Mapping[str, Any]:
    """The columns of some rows, by name."""
    if isinstance(rows, NamedColumns):
        return rows.named_columns()
    if isinstance(rows, np.ndarray):
        if rows.dtype.names:
            return {name: rows[name] for name in rows.dtype.names}
        if rows.ndim != 2:
            raise PureTreeError(f"expected an array of rows by columns, got shape {rows.shape}")
        return {f"x{position}": values for position, values in enumerate(rows.T)}
    if isinstance(rows, list | tuple):
        if not all(isinstance(row, Mapping) for row in rows):
            raise PureTreeError("a list of rows must hold dicts of {column: value}")
        names = dict.fromkeys(name for row in rows for name in row)
        rows = {name: [row.get(name) for row in rows] for name in names}
    given = rows if isinstance(rows, Mapping) else frame_columns(rows)
    if given is None:
        raise PureTreeError(
            "expected {column: values}, a list of dicts, a 2-D array or a data frame, "
            f"got {type(rows).__name__}"
        )
    columns = {str(name): values for name, values in given.items()}
    if len(columns) < len(given):
        raise PureTreeError("two columns have the same name as text; rename one")
    return columns


def cells_of(values: object) -> Cells:
    """The cells of one column."""
    if isinstance(values, Cells):
        return values
    if isinstance(values, np.ndarray):
        return array_cells(values)
    if type(values).__module__ != "builtins" and (cells := series_cells(values)) is not None:
        return cells
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise PureTreeError(f"expected a list with one value for each row, got {brief(values)}")
    listed = list(values)
    if set(map(type, listed)) - {type(None)} == {np.datetime64}:
        return array_cells(np.array(listed, dtype="M8"))  # Python's own dates hold no nanoseconds.
    return Cells(plain_list(listed))


def named_cells(name: str, values: object) -> Cells:
    """`cells_of`, with the column's name in any error."""
    try:
        return cells_of(values)
    except PureTreeError as error:
        raise PureTreeError(f"column {name!r}: {error}") from None


def target_name(labels: object, columns: Container[str]) -> str:
    """The name of a series of labels, unless it has none or took it from one of the columns."""
    name = getattr(labels, "name", None)
    return name if isinstance(name, str) and name and name not in columns else "class"


def check_lengths(columns: Mapping[str, Sized], n_rows: int, of: str) -> None:
    """Refuse ragged columns."""
    for name, cells in columns.items():
        if len(cells) != n_rows:
            raise PureTreeError(
                f"column {name!r} has length {len(cells)} but {of} has length {n_rows}; "
                "give one value for each row, with None for a blank"
            )
