"""CART's tests of a categorical column, which divide its categories into two sets."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import compress

from attrs import field, frozen

from puretree.data.columns import Column
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, majority
from puretree.data.values import Value, as_tuple, spell, spell_set
from puretree.textbook.impurity import Weights
from puretree.textbook.questions import Multiway, Test, heavy_enough

MOST_TO_TRY_ALL = 12  # Which makes 2,047 divisions.

type Tally = Mapping[Value, Weights]  # The class weights of each category that is present.


@frozen
class Subset(Test):
    """Which of two sets of categories is it in?

    >>> Subset("colour", ["blue", "red"], ["green"]).answer(0)
    'in {blue, red}'
    """

    column: str
    first: tuple[Value, ...] = field(converter=as_tuple)
    second: tuple[Value, ...] = field(converter=as_tuple)

    @property
    def values(self) -> tuple[Value, ...]:
        """All the categories that the test knows."""
        return self.first + self.second

    @cached_property
    def _branches(self) -> Mapping[Value, int]:
        return frozendict(dict.fromkeys(self.first, 0) | dict.fromkeys(self.second, 1))

    def branch(self, value: Value) -> int | None:
        return self._branches.get(value)

    def answer(self, branch: int) -> str:
        side = (self.first, self.second)[branch]
        return f"= {spell(side[0])}" if len(side) == 1 else f"in {spell_set(side)}"


def two_sets(table: Table, column: str, min_leaf: float = 0) -> list[Test]:
    """The divisions of a column's categories that are worth trying.

    >>> table = Table.from_columns({"x": ["p", "q", "r"]}, ["a", "b", "a"])
    >>> [str(test) for test in two_sets(table, "x")]
    ['x in {p, r}', 'x in {p, q}']
    """
    described = table.source[column].column
    test = Multiway(column, described.categories)
    parts, _ = table.group(test)
    tally = {value: part.class_weights for value, part in zip(test.values, parts) if len(part)}
    if len(tally) < 2:
        return []
    if must_try_all(described, tally, table, min_leaf):
        sides = list(every_side(list(tally)))
    else:
        sides = [
            order[:n] for order in orderings(described, tally, table) for n in range(1, len(order))
        ]
    return heavy_enough(table, [subset(described, tally, side) for side in sides], min_leaf)


def must_try_all(column: Column, tally: Tally, table: Table, min_leaf: float) -> bool:
    """Whether cutting an ordering could miss the best division, and there are few enough.

    With two classes, a best division is a cut in the categories' order by class share, and for
    numbers by mean (Breiman and others, 1984), unless a minimum weight forbids that cut.
    """
    least = min_leaf - TOLERANCE * table.weight
    is_light = any(sum(weights) < least for weights in tally.values())
    is_few = len(tally) <= MOST_TO_TRY_ALL and not column.ordered
    return is_few and (is_light or not table.kind.one_ranking_is_enough(table.class_weights))


def every_side(values: list[Value]) -> Iterator[list[Value]]:
    """One side of each division, counted in binary with the last value held back."""
    for number in range(1, 2 ** (len(values) - 1)):
        yield [value for place, value in enumerate(values) if number >> place & 1]


def orderings(column: Column, tally: Tally, table: Table) -> Iterator[list[Value]]:
    """The categories by their rank if they have one, or else as the kind of target ranks them."""
    if column.ordered:
        yield list(tally)
        return
    for ranking in table.kind.rankings(tally, table.class_weights):
        # Rounding keeps the last bits of a sum from deciding an order.
        yield sorted(tally, key=lambda value: round(ranking[value], 12))


def subset(column: Column, tally: Tally, side: Collection[Value]) -> Subset:
    """The test for a division of the categories that are present.

    The first set holds the first of them. Absent categories join the heavier set.
    """
    chosen = set(side)
    if next(iter(tally)) not in chosen:
        chosen = tally.keys() - chosen
    sizes = [sum(sum(tally[v]) for v in tally if (v in chosen) == side) for side in (True, False)]
    if_absent = majority([True, False], sizes)
    is_first = [value in chosen if value in tally else if_absent for value in column.categories]
    if column.ordered:  # Only an absent category that ranks between the two sets has a choice.
        last = max(column.codes[value] for value in chosen)
        following = min(column.codes[value] for value in tally.keys() - chosen)
        is_first = [i < (following if if_absent else last + 1) for i in range(len(is_first))]
    second = (value for value, first in zip(column.categories, is_first) if not first)
    return Subset(column.name, compress(column.categories, is_first), second)
