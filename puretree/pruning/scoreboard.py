"""A tree's accuracy on held-out rows, kept up to date as its nodes are opened and closed."""

from collections.abc import Sequence

import numpy as np

from puretree.data.columns import Column
from puretree.data.unlabelled import rows_to_predict
from puretree.data.values import Value
from puretree.fast.routing import arrivals
from puretree.following import follow
from puretree.impurity import shares
from puretree.numbering import Numbered, numbered
from puretree.recipe import ID3
from puretree.support.arrays import Array, Floats, Ints
from puretree.support.errors import PureTreeError, some
from puretree.table import Table
from puretree.ties import first_best
from puretree.tree import Leaf, Tree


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


def pieces(tree: Tree, whole: Numbered, table: Table, fast_above: float) -> list[Array]:
    """Which rows reach which leaves, and what share of each row does."""
    given = rows_to_predict(table, tree.columns, tree.tested)
    if len(given) > fast_above:
        return [np.concatenate(batches) for batches in zip(*arrivals(tree, given))]
    found = [
        (row, whole.number_at(path), share)
        for row, values in enumerate(given)
        for path, node, share in follow(tree, values)
        if isinstance(node, Leaf)
    ]
    return [np.array(each) for each in zip(*found)]


class Scoreboard:
    """Scratch state for one pruning. Nodes go by their number in `walk`'s order.

    Every held-out row is sent down once, in pieces if it has blanks. Sorted by leaf, the pieces
    under any node lie side by side, so a change there touches only them.
    """

    def __init__(self, tree: Tree, table: Table, fast_above: float = ID3.fast_above) -> None:
        positions = {label: position for position, label in enumerate(tree.classes)}
        self.truth = np.array([positions.get(label, -1) for label in labels_for(tree, table)])
        self.weights = table.weights / table.weight
        self.numbered = whole = numbered(tree)
        self.answers = np.array([shares(whole.speaker(n).weights) for n in range(len(whole.nodes))])

        rows, leaves, amounts = pieces(tree, whole, table, fast_above)
        order = leaves.argsort(kind="stable")
        self.rows, self.speaker, self.shares = rows[order], leaves[order], amounts[order]

        children = whole.children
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
