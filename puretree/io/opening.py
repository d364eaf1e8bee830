"""From a path to a sheet, whatever the kind of file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from attrs import evolve

from puretree.io.arff import is_arff, read_arff
from puretree.io.delimited import read_delimited
from puretree.io.files import FilePath, decode, encoding_of, name_of, read_bytes
from puretree.io.sheet import Format, Sheet
from puretree.support.errors import PureTreeError


def open_sheet(path: FilePath, format: Format, wanted: Collection[str] = ()) -> Sheet:
    """Read a file by what it holds, not by its name, so that standard input works too."""
    sheet = _sheet_in(read_bytes(path), format, wanted)
    return sheet.blanking(format.blank) if format.blank else sheet


def _sheet_in(data: bytes, format: Format, wanted: Collection[str]) -> Sheet:
    if data.startswith(b"PK\x03\x04"):
        from puretree.io.workbook import read_workbook

        return read_workbook(data, format, wanted)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PureTreeError("it is an old or locked Excel file; save it as xlsx or CSV")
    encoding = format.encoding or encoding_of(data)
    text = decode(data, encoding)
    sheet = read_arff(text) if is_arff(text) else read_delimited(text, format, wanted)
    if format.encoding or encoding.lower().startswith(("utf", "ascii")):
        return sheet
    notice = f"read the text as {encoding}; if it looks wrong, give --encoding"
    return evolve(sheet, notices=(notice, *sheet.notices))


@contextmanager
def about(path: FilePath) -> Iterator[None]:
    """Put the file's name before any error."""
    name = name_of(path)
    try:
        yield
    except PureTreeError as error:
        raise PureTreeError(f"{name}: {error}") from None
