"""Which of a file's columns only name its rows. The rule itself is the one for data frames."""

from collections.abc import Collection, Mapping

from puretree.data.cells import Cells
from puretree.data.defaults import names_rows
from puretree.data.errors import PureTreeError
from puretree.data.words import is_missing, narrow
from puretree.io.sheet import UNNAMED_FIRST, Sheet


def not_to_learn_from(
    sheet: Sheet, names: list[str], keep: Collection[str], ordered: Mapping[str, Cells]
) -> list[str]:
    """Those of the columns that name the rows, with one left over. `ordered` ones are no text."""
    free, first = [name for name in names if name not in keep], next(iter(sheet.columns))
    start = _start_of_count(ordered[first]) if first in free and first in ordered else None
    # An empty heading says "row names", as R and pandas write them. No heading at all says less.
    headings = {UNNAMED_FIRST: ""} if sheet.has_header or start is not None else {}
    marked, naming = sheet.having("names"), []
    for name in free:
        cells = ordered.get(name) or sheet.columns[name].read(_text)
        if name in marked or names_rows(headings.get(name, name), cells):
            naming.append(name)
    if start in (0, 1) and first not in naming and len(names) - len(naming) > 1:
        raise PureTreeError(
            f"{first!r} counts up by one, so it may only number the rows; "
            f"give --ignore {first!r} if it does, or --numeric {first!r} to learn from it"
        )
    return naming[: len(names) - 1]


def _text(cell: str) -> str | None:
    return None if is_missing(narrow(cell)) else narrow(cell)


def _start_of_count(cells: Cells) -> int | None:
    """The first number of a column of 10 rows or more that goes up by one in each."""
    start, *_ = values = cells.tolist()
    if len(values) < 10 or not isinstance(start, int | float) or start % 1:
        return None
    return int(start) if values == list(range(int(start), int(start) + len(values))) else None
