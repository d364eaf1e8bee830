"""Finding the header among a file's first rows, below any title or export details."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from statistics import median_high

from attrs import frozen

from puretree.data.errors import PureTreeError
from puretree.data.words import is_missing, loosely, narrow
from puretree.io.dates import looks_like_date
from puretree.io.grid import Row
from puretree.io.numbers import is_number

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
    lines, rows = [line for line, _ in sample], [list(map(narrow, cells)) for _, cells in sample]
    usual = median_high(map(_filled, rows))
    wide = [i for i, cells in enumerate(rows[:MOST_ABOVE_DATA]) if _is_wide(cells, usual)] or [0]
    top, numeric = wide[0], _numeric_columns(rows[max(len(rows) // 2, 1) :])
    seen = Counter(pair for cells in set(map(tuple, rows)) for pair in enumerate(cells))

    def is_data(i: int) -> bool:
        if not numeric:
            return all(seen[pair] > 1 or is_missing(pair[1]) for pair in enumerate(rows[i]))
        fit = [_is_ordered(c) or is_missing(c) for j, c in enumerate(rows[i]) if j in numeric]
        return 2 * sum(fit) > len(fit)

    # The row that holds the expected names is the header. Below the top, it must not pass for data.
    for i, cells in enumerate(rows[:MOST_ABOVE_DATA] if expected.names else ()):
        own = {loosely(cell) for j, cell in enumerate(cells) if i <= top or seen[j, cell] == 1}
        could_be = _filled(cells) >= min(2, _filled(rows[-1])) and (i <= top or not is_data(i))
        if could_be and own.issuperset(map(loosely, expected.names)):
            return i, True

    above = list(takewhile(lambda i: not is_data(i), wide))
    if expected.has_header and not above and _is_header_after_all(rows[top:], lines[top]):
        return top, True
    if not (expected.has_header and above):
        # A row with many blanks is not wide, but it is still a row, unless it could be a title.
        sparse = (i for i in range(top) if len(rows[i]) == len(rows[top]) and is_data(i))
        kept = (i for i in sparse if _filled(rows[i]) > 1 or any(map(_is_ordered, rows[i])))
        return next(kept, top), False
    if numeric:
        # Words after an empty line start the table afresh. Group names name fewer columns.
        words = [i for i in above[1:] if not any(map(_is_ordered, rows[i]))]
        top = max((i for i in words if lines[i] > lines[i - 1] + 1), default=top)
        rivals = [top, *(i for i in words if i > top)]
        return max(rivals, key=lambda i: min(_names(rows[i]), usual)), True
    # Among words alone, only repeats tell a row from a header, or a header from group names.
    is_next_new = len(above) > 1 and all(seen[pair] == 1 for pair in enumerate(rows[above[1]]))
    if _mostly_recurs(rows[top:]) or (is_next_new and _names(rows[top]) < FULL_ENOUGH * usual):
        raise _doubt(lines[top])
    return top, True


def _is_header_after_all(rows: list[list[str]], line: int) -> bool:
    """Whether a first row that passes for data is 0, 1, 2 and so on, or years and a name."""
    pairs = [(cell, below) for cell, *below in zip_longest(*rows, fillvalue="") if cell]
    cells, (label, labels) = [cell for cell, _ in pairs], pairs[-1] if pairs else ("", [])
    if len(cells) > 1 and cells == [str(j) for j in range(len(cells))]:
        has_fractions = any("." in cell for row in rows for cell in row)
        if len(cells) > 3 - has_fractions and any(cell not in below for cell, below in pairs):
            return True
        raise _doubt(line)
    if not labels or label in labels or _is_ordered(label) or is_missing(label):
        return False
    years = [cell for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]
    if len(years) > 1 and years == sorted(set(filter(_is_ordered, cells))):
        return True
    if len(set(labels)) < len(labels):
        raise _doubt(line)
    return False


def _mostly_recurs(rows: list[list[str]]) -> bool:
    """Whether half of the first row's cells come again, among the columns that repeat at all."""
    others = [row for row in rows if row != rows[0] and len(row) == len(rows[0])]
    pairs = zip(rows[0], zip(*others))
    votes = [cell in below for cell, below in pairs if cell and len({cell, *below}) <= len(below)]
    return any(votes) and 2 * sum(votes) >= len(votes)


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
