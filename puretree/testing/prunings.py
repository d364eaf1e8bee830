"""Judging the book's two prunings by their validation rows (Zhou, 4.3).

Where a split and a leaf get equally many rows right, either may stand. So may any tied majority.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve

from puretree.data.columns import Column
from puretree.data.errors import PureTreeError
from puretree.data.paths import ROOT, Path
from puretree.data.table import Table
from puretree.render.typeset import amount
from puretree.testing.leaves import leaf_is_pure_or_exhausted
from puretree.testing.reports import Kind, Verdict
from puretree.testing.scores import NodeScores
from puretree.testing.trees.forms import MISSING, Fork, cut_at, open_node, respelt
from puretree.testing.walking import Terms
from puretree.textbook.questions import Test, Threshold

SLACK = 1e-9


class Held(NamedTuple):
    """A validation row."""

    cells: dict[str, Any]
    label: Any
    weight: float


class Site(NamedTuple):
    """A place in the tree, with the training and validation rows that reach it."""

    path: Path
    scores: NodeScores
    held: Sequence[Held]
    labels: Sequence[Any]  # Those that a leaf here may have.

    def right(self, label: Any) -> float:
        """How much of the validation rows a leaf with this label gets right."""
        return sum(row.weight for row in self.held if row.label == label)

    def below(self, test: Test) -> list[Site]:
        """The sites of a test's branches, and last the rows for which it has no branch."""
        ways = [test.branch(*map(row.cells.get, test.columns)) for row in self.held]
        nowhere = evolve(self.scores, table=self.scores.table.where(np.arange(0)))
        children = zip(range(test.n_branches), self.path.below(test), self.scores.below(test))
        sites = []
        for branch, path, child in [*children, (None, self.path, nowhere)]:
            held = [row for row, way in zip(self.held, ways) if way == branch]
            labels = _majorities(child) if len(child.table) else self.labels
            sites.append(Site(path, child, held, labels))
        return sites


def wrong_prunings(
    root: Any, table: Table, validation: Table, terms: Terms, pre: bool
) -> list[Verdict]:
    """A verdict for each split that should have been cut, and each leaf that should not have."""
    columns = {column.name: column for column in table.columns}
    if table.source.has_blanks or validation.source.has_blanks:
        raise PureTreeError("a pruning can be judged only on rows with no blanks")
    cells = zip(
        *([c.read(cell) for cell in validation.column(name)] for name, c in columns.items())
    )
    target = Column("", "categorical", table.classes)
    held = [
        Held(dict(zip(columns, row)), respelt(label, target), weight)
        for row, label, weight in zip(cells, validation.labels, validation.weights.tolist())
    ]
    found: list[Verdict] = []

    def fault(site: Site, reason: str, split: float, leaf: float) -> None:
        reason += f": it gets {amount(split)} validation rows right here, and a leaf {amount(leaf)}"
        n_rows = len(site.scores.table)
        found.append(Verdict(site.path, Kind.WRONGLY_PRUNED, reason, abs(split - leaf), n_rows))

    def judge(node: Any, site: Site) -> float:
        """The most that this node gets right, as its parent's decision sees it."""
        as_a_leaf = [site.right(label) for label in site.labels]
        opened = node if node is MISSING else open_node(node, columns)
        if opened is MISSING:
            return max(as_a_leaf)
        if not isinstance(opened, Fork):
            right = site.right(respelt(opened, target))
            if (least := _least_by_splitting(site, pre)) > right + SLACK:
                fault(site, "the best split should have been kept", least, right)
            return right
        children = zip([*opened.children, MISSING], site.below(opened.test))
        right = sum(judge(child, below) for child, below in children)
        if right < min(as_a_leaf) - SLACK:
            reason = f"the split on {opened.test.column} should have been cut"
            fault(site, reason, right, min(as_a_leaf))
        return max(as_a_leaf) if pre else right

    judge(root, Site(ROOT, top := terms.scores(table), held, _majorities(top)))
    return sorted(found, key=lambda verdict: len(verdict.path))


def _majorities(scores: NodeScores) -> list[Any]:
    return scores.table.kind.best_labels(scores.table, scores.conventions.tolerance)


def _least_by_splitting(site: Site, pre: bool) -> float:
    """The least that a legal split here gets right, once pruned itself; 0 if none need be made."""
    scores = site.scores
    if not (site.held and len(scores.table) and leaf_is_pure_or_exhausted(scores, len(site.path))):
        return 0.0

    def least(child: Site) -> float:
        as_a_leaf = min(map(child.right, child.labels))
        return as_a_leaf if pre else max(as_a_leaf, _least_by_splitting(child, pre))

    tests = [*_placings(candidate.test, scores.table) for candidate in scores.possible]
    return min((sum(map(least, site.below(test))) for test in tests), default=0.0)


def _placings(test: Test, table: Table) -> Iterator[Test]:
    """A learner may put a threshold at the midpoint or at either neighbour."""
    yield test
    if type(test) is Threshold:
        values, column = table.values(test.column), table.source[test.column].column
        yield cut_at(column, max(value for value in values if value <= test.value))
        yield cut_at(column, min(value for value in values if value > test.value), strict=True)
