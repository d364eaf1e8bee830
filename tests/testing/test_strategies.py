"""The public strategies reach the hard tables, and their counterexamples can be pasted."""

import pytest
from hypothesis import Phase, find, given, settings

import puretree as pt
from puretree.testing import Supports
from puretree.testing.strategies import regression_tables, rows, tables

ALL = Supports(blanks=True, weights=True)


def test_rows_shrink_to_the_plainest():
    assert find(rows(), lambda found: len(found) > 1) == [["a", "A"], ["a", "A"]]


@pytest.mark.parametrize(
    "is_wanted",
    [
        lambda table: None in table.column(table.columns[0].name),
        lambda table: (table.weights % 1).any(),
        lambda table: len({column.kind for column in table.columns}) == 2,
        lambda table: pt.grow(table).depth > 2,
    ],
)
def test_tables_reach(is_wanted):
    unshrunk = settings(max_examples=500, phases=[Phase.generate])
    assert is_wanted(find(tables(ALL), is_wanted, settings=unshrunk))


@given(regression_tables(ALL))
def test_a_regression_table_has_a_mean(table):
    mean = (table.weights * table.labels).sum() / table.weight
    assert pt.grow(table, pt.REGRESSION).root.label == pytest.approx(mean)


def test_a_counterexample_can_be_pasted():
    seen = []

    @given(tables(ALL, max_rows=4, max_columns=2))
    def has_one_leaf(table):
        seen.append(table)
        assert pt.grow(table).n_leaves == 1

    with pytest.raises(AssertionError) as failure:
        has_one_leaf()
    printed = failure.value.__notes__[0].partition("has_one_leaf")[2]
    assert len(seen[-1]) == 2
    assert eval(f"dict{printed}") == {"table": seen[-1]}
