"""Hypothesis strategies for small tables that are good at exposing faults.

A column draws a few values and its rows pick among them, so ties and duplicates are common.
Tables shrink towards few rows, few columns and small whole numbers.
"""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from math import inf
from string import ascii_uppercase
from typing import Any

from puretree.algorithms.named import RECIPES
from puretree.recipe import Recipe
from puretree.support.extras import needs_extra
from puretree.table import Table
from puretree.testing.conventions import Supports

with needs_extra("testing"):
    from hypothesis import strategies as st

# Each family holds together in float32. They catch sorting as text, 0 taken for "no threshold",
# integer division, and thresholds that are rounded.
ORDINARY: Sequence[Sequence[float]] = (
    range(12),
    range(-5, 7),
    (2, 10, 100, 9, 25, 1000, -3, -20, 0, 1, -100, 11),
    (0.5, -0.5, 0.0, 1.5, 2.0, 10.5, -1.0, -2.25, 1.0, 9.75, 100.0, -10.5),
    (0.1, 0.2, 0.3, 0.4, 0.243, 0.245, 0.36, 0.403, 0.697, 0.774, 0.8, 0.9),
    tuple(-n - 1 for n in range(12)),
    tuple(round(0.12341 + n / 1e5, 5) for n in range(12)),
    tuple(n / 1e6 for n in range(-4, 8)),
    tuple(1234561 + n for n in range(12)),
)
CLOSE: Sequence[Sequence[float]] = (
    tuple(n / 1e9 for n in range(12)),
    tuple(1_700_000_000 + 30 * n for n in range(12)),
)
EXTREME: Sequence[Sequence[float]] = (
    tuple(2**53 + n for n in range(12)),
    (0.3, 0.1 + 0.2, 1.0, 1 + 2**-52, 1 + 2**-51, 0.1, 0.7, 0.8, 0.1 + 0.7, 5e-324, 0.0, 1e-300),
    (1e308, 1.7e308, -1e308, -1.7e308, 1e300, inf, 0.0, -inf, -1.0, 1.5e308, -1e39, 1e39),
)
WORDS = "a", "b", "c", "d", "e", "f", "ab", "B", "g", "h"
WEIGHTS = (1, 2, 3, 1, 5, 10), (1, 0.5, 0.1, 0.2, 0.3, 2.5)


def column_values(supports: Supports | None = None) -> st.SearchStrategy[Sequence[Any]]:
    """The values that one column may hold: numbers of one type, or words."""
    supports = supports or Supports()
    options: list[st.SearchStrategy[Sequence[Any]]] = []
    if supports.numeric:
        close = CLOSE if supports.close_numbers else ()
        extreme = EXTREME if supports.extreme_numbers else ()
        families = st.sampled_from([*ORDINARY, *close, *extreme])
        sizes, starts = st.sampled_from([2, 3, 4, 12, 6, 12, 1]), st.integers(0, 11)
        options.append(st.builds(_stretch, families, starts, sizes))
    if supports.categorical:
        options.append(st.sampled_from([2, 3, 2, 3, 4, 5, 10, 1]).map(lambda n: WORDS[:n]))
    return st.one_of(options)


def _stretch(family: Sequence[float], start: int, size: int) -> Sequence[float]:
    return [*family, *family][start : start + size]


@st.composite
def tables(
    draw: st.DrawFn, supports: Supports | None = None, *, max_rows: int = 10, max_columns: int = 5
) -> Table:
    """Tables that fit what a learner supports, with columns named x0, x1 and so on.

    Some have labels that mostly follow one column, and some have a column that copies another.
    """
    supports = supports or Supports()
    n_columns = draw(
        st.sampled_from(
            [n for n in (1, 2, 3, 2, 3, *range(4, max_columns + 1)) if n <= max_columns]
        )
    )
    pools = [draw(column_values(supports)) for _ in range(n_columns)]
    n_classes = draw(st.integers(2, supports.max_classes))
    integers = supports.integer_labels and draw(_one_in(4))
    classes = range(n_classes) if integers else ascii_uppercase[:n_classes]
    leader = draw(st.integers(0, n_columns - 1)) if draw(_one_in(4)) else None
    twins, gappy = draw(_one_in(8)), supports.blanks and not draw(_one_in(4))
    amounts = draw(st.sampled_from([(1,), *WEIGHTS, *WEIGHTS])) if supports.weights else (1,)

    # One draw for each row keeps generation fast, and lets a row be shrunk away whole.
    max_rows = max(max_rows, supports.min_rows)
    fewest = draw(st.sampled_from([1, max_rows // 2, max_rows * 4 // 5, *[max_rows - 1] * 4]))
    row = st.binary(min_size=n_columns + 2, max_size=n_columns + 2)
    rows = draw(st.lists(row, min_size=max(fewest, supports.min_rows), max_size=max_rows))
    salt = draw(st.integers(0, 255))

    columns: dict[str, list[Any]] = {f"x{j}": [] for j in range(n_columns)}
    labels, weights = [], []
    repeats: Counter[bytes] = Counter()
    for raw in rows:
        label, weight, *picks = _stirred(raw, salt, repeats[raw])
        repeats[raw] += 1
        if twins:
            picks[-1] = picks[0]
        for values, pool, pick in zip(columns.values(), pools, picks):
            values.append(None if gappy and pick >= 205 else pool[pick % len(pool)])
        if leader is not None and label < 205:
            label = picks[leader] % len(pools[leader])
        labels.append(classes[label % n_classes])
        weights.append(amounts[weight % len(amounts)])
    return Table.from_columns(columns, labels, weights)


def _stirred(raw: bytes, salt: int, number: int) -> bytes:
    """Hypothesis likes to repeat a draw; salted, the repeats become different rows."""
    return (
        blake2b(raw + bytes([salt, number % 256]), digest_size=len(raw)).digest()
        if salt % 8
        else raw
    )


def _one_in(n: int) -> st.SearchStrategy[bool]:
    return st.sampled_from([False] * (n - 1) + [True])


def recipes(*, limits: bool = False) -> st.SearchStrategy[Recipe]:
    """The five recipes, with or without limits on depth, leaf weight and gain."""
    plain = st.sampled_from(list(RECIPES.values()))
    if not limits:
        return plain
    return plain | st.builds(
        Recipe.replace,
        plain,
        max_depth=st.none() | st.integers(0, 3),
        min_leaf=st.sampled_from([0, 1, 2, 3, 0.5]),
        min_gain=st.sampled_from([0, 0.1, 0.3]),
    )
