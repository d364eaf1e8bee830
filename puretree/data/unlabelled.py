"""Rows to predict from, checked against the columns that a tree knows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from attrs import field, frozen

from puretree.data.arrays import read_only
from puretree.data.cells import Cells
from puretree.data.columns import Column, kind_of_cells, unhashable
from puretree.data.errors import PureTreeError, some, unknown
from puretree.data.inputs import NamedColumns, check_lengths, columns_of, named_cells
from puretree.data.records import Record
from puretree.data.values import as_tuple


def _locked(columns: Iterable[Iterable[Any]]) -> tuple[tuple[Any, ...], ...]:
    def lock(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            return read_only(part)
        return tuple(part) if isinstance(part, list) else part

    return tuple(tuple(map(lock, parts)) for parts in columns)


@frozen(eq=False, repr=False, getstate_setstate=False)
class Rows(Record, NamedColumns):
    """Rows from a file. Their `names` are from its column `name_column`, or else are numbers."""

    _cells: tuple[tuple[Any, ...], ...] = field(converter=_locked)  # Name, values and picks.
    name_column: str | None
    names: tuple[str, ...] = field(converter=as_tuple)
    notices: tuple[str, ...]

    @classmethod
    def of(cls, columns: Mapping[str, Cells], *details: Any) -> Self:
        """The rows that hold these cells."""
        return cls([(name, c.values, c.picks) for name, c in columns.items()], *details)

    @property
    def columns(self) -> Mapping[str, tuple[Any, ...]]:
        """Each column's values, with None for a blank."""
        return frozendict({n: tuple(c.tolist()) for n, c in self.named_columns().items()})

    def named_columns(self) -> Mapping[str, Cells]:
        return {
            name: Cells(list(values) if isinstance(values, tuple) else values, picks=picks)
            for name, values, picks in self._cells
        }

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rows):
            return False
        return (self.names, self.columns) == (other.names, other.columns)

    def __hash__(self) -> int:
        return hash(self.names)

    def __repr__(self) -> str:
        return f"<{len(self)} rows of {some(name for name, *_ in self._cells) or 'no columns'}>"


@frozen(eq=False)
class Unlabelled:
    """The columns that a tree tests, with cells that its tests can compare."""

    columns: Mapping[str, Cells]
    n_rows: int

    def __len__(self) -> int:
        return self.n_rows

    def __iter__(self) -> Iterator[dict[str, Any]]:
        listed = {name: cells.tolist() for name, cells in self.columns.items()}
        return ({name: listed[name][i] for name in listed} for i in range(self.n_rows))


@frozen(eq=False)
class Checked(Mapping[str, Any]):
    """A row whose cells are read as they are asked for, so it needs only those on its way."""

    row: Mapping[str, Any]
    columns: Mapping[str, Column]

    def __getitem__(self, name: str) -> Any:
        try:
            cell = self.row[name]
        except KeyError:
            by_text = {str(name): cell for name, cell in self.row.items()}
            if name not in by_text:
                raise unknown("column", name, by_text) from None
            cell = by_text[name]
        except TypeError, IndexError:
            raise PureTreeError(
                f"a row is a dict of {{column: value}}, got {type(self.row)}"
            ) from None
        return self.columns[name].read(cell)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)


def rows_to_predict(
    rows: object, columns: Sequence[Column], tested: Mapping[str, Column]
) -> Unlabelled:
    """Rows in any form, of which only the tested columns are needed."""
    given = _by_name(rows, columns, tested)
    # A tree that tests nothing still needs a column to count the rows by.
    cells = {name: named_cells(name, given[name]) for name in tested or list(given)[:1]}
    is_sized = isinstance(rows, NamedColumns | list)
    n_rows = len(rows) if is_sized else max(map(len, cells.values()), default=0)  # type: ignore[arg-type]
    check_lengths(cells, n_rows, "the longest")
    return Unlabelled({name: _read(column, cells[name]) for name, column in tested.items()}, n_rows)


def _by_name(
    rows: object, columns: Sequence[Column], tested: Mapping[str, Column]
) -> Mapping[str, Any]:
    given = columns_of(rows)
    if isinstance(rows, list | tuple) and not rows:
        return dict.fromkeys(tested, ())
    if isinstance(rows, np.ndarray) and not rows.dtype.names:  # Its columns go by position.
        if len(given) != len(columns):
            raise PureTreeError(f"the array needs {len(columns)} columns, has {len(given)}")
        return dict(zip((column.name for column in columns), given.values()))
    for name in tested:
        if name not in given:
            raise unknown("column", name, given)
    return given


def _read(column: Column, cells: Cells) -> Cells:
    """`Column.read` for every cell. Each distinct category is read only once."""
    if cells.picks is not None:
        inner = _read(column, cells.unpicked)
        picks = cells.picks if inner.picks is None else inner.picks.take(cells.picks)
        return Cells(inner.values, picks=picks)
    kind = kind_of_cells(column.name, cells)
    if column.kind != "categorical":
        is_right = kind == ("number" if column.kind == "numeric" else "date")
        return cells if is_right else Cells(list(map(column.read, cells.tolist())))
    values = cells.tolist()
    try:
        places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    except TypeError:
        raise unhashable(column.name) from None
    picks = np.fromiter(map(places.get, values), np.intp, len(values))
    return Cells(list(map(column.read, places)), picks=picks)
