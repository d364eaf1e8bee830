"""From a file's rows to the table in them, without what stands above, between and below."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import dropwhile, islice

import numpy as np

from puretree.data.arrays import Ints
from puretree.data.checks import MAX_COLUMNS, check_count
from puretree.data.errors import PureTreeError, some
from puretree.data.words import tidy
from puretree.io.grid import Grid, Row
from puretree.io.header import Expected, find_header
from puretree.io.numbers import is_number
from puretree.io.preambles import take_preamble
from puretree.io.sheet import Sheet
from puretree.io.texts import Texts

FIRST_ROWS = 200  # Rows in which to look for the header.

_NOTE = re.compile(r"[#(*]|.*(: |：)")  # How a footnote opens.
_DASHES = re.compile(r"(?:[\s|]*+:?[-–—=]{2,}+:?)++[\s|]*")  # The cells that underline a header.


def lay_out(
    grid: Grid,
    header: int | None,
    expected: Expected,
    separator: str | None,
    pointed: Collection[int] = (),
) -> Sheet:
    """The table in a grid. `header` is as in `Format`, and a workbook has no `separator`.

    `pointed` holds the positions of the columns whose decimal mark is a point.
    """
    check_count("columns", int(grid.widths.max(initial=0)), MAX_COLUMNS)
    top = list(islice(dropwhile(_is_empty, grid.rows_from(header or 0)), FIRST_ROWS))
    if header and (not top or top[0][0] != header):
        raise PureTreeError(f"there is nothing on line {header}; correct --header")
    if not top:
        raise PureTreeError("it is empty; a table needs a header and at least one row")
    top, roles, n_more = take_preamble(top, separator)
    sample = [row for row in top if not _is_empty(row)]
    position, has_header = find_header(sample, expected) if header is None else (0, header > 0)
    line, first = sample[position]

    notices = [f"skipped what stands above line {line}"] if position else []
    if not has_header:
        notices.append("found no header, so the columns are numbered; --header names its line")
    headings = first if has_header else [""] * len(first)
    start = int(grid.lines.searchsorted(line)) + has_header + n_more
    if has_header and start < len(grid.lines) and _DASHES.fullmatch("|".join(grid[start][1])):
        start += 1
    rows = _body(grid, start, headings, notices)
    found = list(grid.columns(rows, len(headings)))
    names = _names(headings, found, notices)
    columns = {name: found[j] for j, name in names.items()}
    points = {name for j, name in names.items() if j in pointed}
    sheet = Sheet(columns, grid.lines[rows], has_header, separator, {}, roles, points)
    named = {name: headings[j] for j, name in names.items() if headings[j]}
    return _without_repeats(sheet.noting(*notices), named)


def _is_empty(row: Row) -> bool:
    return not any(map(str.strip, row[1]))


def _body(grid: Grid, start: int, header: list[str], notices: list[str]) -> Ints:
    """The rows from `start` on, but for empty ones and footnotes. This adds to `notices`."""
    width = len(header)
    named = max((i + 1 for i, name in enumerate(header) if name.strip()), default=width)
    end = _first_footnote(grid, start) if named > 1 else grid.widths.nonzero()[0][-1] + 1
    rows = np.arange(start, end)
    empty = []
    for row in rows[(grid.widths != width)[rows] | ~grid.opens_with_text()[rows]].tolist():
        line, cells = grid[row]
        if _is_empty(grid[row]):
            empty += [row] if width > 1 else []  # In a lone column, that is a blank cell.
        elif len(cells) < named or any(map(str.strip, cells[width:])):
            raise PureTreeError(
                f"line {line} has {len(cells)} cells where the table has {width}; mend or "
                "remove it, or check --separator and --header"
            )
    rows = np.setdiff1d(rows, empty, assume_unique=True)
    if between := [int(grid.lines[row]) for row in empty if len(rows) and rows[0] < row < rows[-1]]:
        notices.append(f"skipped empty rows inside the table: line {some(between)}")
    if grid.widths[end:].any():
        notices.append(f"skipped what stands below the table, from line {grid.lines[end]}")
    return rows


def _first_footnote(grid: Grid, start: int) -> int:
    """Where the last rows begin that fill only their first cell, and open as a note does."""
    first = len(grid.lines)
    for row in reversed(range(start, first)):
        text, *others = grid[row][1] or [""]
        if any(map(str.strip, others)):
            return first
        is_set_off = text.strip() and _is_empty(grid[row - 1]) and not is_number(text.strip())
        if is_set_off or _NOTE.match(text):
            first = row
    return len(grid.lines)  # No row is any fuller, so those are rows too.


def _without_repeats(sheet: Sheet, headings: Mapping[str, str]) -> Sheet:
    """Files that were joined repeat their header. It stays if it could be a row, as 0,1,2 could."""
    repeats = np.full(len(sheet.lines), len(headings) > 1)
    for name, heading in headings.items():
        if not (repeats := repeats & sheet.columns[name].equal(heading)).any():
            return sheet
    words = ((name, heading) for name, heading in headings.items() if not is_number(heading))
    is_new = any(sheet.columns[name].counts[word] == repeats.sum() for name, word in words)
    return sheet.without(repeats) if is_new else sheet


def _names(header: Sequence[str], columns: Sequence[Texts], notices: list[str]) -> dict[int, str]:
    """A name of its own for each position, apart from those with neither heading nor cells."""
    headings = {j: tidy(name) for j, name in enumerate(header)}
    unused = {j for j, name in headings.items() if not name and columns[j].shapes <= {""}}
    if not any(headings.values()):  # Columns are known by their places, so only the last can go.
        last = max(headings.keys() - unused, default=0)
        unused = {j for j in unused if j > last}
    headings = {j: name for j, name in headings.items() if j not in unused}
    taken, positions = set(headings.values()), {}
    for number, (j, name) in enumerate(headings.items(), 1):
        new = name
        if not name or name in positions:
            new = f"{name} ({number})" if name else f"column {number}"
            while new in taken:
                new += "'"
            if name:
                notices.append(f"two columns are called {name!r}; the later one is now {new!r}")
        positions[new] = j
    return {j: name for name, j in positions.items()}
