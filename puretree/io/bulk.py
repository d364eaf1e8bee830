"""A shortcut for long, regular CSV files: NumPy parses fractions, and other cells are coded."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count
from math import isnan, nan
from typing import Any

import numpy as np

from puretree.data.values import EXACT_FLOATS
from puretree.data.words import BLANKS, NOT_AVAILABLE
from puretree.io.header import Row
from puretree.io.numbers import plain_numbers
from puretree.io.stored import Coded, Parsed
from puretree.support.arrays import Array, Floats

STRETCH = 2**17  # Characters to handle at once: few enough to stay in the processor's cache.


class Gappy(dict[str, float]):
    """Looks a cell up among the blanks, or else parses it, without running a line of Python."""

    __missing__ = staticmethod(float)


GAPS = Gappy.fromkeys({*BLANKS, *NOT_AVAILABLE, *map(str.upper, NOT_AVAILABLE)}, nan)


def read_in_bulk(
    text: str, separator: str, names: Sequence[str], sample: Sequence[Row]
) -> list[Sequence[str]] | None:
    """The columns from the sample's first line on, or None if any line needs a closer look."""
    if any(len(cells) != len(sample[0][1]) for _, cells in sample):
        return None
    tops, skipped = list(zip(*(cells for _, cells in sample))), sample[0][0] - 1
    # Each new word of a column gets the next number.
    words: dict[int, dict[str, float]] = {
        j: defaultdict(count(0.0).__next__) for j, top in enumerate(tops) if not _has_fractions(top)
    }
    numbered = {j: found.__getitem__ for j, found in words.items()}
    gappy = [j for j, top in enumerate(tops) if not GAPS.keys().isdisjoint(top)]
    most_rows = min(text.count("\n"), len(text) // len(tops)) + 1
    columns, n_rows = np.empty((len(tops), most_rows)), 0
    try:
        for lines in _plain_lines(text, separator, skipped):
            block = _numbers(lines, separator, len(tops), numbered, gappy)
            columns[:, n_rows : n_rows + len(block)] = block.T
            n_rows += len(block)
    except ValueError:
        return None

    def text_of(j: int) -> list[str]:
        lines = chain.from_iterable(_plain_lines(text, separator, skipped))
        return list(_load(lines, separator, dtype=object, usecols=j).ravel())

    found: list[Sequence[str]] = [
        Coded(list(words[j]), column.astype(np.int32))
        if j in words
        else Parsed(column, tops[j], partial(text_of, j))
        for j, column in enumerate(columns[:, :n_rows])
    ]
    return None if _may_hold(found, names) or _may_hold(found, [""] * len(names)) else found


def stretches(text: str) -> Iterator[str]:
    """A long text in pieces that end where lines do."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + STRETCH) + 1 or len(text)
        yield text[start:end]
        start = end


def _may_hold(columns: Sequence[Sequence[str]], row: Sequence[str]) -> bool:
    """Whether some row might be this one. A repeated header or an empty row is no data."""
    matches = np.ones(len(columns[0]), dtype=bool)
    for column, cell in zip(columns, map(str.strip, row)):
        if isinstance(column, Coded):
            matches &= np.array([word.strip() == cell for word in column.words])[column.picks]
        elif isinstance(column, Parsed):
            try:
                number = GAPS[cell]
            except ValueError:
                return False
            matches &= np.isnan(column.numbers) if isnan(number) else column.numbers == number
        if not matches.any():
            return False
    return True


def _has_fractions(top: Sequence[str]) -> bool:
    """Whether a column opens with plain numbers or blanks, and not all of them are whole."""
    numbers = plain_numbers([cell for cell in top if cell not in GAPS])
    return numbers is not None and bool((numbers % 1 > 0).any())


def _plain_lines(text: str, separator: str, skipped: int) -> Iterator[list[str]]:
    """The lines, a stretch at a time. A ValueError if NumPy and `csv` might cut them otherwise."""
    has_ended, inner = False, f"[^\\n{re.escape(separator)}]"
    # Every quote belongs to a cell that is quoted as a whole, on one line.
    quoted = f'(?:[^"]*+(?<!{inner})(?:"[^"\\n]*+")++(?!{inner}))*+[^"]*+'
    for stretch in stretches(text):
        stretch = stretch.replace("\r\n", "\n") if "\r" in stretch else stretch
        if "\r" in stretch:
            raise ValueError("a line ends in a lone carriage return")
        body = stretch.rstrip("\n")
        lines = body.split("\n") if body else []
        lines, skipped = lines[skipped:], max(skipped - len(lines), 0)
        if (lines and has_ended) or ('"' in body and not re.fullmatch(quoted, body)):
            raise ValueError("an empty line ends a stretch, or a quote is out of place")
        has_ended = has_ended or len(stretch) - len(body) > bool(body)
        if lines:
            yield lines


def _numbers(
    lines: list[str], separator: str, width: int, numbered: Mapping[int, Any], gappy: list[int]
) -> Floats:
    """Rows by columns. NumPy's own parser is quicker than `GAPS`, but it refuses a blank."""
    for with_gaps in gappy, range(width):
        converters = {**dict.fromkeys(with_gaps, GAPS.__getitem__), **numbered}
        if len(converters) > len(numbered) and re.search(r"_(?<=\d_)\d", "".join(lines)):
            break  # `float` would allow the underscore.
        with suppress(ValueError):
            block = _load(lines, separator, converters=converters)
            if block.shape == (len(lines), width) and not (np.abs(block) >= EXACT_FLOATS).any():
                return block
    raise ValueError("some cell is not a plain number, or some line is not one row")


def _load(lines: Any, separator: str, **options: Any) -> Array:
    return np.loadtxt(lines, delimiter=separator, quotechar='"', comments=None, ndmin=2, **options)
