"""Reading a column of text as categories, with one spelling for each."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.values import Value, spell
from puretree.data.words import BLANKS, BOOLEANS, alike, canonical, loosely, recount, tidy
from puretree.io.sheet import Sheet
from puretree.io.stored import counts_of, translated, words_of
from puretree.support.errors import PureTreeError


def as_words(sheet: Sheet, name: str, case: str | None) -> Cells:
    """A column's own categories. `case` is as in `Format`."""
    counts = counts_of(sheet.columns[name])
    spelling = {cell: word for cell in counts if (word := tidy(cell)) not in BLANKS}
    if case != "keep" and all(word.lower() in BOOLEANS for word in spelling.values()):
        spelling = {cell: word.lower() for cell, word in spelling.items()}
    for key in (canonical,) if case == "keep" else (canonical, loosely):
        groups = alike(recount({cell: counts[cell] for cell in spelling}, spelling), key)
        if groups and key is loosely and case is None:
            usual, odd, *_ = groups[0]
            cell = next(cell for cell, word in spelling.items() if word == odd)
            raise PureTreeError(
                f"{sheet.point_at(name, cell)} differs from {usual!r} only in letter case, "
                "spacing or a full stop; correct it, or give --case merge or --case keep"
            )
        usual_for = {word: group[0] for group in groups for word in group}
        spelling = {cell: usual_for.get(word, word) for cell, word in spelling.items()}
    return translated(sheet.columns[name], spelling)


def as_categories(
    cells: Sequence[str], column: Column, declared: Column | None, case: str | None
) -> Cells:
    """Each cell as the one category of `column` that it spells, or else as a new one."""
    exact = case == "keep" or (declared and declared.categories)
    keys = (tidy, canonical) if exact else (tidy, canonical, loosely)
    indexes = {key: _index(column, key) for key in keys}

    def category(cell: str) -> Value:
        if cell in column.codes and (declared or cell not in BLANKS):
            return cell
        if (word := tidy(cell)) in BLANKS:
            return None
        for key, index in indexes.items():
            if len(found := index.get(key(word), [])) == 1:
                return found[0]
        if column.categories and not isinstance(column.categories[0], str):
            return BOOLEANS.get(word.lower())
        return word

    return translated(cells, {cell: category(cell) for cell in set(words_of(cells))})


def _index(column: Column, key: Callable[[str], str]) -> dict[str, list[Value]]:
    index = defaultdict(list)
    for category in column.categories:
        index[key(spell(category))].append(category)
    return index
