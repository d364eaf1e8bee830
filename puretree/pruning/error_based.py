"""C4.5's error-based pruning, which needs only the training rows."""

from collections.abc import Sequence
from math import inf, sqrt
from numbers import Real
from statistics import NormalDist
from typing import NamedTuple

from attrs import field, frozen

from puretree.data.depth import any_depth
from puretree.data.errors import PureTreeError
from puretree.data.paths import ROOT, Decision, Path
from puretree.data.table import Table
from puretree.data.ties import TOLERANCE, majority
from puretree.pruning.collapsing import check_has_classes, collapse, errors
from puretree.pruning.decisions import pruned
from puretree.textbook.impurity import Weights
from puretree.textbook.recipe import Recipe
from puretree.textbook.splitting import split
from puretree.textbook.tree import Branch, Leaf, Node, Stop, Tree

SLACK = 0.1  # As in J48, a simpler tree wins unless it is worse by more than this.
FIGURE = "estimated errors"
NORMAL = NormalDist()


def estimated_errors(weights: Weights, confidence: float) -> float:
    """A leaf's errors at the upper end of their confidence interval: a pessimist's count.

    >>> round(estimated_errors([6, 0], confidence=0.25), 3)
    1.238
    """
    n = sum(weights)
    return _upper_limit(n, errors(weights), confidence) if n else 0.0


def _upper_limit(n: float, wrong: float, confidence: float) -> float:
    if wrong < 1:  # The normal curve fits badly here, so go between the limits for 0 and 1.
        none: float = n * (1 - confidence ** (1 / n))
        return wrong + none + (wrong and wrong * (_upper_limit(n, 1, confidence) - 1 - none))
    if wrong + 0.5 >= n:
        return max(n, wrong)
    z, q = -NORMAL.inv_cdf(confidence), (wrong + 0.5) / n
    spread = z * sqrt(q * (1 - q) / n + z * z / (4 * n * n))
    return n * (q + z * z / (2 * n) + spread) / (1 + z * z / n)


class Subtree(NamedTuple):
    """A node that has been pruned, with its estimated errors, and the same for its children."""

    node: Node
    estimate: float
    children: Sequence[Subtree] = ()


def error_prune(tree: Tree, table: Table, confidence: float = 0.25, raising: bool = True) -> Tree:
    """From the leaves up, replace each subtree if that would not add to its estimated errors.

    It may give way to a leaf or, with `raising`, to its own heaviest branch. `table` holds
    the training rows. A lower `confidence`, J48's CF, prunes more.
    """
    _check_confidence(None, None, confidence)
    check_has_classes(tree)
    if not isinstance(table, Table) or table.classes != tree.classes or not len(table):
        raise PureTreeError("error-based pruning needs the Table that the tree was grown from")
    decisions: list[Decision] = []

    def prune(node: Node, rows: Table, path: Path) -> Subtree:
        """Weights and labels are worked out afresh, since a raised subtree gets more rows."""
        label, weights = rows.majority, rows.class_weights
        if_leaf = estimated_errors(weights, confidence)
        if isinstance(node, Leaf):
            reason = node.reason if weights == node.weights else Stop.PRUNED
            return Subtree(Leaf(label, weights, reason), if_leaf)

        if_empty = Subtree(Leaf(label, [0.0] * len(weights), Stop.EMPTY), 0.0)
        below = zip(node.children, split(rows, node.test), path.below(node.test))
        children = [
            prune(child, part, way) if len(part) else if_empty for child, part, way in below
        ]
        backwards = children[::-1]  # Of equally heavy branches, J48 takes the last.
        heaviest = majority(backwards, [sum(child.node.weights) for child in backwards])
        if_kept = sum(child.estimate for child in children)
        if_raised = estimate_with(heaviest, rows, confidence) if raising else inf
        slack = SLACK + TOLERANCE * sum(weights)

        if if_leaf <= min(if_kept, if_raised) + slack:
            decisions.append(Decision(path, FIGURE, if_kept, if_leaf, "pruned"))
            return Subtree(Leaf(label, weights, Stop.PRUNED), if_leaf)
        if if_raised <= if_kept + slack:
            decisions.append(Decision(path, FIGURE, if_kept, if_raised, "raised"))
            return prune(heaviest.node, rows, path)
        decisions.append(Decision(path, FIGURE, if_kept, min(if_leaf, if_raised), "kept"))
        gain = node.gain if weights == node.weights else None
        kept = Branch(node.test, [child.node for child in children], label, weights, gain)
        return Subtree(kept, if_kept, children)

    with any_depth():
        root = prune(tree.root, tree.as_grown(table), ROOT).node
    return pruned(tree, root, decisions)


def estimate_with(subtree: Subtree, rows: Table, confidence: float, has_own: bool = True) -> float:
    """The estimated errors of a subtree, if it had these rows in place of its own.

    Its own are all among them, until a test shares out blanks in new proportions.
    """
    node = subtree.node
    if isinstance(node, Leaf) or not len(rows):
        return estimated_errors(rows.class_weights, confidence)
    if has_own and rows.class_weights == node.weights:
        return subtree.estimate  # No new row got this far.
    parts = split(rows, node.test)
    has_own = has_own and sum(map(len, parts)) == len(rows)
    below = zip(subtree.children, parts)
    return sum([estimate_with(child, part, confidence, has_own) for child, part in below])


def _check_confidence(owner: object, attribute: object, value: object) -> None:
    if not (isinstance(value, Real) and 0 < float(value) <= 0.5):
        raise PureTreeError(f"confidence must be above 0 and at most 0.5; got {value!r}")


@frozen
class ErrorBased:
    """C4.5's pruning, for a recipe: `collapse`, then `error_prune`."""

    confidence: float = field(default=0.25, validator=_check_confidence)
    raising: bool = True

    def __call__(self, tree: Tree, table: Table, recipe: Recipe) -> Tree:
        return error_prune(collapse(tree), table, self.confidence, self.raising)
