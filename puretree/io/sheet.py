"""A file's cells as text, under their column names, before any is read as a value."""

from collections.abc import Collection, Mapping
from typing import Literal, get_args

from attrs import evolve, field, frozen

from puretree.data.arrays import Bools, Ints
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief, some, unknown
from puretree.data.reading import Case, DateOrder, Mark
from puretree.data.words import loosely
from puretree.io.texts import Texts

type Role = Literal["target", "weight", "names", "categorical"]

UNNAMED_FIRST = "column 1"  # The name of a first column that has no heading.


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
    lines: Ints  # Where each row stands in the file, or on a workbook's sheet.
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
        if (found := self.find(str(name))) is None:
            raise unknown("column", name, self.columns)
        return found

    def fault(self, name: str, cell: str, what: str) -> PureTreeError:
        """The error that says `what` of a cell, and where its column first holds it."""
        line = self.lines[self.columns[name].equal(cell).argmax()]
        return PureTreeError(f"line {line}, column {name!r}: {brief(cell.strip())} {what}")

    def blanking(self, words: Collection[str]) -> Sheet:
        """The sheet with these cells emptied."""
        columns = {
            name: texts.respelt(lambda cell: "" if cell.strip() in words else cell)
            for name, texts in self.columns.items()
            if any(map(texts.may_hold, words))
        }
        return evolve(self, columns={**self.columns, **columns})

    def without(self, dropped: Bools) -> Sheet:
        """The other rows."""
        columns = {name: Texts(texts.cells[~dropped]) for name, texts in self.columns.items()}
        return evolve(self, columns=columns, lines=self.lines[~dropped])
