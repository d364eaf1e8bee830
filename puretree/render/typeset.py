"""Showing users' text safely, and lining it up in a terminal."""

import re
from collections.abc import Collection, Sequence

lazy from wcwidth import wcswidth

from puretree.data.ties import TOLERANCE
from puretree.data.values import spell

# Controls, line separators, text-direction overrides, and what UTF-8 or XML cannot hold.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def show(value: object) -> str:
    """A value on one line, with anything that could steer a terminal written as its escape.

    >>> print(show("a\\nb\\x1b"))
    a\\nb\\x1b
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], spell(value))


def width(text: str) -> int:
    """How many terminal cells a text takes: a Chinese character takes two."""
    return len(text) if text.isascii() else int(wcswidth(text))


def pad(text: str, cells: int, right: bool = False) -> str:
    """A text filled out with spaces to a width."""
    spaces = " " * (cells - width(text))
    return spaces + text if right else text + spaces


def amount(weight: float) -> str:
    """A weight, short enough to read at a glance.

    >>> amount(17.0), amount(22 / 15), amount(0.00012)
    ('17', '1.467', '0.00012')
    """
    return f"{weight:.3f}".rstrip("0").rstrip(".") if 0.1 <= weight < 1e15 else f"{weight:.3g}"


def tabulate(rows: Sequence[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Rows as lines whose columns align. The columns in `right` align on the right."""
    texts = [list(map(show, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*texts)]
    return [
        "  ".join(pad(text, widths[i], i in right) for i, text in enumerate(row)).rstrip()
        for row in texts
    ]


def figure(score: float) -> str:
    """A score to four places. A tiny one keeps four digits, and a large one only six.

    >>> figure(0.38059), figure(-1e-17), figure(4.26e-9), figure(19104.0911)
    ('0.3806', '0.0000', '4.26e-09', '19104.1')
    """
    if abs(score) >= 100:
        return f"{score:.6g}"
    return f"{score:.4g}" if TOLERANCE < abs(score) < 1e-4 else f"{score:z.4f}"
