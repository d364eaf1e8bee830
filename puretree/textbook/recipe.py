"""An algorithm as a value: the few small choices on which tree learners differ."""

from collections.abc import Callable, Sequence

from attrs import field, frozen

from puretree.data.limits import Limits
from puretree.data.table import Table
from puretree.data.targets import Classes, Kind
from puretree.data.ties import TOLERANCE, tied_best
from puretree.textbook.impurity import Impurity, entropy, gini
from puretree.textbook.questions import Test, each_category, each_midpoint
from puretree.textbook.tree import Stop, Tree


@frozen
class Candidate:
    """A test that has been scored on some rows."""

    test: Test
    gain: float
    sizes: tuple[float, ...] = field(repr=False)  # The weight on each branch, |Dv|.
    n_tried: int = field(repr=False)  # How many tests its column offered; C4.5 charges for each.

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
    """Blanks break rows into fractions (4.4.2). Stop when those add up to one row or less.

    Otherwise the slivers would split on and on. The weights that rows were given do not count here.
    """
    return Stop.EXHAUSTED if table.n_whole_rows <= 1 + TOLERANCE else None


type Tests = Callable[[Table, str, float], Sequence[Test]]
type Pruning = Callable[[Tree, Table, Recipe], Tree]


@frozen(repr=False)
class Recipe(Limits):
    """What makes the learner one algorithm or another. The defaults are ID3's.

    It also has `Limits`, of which none is set by default: `max_depth`, `max_leaves`, the least
    weight of a branch (`min_leaf`) or of a node to split (`min_split`), and `min_gain`.

    >>> ID3.replace(max_depth=2).max_depth
    2
    """

    name: str
    impurity: Impurity = entropy
    # The tests that a column offers, given the table, the column and the least weight of a branch.
    numeric: Tests = each_midpoint
    categorical: Tests = each_category
    # Picks the winners from among the columns' best tests.
    choose: Callable[[Sequence[Candidate], Table], list[Candidate]] = highest_gain
    # Gives a reason to stop at a node with too few rows, or None.
    stop: Callable[[Table, Recipe], Stop | None] = at_most_one_row
    # What `fit` does to the grown tree (section 4.3).
    prune: Pruning | None = None
    # What is predicted: classes, or else numbers.
    kind: Kind = field(factory=Classes)

    def tests(self, table: Table, column: str) -> Sequence[Test]:
        """The tests that may be made of one column on these rows."""
        offer = self.categorical if table.is_categorical(column) else self.numeric
        return offer(table, column, self.min_leaf)

    def winners(self, finalists: list[Candidate], table: Table) -> list[Candidate]:
        """`choose` among the columns' best tests. C4.5 overrides this to adjust their gains."""
        return self.choose(finalists, table)


ID3 = Recipe("id3")
GAIN_RATIO = Recipe("gain-ratio", choose=highest_ratio)
GINI = Recipe("gini", impurity=gini)  # The highest gain in Gini is the lowest Gini index (4.6).
