"""Writing a failure as code to paste."""

from typing import Any

from attrs import fields

from puretree.algorithms.named import RECIPES
from puretree.recipe import ID3, Recipe
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.programs import Program
from puretree.testing.searching import Failure
from puretree.testing.walking import Terms


def code_for(learn: Any, terms: Terms, supports: Supports, failure: Failure) -> str:
    """Python that fails in the same way."""
    table = failure.table
    lines = ["from math import inf"] * supports.extreme_numbers
    lines += ["import puretree as pt", "from puretree import testing"]
    name, module = getattr(learn, "__qualname__", "<"), getattr(learn, "__module__", "__main__")
    if isinstance(learn, Program):
        name = f"testing.Program({list(learn.command)})"
    elif not name.isidentifier():
        name = "learn"
        lines.append("# Call your learner `learn`.")
    elif module != "__main__":
        lines.append(f"from {module} import {name}")
    rows = [
        table.to_columns(),
        table.labels,
        *([table.weights.tolist()] if supports.weights else []),
    ]
    arguments = [name, _recipe_code(terms.recipe), "tables=[table]", f"laws=[{failure.law!r}]"]
    arguments += ["supports=testing.Supports(weights=True)"] * supports.weights
    arguments += [f"conventions=testing.{terms.conventions}"] * (terms.conventions != Conventions())
    arguments += ["pruned=True"] * terms.pruned
    lines.append(f"table = pt.Table.from_columns({', '.join(map(repr, rows))})")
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
