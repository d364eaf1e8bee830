"""An algorithm as a value: the few small choices on which tree learners differ."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from attrs import evolve, field, frozen

from puretree.data.errors import PureTreeError
from puretree.data.settings import (
    check_amount,
    check_budget,
    check_count_or_none,
    check_impurity,
    check_order,
)
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, tied_best
from puretree.textbook.impurity import Impurity, entropy, gini
from puretree.textbook.questions import Test, each_category, each_midpoint
from puretree.textbook.tree import Stop, Tree

BOOK_SIZE = 32  # Rows.


@frozen
class Candidate:
    """A test that has been scored on some rows."""

    test: Test
    gain: float
    sizes: tuple[float, ...] = field(repr=False)  # Each branch's weight, for the gain ratio.
    n_tried: int = field(repr=False)  # How many tests its column offered. C4.5 charges for them.

    @property
    def split_info(self) -> float:
        """IV(a): the entropy of the branch sizes (equation 4.4)."""
        return entropy(self.sizes)

    @property
    def ratio(self) -> float:
        """Gain over IV (equation 4.3). A gain that ties with zero has ratio zero."""
        split_info = self.split_info
        return self.gain / split_info if min(self.gain, split_info) > TOLERANCE else 0.0


def highest_gain(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """The candidates that tie for the most gain (section 4.2.1)."""
    return tied_best(candidates, [candidate.gain for candidate in candidates], table.tolerance)


def highest_ratio(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """Among the candidates of at least mean gain, those with the best gain ratio (4.2.2)."""
    mean = sum(candidate.gain for candidate in candidates) / max(len(candidates), 1)
    good = [candidate for candidate in candidates if candidate.gain >= mean - TOLERANCE]
    return tied_best(good, [candidate.ratio for candidate in good])


def at_most_one_row(table: Table, recipe: Recipe) -> Stop | None:
    """Do not split 0.3 of one blank row from 0.4 of another: such slivers would split on and on."""
    return Stop.EXHAUSTED if table.n_whole_rows <= 1 + TOLERANCE else None


type Tests = Callable[[Table, str, float], Sequence[Test]]
type Pruning = Callable[[Tree, Table, "Recipe"], Tree]


@frozen(repr=False)
class Recipe:
    """What `grow` and `fit` need to be one algorithm or another. The defaults are ID3's.

    An algorithm that needs more than other fields is a subclass, and overrides a method.
    """

    name: str
    impurity: Impurity = field(default=entropy, validator=check_impurity)
    # The tests that a column offers, given the table, the column and the least weight of a branch.
    numeric: Tests = each_midpoint
    categorical: Tests = each_category
    # Picks the winners from among the columns' best tests.
    choose: Callable[[Sequence[Candidate], Table], list[Candidate]] = highest_gain
    # Gives a reason to stop at a node with too few rows, or None.
    stop: Callable[[Table, Recipe], Stop | None] = at_most_one_row
    prune: Pruning | None = None
    max_depth: int | None = field(default=None, validator=check_count_or_none)
    min_leaf: float = field(default=0.0, validator=check_amount)
    min_gain: float = field(default=0.0, validator=check_amount)
    # A budget of leaves, and which splits get it first: "best", "breadth" or "depth".
    max_leaves: int | None = field(default=None, validator=check_budget)
    order: str = field(default="best", validator=check_order)
    # The switch to `fast/`. A table of up to this many rows is learnt by the definitions alone.
    fast_above: float = BOOK_SIZE

    def tests(self, table: Table, column: str) -> Sequence[Test]:
        """The tests that may be made of one column on these rows."""
        is_categorical = table.source[column].column.kind == "categorical"
        offer = self.categorical if is_categorical else self.numeric
        return offer(table, column, self.least_weight(table, column))

    def read_target(self, table: Table) -> Table:
        """The table, with its target taken as classes. Regression takes it as numbers."""
        if table.source.why_not_classes:
            raise PureTreeError(table.source.why_not_classes)
        return table

    def least_weight(self, table: Table, column: str) -> float:
        """The weight that a branch needs. C4.5 asks for more at a threshold."""
        return self.min_leaf

    def revise(self, candidates: list[Candidate], table: Table) -> list[Candidate]:
        """The columns' best tests, as they are. C4.5 amends them, and oblique trees add more."""
        return candidates

    def replace(self, **changes: Any) -> Self:
        """A recipe like this one, but for the given fields.

        >>> ID3.replace(max_depth=2).max_depth
        2
        """
        return evolve(self, **changes)

    def __repr__(self) -> str:
        return f"<Recipe {self.name}>"


ID3 = Recipe("id3")
GAIN_RATIO = Recipe("gain-ratio", choose=highest_ratio)
GINI = Recipe("gini", impurity=gini)  # The highest gain in Gini is the lowest Gini index (4.6).
