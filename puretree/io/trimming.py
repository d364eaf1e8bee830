"""Rows that have a table's shape but are not data: dashes, totals and footnotes."""

import re

from puretree.data.words import BLANKS, narrow
from puretree.io.numbers import is_number
from puretree.io.sheet import Sheet
from puretree.io.stored import SAMPLE, Parsed, is_filled, words_of
from puretree.support.errors import some

_SUBTOTAL = re.compile(r"(sub-?|grand )totals?:?|zwischensumme|小计|合计|总计", re.IGNORECASE)
# These could also be ordinary values, so they count only once each, at the foot of the table.
_TOTAL = re.compile(r"(totals?|sum|summe|gesamt|average|mean|平均值?):?", re.IGNORECASE)


def trimmed(sheet: Sheet) -> Sheet:
    """The sheet without such rows, and with a notice of them."""
    if len(sheet.lines) < 2 or len(sheet.columns) < 2:
        return sheet
    dropped = _dashes(sheet)
    if not isinstance(next(iter(sheet.columns.values())), Parsed):
        dropped |= _subtotals(sheet) | _foot(sheet)
    if not dropped:
        return sheet
    lines = some(sheet.lines[row] for row in sorted(dropped))
    kept = [row not in dropped for row in range(len(sheet.lines))]
    return sheet.only(kept, f"left out dashes, totals or notes: {sheet.unit} {lines}")


def _dashes(sheet: Sheet) -> set[int]:
    """A first row of dashes underlines the header, or stands for units."""
    firsts = "".join(cells[:SAMPLE][0] for cells in sheet.columns.values())
    return set() if firsts.strip("-–—= ") else {0}


def _subtotals(sheet: Sheet) -> set[int]:
    first = next(iter(sheet.columns.values()))
    words = {cell for cell in set(words_of(first)) if _SUBTOTAL.fullmatch(cell.strip())}
    return {
        row
        for row, cell in enumerate(first if words else ())
        if cell in words and _sums(sheet, row)
    }


def _foot(sheet: Sheet) -> set[int]:
    """The last rows, from a total or from a note that an empty row sets apart."""
    first, *others = sheet.columns.values()
    start = len(first)
    for row in range(len(first) - 1, 0, -1):
        if (
            _TOTAL.fullmatch(narrow(first[row]))
            and first.count(first[row]) == 1
            and _sums(sheet, row)
        ):
            start = row
        elif any(is_filled(cells, row) for cells in others):
            break
        elif sheet.lines[row] > sheet.lines[row - 1] + 1:
            start = row
    return set(range(start, len(first)))


def _sums(sheet: Sheet, row: int) -> bool:
    cells = [narrow(cells[row]) for cells in sheet.columns.values()]
    return all(cell in BLANKS or is_number(cell) for cell in cells[1:])
