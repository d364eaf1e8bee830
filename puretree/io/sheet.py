"""A file's cells as text, under their column names, before any is read as a value."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import Literal, get_args

from attrs import evolve, field, frozen

from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief, some, unknown
from puretree.data.reading import Case, DateOrder, Mark
from puretree.data.words import loosely
from puretree.io.texts import Texts, pack

type Role = Literal["target", "weight", "names", "categorical"]


def _words(given: str | Collection[object]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


@frozen
class Format:
    """How a file is written. Whatever is left as None is worked out from the file."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None  # The line that holds the column names; 0 if none does.
    decimal: Mark | None = None
    dates: DateOrder | None = None
    case: Case | None = None
    blank: tuple[str, ...] = field(default=(), converter=_words)  # Further cells to take as blank.

    def __attrs_post_init__(self) -> None:
        for name, kind in ("decimal", Mark), ("dates", DateOrder), ("case", Case):
            value, allowed = getattr(self, name), get_args(kind.__value__)
            if value not in (None, *allowed):
                raise PureTreeError(f"{name} must be one of {some(allowed)}, not {value!r}")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise PureTreeError(f"the separator must be one character, not {self.separator!r}")


@frozen
class Sheet:
    """Columns of text, with whatever the file itself says about them."""

    columns: Mapping[str, Texts]
    lines: Sequence[int]  # Where each row stands in the file.
    unit: str = "line"  # What the numbers in `lines` count.
    has_header: bool = True
    separator: str | None = None
    declared: Mapping[str, Column] = field(factory=dict)  # The kinds in an ARFF header.
    roles: Mapping[str, Role] = field(factory=dict)
    pointed: Collection[str] = ()  # The columns whose decimal mark is known to be a point.
    notices: tuple[str, ...] = ()

    def having(self, role: Role) -> list[str]:
        """The columns to which the file gives this role."""
        return [name for name in self.columns if self.roles.get(name) == role]

    def noting(self, *notices: str) -> Sheet:
        """The sheet with further notices."""
        return evolve(self, notices=(*self.notices, *notices))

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
        line = self.lines[self.columns[name].tolist().index(cell)]
        return f"{self.unit} {line}, column {name!r}: {brief(cell.strip())}"

    def blanking(self, words: Collection[str]) -> Sheet:
        """The sheet with these cells emptied."""
        columns = {
            name: Texts(pack("" if cell.strip() in words else cell for cell in texts.tolist()))
            for name, texts in self.columns.items()
            if any(word in texts.packed for word in words)
        }
        return evolve(self, columns={**self.columns, **columns})

    def only(self, kept: Sequence[bool]) -> Sheet:
        """Some of the rows."""
        columns = {
            name: Texts(pack(compress(texts.tolist(), kept)))
            for name, texts in self.columns.items()
        }
        return evolve(self, columns=columns, lines=list(compress(self.lines, kept)))
