"""Excel's xlsx, by openpyxl, which reads only the cells that are there."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from statistics import median_high
from typing import Any

from puretree.data.errors import PureTreeError, some, unknown
from puretree.data.extras import needs_extra
from puretree.data.values import spell
from puretree.io.files import check_size
from puretree.io.grid import Grid
from puretree.io.header import Expected
from puretree.io.layout import lay_out
from puretree.io.sheet import Format, Sheet

with needs_extra("xlsx"):
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import range_boundaries
    from openpyxl.utils.datetime import from_excel

# Excel's built-in date formats for Chinese, Japanese and Korean, which openpyxl does not know.
EAST_ASIAN_DATES = frozenset({*range(27, 37), *range(50, 59)})
MOST_EMPTY_COLUMNS = 50  # Whatever stands beyond a wider gap is a note beside the table.

# openpyxl tells neither of these when it reads row by row, so they are found in the sheet's XML.
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNSAVED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read_workbook(data: bytes, format: Format, expected: Expected) -> Sheet:
    """The table on the chosen sheet, or else on the only sheet that holds one."""
    try:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        check_size(sum(member.file_size for member in reader.archive.infolist()))
        reader.read()
        sheet = _choose(reader.wb, format.sheet)
        paths = {found.name: link.target for found, link in reader.parser.find_sheets()}
        xml = reader.archive.read(paths[sheet.title])
        cells = list(_filled_cells(sheet))
    except PureTreeError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the zip or XML readers.
        raise PureTreeError(f"it is not a readable xlsx file ({error}); save it again") from None
    if unsaved := _UNSAVED.search(xml):
        raise PureTreeError(
            f"the formula in {unsaved[1].decode()} has no saved value; "
            "open the file in a spreadsheet program and save it again"
        )

    width = _width(cells)
    aside = [cell.coordinate for row in cells for cell in row if cell.column > width]
    rows, pointed = [[""] * width for _ in cells], set()
    for texts, row in zip(rows, cells):
        for cell in row:
            if cell.column <= width:
                texts[cell.column - 1] = spell(_value(cell, reader.wb.epoch)).replace("\0", "")
                if isinstance(cell.value, float):  # Stored as a number, 1.234 is never thousands.
                    pointed.add(cell.column - 1)
    _fill_merged(rows, xml)
    sheet = lay_out(Grid.of_rows(enumerate(rows, 1)), format.header, expected, None, pointed)
    notice = f"skipped what stands far beside the table: {some(aside)}"
    return sheet.noting(notice) if aside else sheet


def _choose(book: Any, title: str | None) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table.
    if title is not None:
        if title not in sheets:
            raise unknown("sheet", title, sheets)
        return sheets[title]
    visible = [sheet for sheet in sheets.values() if sheet.sheet_state == "visible"]
    tops = {sheet: list(islice(_filled_cells(sheet), 100)) for sheet in visible}
    used = [sheet for sheet, rows in tops.items() if any(rows)]
    tables = [sheet for sheet in used if sum(len(row) > 1 for row in tops[sheet]) > 1] or used
    if len(tables) > 1:
        titles = some(sheet.title for sheet in tables)
        raise PureTreeError(f"it has several sheets ({titles}); choose one with --sheet")
    return (tables or book.worksheets)[0]


def _filled_cells(sheet: Any) -> Iterator[list[Any]]:
    return ([cell for cell in row if cell.value is not None] for row in sheet.iter_rows())


def _width(rows: list[list[Any]]) -> int:
    """The table's last column: where most rows end, or any further one that is close by."""
    width: int = median_high([row[-1].column for row in rows if row] or [0])
    for column in sorted({cell.column for row in rows for cell in row}):
        if width < column <= width + MOST_EMPTY_COLUMNS:
            width = column
    return width


def _value(cell: Any, epoch: Any) -> object:
    if cell.data_type == "n" and cell.has_style and cell.style_array.numFmtId in EAST_ASIAN_DATES:
        return from_excel(cell.value, epoch)
    return cell.value


def _fill_merged(rows: list[list[str]], xml: bytes) -> None:
    """A cell merged downwards holds for every row that it spans."""
    for span in _MERGE.findall(xml):
        column, top, _, bottom = range_boundaries(span.decode())
        spanned = [cells for cells in rows[top - 1 : bottom] if len(cells) >= column]
        for cells in spanned[1:]:
            cells[column - 1] = spanned[0][column - 1]
