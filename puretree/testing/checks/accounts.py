"""The accounts of a learner that are tried: those that it is allowed, then those that are hints."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import floor, log10
from typing import Any

from attrs import frozen

from puretree.testing.checks import searching
from puretree.testing.checks.habits import HABITS, LENIENT, Variant, subsets, variants
from puretree.testing.checks.laws import STOPS_ONLY_WHEN_DONE, Trial
from puretree.testing.checks.searching import SMALL, Search
from puretree.testing.learners.adapters import NO_TREE
from puretree.testing.settings import FOR_CLASSES, Settings
from puretree.testing.trees.views import view_of
from puretree.testing.walking import verdicts

CLEARLY = 4  # How many tables an account must explain for each that it spoils.


@frozen(eq=False)
class Accounts:
    """What a learner may be, given what was said of it and the limits that its arguments set."""

    search: Search
    settings: Settings
    habits: Sequence[str]  # Those that it may have.
    limits: Mapping[str, Sequence[float]]
    may_prune: bool
    is_replay: bool  # On a few given tables almost anything would hold, so nothing else is tried.

    @cached_property
    def allowed(self) -> list[Variant]:
        """Those under which it would pass, but for lenient habits."""
        limits = {name: v for name, v in self.limits.items() if name not in self.settings.said}
        every = variants(self.settings.recipes, self.habits, limits)
        if self.is_replay and "habits" in self.settings.said:
            return [v for v in every if all(h in v.habits for h in self._strict if v.suits(h))]
        return every

    def allows(self, variant: Variant) -> bool:
        """Whether it passes, if this is what it is."""
        strict = tuple(name for name in variant.habits if name not in LENIENT)
        return variant._replace(habits=strict) in self.allowed and {*variant.habits} <= {
            *self.habits
        }

    def __iter__(self) -> Iterator[Variant]:
        """Each that holds on the witnesses, best first."""
        yield from self._holding(self.allowed, ())
        yield from self._holding(self.allowed, self._lenient)
        if self.is_replay:
            return
        yield from self._holding(self._limited(self.allowed), self._lenient)
        for variant in self.allowed if self.may_prune else ():
            yield from self._holding([variant.plus(pruned=True)], self._lenient)
        yield from self._holding(self._others, LENIENT)
        yield from self._holding(self._limited(self._others), LENIENT)

    @property
    def _lenient(self) -> list[str]:
        return [name for name in self.habits if name in LENIENT]

    @property
    def _strict(self) -> list[str]:
        return [name for name in self.habits if name not in LENIENT]

    @cached_property
    def _others(self) -> list[Variant]:
        """Every habit, under its own recipe and then under the others."""
        own = self.settings.recipes
        others = map(self.settings.recipe, FOR_CLASSES if own[0].kind.has_classes else ())
        return variants(list(dict.fromkeys([*own, *others])), HABITS, self.limits)

    def _holding(self, each: Any, lenient: Sequence[str]) -> Iterator[Variant]:
        for variant in each:
            if self.search.holds(variant.plus(lenient)):
                yield next(filter(self.search.holds, map(variant.plus, subsets(lenient))))

    def _limited(self, each: Sequence[Variant]) -> Iterator[Variant]:
        """The variants with limits that nobody has stated, each as tight as its trees show it."""
        for variant in each:
            loose = variant.plus(LENIENT, pruned=True)
            if not self.search.holds(loose.plus(**self._tightest(("min_leaf",)))):
                continue
            for names in subsets(("max_depth", "min_split", "min_leaf")):
                limited = variant.plus(**self._tightest(names))
                yield limited
                yield from self._with_a_least_gain(limited)

    def _tightest(self, names: Sequence[str]) -> dict[str, int]:
        seen = [extent for n in range(len(self.search.trials)) if (extent := self._extent(n))]
        found = dict(zip(("max_depth", "min_split", "min_leaf"), zip(*seen)))
        pick = {"max_depth": max, "min_split": min, "min_leaf": min}
        return {n: pick[n](found[n]) for n in names if seen and n not in self.settings.said}

    @cached_property
    def _extents(self) -> dict[int, tuple[int, int, int] | None]:
        return {}

    def _extent(self, number: int) -> tuple[int, int, int] | None:
        if number not in self._extents:
            self._extents[number] = _extent(self.search.trials[number], self.search)
        return self._extents[number]

    def _with_a_least_gain(self, variant: Variant) -> Iterator[Variant]:
        """The roundest numbers above every gain that it has passed up."""
        if "min_gain" in self.settings.said:
            return
        measures = [h for h in ("min-ratio", "min-fall") if variant.plus(min_gain=1).suits(h)]
        for measured in map(variant.plus, subsets(measures)):
            lenient = measured.plus(LENIENT)
            found = [b for n in self.search.witnesses for b in self.search.breaches(n, lenient)]
            if most := max((b.gap for b in found if b.law == STOPS_ONLY_WHEN_DONE), default=0):
                for places in (n - floor(log10(most)) for n in (0, 1, 3)):
                    above = (floor(most * 10**places) + 1) / 10**places
                    yield measured.plus(min_gain=round(above, places))

    def closest(self, hint: Variant | None) -> tuple[Variant, Variant]:
        """If none holds: the one that explains most, and the same with every lenient habit.

        Its failures are sought under the second, so that no habit could excuse one of them.
        `hint` is an account that holds but is not allowed.
        """
        search, first = self.search, enumerate(self.search.trials[: searching.BATCH])
        sample = {*search.witnesses, *(n for n, trial in first if len(trial.table) <= SMALL)}

        def broken(variant: Variant) -> set[tuple[int, str]]:
            return {(n, breach.law) for n in sample for breach in search.breaches(n, variant)}

        def is_clearly_better(variant: Variant, other: Variant) -> bool:
            """Any change of account happens to excuse a few tables, and to spoil others."""
            own, others = (broken(each.plus(self._lenient)) for each in (variant, other))
            return len(others - own) > CLEARLY * len(own - others)

        parts = [v for v in self.allowed if hint and v.is_part_of(hint)]
        best = parts[-1] if parts else self.allowed[0]
        for variant in () if parts else self.allowed:
            if len(variant.extras - best.extras) <= 1 and is_clearly_better(variant, best):
                best = variant
        lenient = best.plus(self._lenient)
        each = map(best.plus, subsets(self._lenient))
        return next(v for v in each if broken(v) == broken(lenient)), lenient


def _extent(trial: Trial, search: Search) -> tuple[int, int, int] | None:
    """A tree's depth, and the fewest rows of a node that it splits and of a branch."""
    if trial.outcome.tree is NO_TREE:
        return None
    view = view_of(trial.outcome.tree, trial.table, search.base.recipe)
    nodes = [v for v in verdicts(view.root, view.table, search.base) if v.n_rows]
    split = [node.n_rows for node, below in pairwise(nodes) if len(below.path) > len(node.path)]
    if not split:
        return None
    return max(len(node.path) for node in nodes), min(split), min(node.n_rows for node in nodes)
