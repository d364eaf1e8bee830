"""A tree's accuracy on held-out rows, kept up to date as its nodes are opened and closed."""

from collections.abc import Sequence

import numpy as np

from puretree.core.arrays import Floats, Ints
from puretree.core.data.columns import Column
from puretree.core.data.values import Value
from puretree.core.errors import PureTreeError, some
from puretree.core.numbering import numbered
from puretree.core.routing.cells import comparable_cells
from puretree.core.routing.sending import arrivals
from puretree.core.table import Table
from puretree.core.ties import first_best
from puretree.core.tree import Tree


def labels_for(tree: Tree, table: Table) -> list[Value]:
    """The labels of held-out rows, checked to be of the same kind as the tree's."""
    if not isinstance(table, Table) or not len(table):
        raise PureTreeError("held-out rows must be a Table with rows; see Table.from_columns")
    target = Column(table.target, "categorical", tree.classes)
    classes = [target.read(label) for label in table.classes]
    if not any(label in target.codes for label in classes):
        raise PureTreeError(
            f"the held-out rows' classes ({some(classes)}) are not among the tree's "
            f"({some(tree.classes)}); check their target column"
        )
    return [classes[y] for y in table.y.tolist()]


class Scoreboard:
    """Scratch state for one pruning. Nodes go by their number in `walk`'s order.

    Every held-out row is sent down once, in pieces if it has blanks. Sorted by leaf, the pieces
    under any node lie side by side, so a change there touches only them.
    """

    def __init__(self, tree: Tree, table: Table) -> None:
        positions = {label: position for position, label in enumerate(tree.classes)}
        self.truth = np.array([positions.get(label, -1) for label in labels_for(tree, table)])
        self.weights = table.weights / table.weight
        self.answers = tree.router.probabilities

        batches = [
            (where.start + rows, leaves, np.ones(len(rows)) if shares is None else shares)
            for where, (rows, leaves, shares) in arrivals(
                tree.router, comparable_cells(tree, table)
            )
        ]
        rows, leaves, shares = map(np.concatenate, zip(*batches))
        order = leaves.argsort(kind="stable")
        self.rows, self.speaker, self.shares = rows[order], leaves[order], shares[order]

        self.numbered = numbered(tree)
        children = self.numbered.children
        ends = list(range(1, len(children) + 1))
        for number in reversed(range(len(children))):
            if children[number]:
                ends[number] = ends[children[number][-1]]
        self.firsts = self.speaker.searchsorted(range(len(ends))).tolist()
        self.ends = self.speaker.searchsorted(ends).tolist()

        self.probabilities = np.zeros((len(table), len(tree.classes)))
        np.add.at(self.probabilities, self.rows, self.shares[:, None] * self.answers[self.speaker])
        self.accuracy = self._right(np.arange(len(table)), self.probabilities)

    def close(self, node: int) -> None:
        """Let a node answer as a leaf."""
        self.apply(node, self.as_leaves([node]))

    def as_leaves(self, nodes: Sequence[int]) -> Ints:
        """Who would answer each piece under these neighbouring nodes, if they were leaves."""
        return np.repeat(nodes, [self.ends[node] - self.firsts[node] for node in nodes])

    def accuracy_if(self, node: int, speakers: Ints) -> float:
        """The whole tree's accuracy if these nodes answered the pieces under `node`."""
        return self._trial(node, speakers)[2] if len(speakers) else self.accuracy

    def apply(self, node: int, speakers: Ints) -> None:
        """Let these nodes answer the pieces under `node`."""
        if len(speakers):
            rows, probabilities, self.accuracy = self._trial(node, speakers)
            self.probabilities[rows] = probabilities
            self.speaker[self.firsts[node] : self.ends[node]] = speakers

    def _trial(self, node: int, speakers: Ints) -> tuple[Ints, Floats, float]:
        under = slice(self.firsts[node], self.ends[node])
        rows, owners = np.unique(self.rows[under], return_inverse=True)
        before = self.probabilities[rows]
        after = before.copy()
        change = self.answers[speakers] - self.answers[self.speaker[under]]
        np.add.at(after, owners, self.shares[under, None] * change)
        return rows, after, self.accuracy + (self._right(rows, after) - self._right(rows, before))

    def _right(self, rows: Ints, probabilities: Floats) -> float:
        return float(self.weights[rows][first_best(probabilities) == self.truth[rows]].sum())
