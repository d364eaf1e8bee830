"""Finding the header among a file's first rows, below any title or export details."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from statistics import median_high

from puretree.data.words import is_missing, loosely, narrow
from puretree.io.dates import looks_like_date
from puretree.io.numbers import is_number

Row = tuple[int, list[str]]  # A line number, and the cells there.

MOST_ABOVE_DATA = 30
FULL_ENOUGH = 0.75  # A header may leave a few columns unnamed.


def find_header(sample: Sequence[Row], wanted: Collection[str]) -> tuple[int, bool]:
    """The position of the table's first row, and whether it is a header.

    `wanted` are names that the header is expected to hold.

    >>> find_header([(1, ["Harvest", ""]), (3, ["size", "ripe"]), (4, ["1.5", "yes"])], ())
    (1, True)
    """
    rows = [list(map(narrow, cells)) for _, cells in sample]
    if names := set(map(loosely, wanted)):
        for i, cells in enumerate(rows[:MOST_ABOVE_DATA]):
            if names <= set(map(loosely, cells)) and _filled(cells) > min(1, _filled(rows[-1]) - 1):
                return i, True

    usual = median_high(map(_filled, rows))
    wide = [i for i, cells in enumerate(rows[:MOST_ABOVE_DATA]) if _is_wide(cells, usual)] or [0]
    numeric = _numeric_columns(rows[max(len(rows) // 2, 1) :])
    seen = Counter(pair for cells in set(map(tuple, rows)) for pair in enumerate(cells))

    def is_data(cells: list[str]) -> bool:
        if numeric:
            return all(_is_ordered(c) or is_missing(c) for j, c in enumerate(cells) if j in numeric)
        return all(seen[pair] > 1 for pair in enumerate(cells))

    above = list(takewhile(lambda i: not is_data(rows[i]), wide))
    if not above:
        return wide[0], _is_header_of_numbers(rows[wide[0]], seen)
    # Words that follow an empty line, above numbers, start the table afresh.
    fresh = [
        i
        for i in above[1:]
        if numeric and sample[i][0] > sample[i - 1][0] + 1 and not any(map(_is_ordered, rows[i]))
    ]
    above = [i for i in above if i >= max(fresh, default=0)]
    # A row of group names names fewer columns than the header below it. Among words alone, a
    # fuller row may as well be data, so it must be new in every cell and fuller by a margin.
    if numeric:
        rivals, enough = [i for i in above if not any(map(_is_ordered, rows[i]))], float(usual)
    else:
        rivals = [i for i in above if all(seen[pair] == 1 for pair in enumerate(rows[i]))]
        enough = FULL_ENOUGH * usual
    return max([above[0], *rivals], key=lambda i: min(_names(rows[i]), enough)), True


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


def _is_header_of_numbers(cells: list[str], seen: Counter[tuple[int, str]]) -> bool:
    """Whether a row is 0, 1, 2 and so on, or is years or the like and then the target's name."""
    last = max((j for j, cell in enumerate(cells) if cell), default=0)
    names_target = seen[last, cells[last]] == 1 and not _is_ordered(cells[last])
    numbers = [cell for cell in cells if cell]
    return names_target or numbers == [str(j) for j in range(len(numbers))]
