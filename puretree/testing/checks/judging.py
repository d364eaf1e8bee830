"""From an adapter or a program to a verdict."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from attrs import evolve, frozen

from puretree.data.table import Table
from puretree.render.typeset import show
from puretree.testing.checks.accounts import Accounts
from puretree.testing.checks.habits import HABITS, Variant
from puretree.testing.checks.laws import Breach, Trial, applicable, switched_off
from puretree.testing.checks.notes import (
    about_the_data,
    about_the_terms,
    flags_for,
    shared_by_the_failures,
)
from puretree.testing.checks.reports import Check, Failure
from puretree.testing.checks.rivals import doubts
from puretree.testing.checks.searching import Search
from puretree.testing.checks.showing import as_nested, as_text, code_for
from puretree.testing.learners.adapters import NO_TREE
from puretree.testing.learners.finding import Found
from puretree.testing.learners.running import CannotJudgeError
from puretree.testing.settings import known
from puretree.testing.tables import seeded_tables
from puretree.testing.walking import Terms


@frozen(kw_only=True)
class Run:
    """How a learner is to be tried, whatever it turns out to be."""

    given: Any  # The learner as the user named it, and the next two as they stated them.
    call: str | None
    predict: str | None
    laws: Sequence[str]
    xfail: Sequence[str]
    examples: int
    seed: int
    seconds: float
    tables: Sequence[Table] | None
    progress: Callable[[int], None]

    def judge(self, found: Found) -> Check:
        """The verdict, which rests on the adapter and its settings alone."""
        settings, supports = found.settings, found.settings.supports
        recipe, said = settings.recipes[0], settings.said
        base = Terms(recipe, settings.conventions, bool(said.get("pruned")))
        # No law can be said to hold where the learner crashes, so that one always counts.
        laws = {*self.laws, "finishes"} - {*self.xfail}
        search = Search(found.adapter, base, laws, self.seconds)
        habits = known("habit", said.get("habits", () if found.is_strict else HABITS), HABITS)
        accounts = Accounts(search, found, habits, is_replay=bool(self.tables))

        least = [2 * recipe.min_leaf, recipe.min_split, *found.limits.get("min_split", ())]
        least += [2 * size for size in found.limits.get("min_leaf", ())]
        more_rows = 2 * int(min(max(least), 100)) if max(least) > 4 else 0
        generated = islice(seeded_tables(supports, self.seed, more_rows), self.examples)
        tables = map(recipe.kind.read, self.tables) if self.tables else generated
        variant = search.go_through(tables, accounts.__iter__, self.progress)
        if variant and accounts.allows(variant):
            return self._report(found, search, variant)

        flags = flags_for(variant, variant.recipe not in settings.recipes) if variant else ""
        is_limited = variant and not any(set(variant.limits) <= a.extras for a in accounts.allowed)
        if variant and is_limited and not found.is_strict:
            said_too = {**said, "algorithm": variant.recipe.name, "habits": list(variant.habits)}
            raise CannotJudgeError(
                f"it stops early, as if it had a limit that none of its arguments sets. If that "
                f"is meant, give {flags}. Otherwise this is a bug.",
                self._adapter(found, said_too),
            )
        closest, lenient = accounts.closest(variant)
        if not (found.is_strict or self.tables or flags):
            for doubt in doubts(found, search, lenient):
                raise CannotJudgeError(doubt, self._adapter(found, said))
        broken = (
            search.distinct_failures(lenient)
            if self.tables
            else search.smallest_failures([lenient, closest], supports, generated)
        )
        report = self._report(found, search, closest)
        shared = shared_by_the_failures(search, lenient, [trial.table for trial, _ in broken])
        hints = [f"It passes with {flags}."] if flags else list(shared)
        if len(settings.recipes) > 1 and not flags:
            hints += [f"It fits no recipe. If {report.recipe} is not meant, give --algorithm."]
        failures = tuple(self._failure(*each, report, closest) for each in broken)
        return evolve(report, failures=failures, passes_with=flags, hints=tuple(hints))

    def _report(self, found: Found, search: Search, variant: Variant) -> Check:
        terms, trials = variant.terms(search.base), search.trials
        algorithm = found.settings.said.get("algorithm", variant.recipe.name)
        said = {"algorithm": algorithm, **found.settings.said, **dict(variant.limits)}
        said["habits"] = list(variant.habits)
        broken = {b.law for n in range(len(trials)) for b in search.breaches(n, variant)}
        tested = {law for trial in trials for law in applicable(trial.outcome, terms)}
        asked = [law for law in self.laws if law not in (*self.xfail, *switched_off(terms))]
        has_tree = any(trial.outcome.tree is not NO_TREE for trial in trials)
        notes = [
            *found.notes(),
            *(() if self.tables else about_the_data(found.settings.supports)),
            *about_the_terms(search, variant.habits),
        ]
        return Check(
            recipe=variant.recipe.name,
            laws=tuple(law for law in asked if law in tested),
            examples=len(trials),
            seed=self.seed,
            untested=tuple(law for law in asked if law not in tested),
            why_untested="no way to predict was found" if has_tree else "no tree could be read",
            xfailed=tuple(law for law in self.xfail if law in broken),
            xpassed=tuple(law for law in self.xfail if law not in broken),
            habits=variant.habits,
            left_out=tuple(found.left_out),
            notes=tuple(notes),
            adapter=self._adapter(found, said),
            settings=said,
        )

    def _adapter(self, found: Found, said: Any) -> str:
        return found.call.source.adapter(list(found.code), said) if found.call else ""

    def _failure(self, trial: Trial, breach: Breach, report: Check, variant: Variant) -> Failure:
        table, _, outcome = trial
        options = {"laws": [breach.law], "call": self.call, "predict": self.predict}
        return Failure(
            breach.law,
            "\n".join(map(show, breach.reason)),
            table,
            code_for(self.given, table, report.settings, options),
            tuple(outcome.calls),
            None if outcome.crash else as_text(outcome.returned),
            as_nested(outcome.tree, table, variant.recipe),
        )
