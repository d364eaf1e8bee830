"""Regression trees and learners: ours, other libraries', and model-written homework."""

from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import puretree as pt
from puretree.sklearn import PureTreeRegressor
from puretree.testing import Supports, audit, check_learner
from puretree.testing.tables import seeded_tables
from tests.known import table_of
from tests.testing import peers
from tests.testing.test_audit import cut, kinds
from tests.testing.test_check import ours
from tests.testing.test_peers import recorded, why_not_judged

TABLE = peers.awkward_table(0, measured=True)
NUMBERS = TABLE.alone(["size", "count"])
X, Y = pd.DataFrame(NUMBERS.to_columns()), np.array(TABLE.labels)
EXHAUSTIVE = {"min_data_in_leaf": 1, "min_data_in_bin": 1, "feature_pre_filter": False}
MEAN, ERROR = "return sum(labels) / len(labels)", "sum((y - mean) ** 2 for y in ys)"


def test_our_trees_pass():
    supports = Supports(blanks=True, weights=True, labels_as="numbers")
    for table in islice(seeded_tables(supports, 0), 20):
        assert kinds(pt.to_nested(pt.grow(table, pt.REGRESSION)), table, pt.REGRESSION) == []


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e9, 1), (0, 1e-8), (0, 1e-170)])
def test_no_offset_or_scale_hides_a_fault(offset, scale):
    zero, one, nearly = (offset + scale * y for y in (0, 1, 1.0001))
    table = table_of([zero] * 4 + [one] * 2, x=range(1, 7))
    found = partial(kinds, table=table, recipe=pt.REGRESSION)
    assert found({"x": {"<=4.5": zero, ">4.5": one}}) == []
    assert found(cut("x", 4.5, zero, nearly)) == ["wrong_label"]
    assert found(cut("x", 3.5, zero, cut("x", 4.5, zero, one))) == ["worse"]
    assert found(offset + scale / 3) == ["should_split"]


def test_the_wrong_task_names_the_right_recipe():
    whole, words = table_of([0, 1, 5], x=[1, 1, 2]), table_of("aab", x=[1, 1, 2])
    regressor = DecisionTreeRegressor().fit([[1], [1], [2]], whole.labels)
    for tree in (
        regressor,
        export_text(regressor),
        pt.grow(whole, pt.REGRESSION),
        cut("x", 1, 0.5, 5),
    ):
        assert "REGRESSION" in why_not_judged(tree, whole, pt.CART)
    classifier = DecisionTreeClassifier().fit([[1], [1], [2]], whole.labels)
    for tree, table in (classifier, whole), (pt.grow(whole), whole), (cut("x", 1, "a", "b"), words):
        assert "CART" in why_not_judged(tree, table, pt.REGRESSION)


def test_scikit_learn():
    for settings in {}, {"max_leaf_nodes": 6}, {"min_samples_leaf": 3}:
        assert kinds(DecisionTreeRegressor(**settings).fit(X, Y), NUMBERS, pt.REGRESSION) == []
    shifted = pt.Table.from_columns(X, Y + 1e9)
    assert kinds(DecisionTreeRegressor().fit(X, Y + 1e9), shifted, pt.REGRESSION)
    by_medians = DecisionTreeRegressor(criterion="absolute_error").fit(X, Y)
    assert "judge it as absolute-error" in why_not_judged(by_medians, NUMBERS, pt.REGRESSION)
    assert kinds(by_medians, NUMBERS, pt.ABSOLUTE_ERROR) == []


def test_a_printed_mean_may_be_off_by_its_rounding_only():
    text = export_text(DecisionTreeRegressor().fit([[1], [1], [1], [2]], [0, 0, 1, 5]))
    table, tiny = (table_of([0, 0, k, 5 * k], x=[1, 1, 1, 2]) for k in (1, 1e-8))
    assert kinds(text, table, pt.REGRESSION) == []
    assert kinds(text.replace("0.33", "0.34"), table, pt.REGRESSION) == ["wrong_label"]
    assert "too rounded" in why_not_judged(text, tiny, pt.REGRESSION)


def test_rpart_as_recorded():
    text, moved = recorded("rpart-anova"), pt.Table.from_columns(TABLE.to_columns(), Y + 1e-5)
    assert kinds(text, TABLE, pt.REGRESSION) == []
    assert set(kinds(text, moved, pt.REGRESSION)) == {"wrong_label"}


def test_ydf_itself():
    ydf = pytest.importorskip("ydf")
    full = {"min_examples": 1, "max_depth": -1, "min_vocab_frequency": 1, "validation_ratio": 0.0}
    learner = ydf.CartLearner(label="y", task=ydf.Task.REGRESSION, **full)
    model = learner.train(pd.DataFrame(TABLE.to_columns()).assign(y=Y), verbose=0)
    assert kinds(model, TABLE, pt.REGRESSION) == []
    assert kinds(model, pt.Table.from_columns(TABLE.to_columns(), Y + 1e-4), pt.REGRESSION)


def test_a_lightgbm_dump():
    node = {"split_feature": 0, "threshold": 1.5, "decision_type": "<=", "missing_type": "None"}
    node |= {"default_left": True, "split_gain": 6, "internal_value": 2, "internal_count": 3}
    node |= {"left_child": {"leaf_value": 1.8}, "right_child": {"leaf_value": 2.1}}
    dump = {"objective": "regression", "feature_names": ["x"], "feature_infos": {}}
    dump["tree_info"], table = [{"tree_structure": node}], table_of([0, 1, 5], x=[1, 2, 3])
    report = audit(dump, table, pt.REGRESSION)
    assert (report.ok, report.nodes[0].kind) == (True, "shortfall")
    node["right_child"] = {"leaf_value": 2.11}
    assert kinds(dump, table, pt.REGRESSION) == ["wrong_label"]
    node["internal_value"] = 0
    assert "later round" in why_not_judged(dump, table, pt.REGRESSION)


def test_lightgbm_itself():
    lightgbm = pytest.importorskip("lightgbm")

    def fitted(frame=X, **settings):
        return lightgbm.LGBMRegressor(n_estimators=2, n_jobs=1, verbose=-1, **settings).fit(
            frame, Y
        )

    report = audit(fitted(**EXHAUSTIVE), NUMBERS, pt.REGRESSION)
    assert (report.ok, len(report.notes)) == (True, 1), report
    frame = pd.DataFrame(TABLE.to_columns()).astype({"kind": "category"})
    booster = fitted(frame, min_child_samples=4, min_data_per_group=1).booster_
    for model in booster, booster.dump_model():
        report = audit(model, TABLE, pt.REGRESSION)
        assert (report.ok, "shortfall" in str(report).splitlines()[0]) == (True, True), report
    shrunk = fitted(
        frame,
        min_child_samples=4,
        min_data_per_group=1,
        max_cat_to_onehot=1,
        cat_smooth=1,
        num_leaves=6,
    )
    assert audit(shrunk, TABLE, pt.REGRESSION).ok
    assert "cat_l2" in why_not_judged(shrunk.booster_.dump_model(), TABLE, pt.REGRESSION)
    penalised = fitted(reg_lambda=1, **EXHAUSTIVE).booster_
    for model in penalised, penalised.dump_model(), fitted(objective="l1"):
        assert why_not_judged(model, NUMBERS, pt.REGRESSION)
    assert "later round" in why_not_judged(booster.dump_model(1, 1), TABLE, pt.REGRESSION)


def checked(tmp_path, name, right="", wrong="", **options):
    text = (Path(__file__).with_name("styles") / f"{name}.py.txt").read_text()
    assert right in text
    (path := tmp_path / f"{name}.py").write_text(text.replace(right, wrong))
    return check_learner(path, pt.REGRESSION, supports={"categorical": False}, **options)


@pytest.mark.parametrize(
    ("name", "habits"),
    [
        ("least_squares", ""),
        ("in_action", "min-fall"),
        ("mean_nodes", "splits-pure-nodes"),
    ],
)
def test_a_correct_learner_passes(name, habits, tmp_path):
    report = checked(tmp_path, name, examples=20)
    assert report.ok, report
    assert set(report.habits) <= set(habits.split())


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("least_squares", MEAN, "return sorted(labels)[len(labels) // 2]"),
        ("least_squares", MEAN, "return round(sum(labels) / len(labels), 6)"),
        ("least_squares", MEAN, "return sum(set(labels)) / len(set(labels))"),
        ("least_squares", ERROR, f"{ERROR} / len(ys)"),
        ("least_squares", ERROR, "sum(abs(y - mean) for y in ys)"),
        ("least_squares", ERROR, "sum(y * y for y in ys) - len(ys) * mean * mean"),
        ("least_squares", "len(set(labels)) == 1", "error(labels) < 1e-12"),
        ("least_squares", "[:-1]", "[1:-1]"),
        ("in_action", "errType(left) + errType(right)", "errType(left) * 2 + errType(right)"),
        ("mean_nodes", "y[low].var() * low.sum()", "y[low].std() * low.sum()"),
    ],
)
@pytest.mark.usefixtures("short_batches", "no_hints")
def test_a_planted_fault_is_shown_on_a_small_table(name, right, wrong, tmp_path):
    report = checked(tmp_path, name, right, wrong, examples=25)
    assert not report.ok, report
    assert len(report.counterexample) <= 10, report


@pytest.mark.usefixtures("short_batches")
def test_estimators_and_predictors():
    def predictor(columns, labels, recipe=pt.REGRESSION):
        return partial(pt.classify, ours(columns, labels, recipe=recipe))

    check = partial(check_learner, recipe=pt.REGRESSION, examples=12)
    assert check(PureTreeRegressor(prune="none")).ok
    assert check(predictor).ok
    mixed = table_of([0, 1], x=[1, 1])
    as_classes = check(
        predictor, recipe=pt.CART, supports={"labels_as": "integers"}, tables=[mixed]
    )
    assert "REGRESSION" in str(as_classes)
    assert not check(partial(predictor, recipe=pt.REGRESSION.replace(max_depth=1))).ok
    assert check(
        DecisionTreeRegressor(), supports={"categorical": False, "close_numbers": False}
    ).ok
