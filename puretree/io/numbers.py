"""Numbers as people write them."""

import re
from collections.abc import Collection
from functools import lru_cache

import numpy as np

from puretree.data.arrays import Array
from puretree.data.values import EXACT_FLOATS, Number
from puretree.data.words import is_missing
from puretree.io.texts import Texts

_GAP = "[ '’\u00a0\u202f\u2009]"
_MONEY = "[$€£¥￥₹₩]"
_PLAIN = re.compile(r"[+-]?[0-9.,]+([eE][+-]?[0-9]+)?")
_INFINITY = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)


def _pattern(point: str, group: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:(?:{group}|{_GAP})\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    )
    return re.compile(
        rf"(?:(?P<open>\()|(?P<sign>[+-])?)(?:{_MONEY}\s?(?P<late>-)?)?"
        rf"(?={point}?\d)(?P<whole>{grouped}|\d{{0,300}})(?P<fraction>{point}\d*)?"
        rf"(?P<power>[eE][+-]?\d{{1,3}})?(?:\s?(?:(?P<percent>%)|{_MONEY}))?(?(open)\))"
    )


_PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


@lru_cache(maxsize=4096)  # The columns of a wide file ask about the same few shapes.
def parse_number(cell: str, decimal: str) -> Number | None:
    """The number that a cell spells with this decimal mark, if any. Integers stay exact.

    >>> parse_number("1,234.5", "."), parse_number("1.234,5", ","), parse_number("12%", ".")
    (1234.5, 1234.5, 0.12)
    """
    if not (match := _PATTERNS[decimal].fullmatch(cell)):
        if re.fullmatch(rf"{_MONEY}\s*-", cell):  # The accounting format's zero.
            return 0
        infinite = _INFINITY.fullmatch(cell)
        return float(f"{infinite[1]}inf") if infinite else None
    sign = "-" if match["open"] or match["late"] else match["sign"] or ""
    whole = sign + "".join(filter(str.isdecimal, match["whole"]))
    if not (match["fraction"] or match["power"] or match["percent"]):
        return int(whole)
    power = int((match["power"] or "e0")[1:]) - 2 * bool(match["percent"])
    return float(f"{whole}.{(match['fraction'] or '')[1:]}e{power}")


def is_number(cell: str) -> bool:
    """Whether a cell spells a number with either decimal mark."""
    return any(parse_number(cell, decimal) is not None for decimal in ".,")


def unit_of(cells: Collection[str]) -> str:
    """The currency or percent sign of the first cell that has one, or else nothing."""
    return next((found[0] for cell in cells if (found := re.search(f"{_MONEY}|%", cell))), "")


def are_codes(cells: Collection[str]) -> bool:
    """Whether some cells have leading zeros and none has a fraction, as with postcodes."""
    has_zeros = any(re.fullmatch(r"0[0-9]+", cell) for cell in cells)
    return has_zeros and not any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in cells)


def plain_numbers(texts: Texts, decimal: str) -> Array | None:
    """A shortcut for the usual column: what `parse_number` would give, if `float` can tell.

    >>> plain_numbers(Texts.of(["1.5", "NA", "-2e3"]), ".").tolist()
    [1.5, nan, -2000.0]
    """
    gaps = set(filter(is_missing, texts.shapes))
    known = texts.shapes - gaps
    if not known or any(not _PLAIN.fullmatch(s) or parse_number(s, decimal) is None for s in known):
        return None
    cells = texts.cells
    for gap in gaps:
        cells = np.where(texts.equal(gap), b"nan", cells)
    if decimal == "," or any("," in shape for shape in known):
        cells = np.strings.replace(cells.astype(bytes), b"," if decimal == "." else b".", b"")
        cells = np.strings.replace(cells, b",", b".")
    try:
        numbers = cells.astype(float)
    except ValueError:
        return None
    if (np.abs(numbers) >= EXACT_FLOATS).any():
        return None
    is_whole = not gaps and not any(re.search(f"[{decimal}eE]", shape) for shape in known)
    return numbers.astype(np.int64) if is_whole else numbers
