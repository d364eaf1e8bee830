"""How the tests at one node score, by the learner's own definitions."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from operator import attrgetter
from typing import Any

import numpy as np
from attrs import evolve, frozen

from puretree.algorithms.oblique import ObliqueRecipe, floats
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, tied_best
from puretree.explaining.nodes import choose_all, tests_near_best
from puretree.testing.conventions import Conventions, Leeway
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.recipe import Candidate, Recipe, highest_gain
from puretree.textbook.splitting import gain, split

ROUNDING = 1e-14  # Of a gain. A ratio magnifies it where the split information is tiny.


@frozen(eq=False)
class NodeScores:
    """The rows at a node, the terms on which it is judged, and the best tests there."""

    table: Table
    recipe: Recipe
    conventions: Conventions
    leeway: Leeway
    memory: dict[Any, Any]  # Shared by the nodes that are judged on related terms.
    blanks_are_a_branch: bool = False  # In the split information, as they always are in C4.5.

    @property
    def tolerance(self) -> float:
        """Gains this close are tied."""
        return self.conventions.tolerance * (self.table.tolerance / TOLERANCE)

    @property
    def slack(self) -> float:
        """A learner's floats may put a gain on either side of the tolerance, so allow twice it."""
        return 2 * self.tolerance

    @cached_property
    def best_by_column(self) -> dict[str, list[Candidate]]:
        """For each column that may be tested, its tests of highest gain, lowest threshold first."""
        within = max(self.tolerance, self.table.tolerance)
        ties = [
            candidate
            for scored in self._scored(within)
            for candidate in tied_best(scored, list(map(self.rank, scored)), within)
        ]
        found: dict[str, list[Candidate]] = {}
        for candidate in self._revised(ties):
            found.setdefault(candidate.test.column, []).append(candidate)
        return found

    @cached_property
    def finalists(self) -> list[Candidate]:
        """The test that the recipe puts forward for each column."""
        return [highest_gain(ties, self.table)[0] for ties in self.best_by_column.values()]

    @cached_property
    def winners(self) -> list[Candidate]:
        """The tests that tie for first place, in the order of the tie rule."""
        chosen = self.recipe.choose(self.finalists, self.table)
        return [tie for winner in chosen for tie in self.best_by_column[winner.test.column]]

    @cached_property
    def possible(self) -> list[Candidate]:
        """Every test that a learner may choose here, however it breaks ties."""
        return [c for ties in self.best_by_column.values() for c in ties if self.could_win(c)]

    def rank(self, candidate: Candidate) -> float:
        """The score by which the tests of one column compete."""
        return candidate.ratio if self.leeway.cuts_by_ratio else candidate.gain

    def merit(self, candidate: Candidate) -> float:
        """The score that must reach the recipe's `min_gain`."""
        if self.leeway.min_gain_is_a_total:
            return candidate.gain * self.table.weight
        return candidate.ratio if self.leeway.min_gain_is_a_ratio else candidate.gain

    def below(self, test: Test) -> list[NodeScores]:
        """The scores at each child of a node that makes this test."""
        parts = split(self.table, test)
        if self.leeway.numbers_once and not self.table.is_categorical(test.columns[0]):
            others = [column.name for column in self.table.columns if column.name != test.column]
            parts = tuple(part.alone(others) for part in parts)
        return [evolve(self, table=self.recipe.kind.read(part)) for part in parts]

    def along(self, test: Any) -> tuple[NodeScores, Test]:
        """The scores here, and an oblique test, if its sum were one more numeric column."""
        totals = test.measure(*(floats(self.table, name) for name in test.columns))
        own = self.table.alone().source
        extra = Table.from_columns({test.column: totals}, self.table.y).source
        wider = evolve(
            own,
            columns=own.columns + extra.columns,
            values=[*own.values, *extra.values],
            codes=np.vstack([own.codes, extra.codes]),
        )
        return evolve(self, table=self.table.with_source(wider)), Threshold(test.column, test.value)

    def best_like(self, test: Test) -> Candidate | None:
        """Of the best tests of this one's column, any that makes the same parts."""
        ties = self.best_by_column.get(test.column, [])
        return next((tie for tie in ties if self.same_split(tie.test, test)), None)

    def score(self, test: Test) -> Candidate:
        """Any test's scores."""
        if same := self.best_like(test):
            return evolve(same, test=test)
        ties = self.best_by_column.get(test.column, [])
        sizes, n_tried = self.table.sizes(test), ties[0].n_tried if ties else 1
        scored = Candidate(test, gain(self.table, test, self.recipe.impurity), sizes, n_tried)
        return evolve(self._revised([scored])[0], test=test)

    def could_win(self, own: Candidate) -> bool:
        """Whether the recipe chooses this test, when every doubt is settled in its favour."""
        column, rounding = own.test.column, ROUNDING * (self.table.tolerance / TOLERANCE)
        best_in_its_column = max(map(self.rank, self.best_by_column.get(column, [own])))
        if self.rank(own) < best_in_its_column - self.slack:
            return False
        # Where a column's best thresholds tie in gain, a learner may have met the worst ratio.
        rivals = {n: min(ties, key=attrgetter("ratio")) for n, ties in self.best_by_column.items()}
        if own in self.recipe.choose(list({**rivals, column: own}.values()), self.table):
            return True
        rivals = {name: evolve(c, gain=c.gain - rounding) for name, c in rivals.items()}
        own = evolve(own, gain=own.gain + self.slack - self.table.tolerance)
        return own in self.recipe.choose(list({**rivals, column: own}.values()), self.table)

    def rivals(self, test: Test) -> Iterator[Test]:
        """The winners that divide the rows in some other way than this test."""
        return (winner.test for winner in self.winners if not self.same_split(winner.test, test))

    def same_split(self, one: Test, other: Test) -> bool:
        """Whether two tests of one column make the same parts, however they are written."""
        if one == other or one.column != other.column:
            return one == other
        first, second = self.table.branches(one).tolist(), self.table.branches(other).tolist()
        return len(set(zip(first, second))) == len(set(first)) == len(set(second))

    def _scored(self, within: float) -> list[list[Candidate]]:
        """A small table is judged again under each habit, and most habits change no gain."""
        table, recipe = self.table, self.recipe
        if self.leeway.cuts_by_ratio:  # Then any of a column's tests may be its best.
            within = inf
        if table.shortcuts:
            return tests_near_best(table, recipe, within)
        scoring = type(recipe), recipe.impurity, recipe.numeric, recipe.categorical, recipe.min_leaf
        key = table.source, table.rows.tobytes(), table.weights.tobytes(), *scoring
        if key not in self.memory:
            self.memory[key] = tests_near_best(table, recipe, within)
        scored: list[list[Candidate]] = self.memory[key]
        return scored

    def _revised(self, candidates: list[Candidate]) -> list[Candidate]:
        if isinstance(self.recipe, ObliqueRecipe):  # Its own sums bind no other learner.
            return candidates
        revised = self.recipe.replace(choose=choose_all).winners(candidates, self.table)
        if not self.blanks_are_a_branch:
            return revised
        total = self.table.weight
        return [evolve(c, sizes=(*c.sizes, max(total - sum(c.sizes), 0))) for c in revised]
