"""Which of a file's columns only name its rows. The rule itself is the one for data frames."""

from collections.abc import Collection, Mapping

from puretree.data.cells import Cells
from puretree.data.defaults import names_rows
from puretree.data.errors import PureTreeError
from puretree.data.words import is_missing, narrow
from puretree.io.sheet import Sheet

UNNAMED_FIRST = "column 1"


def as_text(sheet: Sheet, name: str) -> Cells:
    """A column as it is written, with None for whatever may be a blank."""
    return sheet.columns[name].read(lambda cell: None if is_missing(text := narrow(cell)) else text)


def not_to_learn_from(
    sheet: Sheet, columns: Mapping[str, Cells], keep: Collection[str]
) -> list[str]:
    """Those of these columns that name the rows. One is always left over, and so is `keep`."""
    first = next(iter(sheet.columns))
    counts = first in columns and first not in keep and _counts_up(columns[first])
    # An empty heading says "row names", as R and pandas write them. No heading at all says less.
    headings = {first: ""} if first == UNNAMED_FIRST and (sheet.has_header or counts) else {}
    marked = sheet.having("names")
    naming = [
        name
        for name, cells in columns.items()
        if name not in keep and (name in marked or names_rows(headings.get(name, name), cells))
    ][: len(columns) - 1]
    is_open = first not in naming and len(columns) - len(naming) > 1
    if counts and is_open and columns[first].tolist()[0] in (0, 1):
        raise PureTreeError(
            f"{first!r} counts up by one, so it may only number the rows; "
            f"give --ignore {first!r} if it does, or --numeric {first!r} to learn from it"
        )
    return naming


def _counts_up(cells: Cells) -> bool:
    """Whether a column of 10 rows or more goes up by one from each to the next."""
    values = cells.tolist()
    if len(values) < 10 or not isinstance(start := values[0], int | float) or start % 1:
        return False
    return all(value == number for number, value in enumerate(values, int(start)))
