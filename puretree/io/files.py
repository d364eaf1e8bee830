"""Bytes in and out: the only code that opens a file."""

import os
import sys
import tempfile
from pathlib import Path
from typing import TypeAlias

from puretree.support.errors import PureTreeError

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30
ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"


def name_of(path: FilePath) -> str:
    """What to call a file in a message."""
    if not isinstance(path, str | os.PathLike):
        raise PureTreeError(f"expected the path of a file, got {type(path).__name__}")
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: FilePath) -> bytes:
    """A file's contents. The path "-" means standard input."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            check_size(os.stat(path).st_size)
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PureTreeError(f"cannot read it ({error.strerror}); check the path") from None
    check_size(len(data))
    return data


def check_size(n_bytes: int) -> None:
    """Refuse more data than fits in an ordinary machine's memory once it is parsed."""
    if n_bytes > MAX_BYTES:
        raise PureTreeError("it is over the limit of 1 GiB; take a sample, or use a data frame")


def encoding_of(data: bytes) -> str:
    """The encoding that chardet finds."""
    from chardet import detect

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


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 beside the file and then swap it in, so a failure leaves the old file whole."""
    try:
        data = text.encode()
        if Path(path).exists() and not Path(path).is_file():  # A pipe or device cannot be swapped.
            Path(path).write_bytes(data)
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
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", error)
        raise PureTreeError(f"cannot write {os.fspath(path)} ({reason}); check the path") from None
