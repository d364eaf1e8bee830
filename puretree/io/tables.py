"""From a file to a table to learn from."""

from collections.abc import Iterable
from typing import Any

from puretree.data.cells import Cells
from puretree.data.checks import left_out
from puretree.data.columns import Column
from puretree.data.values import Value, spell
from puretree.data.words import BLANKS, loosely, tidy
from puretree.io.cells import Reader
from puretree.io.files import FilePath
from puretree.io.notations import NUMBERS
from puretree.io.opening import about, open_sheet
from puretree.io.roles import is_unique_text, looks_continuous, naming_columns
from puretree.io.sheet import Format, Sheet
from puretree.io.stored import words_of
from puretree.support.errors import PureTreeError, some
from puretree.table import Table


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
    anything that was left out.
    """
    with about(path):
        options = Format(**format)
        sheet = open_sheet(path, options, [str(target)] if target else ())
        _check_shape(sheet)
        target = list(sheet.columns)[-1] if target is None else sheet.need(target)
        weight = weight and sheet.need(weight)
        ignore, categorical, numeric = (
            _find(sheet, names) for names in (ignore, categorical, numeric)
        )
        if target in ignore:
            raise PureTreeError(
                f"{target!r} is the target, so it cannot be ignored; name another --target"
            )
        sheet = labelled_rows(sheet, target)
        reader = Reader(sheet, options)

        labels = reader.categories(target)
        if classes is None and not labels.order and target not in categorical:
            _check_target(target, labels)
        names = [name for name in sheet.columns if name not in {target, weight, *ignore}]
        free = [] if keep_first else [n for n in names if n not in {*categorical, *numeric}]
        naming = [name for name in naming_columns(sheet) if name in free][: len(names) - 1]
        names = [name for name in names if name not in naming]
        notices = list(sheet.notices)
        if naming:
            notices.append(f"took {some(naming)} as row names; --keep-first learns from it")
        if unique := [name for name in free if name in names and is_unique_text(sheet, name)]:
            notices.append(f"nearly every row has its own {some(unique)}; consider --ignore")

        def read(name: str) -> Cells:
            if name in numeric:
                return reader.ordered(name, NUMBERS)
            return reader.categories(name) if name in categorical else reader.infer(name)

        return Table.from_columns(
            {name: read(name) for name in names},
            labels,
            reader.like(weight, Column(weight, "numeric")) if weight else None,
            classes if classes is None else _as_labels(classes, labels),
            categorical=[name for name in categorical if name in names],
            target=target,
            row_names=list(map(tidy, sheet.columns[naming[0]])) if naming else None,
            notices=notices,
        )


def labelled_rows(sheet: Sheet, target: str) -> Sheet:
    """Drop the rows with no label now, so that a footnote has no say in what a column is."""
    cells = sheet.columns[target]
    blank = (
        {""} if sheet.declared else {cell for cell in set(words_of(cells)) if tidy(cell) in BLANKS}
    )
    if blank.isdisjoint(words_of(cells)):
        return sheet
    kept = [cell not in blank for cell in cells]
    if not any(kept):
        raise PureTreeError(f"no row has a label in {target!r}; name another --target")
    return sheet.only(kept, left_out(kept.count(False), "no label"))


def check_has_rows(sheet: Sheet) -> None:
    """Refuse a header with nothing under it."""
    if not sheet.lines:
        raise PureTreeError("the table is empty: it has a header but no rows; add some")


def _check_shape(sheet: Sheet) -> None:
    check_has_rows(sheet)
    if len(sheet.columns) < 2:
        raise PureTreeError(
            f"found only the column {some(sheet.columns)}, and a target needs another beside it; "
            "check --separator"
        )


def _check_target(target: str, labels: Cells) -> None:
    if looks_continuous(labels.tolist()):
        raise PureTreeError(
            f"the target {target!r} looks continuous, and puretree is a classifier; name another "
            "--target, group the values into classes, or name it in --categorical"
        )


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
