"""C4.5 against Weka's J48, on the tables in the folder that PURETREE_J48 names."""

import json

import numpy as np
import pytest

import puretree as pt


@pytest.mark.parametrize("kind", ["default", "unpruned"])
def test_c45_equals_j48_node_for_node(arff, kind):
    answer = json.loads((arff.parents[1] / "j48" / f"{arff.stem}.{kind}.json").read_bytes())
    table = pt.read_table(arff, keep_first=True)
    tree = pt.fit(table, pt.C45) if kind == "default" else pt.collapse(pt.grow(table, pt.C45))
    assert list(tree.classes) == answer["classes"]
    waiting = [answer["tree"]]
    for path, node in pt.walk(tree):
        expected = waiting.pop()
        waiting += reversed(expected.get("children", []))
        assert np.allclose(node.weights, expected["weights"], rtol=0, atol=1e-9), path
        match node:
            case pt.Leaf(label):
                assert label == expected.get("label"), path
            case pt.Branch(pt.Threshold(column, value)):
                assert (column, value) == (expected.get("attribute"), expected.get("threshold")), (
                    path
                )
            case pt.Branch(pt.Multiway(column, values)):
                assert (column, list(values)) == (
                    expected.get("attribute"),
                    expected.get("values"),
                ), path
    assert waiting == []
    if "proba" in answer:
        first = table.part(np.arange(len(answer["proba"])))
        assert np.allclose(pt.predict_proba(tree, first), answer["proba"], rtol=0, atol=1e-9)
        assert pt.predict(tree, first) == [tree.classes[k] for k in answer["predicted"]]
