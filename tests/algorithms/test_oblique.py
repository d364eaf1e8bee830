"""Oblique trees."""

import math

import numpy as np
import pytest
from hypothesis import given
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import puretree as pt
from puretree.algorithms.oblique import fisher
from tests.generators import any_tables
from tests.known import rearranged, shape, shortcuts_above, table_of, tables_at_nodes


def diagonal(n_rows=80, seed=0):
    x = np.random.default_rng(seed).uniform(-1, 1, (n_rows, 2))
    x = x[abs(x[:, 0] + 2 * x[:, 1]) > 0.3]
    return x, x[:, 0] + 2 * x[:, 1] > 0


def test_one_sum_parts_what_needs_a_staircase():
    table = pt.Table.from_columns(*diagonal())
    tree = pt.grow(table, pt.OBLIQUE)
    assert (tree.n_leaves, pt.predict(tree, table)) == (2, table.labels)
    assert pt.grow(table).n_leaves > 3
    [[first, second]] = LinearDiscriminantAnalysis().fit(*diagonal()).coef_
    assert dict(tree.root.test.terms) == pytest.approx({"x0": first / second, "x1": 1}, abs=0.005)


def test_fishers_direction_is_scikit_learns():
    X, y = load_iris(return_X_y=True)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    ours, [theirs] = (
        fisher(X, y == 2, np.full(150, 1 / 150)),
        LinearDiscriminantAnalysis().fit(X, y == 2).coef_,
    )
    assert (
        ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs) > 0.99
    )  # The ridge bends it.


def test_the_printed_test_is_the_one_used():
    table = pt.Table.from_columns(*load_wine(return_X_y=True))
    test, columns = pt.grow(table, pt.OBLIQUE).root.test, table.to_columns()
    rows = [dict(zip(columns, row)) for row in zip(*columns.values())]
    assert [int(not eval(str(test), row)) for row in rows] == table.branches(test).tolist()
    assert all(float(f"{coefficient:.3g}") == coefficient for _, coefficient in test.terms)


def test_an_ordinary_test_wins_a_tie():
    table = table_of("aabb", p=[1, 2, 3, 4], q=[1, 2, 4, 3])
    assert pt.grow(table, pt.OBLIQUE).root.test == pt.Threshold("p", 2.5)


def test_neither_a_columns_unit_nor_the_order_of_rows_matters():
    X, y = load_iris(return_X_y=True)
    table, scaled = pt.Table.from_columns(X, y), pt.Table.from_columns(X * [1e6, 1, 1e-3, 10], y)
    tree, other = pt.grow(table, pt.OBLIQUE), pt.grow(scaled, pt.OBLIQUE)
    assert [part.row_names for _, part in tables_at_nodes(tree, table)] == [
        part.row_names for _, part in tables_at_nodes(other, scaled)
    ]
    assert shape(pt.grow(rearranged(table, list(range(150))[::-1]), pt.OBLIQUE)) == shape(tree)


@pytest.mark.parametrize("copies", [1, 20])
def test_a_blank_in_the_sum_is_a_blank(copies):
    tree = pt.grow(pt.Table.from_columns(*diagonal()), pt.OBLIQUE)
    rows = {"x0": [None, 1.0, math.inf] * copies, "x1": [1.0, None, -math.inf] * copies}
    whole = np.divide(tree.root.weights, sum(tree.root.weights))
    assert pt.predict_proba(tree, rows) == pytest.approx(np.tile(whole, (3 * copies, 1)))


def test_the_direction_is_a_part_of_the_recipe():
    recipe = pt.OBLIQUE.replace(direction=lambda x, inside, weights: [1, 1])
    table = table_of("aabb", p=[0, 2, 1, 3], q=[2, 0, 3, 1])
    assert str(pt.grow(table, recipe).root.test) == "p + q <= 3"


@given(any_tables(categorical=False))
def test_any_table_gives_a_tree_that_is_saved_and_predicts_alike(table):
    tree = pt.grow(table, pt.OBLIQUE)
    with shortcuts_above(0):
        assert pt.grow(table, pt.OBLIQUE) == tree
    assert pt.from_json(pt.to_json(tree)) == tree
    many = {name: cells * 33 for name, cells in table.to_columns().items()}
    assert pt.predict(tree, many) == pt.predict(tree, table) * 33


def test_an_empty_column_and_a_huge_integer():
    x, y = diagonal()
    columns = {"x0": x[:, 0], "x1": x[:, 1], "empty": np.full(len(y), np.nan)}
    tree = pt.grow(pt.Table.from_columns(columns, y), pt.OBLIQUE)
    for copies in 1, 20:
        rows = {"x0": [10**400, -(10**400)] * copies, "x1": [0, 0] * copies}
        assert pt.predict(tree, rows) == [True, False] * copies


def test_split_shares_out_a_row_with_a_blank_in_the_sum():
    table = table_of("abba", p=[0, 1, 1, 9], q=[0, 1, 1, None])
    parts = pt.split(table, pt.Oblique([("p", 1), ("q", 1)], 1))
    assert [part.weight for part in parts] == pytest.approx([4 / 3, 8 / 3])


def test_a_weight_acts_as_copies_in_the_direction():
    table = pt.Table.from_columns(*diagonal())
    weights = 1 + np.arange(len(table)) % 3 * 4
    weighted = rearranged(table, list(range(len(table))), weights)
    copies = rearranged(table, np.repeat(range(len(table)), weights))
    assert pt.grow(weighted, pt.OBLIQUE) == pt.grow(copies, pt.OBLIQUE)


def test_with_fewer_rows_than_columns_the_direction_is_still_fishers():
    random = np.random.default_rng(0)
    x, inside, weights = random.normal(size=(8, 30)), np.arange(8) < 3, np.full(8, 1 / 8)
    scatter = sum(rows.mean() * np.cov(x[rows].T, bias=True) for rows in (inside, ~inside))
    gap = x[inside].mean(axis=0) - x[~inside].mean(axis=0)
    assert (scatter + 0.01 * np.eye(30)) @ fisher(x, inside, weights) == pytest.approx(gap)
