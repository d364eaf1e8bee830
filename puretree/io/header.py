"""Finding the header among a file's first rows, below any title or export details."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import median_high

from attrs import frozen

from puretree.data.errors import PureTreeError
from puretree.data.words import is_missing, loosely, narrow
from puretree.io.dates import looks_like_date
from puretree.io.numbers import is_number

Row = tuple[int, list[str]]  # A line number, and the cells there.

MOST_ABOVE_DATA = 30
FULL_ENOUGH = 0.75  # A header may leave a few columns unnamed.


@frozen
class Expected:
    """What is known of a file before it is read."""

    names: tuple[str, ...] = ()  # Columns that it must have.
    has_header: bool = True  # False if the file that it should resemble had none.
    may_be_alone: bool = False  # Whether one column would be enough.


def find_header(sample: Sequence[Row], expected: Expected) -> tuple[int, bool]:
    """The position of the table's first row, and whether it is a header.

    >>> find_header([(1, ["Crop", ""]), (3, ["size", "ripe"]), (4, ["1.5", "yes"])], Expected())
    (1, True)
    """
    rows = [list(map(narrow, cells)) for _, cells in sample]
    seen = Counter(pair for cells in set(map(tuple, rows)) for pair in enumerate(cells))
    usual = median_high(map(_filled, rows))
    wide = [i for i, cells in enumerate(rows[:MOST_ABOVE_DATA]) if _is_wide(cells, usual)] or [0]
    numeric = _numeric_columns(rows[max(len(rows) // 2, 1) :])

    def is_data(cells: list[str]) -> bool:
        if not numeric:
            return all(seen[pair] > 1 or is_missing(pair[1]) for pair in enumerate(cells))
        fit = [_is_ordered(c) or is_missing(c) for j, c in enumerate(cells) if j in numeric]
        return 2 * sum(fit) > len(fit)

    # The row that holds the expected names is the header. Below the top, it must not pass for data.
    names = set(map(loosely, expected.names))
    for i, cells in enumerate(rows[:MOST_ABOVE_DATA] if names else ()):
        is_top = i <= wide[0]
        own = {loosely(cell) for j, cell in enumerate(cells) if is_top or seen[j, cell] == 1}
        is_title = _filled(cells) < min(2, _filled(rows[-1]))
        if names <= own and not is_title and (is_top or not is_data(cells)):
            return i, True

    above = list(takewhile(lambda i: not is_data(rows[i]), wide))
    if not above or not expected.has_header:
        first = rows[wide[0]]
        if expected.has_header and _is_header_after_all(
            first, [row for row in rows if row is not first], sample[wide[0]][0]
        ):
            return wide[0], True
        # A row with many blanks is not wide, but it is still a row.
        sparse = (i for i in range(wide[0]) if len(rows[i]) == len(first) and is_data(rows[i]))
        return next(
            (i for i in sparse if _filled(rows[i]) > 1 or _fits_in(rows[i], numeric, seen)), wide[0]
        ), False
    # Words that follow an empty line, above numbers, start the table afresh.
    fresh = [
        i
        for i in above[1:]
        if numeric and sample[i][0] > sample[i - 1][0] + 1 and not any(map(_is_ordered, rows[i]))
    ]
    above = [i for i in above if i >= max(fresh, default=0)]
    # A row of group names names fewer columns than the header below it.
    rivals = [i for i in above if not any(map(_is_ordered, rows[i]))]
    if numeric:
        return max([above[0], *rivals], key=lambda i: min(_names(rows[i]), usual)), True
    # Among words alone, a fuller row that is new in every cell may as well be data.
    top = above[0]
    rivals = [i for i in above[1:2] if all(seen[pair] == 1 for pair in enumerate(rows[i]))]
    if (rivals and _names(rows[top]) < FULL_ENOUGH * usual) or _mostly_recurs(
        rows[top], rows[top + 1 :]
    ):
        raise _doubt(sample[top][0])
    return top, True


def _is_header_after_all(cells: list[str], others: list[list[str]], line: int) -> bool:
    """Whether a row that passes for data is 0, 1, 2 and so on, or years and the target's name."""
    filled = [cell for cell in cells if cell]
    last = max((j for j, cell in enumerate(cells) if cell), default=0)
    labels = [row[last] for row in others if len(row) > last]
    is_new = cells[last] not in labels and len(labels) > 0
    if len(filled) > 1 and filled == [str(j) for j in range(len(filled))]:
        has_fractions = any("." in cell for row in others for cell in row)
        if is_new and len(filled) > 3 - has_fractions:
            return True
        if is_new or len(filled) > 3 - has_fractions:
            raise _doubt(line)
    if not is_new or _is_ordered(cells[last]) or is_missing(cells[last]):
        return False
    years = [cell for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]
    if len(years) > 1 and years == sorted(set(filter(_is_ordered, cells))):
        return True
    if len(set(labels)) < len(labels):
        raise _doubt(line)
    return False


def _mostly_recurs(cells: list[str], below: list[list[str]]) -> bool:
    """Whether half of a row's cells come again below, among the columns that repeat at all."""
    others = [row for row in below if row != cells and len(row) == len(cells)]
    votes = [
        cell in column
        for cell, column in zip(cells, zip(*others))
        if cell and len({cell, *column}) <= len(column)
    ]
    return any(votes) and 2 * sum(votes) >= len(votes)


def _fits_in(cells: list[str], numeric: set[int], seen: Counter[tuple[int, str]]) -> bool:
    """Whether each of a row's cells is blank or like those below it, as a title's is not."""
    return all(
        is_missing(cell) or (_is_ordered(cell) if j in numeric else seen[j, cell] > 1)
        for j, cell in enumerate(cells)
    )


def _doubt(line: int) -> PureTreeError:
    return PureTreeError(
        f"line {line} could be a header or a row; give --header {line} if it names the columns, "
        "another line's number if that does, or --header 0 if nothing does"
    )


def _names(cells: list[str]) -> int:
    """How many columns a row would name. A first column of row numbers often has no name."""
    return len(set(cells) - {""}) + (not cells[0])


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_wide(cells: list[str], usual: int) -> bool:
    """Whether a row spans the table, as a title does not. It may miss a column, or a quarter."""
    filled = _filled(cells)
    if usual <= 2:
        return filled + (not cells[0]) >= usual
    return filled >= min(usual - 1, FULL_ENOUGH * usual) and len(cells) >= usual


def _is_ordered(cell: str) -> bool:
    return is_number(cell) or looks_like_date(cell)


def _numeric_columns(rows: Sequence[list[str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for cells in rows[:20]:
        for j, cell in enumerate(cells):
            votes[j] += 0 if is_missing(cell) else 1 if _is_ordered(cell) else -1
    return set(+votes)
