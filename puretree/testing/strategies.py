"""Hypothesis strategies for small tables. They shrink to few rows, few columns and small numbers.

A column has a few values and its rows pick among them, so ties and copies are common.
"""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from attrs import evolve

from puretree.algorithms.named import CLASSIC
from puretree.data.extras import needs_extra
from puretree.data.table import Table
from puretree.testing.conventions import Supports
from puretree.testing.tables import CLOSE_TARGETS, TARGETS, WEIGHTS, column_pool, spelt_table
from puretree.textbook.recipe import Recipe

with needs_extra("testing"):
    from hypothesis import strategies as st

type Rows = list[list[Any]]  # As students keep them, with the label last.

# For plain rows. They catch sorting as text, 0 taken for "none", and thresholds that are rounded.
NUMBERS = (0, 1, 2), (0, -1, 1, 2, 3), (2, 10, 9, -3, -20), (0.0, 0.5, -1.25), (0.1, 0.1002, 0.1005)
WORDS = ("a", "b"), ("a", "b", "c"), ("b", "a", "ab", "B", "c")


@st.composite
def column_values(draw: st.DrawFn, supports: Supports | None = None) -> Sequence[Any]:
    """The values that one column may hold: numbers of one type, or words."""
    supports = supports or Supports()
    numeric = draw(st.sampled_from([True] * supports.numeric + [False] * supports.categorical))
    return column_pool(lambda options: draw(st.sampled_from(options)), supports, numeric)


@st.composite
def rows(draw: st.DrawFn, numeric: bool = False, *, max_rows: int = 10) -> Rows:
    """Plain rows, such as [["a", "b", "A"]]. Every cell is text or, if `numeric`, a number."""
    pools = draw(lists_of(st.sampled_from(NUMBERS if numeric else WORDS), 1, 4))
    classes = (range(4) if numeric else "ABCD")[: draw(st.integers(2, 4))]
    return draw(_rows_of(pools, [classes], 1, max_rows))


@st.composite
def tables(
    draw: st.DrawFn, supports: Supports | None = None, *, max_rows: int = 10, max_columns: int = 5
) -> Table:
    """Tables of classes that fit what a learner supports, with columns named x0, x1 and so on."""
    supports = supports or Supports()
    n_classes = draw(st.integers(2, supports.max_classes))
    integers = supports.integer_labels and draw(st.booleans())
    classes = range(n_classes) if integers else ascii_uppercase[:n_classes]
    return draw(_tables_of(classes, supports, max_rows, max_columns))


@st.composite
def regression_tables(
    draw: st.DrawFn, supports: Supports | None = None, *, max_rows: int = 10, max_columns: int = 5
) -> Table:
    """Like `tables`, with a float for each label."""
    supports = evolve(supports or Supports(), labels_as="numbers")
    targets = draw(st.sampled_from([*TARGETS, *(CLOSE_TARGETS if supports.close_numbers else ())]))
    return draw(_tables_of(targets, supports, max_rows, max_columns))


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


def lists_of[T](item: st.SearchStrategy[T], fewest: int, most: int) -> st.SearchStrategy[list[T]]:
    """A list from `st.lists` is seldom long, so this joins a few."""
    most = max(fewest, most)
    first, more = st.lists(item, min_size=fewest, max_size=most), st.lists(item, max_size=most)
    return st.tuples(first, *[more] * (most // 10)).map(lambda lists: [*x for x in lists][:most])


@st.composite
def _rows_of(
    draw: st.DrawFn, pools: Sequence[Any], ends: Sequence[Any], fewest: int, most: int
) -> Rows:
    """Rows with a cell from most of the pools, and then one from each of the ends."""
    drawn = draw(lists_of(st.tuples(*map(st.sampled_from, [*pools, *ends])), fewest, most))
    # Drawn last, so that shrinking can drop a column and leave the other cells as they are.
    kept = [n for n in range(len(pools)) if draw(st.integers(0, 7))] or [0]
    return [[*(row[n] for n in kept), *row[len(pools) :]] for row in drawn]


@st.composite
def _tables_of(
    draw: st.DrawFn, classes: Sequence[Any], supports: Supports, max_rows: int, max_columns: int
) -> Table:
    if supports.numeric and supports.categorical and not supports.mixed:
        numeric = draw(st.booleans())
        supports = evolve(supports, numeric=numeric, categorical=not numeric)
    pools = draw(st.lists(column_values(supports), min_size=1, max_size=max_columns))
    if supports.blanks and draw(st.integers(0, 3)):
        pools = [[*pool, *[None] * (len(pool) // 4 + 1)] for pool in pools]
    amounts = draw(st.sampled_from([(1,), *WEIGHTS])) if supports.weights else (1,)
    drawn = draw(_rows_of(pools, [classes, amounts], supports.min_rows, max_rows))
    *cells, labels, weights = map(list, zip(*drawn))
    columns = {f"x{n}": column for n, column in enumerate(cells)}
    categorical = [
        name for name in columns if str in map(type, columns[name]) or not supports.numeric
    ]
    return draw(_printed_as_a_call(spelt_table(columns, labels, supports, categorical, weights)))


def _printed_as_a_call(table: Table) -> st.SearchStrategy[Table]:
    """Hypothesis prints what `builds` makes as the call that made it, which can be pasted."""
    given: dict[str, Any] = {"columns": table.to_columns(), "labels": table.labels}
    if (table.weights != 1).any():
        given["weights"] = table.weights.tolist()
    coded = [c.name for c in table.columns if any(type(v) is not str for v in c.categories)]
    if coded:
        given["categorical"] = coded

    def make(**given: Any) -> Table:
        return Table.from_columns(**given)

    make.__name__ = "pt.Table.from_columns"
    return st.builds(make, **{name: st.just(value) for name, value in given.items()})
