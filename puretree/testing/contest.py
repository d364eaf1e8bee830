"""The oracle's rules for choosing a test: which may enter at a node, and which win."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from attrs import frozen

from puretree.core.data.columns import Column
from puretree.core.errors import PureTreeError
from puretree.core.questions import Multiway, Test, Threshold
from puretree.core.recipe import Recipe
from puretree.testing import oracle
from puretree.testing.oracle import Impurity, Options, Row, Weights

SHORTLIST = 1e-9  # Tests that floats put this near a column's best are scored in decimals,
MOST_SHORTLISTED = 50  # up to this many.

# The names that a recipe's parts may have, and what the oracle takes them to mean.
MEANINGS: Mapping[str, Mapping[str, Any]] = {
    "impurity": {"entropy": oracle.entropy, "gini": oracle.gini},
    "numeric": {"best_threshold": "plain", "penalised_threshold": "c45"},
    "categorical": {"each_category": "plain", "two_heavy_categories": "c45", "best_subset": "cart"},
    "choose": {"highest_gain": "gain", "highest_ratio": "ratio", "highest_positive_ratio": "c45"},
    "stop": {"at_most_one_row": "one row", "under_twice_min_leaf": "c45"},
}


@frozen
class Rules:
    """A recipe in the oracle's own terms, and what it needs to know of the whole table."""

    impurity: Impurity
    numeric: str
    categorical: str
    choose: str
    stop: str
    min_leaf: float
    tolerance: Decimal
    columns: Mapping[str, Column]
    n_classes: int
    table_weight: Decimal
    blanks_are_a_branch: bool = False  # In the split information, as they always are in C4.5.


def meanings_of(recipe: Recipe, definitions: Mapping[str, Impurity]) -> dict[str, Any]:
    """What each part of a recipe means to the oracle, going by its name."""
    found = {}
    for part, known in MEANINGS.items():
        name = getattr(getattr(recipe, part), "__name__", "?")
        if part == "impurity" and name in definitions:
            known = {name: partial(_in_floats, definitions[name])}
        if name not in known:
            way_out = "; give one in definitions" if part == "impurity" else ""
            raise PureTreeError(f"the oracle has no definition of the {part} {name!r}{way_out}")
        found[part] = known[name]
    return found


def _in_floats(definition: Impurity, weights: Weights) -> Any:
    """Call a caller's definition on floats, and answer in the oracle's own type of number."""
    return type(weights[0])(float(definition(list(map(float, weights)))))


@frozen
class Entry:
    """A test and its scores."""

    test: Test
    gain: Decimal
    split_info: Decimal
    ratio: Decimal


@frozen
class Contest:
    """All the tests that could be made on the rows at one node."""

    rows: Sequence[Row]
    rules: Rules

    @cached_property
    def labels(self) -> list[int]:
        """The classes that occur."""
        return sorted({row.label for row in self.rows})

    @cached_property
    def total(self) -> Decimal:
        """The node's weight."""
        return oracle.weight(self.rows)

    @cached_property
    def finalists(self) -> dict[str, list[Entry]]:
        """For each column that may be tested, its tests of highest gain, lowest threshold first."""
        found = {name: self._best_of(name) for name in self.rules.columns}
        return {name: entries for name, entries in found.items() if entries}

    @cached_property
    def eligible(self) -> dict[str, list[Entry]]:
        """The finalists whose gain is enough to be chosen."""
        return {name: es for name, es in self.finalists.items() if self.has_enough_gain(es[0])}

    @cached_property
    def winners(self) -> list[Entry]:
        """The tests that tie for first place, in the order of the tie rule."""
        entries = [entry for entries in self.eligible.values() for entry in entries]
        best = max(map(self.merit, entries), default=0)
        return [entry for entry in entries if self.merit(entry) >= best - self.rules.tolerance]

    @cached_property
    def least_gain(self) -> Decimal | None:
        """The gain that a test needs before its ratio counts; None if no test can have enough."""
        rules = self.rules
        gains = {name: entries[0].gain for name, entries in self.finalists.items()}
        if rules.choose == "gain":
            return Decimal("-Infinity")
        if rules.choose == "c45":
            limit = (Decimal("0.3") - rules.tolerance) * rules.table_weight
            few = [name for name, column in rules.columns.items() if len(column.categories) < limit]
            gains = {name: gain for name, gain in gains.items() if name in few or not few}
        if not gains:
            return None
        return sum(gains.values()) / Decimal(len(gains)) - Decimal("0.001") * (
            rules.choose == "c45"
        )

    def has_enough_gain(self, entry: Entry, slack: int = 1) -> bool:
        """Whether a test passes the mean-gain filter, where the recipe has one."""
        if self.least_gain is None or (self.rules.choose == "c45" and not entry.ratio):
            return False
        return entry.gain >= self.least_gain - slack * self.rules.tolerance

    def merit(self, entry: Entry) -> Decimal:
        """The score by which columns are compared."""
        return entry.gain if self.rules.choose == "gain" else entry.ratio

    def score(self, test: Test) -> Entry:
        """Score any test from the rows themselves."""
        rules = self.rules
        groups, blank, _ = oracle.divide(self.rows, test)
        parts = [oracle.class_weights(group, self.labels) for group in groups if group]
        gain, sizes = oracle.gain(parts, self.total, rules.impurity), list(map(sum, parts))
        is_c45 = self._style(test.column) == "c45"
        if is_c45 or rules.blanks_are_a_branch:
            sizes.append(oracle.weight(blank))
        if is_c45 and rules.columns[test.column].kind != "categorical":
            gain -= oracle.log2(max(len(self._options(test.column)), 1)) / self.total
        split_info = oracle.entropy(sizes)
        ratio = gain / split_info if min(gain, split_info) > rules.tolerance else Decimal(0)
        return Entry(test, Decimal(gain), Decimal(split_info), ratio)

    def is_heavy_enough(self, column: str, parts: Sequence[Weights]) -> bool:
        """Whether a test's branches meet the recipe's minimum weight."""
        rules, least = self.rules, self.rules.min_leaf
        sizes = [size for part in parts if (size := float(sum(part)))]
        slack = float(rules.tolerance * self.total) if least or rules.numeric == "c45" else 0
        is_c45 = self._style(column) == "c45"
        if is_c45 and rules.columns[column].kind != "categorical":
            tenth = 0.1 * sum(sizes) / rules.n_classes
            least = least if tenth <= least + slack else min(tenth, 25)
        heavy = sum(size >= least - slack for size in sizes)
        return heavy >= 2 and (is_c45 or heavy == len(sizes))

    def _style(self, column: str) -> str:
        rules = self.rules
        return rules.categorical if rules.columns[column].kind == "categorical" else rules.numeric

    def _best_of(self, name: str) -> list[Entry]:
        total, tolerance = float(self.total), self.rules.tolerance
        rough = [(oracle.gain(p, total, self.rules.impurity), t) for t, p in self._options(name)]
        floor = max((gain for gain, _ in rough), default=0) - SHORTLIST - float(tolerance)
        shortlist = [(gain, test) for gain, test in rough if gain >= floor]
        if len(shortlist) > MOST_SHORTLISTED:
            shortlist = [*shortlist[:MOST_SHORTLISTED], max(shortlist, key=lambda pair: pair[0])]
        entries = [self.score(self._centred(test)) for _, test in shortlist]
        best = max((entry.gain for entry in entries), default=0)
        if (
            self.rules.choose == "c45"
            and not self.rules.columns[name].categories
            and best <= tolerance
        ):
            return []
        return [entry for entry in entries if entry.gain >= best - tolerance]

    def _centred(self, test: Test) -> Test:
        """The same cut, written at its midpoint as people expect to see it."""
        if not isinstance(test, Threshold):
            return test
        values = (row.values[test.column] for row in self.rows)
        high = min(value for value in values if value is not None and value > test.value)
        return Threshold(test.column, oracle.between(test.value, high))

    def _options(self, name: str) -> list[tuple[Test, Sequence[Weights]]]:
        if name not in self._admitted:
            tests = self._tests(self.rules.columns[name])
            self._admitted[name] = [
                (t, parts) for t, parts in tests if self.is_heavy_enough(name, parts)
            ]
        return self._admitted[name]

    @cached_property
    def _admitted(self) -> dict[str, list[tuple[Test, Sequence[Weights]]]]:
        return {}

    def _tests(self, column: Column) -> Options:
        groups = oracle.by_value(self.rows, column.name, self.labels)
        if len(groups) < 2:
            return
        if column.kind != "categorical":
            yield from oracle.every_threshold(column.name, groups)
            return
        groups = {value: groups[value] for value in sorted(groups, key=column.codes.__getitem__)}
        if self.rules.categorical != "cart":
            yield Multiway(column.name, groups), list(groups.values())
        elif len(groups) <= 12:
            yield from oracle.every_subset(column.name, groups)
        else:
            yield from oracle.ordered_subsets(column.name, groups)
