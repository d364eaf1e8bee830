"""A learner in another language, as the author of a library would run it in CI."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.cli.test_commands import run  # noqa: F401
from tests.known import ROOT

# ruff: noqa: F811
pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="this needs Node.js")

CHECK = "check", "--lines", "--algorithm", "cart", "--no-categorical", "--examples", 20
LEARN = "function learn(rows) {"
STOPS_SOON = LEARN, f"{LEARN} if (rows.length < 4) return majority(rows);"


@pytest.fixture
def program(write):
    """The documented program with some text replaced."""

    def program(old="", new=""):
        text = (ROOT / "docs" / "tree.mjs").read_text()
        assert old in text
        write(text.replace(old, new), "tree.mjs")
        return "--", "node", "tree.mjs"

    return program


def test_predictions_are_judged(run, program):
    report = json.loads(run(*CHECK, "--json", *program()).out)
    assert (report["ok"], report["judged"], report["untested"]) == (True, True, [])
    wrong = program("row[tree.attribute] < tree.threshold", "true")
    assert "predictions_follow_the_tree" in run(*CHECK, *wrong, code=1).out


def test_a_least_split_can_be_declared(run, program):
    assert "--min-split 4" in run(*CHECK, *program(*STOPS_SOON), code=1).out
    assert run(*CHECK, "--min-split", 4, *program(*STOPS_SOON)).out.startswith("PASS")


def test_a_crash_shows_its_own_error_and_belongs_to_its_table(run, program):
    crashing = program(LEARN, f"{LEARN} if (rows.length === 3) throw new TypeError('boom');")
    report = json.loads(run(*CHECK, "--json", *crashing, code=1).out)
    assert (report["law"], len(report["counterexample"]["labels"])) == ("finishes", 3)
    assert "TypeError: boom" in report["reason"]


def test_a_program_that_always_crashes_is_not_judged(run, program):
    out, err = run(*CHECK, "--json", *program(LEARN, f"{LEARN} throw Error('boom');"), code=2)
    assert json.loads(out)["judged"] is False
    assert "boom" in err
    assert "adapter" not in err


def test_a_failure_is_replayed_and_can_be_expected(run, program, write):
    faulty = program(*STOPS_SOON)
    write(out := run(*CHECK, "--json", *faulty, code=1).out, "report.json")
    report = json.loads(out)
    assert report["law"] in run("check", "--lines", "--table", "report.json", *faulty, code=1).out
    assert "should split" in run("audit", "report.json", code=1).out
    assert (
        subprocess.run([sys.executable, "-c", report["code"]], capture_output=True).returncode == 1
    )
    known = [word for failure in report["failures"] for word in ("--xfail", failure["law"])]
    assert "failed as expected" in run(*CHECK, *known, *faulty).out
    assert "expected to fail" in run(*CHECK, *known, *program(), code=1).out
    assert run("check", "--lines", "--table", "report.json", *program()).out.startswith("PASS")


def test_even_a_wrong_flag_gives_json(run):
    assert json.loads(run("check", "--json", "--wrong", "x.py", code=2).out)["judged"] is False
