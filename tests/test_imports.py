"""Imports point towards the core, and the oracle stands apart from it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import puretree

PACKAGE = Path(puretree.__file__).parent
LAYERS = "core", "extras", "io", "datasets", "explaining", "render", "testing", "cli"


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"puretree.{alias.name}" for alias in node.names)
            yield from names if node.module == "puretree" else [node.module]


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if (PACKAGE / layer).is_dir()])
def test_a_layer_imports_only_those_before_it(layer):
    found = {name for path in (PACKAGE / layer).rglob("*.py") for name in imports(path)}
    ours = {name.split(".")[1] for name in found if name.startswith("puretree")}
    assert ours <= set(LAYERS[: LAYERS.index(layer) + 1])
    if layer == "core":
        others = {name.split(".")[0] for name in found} - sys.stdlib_module_names
        assert others == {"attrs", "numpy", "puretree"}


@pytest.mark.parametrize("module", ["oracle", "contest", "judging"])
def test_the_oracle_takes_only_data_from_the_core(module):
    found = imports(PACKAGE / "testing" / f"{module}.py")
    core = {
        name.removeprefix("puretree.core.") for name in found if name.startswith("puretree.core")
    }
    assert core <= {"data.columns", "data.values", "errors", "questions", "recipe"}


def test_importing_loads_nothing_optional():
    code = "import sys, puretree.cli, puretree.testing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"hypothesis", "sklearn", "pandas", "narwhals", "openpyxl", "rich"}.isdisjoint(loaded)
