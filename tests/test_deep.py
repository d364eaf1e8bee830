"""Trees far deeper than Python's stack."""

import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import puretree as pt


def test_the_deep_tree_grows_and_predicts(deep):
    table, tree = deep
    assert (tree.depth, tree.n_leaves, tree.n_nodes) == (5000, 5001, 10001)
    assert pt.predict(tree, table) == table.labels
    assert [pt.classify(tree, {"x": x}) for x in (4999, 5000, None)] == ["yes", "no", "no"]
    assert pt.predict_proba(tree, {"x": [None]})[0] == pytest.approx([2501 / 5001, 2500 / 5001])


def test_the_deep_tree_is_copied_and_compared(deep):
    _, tree = deep
    for twin in (
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
        pt.from_json(pt.to_json(tree)),
    ):
        assert (twin == tree, hash(twin), repr(twin)) == (True, hash(tree), repr(tree))
    assert pt.from_json(pt.to_json(tree).replace("4999.5", "4999.25")) != tree


def test_the_deep_tree_is_printed(deep):
    _, tree = deep
    assert len(pt.to_text(tree).splitlines()) == pt.to_dot(tree).count("->") == 10_000
    assert "[depth 5000] x > 4999.5" in pt.to_text(tree)
    assert len(pt.to_rules(tree).splitlines()) == 5001
    assert pt.to_nested(tree)["branches"]["<="] == "no"
    assert "nodes hidden" in pt.to_svg(tree)


def test_the_deep_tree_is_explained_and_tabulated(deep):
    _, tree = deep
    assert len(pt.explain_row(tree, {"x": 5000}).steps) == 5001
    assert pt.nodes(tree)[-1]["path"].endswith("x > 4998.5 and x > 4999.5")


def test_two_threads_go_deep_at_once_and_the_limit_comes_back(deep):
    table, tree = deep
    limit = sys.getrecursionlimit()

    def work(_):
        grown = pt.grow(table)
        return pickle.loads(pickle.dumps(grown)), pt.error_prune(grown, table).n_leaves

    usual = threading.stack_size(2**20)  # As on Windows.
    try:
        with ThreadPoolExecutor(2) as pool:
            (one, n_leaves), other = pool.map(work, range(2))
    finally:
        threading.stack_size(usual)
    assert (one, n_leaves) == other
    assert (one, sys.getrecursionlimit()) == (tree, limit)
