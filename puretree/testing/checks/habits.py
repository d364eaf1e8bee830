"""The ways in which sound learners depart from the recipe.

A habit is not an excuse for one table. Once it is taken up, every table is judged by it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, combinations, product
from typing import Any, NamedTuple

from attrs import evolve

from puretree.algorithms.c45 import C45, C45Recipe
from puretree.algorithms.subsets import two_sets
from puretree.data.table import Table
from puretree.data.ties import tied_best
from puretree.testing.conventions import Leeway
from puretree.testing.settings import LIMITS
from puretree.testing.trees.forms import one_side
from puretree.testing.walking import Terms
from puretree.textbook.impurity import entropy
from puretree.textbook.questions import Test, heavy_enough
from puretree.textbook.recipe import GAIN_RATIO, Candidate, Recipe, highest_gain

HABITS: Mapping[str, str] = frozendict(
    {
        "plain-ratio": "by C4.5 it means the book's gain ratio",
        "no-mean-filter": "it takes the best gain ratio, even at less than mean gain",
        "cuts-by-ratio": "it picks a column's threshold by gain ratio too",
        "one-against-rest": "it tests one category against the rest",
        "entropy": "its CART scores by entropy",
        "numbers-once": "it tests a numeric column once on a path",
        "min-ratio": "its least gain is a gain ratio",
        "min-fall": "its least gain is summed over the rows, as a fall in squared error is",
        "splits-pure-nodes": "it goes on splitting rows of one label",
        "splits-idly": "where nothing gains, it may send all the rows one way",
        "merges-siblings": "it merges siblings that are equal",
    }
)
# These only allow more trees, so they break no table that passed. The others allow other trees.
LENIENT = "splits-pure-nodes", "splits-idly", "merges-siblings"


class Variant(NamedTuple):
    """One account of what a learner is: a recipe, with some habits and limits."""

    recipe: Recipe
    habits: tuple[str, ...] = ()
    limits: tuple[tuple[str, Any], ...] = ()

    @property
    def extras(self) -> set[Any]:
        """What it adds to its recipe."""
        return {*self.habits, *self.limits}

    def is_part_of(self, other: Variant) -> bool:
        """Whether the other only adds to it."""
        return self.recipe == other.recipe and self.extras <= other.extras

    def plus(self, habits: Sequence[str] = (), /, **limits: Any) -> Variant:
        """The same, with more."""
        every = tuple(name for name in HABITS if name in (*self.habits, *habits))
        return Variant(self.recipe, every, tuple((dict(self.limits) | limits).items()))

    def terms(self, base: Terms) -> Terms:
        """What a learner of this kind is held to."""
        recipe, has, limits = self.recipe, self.habits.__contains__, dict(self.limits)
        pruned = limits.pop("pruned", base.pruned)
        if isinstance(recipe, C45Recipe) and (has("plain-ratio") or has("no-mean-filter")):
            kept = {name: getattr(recipe, name) for name in ("name", *LIMITS)}
            least = recipe.min_leaf if recipe.min_leaf != C45.min_leaf else 0.0
            recipe = GAIN_RATIO.replace(**kept | {"min_leaf": least})
        limits |= {"choose": highest_of_all_ratios} if has("no-mean-filter") else {}
        limits |= {"categorical": one_against_rest} if has("one-against-rest") else {}
        limits |= {"impurity": entropy} if has("entropy") else {}
        leeway = Leeway(
            splits_pure_nodes=has("splits-pure-nodes"),
            splits_idly=has("splits-idly"),
            merges_equal_siblings=has("merges-siblings"),
            numbers_once=has("numbers-once"),
            cuts_by_ratio=has("cuts-by-ratio"),
            min_gain_is_a_ratio=has("min-ratio"),
            min_gain_is_a_total=has("min-fall"),
        )
        return evolve(base, recipe=recipe.replace(**limits), pruned=pruned, leeway=leeway)

    def suits(self, habit: str) -> bool:
        """Whether a habit has any bearing on it."""
        recipe = self.recipe
        by_ratio = recipe.choose is not highest_gain
        has_min_gain = bool(dict(self.limits).get("min_gain", recipe.min_gain))
        return {
            "plain-ratio": isinstance(recipe, C45Recipe),
            "no-mean-filter": by_ratio,
            "cuts-by-ratio": by_ratio,
            "entropy": recipe.categorical is two_sets and recipe.kind.has_classes,
            "min-ratio": by_ratio and has_min_gain,
            "min-fall": not by_ratio and has_min_gain,
        }.get(habit, True)


def variants(
    recipes: Sequence[Recipe], habits: Collection[str], limits: Mapping[str, Sequence[float]]
) -> list[Variant]:
    """Each recipe with any of these limits and of the habits that are not lenient, fewest first."""
    found: list[Variant] = []
    options = [[{}, *({name: value} for value in values)] for name, values in limits.items()]
    for recipe, chosen in product(recipes, product(*options)):
        plain = Variant(recipe).plus(**{name: value for c in chosen for name, value in c.items()})
        suited = [name for name in habits if name not in LENIENT and plain.suits(name)]
        found += map(plain.plus, subsets(suited))
    return sorted(found, key=lambda variant: len(variant.extras))


def subsets[T](items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """Smallest first.

    >>> list(subsets("ab"))
    [(), ('a',), ('b',), ('a', 'b')]
    """
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def one_against_rest(table: Table, column: str, min_leaf: float) -> list[Test]:
    """A test for each category that is present: is it this one?"""
    values, described = table.values(column), table.source[column].column
    tests: list[Test] = [one_side(described, [value]) for value in values]
    return heavy_enough(table, tests, min_leaf) if len(values) > 1 else []


def highest_of_all_ratios(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """The candidates with the best gain ratio, whatever their gain."""
    return tied_best(candidates, [candidate.ratio for candidate in candidates])
