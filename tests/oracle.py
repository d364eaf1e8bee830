"""Every recipe once more, by brute force in plain Python and 50-digit decimals.

It imports nothing from puretree, and takes a tree and a table only as data. So it can hold the
learner to account, and with it the audit, which shares the learner's code.
"""

from collections import defaultdict
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

DIGITS = Context(prec=50)
TIE = Decimal("1e-12")
ZERO = Decimal(0)


class Row(NamedTuple):
    values: dict  # None is a blank.
    label: object
    weight: Decimal
    share: Decimal = Decimal(1)  # How much of the row got here.


class Option(NamedTuple):
    """A way to split: the known values that go down each branch, and its scores."""

    column: str
    groups: frozenset
    gain: Decimal
    split_info: Decimal

    @property
    def ratio(self):
        return self.gain / self.split_info if min(self.gain, self.split_info) > TIE else ZERO


@lru_cache(maxsize=2**16)
def log2(x):
    return Decimal(x).ln(DIGITS) / Decimal(2).ln(DIGITS)


def entropy(weights):
    total = sum(weights)
    return sum(w / total * (log2(total) - log2(w)) for w in weights if w > 0)


def gini(weights):
    return 1 - sum((w / sum(weights)) ** 2 for w in weights)


def weight(rows):
    return sum((row.weight for row in rows), ZERO)


def mean(rows):
    return sum(row.weight * Decimal(row.label) for row in rows) / weight(rows)


def class_weights(rows):
    totals = defaultdict(Decimal)
    for row in rows:
        totals[row.label] += row.weight
    return totals


def rows_of(table):
    columns = table.to_columns()
    return [
        Row({name: values[i] for name, values in columns.items()}, label, Decimal(amount))
        for i, (label, amount) in enumerate(zip(table.labels, table.weights.tolist()))
    ]


class Oracle:
    """One recipe on one table. `algorithm` is the recipe's name."""

    def __init__(self, table, algorithm, max_depth=None, min_leaf=0, min_gain=0):
        self.algorithm, self.max_depth = algorithm, max_depth
        self.min_leaf, self.min_gain = Decimal(min_leaf), Decimal(min_gain)
        self.rows, self.classes = rows_of(table), table.classes
        self.categories = {column.name: column.categories for column in table.columns}
        self.numeric = {column.name for column in table.columns if column.kind != "categorical"}

    def impurity(self, rows):
        if self.algorithm == "regression":
            centre = mean(rows)
            return sum(row.weight * (Decimal(row.label) - centre) ** 2 for row in rows) / weight(
                rows
            )
        measure = gini if self.algorithm in ("gini", "cart") else entropy
        return measure(list(class_weights(rows).values()))

    def divisions(self, name, by_value, rows):
        """Each way to group a column's values, lowest threshold first."""
        if name in self.numeric:
            values = sorted(by_value)
            return [(values[:n], values[n:]) for n in range(1, len(values))]
        values = [value for value in self.categories[name] if value in by_value]
        if self.algorithm not in ("cart", "regression"):
            return [[[value] for value in values]] * (len(values) > 1)
        if len(values) <= 12:
            sides = [s for n in range(1, len(values)) for s in combinations(values[1:], n)]
        else:
            orders = self.orders(values, by_value, rows)
            sides = [order[:n] for order in orders for n in range(1, len(order))]
        return [(side, [value for value in values if value not in side]) for side in sides]

    def orders(self, values, by_value, rows):
        """Many categories by their share of each of the 16 heaviest classes, or by their mean."""
        if self.algorithm == "regression":
            yield sorted(values, key=lambda value: mean(by_value[value]))
            return
        known = class_weights(row for group in by_value.values() for row in group)
        labels = [label for label in self.classes if label in class_weights(rows)]
        heaviest = sorted(labels, key=lambda label: -round(known[label] / weight(rows), 12))
        for label in heaviest[:16] if len(labels) > 2 else labels[:1]:
            shares = {v: class_weights(by_value[v])[label] / weight(by_value[v]) for v in values}
            yield sorted(values, key=lambda value: round(shares[value], 12))

    def is_heavy_enough(self, name, sizes, total):
        least, slack = self.min_leaf, TIE * total
        if self.algorithm != "c45":
            return min(sizes) >= least - slack
        tenth = sum(sizes) / 10 / len(self.classes)
        if name in self.numeric and tenth > least + slack:
            least = min(tenth, 25)
        return sum(size >= least - slack for size in sizes) >= 2

    def options(self, name, rows):
        """Every allowed way to split on one column."""
        total, by_value, found = weight(rows), defaultdict(list), []
        known = [row for row in rows if row.values[name] is not None]
        for row in known:
            by_value[row.values[name]].append(row)
        for groups in self.divisions(name, by_value, rows):
            parts = [[row for value in group for row in by_value[value]] for group in groups]
            sizes = list(map(weight, parts))
            if self.is_heavy_enough(name, sizes, total):
                after = sum(size * self.impurity(part) for size, part in zip(sizes, parts))
                gain = (sum(sizes) * self.impurity(known) - after) / total
                sizes += [total - sum(sizes)] * (self.algorithm == "c45")
                found.append(Option(name, frozenset(map(frozenset, groups)), gain, entropy(sizes)))
        if self.algorithm == "c45":
            return [o._replace(gain=o.gain - log2(len(found)) / total) for o in found]
        return found

    def winners(self, rows):
        """What the rules allow: one option, or under CART a column's tied divisions."""
        ties, tie = {}, TIE * (self.impurity(rows) if self.algorithm == "regression" else 1)
        for name in self.categories:
            if options := self.options(name, rows):
                most = max(option.gain for option in options)
                ties[name] = [option for option in options if option.gain >= most - tie]
        best = self.with_enough_gain([options[0] for options in ties.values()])
        by_ratio = self.algorithm in ("gain-ratio", "c45")
        merits = [option.ratio if by_ratio else option.gain for option in best]
        for option, merit in zip(best, merits):
            if merit >= max(merits) - tie:
                return [option] if option.column in self.numeric else ties[option.column]
        return []

    def with_enough_gain(self, best):
        if self.algorithm not in ("gain-ratio", "c45"):
            return best
        counted, allowance = best, ZERO
        if self.algorithm == "c45":
            many = (Decimal("0.3") - TIE) * weight(self.rows)
            few = [name for name, values in self.categories.items() if len(values) < many]
            best = [o for o in best if o.gain > TIE or o.column not in self.numeric]
            counted, allowance = [o for o in best if o.column in few or not few], Decimal("0.001")
            best = [option for option in best if option.gain > TIE]
        if not counted:
            return []
        mean = sum(option.gain for option in counted) / len(counted)
        return [option for option in best if option.gain >= mean - allowance - TIE]

    def label(self, rows):
        totals = class_weights(rows)
        floor = max(totals.values()) - TIE * weight(rows)
        return next(label for label in self.classes if totals[label] >= floor)

    def allowed_splits(self, rows, depth):
        """Nothing if the node must be a leaf."""
        is_sliver = self.algorithm != "c45" and sum(row.share for row in rows) <= 1 + TIE
        if len(class_weights(rows)) < 2 or is_sliver or depth == self.max_depth:
            return []
        return [option for option in self.winners(rows) if option.gain >= self.min_gain - TIE]

    def check(self, node, rows, depth=0):
        """Assert that the rules give exactly this subtree for these rows."""
        if self.algorithm == "regression":
            size = max(abs(Decimal(row.label)) for row in rows)
            assert abs(Decimal(node.label) - mean(rows)) <= Decimal("1e-14") * size
        else:
            assert node.label == self.label(rows)
        allowed = self.allowed_splits(rows, depth)
        if not hasattr(node, "test"):
            assert not allowed, f"a leaf at depth {depth}, where {allowed[0]} should be"
            return
        name, parts = node.test.column, [[] for _ in node.children]
        for row in rows:
            if row.values[name] is not None:
                parts[branch_of(node.test, row.values[name])].append(row)
        groups = frozenset(frozenset(row.values[name] for row in part) for part in parts if part)
        assert (name, groups) in [option[:2] for option in allowed], (node.test, allowed)

        blank = [row for row in rows if row.values[name] is None]
        for child, part in zip(node.children, parts):
            if not part:
                assert (child.label, child.reason) == (node.label, "empty")
                continue
            share = weight(part) / sum(map(weight, parts))
            pieces = [r._replace(weight=r.weight * share, share=r.share * share) for r in blank]
            self.check(child, part + pieces, depth + 1)


def branch_of(test, value):
    if hasattr(test, "value"):
        return int(value > test.value)
    return int(value in test.second) if hasattr(test, "second") else test.values.index(value)


def assert_follows_the_rules(tree, table, recipe):
    """The unpruned tree is the one that `docs/rules.md` describes."""
    with localcontext(DIGITS):
        oracle = Oracle(table, recipe.name, recipe.max_depth, recipe.min_leaf, recipe.min_gain)
        oracle.check(tree.root, oracle.rows)
