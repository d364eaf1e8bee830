"""Rows that have a table's shape but are not its data: totals, footnotes and unlabelled rows."""

import re
from collections.abc import Sequence
from math import isclose

from puretree.data.checks import left_out
from puretree.data.errors import PureTreeError, some
from puretree.data.words import BLANKS, is_missing, narrow, tidy
from puretree.io.layout import NOTE
from puretree.io.numbers import is_number, parse_number
from puretree.io.sheet import Sheet

_SUM = re.compile(r"(?i)((sub-?|grand )?totals?|sum|(zwischen)?summe|gesamt|小计|合计|总计):?")
_MEAN = re.compile(r"(?i)(average|mean|平均值?):?")
MOST_NOTES = 30
ROUNDING = 0.005  # By this share, a total may miss the sum of the rounded numbers above it.
FEWEST_AVERAGED = 5  # Below Good and Poor, a rating of Average may well lie half way.


def trimmed(sheet: Sheet, target: str | None) -> Sheet:
    """The sheet without totals and footnotes and, if there is a target, rows with no label."""
    if sheet.declared or len(sheet.columns) < 2:
        return _labelled(sheet, target) if target else sheet
    if dropped := _totals(sheet) | _footnotes(sheet):
        lines = some(sheet.lines[row] for row in sorted(dropped))
        kept = [row not in dropped for row in range(len(sheet.lines))]
        sheet = sheet.only(kept).noting(f"left out totals or notes: {sheet.unit} {lines}")
    sheet = _labelled(sheet, target) if target else sheet
    first = next(iter(sheet.columns.values()))
    for cell in first.last(1) if len(sheet.lines) > 2 else ():
        if _SUM.fullmatch(narrow(cell)) and first.counts[cell] == 1:
            raise _doubt(sheet, -1)  # It is called a total, but does not add up.
    return sheet


def _labelled(sheet: Sheet, target: str) -> Sheet:
    """Drop the rows with no label now, so that they have no say in what a column is."""
    if not sheet.lines:
        raise PureTreeError("the table is empty: it has a header but no rows; add some")
    labels, blanks = sheet.columns[target], {""} if sheet.declared else BLANKS
    if not (blank := {cell for cell in labels.counts if tidy(cell) in blanks}):
        return sheet
    kept = [cell not in blank for cell in labels.tolist()]
    if not any(kept):
        raise PureTreeError(f"no row has a label in {target!r}; name another --target")
    return sheet.only(kept).noting(left_out(kept.count(False), "no label"))


def _footnotes(sheet: Sheet) -> set[int]:
    """The last rows, if only their first cells are filled and they open with something new."""
    lines, n_rows, leading = sheet.lines, len(sheet.lines), next(iter(sheet.columns.values()))
    foot = zip(*(reversed(texts.last(MOST_NOTES)) for texts in sheet.columns.values()))
    start = n_rows
    for row, (first, *others) in zip(range(n_rows - 1, 0, -1), foot):
        if any(map(str.strip, others)):
            break
        is_set_off = lines[row] > lines[row - 1] + 1 and not is_number(narrow(first))
        if (NOTE.match(first) or is_set_off) and leading.counts[first] == 1:
            start = row
    return set(range(start, n_rows))


def _totals(sheet: Sheet) -> set[int]:
    """The rows that are called totals or means, and whose numbers are that of the rows above."""
    first, *others = sheet.columns.values()
    if not any(_SUM.fullmatch(shape) or _MEAN.fullmatch(shape) for shape in first.shapes):
        return set()
    columns = [list(map(narrow, texts.tolist())) for texts in others]
    totals: set[int] = set()
    start, misses = 0, []
    words = list(map(narrow, first.tolist()))
    for row, word in enumerate(words):
        if not (_SUM.fullmatch(word) or _MEAN.fullmatch(word)):
            continue
        filled = [column for column in columns if not is_missing(column[row])]
        groups = range(start, row), (r for r in range(row) if r not in totals)
        if filled and any(
            all(_adds_up(c[row], [c[r] for r in rows], bool(_MEAN.match(word))) for c in filled)
            for rows in map(list, groups)
        ):
            totals.add(row)
            start = row + 1
        else:
            misses.append(word)
        if len(misses) > 2:
            return set()
    # A word that also stands on a row that does not add up is an ordinary category.
    totals = {row for row in totals if words[row] not in misses}
    for row in totals:
        if row < FEWEST_AVERAGED and _MEAN.match(words[row]):
            raise _doubt(sheet, row)
    return totals


def _doubt(sheet: Sheet, row: int) -> PureTreeError:
    return PureTreeError(
        f"{sheet.unit} {sheet.lines[row]} could be a row, or could sum up the rows above; "
        "remove it or, if it is a row, move it to the top"
    )


def _adds_up(cell: str, above: Sequence[str], is_mean: bool) -> bool:
    known = [text for text in above if not is_missing(text)]
    for decimal in ".," if len(known) > 1 and is_number(cell) else ():
        total, *numbers = (parse_number(text, decimal) for text in (cell, *known))
        if total is not None and None not in numbers:
            found = sum(filter(None, numbers)) / (len(numbers) if is_mean else 1)
            if isclose(total, found, rel_tol=ROUNDING):
                return True
    return False
