"""From a path to a sheet, whatever the kind of file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from puretree.core.errors import PureTreeError
from puretree.io.arff import is_arff, read_arff
from puretree.io.delimited import read_delimited
from puretree.io.files import FilePath, decode, name_of, read_bytes
from puretree.io.sheet import Format, Sheet


def open_sheet(path: FilePath, format: Format, wanted: Collection[str] = ()) -> Sheet:
    """Read a file by what it holds, not by its name, so that standard input works too."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        from puretree.io.workbook import read_workbook

        return read_workbook(data, format, wanted)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PureTreeError("it is an old or locked Excel file; save it as xlsx or CSV")
    text = decode(data, format.encoding)
    del data
    return read_arff(text) if is_arff(text) else read_delimited(text, format, wanted)


@contextmanager
def about(path: FilePath) -> Iterator[None]:
    """Put the file's name before any error."""
    name = name_of(path)
    try:
        yield
    except PureTreeError as error:
        raise PureTreeError(f"{name}: {error}") from None
