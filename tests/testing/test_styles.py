"""Learners as they are really written: each passes as it is, and fails with a fault planted."""

import json

import pytest

import puretree as pt
from puretree.testing import check_learner
from tests.known import table_of
from tests.testing.styled import STYLES

BY_FILE = {style.file: style for style in STYLES}
FAULTS = [
    pytest.param(style, *fault, id=f"{style.file}-{fault[2]}")
    for style in STYLES
    for fault in style.faults
]


@pytest.mark.parametrize("style", STYLES, ids=BY_FILE)
def test_a_correct_learner_passes_with_only_habits_that_it_has(style, tmp_path, capsys):
    report = check_learner(
        style.written(tmp_path), style.algorithm, supports=style.supports, examples=15
    )
    assert report.ok, report
    assert set(report.habits) <= set(style.habits.split())
    assert capsys.readouterr().out == ""


@pytest.mark.usefixtures("short_batches", "no_hints")
@pytest.mark.parametrize(("style", "right", "wrong", "law"), FAULTS)
def test_a_planted_fault_is_shown_on_a_small_table(style, right, wrong, law, tmp_path):
    place = style.written(tmp_path, right, wrong)
    report = check_learner(place, style.algorithm, supports=style.supports, examples=30)
    sizes = [len(failure.table) for failure in report.failures if failure.law == law]
    assert sizes, report
    assert sizes[0] <= 10


def test_equal_subtrees_may_be_merged(tmp_path):
    table = table_of("AAABABBBA", x0=list("aaabaaabb"), x1=list("babaaaabb"))
    report = check_learner(BY_FILE["question_lists"].written(tmp_path), tables=[table])
    assert (report.ok, report.habits) == (True, ("merges-siblings",))


@pytest.mark.usefixtures("short_batches")
def test_a_habit_can_be_forbidden_and_the_failure_pasted(tmp_path, capsys):
    report = check_learner(
        BY_FILE["asked_in_chinese"].written(tmp_path), "id3", habits=[], examples=16
    )
    assert not report.ok
    with pytest.raises(SystemExit, match="1"):
        exec(report.code, {})
    assert report.reason in capsys.readouterr().out


def test_what_is_stated_replaces_what_is_found(tmp_path):
    place = BY_FILE["records"].written(tmp_path)
    report = check_learner(place, call="attributes=name set", read="label=attribute", examples=5)
    assert "attributes=name set" in report.notes[0]
    assert not check_learner(place, supports={"numeric": True}, examples=5).ok
    with pytest.raises(pt.PureTreeError, match="could not judge"):
        check_learner(
            place, call="attributes=names, examples=records, target_attr=target", read="label=kind"
        )


def test_a_crash_points_at_the_deepest_line_of_the_learners_own(tmp_path):
    place = BY_FILE["records"].written(tmp_path, "log(n / len(examples))", "log(n - 1)")
    reason = check_learner(place, laws=["finishes"], examples=5).reason
    assert "ValueError at records.py, line 17" in reason
    assert "log(n - 1)" in reason


def test_a_notebook_gives_its_last_definitions_and_runs_no_script(tmp_path):
    BY_FILE["records"].written(tmp_path)
    (tmp_path / "helpers.py").write_text("LIMIT = 1\nopen('ran.txt', 'w')\nraise SystemExit\n")
    code = (tmp_path / "records.py").read_text().replace("== 1", "== helpers.LIMIT")
    cells = [
        "%matplotlib inline\n!pip install graphviz\nimport graphviz_absent, helpers",
        "def learn_tree(a, b, c):\n    return None",
        "this is not Python",
        f"%%time\n{code}",
        "learn_tree = learn_tree(input(), open('absent.csv'), 1)",
    ]
    path = tmp_path / "作业 1.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": "code", "source": [c]} for c in cells]}))
    assert check_learner(f"{path}:learn_tree", examples=5).ok


def test_a_library_that_growing_needs_cannot_be_missing(tmp_path):
    place = BY_FILE["records"].written(tmp_path, "from math", "from absent_maths")
    with pytest.raises(pt.PureTreeError, match="No module named 'absent_maths'"):
        check_learner(place)
