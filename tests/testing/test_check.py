import math
import sys
import time
from functools import partial
from itertools import combinations, islice

import pytest
from hypothesis import find, given
from sklearn.tree import DecisionTreeClassifier

import puretree as pt
from puretree.testing import LAWS, Conventions, Program, Supports, check_learner, law_tests
from puretree.testing.learners import finding
from puretree.testing.strategies import tables
from puretree.testing.tables import seeded_tables
from tests.generators import EVERYTHING
from tests.known import RECIPES, table_of


def ours(columns, labels, weights=None, recipe=pt.ID3):
    return pt.grow(pt.Table.from_columns(columns, labels, weights), recipe)


def stump(columns, labels):
    return ours(columns, labels, recipe=pt.ID3.replace(max_depth=1))


def worst_splits(columns, labels):
    def least_gain(candidates, table):
        return sorted(candidates, key=lambda candidate: candidate.gain)[:1]

    return partial(pt.classify, ours(columns, labels, recipe=pt.ID3.replace(choose=least_gain)))


test_laws = law_tests(
    stump, examples=30, xfail={"leaves_are_pure_or_exhausted": "it has one level"}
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
    report = check_learner(Model, recipe, supports=EVERYTHING, conventions=pinned, examples=40)
    off = {"fits_separable_rows"} if recipe is pt.C45 else set()  # Its least leaf is 2 rows.
    assert (report.ok, set(LAWS) - set(report.laws), report.examples) == (True, off, 40), report


@pytest.mark.usefixtures("short_batches")
def test_a_failure_is_small_seeded_and_can_be_pasted(capsys):
    recipe = pt.ID3.replace(max_depth=5)
    report = check_learner(stump, recipe, seed=3, examples=20)
    assert (report.law, len(report.counterexample)) == ("leaves_are_pure_or_exhausted", 3)
    assert report == check_learner(stump, recipe, seed=3, examples=20)
    with pytest.raises(SystemExit, match="1"):
        exec(report.code, {})
    assert report.reason in capsys.readouterr().out


@pytest.mark.usefixtures("short_batches")
def test_scikit_learn_passes_until_numbers_are_close():
    model = DecisionTreeClassifier(random_state=0)
    ordinary = Supports(categorical=False, close_numbers=False)
    assert check_learner(model, pt.CART, supports=ordinary, examples=40).ok
    close = Supports(categorical=False)
    table = check_learner(model, pt.CART, supports=close, examples=30).counterexample
    pairs = [pair for cells in table.to_columns().values() for pair in combinations(cells, 2)]
    assert any(0 < abs(a - b) <= 1e-7 * max(1, a) for a, b in pairs)


@pytest.mark.parametrize(
    ("predictor", "law"),
    [
        (lambda columns, labels: partial(pt.classify, ours(columns, labels)), None),
        (worst_splits, "predicts_as_a_legal_tree"),
        (lambda columns, labels: lambda row: "?", "predicts_known_labels"),
        (lambda columns, labels: lambda row: max(labels, key=labels.count), "fits_separable_rows"),
    ],
)
@pytest.mark.usefixtures("short_batches")
def test_a_learner_that_only_predicts(predictor, law):
    report = check_learner(predictor, pt.ID3, examples=30)
    assert law in ([failure.law for failure in report.failures] or [None])
    assert "splits_are_best" in report.untested


@pytest.mark.usefixtures("short_batches")
def test_a_predictor_must_follow_the_majority():
    report = check_learner(
        lambda columns, labels: lambda row: labels[0], laws=["equal_rows_get_their_majority"]
    )
    assert len(report.counterexample) == 3


@pytest.mark.parametrize(
    ("learn", "reason"),
    [
        (lambda columns, labels: 1 / (len(labels) - 1), "ZeroDivisionError at test_check.py, line"),
        (lambda columns, labels: labels[0] if labels[1:] else sys.exit(), "SystemExit"),
    ],
)
@pytest.mark.usefixtures("short_batches")
def test_a_crash_is_a_finding(learn, reason):
    report = check_learner(learn, laws=["finishes"])
    assert (report.law, len(report.counterexample)) == ("finishes", 1)
    assert reason in report.reason


def test_a_hang_is_a_finding():
    def learn(columns, labels):
        return time.sleep(60) if len(labels) == 2 else labels[0]

    report = check_learner(learn, time_limit=0.1, tables=[table_of("AB", x=[1, 2])])
    assert "it ran past the time limit at test_check.py" in report.reason


@pytest.mark.parametrize(
    ("learn", "reason"),
    [
        (lambda columns, labels: sys.exit(), "SystemExit"),
        (lambda columns, labels: object(), "It returned <object"),
        (lambda df: df.ix[0], "older version of a library"),
        (Program([sys.executable, "-c", "exit('no luck')"]), "exited with code 1: no luck"),
        (Program([sys.executable, "-c", "print('hello')"]), "is not JSON"),
    ],
)
def test_a_learner_that_never_answers_cannot_be_judged(learn, reason, monkeypatch):
    monkeypatch.setattr(finding, "MOST_CALLS", 2)
    with pytest.raises(pt.PureTreeError, match="could not judge") as error:
        check_learner(learn)
    assert reason in str(error.value)


def test_a_program_that_hangs_is_stopped():
    with pytest.raises(pt.PureTreeError, match="time limit"):
        check_learner(Program([sys.executable, "-c", "while True: pass"]), time_limit=0.1)


def test_a_program_gets_strict_json():
    code = "import json; print(json.dumps(json.loads(input(), parse_constant=exit)['labels'][0]))"
    program = Program([sys.executable, "-c", code])
    assert check_learner(program, tables=[table_of("A", x=[math.inf])]).ok


def test_each_distinct_failure_is_shown():
    def learn(columns, labels):
        return labels[0] if len(labels) != 9 else {}[0]

    report = check_learner(learn)
    laws = {"finishes", "labels_are_majorities", "leaves_are_pure_or_exhausted"}
    assert {failure.law for failure in report.failures} == laws
    assert all(f". {law}\n" in str(report) for law in laws)


def test_the_first_line_says_what_could_not_be_tested():
    first_line = str(check_learner(ours, examples=5)).splitlines()[0]
    assert first_line.endswith("5 could not be tested, as no way to predict was found.")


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
    "rare",
    [
        lambda table: len(table.classes) == 4,
        lambda table: table.source.has_blanks and (table.weights % 1).any(),
        lambda table: len(pt.ID3.choose(pt.candidates(table, pt.ID3), table)) > 1,
    ],
)
def test_tables_reach_rare_cases(rare):
    assert any(map(rare, islice(seeded_tables(Supports(blanks=True, weights=True), 0), 50)))


def test_tables_shrink():
    assert len(find(tables(max_rows=6, max_columns=2), lambda table: not table.is_pure)) <= 3
