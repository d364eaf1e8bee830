"""The default recipe, and the forms in which the edge takes its input."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import puretree as pt
from puretree.fast import shortcuts
from puretree.sklearn import PureTreeClassifier
from tests.known import noisy, table_of


def measurements(n_rows):
    random = np.random.default_rng(0)
    x = random.random(n_rows)
    return table_of(4 * x + random.normal(size=n_rows), x=x)


def test_the_default_suits_the_table():
    pruned = pt.REGRESSION.replace(min_leaf=5, prune=pt.CostComplexity(se=1))
    cases = noisy(32, 0), noisy(33, 0), measurements(32), measurements(33)
    assert [pt.fit(table).recipe for table in cases] == [pt.ID3, pt.C45, pt.REGRESSION, pruned]
    assert pt.evaluate(cases[1]) == pt.evaluate(cases[1], pt.C45)
    assert pt.grow(cases[1]).recipe == pt.ID3


@pytest.mark.parametrize("rows", [noisy(200, 0), measurements(200)])
def test_the_unit_of_the_weights_does_not_change_the_default_tree(rows):
    def fit(weights):
        with pytest.warns(UserWarning, match="scaled"):
            return pt.fit(pt.Table.from_columns(rows, rows.labels, weights))

    uneven = 1 + np.arange(200) % 3
    assert str(fit(uneven / 1000)) == str(fit(uneven * 1000))
    assert fit([0.1] * 200) == pt.fit(rows)


def test_names_of_rows_are_not_learnt_from_a_frame():
    frame = pd.DataFrame({"name": list("abcdefghijkl"), "x": [0, 1] * 6, "y": list("pq" * 6)})
    with pytest.warns(UserWarning, match="left out 'name'"):
        assert list(pt.fit(frame, target="y").tested) == ["x"]
    with pytest.warns(UserWarning, match="left out 'name'"):
        model = PureTreeClassifier().fit(frame[["name", "x"]], frame.y)
    assert model.feature_importances_.tolist() == [0, 1]
    assert model.predict(frame[["name", "x"]]).tolist() == frame.y.tolist()
    assert list(pt.fit(frame.astype({"name": "category"}), target="y").tested) == ["name"]


def test_another_target_keeps_the_weights():
    table = table_of("aab", [1, 2, 9], x=[1, 2, 3], z=list("ppq"))
    assert pt.fit(table, target="z").root.weights == (3, 9)


def test_recipes_targets_and_columns_go_by_name():
    melons = pt.datasets.load("watermelon-3.0")
    frame = pd.DataFrame(melons.to_columns())
    assert pt.fit(frame, "cart", target=melons.labels).root.test.column == "纹理"
    assert pt.evaluate(frame.assign(y=melons.labels), "c45", target="y").accuracy > 0.5
    assert [round(pt.gain(melons, name), 3) for name in ("色泽", "密度")] == [0.108, 0.262]


def test_impurity_takes_a_counter():
    assert (pt.entropy(Counter("aabb")), pt.gini(Counter([3, 3, 5, 5]))) == (1, 0.5)


def test_min_split_stops_a_light_node():
    table = table_of("abab", x=[1, 2, 3, 4])
    leaves = [pt.grow(table, pt.ID3.replace(min_split=n)).n_leaves for n in (2, 3, 4, 5)]
    assert leaves == [4, 3, 2, 1]


def test_several_processes_give_the_same_results(monkeypatch):
    monkeypatch.setattr(shortcuts, "MANY_CELLS", 0)
    table, recipe = noisy(100, 0), pt.CART.replace(impurity=lambda weights: pt.gini(weights))
    assert pt.fit(table, recipe, n_jobs=2) == pt.fit(table, recipe)
    assert pt.evaluate(table, pt.C45, n_jobs=2) == pt.evaluate(table, pt.C45)


def test_a_series_from_the_frame_is_its_target_and_no_column():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("abab")})
    assert pt.fit(frame, target=frame["y"]) == pt.fit(frame, target="y")
    tree = pt.fit(frame, target=frame["x"] > 2)
    assert (tree.target, str(tree.root.test)) == ("class", "x <= 2.5")
