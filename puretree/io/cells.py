"""Reading a column of text as numbers, dates or categories, and refusing to guess."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Any

from attrs import frozen

from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.values import kind_of, spell
from puretree.data.words import is_missing, narrow
from puretree.io.categories import as_categories, as_words
from puretree.io.dates import year_may_be_first
from puretree.io.notations import DATES, NUMBERS, Notation, notation_of
from puretree.io.numbers import odd_unit, parse_number, plain_numbers
from puretree.io.sheet import Format, Sheet
from puretree.io.stored import SAMPLE, Parsed, read_as, translated, words_of
from puretree.support.errors import PureTreeError


@frozen(eq=False)
class Reader:
    """Reads the columns of one sheet."""

    sheet: Sheet
    format: Format

    def infer(self, name: str) -> Cells:
        """A column as whatever most of its cells are."""
        if declared := self.sheet.declared.get(name):
            return self.declared(name, declared)
        if (numbers := self.plain(name)) is not None:
            return numbers
        if notation := notation_of(self.sheet.columns[name]):
            return self.ordered(name, notation, ", or name the column in --categorical")
        return as_words(self.sheet, name, self.format.case)

    def categories(self, name: str) -> Cells:
        """A column as categories: whole numbers if that is all it holds, and otherwise words."""
        declared = self.sheet.declared.get(name)
        if declared and declared.kind == "categorical":
            return self.declared(name, declared)
        cells = self.sheet.columns[name]
        known = {
            cell: text for cell in set(words_of(cells)) if not is_missing(text := narrow(cell))
        }
        whole = {cell: _whole_number(text) for cell, text in known.items()}
        if whole and None not in whole.values():
            return translated(cells, whole)
        return as_words(self.sheet, name, self.format.case)

    def declared(self, name: str, column: Column) -> Cells:
        """A column as an ARFF header declares it. Its values are taken letter for letter."""
        if column.kind != "categorical":
            return self.like(name, column)
        return Cells([cell or None for cell in self.sheet.columns[name]], column.categories or None)

    def like(self, name: str, column: Column) -> Cells:
        """A column as one that is already known, such as a saved tree's."""
        kind = kind_of(type(column.categories[0])) if column.categories else column.kind
        if kind == "date":
            dates = self.ordered(name, DATES)
            return _respell(dates.tolist(), column) if column.categories else dates
        if kind in ("numeric", "number"):
            return self.plain(name) or self.ordered(name, NUMBERS)
        declared = self.sheet.declared.get(name)
        return as_categories(self.sheet.columns[name], column, declared, self.format.case)

    def plain(self, name: str) -> Cells | None:
        """A shortcut for a column of plainly written numbers whose decimal mark is evident."""
        cells = self.sheet.columns[name]
        marks = [self.format.decimal] if self.format.decimal else NUMBERS.fitting(cells[:SAMPLE])
        if len(marks) == 2:  # Then any whole numbers are safe, and a point if it is likely.
            marks = (
                ["."]
                if self._decimal_point_is_likely or "." not in "".join(words_of(cells))
                else []
            )
        if isinstance(cells, Parsed) and marks == ["."]:
            return Cells(cells.numbers)
        numbers = plain_numbers(words_of(cells), marks[0]) if marks else None
        return None if numbers is None else read_as(cells, numbers)

    def ordered(self, name: str, notation: Notation, way_out: str = "") -> Cells:
        """A column of numbers or of dates, all in one convention."""
        cells = self.sheet.columns[name]
        known = {
            cell: text
            for cell in dict.fromkeys(words_of(cells))
            if not is_missing(text := narrow(cell))
        }
        chosen = getattr(self.format, notation.option)
        conventions = [chosen] if chosen else list(notation.conventions)
        if not chosen and notation is DATES and year_may_be_first(known.values()):
            conventions.insert(0, "year-first")
        readings = {
            convention: {cell: notation.parse(text, convention) for cell, text in known.items()}
            for convention in conventions
        }
        whole = {key: values for key, values in readings.items() if None not in values.values()}
        if not whole:
            strays = ([c for c in known if values[c] is None] for values in readings.values())
            stray = min(strays, key=len)[0]
            if stray == cells[0]:
                way_out += f"; if it is a column's name, give --header {self.sheet.lines[0]}"
            raise PureTreeError(
                f"{self.sheet.point_at(name, stray)} is not a {notation.noun} like the rest; "
                f"correct it or name it in --blank{way_out}"
            )
        if odd := odd_unit(known):
            where = self.sheet.point_at(name, odd)
            raise PureTreeError(f"{where} is not in the same unit as the rest; convert it")
        first, *others = whole.values()
        unclear = [cell for other in others for cell in known if first[cell] != other[cell]]
        values = whole[self._settle(name, unclear[0], notation, list(whole))] if unclear else first
        return translated(cells, values)

    @cached_property
    def _decimal_point_is_likely(self) -> bool:
        # Where the comma is the decimal mark, spreadsheets separate cells with semicolons.
        tops = [cells[:SAMPLE] for cells in self.sheet.columns.values()]
        has_comma = any("," in "".join(top) and NUMBERS.fitting(top) == [","] for top in tops)
        return self.sheet.separator != ";" and not has_comma

    def _settle(self, name: str, cell: str, notation: Notation, possible: list[str]) -> str:
        """The convention for a column that reads either way: the one that the others use."""
        text = narrow(cell)
        suits_a_point = re.search("[$£¥]", text) or not re.search(",|€$", text)
        if notation is NUMBERS and suits_a_point and self._decimal_point_is_likely:
            return "."
        seen = self._conventions_seen(notation)
        if len(seen) == 1 and "year-first" not in possible:
            return next(iter(seen))
        one, other, *_ = (
            f"{spell(notation.parse(text, convention))} (--{notation.option} {convention})"
            for convention in possible
        )
        raise PureTreeError(
            f"{self.sheet.point_at(name, cell)} could be {one} or {other}; say which"
        )

    def _conventions_seen(self, notation: Notation) -> Collection[str]:
        """The conventions that some cell near the top of the sheet can only be read in."""
        fits = (notation.fitting(cells[:SAMPLE]) for cells in self.sheet.columns.values())
        return {fitting[0] for fitting in fits if len(fitting) == 1}


def _whole_number(text: str) -> int | None:
    digits = text.removesuffix(".0").removesuffix(",0")
    number = parse_number(digits, ".")
    return number if isinstance(number, int) and digits in (str(number), f"+{number}") else None


def _respell(values: list[Any], column: Column) -> Cells:
    """Values as the categories that are spelt the same: a date is its own midnight."""
    known = {spell(category): category for category in column.categories}
    return Cells([value and known.get(spell(value), value) for value in values])
