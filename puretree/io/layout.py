"""From a file's rows to the table in them, without what stands above, between and below."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableSequence, Sequence
from itertools import chain, islice

from puretree.data.checks import MAX_COLUMNS, check_count
from puretree.data.errors import PureTreeError, some
from puretree.data.words import tidy
from puretree.io.header import Expected, Row, find_header
from puretree.io.numbers import is_number
from puretree.io.sheet import Sheet
from puretree.io.texts import Texts, pack

FIRST_ROWS = 200  # Rows in which to look for the header.
BATCH = 200  # Rows to turn into columns at a time: few enough to stay in the processor's cache.

NOTE = re.compile(r"[#(*]|.*(: |：)")  # How a footnote opens.
_UNDERLINE = re.compile(r"\s*(:?[-–—=]{2,}:?\s*)?")


def lay_out(
    rows: Iterator[Row],
    header: int | None,
    expected: Expected,
    unit: str,
    pointed: Collection[int] = (),
) -> Sheet:
    """The table in these rows. `header` is as in `Format`, and `unit` as in `Sheet`.

    `pointed` holds the positions of the columns whose decimal mark is a point.
    """
    top, sample = [], []
    for line, cells in rows:
        check_count("columns", len(cells), MAX_COLUMNS)
        top.append((line, cells))
        if any(map(str.strip, cells)) and line >= (header or 0):
            sample.append((line, cells))
        if len(sample) == FIRST_ROWS:
            break
    if header and (not sample or sample[0][0] != header):
        raise PureTreeError(f"there is nothing on {unit} {header}; correct --header")
    if not sample:
        raise PureTreeError("it is empty; a table needs a header and at least one row")
    position, has_header = find_header(sample, expected) if header is None else (0, header > 0)
    start, first = sample[position]

    notices = [f"skipped what stands above {unit} {start}"] if position else []
    if not has_header:
        notices.append("found no header, so the columns are numbered; --header names its line")
    headings = first if has_header else [""] * len(first)
    below = [row for row in top if row[0] >= start + has_header]
    if has_header and below and _is_underline(below[0][1]):
        del below[0]
    lines = array("q")
    body = _rectangle(chain(below, rows), headings, unit, lines, notices)
    found = columns_of(body, len(headings))
    names = _names(headings, found, notices)
    columns = {name: found[j] for j, name in names.items()}
    points = {name for j, name in names.items() if j in pointed}
    sheet = Sheet(columns, lines, unit, has_header, pointed=points, notices=tuple(notices))
    return _without_repeats(sheet, {name: headings[j] for j, name in names.items() if headings[j]})


def columns_of(rows: Iterator[Sequence[str]], width: int) -> list[Texts]:
    """Rows of one width as columns."""
    pieces: list[list[str]] = [[] for _ in range(width)]
    while batch := list(islice(rows, BATCH)):
        for column, cells in zip(pieces, zip(*batch)):
            column.append(pack(cells))
    return [Texts("".join(column)) for column in pieces]


def _without_repeats(sheet: Sheet, headings: Mapping[str, str]) -> Sheet:
    """Files that were joined repeat their header. It stays if it could be a row, as 0,1,2 could."""
    pairs = [(sheet.columns[name], heading) for name, heading in headings.items()]
    if len(pairs) < 2 or not all(texts.holds(heading) for texts, heading in pairs):
        return sheet
    kept = [row != (*headings.values(),) for row in zip(*(texts.tolist() for texts, _ in pairs))]
    if all(is_number(word) or texts.counts[word] > kept.count(False) for texts, word in pairs):
        return sheet
    return sheet.only(kept)


def _is_underline(cells: list[str]) -> bool:
    return any(map(str.strip, cells)) and all(map(_UNDERLINE.fullmatch, cells))


def _rectangle(
    rows: Iterable[Row],
    header: list[str],
    unit: str,
    lines: MutableSequence[int],
    notices: list[str],
) -> Iterator[list[str]]:
    """The table's rows, each as wide as the header. This adds to `lines` and `notices`."""
    width = len(header)
    named = max((i + 1 for i, name in enumerate(header) if name.strip()), default=width)
    empty: list[int] = []
    note = None
    for line, cells in rows:
        if width == 1 and cells:  # In a lone column, an empty line above a cell is a blank cell.
            yield from [[""]] * len(empty)
            lines.extend(empty)
            empty = []
        elif not (cells and cells[0].strip()) and not any(map(str.strip, cells)):
            empty.append(line)
            continue
        if note or len(cells) != width:
            if len(cells) == 1 < named and (note or line - 1 in empty[-1:] or NOTE.match(cells[0])):
                note = note or line  # A footnote, unless more rows follow.
                continue
            if note or len(cells) < named or any(map(str.strip, cells[width:])):
                line, count = (note, 1) if note else (line, len(cells))
                raise PureTreeError(
                    f"{unit} {line} has {count} cells where the table has {width}; mend or "
                    "remove it, or check --separator and --header"
                )
            cells = (cells + [""] * width)[:width]
        yield cells
        lines.append(line)
    if between := [line for line in empty if lines and lines[0] < line < lines[-1]]:
        notices.append(f"skipped empty rows inside the table: {unit} {some(between)}")
    if note:
        notices.append(f"skipped what stands below the table, from {unit} {note}")


def _names(header: Sequence[str], columns: Sequence[Texts], notices: list[str]) -> dict[int, str]:
    """A name of its own for each position, apart from those with neither heading nor cells."""
    headings = {j: tidy(name) for j, name in enumerate(header)}
    if any(headings.values()):
        headings = {
            j: name for j, name in headings.items() if name or columns[j].packed.strip("\0 ")
        }
    else:  # With no header a column is known by its place, so only the last can be dropped.
        while len(headings) > 1 and not columns[len(headings) - 1].packed.strip("\0 "):
            headings.popitem()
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
