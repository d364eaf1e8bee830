"""The ways in which sound learners depart from the recipe.

A habit is not an excuse for one table. Once it is taken up, every table is judged by it, so a
learner that stops below some gain on one table and not on another still fails.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import inf, log
from typing import Any, NamedTuple

from attrs import evolve, frozen

from puretree.algorithms.c45 import C45Recipe
from puretree.algorithms.subsets import two_sets
from puretree.data.table import Table
from puretree.data.ties import tied_best
from puretree.testing.trees.forms import one_side
from puretree.testing.walking import Terms
from puretree.textbook.impurity import entropy
from puretree.textbook.questions import Test, heavy_enough
from puretree.textbook.recipe import GAIN_RATIO, Candidate, Recipe, highest_gain
from puretree.textbook.tree import Stop

MOST_MIN_GAIN = 0.1
USUAL_MIN_GAINS = 0.1, 0.05, 0.01, 0.001

HABITS: Mapping[str, str] = frozendict(
    {
        "plain-ratio": "by C4.5 it means the book's gain ratio",
        "no-mean-filter": "it takes the best gain ratio, even at less than mean gain",
        "cuts-by-ratio": "it picks a column's threshold by gain ratio too",
        "one-against-rest": "it tests one category against the rest",
        "entropy": "its CART scores by entropy",
        "min-gain": "it stops below a gain of {}",
        "min-ratio": "it stops below a gain ratio of {}",
        "min-fall": "it stops below a fall of {} in the summed squared error",
        "max-depth": "it stops at depth {}",
        "min-rows": "it splits no node of fewer than {} rows",
        "min-leaf": "it leaves no branch fewer than {} rows",
        "numbers-once": "it tests a numeric column once on a path",
        "merges-siblings": "it merges siblings that are equal",
        "splits-pure-nodes": "it goes on splitting rows of one label",
        "splits-idly": "where nothing gains, it may send all the rows one way",
    }
)


class Habit(NamedTuple):
    """A habit's name, its number if it has one, and the change that it makes to the terms."""

    name: str
    apply: Callable[[Terms], Terms]
    number: float = 0

    def could_mend(self, law: str) -> bool:
        """Whether it has any bearing on a law. Trying it in vain would only cost time."""
        if law == "predicts_as_a_legal_tree":
            return True
        if self.name.startswith(("min-gain", "min-ratio", "min-fall", "min-rows", "max-")):
            return law == "leaves_are_pure_or_exhausted"
        return law in ("splits_are_best", "leaves_are_pure_or_exhausted", "stops_when_it_must")

    def __str__(self) -> str:
        return f"{HABITS[self.name].format(f'{self.number:.3g}')} ({self.name})"


def one_against_rest(table: Table, column: str, min_leaf: float) -> list[Test]:
    """A test for each category that is present: is it this one?"""
    values, described = table.values(column), table.source[column].column
    tests: list[Test] = [one_side(described, [value]) for value in values]
    return heavy_enough(table, tests, min_leaf) if len(values) > 1 else []


def highest_of_all_ratios(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """The candidates with the best gain ratio, whatever their gain."""
    return tied_best(candidates, [candidate.ratio for candidate in candidates])


@frozen
class FewerThan:
    """Stop at a node with fewer than this many rows."""

    n_rows: int

    def __call__(self, table: Table, recipe: Recipe) -> Stop | None:
        return Stop.MIN_LEAF if len(table) < self.n_rows else None


def possible_habits(
    terms: Terms, declared: Mapping[str, float], gaps: Iterable[float]
) -> Iterator[Habit]:
    """The habits to consider, given the learner's own settings and the gains that it passed up.

    A limit on depth or rows must be among those settings. A limit that the user gave is kept.
    """
    recipe = terms.recipe
    is_regression = not recipe.kind.has_classes
    if isinstance(recipe, C45Recipe):
        yield Habit("plain-ratio", _as_gain_ratio)
    if recipe.choose is not highest_gain:
        yield Habit("no-mean-filter", partial(_as_gain_ratio, choose=highest_of_all_ratios))
        yield Habit("cuts-by-ratio", _change({"cuts_by_ratio": True}))
    yield Habit("one-against-rest", _change(categorical=one_against_rest))
    if recipe.categorical is two_sets and not is_regression:
        yield Habit("entropy", _change(impurity=entropy))

    def settings(pattern: str) -> list[Any]:
        return [value for name, value in declared.items() if re.search(pattern, name.lower())]

    passed_up = max((gap + 1e-9 for gap in gaps if gap < MOST_MIN_GAIN), default=0)
    own = settings("eps|thre|gain|tol|impur|decrease")
    # A squared error has the target's unit, so a declared limit on it may be of any size.
    for gain in (g for g in own if is_regression and 0 < g < inf and not recipe.min_gain):
        yield Habit("min-fall", _change({"min_gain_is_a_total": True}, min_gain=gain), gain)
        yield Habit("min-gain", _change(min_gain=gain), gain)
    in_bits = [gain / log(2) for gain in own]  # It may measure entropy in nats.
    gains = [*own, *in_bits, *USUAL_MIN_GAINS, passed_up]
    for gain in sorted({g for g in gains if 1e-4 < g < 0.5 and not recipe.min_gain}, reverse=True):
        yield Habit("min-gain", _change(min_gain=gain), gain)
        if recipe.choose is not highest_gain:
            yield Habit("min-ratio", _change({"min_gain_is_a_ratio": True}, min_gain=gain), gain)
    # Learners count depth from 0 or from 1, and compare with < or with <=.
    for depth in _around(settings("depth|level|height"), (0, 1, -1)):
        if recipe.max_depth is None:
            yield Habit("max-depth", _change(max_depth=depth), depth)
    for size in _around(settings("min.*(sam|size|leaf|row|split|num|count|inst)|tol_?n"), (0, 1)):
        yield Habit("min-rows", _change(stop=FewerThan(size)), size)
        yield Habit("min-leaf", _change(min_leaf=size), size)
    yield Habit("numbers-once", _change({"numbers_once": True}))
    yield Habit("merges-siblings", _change({"merges_equal_siblings": True}))
    yield Habit("splits-pure-nodes", _change({"splits_pure_nodes": True}))
    yield Habit("splits-idly", _change({"splits_idly": True}))


def _around(settings: Iterable[float], steps: Sequence[int]) -> Iterable[int]:
    near = (int(value) + step for value in settings if 1 <= value <= 30 for step in steps)
    return dict.fromkeys(value for value in near if value)


def _change(leeway: Mapping[str, bool] | None = None, **parts: Any) -> Callable[[Terms], Terms]:
    return lambda terms: evolve(
        terms, recipe=terms.recipe.replace(**parts), leeway=evolve(terms.leeway, **(leeway or {}))
    )


def _as_gain_ratio(terms: Terms, **parts: Any) -> Terms:
    recipe = terms.recipe
    if isinstance(recipe, C45Recipe):
        kept = "name", "max_depth", "min_gain", "max_leaves", "order", "min_split"
        recipe = GAIN_RATIO.replace(**{name: getattr(recipe, name) for name in kept})
    return evolve(terms, recipe=recipe.replace(**parts))
