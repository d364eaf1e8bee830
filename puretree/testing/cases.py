"""Golden cases, for a test suite that has no Python: small tables, each with its one right tree."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from puretree.algorithms.oblique import ObliqueRecipe
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.render.nested import to_nested
from puretree.testing.conventions import Supports
from puretree.testing.exercises import without_ties
from puretree.textbook.recipe import Recipe

# Quarters and small whole numbers are exact in float32, and so are their midpoints.
NUMBERS = range(12), range(-20, 20), range(1, 4), [n / 4 for n in range(-8, 24)]
GREATEST_LIMIT = 20


def cases(seed: str, recipe: Recipe, supports: Supports) -> Iterator[dict[str, Any]]:
    """Cases without end. Each has `columns`, `labels`, any `weights`, and the unpruned `tree`."""
    if isinstance(recipe, ObliqueRecipe):
        raise PureTreeError("no one oblique tree is right; choose another algorithm")
    if max(recipe.min_leaf, recipe.min_split) > GREATEST_LIMIT:
        raise PureTreeError(f"cases are small; keep min_leaf and min_split to {GREATEST_LIMIT}")
    random = Random(seed.encode(errors="replace"))
    while True:
        table, tree = without_ties(lambda: _table(random, recipe, supports), recipe, range(2, 9))
        weights = {"weights": table.weights.tolist()} if supports.weights else {}
        rows = {"columns": table.to_columns(), "labels": table.labels, **weights}
        yield {**rows, "tree": to_nested(tree)}


def _fewest_rows(recipe: Recipe) -> int:
    """A tree of two levels needs room for three leaves, and for a split below the root."""
    return ceil(max(6, 3 * recipe.min_leaf, 2 * recipe.min_split))


def _table(random: Random, recipe: Recipe, supports: Supports) -> Table:
    n_rows = _fewest_rows(recipe) + random.randint(0, 10)
    kinds = [True] * supports.numeric + [False] * supports.categorical
    kinds = kinds if supports.mixed else [random.choice(kinds)]
    columns = {}
    for n in range(random.randint(2, 4)):
        words = ascii_lowercase[: random.randint(2, min(supports.max_categories, 4))]
        cells = random.choices(random.choice(NUMBERS) if random.choice(kinds) else words, k=n_rows)
        columns[f"x{n}"] = [
            None if supports.blanks and random.random() < 0.06 else x for x in cells
        ]
    labels: Sequence[Any] = ascii_uppercase[: random.randint(2, supports.max_classes)]
    if not recipe.kind.has_classes:
        labels = random.sample(NUMBERS[-1], 3)
    weights = random.choices((1, 2, 3, 0.5), k=n_rows) if supports.weights else None
    return Table.from_columns(columns, random.choices(labels, k=n_rows), weights)
