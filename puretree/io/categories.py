"""Reading a column of text as categories, with one spelling for each."""

import re
from collections import Counter
from collections.abc import Collection

from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.reading import Reading
from puretree.data.values import Value
from puretree.data.words import BLANKS, BOOLEANS, MARKERS, alike, canonical, loosely, narrow, tidy
from puretree.io.sheet import Sheet


def read_categories(
    sheet: Sheet, name: str, reading: Reading, blanks: Collection[str], may_be_numbers: bool
) -> Cells:
    """A column as categories. Those that an ARFF header declares are taken letter for letter."""
    if name in sheet.declared and sheet.declared[name].kind == "categorical":
        cells = sheet.columns[name].read(lambda cell: cell or None)
        return Cells(cells.values, sheet.declared[name].categories or None, cells.picks)
    numbers = as_whole_numbers(sheet, name, reading.decimal) if may_be_numbers else None
    return numbers or _as_words(sheet, name, reading.case, blanks)


def as_whole_numbers(sheet: Sheet, name: str, decimal: str | None) -> Cells | None:
    """A column as integers, if it holds no other value. 2.000000 is 2, but 007 is a code."""
    texts = sheet.columns[name]
    is_comma = name not in sheet.pointed and (decimal == "," if decimal else sheet.separator == ";")
    zeros = ",0+" if is_comma else r"\.0+"
    whole = re.compile(rf"([+-]?(?:0|[1-9][0-9]{{0,300}}))(?:[.,]0|{zeros})?")
    numbers = {}
    for cell in texts.counts:
        if match := whole.fullmatch(text := narrow(cell)):
            numbers[cell] = int(match[1])
        elif text not in BLANKS and text.lower() not in MARKERS:
            return None
    return texts.read(numbers.get) if numbers else None


def _as_words(sheet: Sheet, name: str, case: str | None, blanks: Collection[str]) -> Cells:
    """A column's own categories. `case` is as in `Format`, and `blanks` are the file's own."""
    counts, blanks = sheet.columns[name].counts, {*BLANKS, *blanks}
    spelling = {cell: word for cell in counts if (word := tidy(cell)) not in blanks}
    if case != "keep" and all(word.lower() in BOOLEANS for word in spelling.values()):
        spelling = {cell: word.lower() for cell, word in spelling.items()}
    for key in (canonical,) if case == "keep" else (canonical, loosely):
        uses: Counter[str] = Counter()
        for cell, word in spelling.items():
            uses[word] += counts[cell]
        groups = alike(uses, key)
        if groups and key is loosely and case is None:
            usual, odd, *_ = groups[0]
            cell = next(cell for cell, word in spelling.items() if word == odd)
            how = f"differs from {usual!r} only in letter case, spacing or a full stop"
            raise sheet.fault(name, cell, f"{how}; correct it, or give --case merge or --case keep")
        usual_for = {word: group[0] for group in groups for word in group}
        spelling = {cell: usual_for.get(word, word) for cell, word in spelling.items()}
    return sheet.columns[name].read(spelling.get)


def as_categories(sheet: Sheet, name: str, column: Column, blanks: Collection[str]) -> Cells:
    """Each cell as the one category of `column` that it spells, or else as a new one."""
    truths = BOOLEANS | {"1": True, "0": False}

    def category(cell: str) -> Value:
        if cell and cell in column.codes and (sheet.declared or cell not in BLANKS):
            return cell
        if (word := tidy(cell)) in BLANKS or (word in blanks and word not in column.codes):
            return None
        if (found := column.match(word)) in column.codes:
            return found
        if (truth := truths.get(word.lower())) is not None and truth in column.booleans:
            return column.booleans[truth]
        is_text = all(isinstance(known, str) for known in column.categories[:1])
        return word if is_text and word.lower() not in MARKERS else None

    return sheet.columns[name].read(category)
