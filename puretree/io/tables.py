"""From a file to a table to learn from."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, cast

from puretree.data.cells import Cells
from puretree.data.errors import PureTreeError, some
from puretree.data.reading import DateOrder, Mark, Reading
from puretree.data.table import Table
from puretree.data.values import Value, spell
from puretree.data.words import BLANKS, NOTHINGS, is_missing, loosely, tidy
from puretree.io.categories import as_declared, as_whole_numbers, as_words
from puretree.io.files import FilePath, about
from puretree.io.header import Expected
from puretree.io.numbers import unit_of
from puretree.io.opening import open_sheet
from puretree.io.ordered import DATES, NUMBERS, Notation, notation_of, read_ordered
from puretree.io.roles import is_too_varied, naming_columns
from puretree.io.sheet import Format, Sheet
from puretree.io.trimming import labelled, trimmed

MANY_LABELS = 30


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
        whole = trimmed(open_sheet(path, options, Expected((str(target),) if target else ())))
        ignore, categorical, numeric = (_find(whole, n) for n in (ignore, categorical, numeric))
        weight = whole.need(weight) if weight else next(iter(whole.having("weight")), None)
        target = _target(whole, target, weight, ignore)
        sheet = labelled(whole, target)

        names = [name for name in sheet.columns if name not in {target, weight, *ignore}]
        free = [] if keep_first else [n for n in names if n not in {*categorical, *numeric}]
        naming, varied = _not_to_learn_from(whole, sheet, free, most=len(names) - 1)
        names = [name for name in names if name not in {*naming, *varied}]
        if naming:
            sheet = sheet.noting(f"took {some(naming)} as row names; --keep-first learns from it")
        if varied:
            sheet = sheet.noting(
                f"left out {some(varied)}: text that differs in most rows; "
                "--categorical NAME learns from it"
            )

        asked = {*categorical, *sheet.having("categorical")} - {*numeric}
        notations = {
            name: NUMBERS if name in (weight, *numeric) else _notation(sheet, name)
            for name in [*names, *filter(None, [weight])]
            if name not in asked
        }
        is_classes = classes is not None or target in {*categorical, *sheet.having("categorical")}
        if target in numeric or (not is_classes and _is_measured(sheet, target)):
            notations[target] = NUMBERS
        cells, reading = _read_ordered(sheet, notations, options)
        for name in names:
            if name not in cells:
                blanks = () if name in categorical else reading.blanks
                cells[name] = _read_categories(sheet, name, reading, blanks, name in asked)
        # A class such as "none" is too likely to be real for its rows to be dropped.
        blanks = tuple(word for word in reading.blanks if word.lower() not in NOTHINGS)
        if target in cells:
            labels = as_whole_numbers(sheet, target, reading.decimal) or cells[target]
        else:
            labels = _read_categories(sheet, target, reading, blanks, True)
        if target in categorical and classes is None and not labels.order:
            classes = sorted(set(labels.unpicked.tolist()) - {None})

        if reading.blanks:
            sheet = sheet.noting(f"took {some(reading.blanks)} as blank")
        return Table.from_columns(
            {name: cells[name] for name in names},
            labels,
            cells[weight] if weight else None,
            classes if classes is None else _as_labels(classes, labels),
            categorical=[name for name in names if not notations.get(name)],
            target=target,
            row_names=list(map(tidy, sheet.columns[naming[0]].tolist())) if naming else None,
            notices=sheet.notices,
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


def _not_to_learn_from(
    whole: Sheet, sheet: Sheet, free: list[str], most: int
) -> tuple[list[str], list[str]]:
    """Of the free columns, those that name the rows and those whose text varies too much."""
    # Rows with no label may interrupt a count, and dropping them may leave gaps in it.
    found = {*naming_columns(sheet), *(() if sheet is whole else naming_columns(whole))}
    naming = [name for name in free if name in found][:most]
    varied = [name for name in free if name not in naming and is_too_varied(sheet, name)]
    return naming, varied[: most - len(naming)]


def _notation(sheet: Sheet, name: str) -> Notation | None:
    if name in sheet.declared:
        return {"numeric": NUMBERS, "date": DATES}.get(sheet.declared[name].kind)
    return notation_of(sheet.columns[name])


def _read_ordered(
    sheet: Sheet, notations: Mapping[str, Notation | None], format: Format
) -> tuple[dict[str, Cells], Reading]:
    """The columns of numbers and dates, and what they tell about the file as a whole."""
    numeric, dated = ([n for n in notations if notations[n] is kind] for kind in (NUMBERS, DATES))
    numbers, decimal = read_ordered(sheet, numeric, NUMBERS, format.decimal, None)
    dates, order = read_ordered(sheet, dated, DATES, format.dates, None)
    shapes = {name: sheet.columns[name].shapes for name in numeric + dated}
    gaps = {shape for found in shapes.values() for shape in found if is_missing(shape)}
    reading = Reading(
        columns=sheet.columns,
        header=sheet.has_header,
        separator=sheet.separator,
        decimal=cast(Mark | None, decimal),
        dates=cast(DateOrder | None, order),
        case=format.case or ("keep" if sheet.declared else None),
        units=[(name, unit) for name in numeric if (unit := unit_of(shapes[name]))],
        blanks=sorted({*format.blank, *gaps} - BLANKS),
    )
    return numbers | dates, reading


def _read_categories(
    sheet: Sheet, name: str, reading: Reading, blanks: Collection[str], may_be_numbers: bool
) -> Cells:
    if name in sheet.declared and sheet.declared[name].kind == "categorical":
        return as_declared(sheet, name)
    numbers = as_whole_numbers(sheet, name, reading.decimal) if may_be_numbers else None
    return as_words(sheet, name, reading.case, blanks) if numbers is None else numbers


def _is_measured(sheet: Sheet, target: str) -> bool:
    """Whether a target is numbers that have fractions, or are too many to be classes."""
    if _notation(sheet, target) is not NUMBERS:
        return False
    cells = sheet.columns[target].counts
    return len(cells) > MANY_LABELS or any(re.search(r"[.,．]\d*[1-9]|[eE]-|%", c) for c in cells)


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
