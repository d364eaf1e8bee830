"""Growing within a budget of leaves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from puretree.testing.strategies import recipes
from tests.generators import any_tables
from tests.known import table_of

ORDERS = st.sampled_from(["best", "breadth", "depth"])


def cuts(y, **limits):
    tree = pt.grow(table_of(y, x=range(1, len(y) + 1)), pt.REGRESSION.replace(**limits))
    return [node.test.value for _, node in pt.walk(tree) if isinstance(node, pt.Branch)]


@given(any_tables(), recipes(limits=True), ORDERS, st.integers(1, 5))
def test_a_large_enough_budget_gives_the_recursions_tree_and_a_small_one_is_kept(
    table, recipe, order, few
):
    tree = pt.grow(table, recipe)
    assert pt.grow(table, recipe.replace(max_leaves=tree.n_leaves, order=order)) == tree
    assert pt.grow(table, recipe.replace(max_leaves=few, order=order)).n_leaves <= few


def test_best_first_ranks_by_the_fall_in_the_whole_trees_impurity():
    assert cuts([0, 4, 20, 20, 23, 23], max_leaves=3) == [2.5, 4.5]
    assert cuts([0, 4, 20, 20, 23, 23], max_leaves=3, max_depth=1) == [2.5]


def test_the_three_orders():
    y = [0, 1, 10, 11, 100, 100, 200, 300]
    assert cuts(y, max_leaves=4, order="best") == [6.5, 4.5, 7.5]
    y = [0, 1, 10, 11, 100, 101, 110, 111]
    assert cuts(y, max_leaves=4, order="breadth") == [4.5, 2.5, 6.5]
    assert cuts(y, max_leaves=4, order="depth") == [4.5, 2.5, 1.5]


def test_a_split_with_too_many_branches_is_passed_over():
    # Below 清晰 the best test has three branches, and below 稍糊 it has two.
    tree = pt.fit(pt.datasets.load("watermelon-2.0"), pt.ID3.replace(max_leaves=4))
    _, clear, blurred = tree.root.children
    assert (clear.reason, blurred.test.column) == ("max_leaves", "触感")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("budget", [2, 7, 15])
def test_it_makes_scikit_learns_splits(criterion, budget):
    random = np.random.default_rng(budget)
    X = random.normal(size=(400, 4)).astype(np.float32).astype(float)
    y, weights = (X[:, 0] * X[:, 1] + X[:, 2] > random.normal(size=400)), random.uniform(1, 2, 400)
    model = DecisionTreeClassifier(criterion=criterion, max_leaf_nodes=budget).fit(X, y, weights)
    recipe = pt.CART.replace(impurity=getattr(pt, criterion), max_leaves=budget)
    tree = pt.grow(pt.Table.from_columns(X, y, weights), recipe)
    assert pt.predict_proba(tree, X) == pytest.approx(model.predict_proba(X))
