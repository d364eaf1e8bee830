"""What holds for every pruning."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.core.folds import distinct_row_folds, row_folds
from puretree.testing.strategies import recipes
from tests.generators import any_tables
from tests.known import accuracy, table_of


@st.composite
def grown(draw):
    """A tree, its training rows, and other rows of the same table."""
    table = draw(any_tables(min_rows=4))
    learn, held = table.part(np.arange(0, len(table), 2)), table.part(np.arange(1, len(table), 2))
    return pt.grow(learn.alone(), draw(recipes())), learn.alone(), held


def forks(tree):
    return {path for path, node in pt.walk(tree) if isinstance(node, pt.Branch)}


def with_leaves_at(tree, paths):
    def rebuilt(node, path):
        if isinstance(node, pt.Leaf):
            return node
        if path in paths:
            return pt.Leaf(node.label, node.weights, "pruned")
        children = map(rebuilt, node.children, path.below(node.test))
        return pt.Branch(node.test, children, node.label, node.weights)

    root_path, root = next(pt.walk(tree))
    return pt.Tree(rebuilt(root, root_path), tree.columns, tree.classes)


def every_pruning(tree, learn, held):
    yield pt.pre_prune(tree, held)
    yield pt.post_prune(tree, held)
    yield pt.collapse(tree)
    yield pt.error_prune(tree, learn)
    yield pt.cost_complexity_prune(tree, 0.05)


@given(grown())
def test_pruning_never_grows_a_tree(case):
    for pruned in every_pruning(*case):
        assert pruned.n_nodes <= case[0].n_nodes
        assert pt.from_json(pt.to_json(pruned)) == pruned
        assert (pruned == case[0]) == all(d.verdict == "kept" for d in pruned.decisions)


@given(grown(), st.booleans())
def test_post_pruning_compares_whole_trees_and_never_lowers_accuracy(case, strict):
    tree, _, held = case
    pruned, cut = pt.post_prune(tree, held, strict=strict), set()
    for step in pruned.decisions:
        assert step.before == pytest.approx(accuracy(with_leaves_at(tree, cut), held))
        assert step.after == pytest.approx(accuracy(with_leaves_at(tree, {*cut, step.path}), held))
        cut |= {step.path} if step.verdict == "pruned" else set()
    assert pruned == with_leaves_at(tree, cut)
    assert accuracy(pruned, held) >= accuracy(tree, held) - pt.TOLERANCE


@given(grown(), st.booleans())
def test_pre_pruning_compares_whole_trees(case, strict):
    tree, _, held = case
    pruned, closed = pt.pre_prune(tree, held, strict=strict), forks(tree)
    for step in pruned.decisions:
        assert step.before == pytest.approx(accuracy(with_leaves_at(tree, closed), held))
        assert step.after == pytest.approx(
            accuracy(with_leaves_at(tree, closed - {step.path}), held)
        )
        closed -= {step.path} if step.verdict == "kept" else set()
    assert pruned == with_leaves_at(tree, closed)


@given(grown())
def test_the_cost_complexity_trees_are_nested_and_cheapest(case):
    tree = case[0]

    def least_cost(node, alpha):
        own = sum(node.weights) / sum(tree.root.weights) * pt.gini(node.weights) + alpha
        below = [least_cost(child, alpha) for child in getattr(node, "children", ())]
        return min(own, sum(below)) if below else own

    path = pt.cost_complexity_path(tree)
    trees = [pt.cost_complexity_prune(tree, stage.alpha) for stage in path]
    assert all(forks(small) < forks(large) for large, small in pairwise(trees))
    assert (path[0].alpha, path[-1].n_leaves) == (0, 1)
    for stage, pruned in zip(path, trees):
        assert pruned.n_leaves == stage.n_leaves
        assert stage.cost + stage.alpha * stage.n_leaves == pytest.approx(
            least_cost(tree.root, stage.alpha)
        )


def test_cost_complexity_decisions():
    tree = pt.grow(table_of("aab", x=[1, 2, 3]), pt.CART)
    for alpha, verdict in (0.1, "kept"), (0.5, "pruned"):
        [step] = pt.cost_complexity_prune(tree, alpha).decisions
        assert (step.figure, step.before, step.after, step.verdict) == (
            "cost",
            pytest.approx(2 * alpha),
            pytest.approx(4 / 9 + alpha),
            verdict,
        )


def noisy(n_rows, seed):
    random = np.random.default_rng(seed)
    x = random.random((n_rows, 3))
    return pt.Table.from_columns(x, (x[:, 0] > 0.5) ^ (random.random(n_rows) < 0.15))


def test_cross_validation_prunes_noise_away():
    table = noisy(400, 0)
    assert (pt.grow(table, pt.CART).n_leaves > 40, pt.fit(table, pt.CART).n_leaves) == (True, 2)


@pytest.mark.parametrize("seed", range(4))
def test_the_chosen_alpha_is_the_best_on_the_folds(seed):
    table = noisy(60, seed)
    tree = pt.grow(table, pt.CART)
    alphas = [stage.alpha for stage in pt.cost_complexity_path(tree)]
    middles = [*np.sqrt(np.multiply(alphas[:-1], alphas[1:])), 1]
    folds = [(pt.grow(learn, pt.CART), held) for learn, held in distinct_row_folds(table, 7, seed)]
    right = [
        sum(
            round(accuracy(pt.cost_complexity_prune(t, alpha), held) * len(held))
            for t, held in folds
        )
        for alpha in middles
    ]
    best = max(zip(right, alphas))[1]
    assert pt.choose_alpha(tree, table, pt.CART, folds=7, seed=seed) == best
    recipe = pt.CART.replace(prune=pt.CostComplexity(folds=7, seed=seed))
    assert pt.fit(table, recipe) == pt.fit(table, recipe.replace(prune=pt.CostComplexity(best)))


@pytest.mark.parametrize("copies", [1, 3, 500])
def test_a_few_rows_with_many_copies_keep_their_pattern(copies):
    xor = table_of("abba", [copies] * 4, p=[0, 0, 1, 1], q=[0, 1, 0, 1])
    assert pt.fit(xor, pt.CART).n_leaves == 4


def test_heavy_rows_are_shared_and_other_copies_stay_together():
    table = table_of("a" * 20 + "bbbaab", x=[0] * 20 + [1, 1, 1, 2, 2, 3])
    held = [dict(zip(h.column("x"), h.weights)) for _, h in distinct_row_folds(table, 10, 0)]
    assert [fold.pop(0) for fold in held] == [2] * 10
    assert sorted(pair for fold in held for pair in fold.items()) == [(1, 3), (2, 2), (3, 1)]


def test_folds_are_stratified_and_hide_the_held_out_values():
    table = table_of("a" * 10 + "b" * 20, x=range(30))
    folds = list(row_folds(table, 5, 0))
    assert sorted(x for _, held in folds for x in held.column("x")) == list(range(30))
    for learn, held in folds:
        assert (learn.class_weights, held.class_weights) == ((8, 16), (2, 4))
        assert set(learn.source.values[0]) == set(range(30)) - set(held.column("x"))
    assert [held for _, held in row_folds(table, 5, 1)] != [held for _, held in folds]


def test_evaluation_on_a_test_table():
    learn = table_of("aab", x=[1, 2, 3])
    result = pt.evaluate(learn, test=table_of("abbc", [1, 2, 3, 4], x=[1, 1, 3, 3]))
    assert (result.accuracy, result.baseline, result.n_nodes, result.n_leaves) == (0.4, 0.1, 3, 2)
    assert (result.classes, result.confusion) == (tuple("abc"), ((1, 0, 0), (2, 3, 0), (0, 4, 0)))


def test_every_pruning_works_on_the_deep_tree(deep):
    table, tree = deep
    depths = [pruned.depth for pruned in every_pruning(tree, table, table)]
    assert depths[:3] == [0, 5000, 5000]
    assert depths[3] < 5000
    assert depths[4] == 0
    assert pt.cost_complexity_path(tree)[0].n_leaves == 5001


def test_a_deep_tree_that_survives_error_pruning():
    table = table_of("ab" * 750, [20] * 1500, x=range(1500))
    assert pt.error_prune(pt.grow(table), table).depth == 1499
