"""Three things that are true of every decision tree, whatever the table.

Hypothesis makes up small tables, with blanks and weights, and tries to find one that breaks each.
"""

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

import puretree as pt
from puretree.testing import Supports, strategies
from tests.known import numbered_labels

# Whole numbers as labels suit every recipe: most take them as classes, and regression as amounts.
tables = strategies.tables(Supports(blanks=True, weights=True), max_rows=16).map(numbered_labels)
recipes = st.sampled_from([pt.ID3, pt.GAIN_RATIO, pt.GINI, pt.CART, pt.REGRESSION])


def every_test(table, recipe):
    return [test for column in table.columns for test in recipe.tests(table, column.name)]


def leaves_with_rows(node, table):
    if isinstance(node, pt.Leaf):
        yield node, table
    else:
        for child, part in zip(node.children, pt.split(table, node.test)):
            yield from leaves_with_rows(child, part)


@given(tables, recipes)
def test_gain_is_non_negative(table, recipe):
    """No test leaves the rows more mixed, on average, than it found them."""
    for test in every_test(table, recipe):
        assert pt.gain(table, test, recipe) >= -pt.TOLERANCE


@given(tables, recipes)
def test_partitions_are_exhaustive(table, recipe):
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
def test_leaves_are_pure_or_exhausted(table, recipe):
    """Growth stops only where the rows agree, or where nothing is left to ask them."""
    whole = dict(zip(table.row_names, table.weights))
    for _, rows in leaves_with_rows(pt.grow(table, recipe).root, table):
        is_pure = len(set(rows.labels)) <= 1
        no_column_varies = all(
            len(set(cells) - {None}) <= 1 for cells in rows.to_columns().values()
        )
        # Blanks can bring a leaf slivers of several rows that add up to no more than one.
        n_rows = sum(weight / whole[name] for name, weight in zip(rows.row_names, rows.weights))
        assert is_pure or no_column_varies or n_rows <= 1 + pt.TOLERANCE
