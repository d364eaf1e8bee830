"""CART against scikit-learn, run live, and its subsets against brute force."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from tests.known import table_of, tables_at_nodes
from tests.oracle import assert_follows_the_rules

BUNDLED = "iris", "wine", "breast_cancer", "digits"


def data(source):
    """Rows that float32 holds exactly, so that both learners see the same values."""
    if source in BUNDLED:
        X, y = getattr(datasets, f"load_{source}")(return_X_y=True)
    else:
        X, y = datasets.make_classification(
            300, 6, n_informative=4, n_classes=2 + source % 3, random_state=source
        )
    return X.astype(np.float32).astype(float), y


@pytest.mark.parametrize("source", [*BUNDLED, *range(6)])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_every_node_splits_as_scikit_learn_would(source, criterion):
    X, y = data(source)
    table, recipe = pt.Table.from_columns(X, y), pt.CART.replace(impurity=getattr(pt, criterion))
    for node, part in tables_at_nodes(pt.grow(table, recipe), table):
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1, random_state=0)
        theirs = stump.fit(X[part.rows], y[part.rows]).tree_
        assert (theirs.node_count == 1) == isinstance(node, pt.Leaf)
        if isinstance(node, pt.Branch):
            ours = sum(sum(c.weights) * recipe.impurity(c.weights) for c in node.children)
            assert ours == pytest.approx(theirs.impurity[1:] @ theirs.n_node_samples[1:], abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_with_no_ties_the_partition_and_path_are_scikit_learns(seed, criterion):
    X, y = data(seed)
    weights = np.random.default_rng(seed).integers(500, 2000, len(y))  # These leave no ties.
    limits = {"max_depth": 5, "min_weight_fraction_leaf": 12_000.5 / weights.sum()}
    model = DecisionTreeClassifier(criterion=criterion, random_state=0, **limits)
    impurity = getattr(pt, criterion)
    table = pt.Table.from_columns(X, y, weights)
    tree = pt.grow(table, pt.CART.replace(impurity=impurity, max_depth=5, min_leaf=12_000.5))

    reached = model.fit(X, y, weights).decision_path(X).toarray().T
    assert {frozenset(part.rows) for _, part in tables_at_nodes(tree, table)} == {
        frozenset(rows.nonzero()[0]) for rows in reached
    }

    path, ours = (
        model.cost_complexity_pruning_path(X, y, weights),
        pt.cost_complexity_path(tree, impurity),
    )
    assert [stage.alpha for stage in ours] == pytest.approx(path.ccp_alphas, abs=1e-12)
    assert [stage.cost for stage in ours] == pytest.approx(path.impurities, abs=1e-12)
    middle = ours[len(ours) // 2]
    model.set_params(ccp_alpha=middle.alpha + 1e-9).fit(X, y, weights)
    pruned = pt.cost_complexity_prune(tree, middle.alpha, impurity)
    assert pruned.n_leaves == middle.n_leaves == model.get_n_leaves()
    assert pt.predict_proba(pruned, X) == pytest.approx(model.predict_proba(X))
    assert list(pt.importances(pruned, impurity).values()) == pytest.approx(
        model.feature_importances_
    )


@given(
    st.lists(
        st.tuples(st.sampled_from("abcdefg"), st.integers(0, 2), st.integers(1, 4)),
        min_size=1,
        max_size=25,
    ),
    st.sampled_from([2, 3]),
    st.sampled_from([0, 3, 6]),
)
def test_the_best_subset_is_brute_forces(rows, n_classes, min_leaf):
    values, labels, weights = zip(*((v, k % n_classes, w) for v, k, w in rows))

    def mass(side):
        counts = [
            sum(w for v, y, w in zip(values, labels, weights) if v in side and y == k)
            for k in range(3)
        ]
        return sum(counts), sum(counts) - sum(c * c for c in counts) / sum(counts)

    present, gains = set(values), []
    for side in (set(s) for n in range(1, len(present)) for s in combinations(present, n)):
        (size, left), (other, right) = mass(side), mass(present - side)
        if min(size, other) >= min_leaf:
            gains.append((mass(present)[1] - left - right) / sum(weights))
    choice = pt.best_split(table_of(labels, weights, x=values), pt.CART.replace(min_leaf=min_leaf))
    assert (choice and choice.gain) == (pytest.approx(max(gains), abs=1e-12) if gains else None)


@pytest.mark.parametrize(("n_values", "n_classes"), [(12, 4), (13, 2), (13, 4), (40, 20)])
def test_many_values_follow_the_stated_method(n_values, n_classes):
    random = np.random.default_rng(n_values)
    columns = {name: random.integers(0, n_values, 400).astype(str) for name in "pq"}
    table, recipe = (
        pt.Table.from_columns(columns, random.integers(0, n_classes, 400)),
        pt.CART.replace(max_depth=2),
    )
    assert_follows_the_rules(pt.grow(table, recipe), table, recipe)


def test_categories_need_no_encoding():
    table = table_of("ABAB", colour=list("红绿蓝黄"))
    assert pt.grow(table).n_leaves == 4
    assert pt.to_nested(pt.fit(table, pt.CART)) == {
        "attribute": "colour",
        "subset": ["红", "蓝"],
        "branches": {"in": "A", "not in": "B"},
    }


@pytest.mark.parametrize(("weights", "first"), [([1, 2], "b"), ([2, 1], "abd"), ([1, 1], "abd")])
def test_an_absent_category_goes_to_the_heavier_side(weights, first):
    table = pt.Table.from_columns({"x": ["b", "c"]}, [0, 1], weights, categories={"x": "abcd"})
    assert pt.best_split(table, pt.CART).test.first == tuple(first)


@pytest.mark.usefixtures("either_way")
def test_which_tied_subset_wins_does_not_depend_on_another_column():
    # Both {p} and {r} part from the rest equally well. The other column has a light category.
    kind, idle = list("ppqqrr"), list("uvvwvv")
    recipe = pt.CART.replace(min_leaf=2)
    tables = table_of("aaabbb", kind=kind), table_of("aaabbb", kind=kind, idle=idle)
    assert [pt.best_split(table, recipe).test.second for table in tables] == [("r",)] * 2


@pytest.mark.usefixtures("either_way")
def test_ranked_categories_are_cut_only_along_their_order():
    sizes = pd.Categorical(["S", "M", "L", "L"], ["XS", "S", "M", "L", "XL"], ordered=True)
    test = pt.best_split(table_of("abaa", size=sizes), pt.CART).test
    assert (test.first, test.second) == (("XS", "S", "M"), ("L", "XL"))


@pytest.mark.parametrize(("weights", "first"), [([2, 1], ("S", "M")), ([1, 2], ("S",))])
def test_an_absent_rank_between_the_two_sets_joins_the_heavier(weights, first):
    sizes = pd.Categorical(["S", "L"], ["S", "M", "L"], ordered=True)
    assert pt.best_split(table_of("ab", weights, size=sizes), pt.CART).test.first == first
