"""Telling what a column is for from what it holds."""

import re
from collections.abc import Sequence
from typing import Any

from puretree.data.words import is_missing, narrow
from puretree.io.notations import notation_of
from puretree.io.numbers import is_code, is_number, parse_number
from puretree.io.sheet import Sheet
from puretree.io.stored import SAMPLE, words_of

_ID_HEADER = re.compile(
    r"(?i:id|no\.?|nr\.?|#|index|idx|row|row[ _.]?(no|num|number|names?)|unnamed: 0|column 1"
    r"|.*[ _.-]id|.*(编号|序号|学号|行号))|.*[a-z\u4e00-\u9fff](Id|ID)"
)


def naming_columns(sheet: Sheet) -> list[str]:
    """The columns that only name the rows: any that numbers them, and unique text that leads."""
    found: list[str] = []
    for position, (name, cells) in enumerate(sheet.columns.items()):
        if _numbers_rows(name, cells) or (position == len(found) and is_unique_text(sheet, name)):
            found.append(name)
    return found


def is_unique_text(sheet: Sheet, name: str) -> bool:
    """Whether a column is text, and at least 95 % distinct over 10 rows or more."""
    cells = sheet.columns[name]
    return (
        len(cells) >= 10
        and _is_text(sheet, name)
        and len(set(words_of(cells))) >= 0.95 * len(cells)
    )


def _numbers_rows(header: str, cells: Sequence[str]) -> bool:
    if not _ID_HEADER.fullmatch(header):
        return False
    numbers = {parse_number(narrow(cell), ".") for cell in words_of(cells)}
    return len(numbers) == len(cells) and all(n is not None and n % 1 == 0 for n in numbers)


def _is_text(sheet: Sheet, name: str) -> bool:
    if name in sheet.declared:
        return sheet.declared[name].kind == "categorical"
    return notation_of(sheet.columns[name][:SAMPLE]) is None


def looks_continuous(labels: Sequence[Any]) -> bool:
    """Whether labels are measurements and not classes.

    >>> looks_continuous(["0.697", "0.774", "0.634"]), looks_continuous([1, 2, 1])
    (True, False)
    """
    distinct = [text for label in set(labels) if not is_missing(text := narrow(str(label)))]
    if not all(is_number(text) and not is_code(text) for text in distinct):
        return False
    whole = all(isinstance(label, int) for label in set(labels) - {None})
    few, many = (10, 200) if whole else (2, 20)
    return len(distinct) > many or len(distinct) > max(few, len(labels) / 2)
