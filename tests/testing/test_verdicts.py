"""A PASS or a FAIL is true, however the learner is dressed. In doubt, there is neither."""

import pytest

import puretree as pt
from puretree.testing import check_learner
from puretree.testing.checks import searching
from tests.testing.styled import FOLDER
from tests.testing.test_styles import BY_FILE

pytestmark = pytest.mark.usefixtures("short_batches")

STOP = "if entropy(rows) == 0 or not found:"
NUMBERS = "cut = (low + high) / 2"
DEFAULT = '"default": majority'
BUILD = "def build(rows, depth=0):"


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Check the correct learner with some text replaced, and some more at its end."""
    monkeypatch.setattr(searching, "MOST_RUNS", 12)  # The verdict does not rest on shrinking.

    def check(*changes, more="", name="build", recipe=None, examples=40, **options):
        text = (FOLDER / "both_kinds.py.txt").read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / "homework.py").write_text(f"{text}\n{more}\n")
        return check_learner(f"{path}:{name}", recipe, examples=examples, **options)

    return check


CLASS = """
class Model:
    def fit(self, X, y):
        self.root = build([[*row, label] for row, label in zip(X, y)])
    def predict(self, X):
        return [predict(self.root, row) for row in X]
"""
NODES = """
class Node:
    def __init__(self, tree):
        self.answer = tree["default"] if isinstance(tree, dict) else tree
        self.feature, self.split, self.children = None, None, {}
        if isinstance(tree, dict):
            self.feature, self.split = tree["column"], tree["cut"]
            self.children = {key: Node(child) for key, child in tree["below"].items()}
def grow(examples):
    return Node(build(examples))
"""
ADAPTER = """
def learn(columns, labels):
    return build([list(row) for row in zip(*columns.values(), labels)])
"""
DISGUISES = {
    "as it is": {},
    "a class": {"more": CLASS, "name": "Model"},
    "node objects": {"more": NODES, "name": "grow", "predict": "none"},
    "an adapter": {"more": ADAPTER, "name": "learn", "predict": "none"},
    "constants": {"more": "FIG_HEIGHT = MAX_DEPTH = 2\nMIN_GAIN = 0.05\nprint(build(open('x')))"},
}
FAULTS = {
    "unweighted": ("len(part) / len(rows) * entropy(part)", "entropy(part) / len(parts)"),
    "last cut": ("zip(values, values[1:])", "zip(values, values[1:-1] or values[1:])"),
    "minority": ("most_common(1)[0][0]", "most_common()[-1][0]"),
    "rounded gain": (STOP, f"{STOP[:-1]} or round(max(gain(rows, o[2]) for o in found), 1) == 0:"),
    "hidden depth": (STOP, f"{STOP[:-1]} or depth == 2:"),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_the_correct_learner_passes_in_every_disguise(check, disguise):
    report = check(**DISGUISES[disguise])
    assert (report.ok, report.recipe, report.habits, report.left_out) == (True, "id3", (), ())


@pytest.mark.usefixtures("no_hints")
@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("fault", FAULTS)
def test_no_fault_passes_in_any_disguise(check, fault, disguise):
    examples = 200 if fault == "rounded gain" else 40  # That one needs a small gain to turn up.
    try:
        assert not check(FAULTS[fault], recipe="id3", examples=examples, **DISGUISES[disguise]).ok
    except pt.PureTreeError as error:
        flag = {"rounded gain": "--min-gain", "hidden depth": "--max-depth 2"}[fault]
        assert disguise != "an adapter"  # There, what is not declared fails.
        assert flag in str(error)  # noqa: PT017
        assert "Otherwise this is a bug" in str(error)  # noqa: PT017


def test_a_limit_counts_if_it_is_stated_or_is_an_argument_that_works(check):
    stated = check(FAULTS["hidden depth"], recipe=pt.ID3.replace(max_depth=2))
    argument = BUILD, "def build(rows, depth=0, max_depth=2):"
    passed_on = "build(part, depth + 1)", "build(part, depth + 1, max_depth)"
    works = check(argument, passed_on, (STOP, f"{STOP[:-1]} or depth >= max_depth:"))
    assert all(report.ok and "max-depth 2" in report.verdict for report in (stated, works))
    with pytest.raises(pt.PureTreeError, match="--max-depth 2"):
        check(argument, FAULTS["hidden depth"])


@pytest.mark.parametrize(
    ("change", "flag"),
    [
        ((NUMBERS, "cut = values[9999]"), "--no-numeric"),
        (("    return -sum(", "    [0, 0, 0][len(counts)]\n    return -sum("), "--max-classes 2"),
    ],
)
def test_data_on_which_it_always_crashes_is_not_just_left_out(check, change, flag):
    with pytest.raises(pt.PureTreeError, match=flag):
        check(change)


def test_a_wrong_tree_at_three_classes_fails(check):
    assert not check(("for n in counts)", "for n in list(counts)[:2])"), examples=300).ok


@pytest.mark.parametrize("broken", ["return None", "return row[99]"])
def test_a_predictor_that_gives_no_answer_is_no_pass(check, broken):
    with pytest.raises(pt.PureTreeError, match="predict"):
        check(("    while isinstance", f"    {broken}\n    while isinstance"), predict="predict")


def test_a_default_branch_is_judged(check):
    report = check((DEFAULT, '"default": Counter(r[-1] for r in rows).most_common()[-1][0]'))
    assert report.law == "labels_are_majorities"


@pytest.mark.parametrize("is_right", [True, False])
def test_predict_proba_must_give_its_leaves_shares(check, is_right):
    proba = f"""
    def predict_proba(self, X):
        labels, shares = sorted({{row[-1] for row in self.rows}}), []
        for x in X:
            same = [r[-1] for r in self.rows if r[:-1] == list(x)]
            same = same if {is_right} else self.predict([x])
            shares.append([same.count(label) / len(same) for label in labels])
        return shares
"""
    keeps = "self.rows = [[*row, label] for row, label in zip(X, y)]\n        self.root ="
    report = check(more=CLASS.replace("self.root =", keeps) + proba, name="Model")
    assert report.law == (None if is_right else "predictions_follow_the_tree")


GINI = "-sum(n / len(rows) * log2(n / len(rows))", "1 - sum((n / len(rows)) ** 2"


def test_the_recipes_are_tried_and_a_failure_names_the_one_that_fits(check):
    assert check(GINI, examples=100).verdict.startswith("PASS as gini")
    assert check(GINI, recipe="id3", examples=100).passes_with == "--algorithm gini"


def test_a_series_of_predictions_is_read(check):
    more = CLASS.replace("[predict(self.root, row) for row in X]", "Series(map(self.one, X))")
    more += "    def one(self, row):\n        return predict(self.root, row)\n"
    assert (
        "predictions_follow_the_tree"
        in check(more=f"from pandas import Series\n{more}", name="Model").laws
    )


def test_a_tree_of_parallel_arrays_is_not_misread(check):
    more = """
class Flat:
    def fit(self, X, y):
        self.feature, self.threshold, self.left, self.right, self.value = [], [], [], [], []
        self.add(build([[*map(float, row), label] for row, label in zip(X, y)]))
    def add(self, tree):
        n, is_fork = len(self.value), isinstance(tree, dict)
        self.feature.append(tree["column"] if is_fork else -2)
        self.threshold.append(tree["cut"] if is_fork else -2.0)
        self.value.append(tree["default"] if is_fork else tree)
        self.left.append(-1), self.right.append(-1)
        if is_fork:
            self.left[n] = self.add(tree["below"]["low"])
            self.right[n] = self.add(tree["below"]["high"])
        return n
    def predict(self, X):
        for row in X:
            n = 0
            while self.left[n] >= 0:
                n = (self.left if row[self.feature[n]] <= self.threshold[n] else self.right)[n]
            yield self.value[n]
"""
    assert check(more=more, name="Flat").ok
    assert not check(FAULTS["unweighted"], more=more, name="Flat", recipe="id3").ok


def test_settings_that_are_updated_at_the_top_level_are_loaded(check):
    more = "SETTINGS = {'pure': 0.9}\nSETTINGS.update(pure=0)"
    assert check(("entropy(rows) == 0", "entropy(rows) <= SETTINGS['pure']"), more=more).ok


@pytest.mark.parametrize("labels", ["range(10)", "map(str, range(10))"])
def test_labels_may_have_to_be_digits(check, labels):
    counted = f"counts = [n for k in {labels} if (n := [row[-1] for row in rows].count(k))]"
    assert check(("counts = Counter(row[-1] for row in rows).values()", counted)).ok


def test_a_required_epsilon_is_not_zero(check):
    assert check(
        (BUILD, "def build(rows, epsilon):"),
        ("depth + 1", "epsilon"),
        (STOP, "if entropy(rows) < epsilon or not found:"),
    ).ok


def test_fixed_names_hold_in_every_table_even_a_shrunk_one(check):
    more = """
def fixed(examples):
    assert all(list(e)[:2] == ["age", "job"] and e["label"] in ("yes", "no") for e in examples)
    return build([list(example.values()) for example in examples])
"""
    names = {"column_names": ["age", "job"], "class_names": ["yes", "no"]}
    options = {"more": more, "name": "fixed", "supports": names, "predict": "none"}
    assert check(**options).ok
    report = check(FAULTS["minority"], **options)
    assert report.law == "labels_are_majorities"
    assert list(report.counterexample.to_columns()) == ["age", "job"]


def test_an_adapter_can_declare_what_probing_finds(check):
    once = "numbers-once"
    spent = "build(part, depth + 1)", "build([[*r[:i], rows[0][i], *r[i + 1 :]] for r in part])"
    adapter = DISGUISES["an adapter"]
    assert check(spent, **adapter).passes_with == f"--habit {once}"
    assert check(spent, **adapter, habits=[once]).habits == (once,)
    declared = adapter | {"more": f"{ADAPTER}\nPURETREE = {{'habits': ['{once}']}}"}
    assert check(spent, **declared).ok


def test_a_stated_limit_binds_whatever_its_arguments_say(check):
    argument = BUILD, "def build(rows, depth=0, max_depth=2):"
    passed_on = "build(part, depth + 1)", "build(part, depth + 1, max_depth)"
    too_deep = STOP, f"{STOP[:-1]} or depth > max_depth:"
    report = check(argument, passed_on, too_deep, recipe=pt.ID3.replace(max_depth=2))
    assert report.law == "stops_when_it_must"


def test_a_stated_least_leaf_binds_a_plain_gain_ratio_too(tmp_path):
    place = BY_FILE["rounded_keys"].written(tmp_path)
    assert not check_learner(place, "c45", settings={"min_leaf": 2}, examples=20).ok


@pytest.mark.parametrize("name", ["prune", "simplify"])
def test_only_the_user_says_whether_it_prunes(check, name):
    more = f"""
def {name}(tree, rows):
    as_a_leaf = max(Counter(row[-1] for row in rows).values())
    saved = sum(predict(tree, row) == row[-1] for row in rows) - as_a_leaf
    return tree["default"] if isinstance(tree, dict) and saved <= len(tree["below"]) / 2 else tree
def grow(rows):
    return {name}(build(rows), rows)
"""
    options = {"more": more, "name": "grow", "recipe": "id3"}
    with pytest.raises(pt.PureTreeError, match="give --pruned"):
        check(**options)
    assert check(**options, pruned=True).ok
