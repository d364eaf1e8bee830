"""One column of cells, as it came in."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from attrs import evolve, frozen

from puretree.data.arrays import Array, Bools, Ints, as_printed
from puretree.data.errors import PureTreeError
from puretree.data.values import Value, plain


@frozen(eq=False)
class Cells:
    """One column as it came in: an array of numbers or dates, or else a list of plain values."""

    values: Array | list[Any]
    order: tuple[Value, ...] | None = None  # The categories, if the source declares them.
    picks: Ints | None = None  # Which of the values each row holds, if rows share them.
    ordered: bool = False  # Whether the source ranks its categories, as with small and large.

    def __len__(self) -> int:
        return len(self.values if self.picks is None else self.picks)

    @property
    def unpicked(self) -> Cells:
        """The values alone, without the rows' picks."""
        return evolve(self, picks=None)

    def tolist(self) -> list[Any]:
        """The cells as plain values, with None for a blank."""
        if self.picks is not None:
            cells: list[Any] = np.fromiter(self.unpicked.tolist(), object)[self.picks].tolist()
            return cells
        if isinstance(self.values, list):
            return self.values
        is_dates = self.values.dtype.kind == "M"
        return plain_list((self.values.astype("M8[us]") if is_dates else self.values).tolist())

    def blanks(self) -> Bools:
        """Which cells are blank."""
        if isinstance(self.values, list):
            blank = np.array([value is None for value in self.values], dtype=bool)
        else:
            blank = self.values != self.values
        return blank if self.picks is None else blank.take(self.picks)

    def take(self, rows: Array) -> Cells:
        """Only the given rows."""
        if self.picks is not None:
            return self.unpicked.take(self.picks[rows])
        if isinstance(self.values, list):
            return evolve(self, values=[self.values[row] for row in rows.tolist()])
        return evolve(self, values=self.values[rows])


def plain_list(values: Iterable[Any]) -> list[Any]:
    """Values as a new list of Python objects, with None for a blank."""
    cells = list(values)
    types = set(map(type, cells))
    if types <= {str, int, bool, type(None)}:
        return cells
    if types <= {str, int, bool, type(None), float}:
        return [cell if cell == cell else None for cell in cells]
    return list(map(plain, cells))


def array_cells(values: Array) -> Cells:
    """The cells of a NumPy array."""
    if values.ndim != 1:
        raise PureTreeError(f"expected one value for each row, got shape {values.shape}")
    if values.dtype.kind == "M" and (values.dtype != "M8[ns]" or hasattr(values, "mask")):
        values = values.astype("M8[us]")
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        values = as_printed(np.ma.filled(values, np.nan) if hasattr(values, "mask") else values)
    if values.dtype.kind in "fiuM" and not hasattr(values, "mask"):
        return Cells(np.asarray(values))
    return Cells(plain_list(values.tolist()))
