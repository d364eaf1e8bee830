"""A small table for one student, whose tree is the same however ties are broken."""

from collections.abc import Sequence
from random import Random
from typing import Any

from puretree.algorithms.regression import RegressionRecipe
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.leaves import majorities
from puretree.testing.scores import NodeScores
from puretree.testing.walking import Terms
from puretree.textbook.growing import grow
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.tree import Leaf, Node, Stop

COLUMNS = {
    "sky": ("sunny", "cloudy", "rainy"),
    "wind": ("calm", "gusty"),
    "day": ("weekday", "weekend"),
    "company": ("alone", "friends", "family"),
}
N_ROWS = 12
CLEAR_LEAD = 0.005  # Enough to show in sums that are worked to three places.
MOST_TRIES = 20_000


def exercise(seed: str, recipe: Recipe = ID3, numeric: bool = False) -> Table:
    """A table whose tree has two or three levels, and a clear best test at each node.

    >>> exercise("s1024") == exercise("s1024") != exercise("s1025")
    True
    """
    if isinstance(recipe, RegressionRecipe):
        raise PureTreeError("exercises are made only for classes; choose another algorithm")
    random = Random(seed.encode(errors="replace"))
    pools: dict[str, Sequence[Any]] = {**COLUMNS, **({"degrees": range(10, 31)} if numeric else {})}
    terms = Terms(recipe, Conventions(tolerance=CLEAR_LEAD))
    for _ in range(MOST_TRIES):
        columns = {name: random.choices(pool, k=N_ROWS) for name, pool in pools.items()}
        table = Table.from_columns(columns, random.choices(("yes", "no"), k=N_ROWS), target="walk")
        tree = grow(table, recipe)
        if tree.depth in (2, 3) and _is_beyond_doubt(tree.root, terms.scores(table)):
            return table
    raise PureTreeError("no table without ties was found for this recipe")


def _is_beyond_doubt(node: Node, scores: NodeScores) -> bool:
    """No leaf is empty or has a tied majority, and no other test comes close at any node."""
    if isinstance(node, Leaf):
        is_settled = scores.table.is_pure or node.reason == Stop.MIN_LEAF
        return (
            is_settled
            and len(scores.table) > 0
            and len(majorities(scores.table, scores.conventions)) == 1
        )
    return (
        all(scores.same_split(node.test, other.test) for other in scores.possible)
        and scores.score(node.test).gain > CLEAR_LEAD
        and all(map(_is_beyond_doubt, node.children, scores.below(node.test)))
    )
