"""Three things that are true of every decision tree, whatever the table.

Hypothesis makes up small tables, and tries to find one that breaks each. They come first for ID3
on plain rows, such as [["a", "b", "A"], ["c", "b", "B"]], where the last cell is the label.
"""

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

import puretree as pt
from puretree.testing import Supports, strategies
from tests.known import numbered_labels


def as_table(rows):
    *columns, labels = zip(*rows)
    return pt.Table.from_columns({f"x{n}": cells for n, cells in enumerate(columns)}, labels)


def as_rows(table):
    return [list(row) for row in zip(*table.to_columns().values(), table.labels)]


def every_test(table, recipe=pt.ID3):
    return [test for column in table.columns for test in recipe.tests(table, column.name)]


def rows_at_leaves(node, table):
    if isinstance(node, pt.Leaf):
        yield table
    else:
        for child, part in zip(node.children, pt.split(table, node.test)):
            yield from rows_at_leaves(child, part)


@given(strategies.rows())
def test_gain_is_non_negative(rows):
    """No test leaves the rows more mixed, on average, than it found them."""
    table = as_table(rows)
    for test in every_test(table):
        assert pt.gain(table, test) >= -pt.TOLERANCE  # Floats can round a zero to -1e-16.


@given(strategies.rows())
def test_partitions_are_exhaustive(rows):
    """Put the parts together again, and you have the rows: none lost, and none twice."""
    table = as_table(rows)
    for test in every_test(table):
        together = [*as_rows(part) for part in pt.split(table, test)]
        assert sorted(together) == sorted(rows)


@given(strategies.rows())
def test_leaves_are_pure_or_exhausted(rows):
    """At a leaf the rows agree on the label, or else on everything that could be asked."""
    table = as_table(rows)
    for here in map(as_rows, rows_at_leaves(pt.grow(table).root, table)):
        labels, cells = {row[-1] for row in here}, {tuple(row[:-1]) for row in here}
        assert len(labels) <= 1 or len(cells) == 1


# Now the same three with numbers, blanks, weights and other recipes.

# Whole numbers as labels suit every recipe: most take them as classes, and regression as amounts.
tables = strategies.tables(Supports(blanks=True, weights=True), max_rows=16).map(numbered_labels)
recipes = st.sampled_from([pt.ID3, pt.GAIN_RATIO, pt.GINI, pt.CART, pt.REGRESSION])


@given(tables, recipes)
def test_any_gain_is_non_negative(table, recipe):
    """It holds for Gini and for variance too, and when blank rows are left out of the score."""
    for test in every_test(table, recipe):
        assert pt.gain(table, test, recipe) >= -pt.TOLERANCE


@given(tables, recipes)
def test_any_partitions_are_exhaustive(table, recipe):
    """A row with a value goes down one branch. A blank row is shared out, and none is lost."""
    for test in every_test(table, recipe):
        pieces = {name: [] for name in table.row_names}
        for part in pt.split(table, test):
            for name, weight in zip(part.row_names, part.weights):
                pieces[name].append(weight)

        for name, weight, value in zip(table.row_names, table.weights, table.column(test.column)):
            assert sum(pieces[name]) == approx(weight)
            assert value is None or len(pieces[name]) == 1


@given(tables, recipes)
def test_any_leaves_are_pure_or_exhausted(table, recipe):
    """Growth stops only where the rows agree, or where nothing is left to ask them."""
    whole = dict(zip(table.row_names, table.weights))
    for rows in rows_at_leaves(pt.grow(table, recipe).root, table):
        is_pure = len(set(rows.labels)) <= 1
        no_column_varies = all(
            len(set(cells) - {None}) <= 1 for cells in rows.to_columns().values()
        )
        # Blanks can bring a leaf slivers of several rows that add up to no more than one.
        n_rows = sum(weight / whole[name] for name, weight in zip(rows.row_names, rows.weights))
        assert is_pure or no_column_varies or n_rows <= 1 + pt.TOLERANCE
