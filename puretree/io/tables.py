"""From a file to a table to learn from."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any, cast

from puretree.data.cells import Cells
from puretree.data.defaults import MANY_LABELS, is_measured
from puretree.data.errors import PureTreeError, some
from puretree.data.reading import DateOrder, Mark, Reading
from puretree.data.table import Table
from puretree.data.values import Value, spell
from puretree.data.words import BLANKS, EVERYWHERE, is_missing, loosely, narrow, tidy
from puretree.io.categories import as_declared, as_whole_numbers, as_words
from puretree.io.files import FilePath, about
from puretree.io.header import Expected
from puretree.io.numbers import parse_number, unit_of
from puretree.io.opening import open_sheet
from puretree.io.ordered import DATES, NUMBERS, Notation, notation_in, read_ordered
from puretree.io.roles import as_text, not_to_learn_from
from puretree.io.sheet import Format, Sheet
from puretree.io.trimming import trimmed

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
        sheet = trimmed(sheet, target)
        names = [name for name in sheet.columns if name not in {target, weight, *ignore}]

        keep = {*names} if keep_first else {*categorical, *numeric}
        asked = {*categorical, *sheet.having("categorical")} - {*numeric}
        notations = {
            name: NUMBERS if name in (weight, *numeric) else notation_in(sheet, name)
            for name in [*names, *filter(None, [weight])]
            if name not in asked and (name in keep or name not in sheet.having("names"))
        }
        is_classes = classes is not None or target in asked
        if target in numeric or (not is_classes and _is_measured(sheet, target)):
            notations[target] = NUMBERS
        cells, reading, notices = _read_ordered(sheet, notations, options)

        glance = {name: cells[name] if name in cells else as_text(sheet, name) for name in names}
        naming = not_to_learn_from(sheet, glance, keep)
        names = [name for name in names if name not in naming]
        # Notes or codes in the middle of a table are left out too, but would make poor names.
        varied = [name for name in naming if name not in {*cells, next(iter(sheet.columns))}]
        if naming := [name for name in naming if name not in varied]:
            notices.append(f"took {some(naming)} as row names; --keep-first learns from it")
        if varied:
            notices.append(
                f"left out {some(varied)}: text that differs in most rows; "
                "--categorical NAME learns from it"
            )
        for name in names:
            if name not in cells:
                blanks = () if name in categorical else reading.blanks
                cells[name] = _read_categories(sheet, name, reading, blanks, name in asked)

        if target in cells:
            labels = as_whole_numbers(sheet, target, reading.decimal) or cells[target]
        else:
            classes = None if classes is None else list(classes)
            labels = _read_classes(sheet, target, reading, classes, target in categorical)
        words = (cells[name] for name in names if name not in {*asked, *sheet.declared})
        for word in _kept_markers([*words, *([] if is_classes or sheet.declared else [labels])]):
            notices.append(f"took {word!r} as a category; --blank {word} makes it a blank")
        if target in categorical and classes is None and not labels.order:
            classes = sorted(set(labels.unpicked.tolist()) - {None})
        return Table.from_columns(
            {name: cells[name] for name in names},
            labels,
            cells[weight] if weight else None,
            classes if classes is None else _as_labels(classes, labels),
            categorical=[name for name in names if not notations.get(name)],
            target=target,
            row_names=list(map(tidy, sheet.columns[naming[0]].tolist())) if naming else None,
            notices=(*sheet.notices, *notices),
            reading=reading,
        )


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
) -> tuple[dict[str, Cells], Reading, list[str]]:
    """The columns of numbers and dates, what they tell about the whole file, and any notice."""
    numeric, dated = ([n for n in notations if notations[n] is kind] for kind in (NUMBERS, DATES))
    numbers, decimal = read_ordered(sheet, numeric, NUMBERS, format.decimal, None)
    dates, order = read_ordered(sheet, dated, DATES, format.dates, None)
    shapes = {name: sheet.columns[name].shapes for name in numeric + dated}
    gaps = {shape for found in shapes.values() for shape in found if is_missing(shape)} - BLANKS
    reading = Reading(
        columns=sheet.columns,
        header=sheet.has_header,
        separator=sheet.separator,
        decimal=cast(Mark | None, decimal),
        dates=cast(DateOrder | None, order),
        case=format.case or ("keep" if sheet.declared else None),
        units=[(name, unit) for name in numeric if (unit := unit_of(shapes[name]))],
        blanks=sorted(
            {*format.blank, *(gap for gap in gaps if gap.lower() in EVERYWHERE)} - BLANKS
        ),
    )
    return numbers | dates, reading, [f"took {some(sorted(gaps))} as blank"] if gaps else []


def _read_categories(
    sheet: Sheet, name: str, reading: Reading, blanks: Collection[str], may_be_numbers: bool
) -> Cells:
    if name in sheet.declared and sheet.declared[name].kind == "categorical":
        return as_declared(sheet, name)
    numbers = as_whole_numbers(sheet, name, reading.decimal) if may_be_numbers else None
    return as_words(sheet, name, reading.case, blanks) if numbers is None else numbers


def _read_classes(
    sheet: Sheet, target: str, reading: Reading, classes: list[Value] | None, is_asked: bool
) -> Cells:
    """Labels that are not measurements. One such as NA is a blank only if it is rare."""
    blanks = () if is_asked else {*reading.blanks} - {*map(spell, classes or ())}
    labels = _read_categories(sheet, target, reading, blanks, True)
    is_words = not any(isinstance(label, int) for label in labels.values)
    if is_words and classes is None and labels.blanks().mean() > MOST_BLANK_LABELS:
        cell = next(cell for cell in sheet.columns[target].counts if tidy(cell) in blanks)
        raise PureTreeError(
            f"{sheet.point_at(target, cell)} could be a class or a blank; give --categorical "
            f"{target!r} to keep its rows, or --blank {tidy(cell)} to leave them out"
        )
    return labels


def _kept_markers(columns: Iterable[Cells]) -> list[str]:
    """The categories that R or pandas would have read as blanks."""
    values = {*cells.values for cells in columns if isinstance(cells.values, list)}
    return sorted(word for word in values if str(word).lower() in EVERYWHERE)


def _is_measured(sheet: Sheet, target: str) -> bool:
    """Whether a target calls for regression, with either decimal mark."""
    if notation_in(sheet, target) is not NUMBERS:
        return False
    texts = sheet.columns[target]
    return len(texts.counts) > 2 * MANY_LABELS or any(  # The first test only saves time.
        is_measured(texts.read(partial(_number, decimal=mark)).tolist()) for mark in ".,"
    )


def _number(cell: str, decimal: str) -> Value:
    return parse_number(narrow(cell), decimal)


def _find(sheet: Sheet, names: Iterable[str]) -> list[str]:
    return [sheet.need(name) for name in ([names] if isinstance(names, str) else names)]


def _as_labels(classes: Iterable[Value], labels: Cells) -> list[Value]:
    """The declared classes, spelt as the labels were read: "1" and 1 are one class in a file."""
    found = set(labels.tolist()) - {None}
    known: dict[str, Value] = {loosely(spell(label)): label for label in found}
    whole = all(isinstance(label, int) for label in found)

    def as_label(name: Value) -> Value:
        text = spell(name)
        if text in found:
            return text
        return known.get(loosely(text), int(text) if whole and text.isdecimal() else text)

    return list(map(as_label, classes))
