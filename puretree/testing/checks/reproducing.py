"""Writing a failure as code to paste."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import fields

from puretree.algorithms.named import RECIPES
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.learners.programs import Program
from puretree.testing.walking import Terms
from puretree.textbook.recipe import ID3, Recipe


def code_for(learn: Any, terms: Terms, table: Table, law: str, options: Mapping[str, Any]) -> str:
    """Python that fails in the same way. `options` are further keywords for `check_learner`."""
    name, module = getattr(learn, "__qualname__", "<"), getattr(learn, "__module__", "__main__")
    lines = ["import puretree as pt", "from puretree import testing"]
    if isinstance(learn, str | Path):
        name = repr(os.fspath(learn))
    elif isinstance(learn, Program):
        name = f"testing.Program({list(learn.command)})"
    elif not name.isidentifier():
        name = "learn"
        lines.append("# Call your learner `learn`.")
    elif module != "__main__":
        lines.append(f"from {module} import {name}")
    given = [repr(table.to_columns()), repr(table.labels)]
    given += [repr(table.weights.tolist())] * bool((table.weights != 1).any())
    if coded := [
        c.name for c in table.columns if c.categories and not isinstance(c.categories[0], str)
    ]:
        given.append(f"categorical={coded}")
    if "inf" in given[0]:
        lines.insert(0, "from math import inf")
    arguments = [name, _recipe_code(terms.recipe), "tables=[table]", f"laws=[{law!r}]"]
    arguments += [f"{key}={value!r}" for key, value in options.items() if value is not None]
    arguments += [f"conventions=testing.{terms.conventions}"] * (terms.conventions != Conventions())
    arguments += ["pruned=True"] * terms.pruned
    lines.append(f"table = pt.Table.from_columns({', '.join(given)})")
    return "\n".join([*lines, f"print(testing.check_learner({', '.join(arguments)}))"])


def _recipe_code(recipe: Recipe) -> str:
    base = RECIPES.get(recipe.name, ID3)
    changes = []
    for name in (part.name for part in fields(Recipe) if part.name not in ("name", "prune")):
        if (value := getattr(recipe, name)) != getattr(base, name):
            ours = "pt." * getattr(value, "__module__", "").startswith("puretree.")
            changes.append(f"{name}={ours}{getattr(value, '__name__', value)}")
    code = f"pt.{base.name.upper().replace('-', '_')}"
    return f"{code}.replace({', '.join(changes)})" if changes else code
