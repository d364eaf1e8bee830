"""Bytes in and out: the only code that opens a file."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
lazy import tempfile

lazy from chardet import detect

from puretree.data.errors import PureTreeError

type FilePath = str | os.PathLike[str]

MAX_BYTES = 2**30
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "gb18030", "big5hkscs", "cp949", "cp932"),
)


@contextmanager
def about(path: FilePath) -> Iterator[None]:
    """Put the file's name before any error."""
    if not isinstance(path, str | os.PathLike):
        raise PureTreeError(f"expected the path of a file, got {type(path).__name__}")
    try:
        yield
    except PureTreeError as error:
        name = "standard input" if path == "-" else os.fspath(path)
        raise PureTreeError(f"{name}: {error}") from None


def read_bytes(path: FilePath) -> bytes:
    """A file's contents. The path "-" means standard input."""
    try:
        check_size(0 if path == "-" else os.stat(path).st_size)
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)  # A pipe does not tell its size beforehand.
    except OSError as error:
        raise PureTreeError(f"cannot read it ({error.strerror}); check the path") from None
    check_size(len(data))
    return data


def check_size(n_bytes: int) -> None:
    """Refuse more data than fits in an ordinary machine's memory once it is parsed."""
    if n_bytes > MAX_BYTES:
        raise PureTreeError("it is over the limit of 1 GiB; take a sample, or use a data frame")


def encoding_of(data: bytes) -> str:
    """The encoding that chardet finds. It sees no digits or English to drown the evidence."""
    if b"\0" not in data:  # UTF-16, which has NULs, is judged as a whole.
        if data.isascii():
            return "ascii"
        lines = islice((line for line in io.BytesIO(data) if not line.isascii()), 10_000)
        cells = re.split(rb'[,;"\t\r\n]', b"".join(lines))
        data = b", ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))
    encoding = detect(data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise PureTreeError("it does not look like text; save it as CSV, or give --encoding")
    return encoding


def decode(data: bytes, encoding: str) -> str:
    """Bytes as text, without any byte-order mark."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise PureTreeError(f"{error}; give the right --encoding") from None


def is_stream(path: FilePath) -> bool:
    """Whether a path is a pipe, a device or an open descriptor, which can only be added to."""
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def _writing(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", error)
        raise PureTreeError(f"cannot write {os.fspath(path)} ({reason}); check the path") from None


def check_writable(path: FilePath) -> None:
    """Fail as writing would, but change nothing."""
    with _writing(path):
        if os.path.isfile(path) or os.path.isdir(path):
            open(path, "ab").close()
        if not is_stream(path):
            tempfile.TemporaryFile(dir=Path(path).resolve().parent).close()


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8."""
    with _writing(path):
        data = text.encode()
    write_bytes(path, data)


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write beside the file and then swap it in, so a failure leaves the old file whole."""
    check_writable(path)
    with _writing(path):
        if is_stream(path):
            with open(path, "ab") as stream:
                stream.write(data)
            return
        final = Path(path).resolve()
        with tempfile.TemporaryDirectory(dir=final.parent, prefix=".puretree-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if final.exists():
                draft.chmod(final.stat().st_mode)
            draft.replace(final)
