"""C4.5's prunings, which need only the training rows."""

from collections.abc import Sequence
from math import sqrt
from numbers import Real
from statistics import NormalDist

from attrs import define, field, frozen

from puretree.core.data.values import Value
from puretree.core.errors import PureTreeError
from puretree.core.numbering import numbered
from puretree.core.paths import ROOT, Path
from puretree.core.pruning.decisions import Decision, pruned, verdict
from puretree.core.recipe import Recipe
from puretree.core.recursion import Recursive, run
from puretree.core.splitting import split
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE, majority
from puretree.core.tree import Branch, Leaf, Node, Stop, Tree, errors

# Both are part of J48: a simpler tree wins unless it is worse by more than this.
COLLAPSE_SLACK = 0.001
PRUNE_SLACK = 0.1

NORMAL = NormalDist()


def collapse(tree: Tree) -> Tree:
    """From the root down, make a leaf of each subtree that gets no more training rows right."""
    nodes, paths, children = whole = numbered(tree)
    below = [errors(node.weights) for node in nodes]
    for number in reversed(range(len(nodes))):
        if children[number]:
            below[number] = sum(map(below.__getitem__, children[number]))

    waiting, cut, decisions = [0], set(), []
    while waiting:
        number = waiting.pop()
        if children[number]:
            weights = nodes[number].weights
            before, after = below[number], errors(weights)
            if after <= before + COLLAPSE_SLACK + TOLERANCE * sum(weights):
                cut.add(number)
            else:
                waiting += reversed(children[number])
            decisions.append(
                Decision(paths[number], "errors", before, after, verdict(number in cut))
            )
    return pruned(tree, whole.cut_at(cut), decisions)


def estimated_errors(weights: Sequence[float], confidence: float) -> float:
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


def error_prune(tree: Tree, table: Table, confidence: float = 0.25, raising: bool = True) -> Tree:
    """From the leaves up, replace each subtree if that would not add to its estimated errors.

    It may give way to a leaf or, with `raising`, to its own heaviest branch. `table` holds
    the training rows. A lower `confidence`, J48's CF, prunes more.
    """
    _check_confidence(None, None, confidence)
    if not isinstance(table, Table) or table.classes != tree.classes or not len(table):
        raise PureTreeError("error-based pruning needs the Table that the tree was grown from")
    pruner = _Pruner(confidence, raising)
    root = run(pruner.prune(tree.root, table, ROOT, tree.root.label))
    return pruned(tree, root, pruner.decisions)


@define
class _Pruner:
    """Scratch state for one `error_prune`."""

    confidence: float
    raising: bool
    decisions: list[Decision] = field(factory=list)
    # The estimate for each finished branch, by its id. Holding the branch keeps the id its own.
    finished: dict[int, tuple[Branch, float]] = field(factory=dict)

    def prune(self, node: Node, table: Table, path: Path, parent_label: Value) -> Recursive[Node]:
        """The pruned subtree, with weights and labels worked out afresh from these rows."""
        weights = table.class_weights
        if not len(table):
            return Leaf(parent_label, weights, Stop.EMPTY)
        label = table.classes[majority(weights)]
        if isinstance(node, Leaf):
            return Leaf(label, weights, node.reason if weights == node.weights else Stop.PRUNED)

        below = zip(node.children, split(table, node.test), path.below(node.test))
        children = yield [self.prune(child, part, way, label) for child, part, way in below]
        node = Branch(node.test, children, label, weights)
        heaviest = children[-1 - majority([sum(child.weights) for child in reversed(children)])]

        if_kept = sum(map(self.estimate, children))
        if_leaf = estimated_errors(weights, self.confidence)
        if_raised = run(self.estimate_with(heaviest, table)) if self.raising else float("inf")
        slack = PRUNE_SLACK + TOLERANCE * table.weight
        if if_leaf <= min(if_kept, if_raised) + slack:
            self.decisions.append(Decision(path, "estimated errors", if_kept, if_leaf, "pruned"))
            return Leaf(label, weights, Stop.PRUNED)
        if if_raised <= if_kept + slack:
            self.decisions.append(Decision(path, "estimated errors", if_kept, if_raised, "raised"))
            raised: list[Node] = yield [self.prune(heaviest, table, path, parent_label)]
            return raised[0]
        after = min(if_leaf, if_raised)
        self.decisions.append(Decision(path, "estimated errors", if_kept, after, "kept"))
        self.finished[id(node)] = node, if_kept
        return node

    def estimate(self, node: Node) -> float:
        """The estimated errors of a finished subtree."""
        if isinstance(node, Leaf):
            return estimated_errors(node.weights, self.confidence)
        return self.finished[id(node)][1]

    def estimate_with(self, node: Node, table: Table, has_own: bool = True) -> Recursive[float]:
        """The estimated errors of a finished subtree, if it had these rows in place of its own.

        Its own are all among them, until a test shares out blanks in new proportions.
        """
        if isinstance(node, Leaf) or not len(table):
            return estimated_errors(table.class_weights, self.confidence)
        if has_own and table.class_weights == node.weights:
            return self.estimate(node)  # No new row got this far.
        parts = split(table, node.test)
        has_own = has_own and sum(map(len, parts)) == len(table)
        return sum(
            (yield [self.estimate_with(c, p, has_own) for c, p in zip(node.children, parts)])
        )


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


def collapse_only(tree: Tree, table: Table, recipe: Recipe) -> Tree:
    """For a recipe: no more than `collapse`, which gives J48's unpruned tree."""
    return collapse(tree)
