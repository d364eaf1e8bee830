"""The working at each node, as the learner's own functions compute it."""

from collections.abc import Iterator, Sequence
from math import inf, isclose
from typing import Any

import numpy as np
from attrs import frozen

from puretree.algorithms.c45 import counted_in_mean, highest_positive_ratio
from puretree.algorithms.default import default_for
from puretree.algorithms.named import RECIPES, recipe_named
from puretree.api import as_tree, ready
from puretree.data.errors import PureTreeError
from puretree.data.labelled import labelled
from puretree.data.paths import Path
from puretree.data.shown import Shown
from puretree.data.table import Table
from puretree.textbook.impurity import Weights
from puretree.textbook.questions import Test
from puretree.textbook.recipe import ID3, Candidate, Recipe, highest_ratio
from puretree.textbook.splitting import best_of_each_column, scored_tests, split
from puretree.textbook.tree import Branch, Node, Tree, walk


@frozen
class Part:
    """The rows with a known value that take one branch."""

    branch: int
    answer: str
    class_weights: Weights
    impurity: float


@frozen
class Score(Candidate):
    """One column's best test: gain = known_share * (known_impurity - index) - penalty."""

    known_share: float  # The book's rho.
    known_weights: Weights
    known_impurity: float
    parts: tuple[Part, ...]  # Those that are not empty.
    index: float  # The parts' mean impurity. With Gini, the book's Gini index.

    @property
    def penalty(self) -> float:
        """What C4.5 charged for trying many thresholds; in other recipes, zero."""
        charged = self.known_share * (self.known_impurity - self.index) - self.gain
        return charged if charged > 1e-10 * self.known_impurity else 0.0


@frozen
class Working(Shown):
    """One node: its rows, how each column scores on them, and which tests tie for the best."""

    path: Path
    node: Node
    table: Table
    recipe: Recipe
    impurity: float
    scores: tuple[Score, ...]
    best: tuple[Test, ...]
    averaged: tuple[Test, ...] | None  # If the ratio decides: the tests that make the mean gain.


class Workings(Shown, tuple[Working, ...]):
    """The working at every node."""


def candidates(table: Table, recipe: Recipe | str = ID3) -> list[Candidate]:
    """The best test of every column that has one, in column order.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [(c.test.value, round(c.gain, 3)) for c in candidates(melons)]
    [(0.3815, 0.262), (0.126, 0.349)]
    """
    everyone = recipe_named(recipe).replace(choose=choose_all)
    table = ready(table, everyone)
    return everyone.winners(best_of_each_column(table, everyone), table)


def choose_all(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """With this in a recipe every column wins, so none is left off a shortlist."""
    return list(candidates)


def tests_near_best(table: Table, recipe: Recipe, within: float) -> list[list[Candidate]]:
    """For each column, at least those of its tests whose gain is within this of its best."""
    if table.shortcuts:
        return table.shortcuts.shortlist(table, recipe, within)
    return [scored_tests(table, column.name, recipe) for column in table.columns]


def explain(
    tree: Tree,
    table: object,
    recipe: Recipe | str | None = None,
    *,
    target: object = None,
    max_depth: int | None = None,
) -> Workings:
    """The working at every node, in `walk`'s order, given the rows as `fit` took them.

    A tree that was grown here knows its recipe, but one that was loaded may need to be told.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-2.0")
    >>> root = explain(pt.grow(melons), melons)[0]
    >>> round(root.impurity, 3), [round(score.gain, 3) for score in root.scores]
    (0.998, [0.108, 0.143, 0.141, 0.381, 0.289, 0.006])
    """
    tree = as_tree(tree)
    asked = recipe or tree.recipe
    recipe = recipe_named(asked) if asked else _plainest_for(tree)
    if target is None and not isinstance(table, Table):
        target = tree.target
    rows = _training_rows(tree, labelled(table, target)[0], recipe)
    workings = Workings(_workings(tree, rows, recipe, max_depth))
    for working in () if asked else workings:
        if isinstance(working.node, Branch) and working.node.test not in working.best:
            raise PureTreeError(
                f"{recipe.name} would not test {working.node.test} at {working.path}; "
                "give explain the recipe that grew this tree"
            )
    return workings


def _training_rows(tree: Tree, table: Table, recipe: Recipe) -> Table:
    """The rows as the tree learnt from them. With no recipe, `fit` may have scaled the weights."""
    if not isclose(table.weight, sum(tree.root.weights)):
        table = default_for(table).table
    table = ready(table, recipe)
    if table.classes != tree.classes or not np.allclose(table.class_weights, tree.root.weights):
        raise PureTreeError("the tree was grown from other rows or classes; give its own table")
    return table


def _plainest_for(tree: Tree) -> Recipe:
    """The first named recipe that has a tree's impurity."""
    impurity = tree.kind.impurity or tree.impurity
    return next((recipe for recipe in RECIPES.values() if recipe.impurity is impurity), ID3)


def _workings(tree: Tree, whole: Table, recipe: Recipe, max_depth: int | None) -> Iterator[Working]:
    waiting = [whole]
    for path, node in walk(tree):
        if max_depth is not None and len(path) > max_depth:
            continue
        table = recipe.kind.read(waiting.pop())
        found = [] if table.is_pure else candidates(table, recipe)
        scores = tuple(_score(table, candidate, recipe) for candidate in found)
        best = tuple(candidate.test for candidate in recipe.choose(found, table))
        averaged = _averaged(found, table, recipe)
        yield Working(path, node, table, recipe, _impurity(table, recipe), scores, best, averaged)
        if isinstance(node, Branch) and len(path) != max_depth:
            waiting += reversed(split(table, node.test))


def _averaged(found: list[Candidate], table: Table, recipe: Recipe) -> tuple[Test, ...] | None:
    if recipe.choose is highest_positive_ratio:
        return tuple(candidate.test for candidate in counted_in_mean(found, table))
    return tuple(candidate.test for candidate in found) if recipe.choose is highest_ratio else None


def _score(table: Table, candidate: Candidate, recipe: Recipe) -> Score:
    test = candidate.test
    known = table.known(test.columns)
    tables = {branch: part for branch, part in enumerate(split(known, test)) if len(part)}
    parts = tuple(
        Part(branch, test.answer(branch), part.class_weights, _impurity(part, recipe))
        for branch, part in tables.items()
    )
    return Score(
        test,
        candidate.gain,
        candidate.sizes,
        candidate.n_tried,
        known_share=known.weight / table.weight,
        known_weights=known.class_weights,
        known_impurity=_impurity(known, recipe),
        parts=parts,
        index=sum(sum(part.class_weights) * part.impurity for part in parts) / known.weight,
    )


def _impurity(table: Table, recipe: Recipe) -> float:
    return float(recipe.impurity(table.class_weights)) if len(table) else 0.0


def thresholds(table: Table, column: str, recipe: Recipe | str = ID3) -> list[tuple[Any, float]]:
    """Every midpoint of a numeric column on these rows with its gain, before any limit or penalty.

    >>> table = Table.from_columns({"x": [1, 2, 4, 8]}, ["a", "a", "b", "b"])
    >>> [(value, round(gain, 3)) for value, gain in thresholds(table, "x")]
    [(1.5, 0.311), (3.0, 1.0), (6.0, 0.311)]
    """
    table = ready(table, recipe := recipe_named(recipe))
    if table.is_categorical(column):
        raise PureTreeError(f"column {column!r} is categorical, so it has no thresholds")
    plain = Recipe("", recipe.impurity, kind=recipe.kind)
    by_column: Any = tests_near_best(table.alone([column]), plain, within=inf)
    return [(scored.test.value, scored.gain) for tests in by_column for scored in tests]
