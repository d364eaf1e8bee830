"""Hypothesis strategies for the small tables that `check_learner` tries.

They shrink towards few rows, few columns and small whole numbers.
"""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from puretree.algorithms.named import CLASSIC
from puretree.data.extras import needs_extra
from puretree.data.table import Table
from puretree.testing.conventions import Supports
from puretree.testing.tables import Pick, column_pool, draw_table
from puretree.textbook.recipe import Recipe

with needs_extra("testing"):
    from hypothesis import strategies as st


@st.composite
def column_values(draw: st.DrawFn, supports: Supports | None = None) -> Sequence[Any]:
    """The values that one column may hold: numbers of one type, or words."""
    supports, pick = supports or Supports(), _picker(draw)
    numeric = pick([True] * supports.numeric + [False] * supports.categorical)
    return column_pool(pick, supports, numeric)


@st.composite
def tables(
    draw: st.DrawFn, supports: Supports | None = None, *, max_rows: int = 10, max_columns: int = 5
) -> Table:
    """Tables that fit what a learner supports, with columns named x0, x1 and so on."""

    # One draw for each row keeps generation fast, and lets a row be shrunk away whole.
    def rows(width: int, fewest: int, most: int) -> list[bytes]:
        row = st.binary(min_size=width, max_size=width)
        drawn = draw(st.lists(row, min_size=fewest, max_size=most))
        return _stirred(drawn, salt=draw(st.integers(0, 255)))

    return draw_table(_picker(draw), rows, supports or Supports(), max_rows, max_columns)


def _picker(draw: st.DrawFn) -> Pick:
    return lambda options: options[draw(st.integers(0, len(options) - 1))]


def _stirred(rows: list[bytes], salt: int) -> list[bytes]:
    """Hypothesis likes to repeat a draw; salted, the repeats become different rows."""
    if not salt % 8:
        return rows
    repeats: Counter[bytes] = Counter()
    stirred = []
    for row in rows:
        salted = row + bytes([salt, repeats[row] % 256])
        stirred.append(blake2b(salted, digest_size=len(row)).digest())
        repeats[row] += 1
    return stirred


def recipes(*, limits: bool = False) -> st.SearchStrategy[Recipe]:
    """The five recipes, with or without limits on depth, leaf weight and gain."""
    plain = st.sampled_from(CLASSIC)
    if not limits:
        return plain
    return plain | st.builds(
        Recipe.replace,
        plain,
        max_depth=st.none() | st.integers(0, 3),
        min_leaf=st.sampled_from([0, 1, 2, 3, 0.5]),
        min_gain=st.sampled_from([0, 0.1, 0.3]),
    )
