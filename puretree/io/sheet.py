"""A file's cells as text, under their column names, before any is read as a value."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import Literal

from attrs import evolve, field, frozen

from puretree.data.columns import Column
from puretree.data.words import loosely
from puretree.io.stored import only
from puretree.support.errors import PureTreeError, brief, some, unknown


@frozen
class Format:
    """How a file is written. Whatever is left as None is worked out from the file."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None  # The line that holds the column names; 0 if none does.
    decimal: Literal[".", ","] | None = None
    dates: Literal["day-first", "month-first", "year-first"] | None = None
    case: Literal["merge", "keep"] | None = None
    blank: Collection[str] = ()  # Further cells to take as blank.

    def __attrs_post_init__(self) -> None:
        for name, allowed in (
            ("decimal", (".", ",")),
            ("dates", ("day-first", "month-first", "year-first")),
            ("case", ("merge", "keep")),
        ):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise PureTreeError(f"{name} must be one of {some(allowed)}, not {value!r}")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise PureTreeError(f"the separator must be one character, not {self.separator!r}")


@frozen
class Sheet:
    """Columns of text."""

    columns: Mapping[str, Sequence[str]]
    lines: Sequence[int]  # Where each row stands in the file.
    unit: str = "line"  # What the numbers in `lines` count.
    separator: str | None = None
    declared: Mapping[str, Column] = field(factory=dict)  # What an ARFF header says.
    notices: tuple[str, ...] = ()

    def find(self, name: str) -> str | None:
        """The column of this name, or else the one that is spelt almost so."""
        if name in self.columns:
            return name
        close = [other for other in self.columns if loosely(other) == loosely(name)]
        return close[0] if len(close) == 1 else None

    def need(self, name: str) -> str:
        """`find`, for a column that must be there."""
        found = self.find(str(name))
        if found is None:
            raise unknown("column", name, self.columns)
        return found

    def point_at(self, name: str, cell: str) -> str:
        """Where a column first holds this cell, to open a message."""
        line = self.lines[self.columns[name].index(cell)]
        return f"{self.unit} {line}, column {name!r}: {brief(cell.strip())}"

    def blanking(self, words: Collection[str]) -> "Sheet":
        """The sheet with these cells emptied."""
        blanks = {words} if isinstance(words, str) else set(map(str, words))
        columns = {
            name: ["" if cell.strip() in blanks else cell for cell in cells]
            for name, cells in self.columns.items()
        }
        return evolve(self, columns=columns)

    def only(self, kept: Sequence[bool], notice: str) -> "Sheet":
        """Some of the rows, with a notice about the rest."""
        columns = {name: only(cells, kept) for name, cells in self.columns.items()}
        lines = list(compress(self.lines, kept))
        return evolve(self, columns=columns, lines=lines, notices=(*self.notices, notice))
