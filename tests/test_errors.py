"""Bad input gets one line that names the cause."""

from datetime import date

import numpy as np
import pytest

import puretree as pt
from puretree.algorithms.named import recipe_from
from tests.known import table_of

TABLE = table_of("ab", size=[1, 2], kind=["p", "q"])
TREE, BY_KIND = pt.grow(TABLE), pt.grow(TABLE.alone(["kind"]))
make = pt.Table.from_columns

CASES = {
    "the table is empty; give": lambda: make({"x": []}, []),
    "empty: left out 1 row with no label": lambda: make({"x": [1]}, [None]),
    "'y' has length 1 but the list of labels has length 2": lambda: make(
        {"x": [1, 2], "y": [1]}, [0, 1]
    ),
    "weight of row 2 is negative (-1.0)": lambda: table_of("ab", [1, -1], x=[1, 2]),
    "weight of row 1 is out of range (nan)": lambda: table_of("a", [None], x=[1]),
    "out of range (inf)": lambda: table_of("a", [np.inf], x=[1]),
    "out of range (1e-200)": lambda: table_of("a", [1e-200], x=[1]),
    "weights must be numbers": lambda: table_of("a", ["heavy"], x=[1]),
    "'weights' has length 2": lambda: table_of("a", [1, 1], x=[1]),
    "'row_names' has length 2": lambda: make({"x": [1]}, [0], row_names="pq"),
    "'class' mixes number (1) and text ('1')": lambda: table_of([1, "1"], x=[1, 2]),
    "'x' holds an unhashable": lambda: table_of("a", x=[[1]]),
    "column 'x': expected a list": lambda: table_of("ab", x="pq"),
    "column 'x': expected one value for each row, got shape (1, 1)": lambda: table_of(
        "a", x=np.ones((1, 1))
    ),
    "expected {column: values}": lambda: make(5, [0]),
    "must hold dicts": lambda: make([[1]], [0]),
    "rows by columns, got shape (1,)": lambda: make(np.ones(1), [0]),
    "same name as text": lambda: make({1: [0], "1": [0]}, [0]),
    "has 'b', which the declared values ('a') leave out": lambda: make({}, ["b"], classes=["a"]),
    "a blank or a repeat": lambda: make({}, ["a"], classes=["a", "a"]),
    "'class' mixes boolean": lambda: make({}, [True], classes=[0, 1]),
    "no column 'sise'; did you mean 'size'?": lambda: make(
        {"size": [1]}, [0], categorical=["sise"]
    ),
    "2,001 classes in 'class', and the limit is 2,000": lambda: pt.grow(make({}, range(2001))),
    "50,001 columns, and the limit is 50,000": lambda: make(np.zeros((1, 50_001)), [0]),
    "not negative": lambda: pt.entropy([1, -1]),
    "'d' holds durations": lambda: table_of("a", d=np.array([1], "m8[D]")),
    "not labels": lambda: pt.entropy(["a", "b"]),
    "must take a value such as (4.0, 0.0)": lambda: pt.ID3.replace(
        impurity=lambda w: 1 - w.max(axis=0) / w.sum(axis=0)
    ),
    "such as (4.0, 0.0)": lambda: pt.ID3.replace(impurity=lambda w: -sum(w * np.log(w))),
    "lower for a pure set": lambda: pt.ID3.replace(impurity=lambda w: -pt.gini(w)),
    "no impurity 'ginny'": lambda: recipe_from(impurity="ginny"),
    "no pruning 'all'": lambda: recipe_from(prune="all"),
    "got Table": lambda: pt.predict(TABLE, TABLE),
    "got <class 'list'>": lambda: pt.classify(TREE, [1]),
    "column 'size': expected a list": lambda: pt.predict(TREE, {"size": 1}),
    "column 'size' mixes": lambda: pt.predict(TREE, {"size": [1, "1"]}),
    "'day' needs dates": lambda: pt.predict(
        pt.grow(table_of("ab", day=[date.min, date.max])), {"day": [1]}
    ),
    "column 'class' needs categories": lambda: pt.post_prune(TREE, table_of([1], size=[1])),
    "'x' has length 1 but the longest has length 2": lambda: pt.predict(
        pt.grow(table_of("abc", x=[0, 0, 1], z=[0, 1, 1])), {"x": [1], "z": [1, 2]}
    ),
    "found 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', ...": lambda: pt.classify(
        TREE, dict.fromkeys("abcdefghjk")
    ),
    "expected a Table (see": lambda: pt.grow({"x": [1]}),
    "a Recipe such as ID3, got int": lambda: pt.grow(TABLE, 3),
    "max_depth must be": lambda: pt.ID3.replace(max_depth=1.5),
    "0 or more; got -1": lambda: pt.ID3.replace(max_depth=-1),
    "max_leaves must be": lambda: pt.ID3.replace(max_leaves=0),
    "no order of growth 'wide'": lambda: pt.ID3.replace(order="wide"),
    "no column 'z'; found 'x'": lambda: pt.fit({"x": [1]}, target="z"),
    "min_leaf must be": lambda: pt.ID3.replace(min_leaf=-1),
    "min_gain must be": lambda: pt.ID3.replace(min_gain=np.nan),
    "'kind' is categorical, so it has no thresholds": lambda: pt.split(
        TABLE, pt.Threshold("kind", 1)
    ),
    "no column 'z'; found 'size', 'kind'": lambda: pt.split(TABLE, pt.Threshold("z", 1)),
    "no column 'size'; found 'kind'": lambda: pt.predict(TREE, {"kind": ["p"]}),
    "did you mean 'Size'": lambda: pt.classify(TREE, {"Size": 1}),
    "a row is a dict": lambda: pt.classify(TREE, [1]),
    "'size' needs numbers, got '1'": lambda: pt.predict(TREE, {"size": ["1"]}),
    "'size' needs numbers, got True": lambda: pt.classify(TREE, {"size": True}),
    "'kind' needs categories such as 'p', 'q', got 1": lambda: pt.predict(BY_KIND, {"kind": [1]}),
    "'kind' holds an unhashable": lambda: pt.predict(BY_KIND, {"kind": [[1]]}),
    "needs 2 columns, has 1": lambda: pt.predict(TREE, np.ones((1, 1))),
    "expected a Tree": lambda: pt.predict(TABLE, TREE),
    "confidence must be": lambda: pt.ErrorBased(0.6),
    "at most 0.5; got 0": lambda: pt.error_prune(TREE, TABLE, 0),
    "the Table that the tree was grown from": lambda: pt.error_prune(TREE, table_of("c", size=[1])),
    "alpha must be": lambda: pt.cost_complexity_prune(TREE, -1),
    "0 or more; got 'high'": lambda: pt.CostComplexity("high"),
    "folds must be": lambda: pt.CostComplexity(folds=1),
    "seed must be": lambda: pt.evaluate(TABLE, folds=2, seed=-1),
    "10 folds need 10 rows": lambda: pt.evaluate(TABLE),
    "classes ('c') are not among": lambda: pt.post_prune(TREE, table_of("c", size=[1])),
    "Table.from_columns), got dict": lambda: pt.post_prune(TREE, {"size": [1]}),
    "no algorithm 'c4.5'; did you mean 'c45'?": lambda: recipe_from("c4.5"),
    "confidence belongs to": lambda: recipe_from("id3", confidence=0.1),
    "alpha belongs to": lambda: recipe_from("c45", alpha=0.1),
    "no bundled table 'gulf'; did you mean 'golf'?": lambda: pt.datasets.load("gulf"),
}


@pytest.mark.parametrize("message", CASES)
def test_error(message):
    with pytest.raises(pt.PureTreeError) as raised:
        CASES[message]()
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)
