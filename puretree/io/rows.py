"""From a file to rows for a tree that already exists. It is read as the training file was."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from puretree.api import as_tree
from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.defaults import says_id
from puretree.data.errors import PureTreeError, some
from puretree.data.reading import Reading
from puretree.data.table import Table
from puretree.data.unlabelled import Rows
from puretree.data.values import kind_of, spell
from puretree.data.words import NOT_AVAILABLE, is_missing, narrow, tidy
from puretree.io.categories import as_categories
from puretree.io.files import FilePath, about
from puretree.io.header import Expected
from puretree.io.opening import open_sheet
from puretree.io.ordered import DATES, NUMBERS, Notation, check_unit, notation_in, read_ordered
from puretree.io.sheet import UNNAMED_FIRST, Format, Sheet
from puretree.io.texts import Texts
from puretree.io.trimming import labelled, without_totals
from puretree.textbook.tree import Tree


def read_rows(path: FilePath, tree: Tree, **format: Any) -> Rows:
    """Read the columns that a tree tests, for `predict`. Keywords are the fields of `Format`."""
    tree = as_tree(tree)
    with about(path):
        options, tested = Format(**format), list(tree.tested.values())
        sheet = _open_like(path, tree, tested, options)
        cells = _read_like(sheet, tested, tree.reading, options)
        _check_no_units(sheet, tree)
        unseen = _unseen(cells, tested, must_know=tested)
        name_column = _name_column(sheet, tree)
        numbers = map(str, range(1, len(sheet.lines) + 1))
        names = map(tidy, sheet.columns[name_column].tolist()) if name_column else numbers
        return Rows.of(cells, name_column, names, (*sheet.notices, *unseen))


def read_held_out(
    path: FilePath, like: Table | Tree, weight: str | None = None, **format: Any
) -> Table:
    """Read labelled rows to prune or test on, with a table's columns or those that a tree tests."""
    with about(path):
        options = Format(**format)
        columns = list(like.tested.values() if isinstance(like, Tree) else like.columns)
        needed = [*columns, _target_of(like)]
        sheet = _open_like(path, like, needed, options)
        sheet = labelled(sheet, sheet.need(like.target))
        weight = sheet.find(weight) if weight else next(iter(sheet.having("weight")), None)
        needed += [Column(weight, "numeric")] if weight else []
        cells = _read_like(sheet, needed, like.reading, options)
        unseen = _unseen(cells, columns, must_know=columns if isinstance(like, Tree) else ())
        return Table.from_columns(
            {column.name: cells[column.name] for column in columns},
            cells[like.target],
            cells[weight] if weight else None,
            categorical=[column.name for column in columns if not _notation(column)],
            target=like.target,
            notices=(*sheet.notices, *unseen),
        )


def _target_of(like: Table | Tree) -> Column:
    return Column(like.target, "categorical" if like.classes else "numeric", like.classes)


def _notation(column: Column) -> Notation | None:
    kind = kind_of(type(column.categories[0])) if column.categories else column.kind
    return {"numeric": NUMBERS, "number": NUMBERS, "date": DATES}.get(kind)


def _open_like(path: FilePath, like: Table | Tree, needed: list[Column], format: Format) -> Sheet:
    """The sheet, with the training file's names and blanks."""
    earlier = like.reading or Reading()
    names = tuple(column.name for column in needed)
    if len(like.columns) == 1 and not earlier.header:  # A lone column could not show its separator.
        format = evolve(format, separator=format.separator or earlier.separator)
    sheet = open_sheet(path, format, Expected(names, earlier.header, len(names) == 1))
    if needed and not sheet.has_header and (format.header == 0 or not earlier.header):
        order = _order_of_columns(sheet, like, needed)
        pointed = {new for new, old in zip(order, sheet.columns) if old in sheet.pointed}
        sheet = evolve(sheet, columns=dict(zip(order, sheet.columns.values())), pointed=pointed)
    blanks = [word for word in earlier.blanks if word.lower() not in NOT_AVAILABLE]
    return without_totals(sheet).blanking(blanks)


def _order_of_columns(sheet: Sheet, like: Table | Tree, needed: list[Column]) -> Sequence[str]:
    """The names for a file with no header.

    It holds the training file's columns or just those learnt from, with the target or without.
    """
    learnt = [column.name for column in like.columns]
    full = like.reading.columns if like.reading else (*learnt, like.target)
    unused = set(full) - {*learnt, like.target}
    orders = {
        tuple(name for name in full if name not in absent)
        for absent in (set(), {like.target}, unused, unused | {like.target})
    }
    orders = {order for order in orders if all(column.name in order for column in needed)}
    fitting = [order for order in orders if len(order) == len(sheet.columns)]
    if len(fitting) > 1:
        known = {column.name: column for column in (*needed, _target_of(like))}
        fitting = [
            order
            for order in fitting
            if all(_suits(t, known[n]) for n, t in zip(order, sheet.columns.values()) if n in known)
        ]
    if len({tuple(order.index(column.name) for column in needed) for order in fitting}) != 1:
        raise PureTreeError(
            f"it has no header, and it is not clear which of the columns {some(full)} its "
            f"{len(sheet.columns)} are; add a header with their names"
        )
    return min(fitting)


def _suits(texts: Texts, column: Column) -> bool:
    """Whether most cells could be this column's."""
    spellings, notation = set(map(spell, column.categories)), _notation(column)
    suits = notation.looks_like if notation and not spellings else spellings.__contains__
    return sum(n if suits(narrow(cell)) else -n for cell, n in texts.known.items()) >= 0


def _read_like(
    sheet: Sheet, columns: Collection[Column], reading: Reading | None, format: Format
) -> dict[str, Cells]:
    """Each column's cells, under the name and in the kind that it had in training."""
    earlier = reading or Reading()
    named = {sheet.need(column.name): column for column in columns}
    numeric, dated = ([n for n in named if _notation(named[n]) is k] for k in (NUMBERS, DATES))
    # A cell such as 1,5 shows its mark beyond doubt, but a mistyped date can suggest a wrong order.
    cells = read_ordered(sheet, numeric, NUMBERS, format.decimal, earlier.decimal)[0]
    cells |= read_ordered(sheet, dated, DATES, format.dates or earlier.dates, None)[0]
    keys = Reading(case=format.case or ("keep" if sheet.declared else earlier.case)).keys
    for name, column in named.items():
        if name not in cells:
            cells[name] = as_categories(sheet, name, evolve(column, keys=keys), earlier.blanks)
        elif name in dated and column.categories:
            cells[name] = _respell(cells[name], column)
        elif reading and column.name in reading.columns:
            unit = dict(reading.units).get(column.name, "")
            check_unit(sheet, name, unit, "the unit that the tree learnt from")
    return {column.name: cells[name] for name, column in named.items()}


def _respell(dates: Cells, column: Column) -> Cells:
    """Dates as the categories that are spelt the same: a date is its own midnight."""
    known = {spell(category): category for category in column.categories}
    return evolve(dates, values=[date and known.get(spell(date), date) for date in dates.values])


def _unseen(
    cells: Mapping[str, Cells], columns: Iterable[Column], must_know: Collection[Column]
) -> Iterator[str]:
    """A notice of new categories. But if there are no others, the column must be misread."""
    for column in (column for column in columns if column.kind == "categorical"):
        found = set(cells[column.name].unpicked.tolist()) - {None}
        new = found.difference(column.categories)
        what = f"column {column.name!r} has {some(sorted(new, key=str), 3)}, unseen in training"
        if new == found and column in must_know and (~cells[column.name].blanks()).sum() >= 10:
            known = some(column.categories, 3)
            raise PureTreeError(f"{what}, and none of {known}; check --encoding, or give --blank")
        if new:
            yield f"{what}: taken as blank"


def _check_no_units(sheet: Sheet, tree: Tree) -> None:
    """Refuse a first row that has words above numbers, even where the tree tests none."""
    for name in (sheet.find(column.name) for column in tree.columns if column.kind == "numeric"):
        first = sheet.columns[name][0] if name and len(sheet.lines) else ""
        is_word = not is_missing(narrow(first)) and not NUMBERS.looks_like(narrow(first))
        if name and is_word and notation_in(sheet, name) is NUMBERS:
            raise sheet.fault(name, first, "is not a number; remove its row, or give it to --blank")


def _name_column(sheet: Sheet, tree: Tree) -> str | None:
    """Of the columns that the tree does not know, the one that is likeliest to name the rows."""
    known = {sheet.find(name) for name in (tree.target, *(column.name for column in tree.columns))}
    others = [name for name in sheet.columns if name not in {*known, *sheet.having("weight")}]
    first = next(iter(sheet.columns))

    def is_own(name: str) -> bool:
        is_named = says_id("" if name == UNNAMED_FIRST else name) or not notation_in(sheet, name)
        return is_named and 2 * len(sheet.columns[name].counts) > len(sheet.lines)

    return next(filter(is_own, others), first if first in others else None)
