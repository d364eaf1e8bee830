"""A failure's table, tree and result: as text, as JSON, and as code that shows it again."""

import os
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import fields

from puretree.algorithms.named import RECIPES
from puretree.algorithms.oblique import Oblique
from puretree.algorithms.subsets import Subset
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.learners.adapters import NO_TREE
from puretree.testing.learners.parts import items
from puretree.testing.learners.programs import Program
from puretree.testing.trees.forms import MISSING, Fork, open_node
from puretree.testing.trees.views import view_of
from puretree.textbook.questions import Threshold
from puretree.textbook.recipe import ID3, Recipe


class _Brief(reprlib.Repr):
    """An object with no repr of its own is shown by its fields, and not by its address."""

    def repr_instance(self, value: Any, level: int) -> str:
        if type(value).__repr__.__qualname__ != "object.__repr__" or level <= 0:
            return " ".join(super().repr_instance(value, level).split())
        held = [(name, part) for name, part in items(value).items() if part is not None]
        parts = ", ".join(f"{name}={self.repr1(part, level - 1)}" for name, part in held)
        return f"{type(value).__name__}({parts})"


def as_text(returned: Any) -> str:
    """What a learner returned, in at most a few lines."""
    text = _Brief(maxlevel=7, maxdict=8, maxstring=60, maxother=400).repr(returned)
    return text if len(text) <= 600 else f"{text[:597]}..."


def as_nested(tree: Any, table: Table, recipe: Recipe) -> Any:
    """A learner's tree in the nested form, or None if it has none that can be read."""
    columns = {column.name: column for column in table.columns}

    def nested(node: Any) -> Any:
        if not isinstance(fork := open_node(node, columns), Fork):
            return fork
        test: Any = getattr(fork.test, "test", fork.test)
        head, keys = {"attribute": test.column}, getattr(test, "values", ("<=", ">"))
        if isinstance(test, Subset):
            head["subset"], keys = list(test.first), ("in", "not in")
        elif isinstance(test, Threshold):
            head["threshold"] = getattr(test, "written", test.value)
            keys = ("<", ">=") if hasattr(test, "written") else keys
        head |= {"sum": dict(test.terms)} if isinstance(test, Oblique) else {}
        head |= {} if fork.blanks is None else {"blanks": keys[fork.blanks]}
        below = zip(keys, fork.children)
        return head | {"branches": {key: nested(c) for key, c in below if c is not MISSING}}

    try:
        if tree is NO_TREE:
            return None
        return nested(tree if isinstance(tree, dict) else view_of(tree, table, recipe).root)
    except PureTreeError, RecursionError:
        return None


def table_to_dict(table: Table) -> dict[str, Any]:
    """The arguments of `Table.from_columns` that make this table again."""
    coded = [c.name for c in table.columns if c.categories and not isinstance(c.categories[0], str)]
    cells = {"columns": table.to_columns(), "labels": table.labels}
    return cells | {"weights": table.weights.tolist(), "categorical": coded}


def code_for(learn: Any, table: Table, said: Mapping[str, Any], options: Mapping[str, Any]) -> str:
    """Python that fails in the same way. `options` are further keywords for `check_learner`."""
    name, module = getattr(learn, "__qualname__", "<"), getattr(learn, "__module__", "__main__")
    lines = ["import puretree as pt", "from puretree import testing"]
    if isinstance(learn, str | Path):
        name = repr(os.fspath(learn))
    elif isinstance(learn, Program):
        name = f"testing.Program({list(learn.command)}{', lines=True' * learn.lines})"
    elif not name.isidentifier():
        name = "learn"
        lines.append("# Call your learner `learn`.")
    elif module != "__main__":
        lines.append(f"from {module} import {name}")
    columns, labels, weights, coded = table_to_dict(table).values()
    given = [repr(columns), repr(labels), *[repr(weights)] * (set(weights) != {1})]
    given += [f"categorical={coded}"] * bool(coded)
    if "inf" in given[0]:
        lines.insert(0, "from math import inf")
    settings = dict(said)
    arguments = [name, _recipe_code(settings.pop("algorithm")), "tables=[table]"]
    arguments += [f"{n}={v!r}" for n, v in {**options, "settings": settings}.items() if v]
    lines.append(f"table = pt.Table.from_columns({', '.join(given)})")
    lines.append(f"report = testing.check_learner({', '.join(arguments)})")
    return "\n".join([*lines, "print(report)", "raise SystemExit(0 if report.ok else 1)"])


def _recipe_code(recipe: Recipe | str) -> str:
    if isinstance(recipe, str):
        return repr(recipe)
    base, changes = RECIPES.get(recipe.name, ID3), []
    for name in (part.name for part in fields(Recipe) if part.name not in ("name", "prune")):
        if (value := getattr(recipe, name)) != getattr(base, name):
            ours = "pt." * getattr(value, "__module__", "").startswith("puretree.")
            changes.append(f"{name}={ours}{getattr(value, '__name__', repr(value))}")
    return f"pt.{base.name.upper().replace('-', '_')}.replace({', '.join(changes)})"
