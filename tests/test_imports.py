"""Imports point one way, and the oracle stands apart."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import puretree

PACKAGE = Path(puretree.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"puretree.{alias.name}" for alias in node.names)
            yield from names if node.module == "puretree" else [node.module]


def test_no_import_cycle_among_modules_or_packages():
    for n_parts in 1, 2, 3:
        graph = {}
        for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
            own = path.relative_to(PACKAGE).with_suffix("").parts[:n_parts]
            ours = (name.split(".") for name in imports(path) if name.startswith("puretree."))
            graph.setdefault(own, set()).update({tuple(n[1 : n_parts + 1]) for n in ours} - {own})
        assert len(list(TopologicalSorter(graph).static_order())) >= len(graph)


LAYERS = (
    {"data"},
    {"textbook"},
    {"pruning"},
    {"algorithms"},
    {"fast", "pickles"},
    {"api"},
    {"io", "datasets", "explaining"},
    {"render", "plots"},
    {"testing", "sklearn"},
    {"cli"},
    {"__main__", "__init__"},
)
LAYER_OF = {name: number for number, layer in enumerate(LAYERS) for name in layer}


def test_each_layer_imports_only_from_those_above_it():
    upward = [
        (str(path), name)
        for path in PACKAGE.rglob("*.py")
        for name in imports(path)
        if name.startswith("puretree.")
        and LAYER_OF[name.split(".")[1]]
        > LAYER_OF[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
    ]
    assert upward == []


def test_the_oracle_imports_only_the_standard_library():
    found = {name.split(".")[0] for name in imports(Path(__file__).with_name("oracle.py"))}
    assert found <= sys.stdlib_module_names


def test_importing_loads_nothing_optional():
    code = "import sys, puretree.cli, puretree.testing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"hypothesis", "sklearn", "pandas", "narwhals", "openpyxl", "rich"}.isdisjoint(loaded)


def test_importing_and_fitting_load_only_what_they_need():
    code = """if True:
        import sys, puretree
        print(*sys.modules, file=sys.stderr)
        from puretree.cli import puretree as command
        command(["fit", str(puretree.datasets.DATASETS["golf"].path)], standalone_mode=False)
        print(*sys.modules, file=sys.stderr)
    """
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    imported, *_, fitted = (set(line.split()) for line in run.stderr.splitlines())
    assert imported.isdisjoint({"puretree.io", "puretree.render", "puretree.fast"})
    assert fitted.isdisjoint({"puretree.plots", "puretree.render.svg", "chardet", "dateutil"})
