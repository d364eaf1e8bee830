"""Regression trees: small cases with exact answers, invariances, and scikit-learn."""

import math
import pickle
from datetime import date

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

import puretree as pt
from puretree import REGRESSION
from puretree.fast.shortcuts import Fast
from tests.generators import regression_tables
from tests.known import shape, table_of, tables_at_nodes

LI_HANG = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]


def in_order(y, weights=None):
    return table_of(y, weights, x=range(1, len(y) + 1))


def cuts(tree):
    return [node.test.value for _, node in pt.walk(tree) if isinstance(node, pt.Branch)]


def means(tree):
    return [node.label for _, node in pt.walk(tree) if isinstance(node, pt.Leaf)]


@pytest.fixture
def recipe(either_way):
    return REGRESSION


def test_li_hangs_stump(recipe):
    tree = pt.grow(in_order(LI_HANG), recipe.replace(max_depth=1))
    assert cuts(tree) == [6.5]
    assert means(tree) == pytest.approx([1871 / 300, 713 / 80], rel=1e-15)
    squared_errors = [10 * stage.cost for stage in pt.cost_complexity_path(tree)]
    assert squared_errors == pytest.approx([231601 / 120000, 19.11421])


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        ([1e9] * 4 + [1e9 + 1] * 2, [4.5]),
        *(([0, 0, 0, 0, size, size], [4.5]) for size in (1e-8, 1e-170, 5e-324, 1e160, -1e300)),
        ([0, 0, 1e-9, 1e-9, 1e9, 1e9], [4.5, 2.5]),
        ([0, 0, 0, 1e-170, 1e200, 1e200], [4.5, 3.5]),
        ([1.1] * 7, []),
        ([0.1] * 7, []),
    ],
)
def test_no_offset_or_unit_hides_a_cut_and_equal_values_stay_exact(recipe, y, expected):
    tree = pt.grow(in_order(y), recipe)
    assert cuts(tree) == expected
    assert pt.predict(tree, in_order(y)) == y
    assert pt.from_json(pt.to_json(tree)) == tree


@pytest.mark.parametrize("size", [1e-170, 1e-8, 1e160])
def test_pruning_keeps_a_real_step_of_any_size(size):
    table = in_order([0.0] * 30 + [size] * 10)
    tree = pt.fit(table, REGRESSION)
    assert cuts(tree) == cuts(pt.post_prune(tree, table)) == [30.5]
    assert cuts(pt.cost_complexity_prune(pt.from_json(pt.to_json(tree)), 0)) == [30.5]
    assert pt.importances(tree) == {"x": 1}


def test_weights(recipe):
    tree = pt.grow(in_order([0, 4, 7], [1, 2, 9]), recipe.replace(max_depth=1))
    assert (cuts(tree), means(tree)) == ([2.5], pytest.approx([8 / 3, 7]))


def test_blanks(recipe):
    table = table_of([0, 0, 6, 12], x=[1, 2, 3, None])
    assert pt.gain(table, pt.Threshold("x", 2.5), recipe) == pytest.approx(6)
    tree = pt.grow(table, recipe.replace(max_depth=1))
    assert pt.predict(tree, {"x": [2, 3, None]}) == pytest.approx([3, 7.5, 4.5])
    assert pt.explain_row(tree, {"x": None}).label == pytest.approx(4.5)


def test_categories_are_ordered_by_mean_unless_a_least_leaf_forbids_that_cut(recipe):
    plain = pt.best_split(table_of([1, 8, 2, 10], x=list("abcd")), recipe)
    limited = pt.best_split(table_of([0, 4, 4, 10], x=list("abbc")), recipe.replace(min_leaf=2))
    assert plain.test.first == limited.test.first == ("a", "c")
    assert limited.gain == pytest.approx((51 - 50) / 4)


def test_the_pruning_path():
    path = pt.cost_complexity_path(pt.grow(in_order([7, 1, 15, 1, 11]), REGRESSION))
    assert [stage.n_leaves for stage in path] == [5, 4, 1]
    assert [5 * stage.alpha for stage in path] == pytest.approx([0, 18, 134 / 3])


def test_validation_pruning_goes_by_squared_error():
    tree = pt.post_prune(pt.grow(in_order([0, 4]), REGRESSION), in_order([2, 3]))
    [decision] = tree.decisions
    assert (decision.figure, decision.verdict) == ("squared error", "pruned")
    assert (decision.before, decision.after) == pytest.approx((2.5, 0.5))


def test_evaluation_stands_beside_the_mean():
    result = pt.evaluate(in_order([0, 4]), REGRESSION.replace(prune=None), test=in_order([1, 7]))
    assert (result.rmse, result.mae, result.r2) == pytest.approx((math.sqrt(5), 2, 1 - 5 / 9))
    assert (result.baseline.rmse, result.baseline.mae) == pytest.approx((math.sqrt(13), 3))


@given(
    regression_tables(),
    st.sampled_from([2.0**-600, 2.0**-30, 1, 2.0**500]),
    st.sampled_from([0, 2**40]),
)
def test_shifting_or_scaling_the_target_changes_no_test(table, scale, shift):
    moved = pt.Table.from_columns(table, [(y + shift) * scale for y in table.labels], table.weights)
    trees = pt.grow(table, REGRESSION), pt.grow(evolve(moved, shortcuts=Fast()), REGRESSION)
    one, other = ([test for test, _ in shape(tree)] for tree in trees)
    assert one == other


@given(regression_tables())
def test_a_tree_survives_saving_and_pickling(table):
    tree = pt.grow(table, REGRESSION)
    assert pt.from_json(pt.to_json(tree)) == pickle.loads(pickle.dumps(tree)) == tree


@pytest.mark.parametrize(
    "settings", [{"min_samples_leaf": 5}, {"max_leaf_nodes": 9}, {"max_depth": 4}]
)
@pytest.mark.parametrize("seed", range(3))
def test_it_equals_scikit_learn_node_for_node(settings, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(300, 4)).astype(np.float32).astype(float)
    y = X[:, 0] * X[:, 1] + np.sin(3 * X[:, 2]) + random.normal(size=300)
    weights = None if "min_samples_leaf" in settings else random.uniform(0.5, 2, 300)
    model = DecisionTreeRegressor(random_state=0, **settings).fit(X, y, weights)
    names = {
        "min_samples_leaf": "min_leaf",
        "max_leaf_nodes": "max_leaves",
        "max_depth": "max_depth",
    }
    table = pt.Table.from_columns(X, y, weights)
    tree = pt.grow(table, REGRESSION.replace(**{names[k]: v for k, v in settings.items()}))

    reached = model.decision_path(X).toarray().T
    theirs = {frozenset(rows.nonzero()[0].tolist()) for rows in reached}
    assert {frozenset(part.rows.tolist()) for _, part in tables_at_nodes(tree, table)} == theirs
    assert pt.predict(tree, X) == pytest.approx(model.predict(X))
    ours, path = pt.cost_complexity_path(tree), model.cost_complexity_pruning_path(X, y, weights)
    assert [stage.alpha for stage in ours] == pytest.approx(path.ccp_alphas)
    assert [stage.cost for stage in ours] == pytest.approx(path.impurities)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (["a", "b"], "not a number"),
        ([date.min, date.max], "not a number"),
        ([True, False], "not a number"),
        ([1, math.inf], "holds inf"),
        ([2**60, 2**60 + 1], "too close together"),
    ],
)
def test_a_target_that_is_not_numbers_is_refused(y, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.fit(in_order(y), REGRESSION)


def test_the_recipe_decides_how_the_target_is_read():
    fractions, many = in_order([0.5, 2.0]), in_order(range(2001))
    for table in fractions, many:
        assert pt.grow(table, REGRESSION.replace(max_depth=1)).classes == ()
        with pytest.raises(pt.PureTreeError, match="REGRESSION"):
            pt.grow(table)
    declared = pt.Table.from_columns({"x": [1, 2]}, [0.5, 2.0], classes=[0.5, 2.0])
    assert pt.grow(declared).classes == (0.5, 2.0)
    assert pt.grow(in_order([1.0, 2.0])).classes == (1, 2)


def test_what_has_no_meaning_says_so():
    tree = pt.grow(table := in_order([0, 4]), REGRESSION)
    for call in (
        lambda: pt.predict_proba(tree, table),
        lambda: pt.collapse(tree),
        lambda: pt.error_prune(tree, table),
    ):
        with pytest.raises(pt.PureTreeError, match="regression tree"):
            call()


def test_the_working_is_shown():
    table = in_order([0, 0, 6])
    text = pt.working_text(
        pt.explain(pt.grow(table, REGRESSION), table), arithmetic=True, column="x"
    )
    assert "mean 2; variance = (squared errors about 2: 24.0000) / 3 = 8.0000" in text
    assert "ratio" not in text
    assert [gain for _, gain in pt.thresholds(table, "x", REGRESSION)] == pytest.approx([2, 8])


def test_huge_targets_on_both_sides_of_the_change_of_unit_still_compare(recipe):
    y = [0, 1e120, 1e120, 3e122]
    assert cuts(pt.grow(in_order(y), recipe)) == [3.5, 1.5]
    assert pt.gain(in_order(y), pt.Threshold("x", 3.5), recipe) > 0


@pytest.mark.parametrize("seed", range(40))
def test_a_huge_offset_does_not_change_the_winning_subset(recipe, seed):
    random = np.random.default_rng(seed)
    kind, y = random.choice(list("pqrstu"), 20), random.integers(0, 3, 20)
    near, far = (pt.best_split(table_of(y + offset, kind=kind), recipe) for offset in (0.0, 1.7e15))
    assert near.test == far.test
