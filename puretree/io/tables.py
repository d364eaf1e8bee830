"""From a file to a table to learn from."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, cast

from puretree.data.cells import Cells
from puretree.data.defaults import MANY_LABELS, is_measured
from puretree.data.errors import PureTreeError, some
from puretree.data.reading import DateOrder, Mark, Reading
from puretree.data.table import Table
from puretree.data.values import Value, spell
from puretree.data.words import BLANKS, EVERYWHERE, is_missing, loosely, narrow, tidy
from puretree.io.categories import as_whole_numbers, read_categories
from puretree.io.files import FilePath, about
from puretree.io.header import Expected
from puretree.io.numbers import parse_number, unit_of
from puretree.io.opening import open_sheet
from puretree.io.ordered import DATES, NUMBERS, Notation, check_unit, notation_in, read_ordered
from puretree.io.roles import not_to_learn_from
from puretree.io.sheet import Format, Sheet
from puretree.io.trimming import labelled, without_totals

MOST_BLANK_LABELS = 0.1  # If NA is a larger share of the labels than this, it may well be a class.


def read_table(
    path: FilePath,
    target: str | None = None,
    *,
    ignore: Iterable[str] = (),
    classes: Iterable[Value] | None = None,
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    weight: str | None = None,
    keep_first: bool = False,
    **format: Any,
) -> Table:
    """Read CSV, TSV, ARFF or xlsx. The target is the last column unless one is named.

    `categorical` and `numeric` overrule the kinds that are inferred, and `weight` names a column
    of row weights. A column that only names the rows is not learnt from, unless
    `keep_first`. Other keywords are the fields of `Format`. See the table's `notices` for
    anything that was left out, and its `reading` for how the file was understood.
    """
    with about(path):
        options = Format(**format)
        sheet = open_sheet(path, options, Expected((str(target),) if target else ()))
        ignore, categorical, numeric = (_find(sheet, n) for n in (ignore, categorical, numeric))
        weight = sheet.need(weight) if weight else next(iter(sheet.having("weight")), None)
        target = _target(sheet, target, weight, ignore)
        sheet = labelled(without_totals(sheet), target)
        names = [name for name in sheet.columns if name not in {target, weight, *ignore}]

        keep = {*names} if keep_first else {*categorical, *numeric}
        asked = {*categorical, *sheet.having("categorical")} - {*numeric}
        texts = asked | {*sheet.having("names")} - keep
        notations = {name: notation_in(sheet, name) for name in names if name not in texts}
        notations |= {name: NUMBERS for name in (*numeric, weight) if name and name not in ignore}
        if classes is None and target not in asked and _is_measured(sheet, target):
            notations[target] = NUMBERS
        sheet, cells, reading = _read_ordered(sheet, notations, options)
        naming = not_to_learn_from(sheet, names, keep, cells)
        names = [name for name in names if name not in naming]
        for name in names:
            if name not in cells:
                blanks = () if name in categorical else reading.blanks
                cells[name] = read_categories(sheet, name, reading, blanks, name in asked)

        classes = None if classes is None else list(classes)
        if target in cells:
            cells[target] = as_whole_numbers(sheet, target, reading.decimal) or cells[target]
        else:
            cells[target] = _read_classes(sheet, target, reading, classes, target in categorical)
        labels = cells[target]
        if target in categorical and classes is None and not labels.order:
            classes = sorted(set(labels.unpicked.tolist()) - {None})
        # Notes or codes in the middle of a table are left out too, but would make poor names.
        ids = [name for name in naming if name in cells or name == next(iter(sheet.columns))]
        guessed = [cells[name] for name in cells.keys() - asked - sheet.declared.keys()]
        return Table.from_columns(
            {name: cells[name] for name in names},
            labels,
            cells[weight] if weight else None,
            classes if classes is None else _as_labels(classes, labels),
            categorical=[name for name in names if not notations.get(name)],
            target=target,
            row_names=list(map(tidy, sheet.columns[ids[0]].tolist())) if ids else None,
            notices=(*sheet.notices, *_notices(ids, naming, guessed)),
            reading=reading,
        )


def _notices(ids: list[str], naming: list[str], guessed: list[Cells]) -> Iterator[str]:
    if ids:
        yield f"took {some(ids)} as row names; --keep-first learns from it"
    if varied := some(name for name in naming if name not in ids):
        way_out = "--categorical NAME learns from it"
        yield f"left out {varied}: text that differs in most rows; {way_out}"
    values = {*cells.values for cells in guessed if isinstance(cells.values, list)}
    for word in sorted(value for value in values if str(value).lower() in EVERYWHERE):
        yield f"took {word!r} as a category; --blank {word} makes it a blank"


def _target(sheet: Sheet, name: str | None, weight: str | None, ignore: Collection[str]) -> str:
    """The column that is named, or that the file marks, or else the last."""
    if len(sheet.columns) < 2:
        raise PureTreeError(
            f"found only the column {some(sheet.columns)}, and a target needs another beside it; "
            "check --separator"
        )
    options = sheet.having("target") or [other for other in sheet.columns if other != weight]
    target = options[-1] if name is None else sheet.need(name)
    if target in ignore:
        raise PureTreeError(
            f"{target!r} is the target, so it cannot be ignored; name another --target"
        )
    return target


def _read_ordered(
    sheet: Sheet, notations: Mapping[str, Notation | None], format: Format
) -> tuple[Sheet, dict[str, Cells], Reading]:
    """The sheet with any notice, its numbers and dates, and what they tell of the whole file."""
    numeric, dated = ([n for n in notations if notations[n] is kind] for kind in (NUMBERS, DATES))
    numbers, decimal = read_ordered(sheet, numeric, NUMBERS, format.decimal, None)
    dates, order = read_ordered(sheet, dated, DATES, format.dates, None)
    shapes = {name: sheet.columns[name].shapes for name in numeric + dated}
    gaps = {shape for found in shapes.values() for shape in found if is_missing(shape)} - BLANKS
    everywhere = {gap for gap in gaps if gap.lower() in EVERYWHERE}
    units = {name: unit for name in numeric if (unit := unit_of(sorted(shapes[name])))}
    for name, unit in units.items():
        check_unit(sheet, name, unit, "the same unit as other cells")
    reading = Reading(
        columns=sheet.columns,
        header=sheet.has_header,
        separator=sheet.separator,
        decimal=cast(Mark | None, decimal),
        dates=cast(DateOrder | None, order),
        case=format.case or ("keep" if sheet.declared else None),
        units=units.items(),
        blanks=sorted({*format.blank, *everywhere} - BLANKS),
    )
    notices = [f"took {some(sorted(gaps))} as blank"] if gaps else []
    return sheet.noting(*notices), numbers | dates, reading


def _read_classes(
    sheet: Sheet, target: str, reading: Reading, classes: list[Value] | None, is_asked: bool
) -> Cells:
    """Labels that are not measurements. One such as NA is a blank only if it is rare."""
    blanks = () if is_asked else {*reading.blanks} - {*map(spell, classes or ())}
    labels = read_categories(sheet, target, reading, blanks, True)
    is_words = not any(isinstance(label, int) for label in labels.values)
    if is_words and classes is None and labels.blanks().mean() > MOST_BLANK_LABELS:
        cell = next(cell for cell in sheet.columns[target].counts if tidy(cell) in blanks)
        flags = f"--categorical {target!r} to keep its rows, or --blank {tidy(cell)} to drop them"
        raise sheet.fault(target, cell, f"could be a class or a blank; give {flags}")
    return labels


def _is_measured(sheet: Sheet, target: str) -> bool:
    """Whether a target calls for regression, with either decimal mark."""
    texts = sheet.columns[target]
    return notation_in(sheet, target) is NUMBERS and (
        len(texts.counts) > 2 * MANY_LABELS  # This only saves time.
        or is_measured(texts.read(lambda cell: parse_number(narrow(cell), ".")).tolist())
        or is_measured(texts.read(lambda cell: parse_number(narrow(cell), ",")).tolist())
    )


def _find(sheet: Sheet, names: Iterable[str]) -> list[str]:
    return [sheet.need(name) for name in ([names] if isinstance(names, str) else names)]


def _as_labels(classes: list[Value], labels: Cells) -> list[Value]:
    """The declared classes, spelt as the labels were read: "1" and 1 are one class in a file."""
    found = set(labels.unpicked.tolist()) - {None}
    known = {loosely(spell(label)): label for label in found}
    if all(isinstance(label, int) for label in found):
        known |= {text: int(text) for text in map(spell, classes) if text.isdecimal()}
    return [
        text if text in found else known.get(loosely(text), text) for text in map(spell, classes)
    ]
