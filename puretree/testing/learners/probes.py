"""Tiny tables whose answers are beyond doubt, to find out a learner's ways and not its faults.

Even a learner that picks the worst test at every node gives the right answers on most of them.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from attrs import evolve, frozen

from puretree.data.table import Table
from puretree.testing.conventions import Supports
from puretree.testing.learners.parts import Reader
from puretree.testing.tables import WORDS, column_names, spelt_table

COPIES = 6  # Of each row, so that a learner's limit on the rows of a node does not get in the way.

# The kinds of column: categories, numbers, and numbers of which each copy of a row has its own.
# Then numbers that are whole, that a rounded threshold cannot part, and that as text sort wrongly.
CELLS: dict[str, Callable[[int, int, float], Any]] = {
    "c": lambda column, digit, copy: WORDS[digit],
    "n": lambda column, digit, copy: 100.5 + 100 * column + 10 * digit,
    "N": lambda column, digit, copy: 100.5 + 100 * column + 10 * digit + copy,
    "w": lambda column, digit, copy: int(200 * (column + 1) + 20 * digit + 2 * copy),
    "f": lambda column, digit, copy: (digit + 1) / 1e6,
    "F": lambda column, digit, copy: 1234561.0 + digit,
    "t": lambda column, digit, copy: (5.5, 20.5, 100.5, 1000.5)[digit],
}


@frozen(eq=False)
class Probe:
    """A table, some rows to ask about, and the labels that they must get."""

    reader: Reader  # Many layouts are tried on one tree, and it opens each node once.
    asked: tuple[tuple[Any, ...], ...]
    expected: tuple[Any, ...]

    @property
    def table(self) -> Table:
        """The training rows."""
        return self.reader.table


@cache
def probe(
    pattern: str, kinds: str, supports: Supports, unseen: str = "", copies: int = COPIES
) -> Probe:
    """The probe for a pattern such as "00A 01B", in which a word is a row and ends in its label.

    A digit picks a value. The rows asked about lie between the copies, where those differ.
    Columns are repeated or cut to suit a learner whose names are fixed.

    >>> probe("0A 1B", "c", Supports()).asked
    (('a',), ('b',))
    """
    words = pattern.split()
    every: list[tuple[str, float]] = [(word, copy) for copy in range(copies) for word in words]
    every += [(word, copies / 2 - 0.5) for word in words + unseen.split()]
    columns, categorical = {}, []
    for place, name in enumerate(column_names(supports, len(kinds))):
        j = place % len(kinds)
        columns[name] = [CELLS[kinds[j]](j, int(word[j], 36), copy) for word, copy in every]
        categorical += [name] * (kinds[j] == "c")
    classes = dict(zip("ABC", sorted(supports.class_names or "ABC")))  # Tracing needs A first.
    table = spelt_table(columns, [classes[word[-1]] for word, _ in every], supports, categorical)
    n_rows, rows = copies * len(words), tuple(zip(*table.to_columns().values()))
    reader = Reader(table.part(range(n_rows)).alone())
    return Probe(reader, rows[n_rows:], tuple(table.labels[n_rows:]))


@cache
def on_its_own_rows(given: Probe) -> Probe:
    """Only the training rows show which way a value goes if it equals a threshold."""
    table = given.table
    return Probe(given.reader, tuple(zip(*table.to_columns().values())), tuple(table.labels))


def seeds(kind: str, supports: Supports) -> list[Probe]:
    """Tables whose tree is one test and two leaves, in which to look for the parts of a node."""
    patterns = "000A 111B 000A 111B", "0A 1B 0A 1B"  # As many rows as the other probes have.
    plain = [probe(each, kind.lower() * width, supports) for each, width in zip(patterns, (3, 1))]
    return plain if kind == "c" else [probe("000A 111A 222B 333B", "NNN", supports), *plain]


def pure(kind: str, supports: Supports) -> Probe:
    """Rows of one class, on which even a learner that cannot split has an answer."""
    return probe("0A 1A", kind, supports)


def lopsided(kind: str, supports: Supports) -> list[Probe]:
    """Tables that a test of equality and a threshold cannot both get right in the same way."""
    other = "000B 111A 222A 333A" if kind == "c" else "000A 111B 222B 333B"
    return [probe(pattern, kind * 3, supports) for pattern in ("000A 111A 222A 333B", other)]


def deep(kind: str, supports: Supports) -> list[Probe]:
    """Tables that need two levels."""
    patterns = (
        "000A 001A 010A 011A 100A 101B 111B 110A",
        "000B 001B 010B 011A 100B 101B 110B 111A",
        "000A 010B 100B 110B 001A 101B",
    )
    return _decided(patterns, kind, supports)


def telling(kind: str, supports: Supports) -> list[Probe]:
    """Tables that tell one reading or call from another: each column decides, and two do."""
    patterns = "000B 111A", "000A 011A 100B 111B", "000A 101A 010B 111B", "000B 110B 001A 111A"
    return [*_decided(patterns, kind, supports), *deep(kind, supports)]


@cache
def clash(kind: str, supports: Supports) -> Probe:
    """Equal rows of two classes, which reach code that no other probe does."""
    found = probe("000B 000B 000A 111A", kind.lower() * 3, supports)
    sure = slice(3 * (supports.labels_as == "numbers"), None, 3)  # Their mean is neither label.
    return evolve(found, asked=found.asked[sure], expected=found.expected[sure])


def _decided(patterns: Sequence[str], kind: str, supports: Supports) -> list[Probe]:
    """Those that still have an answer when they are cut to a learner's few columns."""
    width = len(supports.column_names) or 3

    def is_decided(words: list[str]) -> bool:
        return len({w[:-1][:width] for w in words}) == len({(w[:-1][:width], w[-1]) for w in words})

    return [probe(each, kind * 3, supports) for each in patterns if is_decided(each.split())]
