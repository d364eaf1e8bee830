"""Telling numbers and dates from words."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from puretree.data.words import is_missing, narrow, recount
from puretree.io.dates import looks_like_date, parse_date
from puretree.io.numbers import are_codes, is_number, parse_number
from puretree.io.stored import counts_of


@frozen
class Notation:
    """Numbers or dates: each has two conventions, and some cells mean different things in them."""

    noun: str
    parse: Callable[[str, str], Any]
    looks_like: Callable[[str], bool]
    option: str
    conventions: tuple[str, str]

    def fitting(self, cells: Sequence[str]) -> list[str]:
        """The conventions in which all these cells can be read."""
        texts = {text for cell in cells if not is_missing(text := narrow(cell))}
        return [c for c in self.conventions if all(self.parse(t, c) is not None for t in texts)]


NUMBERS = Notation("number", parse_number, is_number, "decimal", (".", ","))
DATES = Notation("date", parse_date, looks_like_date, "dates", ("day-first", "month-first"))


def notation_of(cells: Sequence[str]) -> Notation | None:
    """Numbers or dates, if most of the cells that are not blank are; None for text and codes."""
    counts = counts_of(cells)
    counts = recount(counts, {cell: narrow(cell) for cell in counts})
    known = {cell: n for cell, n in counts.items() if not is_missing(cell)}
    for notation in () if are_codes(known) else (NUMBERS, DATES):
        if 2 * sum(n for cell, n in known.items() if notation.looks_like(cell)) > sum(
            known.values()
        ):
            return notation
    return None
