"""Finding the table in a file's rows: its header, and what stands above and below it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice

from puretree.core.errors import PureTreeError
from puretree.core.table import MAX_COLUMNS, check_count
from puretree.io.dates import looks_like_date
from puretree.io.numbers import is_number
from puretree.io.sheet import Sheet
from puretree.io.words import BLANKS, loosely, narrow, tidy

Row = tuple[int, list[str]]  # A line number, and the cells there.

SAMPLE = 200  # Rows in which to look for the header.
_TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|合计|总计", re.IGNORECASE)


def lay_out(rows: Iterable[Row], header: int | None, wanted: Collection[str], unit: str) -> Sheet:
    """The table in these rows. `wanted` are names that the header is expected to hold."""
    filled = (row for row in rows if any(map(str.strip, row[1])) or row[1] == [""])
    sample = list(islice(filled, SAMPLE + (header or 0)))
    if not sample:
        raise PureTreeError("it is empty; a table needs a header and at least one row")
    check_count("columns", max(len(cells) for _, cells in sample), MAX_COLUMNS)
    start, names = _find_header(sample, header, wanted)
    notices = []
    if skipped := start - bool(names):
        notices.append(f"skipped what stands above {unit} {sample[skipped][0]}")
    if not names:
        notices.append("found no header, so the columns are numbered; --header names its line")
    width = len(names or sample[start][1])
    cells, lines = _rectangle(chain(sample[start:], filled), names, width, unit)
    columns = _name_columns(names or [""] * width, [cells[i::width] for i in range(width)], notices)
    return _without_totals(Sheet(columns, lines, unit, notices=tuple(notices)))


def _find_header(
    sample: list[Row], header: int | None, wanted: Collection[str]
) -> tuple[int, list[str]]:
    """Where the data start in the sample, and the header's cells, if there is one."""
    lines = [line for line, _ in sample]
    if header == 0:
        return 0, []
    if header is not None:
        if header not in lines:
            raise PureTreeError(f"there is nothing on line {header}; correct --header")
        return lines.index(header) + 1, sample[lines.index(header)][1]
    if names := set(map(loosely, wanted)):
        found = [len(names.intersection(map(loosely, cells))) for _, cells in sample[:20]]
        if max(found) == len(names):
            return found.index(len(names)) + 1, sample[found.index(len(names))][1]

    rows = [list(map(narrow, cells)) for _, cells in sample]
    widest = max(sum(map(bool, cells)) for cells in rows)
    seen = Counter(pair for cells in set(map(tuple, rows)) for pair in enumerate(cells))
    unusual: list[int] = []
    for cells in rows[:20]:
        odd = _odd_cells(cells, seen)
        if 2 * len(odd) < sum(map(bool, cells)) > widest / 2 and not _names_a_class(cells, odd):
            break
        unusual.append(sum(map(bool, cells)) if odd else 0)
    # The header is the fullest row above the data, and nothing empty comes between the two.
    gaps = [
        i
        for i in range(1, len(unusual))
        if lines[i] > lines[i - 1] + 1 and unusual[i] >= max(unusual[:i])
    ]
    first = gaps[0] if gaps and len(unusual) < len(rows) else 0
    if not unusual or (max(unusual) == 1 and widest > 2):
        return (len(unusual), []) if len(unusual) < len(rows) else (1, sample[0][1])
    best = max(range(first, len(unusual)), key=lambda i: _header_width(rows[i], unusual[i], widest))
    return best + 1, sample[best][1]


def _odd_cells(cells: list[str], seen: Counter[tuple[int, str]]) -> list[int]:
    """The cells that do not look like data: no number or date, and found in no other row."""
    return [
        i
        for i, cell in enumerate(cells)
        if cell not in BLANKS
        and seen[i, cell] == 1
        and not (is_number(cell) or looks_like_date(cell))
    ]


def _names_a_class(cells: list[str], odd: list[int]) -> bool:
    """Whether a row ends as a header of years or wavelengths does: with a word of its own."""
    return bool(odd) and not any(cells[odd[-1] + 1 :])


def _header_width(cells: list[str], filled: int, widest: int) -> float:
    """How well a row fills the table's width. A header may leave a few columns unnamed."""
    return min(filled + (filled > 0 and not cells[0]), 0.75 * widest)


def _rectangle(
    rows: Iterable[Row], header: list[str], width: int, unit: str
) -> tuple[list[str], list[int]]:
    """All the rows' cells, end to end, and their line numbers."""
    named = max((i + 1 for i, name in enumerate(header) if name.strip()), default=width)
    flat: list[str] = []
    lines = []
    for line, cells in rows:
        if len(cells) != width:
            if len(cells) < named or any(map(str.strip, cells[width:])):
                raise PureTreeError(
                    f"{unit} {line} has {len(cells)} cells where the table has {width}; mend or "
                    "remove it, or check --separator and --header"
                )
            cells = (cells + [""] * width)[:width]
        if cells != header:  # Files that were joined repeat their header.
            flat += cells
            lines.append(line)
    return flat, lines


def _name_columns(
    header: Sequence[str], columns: Sequence[list[str]], notices: list[str]
) -> dict[str, list[str]]:
    """Give each column a name of its own, and drop those with neither name nor cells."""
    named: dict[str, list[str]] = {}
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


def _without_totals(sheet: Sheet) -> Sheet:
    """Drop a last row of sums, which is named so and is not one more row like the others."""
    if len(sheet.lines) < 2 or len(sheet.columns) < 2:
        return sheet
    first = next(iter(sheet.columns.values()))
    rest = [narrow(cells[-1]) for cells in sheet.columns.values()][1:]
    is_total = _TOTAL.fullmatch(narrow(first[-1])) and first.count(first[-1]) == 1
    if not (is_total and all(cell in BLANKS or is_number(cell) for cell in rest)):
        return sheet
    notice = f"left out the row of totals at {sheet.unit} {sheet.lines[-1]}"
    return sheet.only([True] * (len(first) - 1) + [False], notice)
