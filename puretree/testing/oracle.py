"""The definitions once more, by brute force in plain Python and 50-digit decimals.

Nothing here scores or splits with the core's code, so that each can check the other.
The core's tests appear only as data.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from puretree.core.questions import Multiway, Subset, Test, Threshold

# Class weights, all decimals or all floats. Floats serve only to shortlist tests.
Weights = Sequence[Any]
Impurity = Callable[[Weights], Any]

DIGITS = Context(prec=50)
LN2 = Decimal(2).ln(DIGITS)


class Row(NamedTuple):
    """One row at a node."""

    values: Mapping[str, Any]  # None is a blank.
    label: int
    weight: Decimal
    share: Decimal = Decimal(1)  # How much of the row got here.


def precisely() -> AbstractContextManager[Context]:
    """The context in which to call these functions."""
    return localcontext(DIGITS)


@lru_cache(maxsize=2**16)
def _decimal_log2(x: Decimal) -> Decimal:
    return DIGITS.divide(x.ln(DIGITS), LN2)


def log2(x: Any) -> Any:
    """The logarithm, as precise as its argument."""
    return math.log2(x) if isinstance(x, float) else _decimal_log2(Decimal(x))


def entropy(weights: Weights) -> Any:
    """-sum of p log2 p."""
    total = sum(weights)
    return sum(w / total * (log2(total) - log2(w)) for w in weights if w > 0)


def gini(weights: Weights) -> Any:
    """1 - sum of p squared."""
    total = sum(weights)
    return 1 - sum((w / total) ** 2 for w in weights)


def gain(parts: Sequence[Weights], total: Any, impurity: Impurity) -> Any:
    """The fall in impurity among the known rows, times their share of the node's total weight."""
    known = [sum(weights) for weights in zip(*parts)]
    after = sum(sum(part) / sum(known) * impurity(part) for part in parts if sum(part) > 0)
    return sum(known) / total * (impurity(known) - after)


def weight(rows: Sequence[Row]) -> Decimal:
    """|D|."""
    return sum((row.weight for row in rows), Decimal(0))


def class_weights(rows: Sequence[Row], labels: Sequence[int]) -> list[Decimal]:
    """The weight of each of these classes."""
    totals = dict.fromkeys(labels, Decimal(0))
    for row in rows:
        totals[row.label] += row.weight
    return list(totals.values())


def divide(rows: Sequence[Row], test: Test) -> tuple[list[list[Row]], list[Row], list[Row]]:
    """The rows that take each branch, the blank rows, and the rows that no branch takes."""
    parts: list[list[Row]] = [[] for _ in range(test.n_branches)]
    blank: list[Row] = []
    lost: list[Row] = []
    homes = {}
    if isinstance(test, Multiway):
        homes = dict(zip(test.values, parts))
    elif isinstance(test, Subset):
        homes = dict.fromkeys(test.second, parts[1]) | dict.fromkeys(test.first, parts[0])
    for row in rows:
        value = row.values[test.column]
        if value is None:
            blank.append(row)
        elif isinstance(test, Threshold):
            parts[0 if value <= test.value else 1].append(row)
        else:
            homes.get(value, lost).append(row)
    return parts, blank, lost


def send_down(rows: Sequence[Row], test: Test) -> list[list[Row]]:
    """The rows at each child: a blank row goes to all, in proportion to their known weight."""
    parts, blank, _ = divide(rows, test)
    known = sum(map(weight, parts))
    shares = [weight(part) / known if known else 1 / Decimal(len(parts)) for part in parts]
    return [
        part + [Row(r.values, r.label, r.weight * share, r.share * share) for r in blank if share]
        for part, share in zip(parts, shares)
    ]


def by_value(rows: Sequence[Row], column: str, labels: Sequence[int]) -> dict[Any, list[float]]:
    """The class weights of each known value of a column, roughly."""
    groups: dict[Any, list[float]] = defaultdict(lambda: [0.0] * len(labels))
    positions = {label: position for position, label in enumerate(labels)}
    for row in rows:
        if (value := row.values[column]) is not None:
            groups[value][positions[row.label]] += float(row.weight)
    return dict(groups)


Options = Iterator[tuple[Test, Sequence[Weights]]]  # Tests, each with its parts' class weights.


def every_threshold(column: str, groups: Mapping[Any, Weights]) -> Options:
    """A cut at each value but the last."""
    values = sorted(groups)
    below = _running_totals([groups[value] for value in values])
    above = _running_totals([groups[value] for value in reversed(values)])
    for value, left, right in zip(values, below, reversed(above[:-1])):
        yield Threshold(column, value), (left, right)


def between(low: Any, high: Any) -> Any:
    """The midpoint of two numbers as they are written, if a float holds it; otherwise `low`."""
    if not (isinstance(low, int | float) and low > -math.inf and high < math.inf):
        return low
    middle = float((Decimal(str(low)) + Decimal(str(high))) / 2)
    return middle if low <= middle < high else low


def every_subset(column: str, groups: Mapping[Any, Weights]) -> Options:
    """Each way to make two sets of the values."""
    first, *others = groups
    for size in range(len(others)):
        for chosen in combinations(others, size):
            sides = (first, *chosen), tuple(value for value in others if value not in chosen)
            parts = [[sum(w) for w in zip(*map(groups.__getitem__, side))] for side in sides]
            yield Subset(column, *sides), parts


def ordered_subsets(column: str, groups: Mapping[Any, Weights], most: int = 16) -> Options:
    """The cuts in the values' order by their share of a class, for each of the heaviest classes."""
    totals = [sum(weights) for weights in zip(*groups.values())]
    classes = sorted(range(len(totals)), key=lambda k: -round(totals[k] / sum(totals), 12))
    for k in classes[:most] if len(totals) > 2 else [0]:
        order = sorted(groups, key=lambda value: round(groups[value][k] / sum(groups[value]), 12))
        cuts = every_threshold(column, {rank: groups[value] for rank, value in enumerate(order)})
        for size, (_, parts) in enumerate(cuts, 1):
            yield Subset(column, order[:size], order[size:]), parts


def _running_totals(groups: Sequence[Weights]) -> list[Weights]:
    return list(accumulate(groups, lambda so_far, group: [a + b for a, b in zip(so_far, group)]))
