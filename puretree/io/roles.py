"""Telling what a column is for from what it holds."""

import re

from puretree.data.words import is_missing, narrow
from puretree.io.ordered import notation_of
from puretree.io.sheet import Sheet

_ID_HEADER = re.compile(
    r"(?i:id|no\.?|nr\.?|#|index|idx|row|row[ _.]?(no|num|number|names?)|unnamed: 0"
    r"|.*[ _.-]id|.*(编号|序号|学号|行号))|.*[a-z\u4e00-\u9fff](Id|ID)"
)


def naming_columns(sheet: Sheet) -> list[str]:
    """The columns that only name the rows: any that numbers them, and unique text that leads."""
    found: list[str] = []
    for position, name in enumerate(sheet.columns):
        if (
            sheet.roles.get(name) == "names"
            or (position == 0 and _counts_rows(sheet, name))
            or _is_id(sheet, name)
            or (position == len(found) and _is_unique_text(sheet, name))
        ):
            found.append(name)
    return found


def is_too_varied(sheet: Sheet, name: str) -> bool:
    """Whether a column is text, and over half of its 20 or more known cells differ."""
    if not _is_text(sheet, name):
        return False
    counts = [n for cell, n in sheet.columns[name].counts.items() if not is_missing(narrow(cell))]
    return sum(counts) >= 20 and 2 * len(counts) > sum(counts)


def _is_unique_text(sheet: Sheet, name: str) -> bool:
    """Whether a column is text, and at least 95 % distinct over 10 rows or more."""
    n_rows = len(sheet.lines)
    return (
        n_rows >= 10 and _is_text(sheet, name) and len(sheet.columns[name].counts) >= 0.95 * n_rows
    )


def _counts_rows(sheet: Sheet, name: str) -> bool:
    """Whether a column counts up by one over 10 rows or more: from 0 or 1, if it has a heading."""
    numbers = _whole_numbers(sheet, name)
    if len(numbers) < 10 or (sheet.has_header and numbers[0] not in (0, 1)):
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _is_id(sheet: Sheet, name: str) -> bool:
    """Whether a column holds distinct whole numbers, under a heading such as id or an empty one."""
    is_called_so = _ID_HEADER.fullmatch(name) or (sheet.has_header and name == "column 1")
    return bool(is_called_so) and len(set(_whole_numbers(sheet, name))) == len(sheet.lines)


def _whole_numbers(sheet: Sheet, name: str) -> list[int]:
    """A column's cells if they are all whole numbers, and otherwise nothing."""
    texts = sheet.columns[name]
    if not all(re.fullmatch(r"-?[0-9]{1,300}([.,][0-9]{1,2})?", shape) for shape in texts.shapes):
        return []
    try:
        return list(map(int, re.sub(r"[.,]0{1,2}\b", "", texts.packed).split("\0")[1:]))
    except ValueError:
        return []


def _is_text(sheet: Sheet, name: str) -> bool:
    if name in sheet.declared:
        return sheet.declared[name].kind == "categorical"
    return notation_of(sheet.columns[name]) is None
