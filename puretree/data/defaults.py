"""What a column is taken for when nobody says. Files and frames share these rules."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from puretree.data.cells import Cells
from puretree.data.values import kind_of

MANY_LABELS = 30  # More whole numbers than this are measurements, however often each occurs.
FEW_LABELS = 10  # More than this could be either, which is worth a notice.

_ID_HEADER = re.compile(
    r"(?i:id|no\.?|nr\.?|num|number|#|index|idx|rows?|row[ _.]?(no|num|number|names?)|obs|s/?n"
    r"|(s|sl|sr|serial|case|record|sample)[ _.]*(no\.?|number)|unnamed: 0|\.\.\.1|nummer|№|номер"
    r"|.*[ _.-]id|.*(编号|編號|序号|序號|学号|行号|番号|번호))|.*[a-z\u4e00-\u9fff](Id|ID)|"
)


def is_measured(labels: Sequence[Any]) -> bool:
    """Whether labels call for regression: numbers with fractions, or many, or mostly different.

    >>> is_measured([0.5, 1.5]), is_measured([0, 2, 1, None]), is_measured([95, 80, 120, 99, 150])
    (True, False, True)
    """
    known = [label for label in labels if label is not None]
    if {kind_of(cls) for cls in set(map(type, known))} != {"number"}:
        return False
    distinct = set(known)
    if len(distinct) > MANY_LABELS or any(label % 1 for label in distinct):
        return True
    # In a handful of rows, most classes differ too. But they are few, or numbered in a short run.
    could_be_classes = len(distinct) < 5 or max(distinct) - min(distinct) < FEW_LABELS
    return 2 * len(distinct) > len(known) and not could_be_classes


def naming_columns(columns: Mapping[str, Cells], keep: Collection[str] = ()) -> list[str]:
    """Of the columns to learn from, those that only name the rows. One is always left over.

    A column is never among them if it is in `keep`, or if its source declares its categories.

    >>> naming_columns({"id": Cells([7, 8]), "size": Cells([7, 8])})
    ['id']
    """
    naming = [
        name
        for name, cells in columns.items()
        if name not in keep and cells.order is None and names_rows(name, cells)
    ]
    return naming[: len(columns) - 1]


def names_rows(header: str, cells: Cells) -> bool:
    """Whether a column is text that mostly differs, or whole numbers under a header such as id."""
    if isinstance(cells.values, list) and _is_text(cells.values):
        return is_varied(cells)
    return says_id(header) and _are_serial_numbers(cells.tolist())


def says_id(header: str) -> bool:
    """Whether a header is empty, or is a word such as id or number."""
    return bool(_ID_HEADER.fullmatch(header))


def is_varied(cells: Cells) -> bool:
    """Whether all of 10 or more cells differ, or over half of 20 or more known ones.

    >>> [is_varied(Cells([*text])) for text in ("abcdefghij", "abcdefghia", "abcdefghijk" * 2)]
    [True, False, False]
    """
    n_known, n_distinct = int((~cells.blanks()).sum()), len(set(cells.values) - {None})
    return 10 <= n_distinct == len(cells) or 20 <= n_known < 2 * n_distinct


def _is_text(values: list[Any]) -> bool:
    return all(issubclass(cls, str | None) for cls in set(map(type, values)))


def _are_serial_numbers(values: list[Any]) -> bool:
    are_whole = all(type(value) in (int, float) and value % 1 == 0 for value in values)
    return are_whole and len(set(values)) == len(values)
