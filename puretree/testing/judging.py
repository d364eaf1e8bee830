"""The verdict on one node, given the rows that reach it."""

from collections.abc import Sequence
from decimal import Decimal
from math import isclose
from typing import Any, NamedTuple

from attrs import evolve, frozen

from puretree.core.data.values import Value, as_number, spell
from puretree.core.errors import brief, some
from puretree.core.questions import Multiway, Subset, Test, Threshold, describe
from puretree.core.recipe import Recipe
from puretree.testing import oracle
from puretree.testing.contest import Contest, Entry
from puretree.testing.conventions import Conventions
from puretree.testing.oracle import Row

# A learner's floats may put a score on either side of the tolerance, so twice it is allowed.
SLACK = 2
FLOAT_NOISE = Decimal("1e-14")


class Ruling(NamedTuple):
    """A kind of verdict, the reason for it, and how far short of the best a test falls."""

    kind: str
    reason: str = ""
    gap: Decimal = Decimal(0)


@frozen
class Judge:
    """Applies one recipe, with its limits and any pinned conventions."""

    recipe: Recipe
    conventions: Conventions
    classes: Sequence[Value]

    def majorities(self, rows: Sequence[Row]) -> list[Value]:
        """The labels that a leaf with these rows may have."""
        weights = oracle.class_weights(rows, range(len(self.classes)))
        floor = max(weights) - SLACK * Decimal(self.conventions.tolerance) * sum(weights)
        return [label for label, weight in zip(self.classes, weights) if weight >= floor]

    def label(self, label: Any, allowed: list[Value], whose: str) -> Ruling | None:
        """What is wrong with a leaf's label, if anything."""
        if not any(label == other for other in allowed):
            if label not in self.classes:
                reason = f"the leaf says {brief(label)}, but the classes are {some(self.classes)}"
                return Ruling("wrong_label", reason)
            majority = " or ".join(map(brief, allowed[:8])) + ", a tie" * (len(allowed) > 1)
            reason = f"the leaf says {brief(label)}, but {whose} majority is {majority}"
            return Ruling("wrong_label", reason)
        if self.conventions.ties == "first" and label != allowed[0]:
            return Ruling(
                "convention", f"the leaf says {label!r}, but a tie goes to {allowed[0]!r}"
            )
        return None

    def stop(self, contest: Contest, depth: int) -> Ruling | None:
        """Why growth should not have stopped here, if it should not."""
        if len(contest.labels) < 2 or depth == self.recipe.max_depth or self._too_few(contest):
            return None
        if not contest.winners:
            return None
        best = min(contest.winners, key=lambda entry: entry.gain)
        slack = SLACK * contest.rules.tolerance
        if self.recipe.min_gain and best.gain < Decimal(self.recipe.min_gain) + slack:
            return None
        mix = "the leaf mixes classes"
        if any(row.share < 1 for row in contest.rows):
            mix += ", counting the pieces of blank rows"
        reason = f"{mix}, and {describe(best.test)} would gain {float(best.gain):z.6g}"
        if best.gain > slack:
            return Ruling("should_split", reason, best.gain)
        if self.conventions.zero_gain == "split":
            return Ruling("convention", "the leaf mixes classes, and a split of zero gain is left")
        return None

    def split(self, contest: Contest, test: Test, depth: int) -> Ruling:
        """Whether this test is one that the recipe could have chosen."""
        limit = self.recipe.max_depth
        if len(contest.labels) < 2:
            return Ruling("should_stop", "all the rows here have one class, but the node is split")
        if limit is not None and depth >= limit:
            return Ruling("should_stop", f"the node is split although max_depth is {limit}")
        groups = [group for group in oracle.divide(contest.rows, test)[0] if group]
        if len(groups) < 2:
            return self._idle_split(contest, test)
        if problem := self._wrong_shape(contest, test, groups):
            return Ruling("wrong_test", problem)
        if not contest.is_heavy_enough(test.column, [[oracle.weight(group)] for group in groups]):
            return Ruling("should_stop", f"{describe(test)} leaves too little weight on a branch")
        if not contest.winners:
            return Ruling("should_stop", "no test gains enough here, but the node is split")
        entry = contest.score(test)
        if shortfall := self._shortfall(contest, entry):
            if not self._wins_by_quinlans_ratio(contest, test):
                return shortfall
            return Ruling("tied", "the best if blanks count as a branch in the split information")
        if entry.gain < Decimal(self.recipe.min_gain) - SLACK * contest.rules.tolerance:
            return Ruling("should_stop", f"the gain, {float(entry.gain):.6g}, is under min_gain")
        rivals = [w.test for w in contest.winners if not _same_split(contest.rows, w.test, test)]
        if broken := self._broken_convention(contest, entry, rivals):
            return Ruling("convention", broken)
        gap = max(max(map(contest.merit, contest.winners)) - contest.merit(entry), Decimal(0))
        if rivals:
            return Ruling("tied", f"ties with {', '.join(map(describe, rivals[:5]))}", gap)
        return Ruling("best", gap=gap)

    def _wins_by_quinlans_ratio(self, contest: Contest, test: Test) -> bool:
        """The book does not say how blanks enter the gain ratio, so C4.5's way is right too."""
        if contest.rules.choose != "ratio" or self.conventions.ties != "any":
            return False
        other = Contest(contest.rows, evolve(contest.rules, blanks_are_a_branch=True))
        return self._shortfall(other, other.score(test)) is None

    def _too_few(self, contest: Contest) -> bool:
        """C4.5's stop needs no rule here: under twice the minimum, no test is heavy enough."""
        shares = sum(row.share for row in contest.rows)
        return contest.rules.stop == "one row" and shares <= 1 + SLACK * contest.rules.tolerance

    def _idle_split(self, contest: Contest, test: Test) -> Ruling:
        """Textbook ID3 may spend a constant column when nothing gains; nothing else may."""
        reason = f"{describe(test)} sends all the rows here one way"
        is_categorical = contest.rules.columns[test.column].kind == "categorical"
        known = {row.values[test.column] for row in contest.rows} - {None}
        if not (
            isinstance(test, Multiway)
            and is_categorical
            and known
            and contest.rules.choose != "c45"
        ):
            return Ruling("wrong_test", reason)
        if contest.winners and (best := contest.winners[0]).gain > SLACK * contest.rules.tolerance:
            return Ruling(
                "worse",
                f"{reason}, and {describe(best.test)} gains {float(best.gain):.6g}",
                best.gain,
            )
        if self.conventions.zero_gain != "any" or self.conventions.ties != "any":
            return Ruling("convention", reason)
        return Ruling("should_stop", reason) if self.recipe.min_gain else Ruling("tied", reason)

    def _wrong_shape(self, contest: Contest, test: Test, groups: list[list[Row]]) -> str | None:
        """A test is judged by the parts that it makes, however it is written."""
        values = [{row.values[test.column] for row in group} for group in groups]
        if contest.rules.columns[test.column].kind != "categorical":
            ranges = sorted((min(group), max(group)) for group in values)
            if len(ranges) > 2 or ranges[0][1] > ranges[1][0]:
                return f"{test.column!r} is numeric, so it needs a threshold and two branches"
        elif contest.rules.categorical == "cart":
            if len(values) > 2:
                return f"{test.column!r} is split {len(values)} ways, but the recipe makes two sets"
        elif any(len(group) > 1 for group in values):
            return f"{test.column!r} is split into sets, but the recipe gives each value a branch"
        return None

    def _shortfall(self, contest: Contest, entry: Entry) -> Ruling | None:
        slack = SLACK * contest.rules.tolerance
        own = contest.finalists.get(entry.test.column, [entry])[0]
        # Where a column's best thresholds tie in gain, a learner may have met the worst ratio.
        rivals = [
            min(es, key=contest.merit)
            for name, es in contest.eligible.items()
            if name != entry.test.column
        ]
        rival = max(rivals, key=contest.merit, default=entry)
        if contest.rules.choose == "gain":
            own = max(own, rival, key=contest.merit)
        if own.gain - entry.gain > slack:
            return _worse("gain", entry.test, entry.gain, own.test, own.gain)
        if not contest.has_enough_gain(entry, SLACK):
            best = contest.winners[0]
            needed = f"{float(contest.least_gain or 0):z.6g}"
            reason = f"{describe(entry.test)} gains less than the mean, {needed}"
            return Ruling("worse", f"{reason}; {describe(best.test)} wins", best.gain - entry.gain)
        noise = FLOAT_NOISE / max(
            min(entry.split_info, rival.split_info), contest.rules.tolerance, FLOAT_NOISE
        )
        if contest.rules.choose != "gain" and rival.ratio - entry.ratio > slack + noise:
            return _worse("gain ratio", entry.test, entry.ratio, rival.test, rival.ratio)
        return None

    def _broken_convention(self, contest: Contest, entry: Entry, rivals: list[Test]) -> str | None:
        pinned, test = self.conventions, entry.test
        if pinned.zero_gain == "stop" and entry.gain <= contest.rules.tolerance / SLACK:
            return f"{describe(test)} gains nothing, and the learner is to stop at zero gain"
        if pinned.ties == "first" and rivals:
            firsts = [entries[0] for entries in contest.eligible.values()]
            best = max(map(contest.merit, firsts))
            first = next(
                e.test for e in firsts if contest.merit(e) >= best - contest.rules.tolerance
            )
            is_subset = isinstance(first, Subset) and first.column == test.column
            if not is_subset and not _same_split(contest.rows, first, test):
                return f"{describe(test)} ties with {describe(first)}, which comes first"
        if pinned.threshold != "any" and isinstance(test, Threshold):
            return _misplaced(contest.rows, test, pinned.threshold)
        return None


def _misplaced(rows: Sequence[Row], test: Threshold, where: str) -> str | None:
    parts, _, _ = oracle.divide(rows, test)
    left, right = ([as_number(row.values[test.column]) for row in part] for part in parts)
    low, high, value = max(left), min(right), as_number(test.value)
    wanted = low if where == "lower" else oracle.between(low, high)
    # A midpoint worked out in floats can be a last digit away from one worked out in decimals.
    if value == wanted or (
        where == "midpoint" and isclose(value, wanted, rel_tol=1e-15, abs_tol=1e-15 * abs(low))
    ):
        return None
    return f"the threshold is {spell(test.value)}, but the {where} value is {spell(wanted)}"


def _worse(score: str, test: Test, got: Decimal, better: Test, best: Decimal) -> Ruling:
    own = f"{describe(test)} has {score} {float(got):z.6g}"
    other = f"{describe(better)} has {float(best):.6g}"
    return Ruling("worse", f"{own}, but {other}: worse by {float(best - got):.3g}", best - got)


def _same_split(rows: Sequence[Row], one: Test, other: Test) -> bool:
    def parts(test: Test) -> set[frozenset[int]]:
        return {frozenset(map(id, part)) for part in oracle.divide(rows, test)[0] if part}

    return one.column == other.column and parts(one) == parts(other)
