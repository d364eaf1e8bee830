"""A user's own kind of test needs a column, `branch` and `answer`, and nothing more."""

import pickle

import numpy as np
import pytest
from attrs import frozen

import puretree as pt
from puretree.testing import audit
from tests.known import table_of


@frozen
class Even(pt.Test):
    column: str

    def branch(self, value):
        return int(value % 2)

    def answer(self, branch):
        return ("is even", "is odd")[branch]


@frozen
class Short(pt.Test):
    column: str
    most: int

    def branch(self, value):
        return int(len(value) > self.most)

    def answer(self, branch):
        return f"has {('at most', 'over')[branch]} {self.most} letters"


@frozen
class Reversed(pt.Threshold):
    def branch(self, value):
        return int(value <= self.value)


def parity(table, column, min_leaf):
    return [Even(column)] if len({value % 2 for value in table.values(column)}) > 1 else []


def lengths(table, column, min_leaf):
    return [Short(column, n) for n in sorted(set(map(len, table.values(column))))[:-1]]


RECIPE = pt.ID3.replace(numeric=parity, categorical=lengths)


@pytest.fixture(params=[12, 33, 400])
def table(request):
    """The label is whether the number is odd and the word is long. Two cells are blank."""
    numbers, words = np.arange(request.param), ["ox", "cat", "horse"] * request.param
    labels = ["ab"[int(n % 2 == 1 and len(word) > 3)] for n, word in zip(numbers, words)]
    return table_of(labels, n=[None, *numbers[1:]], word=["ox", None, *words[2 : len(labels)]])


def test_it_grows_prunes_and_predicts(table):
    tree = pt.grow(table, RECIPE)
    assert tree == pt.grow(table, RECIPE, fast=False) == pickle.loads(pickle.dumps(tree))
    for pruning in pt.CostComplexity(), pt.ErrorBased():
        recipe = RECIPE.replace(prune=pruning)
        assert pt.fit(table, recipe) == pt.fit(table, recipe, fast=False)
    rows = [{"n": n, "word": word} for n in (1001, 1002) for word in ("an", "unseen")]
    assert pt.predict(tree, rows) * 20 == pt.predict(tree, rows * 20) == list("abaa") * 20


def test_it_is_shown_and_explained(table):
    tree = pt.grow(table, RECIPE)
    row = pt.explain_row(tree, {"n": 7, "word": "horse"})
    shown = [show(tree) for show in (str, pt.to_rules, pt.to_svg, pt.to_dot)]
    for text in *shown, pt.working_text(pt.explain(tree, table)), pt.prediction_text(row, tree):
        assert "is odd" in text
        assert "over 3 letters" in text


def test_it_is_audited(table):
    assert audit(pt.grow(table, RECIPE), table, RECIPE).ok
    worst = RECIPE.replace(choose=lambda found, table: sorted(found, key=lambda c: c.gain)[:1])
    assert not audit(pt.grow(table, worst), table, RECIPE).ok


@pytest.mark.parametrize("export", [pt.to_json, pt.to_python, pt.to_sql, pt.to_nested])
def test_it_is_not_exported(table, export):
    with pytest.raises(pt.PureTreeError, match="no place for the test"):
        export(pt.grow(table, RECIPE))


@pytest.mark.parametrize(
    "test", [Reversed("n", 1.5), pt.Multiway("c", "qp"), pt.Subset("c", "q", "")]
)
def test_one_that_only_looks_like_ours_keeps_its_branches_and_is_not_saved(test):
    def offer(table, column, min_leaf):
        return [test] if column == test.column else []

    table = table_of("ab" * 20, n=[1, 2] * 20, c=list("pq" * 20))
    tree = pt.grow(table, pt.ID3.replace(numeric=offer, categorical=offer, max_depth=1))
    assert pt.predict(tree, table) == [
        pt.classify(tree, {"n": n, "c": c}) for n, c in [(1, "p"), (2, "q")] * 20
    ]
    with pytest.raises(pt.PureTreeError, match="no place for the test"):
        pt.to_json(tree)
