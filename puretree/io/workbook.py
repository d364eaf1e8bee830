"""Excel's xlsx."""

import io
import re
import warnings
from collections.abc import Collection
from typing import Any
from zipfile import ZipFile

from puretree.data.values import spell
from puretree.io.files import check_size
from puretree.io.header import Row
from puretree.io.layout import lay_out
from puretree.io.sheet import Format, Sheet
from puretree.support.errors import PureTreeError, some, unknown
from puretree.support.extras import needs_extra


def read_workbook(data: bytes, format: Format, wanted: Collection[str]) -> Sheet:
    """The table on the chosen sheet, or else on the only sheet that holds one."""
    with needs_extra("xlsx"):
        from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
        # openpyxl warns of styles that it skips, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = _choose(book, format.sheet)
            rows = _rows(sheet)
            _fill_merged(rows, ZipFile(io.BytesIO(data)).read(sheet._worksheet_path))
    except PureTreeError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the zip or XML readers.
        raise PureTreeError(f"it is not a readable xlsx file ({error}); save it again") from None
    return lay_out(iter(rows), format.header, wanted, "row")


def _choose(book: Any, title: str | None) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table.
    if title is not None:
        if title not in sheets:
            raise unknown("sheet", title, sheets)
        return sheets[title]
    visible = [sheet for sheet in sheets.values() if sheet.sheet_state == "visible"]
    tops = {sheet: _rows(sheet, max_row=100) for sheet in visible}
    used = [sheet for sheet, rows in tops.items() if any(cells for _, cells in rows)]
    tables = [s for s in used if sum(sum(map(bool, cells)) > 1 for _, cells in tops[s]) > 1] or used
    if len(tables) > 1:
        titles = some(sheet.title for sheet in tables)
        raise PureTreeError(f"it has several sheets ({titles}); choose one with --sheet")
    return (tables or book.worksheets)[0]


def _text(value: object) -> str:
    text = "" if value is None else spell(value)
    # Typed as text, 1.234 might mean thousands. Stored as a number it cannot, and 1.2340 says so.
    return (
        f"{text}0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
    )


def _cells(values: Collection[object]) -> list[str]:
    cells = list(map(_text, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _rows(sheet: Any, max_row: int | None = None) -> list[Row]:
    rows = list(map(_cells, sheet.iter_rows(max_row=max_row, values_only=True)))
    width = max(map(len, rows), default=0)
    return [(n, cells and cells + [""] * (width - len(cells))) for n, cells in enumerate(rows, 1)]


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged downwards holds for every row that it spans.

    openpyxl reports merges only if it loads the whole workbook, so they are taken from the XML.
    """
    from openpyxl.utils import range_boundaries

    for span in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        column, top, _, bottom = range_boundaries(span.decode())
        spanned = [cells for _, cells in rows[top - 1 : bottom] if len(cells) >= column]
        for cells in spanned[1:]:
            cells[column - 1] = spanned[0][column - 1]
