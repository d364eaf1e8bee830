import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import puretree as pt
from puretree.sklearn import PureTreeClassifier, PureTreeRegressor

MELONS = pt.datasets.load("watermelon-2.0-alpha")


@parametrize_with_checks(
    [
        PureTreeClassifier(),
        PureTreeClassifier("c45"),
        PureTreeClassifier("cart", alpha=0.01),
        PureTreeRegressor(alpha=0.01),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_text_and_blanks_give_the_librarys_tree(frame):
    X, weights = frame(MELONS.to_columns()), np.arange(17) % 3
    model = PureTreeClassifier("gain-ratio", max_depth=2).fit(X, MELONS.labels, weights)
    tree = pt.grow(
        pt.Table.from_columns(X, MELONS.labels, weights), pt.GAIN_RATIO.replace(max_depth=2)
    )
    assert model.tree_ == tree
    assert model.predict(X).tolist() == pt.predict(tree, X)
    assert model.feature_importances_.sum() == pytest.approx(1)


def test_numbers_can_be_categories():
    model = PureTreeClassifier(categorical=(0,)).fit([[1], [2], [3]], ["a", "b", "a"])
    assert model.tree_.root.test == pt.Multiway("x0", (1, 2, 3))


def test_search_and_cross_validation_in_parallel():
    X = pd.DataFrame({"p": list("uuvv") * 10, "q": [0, 1] * 20})
    y = ["a", "b", "b", "a"] * 10
    pipeline = make_pipeline(FunctionTransformer(), PureTreeClassifier())
    search = GridSearchCV(pipeline, {"puretreeclassifier__max_depth": [1, 2]}, n_jobs=2).fit(X, y)
    assert (search.best_score_, search.best_estimator_[-1].tree_.depth) == (1, 2)
    assert cross_val_score(PureTreeClassifier(pt.CART), X, y, cv=2, n_jobs=2).tolist() == [1, 1]


def test_a_booster_learns_with_c45():
    iris = load_iris(return_X_y=True)
    booster = AdaBoostClassifier(PureTreeClassifier("c45"), n_estimators=5).fit(*iris)
    assert booster.score(*iris) > 0.95


@pytest.mark.parametrize("mask", [[False, True], np.array([False, True])])
def test_a_mask_picks_the_categorical_columns(mask):
    model = PureTreeClassifier(categorical=mask).fit([[1, 2], [3, 4]], ["a", "b"])
    assert [column.kind for column in model.tree_.columns] == ["numeric", "categorical"]


@pytest.mark.parametrize(
    "X", [OneHotEncoder().fit_transform([["p"], ["q"]]), pl.LazyFrame({"x0": [1, 0]})]
)
def test_sparse_and_lazy_rows(X):
    model = PureTreeClassifier().fit(X, ["a", "b"])
    assert model.predict(X).tolist() == ["a", "b"]
    assert pt.to_text(model).startswith("x0 <= 0.5  -> b  (n = 1, 50% of rows, 100% sure)\n")


@pytest.mark.parametrize("class_weight", ["balanced", {0: 5, 1: 1, 2: 2}])
def test_class_weights_and_leaves_are_scikit_learns(class_weight):
    X, y = (part[30:] for part in load_iris(return_X_y=True))
    ours = PureTreeClassifier("gini", max_depth=2, class_weight=class_weight).fit(X, y)
    theirs = DecisionTreeClassifier(max_depth=2, class_weight=class_weight).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.apply(X).tolist() == theirs.apply(X).tolist()


@pytest.mark.parametrize("copies", [1, 20])
def test_apply_finds_empty_leaves_and_a_blanks_likeliest(copies):
    kinds = pd.Categorical(list("qss"), list("pqrs"))
    model = PureTreeClassifier().fit(pd.DataFrame({"kind": kinds}), list("abb"))
    rows = pd.DataFrame({"kind": ["p", "r", None] * copies})
    assert model.apply(rows).tolist() == [1, 3, 4] * copies
