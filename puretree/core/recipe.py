"""An algorithm as a value: the few small choices on which tree learners differ."""

from collections.abc import Callable, Sequence
from math import inf
from numbers import Integral, Real
from typing import Any, TypeAlias

from attrs import Attribute, evolve, field, frozen

from puretree.core.errors import PureTreeError
from puretree.core.impurity import Impurity, check_impurity, entropy, gini
from puretree.core.scoring.candidate import Candidate, Proposals, gain_ratios
from puretree.core.scoring.categories import each_category
from puretree.core.scoring.tally import Tally
from puretree.core.scoring.thresholds import best_threshold
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE, tied_best
from puretree.core.tree import Stop, Tree

# Proposes each tallied column's best test, given an impurity and the least weight of a branch.
Splitter: TypeAlias = Callable[[Tally, Impurity, float], Proposals]
# Picks the candidates that tie for first place.
Chooser: TypeAlias = Callable[[Sequence[Candidate], Table], list[Candidate]]
# Gives a reason to stop at a node with too few rows, or None.
Stopper: TypeAlias = Callable[[Table, "Recipe"], Stop | None]
# Prunes a tree, given the rows and the recipe that it was grown from.
Pruning: TypeAlias = Callable[[Tree, Table, "Recipe"], Tree]


def highest_gain(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """The candidates with the most gain (Zhou, equations 4.2 and 4.6)."""
    return tied_best(candidates, [candidate.gain for candidate in candidates])


def highest_ratio(candidates: Sequence[Candidate], table: Table) -> list[Candidate]:
    """Among the candidates of at least mean gain, those with the best gain ratio (4.3)."""
    mean = sum(candidate.gain for candidate in candidates) / max(len(candidates), 1)
    good = [candidate for candidate in candidates if candidate.gain >= mean - TOLERANCE]
    return tied_best(good, gain_ratios(good))


def at_most_one_row(table: Table, recipe: "Recipe") -> Stop | None:
    """Stop where only slivers of blank rows are left, which would otherwise split on and on."""
    if not table.source.has_blanks or table.weight > 2 * table.source.heaviest:
        return None
    at_root = table.source.weights[table.rows]
    n_rows = (table.weights / at_root).sum()
    return Stop.EXHAUSTED if n_rows <= 1 + TOLERANCE else None


def _impurity(recipe: object, part: "Attribute[Any]", impurity: Impurity) -> None:
    check_impurity(impurity)


def _amount(recipe: object, limit: "Attribute[Any]", value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise PureTreeError(f"{limit.name} must be a number, 0 or more; got {value!r}")


def _depth(recipe: object, limit: "Attribute[Any]", value: object) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
        raise PureTreeError(f"max_depth must be None or a whole number, 0 or more; got {value!r}")


@frozen(repr=False)
class Recipe:
    """What `grow` and `fit` need to be one algorithm or another.

    The defaults are ID3's. C4.5 and CART are in `c45.py` and `cart.py`.
    """

    name: str
    impurity: Impurity = field(default=entropy, validator=_impurity)
    numeric: Splitter = best_threshold
    categorical: Splitter = each_category
    choose: Chooser = highest_gain
    stop: Stopper = at_most_one_row
    prune: Pruning | None = None
    max_depth: int | None = field(default=None, validator=_depth)
    min_leaf: float = field(default=0.0, validator=_amount)
    min_gain: float = field(default=0.0, validator=_amount)

    def replace(self, **changes: Any) -> "Recipe":
        """A recipe like this one, but for the given fields.

        >>> ID3.replace(max_depth=2).max_depth
        2
        """
        return evolve(self, **changes)

    def __repr__(self) -> str:
        return f"<Recipe {self.name}>"


ID3 = Recipe("id3")
GAIN_RATIO = Recipe("gain-ratio", choose=highest_ratio)
GINI = Recipe("gini", impurity=gini)
