"""Small tables that are good at exposing faults.

A column has a few values and its rows pick among them, so ties and duplicates are common.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from math import inf
from random import Random
from string import ascii_uppercase
from typing import Any

from puretree.algorithms.regression import as_numbers
from puretree.data.table import Table
from puretree.testing.conventions import Spelling, Supports

type Pick = Callable[[Sequence[Any]], Any]  # Chooses an option. The first is the simplest.
type Rows = Callable[[int, int, int], Sequence[bytes]]  # Given a width, fewest and most.

# Each family holds together in float32. They catch sorting as text, 0 taken for "no threshold",
# integer division, and thresholds that are rounded.
ORDINARY: Sequence[Sequence[float]] = (
    range(12),
    range(-5, 7),
    (2, 10, 100, 9, 25, 1000, -3, -20, 0, 1, -100, 11),
    (0.5, -0.5, 0.0, 1.5, 2.0, 10.5, -1.0, -2.25, 1.0, 9.75, 100.0, -10.5),
    tuple(-n - 1 for n in range(12)),
    tuple(n / 5 for n in range(12)),
)
FINE: Sequence[Sequence[float]] = (
    (0.1, 0.2, 0.3, 0.4, 0.243, 0.245, 0.36, 0.403, 0.697, 0.774, 0.8, 0.9),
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
# Targets. Floats hold the ordinary ones and their squares exactly, so any sound formula will do.
TARGETS: Sequence[Sequence[float]] = (
    (0, 1, 2, 3, 4, 5, 6, 7),
    (0, 8, -3, 20, 1, -12, 5, 64),
    (0.5, 2.25, -1.5, 7, 3.75, 0, -6.5, 12),
)
CLOSE_TARGETS: Sequence[Sequence[float]] = (
    tuple(1e9 + n for n in TARGETS[1]),
    tuple(1e-8 * n for n in TARGETS[1]),
    (1.1, 0.1, 5.56, 0.7, 8.9, 2.3, 6.4, 9.05),
)
WORDS = "a", "b", "c", "d", "e", "f", "ab", "B", "g", "h"
WEIGHTS = (1, 2, 3, 1, 5, 10), (1, 0.5, 0.1, 0.2, 0.3, 2.5)


def column_pool(pick: Pick, supports: Supports, numeric: bool) -> Sequence[Any]:
    """The values that one column may hold."""
    if not numeric:
        return WORDS[: min(pick([2, 3, 2, 3, 4, 5, 10, 1]), supports.max_categories)]
    if supports.few_numbers and pick([True, False]):
        return [n / 2 for n in range(-50, 200)]  # Enough of them to be taken for numbers.
    family = pick(
        [
            *ORDINARY,
            *(FINE if supports.fine_numbers else ()),
            *(CLOSE if supports.close_numbers else ()),
            *(EXTREME if supports.extreme_numbers else ()),
        ]
    )
    start, size = pick(range(12)), pick([2, 3, 4, 12, 6, 12, 1])
    return [*family, *family][start : start + size]


def draw_table(
    pick: Pick, rows: Rows, supports: Supports, max_rows: int, max_columns: int
) -> Table:
    """A table whose labels may follow one of its columns, and in which one may be a copy."""

    def one_in(n: int) -> bool:
        return bool(pick([False] * (n - 1) + [True]))

    n_columns = pick([n for n in (1, 2, 3, 2, 3, *range(4, max_columns + 1)) if n <= max_columns])
    n_columns = len(supports.column_names) or n_columns
    kinds = [True] * supports.numeric + [False] * supports.categorical
    kinds = kinds if supports.mixed else [pick(kinds)]
    pools = [column_pool(pick, supports, pick(kinds)) for _ in range(n_columns)]
    n_classes = pick(range(2, supports.max_classes + 1))
    integers = supports.integer_labels and one_in(4)
    classes: Sequence[Any] = range(n_classes) if integers else ascii_uppercase[:n_classes]
    if names := supports.class_names:
        start, n_classes = pick(range(len(names))), min(n_classes, len(names))
        classes = [*names, *names][start : start + n_classes]
    if supports.labels_as == "numbers":
        classes = pick([*TARGETS, *(CLOSE_TARGETS if supports.close_numbers else ())])
        n_classes = pick([2, 3, 4, 8, 8, 8])
    leader = pick(range(n_columns)) if one_in(4) else None
    twins, gappy = one_in(8), supports.blanks and not one_in(4)
    amounts = pick([(1,), *WEIGHTS, *WEIGHTS]) if supports.weights else (1,)
    max_rows = max(max_rows, supports.min_rows)
    fewest = pick([1, max_rows // 2, max_rows * 4 // 5, *[max_rows - 1] * 4])

    columns: dict[str, list[Any]] = {name: [] for name in column_names(supports, n_columns)}
    labels, weights = [], []
    for label, weight, *picks in rows(n_columns + 2, max(fewest, supports.min_rows), max_rows):
        if twins:
            picks[-1] = picks[0]
        for values, pool, place in zip(columns.values(), pools, picks):
            values.append(None if gappy and place >= 205 else pool[place % len(pool)])
        if leader is not None and label < 205:
            label = picks[leader] % len(pools[leader])
        labels.append(classes[label % n_classes])
        weights.append(amounts[weight % len(amounts)])
    categorical = [name for name, pool in zip(columns, pools) if pool[0] in WORDS]
    return spelt_table(columns, labels, supports, categorical, weights)


def column_names(supports: Supports, count: int) -> Sequence[str]:
    """The learner's own names, or else x0, x1 and so on."""
    return supports.column_names or [f"x{j}" for j in range(count)]


def seeded_tables(supports: Supports, seed: int, more_rows: int = 0) -> Iterator[Table]:
    """Tables without end. Most are small, and one in eight reaches what those cannot.

    That one may have `more_rows`, for a learner that splits no small node.
    """
    random = Random(seed)

    def rows(width: int, fewest: int, most: int) -> list[bytes]:
        return [random.randbytes(width) for _ in range(random.randint(fewest, most))]

    often = 2 if supports.few_numbers >= 8 else 8  # Small tables would never get a threshold.
    for number in count(1):
        yield draw_table(random.choice, rows, supports, 10 if number % often else 30 + more_rows, 5)


def spelt_table(
    columns: Mapping[str, Sequence[Any]],
    labels: Sequence[Any],
    supports: Supports,
    categorical: Sequence[str],
    weights: Sequence[float] | None = None,
) -> Table:
    """A table whose cells and labels are written as a learner needs them.

    >>> needs = Supports(categories_as="digits", labels_as="booleans")
    >>> table = spelt_table({"x": ["q", "p"]}, ["A", "B"], needs, ["x"])
    >>> table.to_columns(), table.labels
    ({'x': ['1', '0']}, [False, True])
    """
    written, categories = {}, []
    for name, cells in columns.items():
        if name in categorical:
            cells = _spelt(cells, supports.categories_as)
        elif not supports.whole_numbers:
            cells = [cell if cell is None else float(cell) for cell in cells]
        written[name] = cells
        is_few = 0 < len(set(cells)) <= supports.few_numbers
        categories += [name] * (name in categorical or is_few)
    labels = _spelt(labels, supports.labels_as)
    table = Table.from_columns(written, labels, weights, categorical=categories)
    return as_numbers(table) if supports.labels_as == "numbers" else table


def _spelt(cells: Sequence[Any], spelling: Spelling) -> Sequence[Any]:
    if spelling == "text":
        return cells
    if spelling == "numbers":  # A probe's letters become numbers that nothing else in a tree is.
        return [16.0 * ord(cell) if isinstance(cell, str) else float(cell) for cell in cells]
    write = {"integers": int, "booleans": bool, "digits": str}[spelling]
    codes = {cell: write(code) for code, cell in enumerate(sorted(set(cells) - {None}))}
    return list(map(codes.get, cells))
