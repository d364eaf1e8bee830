"""What a student and a teacher type."""

import csv
import json

import pytest

import puretree as pt
from puretree.algorithms.named import CLASSIC
from puretree.testing import audit
from puretree.testing.exercises import exercise
from tests.cli.test_commands import run  # noqa: F401
from tests.testing import peers
from tests.testing.test_styles import BY_FILE

# ruff: noqa: F811


def test_one_learner_leaves_nothing_behind(run, tmp_path):
    BY_FILE["records"].written(tmp_path)
    out = run("check", "records.py", "--examples", 5).out
    assert out.startswith("PASS as id3")
    assert "Called as: learn_tree(attributes=names, examples=records, target_attr=target)" in out
    assert [path.name for path in tmp_path.iterdir()] == ["records.py"]


def test_a_learner_that_cannot_be_called_gets_an_adapter(run, write):
    write("def grow(path):\n    return open(path + '.csv')\n", "mine.py")
    out, err = run("check", "mine.py:grow", "--call", "path=rows", "--json", code=2)
    assert json.loads(out)["judged"] is False
    assert "path=rows: TypeError at mine.py, line 2" in err
    assert "\ndef learn(columns, labels):" in err


def test_each_file_gets_a_row_whatever_the_others_do(run, write, tmp_path):
    style = BY_FILE["records"]
    style.written(tmp_path, *style.faults[0][:2])
    (tmp_path / "records.py").rename("=wrong.py")
    style.written(tmp_path)
    write("import os\ndef learn(rows):\n    os.write(1, b'noise')\n    os._exit(0)\n", "exits.py")
    out = run("check", "exits.py", "=wrong.py", "records.py", "--examples", 30, code=1).out
    rows = [
        (r["learner"], r["verdict"], r["labels_are_majorities"])
        for r in csv.DictReader(out.splitlines())
    ]
    assert rows == [
        ("exits.py", "could not judge", ""),
        ("'=wrong.py", "fail", "fail"),
        ("records.py", "pass", "pass"),
    ]


def test_a_file_that_hangs_is_stopped(run, write):
    write("def learn(rows):\n    return sum(range(10**15))\n", "hangs.py")
    assert "time limit" in run("check", "hangs.py", "--csv", "--file-limit", 1, code=2).out


def test_an_exercise_and_its_answer_agree(run, tmp_path):
    run("exercise", "--seed", "学生 1", "-o", "table.csv", "--answer", "answer.txt")
    tree = run("fit", "table.csv").out
    answer = (tmp_path / "answer.txt").read_text("utf-8")
    assert sorted(line.split(":")[0].strip() for line in tree.splitlines()) == sorted(
        line.split(":")[0].strip() for line in answer.partition("unpruned\n")[2].splitlines()
    )
    assert run("exercise", "--seed", "学生 1").out.startswith((tmp_path / "table.csv").read_text())


@pytest.mark.parametrize("recipe", [*CLASSIC, pt.OBLIQUE], ids=repr)
def test_an_exercise_has_no_ties(recipe):
    table = exercise("1", recipe)
    assert {node.kind for node in audit(pt.grow(table, recipe), table, recipe).nodes} == {
        "best",
        "leaf",
    }


def test_audit_judges_a_pruning(run):
    rows = "watermelon-2.0-train", "--validation", "watermelon-2.0-validation"
    run("fit", *rows, "--prune", "pre", "--save", "pre.json")
    run("fit", rows[0], "--save", "whole.json")
    assert run("audit", "pre.json", *rows, "--prune", "pre").out.startswith("PASS")
    assert "should have been cut" in run("audit", "whole.json", *rows, code=1).out


def test_audit_reads_a_printed_tree(run, write):
    table = peers.awkward_table(0)
    with open("table.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [[*table.to_columns(), "y"], *zip(*table.to_columns().values(), table.labels)]
        )
    assert "PASS" in run("audit", peers.FOLDER / "j48.txt", "table.csv", "--algorithm", "c45").out
    default = peers.FOLDER / "rpart-default.txt"
    assert (
        "Could not judge" in run("audit", default, "table.csv", "--algorithm", "cart", code=2).out
    )
