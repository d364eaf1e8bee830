"""C4.5's pruning reports what it weighed."""

import pytest

import puretree as pt
from puretree.pruning.error_based import estimated_errors
from tests.algorithms.test_c45 import estimate, noisy_table
from tests.known import table_of, tables_at_nodes


@pytest.mark.parametrize("seed", range(20))
def test_error_pruning_reports_its_figures(seed):
    table = noisy_table(seed)
    tree = pt.error_prune(pt.grow(table, pt.C45), table)
    last = {decision.path: decision for decision in tree.decisions}
    assert {decision.figure for decision in tree.decisions} == {"estimated errors"}
    for (path, _), (node, part) in zip(pt.walk(tree), tables_at_nodes(tree, table)):
        as_leaf = estimated_errors(node.weights, 0.25)
        if isinstance(node, pt.Branch):
            heaviest = max(reversed(node.children), key=lambda child: round(sum(child.weights), 9))
            expected = estimate(node, part), min(as_leaf, estimate(heaviest, part))
            assert (last[path].before, last[path].after) == pytest.approx(expected)
        elif node.reason != "pruned":
            assert (node.reason == "empty") == (not len(part))
            assert node.reason != "pure" or part.is_pure
    for decision in tree.decisions:
        assert (decision.after <= decision.before + 0.1) == (decision.verdict != "kept")
    assert tree == pt.error_prune(pt.grow(table, pt.C45), table, 0.25, raising=True)


def test_decisions_name_their_node():
    tree = pt.grow(table_of("aab", x=[1, 2, 3]))
    for pruned in (
        pt.cost_complexity_prune(tree, 1),
        pt.error_prune(tree, table_of("aab", x=[1, 2, 3])),
    ):
        assert [str(decision.path) for decision in pruned.decisions] == ["the root"]


def test_error_pruning_keeps_an_empty_branch_empty():
    table = pt.Table.from_columns({"x": list("pq")}, list("ab"), [9, 9], categories={"x": "pqr"})
    assert pt.error_prune(pt.grow(table), table) == pt.grow(table)


def test_a_branch_that_is_kept_keeps_its_gain():
    assert round(pt.fit(pt.datasets.load("golf"), pt.C45).root.gain, 3) == 0.247
