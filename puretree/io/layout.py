"""From a file's rows to the table in them, without what stands above, between and below."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from puretree.data.checks import MAX_COLUMNS, check_count
from puretree.data.words import tidy
from puretree.io.header import Row, find_header
from puretree.io.sheet import Sheet
from puretree.io.trimming import trimmed
from puretree.support.errors import PureTreeError, some

FIRST_ROWS = 200  # Rows in which to look for the header.

InBulk: TypeAlias = Callable[[Sequence[str], Sequence[Row]], list[Sequence[str]] | None]


def lay_out(
    rows: Iterator[Row],
    header: int | None,
    wanted: Collection[str],
    unit: str,
    in_bulk: InBulk = lambda names, sample: None,
) -> Sheet:
    """The table in these rows. `header` and `unit` are as in `Format` and `Sheet`.

    `in_bulk` may know a quicker way to all the columns, given their names and first rows.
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
    position, has_header = find_header(sample, wanted) if header is None else (0, header > 0)
    start, first = sample[position]

    notices = [f"skipped what stands above {unit} {start}"] if position else []
    if not has_header:
        notices.append("found no header, so the columns are numbered; --header names its line")
    names = first if has_header else [""] * len(first)
    data = sample[position + has_header :]
    is_long = len(sample) == FIRST_ROWS and data[0][0] == start + has_header
    lines: Sequence[int]
    if is_long and len(data[0][1]) == len(names) and (found := in_bulk(names, data)):
        lines = range(data[0][0], data[0][0] + len(found[0]))
    else:
        body = chain((row for row in top if row[0] >= start + has_header), rows)
        cells, lines = _rectangle(body, names, unit, notices)
        found = [cells[i :: len(names)] for i in range(len(names))]
    columns = _name_columns(names, found, notices)
    return trimmed(Sheet(columns, lines, unit, notices=tuple(notices)))


def _rectangle(
    rows: Iterable[Row], header: list[str], unit: str, notices: list[str]
) -> tuple[list[str], list[int]]:
    """All the rows' cells, end to end, and their line numbers."""
    width = len(header)
    named = max((i + 1 for i, name in enumerate(header) if name.strip()), default=width)
    flat: list[str] = []
    lines: list[int] = []
    empty: list[int] = []
    notes: list[int] = []
    for line, cells in rows:
        if width == 1 and cells:  # In a lone column, an empty line above a cell is a blank cell.
            flat += [""] * len(empty)
            lines += empty
            empty = []
        elif not any(map(str.strip, cells)):
            empty.append(line)
            continue
        if len(cells) == 1 < named:  # A footnote, unless more rows follow.
            notes.append(line)
            continue
        if notes or len(cells) != width:
            if notes or len(cells) < named or any(map(str.strip, cells[width:])):
                line, count = (notes[0], 1) if notes else (line, len(cells))
                raise PureTreeError(
                    f"{unit} {line} has {count} cells where the table has {width}; mend or "
                    "remove it, or check --separator and --header"
                )
            cells = (cells + [""] * width)[:width]
        if cells != header or width == 1:  # Files that were joined repeat their header.
            flat += cells
            lines.append(line)
    if between := [line for line in empty if lines and lines[0] < line < lines[-1]]:
        notices.append(f"skipped empty rows inside the table: {unit} {some(between)}")
    if notes:
        notices.append(f"skipped what stands below the table, from {unit} {notes[0]}")
    return flat, lines


def _name_columns(
    header: Sequence[str], columns: Sequence[Sequence[str]], notices: list[str]
) -> dict[str, Sequence[str]]:
    """Give each column a name of its own, and drop those with neither name nor cells."""
    named: dict[str, Sequence[str]] = {}
    kept = [(tidy(name), cells) for name, cells in zip(header, columns)]
    kept = [(name, cells) for name, cells in kept if name or any(map(str.strip, cells))]
    taken = {name for name, _ in kept}
    for number, (name, cells) in enumerate(kept, 1):
        new = name
        if not name or name in named:
            new = f"{name} ({number})" if name else f"column {number}"
            while new in taken:
                new += "'"
            if name:
                notices.append(f"two columns are called {name!r}; the later one is now {new!r}")
        named[new] = cells
    return named
