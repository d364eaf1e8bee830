import sys
import time
from itertools import combinations

import pytest
from hypothesis import find, given, settings
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from puretree.testing import LAWS, Conventions, Program, Supports, check_learner, law_tests
from puretree.testing.strategies import tables
from tests.generators import EVERYTHING
from tests.known import RECIPES


def ours(columns, labels, weights=None, recipe=pt.ID3):
    return pt.grow(pt.Table.from_columns(columns, labels, weights), recipe)


def stump(columns, labels):
    return ours(columns, labels, recipe=pt.ID3.replace(max_depth=1))


test_laws = law_tests(
    stump, examples=100, xfail={"leaves_are_pure_or_exhausted": "it has one level"}
)


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_our_recipes_keep_every_law(recipe):
    class Model:
        def __init__(self, *table):
            self.tree_ = ours(*table, recipe=recipe)

        def predict(self, columns):
            return pt.predict(self.tree_, columns)

    threshold = "any" if recipe is pt.C45 else "midpoint"
    pinned = Conventions(
        ties="first", zero_gain="split", empty_branches="kept", threshold=threshold
    )
    report = check_learner(Model, recipe, supports=EVERYTHING, conventions=pinned, examples=200)
    assert (report.ok, report.laws, report.examples) == (True, tuple(LAWS), 200), report


def test_a_failure_is_small_seeded_and_can_be_pasted(capsys):
    recipe = pt.ID3.replace(max_depth=5)
    report = check_learner(stump, recipe, seed=3)
    assert (report.law, len(report.counterexample)) == ("leaves_are_pure_or_exhausted", 3)
    assert report == check_learner(stump, recipe, seed=3)
    exec(report.code, {})
    assert report.reason in capsys.readouterr().out


def test_scikit_learn_passes_until_numbers_are_close():
    model = DecisionTreeClassifier(random_state=0)
    ordinary = Supports(categorical=False, close_numbers=False)
    assert check_learner(model, pt.CART, supports=ordinary, examples=200).ok
    table = check_learner(model, pt.CART, supports=Supports(categorical=False)).counterexample
    pairs = [pair for cells in table.to_columns().values() for pair in combinations(cells, 2)]
    assert any(0 < abs(a - b) <= 1e-7 * max(1, a) for a, b in pairs)


@pytest.mark.parametrize(
    ("predictor", "law"),
    [
        (lambda columns, labels: lambda row: pt.classify(ours(columns, labels), row), None),
        (lambda columns, labels: lambda row: "?", "predicts_known_labels"),
        (lambda columns, labels: lambda row: max(labels, key=labels.count), "fits_separable_rows"),
    ],
)
def test_a_learner_that_only_predicts(predictor, law):
    report = check_learner(predictor, examples=60)
    assert (report.law, "splits_are_best" in report.laws) == (law, False)


def test_a_predictor_must_follow_the_majority():
    report = check_learner(
        lambda columns, labels: lambda row: labels[0], laws=["equal_rows_get_their_majority"]
    )
    assert len(report.counterexample) == 3


@pytest.mark.parametrize(
    ("learn", "reason"),
    [
        (lambda columns, labels: 1 / (len(labels) - 1), "ZeroDivisionError at test_check.py, line"),
        (lambda columns, labels: sys.exit(), "SystemExit"),
        (Program([sys.executable, "-c", "exit('no luck')"]), "exited with code 1: no luck"),
        (Program([sys.executable, "-c", "print('hello')"]), "is not JSON"),
    ],
)
def test_a_crash_is_a_finding(learn, reason):
    report = check_learner(learn)
    assert (report.law, len(report.counterexample)) == ("finishes", 1)
    assert reason in report.reason


@pytest.mark.parametrize(
    "learn",
    [
        lambda columns, labels: time.sleep(60),
        Program([sys.executable, "-c", "import time; time.sleep(60)"]),
    ],
)
def test_a_hang_is_a_finding(learn):
    assert "time limit" in check_learner(learn, time_limit=0.1).reason


def test_an_expected_failure_needs_a_known_law_and_a_reason():
    with pytest.raises(pt.PureTreeError, match="give the reason"):
        law_tests(ours, xfail={"finishes": ""})
    with pytest.raises(pt.PureTreeError, match="did you mean 'finishes'"):
        law_tests(ours, xfail={"finish": "slow"})


@given(tables(Supports(numeric=False, max_classes=2, min_rows=3)))
def test_tables_fit_what_is_supported(table):
    assert all(isinstance(cell, str) for cells in table.to_columns().values() for cell in cells)
    assert (len(table.classes) <= 2, 3 <= len(table) <= 10, set(table.weights)) == (True, True, {1})


@pytest.mark.parametrize(
    ("rare", "n_rows"),
    [
        (lambda table: len(table.classes) == 4, 4),
        (lambda table: table.source.has_blanks and (table.weights % 1).any(), 1),
        (lambda table: len(pt.ID3.choose(pt.candidates(table, pt.ID3), table)) > 1, 2),
    ],
)
def test_tables_reach_rare_cases_and_shrink(rare, n_rows):
    small = tables(Supports(blanks=True, weights=True), max_rows=6, max_columns=2)
    assert len(find(small, rare, settings=settings(max_examples=1000))) <= n_rows + 1
