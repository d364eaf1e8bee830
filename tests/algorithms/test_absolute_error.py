"""Regression by absolute error, against brute force and scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import puretree as pt
from puretree.sklearn import PureTreeRegressor
from puretree.testing import audit
from tests.known import table_of

pytestmark = pytest.mark.usefixtures("either_way")

STUMP = pt.ABSOLUTE_ERROR.replace(max_depth=1)


def least_error(y, weights):
    """One of the values themselves is a best answer."""
    return min((weights @ abs(y - answer) for answer in y), default=0)


def error_of(tree):
    leaves = [node.weights for _, node in pt.walk(tree) if isinstance(node, pt.Leaf)]
    return sum(leaf.weight * leaf.deviation for leaf in leaves)


@pytest.mark.parametrize(("weights", "cut", "error"), [(None, 2.5, 10), ([1, 1, 1, 1, 3], 4.5, 12)])
def test_a_weight_moves_the_cut(weights, cut, error):
    tree = pt.grow(table_of([0, 0, 6, 6, 16], weights, x=[1, 2, 3, 4, 5]), STUMP)
    assert (tree.root.test.value, error_of(tree)) == (cut, pytest.approx(error))


@pytest.mark.parametrize(("weights", "median"), [(None, 3), ([3, 1, 1, 1], 1.5), ([1, 1, 1, 9], 9)])
def test_a_leaf_answers_with_the_weighted_median(weights, median):
    assert pt.grow(table_of([1, 2, 4, 9], weights, x=[0] * 4), STUMP).root.label == median


@pytest.mark.parametrize("seed", range(12))
def test_the_stump_is_the_best_of_every_cut_and_every_division(seed):
    random = np.random.default_rng(seed)
    y, weights = random.integers(0, 20, 30), random.integers(1, 4, 30)
    x, kind = random.integers(0, 8, 30), random.choice(list("pqrstu"), 30)
    sides = [x <= cut for cut in x]
    sides += [np.isin(kind, some) for n in (1, 2, 3) for some in combinations("pqrstu", n)]
    best = min(least_error(y[s], weights[s]) + least_error(y[~s], weights[~s]) for s in sides)
    assert error_of(pt.grow(table_of(y, weights, x=x, kind=kind), STUMP)) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(4))
def test_the_root_has_scikit_learns_error_and_medians(seed):
    random = np.random.default_rng(seed)
    X, weights = random.integers(0, 1000, (60, 3)), random.integers(1, 4, 60) if seed % 2 else None
    y = X[:, 0] / 100 + random.standard_cauchy(60)
    theirs = DecisionTreeRegressor(criterion="absolute_error", max_depth=1).fit(X, y, weights)
    ours = PureTreeRegressor(criterion="absolute_error", max_depth=1, prune="none")
    assert ours.fit(X, y, weights).predict(X) == pytest.approx(theirs.predict(X))


def test_it_is_pruned_saved_and_audited():
    random = np.random.default_rng(0)
    x = random.random(60)
    table = table_of(10 * (x > 0.5) + random.laplace(size=60), x=[None, *x[1:]])
    recipe = pt.ABSOLUTE_ERROR.replace(max_depth=3, prune=pt.CostComplexity(se=1, folds=3))
    tree, full = pt.fit(table, recipe), pt.grow(table, recipe)
    assert (tree.n_leaves, tree.decisions[0].figure) == (2, "cost")
    loaded = pt.from_json(pt.to_json(full))
    assert (loaded, loaded.kind.figure_name) == (full, "absolute error")
    assert audit(full, table, recipe).ok
    assert not audit(pt.grow(table, pt.REGRESSION.replace(max_depth=3)), table, recipe).ok
