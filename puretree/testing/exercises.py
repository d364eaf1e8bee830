"""A small table for one student, whose tree is the same however ties are broken."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isclose
from random import Random
from typing import Any

from puretree.api import grow
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.leaves import may_answer
from puretree.testing.scores import NodeScores
from puretree.testing.walking import Terms
from puretree.textbook.recipe import ID3, Recipe
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree, walk

COLUMNS = {
    "sky": ("sunny", "cloudy", "rainy"),
    "wind": ("calm", "gusty"),
    "day": ("weekday", "weekend"),
    "company": ("alone", "friends", "family"),
}
N_ROWS = 12
CLEAR_LEAD = 0.005  # Enough to show in sums that are worked to three places.
MOST_TRIES = 20_000
LIMITS = Stop.MIN_LEAF, Stop.MIN_GAIN, Stop.MAX_DEPTH, Stop.MAX_LEAVES


def exercise(seed: str, recipe: Recipe = ID3, numeric: bool = False) -> Table:
    """A table whose tree has two or three levels, and a clear best test at each node.

    >>> exercise("s1024") == exercise("s1024") != exercise("s1025")
    True
    """
    if not recipe.kind.has_classes:
        raise PureTreeError("exercises are made only for classes; choose another algorithm")
    random = Random(seed.encode(errors="replace"))
    pools: dict[str, Sequence[Any]] = {**COLUMNS, **({"degrees": range(10, 31)} if numeric else {})}

    def draw() -> Table:
        columns = {name: random.choices(pool, k=N_ROWS) for name, pool in pools.items()}
        return Table.from_columns(columns, random.choices(("yes", "no"), k=N_ROWS), target="walk")

    return without_ties(draw, recipe, depths=range(2, 4))[0]


def without_ties(draw: Callable[[], Table], recipe: Recipe, depths: range) -> tuple[Table, Tree]:
    """The first table that is drawn whose tree is beyond doubt, and that tree."""
    terms = Terms(recipe, Conventions(tolerance=CLEAR_LEAD))
    if recipe.max_depth in (0, 1) or recipe.max_leaves in (1, 2):
        depths = range(0 if recipe.max_depth == 0 or recipe.max_leaves == 1 else 1, 2)
    for _ in range(MOST_TRIES):
        tree = grow(table := draw(), recipe)
        if (
            tree.depth in depths
            and _is_beyond_doubt(tree.root, terms.scores(table))
            and not _splits_tie_for_the_budget(table, recipe)
        ):
            return table, tree
    raise PureTreeError("no table that splits without ties was found; loosen the limits")


def _is_beyond_doubt(node: Node, scores: NodeScores) -> bool:
    """No leaf is empty or has a tied majority, and no other test comes close at any node."""
    table = scores.table
    if isinstance(node, Leaf):
        is_settled = table.is_pure or node.reason in LIMITS
        right = [y for y in set(table.labels) if may_answer(y, table, scores.conventions)]
        return is_settled and len(table) > 0 and len(right) <= 1
    return (
        all(scores.same_split(node.test, other.test) for other in scores.possible)
        and scores.score(node.test).gain > scores.recipe.min_gain + scores.tolerance
        and all(map(_is_beyond_doubt, node.children, scores.below(node.test)))
    )


def _splits_tie_for_the_budget(table: Table, recipe: Recipe) -> bool:
    """Whether two splits have the same claim on `max_leaves`, by the impurity that they remove."""
    if recipe.max_leaves is None:
        return False
    nodes = [node for _, node in walk(grow(table, recipe.replace(max_leaves=None)))]
    claims = [(n.gain or 0) * sum(n.weights) for n in nodes if isinstance(n, Branch)]
    return any(isclose(*two, rel_tol=1e-6) for two in pairwise(sorted(claims)))
