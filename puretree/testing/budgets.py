"""Judging how a tree spends a budget of leaves, once each of its nodes has passed alone."""

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from puretree.data.paths import ROOT, Path
from puretree.testing.leaves import leaf_is_pure_or_exhausted
from puretree.testing.reports import Kind, Verdict
from puretree.testing.scores import NodeScores
from puretree.testing.trees.forms import MISSING, Fork, open_node
from puretree.textbook.impurity import impurity_removed
from puretree.textbook.questions import Test
from puretree.textbook.splitting import split


class Claim(NamedTuple):
    """A split's call on the budget: the leaves that it adds, and how soon its turn comes."""

    path: Path
    cost: int
    urgency: float


def misspent(root: Any, top: NodeScores, pruned: bool) -> Iterator[Verdict]:
    """A verdict if there are too many leaves, and for each leaf whose split had a better claim."""
    columns = {column.name: column for column in top.table.columns}
    made, denied, n_leaves = [], [], 0
    waiting = [(ROOT, root, top, inf)]
    while waiting:
        path, node, scores, least_above = waiting.pop()
        if node is not MISSING and isinstance(fork := open_node(node, columns), Fork):
            urgency = _urgency(scores, fork.test, path, top)
            made.append(Claim(path, sum(c is not MISSING for c in fork.children) - 1, urgency))
            below = zip(path.below(fork.test), fork.children, scores.below(fork.test))
            waiting += [(*way, min(least_above, urgency)) for way in below]
            continue
        n_leaves += node is not MISSING
        if not pruned and len(scores.table) and leaf_is_pure_or_exhausted(scores, len(path)):
            tests = [candidate.test for candidate in scores.possible]
            # A split's turn cannot come before that of any split above it.
            urgency = min(least_above, *(_urgency(scores, test, path, top) for test in tests))
            denied.append(Claim(path, max(test.n_branches for test in tests) - 1, urgency))

    budget = top.recipe.max_leaves or 1
    if n_leaves > budget:
        yield Verdict(ROOT, Kind.SHOULD_STOP, f"{n_leaves} leaves are more than max_leaves allows")
    for path, cost, urgency in denied:
        clearly_less = urgency - top.slack - 1e-10 * abs(urgency)
        if cost <= budget - n_leaves:
            yield Verdict(path, Kind.SHOULD_SPLIT, f"a split gains, and fits in {budget} leaves")
        elif later := [c.path for c in made if c.cost >= cost and c.urgency < clearly_less]:
            yield Verdict(path, Kind.SHOULD_SPLIT, f"its split comes before that at {later[0]}")


def _urgency(scores: NodeScores, test: Test, path: Path, top: NodeScores) -> float:
    """Depth-first growth may take the branches in any order, so it ranks no split over another."""
    if (order := scores.recipe.order) != "best":
        return -len(path) if order == "breadth" else 0
    rows = top.table.with_rows(scores.table.rows, scores.table.row_weights)  # In the root's unit.
    parts = [part.class_weights for part in split(rows, test) if len(part)]
    removed = impurity_removed(rows.class_weights, parts, scores.recipe.impurity)
    return removed * (rows.weight / top.table.weight)
