"""From a path to a sheet, whatever the kind of file."""

from pathlib import Path

from puretree.data.errors import PureTreeError
from puretree.io.arff import is_arff, read_arff
from puretree.io.delimited import read_delimited
from puretree.io.files import FilePath, decode, encoding_of, read_bytes
from puretree.io.header import Expected
from puretree.io.sheet import Format, Sheet


def open_sheet(path: FilePath, format: Format, expected: Expected) -> Sheet:
    """Read a file by what it holds, not by its name, so that standard input works too."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        from puretree.io.workbook import read_workbook

        return read_workbook(data, format, expected).blanking(format.blank)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PureTreeError("it is an old or locked Excel file; save it as xlsx or CSV")
    encoding = format.encoding or encoding_of(data)
    text = decode(data, encoding).replace("\0", "")
    del data
    if is_arff(text):
        sheet = read_arff(text)
    else:
        sheet = read_delimited(text, format, expected, Path(path).suffix)
    if not (format.encoding or encoding.lower().startswith(("utf", "ascii"))):
        sheet = sheet.noting(f"read the text as {encoding}; if it looks wrong, give --encoding")
    return sheet.blanking(format.blank)
