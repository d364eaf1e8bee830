"""Other libraries' trees: recorded from Weka 3.6.14 and rpart 4.1.19, and live where installed."""

import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import puretree as pt
from puretree.testing import audit
from tests.known import table_of
from tests.testing import peers
from tests.testing.peers import awkward_table

TABLE = awkward_table(0)
NUMBERS = TABLE.alone(["size", "count"])
ENTROPY_CART = pt.CART.replace(impurity=pt.entropy)


def recorded(name):
    return (peers.FOLDER / f"{name}.txt").read_text()


def why_not_judged(*arguments, **options):
    report = audit(*arguments, **options)
    assert not report.judged, report
    return report.nodes[0].reason


def fitted(table=NUMBERS, **settings):
    model = DecisionTreeClassifier(random_state=0, **settings)
    return model.fit(pd.DataFrame(table.to_columns()), table.labels)


@pytest.mark.parametrize(("name", "recipe"), [("j48", pt.C45), ("rpart", pt.CART)])
def test_a_recorded_tree_passes_on_its_own_table_only(name, recipe):
    text = recorded(name)
    assert audit(text, TABLE, recipe).ok
    assert audit(text.replace("\n", "\r\n"), TABLE, recipe).ok
    other = audit(text, awkward_table(1), recipe)
    assert (other.judged, other.ok) == (True, False)


def test_limits_that_are_not_printed_must_be_stated():
    assert "limits are not printed" in why_not_judged(recorded("rpart-default"), TABLE, pt.CART)
    assert audit(recorded("rpart-default"), TABLE, pt.CART.replace(min_leaf=7), pruned=True).ok


@pytest.mark.parametrize(
    ("text", "x", "reason"),
    [
        ("x <= 0.000001: a (1.0)\nx > 0.000001: b (1.0)", [1e-6, 1.1e-6], "several values"),
        (
            "1) root 2 1 a (0.5 0.5)\n 2) x< 1.7e+09 1 0 a (1 0) *\n 3) x>=1.7e+09 1 0 b (0 1) *",
            [1_700_000_001, 1_700_000_031],
            "digits=17",
        ),
        ("1) root 2 1 a (0.5 0.5) *", [1, None], "surrogate"),
        ("1) root 2 1 a (0.5 0.5)\n 2) x< 1.5 1 0 a (1 0) *", [1, 2], "cut short"),
        ("1) root 2 1 a (0.5 0.5)", [1, 2], "cut short"),
        ("y <= 1: a (1.0)\ny > 1: b (1.0)", [1, 2], "none of the table's columns"),
    ],
)
def test_a_printout_that_leaves_doubt_is_not_judged(text, x, reason):
    assert reason in why_not_judged(text, table_of("ab", x=x), pt.CART)


def test_export_text():
    model = fitted()
    in_full = export_text(model, decimals=17, max_depth=99, show_weights=True)
    assert audit(in_full, NUMBERS, pt.CART).ok
    assert audit(in_full.replace("class: no", "class: yes: sure"), NUMBERS, pt.CART).faults
    assert "decimals=17" in why_not_judged(export_text(model, max_depth=99), NUMBERS, pt.CART)
    assert "max_depth" in why_not_judged(export_text(model, max_depth=1), NUMBERS, pt.CART)


@pytest.mark.parametrize(
    "setting", [{"splitter": "random"}, {"max_features": 1}, {"monotonic_cst": [1, 0]}]
)
def test_a_scikit_tree_that_need_not_take_the_best_test_is_not_judged(setting):
    assert next(iter(setting)) in why_not_judged(fitted(**setting), NUMBERS, pt.CART)


def test_a_share_of_rows_is_not_judged_once_rows_are_dropped():
    X, y, weights = pd.DataFrame(NUMBERS.to_columns()), NUMBERS.labels, np.arange(40) % 2
    model = DecisionTreeClassifier(min_samples_leaf=0.1).fit(X, y, sample_weight=weights)
    assert "no weight" in why_not_judged(model, pt.Table.from_columns(X, y, weights), pt.CART)


def test_scikit_learns_sets_of_categories():
    frame = pd.DataFrame(TABLE.to_columns())
    model = fitted(TABLE, categorical_features=["kind"])
    assert audit(model, TABLE, pt.CART).ok
    assert audit(model, pt.Table.from_columns(frame, TABLE.labels[::-1]), pt.CART).faults
    assert "sets of categories" in why_not_judged(export_text(model), TABLE, pt.CART)


def test_a_set_that_sorting_cannot_find_is_a_shortfall():
    # In order of their share of a, the categories are p, q, r. Only {p, r} leaves 3 rows a side.
    table = table_of("baabbaa", x=list("pqqqqrr"))
    model = fitted(table, categorical_features=["x"], min_samples_leaf=3)
    assert [node.kind for node in audit(model, table, pt.CART).nodes] == ["shortfall"]
    assert not audit("a", table, pt.CART.replace(min_leaf=3)).ok


def test_a_pure_node_that_is_split_through_rounding_is_a_shortfall():
    table = table_of([15.1] * 7, x=range(7))
    model = DecisionTreeRegressor().fit(pd.DataFrame(table.to_columns()), table.labels)
    report = audit(model, table, pt.REGRESSION)
    assert (report.ok, report.nodes[0].kind) == (True, "shortfall")


def test_j48_need_not_part_values_that_are_very_close():
    text = "y <= 0: a (3.0/1.0)\ny > 0: b (5.0/1.0)"
    y = [0, 0, 1, 0, 1, 1, 1, 1]
    for gap, kind in (1e-6, "shortfall"), (1e-4, "worse"):
        table = table_of("aaabbbbb", x=[0] * 3 + [gap] * 5, y=y)
        assert audit(text, table, pt.C45).nodes[0].kind == kind


def test_a_column_that_r_has_renamed():
    text = "1) root 2 1 a (0.5 0.5)\n 2) a.b< 1.5 1 0 a (1 0) *\n 3) a.b>=1.5 1 0 b (0 1) *"
    assert audit(text, table_of("ab", **{"a b": [1, 2]}), pt.CART).ok
    alike = table_of("ab", **{"a b": [1, 2], "a-b": [2, 1]})
    assert "none of the table's columns" in why_not_judged(text, alike, pt.CART)


@pytest.mark.skipif(not (shutil.which("java") and os.path.exists(peers.WEKA)), reason="needs Weka")
def test_j48_itself():
    table = awkward_table(2)
    assert audit(peers.j48(table), table, pt.C45).ok


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_rpart_itself():
    if subprocess.run(["Rscript", "-e", "library(rpart)"], capture_output=True).returncode:
        pytest.skip("needs rpart")
    table = awkward_table(2)
    assert audit(peers.rpart(table), table, pt.CART).ok
    table = awkward_table(2, measured=True)
    assert audit(peers.rpart(table), table, pt.REGRESSION).ok


@pytest.mark.parametrize("blanks", [0, 0.15])
def test_ydf_itself(blanks):
    ydf = pytest.importorskip("ydf")
    frame = pd.DataFrame(TABLE.to_columns())
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < blanks)
    table, data = pt.Table.from_columns(frame, TABLE.labels), frame.assign(y=TABLE.labels)
    full = {"min_examples": 1, "max_depth": -1, "min_vocab_frequency": 1}
    model = ydf.CartLearner(label="y", validation_ratio=0.0, **full).train(data, verbose=0)
    assert audit(model, table, ENTROPY_CART).ok
    assert not audit(model, pt.Table.from_columns(frame, TABLE.labels[::-1]), ENTROPY_CART).ok
    held_back = ydf.CartLearner(label="y").train(data, verbose=0)
    assert "validation_ratio" in why_not_judged(held_back, table, ENTROPY_CART)
