"""Where growth stops, and what never changes a tree."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.testing.strategies import recipes
from tests.generators import any_tables, unlimited_recipes
from tests.known import rearranged, shape, table_of, tables_at_nodes


def test_an_empty_branch_answers_as_its_parent():
    table = pt.Table.from_columns({"x": list("pqq")}, list("abb"), categories={"x": "pqr"})
    tree = pt.grow(table)
    assert tree.root.children[2] == pt.Leaf("b", (0, 0), "empty")
    assert pt.predict_proba(tree, {"x": ["r"]})[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"max_depth": 0}, "max_depth"),
        ({"min_leaf": 2.01}, "min_leaf"),
        ({"min_gain": 1.01}, "min_gain"),
    ],
)
def test_a_leaf_records_the_limit_that_stopped_it(limit, reason):
    table = table_of("AB", [2, 2], x=[0, 1])
    assert pt.grow(table, pt.ID3.replace(**limit)).root == pt.Leaf("A", (2, 2), reason)
    assert pt.grow(table, pt.ID3.replace(max_depth=1, min_leaf=2, min_gain=1)).n_leaves == 2
    assert pt.grow(table_of("AB", x=[0, None]), pt.ID3.replace(**limit)).root.reason == "exhausted"


@given(any_tables(), unlimited_recipes())
def test_a_node_is_a_leaf_just_when_it_is_empty_pure_or_exhausted(table, recipe):
    whole = dict(zip(table.row_names, table.weights))
    for node, part in tables_at_nodes(pt.grow(table, recipe), table):
        pure = len(set(part.labels)) == 1
        n_rows = sum(weight / whole[name] for name, weight in zip(part.row_names, part.weights))
        varies = any(len(set(cells) - {None}) > 1 for cells in part.to_columns().values())
        reason = "empty" if not len(part) else "pure" if pure else "exhausted"
        if not len(part) or pure or not varies or n_rows <= 1 + pt.TOLERANCE:
            assert node == pt.Leaf(node.label, part.class_weights, reason)
        else:
            assert isinstance(node, pt.Branch)


@given(any_tables(blanks=False), unlimited_recipes())
def test_conflict_free_rows_are_fitted_exactly(table, recipe):
    rows = list(zip(*table.to_columns().values()))
    table = rearranged(table, [rows.index(row) for row in rows])
    assert pt.predict(pt.grow(table, recipe), table) == table.labels


@given(any_tables(), recipes(limits=True), st.randoms())
def test_row_order_does_not_matter(table, recipe, random):
    shuffled = rearranged(table, random.sample(range(len(table)), len(table)))
    one, other = pt.fit(table, recipe), pt.fit(shuffled, recipe)
    assert shape(one) == shape(other)
    if not table.source.has_blanks and not (table.weights % 1).any():
        assert one == other


@given(any_tables(blanks=False, weights=False), recipes(limits=True), st.data())
def test_weight_k_equals_k_copies(table, recipe, data):
    weights = [1, *(data.draw(st.sampled_from([0, 1, 2, 3, 12])) for _ in range(len(table) - 1))]
    copies = np.repeat(range(len(table)), weights)
    weighted = rearranged(table, list(range(len(table))), weights)
    if isinstance(recipe.prune, pt.CostComplexity):  # Folds deal the rows as they are given.
        recipe = recipe.replace(prune=pt.CostComplexity(alpha=0.05))
    assert pt.fit(weighted, recipe) == pt.fit(rearranged(table, copies), recipe)


@given(any_tables(categorical=False), recipes(limits=True))
def test_an_increasing_transform_keeps_the_partition(table, recipe):
    def stretched(cells):
        order = sorted(set(cells) - {None})
        return [None if cell is None else (order.index(cell) - 2.5) ** 3 for cell in cells]

    columns = {name: stretched(cells) for name, cells in table.to_columns().items()}
    other = pt.Table.from_columns(columns, table.labels, table.weights)
    assert partition(table, recipe) == partition(other, recipe)


@given(any_tables(categorical=False, extreme_numbers=False))
def test_c45_does_not_depend_on_the_unit(table):
    nanometres = {
        name: [None if cell is None else cell * 1e9 for cell in cells]
        for name, cells in table.to_columns().items()
    }
    other = pt.Table.from_columns(nanometres, table.labels, table.weights)
    assert partition(table, pt.C45) == partition(other, pt.C45)


def partition(table, recipe):
    return [part.row_names for _, part in tables_at_nodes(pt.grow(table, recipe), table)]


def test_two_halves_of_blank_rows_count_as_one_row_and_are_not_split():
    table = table_of("ccab", p=[0, 1, None, None], q=[None, None, 0, 1])
    halves = pt.split(table, pt.Threshold("p", 0.5))[0].part([1, 2])
    assert pt.grow(halves).root == pt.Leaf("a", (0.5, 0.5, 0), "exhausted")


def test_a_branch_keeps_the_gain_that_won():
    assert round(pt.grow(pt.datasets.load("watermelon-2.0-alpha")).root.gain, 3) == 0.424


@pytest.mark.parametrize("unit", [1e-20, 1e20])
def test_a_tied_majority_is_relative_to_the_nodes_weight(unit):
    def label(extra):
        return pt.grow(table_of("ab", [unit, unit * (1 + extra)], x=[0, 0])).root.label

    assert (label(1e-13), label(1e-11)) == ("a", "b")
