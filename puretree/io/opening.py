"""From a path to a sheet, whatever the kind of file."""

import re
from pathlib import Path

from puretree.data.errors import PureTreeError, some
from puretree.io.arff import is_arff, read_arff
from puretree.io.delimited import read_delimited
from puretree.io.files import FilePath, decode, encoding_of, read_bytes
from puretree.io.header import Expected
from puretree.io.sheet import Format, Sheet
lazy from puretree.io.workbook import read_workbook

# What a spreadsheet writes where a formula fails, such as #DIV/0!, #N/A or #WERT!.
_ERROR = re.compile(r"#N/A|#NV|#[¡¿]?[A-ZА-Я/0_]{3,}[!?]|Err:\d{3}")


def open_sheet(path: FilePath, format: Format, expected: Expected) -> Sheet:
    """Read a file by what it holds, not by its name, so that standard input works too."""
    sheet = _cut(read_bytes(path), format, expected, Path(path).suffix)
    texts = (t for t in sheet.columns.values() if t.may_hold("#") or t.may_hold("Err:"))
    cells = {cell.strip() for column in texts for cell in column.counts}
    if not sheet.declared and (errors := sorted(filter(_ERROR.fullmatch, cells))):
        sheet = sheet.blanking(errors).noting(f"took the errors {some(errors)} as blank")
    return sheet.blanking(format.blank)


def _cut(data: bytes, format: Format, expected: Expected, suffix: str) -> Sheet:
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, format, expected)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PureTreeError("it is an old or locked Excel file; save it as xlsx or CSV")
    encoding = format.encoding or encoding_of(data)
    text = decode(data, encoding).replace("\0", "")
    del data
    sheet = read_arff(text) if is_arff(text) else read_delimited(text, format, expected, suffix)
    if format.encoding or encoding.lower().startswith(("utf", "ascii")):
        return sheet
    return sheet.noting(f"read the text as {encoding}; if it looks wrong, give --encoding")
