"""Tiny tables whose answers are beyond doubt, to find out a learner's ways and not its faults.

Even a learner that picks the worst test at every node gives the right answers on most of them.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from attrs import evolve, frozen

from puretree.data.table import Table
from puretree.testing.conventions import Supports
from puretree.testing.tables import WORDS, spelt_table

COPIES = 6  # Of each row, so that a learner's limit on the rows of a node does not get in the way.


@frozen(eq=False)
class Probe:
    """A table, some rows to ask about, and the labels that they must get."""

    table: Table
    asked: tuple[tuple[Any, ...], ...]
    expected: tuple[Any, ...]


@cache
def probe(pattern: str, kinds: str, supports: Supports, unseen: str = "") -> Probe:
    """The probe for a pattern such as "00A 01B", in which a word is a row and ends in its label.

    `kinds` has c for a column of categories and n for one of numbers. A digit picks a value.
    With N each copy of a row has a number of its own, and the rows asked about lie between them.

    >>> probe("0A 1B", "c", Supports()).asked
    (('a',), ('b',))
    """
    words = pattern.split()
    every: list[tuple[str, float]] = [(word, copy) for copy in range(COPIES) for word in words]
    every += [(word, COPIES / 2 - 0.5) for word in words + unseen.split()]
    columns = {
        f"x{j}": [_cell(kind, j, int(word[j]), copy) for word, copy in every]
        for j, kind in enumerate(kinds)
    }
    categorical = [name for name, kind in zip(columns, kinds) if kind == "c"]
    table = spelt_table(columns, [word[-1] for word, _ in every], supports, categorical)
    n_rows, rows = COPIES * len(words), tuple(zip(*table.to_columns().values()))
    return Probe(table.part(range(n_rows)).alone(), rows[n_rows:], tuple(table.labels[n_rows:]))


def _cell(kind: str, column: int, digit: int, copy: float) -> Any:
    if kind == "c":
        return WORDS[digit]
    return 100.0 * (column + 1) + 10 * digit + 0.5 + (copy if kind == "N" else 0)


def seeds(kind: str, supports: Supports) -> list[Probe]:
    """Tables whose tree is one test and two leaves, in which to look for the parts of a node."""
    if kind == "c":
        return [probe("000A 111B", "ccc", supports), probe("0A 1B", "c", supports)]
    many = "000A 111A 222B 333B"
    return [
        probe(many, "NNN", supports),
        probe("000A 111B", "nnn", supports),
        probe("0A 1B", "n", supports),
    ]


def lopsided(kind: str, supports: Supports) -> list[Probe]:
    """Tables that a test of equality and a threshold cannot both get right in the same way."""
    patterns = ["000A 111A 222B 333B", "000B 111A 222A 333B"]
    if kind != "c":
        patterns = ["000A 111A 222A 333B", "000A 111B 222B 333B"]
    return [probe(pattern, kind * 3, supports) for pattern in patterns]


def telling(kind: str, supports: Supports) -> list[Probe]:
    """Tables that tell one reading or call from another: each column decides, and two do."""
    patterns: Sequence[str] = (
        "000B 111A",
        "000A 011A 100B 111B",
        "000A 101A 010B 111B",
        "000B 110B 001A 111A",
        "000A 001A 010A 011A 100A 101B 111B 110A",
        "000B 001B 010B 011A 100B 101B 110B 111A",
        "000A 010B 100B 110B 001A 101B",
    )
    # Equal rows of two classes reach code that no other probe does.
    clash = probe("000A 000A 000B 111B", kind.lower() * 3, supports)
    sure = slice(3 * (supports.labels_as == "numbers"), None, 3)  # Their mean is neither label.
    clash = evolve(clash, asked=clash.asked[sure], expected=clash.expected[sure])
    return [*(probe(pattern, kind * 3, supports) for pattern in patterns), clash]
