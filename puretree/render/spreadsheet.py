"""Columns as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Callable, Sequence

from puretree.data.values import spell

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"[+-]|[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def to_csv(
    columns: Sequence[tuple[str, Sequence[object]]], write: Callable[[object], str] = spell
) -> str:
    """Named columns as CSV.

    >>> print(to_csv([("label", ["=1+1", "-", -2.5, "a,b"])]), end="")
    label
    '=1+1
    -
    -2.5
    "a,b"
    """
    texts = []
    for name, values in columns:
        written = {value: _cell(write(value)) for value in set(values)}
        texts.append([_cell(write(name)), *map(written.__getitem__, values)])
    return "".join(f"{line}\n" for line in map(",".join, zip(*texts)))


def _cell(text: str) -> str:
    """A leading apostrophe makes a spreadsheet keep as text what it would otherwise run."""
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = f"'{text}"
    # Semicolons and tabs are quoted too, since some spreadsheets split on them.
    return (
        '"' + text.replace('"', '""') + '"' if not text or re.search('[,;"\t\r\n]', text) else text
    )
