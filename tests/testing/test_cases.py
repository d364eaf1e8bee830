"""Golden cases, and the nested form in which they are written."""

import json
from datetime import date
from math import inf

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from puretree.render.nested import nested_json
from puretree.testing import audit
from tests.cli.test_commands import run  # noqa: F401
from tests.known import table_of

# ruff: noqa: F811


def cases(run, options):
    return json.loads(run("cases", "--count", 6, *options.split()).out)


def as_nested(model, node=0):
    """One of scikit-learn's trees, read without any of our code."""
    tree = model.tree_
    if tree.children_left[node] < 0:
        value = tree.value[node, 0]
        return (
            model.classes_[value.argmax()]
            if hasattr(model, "classes_")
            else pytest.approx(value[0])
        )
    low, high = (as_nested(model, side[node]) for side in (tree.children_left, tree.children_right))
    test = {"attribute": f"x{tree.feature[node]}", "threshold": tree.threshold[node]}
    return {**test, "branches": {"<=": low, ">": high}}


@pytest.mark.parametrize(
    ("options", "model"),
    [
        ("--algorithm cart --weights", DecisionTreeClassifier()),
        (
            "--max-depth 2 --min-leaf 2",
            DecisionTreeClassifier(criterion="entropy", max_depth=2, min_samples_leaf=2),
        ),
        ("--algorithm cart --max-leaves 4", DecisionTreeClassifier(max_leaf_nodes=4)),
        ("--algorithm cart --min-split 5", DecisionTreeClassifier(min_samples_split=5)),
        (
            "--algorithm absolute-error --max-depth 1",
            DecisionTreeRegressor(criterion="absolute_error", max_depth=1),
        ),
        ("--algorithm regression", DecisionTreeRegressor()),
    ],
)
def test_scikit_learn_grows_the_same_tree_however_it_breaks_ties(run, options, model):
    for case in cases(run, f"{options} --no-categorical"):
        X = np.transpose(list(case["columns"].values()))
        for seed in range(3):
            model.set_params(random_state=seed).fit(X, case["labels"], case.get("weights"))
            assert as_nested(model) == case["tree"]


def test_cases_follow_the_seed_and_the_kinds_of_data(run):
    options = "--no-numeric --max-classes 2 --max-categories 2"
    found = cases(run, options)
    assert found == cases(run, options) != cases(run, f"{options} --seed 1")
    assert [list(case) for case in found] == [["columns", "labels", "tree"]] * 6
    assert {*cells for case in found for cells in case["columns"].values()} == {"a", "b"}
    assert {*case["labels"] for case in found} == {"A", "B"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--min-leaf 21", "cases are small"),
        ("--algorithm oblique", "no one oblique tree"),
        ("--no-numeric --no-categorical", "or both"),
    ],
)
def test_cases_that_cannot_be_made(run, options, message):
    assert message in run("cases", *options.split(), code=2).err


def test_an_exported_tree_is_the_books_and_passes_its_audit(run):
    run("fit", "watermelon-3.0", "--save", "tree.json")
    run("export", "tree.json", "--to", "nested", "-o", "nested.json")
    assert run("audit", "nested.json", "watermelon-3.0").out.startswith("PASS")
    nested = json.loads(run("export", "tree.json", "--to", "nested").out)
    assert nested["branches"]["清晰"] == {
        "attribute": "密度",
        "threshold": 0.3815,
        "branches": {"<=": "否", ">": "是"},
    }


@pytest.mark.parametrize("recipe", [pt.ID3, pt.CART], ids=repr)
@pytest.mark.parametrize(
    "cells", [[-inf, 0.0], [True, False], ['"', "\n"], [date(2024, 1, 1), date(2024, 1, 4)]]
)
def test_the_nested_form_is_strict_json(cells, recipe):
    table = table_of("ab", x=cells)
    nested = json.loads(nested_json(pt.grow(table, recipe)), parse_constant=pytest.fail)
    assert audit(nested, table, recipe).ok


def test_a_strict_threshold_sends_its_own_value_up():
    table = table_of("aab", x=[1, 2, 3])

    def cut(threshold):
        return {"attribute": "x", "threshold": threshold, "branches": {"<": "a", ">=": "b"}}

    assert [audit(cut(threshold), table).ok for threshold in (2, 2.5, 3)] == [False, True, True]
    assert not audit({**cut(2.5), "branches": {"<": "a", ">": "b"}}, table).ok
