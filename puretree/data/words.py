"""When two pieces of text are the same value."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from unicodedata import normalize

type Key = Callable[[str], str]  # Gives the same text for all the spellings of one value.

BLANKS = frozenset({"", "?", "？"})
# Programs write these for a blank. Among words each may be a value too: NA is Namibia.
MARKERS = frozenset({"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "nat", "null", "\\n", "."})
# Of those, R and pandas read these as blank in every column.
EVERYWHERE = frozenset({"na", "n/a", "nan", "null"})
# People type these for a blank, but they also make good classes and categories.
NOTHINGS = frozenset({"none", "nil", "missing", "-", "--", "–", "—"})
NOT_AVAILABLE = MARKERS | NOTHINGS

BOOLEANS = {"true": True, "false": False}

_STRAIGHT = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {ord("−"): ord("-")}
_INVISIBLE = "\0\ufeff\u200b"


def tidy(cell: str) -> str:
    """A cell without the space round it, its accents composed."""
    return normalize("NFC", cell.strip().strip(_INVISIBLE).strip())


def narrow(cell: str) -> str:
    """A tidy cell with its full-width digits and signs as ASCII."""
    return cell.strip(" \t\r\n\0") if cell.isascii() else tidy(cell).translate(_NARROW)


def is_missing(cell: str) -> bool:
    """Whether a narrow cell is blank, in a column of numbers or dates."""
    return cell in BLANKS or cell.lower() in NOT_AVAILABLE


def canonical(word: str) -> str:
    """One key for all the ways that Unicode can write a text.

    >>> canonical("Ｄon’t\\N{NO-BREAK SPACE}play")
    "Don't play"
    """
    return word if word.isascii() else normalize("NFKC", word).translate(_STRAIGHT)


def loosely(word: str) -> str:
    """One key for the spellings that differ in letter case, spacing or a final full stop.

    >>> loosely("Don't  PLAY.")
    "don't play"
    """
    return re.sub(r"(?<=\w)[.。]$", "", " ".join(canonical(word).casefold().split()))


def alike(counts: Mapping[str, int], key: Key) -> list[list[str]]:
    """The words that share a key with another, in groups, the commonest of each group first."""
    groups = defaultdict(list)
    for word in counts:
        groups[key(word)].append(word)
    return [
        sorted(group, key=lambda word: (-counts[word], word != canonical(word), word))
        for group in groups.values()
        if len(group) > 1
    ]
