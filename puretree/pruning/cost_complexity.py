"""CART's pruning: the smallest subtree of least cost, when every leaf costs alpha more.

A tree's cost is its leaves' impurity, weighted by their share of the training rows.
"""

import heapq
from numbers import Real
from typing import NamedTuple

from attrs import frozen

from puretree.data.errors import PureTreeError
from puretree.data.paths import Decision
from puretree.pruning.decisions import cut_at, pruned, verdict
from puretree.pruning.impurities import impurity_for
from puretree.pruning.numbering import Numbered, numbered
from puretree.textbook.impurity import Impurity, gini
from puretree.textbook.tree import Tree


class Link(NamedTuple):
    """A branch that becomes a leaf once alpha reaches what it saves for each extra leaf."""

    alpha: float
    node: int  # Its number in `walk`'s order.
    saving: float
    extra_leaves: int
    noise: float  # An alpha this close to the link's own ties with it.


@frozen
class Stage:
    """One tree of the cost-complexity path, and the alpha from which it is the best."""

    alpha: float
    cost: float
    n_leaves: int


def leaf_costs(tree: Tree, whole: Numbered, impurity: Impurity) -> list[float]:
    """What each node would cost as a leaf."""
    total, impurity = sum(tree.root.weights), impurity_for(tree, impurity)
    weights = (node.weights for node in whole.nodes)
    return [sum(w) / total * impurity(w) if any(w) else 0.0 for w in weights]


def weakest_links(tree: Tree, whole: Numbered, impurity: Impurity) -> list[Link]:
    """The branches in the order that a rising alpha cuts them.

    Working upwards, a node takes over each link below it that would outlast it.
    """
    children, costs = whole.children, leaf_costs(tree, whole, impurity)
    heaps: list[list[tuple[float, Link]]] = [[] for _ in costs]  # Strongest link on top.
    for node in reversed(range(len(costs))):
        if not children[node]:
            continue
        *smaller, heap = sorted((heaps[child] for child in children[node]), key=len)
        for other in smaller:
            while other:
                heapq.heappush(heap, other.pop())
        saving = costs[node] - sum(costs[child] for child in children[node])
        extra = len(whole.by_branch(node)) - 1
        noise = tree.kind.noise(costs[node])
        while heap and heap[0][1].alpha >= saving / extra - noise:
            _, link = heapq.heappop(heap)
            saving, extra = saving + link.saving, extra + link.extra_leaves
        alpha = max(saving / extra, 0.0)
        heapq.heappush(heap, (-alpha, Link(alpha, node, saving, extra, noise)))
        heaps[node] = heap
    return sorted(link for _, link in heaps[0])


def cost_complexity_path(tree: Tree, impurity: Impurity = gini) -> tuple[Stage, ...]:
    """The nested trees that pruning gives as alpha rises from zero.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"]), pt.CART)
    >>> cost_complexity_path(tree)
    (Stage(alpha=0.0, cost=0.0, n_leaves=2), Stage(alpha=0.5, cost=0.5, n_leaves=1))
    """
    whole = numbered(tree)
    costs = zip(leaf_costs(tree, whole, impurity), whole.children)
    stages = [Stage(0.0, sum(cost for cost, children in costs if not children), tree.n_leaves)]
    for link in weakest_links(tree, whole, impurity):
        last = stages[-1]
        alpha = stages.pop().alpha if link.alpha <= last.alpha + link.noise else link.alpha
        stages.append(Stage(alpha, last.cost + link.saving, last.n_leaves - link.extra_leaves))
    return tuple(stages)


def cost_complexity_prune(tree: Tree, alpha: float, impurity: Impurity = gini) -> Tree:
    """The tree of the cost-complexity path at this alpha."""
    check_alpha(alpha)
    whole = numbered(tree)
    costs, links = leaf_costs(tree, whole, impurity), weakest_links(tree, whole, impurity)
    cut = {link.node for link in links if link.alpha <= alpha + link.noise}
    decisions = [
        Decision(
            whole.paths[link.node],
            "cost",
            before=costs[link.node] - link.saving + alpha * (link.extra_leaves + 1),
            after=costs[link.node] + alpha,
            verdict=verdict(link.node in cut),
        )
        for link in links
    ]
    return pruned(tree, cut_at(cut, whole), decisions)


def check_alpha(alpha: object) -> None:
    """Refuse an alpha that is not a price."""
    if not (isinstance(alpha, Real) and float(alpha) >= 0):
        raise PureTreeError(f"alpha must be a number, 0 or more; got {alpha!r}")
