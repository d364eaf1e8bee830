"""Rows that have a table's shape but are not its data: totals, and rows with no label."""

import re
from collections.abc import Sequence
from math import isclose

import numpy as np

from puretree.data.checks import left_out
from puretree.data.errors import PureTreeError, some
from puretree.data.words import BLANKS, is_missing, narrow, tidy
from puretree.io.numbers import is_number, parse_number
from puretree.io.sheet import Sheet

_TOTAL = re.compile(
    r"(?i)((sub-?|grand )?totals?|sum|(zwischen)?summe|gesamt|小计|合计|总计"
    r"|(?P<mean>average|mean|平均值?)):?"
)
ROUNDING = 0.005  # By this share, a total may miss the sum of the rounded numbers above it.
FEWEST_AVERAGED = 5  # Below Good and Poor, a rating of Average may well lie half way.
MOST_MISSES = 2  # If more rows than this are called totals and are not, the word is a category.


def labelled(sheet: Sheet, target: str) -> Sheet:
    """Drop the rows with no label now, so that they have no say in what a column is."""
    if not len(sheet.lines):
        raise PureTreeError("the table is empty: it has a header but no rows; add some")
    blanks = {""} if sheet.declared else BLANKS
    blank = sheet.columns[target].read(lambda cell: None if tidy(cell) in blanks else cell).blanks()
    if (n_blank := int(blank.sum())) == len(blank):
        raise PureTreeError(f"no row has a label in {target!r}; name another --target")
    return sheet.without(blank).noting(left_out(n_blank, "no label")) if n_blank else sheet


def without_totals(sheet: Sheet) -> Sheet:
    """Drop the rows that are called totals or means, and whose numbers are that of those above."""
    first, *others = sheet.columns.values()
    if sheet.declared or not others or not any(map(_TOTAL.fullmatch, first.shapes)):
        return sheet
    words, *columns = (list(map(narrow, texts.tolist())) for texts in sheet.columns.values())
    is_total, start, misses = np.zeros(len(words), bool), 0, list[str]()
    for row, word in enumerate(words):
        if not (called := _TOTAL.fullmatch(word)) or len(misses) > MOST_MISSES:
            continue
        filled = [column for column in columns if not is_missing(column[row])]
        is_mean = bool(called["mean"])
        adds_up = filled and any(
            all(_adds_up(c[row], [c[r] for r in rows], is_mean) for c in filled)
            for rows in (range(start, row), np.flatnonzero(~is_total[:row]))
        )
        if adds_up and not (is_mean and row < FEWEST_AVERAGED):
            is_total[row], start = True, row + 1
        elif adds_up or (not is_mean and 1 < row == len(words) - 1 and word not in misses):
            raise PureTreeError(
                f"line {sheet.lines[row]} could be a row, or could sum up the rows above; "
                "remove it or, if it is a row, move it to the top"
            )
        else:
            misses.append(word)
    is_total &= [word not in misses for word in words]
    notice = f"left out totals: line {some(sheet.lines[is_total].tolist())}"
    return sheet.without(is_total).noting(notice) if is_total.any() else sheet


def _adds_up(cell: str, above: Sequence[str], is_mean: bool) -> bool:
    known = [text for text in above if not is_missing(text)]
    for decimal in ".," if len(known) > 1 and is_number(cell) else ():
        total, *numbers = (parse_number(text, decimal) for text in (cell, *known))
        if total is not None and None not in numbers:
            found = sum(filter(None, numbers)) / (len(numbers) if is_mean else 1)
            if isclose(total, found, rel_tol=ROUNDING):
                return True
    return False
