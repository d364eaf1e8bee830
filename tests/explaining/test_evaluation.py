"""Scoring a recipe, and a tree's columns."""

import numpy as np
import pandas as pd
import pytest

import puretree as pt
from puretree.pruning.folds import folds_to_score
from tests.known import accuracy, fold_tables, noisy, table_of


def test_evaluation_pools_the_folds():
    table, recipe = noisy(40, 0), pt.ID3.replace(max_depth=3)
    trees = [
        (pt.grow(learn, recipe), held)
        for learn, held in fold_tables(table, folds_to_score(table, 10, 0))
    ]
    result = pt.evaluate(table, recipe)
    assert result.accuracy == pytest.approx(np.mean([accuracy(*pair) for pair in trees]))
    assert (result.n_nodes, result.n_leaves) == tuple(
        np.mean([(t.n_nodes, t.n_leaves) for t, _ in trees], axis=0)
    )
    assert pt.evaluate(table_of("aab", x=[0, 0, 0]), folds=3).baseline == pytest.approx(2 / 3)


def test_evaluation_on_a_test_table():
    learn = table_of("aab", x=[1, 2, 3])
    result = pt.evaluate(learn, test=table_of("abbc", [1, 2, 3, 4], x=[1, 1, 3, 3]))
    assert (result.accuracy, result.baseline, result.n_nodes, result.n_leaves) == (0.4, 0.1, 3, 2)
    assert (result.classes, result.confusion) == (tuple("abc"), ((1, 0, 0), (2, 3, 0), (0, 4, 0)))
    assert result.recall == {"a": 1, "b": 3 / 5, "c": 0}
    assert result.precision == pytest.approx({"a": 1 / 3, "b": 3 / 7, "c": np.nan}, nan_ok=True)
    assert result.balanced_accuracy == pytest.approx(1.6 / 3)


def test_absolute_error_leads_and_is_compared_with_the_median():
    learn, test = table_of([0, 1, 8], x=[1, 2, 3]), table_of([2, 12], x=[2, 3])
    result = pt.evaluate(learn, pt.ABSOLUTE_ERROR.replace(prune=None), test=test)
    heading, tree, baseline = map(str.split, str(result).splitlines())
    assert (heading[1], tree[2], baseline[:3]) == ("MAE", "2.5", ["the", "median", "6"])
    assert result.per_fold == (2.5,)


def test_importances():
    table = table_of("aabc", p=[0, 0, 1, 1], q=[0, 0, 0, 1], idle=[0] * 4)
    assert pt.importances(pt.grow(table)) == pytest.approx({"p": 2 / 3, "q": 1 / 3, "idle": 0})
    assert pt.importances(pt.grow(table_of("abba", p=[0, 0, 1, 1], q=[0, 1, 0, 1]))) == {
        "p": 0,
        "q": 1,
    }
    assert pt.importances(pt.grow(table_of("a", x=[0]))) == {"x": 0}


def test_the_nodes_make_a_data_frame():
    frame = pd.DataFrame(pt.nodes(pt.grow(pt.datasets.load("watermelon-3.0"))))
    clear = frame.set_index("path").loc["纹理 = 清晰"]
    assert (clear.test, clear.weights, clear.label) == ("密度 <= 0.3815", (7, 2), "是")
    assert (clear.impurity, clear.gain) == pytest.approx((0.764, 0.764), abs=5e-4)
    assert frame.gain.isna().sum() == 5
