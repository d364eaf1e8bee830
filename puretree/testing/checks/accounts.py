"""The accounts of a learner that are tried: those that it is allowed, then those that are hints."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import floor, log10
from typing import Any

from attrs import frozen

from puretree.testing.checks.habits import HABITS, LENIENT, Variant, subsets, variants
from puretree.testing.checks.laws import ABOUT_GROWING, STOPS_ONLY_WHEN_DONE, Trial
from puretree.testing.checks.searching import Search
from puretree.testing.learners.adapters import NO_TREE
from puretree.testing.learners.finding import Found
from puretree.testing.reports import Kind
from puretree.testing.settings import FOR_CLASSES
from puretree.testing.trees.views import view_of
from puretree.testing.walking import verdicts
from puretree.textbook.recipe import Recipe

CLEARLY = 4  # How many tables an account must explain for each that it spoils.


@frozen(eq=False)
class Accounts:
    """What a learner may be, given what was said of it and the limits that its arguments set."""

    search: Search
    found: Found
    habits: Sequence[str]  # Those that it may have.
    is_replay: bool  # On a few given tables almost anything would hold, so nothing else is tried.

    @cached_property
    def allowed(self) -> list[Variant]:
        """Those under which it would pass, but for lenient habits."""
        every = self._testable(self._variants(self.found.settings.recipes, self.habits))
        if self.is_replay and "habits" in self.found.settings.said:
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
        if not self.found.is_strict:  # Only the user can tell pruning from a bug that stops early.
            pruned = [variant.plus(pruned=True) for variant in self.allowed]
            yield from self._holding(self._testable(pruned), self._lenient)
        yield from self._holding(self._others, LENIENT)
        yield from self._holding(self._limited(self._others), LENIENT)

    def _variants(self, recipes: Sequence[Recipe], habits: Collection[str]) -> list[Variant]:
        """A limit that was stated binds them all, even if it happens to be C4.5's own."""
        settings = self.found.settings
        limits = {name: v for name, v in self.found.limits.items() if name not in settings.said}
        least = settings.only(["min_leaf"])
        return [variant.plus(**least) for variant in variants(recipes, habits, limits)]

    def _testable(self, each: list[Variant]) -> list[Variant]:
        """Answers alone cannot rule out a pruned C4.5, so it must not be found by trial."""
        if self.found.shows_its_tree or "algorithm" in self.found.settings.said:
            return each
        return [v for v in each if v.terms(self.search.base).lists_its_trees] or each[:1]

    @property
    def _lenient(self) -> list[str]:
        return [name for name in self.habits if name in LENIENT]

    @property
    def _strict(self) -> list[str]:
        return [name for name in self.habits if name not in LENIENT]

    @cached_property
    def _others(self) -> list[Variant]:
        """Every habit, under its own recipe and then under the others."""
        own = self.found.settings.recipes
        others = map(self.found.settings.recipe, FOR_CLASSES if own[0].kind.has_classes else ())
        return self._variants(list(dict.fromkeys([*own, *others])), HABITS)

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
        return {n: pick[n](found[n]) for n in names if seen and n not in self.found.settings.said}

    @cached_property
    def _extents(self) -> dict[int, tuple[int, int, int] | None]:
        return {}

    def _extent(self, number: int) -> tuple[int, int, int] | None:
        if number not in self._extents:
            self._extents[number] = _extent(self.search.trials[number], self.search)
        return self._extents[number]

    def _with_a_least_gain(self, variant: Variant) -> Iterator[Variant]:
        """The roundest numbers above every gain that it has passed up."""
        if "min_gain" in self.found.settings.said:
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
        """If none holds: the one that explains most, and the same with any habit that helps.

        Its failures must show under both, so that no habit could excuse one of them.
        `hint` is an account that holds but is not allowed.
        """
        parts = [variant for variant in self.allowed if hint and variant.is_part_of(hint)]
        plain = [v for v in self.allowed if v.recipe == self.allowed[0].recipe and not v.habits]
        best = parts[-1] if parts else max(plain, key=lambda variant: len(variant.limits))
        for variant in () if parts else self.allowed:
            is_near = len({*variant.habits} - {*best.habits}) <= 1
            if is_near and self._is_clearly_better(variant, best):
                best = variant
        lenient = best.plus(self._lenient)

        def laws(variant: Variant) -> set[str]:
            return {law for _, law in self._faults(variant)}

        each = map(best.plus, subsets(self._lenient))
        best = next(variant for variant in each if laws(variant) == laws(lenient))
        for habit in filter(best.suits, self._strict):
            if self._faults(lenient.plus([habit])) < self._faults(lenient):
                lenient = lenient.plus([habit])
        return best.plus(lenient.habits) if "habits" in self.found.settings.said else best, lenient

    def _is_clearly_better(self, variant: Variant, other: Variant) -> bool:
        """Any change of account happens to excuse a few tables, and to spoil others."""
        before = self._faults(other.plus(self._lenient))
        lenient = variant.plus(self._lenient)
        excused = before - self._faults(lenient, {number for number, _ in before})
        of_each, of_all = (Counter(law for _, law in faults) for faults in (excused, before))
        halves_some = any(2 * count >= of_all[law] for law, count in of_each.items())
        return halves_some and len(excused) > CLEARLY * len(self._faults(lenient) - before)

    def _faults(
        self, variant: Variant, numbers: Iterable[int] | None = None
    ) -> set[tuple[int, str]]:
        """Each trial with each law about growing that it breaks. A test's kind counts as one."""
        numbers = range(len(self.search.trials)) if numbers is None else numbers
        found = [(n, breach) for n in numbers for breach in self.search.breaches(n, variant)]
        kinds = {(n, "kind of test") for n, breach in found if breach.kind == Kind.WRONG_TEST}
        return kinds | {(n, breach.law) for n, breach in found if breach.law in ABOUT_GROWING}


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
