"""Columns of numbers or dates: telling them from text, and finding the file's convention."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import islice
from typing import Any

from attrs import frozen

from puretree.data.cells import Cells
from puretree.data.values import spell
from puretree.data.words import is_missing, narrow
from puretree.io.dates import century_in_doubt, has_an_order, looks_like_date, parse_date
from puretree.io.numbers import are_codes, is_number, parse_number, plain_numbers, unit_of
from puretree.io.sheet import Sheet
from puretree.io.texts import Texts

FEW_WORDS, MANY_VALUES = 4, 10  # Both count distinct cells.


@frozen
class Notation:
    """Numbers or dates. Each has conventions, and some cells mean different things in them."""

    noun: str
    option: str
    conventions: tuple[str, ...]
    parse: Callable[[str, str], Any]
    looks_like: Callable[[str], bool]
    shows_convention: Callable[[str], object]


_CODE = re.compile(r"[^\W\d]\W{0,3}\d|\d[^\W\d]").search
_HAS_MARK = re.compile("[.,]").search
NUMBERS = Notation("number", "decimal", (".", ","), parse_number, is_number, _HAS_MARK)
_ORDERS = "day-first", "month-first", "year-first"
DATES = Notation("date", "dates", _ORDERS, parse_date, looks_like_date, has_an_order)


def notation_in(sheet: Sheet, name: str) -> Notation | None:
    """Numbers or dates, if the column holds those and perhaps some strays; None for text."""
    if name in sheet.declared:
        return {"numeric": NUMBERS, "date": DATES}.get(sheet.declared[name].kind)
    texts = sheet.columns[name]
    shapes = [shape for shape in texts.shapes if not is_missing(shape)]
    for notation in () if are_codes(shapes) else (NUMBERS, DATES):
        if shapes and (all(map(notation.looks_like, shapes)) or _has_strays(texts, notation)):
            return notation
    return None


def _has_strays(texts: Texts, notation: Notation) -> bool:
    """Whether the cells that do not fit are rare, or are a few words among many values."""
    known = texts.known
    total = sum(known.values())
    rare = min(max(2, total // 50), (total - 1) // 2)
    unfit = (cell for cell in known if not notation.looks_like(narrow(cell)))
    strays = list(islice(unfit, 1 + max(rare, FEW_WORDS, len(known) // 5)))  # More are no use.
    if sum(map(known.__getitem__, strays)) <= rare:
        return True
    are_few = len(strays) <= min(max(FEW_WORDS, len(known) // 5), len(known) - MANY_VALUES)
    # Beside K7 or 5more, whole numbers are codes too.
    has_codes = any(map(_CODE, strays)) and not any(_HAS_MARK(c) for c in known.keys() - strays)
    return are_few and not has_codes


def read_ordered(
    sheet: Sheet, names: Collection[str], notation: Notation, given: str | None, usual: str | None
) -> tuple[dict[str, Cells], str | None]:
    """These columns' values, and the file's convention if it shows one.

    A convention that is `given` binds. The `usual` one settles what the cells leave open.
    """
    readings, fits = {}, []
    for name in names:
        shapes = (shape for shape in sheet.columns[name].shapes if not is_missing(shape))
        is_open = name not in sheet.pointed and any(map(notation.shows_convention, shapes))
        conventions = ((given,) if given else notation.conventions) if is_open else None
        readings[name] = _readings(sheet, name, notation, conventions or notation.conventions[:1])
        fits += [set(readings[name])] if is_open else []

    # The file's convention is the one that suits all its columns.
    suited = set(notation.conventions).intersection(*fits)
    if len(suited) > 1 and not usual and notation is NUMBERS and _suits_a_point(sheet, readings):
        usual = "."
    settled = next(iter(suited)) if len(suited) == 1 else usual if usual in suited else None
    columns = {name: _pick(sheet, name, notation, readings[name], settled) for name in names}
    return columns, given or (settled if fits else None)


def _readings(
    sheet: Sheet, name: str, notation: Notation, conventions: tuple[str, ...]
) -> dict[str, Cells]:
    """A column's values in each convention that suits all its cells."""
    texts = sheet.columns[name]
    tried = {convention: _read(texts, notation, convention) for convention in conventions}
    readings = {convention: cells for convention, cells in tried.items() if cells is not None}
    # One slip such as 32/03/24 leaves only the year first, so that order must be asked for.
    if readings and (list(readings) != ["year-first"] or len(conventions) == 1):
        return readings
    strays = ([x for x in texts.known if notation.parse(narrow(x), c) is None] for c in tried)
    stray = min(filter(None, strays), key=len)[0]
    way_out = "or give it to --blank, or its column to --categorical"
    if notation.looks_like(narrow(stray)):
        way_out = f"or give another --{notation.option}"
    if texts[0] == stray and not sheet.declared:
        way_out += f"; if it is a column's name, give --header {sheet.lines[0]}"
    raise sheet.fault(name, stray, f"is not a {notation.noun} like the rest; correct it, {way_out}")


def _read(texts: Texts, notation: Notation, convention: str) -> Cells | None:
    """A column's values in one convention, or None if some cell has none."""
    if notation is NUMBERS:
        if (numbers := plain_numbers(texts, convention)) is not None:
            return Cells(numbers)
        if any(not is_missing(s) and parse_number(s, convention) is None for s in texts.shapes):
            return None
    values = {cell: notation.parse(narrow(cell), convention) for cell in texts.known}
    return None if None in values.values() else texts.read(values.get)


def _suits_a_point(sheet: Sheet, readings: Mapping[str, Collection[str]]) -> bool:
    """Whether 1.234 is surely a fraction, and $1,234 is not.

    Where the mark is a comma, cells are separated by semicolons and the euro sign comes last.
    """
    shapes = (s for name in readings if len(readings[name]) > 1 for s in sheet.columns[name].shapes)
    doubtful = (re.search(",|€$", shape) and not re.search("[$£¥]", shape) for shape in shapes)
    return sheet.separator != ";" and not any(doubtful)


def _pick(
    sheet: Sheet, name: str, notation: Notation, readings: Mapping[str, Cells], settled: str | None
) -> Cells:
    """The one reading of a column, once every doubt about it is ruled out."""
    texts = sheet.columns[name]
    convention = settled if settled and settled in readings else next(iter(readings))
    if convention != settled and len(readings) > 1:
        for cell in texts.counts:
            meanings = {notation.parse(narrow(cell), c): c for c in readings}
            if len(meanings) > 1:
                options = (f"{spell(v)} (--{notation.option} {c})" for v, c in meanings.items())
                raise sheet.fault(name, cell, f"could be {' or '.join(options)}; say which")
    cells = readings[convention]
    for cell, date in zip(texts.counts, cells.values) if notation is DATES else ():
        if date and century_in_doubt(narrow(cell), date):
            raise sheet.fault(name, cell, "leaves the century in doubt; write the years in full")
    return cells


def check_unit(sheet: Sheet, name: str, unit: str, whose: str) -> None:
    """Refuse a number that is not in this unit. Zero needs none, and a price may drop its sign."""
    texts = sheet.columns[name]
    for cell in texts.known if unit or unit_of(texts.shapes) else ():
        own = unit_of([narrow(cell)])
        if own != unit and (bool(own and unit) or "%" in (own, unit)) and cell.strip("0., "):
            wanted = unit or "plain numbers"
            raise sheet.fault(name, cell, f"is not in {whose} ({wanted}); convert it")
