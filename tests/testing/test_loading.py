"""What the loader runs, skips and refuses."""

import json

import pytest

import puretree as pt
from puretree.testing import check_learner, load

USES = "def answer():\n    return VALUE"


@pytest.fixture
def notebook(tmp_path):
    def notebook(*cells):
        listed = [{"cell_type": "code", "source": [cell]} for cell in cells]
        (path := tmp_path / "homework.ipynb").write_text(json.dumps({"cells": listed}))
        return path

    return notebook


@pytest.mark.parametrize(
    "line", ["! pip list", "!{command}", "!./setup", "% matplotlib inline", "!pip \\\n  list"]
)
def test_a_line_for_the_shell_does_not_cost_its_cell(notebook, line):
    assert load(notebook(f"{line}\nVALUE = (7\n  % 4)\n{USES}")).answer() == 3


def test_an_indented_cell_is_read(notebook):
    assert load(notebook("  VALUE = 3", USES)).answer() == 3


@pytest.mark.parametrize("magic", ["%%writefile other.py", "%%script false"])
def test_a_cell_that_the_notebook_does_not_run_is_not_run(notebook, magic):
    assert load(notebook("VALUE = 3", f"{magic}\nVALUE = 4", USES)).answer() == 3


def test_a_file_that_is_run_is_loaded(notebook, tmp_path):
    (tmp_path / "helper.py").write_text("VALUE = 3")
    assert load(notebook("%run helper.py", USES)).answer() == 3


def test_dataclasses_and_type_aliases_load(tmp_path):
    (path := tmp_path / "homework.py").write_text(
        "from dataclasses import dataclass\nfrom typing import ClassVar\ntype Row = list[int]\n"
        "@dataclass\nclass Node:\n    count: ClassVar[int] = 0\n    row: Row"
    )
    assert load(path).Node([1]).row == [1]


@pytest.mark.parametrize(
    ("cell", "named"),
    [("VALUE = 1 +* 2", "cell 1, line 1"), ("for VALUE in range(3):\n    pass", "script code")],
)
def test_what_the_learner_needs_and_cannot_get_is_named(notebook, cell, named):
    path = notebook(cell, "def build(rows):\n    return rows[VALUE][-1]")
    with pytest.raises(pt.PureTreeError, match=f"(?s)could not judge.*{named}"):
        check_learner(f"{path}:build")
