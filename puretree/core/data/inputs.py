"""The shapes that rows may come in, reduced to named columns of cells.

`puretree.io.frames` adds data frames and their series to these two functions.
"""

from collections.abc import Iterable, Mapping, Set, Sized
from functools import singledispatch
from typing import Any

import numpy as np
from attrs import frozen

from puretree.core.arrays import Array, Bools, Ints
from puretree.core.data.values import Value, plain
from puretree.core.errors import PureTreeError, brief


@frozen(eq=False)
class Cells:
    """One column as it came in: an array of numbers or dates, or else a list of plain values."""

    values: Array | list[Any]
    order: tuple[Value, ...] | None = None  # The categories, if the source declares them.
    picks: Ints | None = None  # Which of the values each row holds, if rows share them.

    def __len__(self) -> int:
        return len(self.values if self.picks is None else self.picks)

    @property
    def unpicked(self) -> "Cells":
        """The values alone, without the rows' picks."""
        return Cells(self.values, self.order)

    def tolist(self) -> list[Any]:
        """The cells as plain values, with None for a blank."""
        if self.picks is not None:
            cells: list[Any] = np.fromiter(self.unpicked.tolist(), object)[self.picks].tolist()
            return cells
        if isinstance(self.values, list):
            return self.values
        return plain_list(self.values.tolist())

    def blanks(self) -> Bools:
        """Which cells are blank."""
        if isinstance(self.values, list):
            blank = np.array([value is None for value in self.values], dtype=bool)
        else:
            blank = self.values != self.values
        return blank if self.picks is None else blank.take(self.picks)

    def take(self, rows: Array) -> "Cells":
        """Only the given rows."""
        if self.picks is not None:
            return self.unpicked.take(self.picks[rows])
        if isinstance(self.values, list):
            return Cells([self.values[row] for row in rows.tolist()], self.order)
        return Cells(self.values[rows], self.order)


def plain_list(values: Iterable[Any]) -> list[Any]:
    """Values as a new list of Python objects, with None for a blank."""
    cells = list(values)
    types = set(map(type, cells))
    if types <= {str, int, bool, type(None)}:
        return cells
    if types <= {str, int, bool, type(None), float}:
        return [cell if cell == cell else None for cell in cells]
    return list(map(plain, cells))


@singledispatch
def cells_of(values: object) -> Cells:
    """The cells of one column."""
    return _listed_cells(values)


@cells_of.register(list)
@cells_of.register(tuple)
def _listed_cells(values: object) -> Cells:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise PureTreeError(f"expected a list with one value for each row, got {brief(values)}")
    return Cells(plain_list(values))


@cells_of.register(Cells)
def _(values: Cells) -> Cells:
    return values


@cells_of.register(np.ndarray)
def _(values: Array) -> Cells:
    if values.ndim != 1:
        raise PureTreeError(f"expected one value for each row, got shape {values.shape}")
    if values.dtype.kind == "M":
        values = values.astype("M8[us]")
    if values.dtype.kind in "fiuM" and not hasattr(values, "mask"):
        return Cells(np.asarray(values))
    return _listed_cells(values.tolist())


@singledispatch
def columns_of(rows: object) -> Mapping[str, Any]:
    """The columns of some rows, by name."""
    raise PureTreeError(
        "expected {column: values}, a list of dicts, a 2-D array or a data frame, "
        f"got {type(rows).__name__}"
    )


@columns_of.register(Mapping)
def _(rows: Mapping[object, Any]) -> Mapping[str, Any]:
    columns = {str(name): values for name, values in rows.items()}
    if len(columns) < len(rows):
        raise PureTreeError("two columns have the same name as text; rename one")
    return columns


@columns_of.register(np.ndarray)
def _(rows: Array) -> Mapping[str, Any]:
    if rows.dtype.names:
        return {name: rows[name] for name in rows.dtype.names}
    if rows.ndim != 2:
        raise PureTreeError(f"expected an array of rows by columns, got shape {rows.shape}")
    return {f"x{position}": values for position, values in enumerate(rows.T)}


@columns_of.register(list)
@columns_of.register(tuple)
def _(rows: list[Any]) -> Mapping[str, Any]:
    if not all(isinstance(row, Mapping) for row in rows):
        raise PureTreeError("a list of rows must hold dicts of {column: value}")
    names = dict.fromkeys(name for row in rows for name in row)
    return columns_of({name: [row.get(name) for row in rows] for name in names})


def named_cells(name: str, values: object) -> Cells:
    """`cells_of`, with the column's name in any error."""
    try:
        return cells_of(values)
    except PureTreeError as error:
        raise PureTreeError(f"column {name!r}: {error}") from None


def check_lengths(columns: Mapping[str, Sized], n_rows: int, of: str) -> None:
    """Refuse ragged columns."""
    for name, cells in columns.items():
        if len(cells) != n_rows:
            raise PureTreeError(
                f"column {name!r} has length {len(cells)} but {of} has length {n_rows}; "
                "give one value for each row, with None for a blank"
            )
