"""What holds for every pruning."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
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


def test_a_class_that_the_tree_lacks_is_always_wrong():
    tree = pt.grow(table_of("ab", x=[1, 2]))
    assert pt.post_prune(tree, table_of("az", x=[1, 2])).decisions[0].before == 0.5
