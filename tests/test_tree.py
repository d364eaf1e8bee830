"""Trees and paths are values."""

import copy
import pickle

from hypothesis import given

import puretree as pt
from tests.generators import trees
from tests.known import table_of


def test_paths_are_values():
    tree = pt.grow(table_of("aba", x=[1, 2, 3]))
    paths = [path for path, _ in pt.walk(tree)]
    assert list(map(str, paths))[::4] == ["the root", "x > 1.5 and x > 2.5"]
    assert (len(set(paths)), pickle.loads(pickle.dumps(paths))) == (5, paths)


def test_paths_trees_and_tables_hash_by_content():
    trees = [pt.grow(table_of(labels, x=[1, 2, 3])) for labels in ("aba", "aab")]
    paths = [path for path, _ in pt.walk(trees[0])]
    tables = table_of("a", x=[1]), table_of("aa", x=[1, 2])
    assert [len(set(map(hash, group))) for group in (trees, paths, tables)] == [2, 5, 2]
    assert (paths[0] != (), [str(c) for c in paths[-1].tail(1)]) == (True, ["x > 2.5"])
    assert "<2 children>" in repr(trees[0])


def test_a_path_keeps_its_length_through_pickling():
    *_, (path, _) = pt.walk(pt.grow(table_of("aba", x=[1, 2, 3])))
    assert len(pickle.loads(pickle.dumps(path))) == 2


@given(trees())
def test_json_and_pickle_round_trip(tree):
    pt.predict(tree, [])
    for twin in (
        pt.from_json(pt.to_json(tree)),
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
    ):
        assert (twin, hash(twin), pt.to_json(twin)) == (tree, hash(tree), pt.to_json(tree))


def test_a_tree_that_was_grown_by_a_lambda_can_be_pickled_and_drawn():
    tree = pt.grow(table_of("ab", x=[1, 2]), pt.ID3.replace(impurity=lambda w: pt.gini(w)))
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert "impurity 0.500" in tree._repr_svg_()
