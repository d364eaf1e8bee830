"""A tree's score on held-out rows, kept up to date as its nodes are opened and closed."""

from collections.abc import Sequence

import numpy as np

from puretree.data.arrays import Floats, Ints
from puretree.data.table import Table
from puretree.data.targets import Kind
from puretree.data.unlabelled import rows_to_predict
from puretree.pruning.following import pieces
from puretree.pruning.numbering import numbered
from puretree.textbook.tree import Tree


class Scoreboard:
    """Scratch state for one pruning. Nodes go by their number in `walk`'s order.

    Every held-out row is sent down once, in pieces if it has blanks. Sorted by leaf, the pieces
    under any node lie side by side, so a change there touches only them.
    """

    def __init__(self, tree: Tree, table: Table, kind: Kind) -> None:
        self.tree, self.kind, self.truths = tree, kind, kind.truths(table)
        self.weights = table.weights / table.weight
        self.numbered = whole = numbered(tree)
        self.answers = kind.rescaled(np.array(whole.answers(tree)))

        given = rows_to_predict(table, tree.columns, tree.tested)
        rows, leaves, shares = pieces(tree, whole, given, table.shortcuts)
        order = leaves.argsort(kind="stable")
        self.rows, self.speaker, self.shares = rows[order], leaves[order], shares[order]

        ends = list(range(1, len(whole.nodes) + 1))
        for number, children in reversed(list(enumerate(whole.children))):
            if children:
                ends[number] = ends[children[-1]]
        self.firsts = self.speaker.searchsorted(range(len(ends))).tolist()
        self.ends = self.speaker.searchsorted(ends).tolist()

        self.blends = np.zeros((len(table), self.answers.shape[1]))
        np.add.at(self.blends, self.rows, self.shares[:, None] * self.answers[self.speaker])
        self.merits = kind.merits(self.blends, self.truths).astype(float)
        self.score = float(self.weights @ self.merits)
        self.square = float(self.weights @ self.merits**2)  # For the score's standard error.

    def close(self, node: int) -> None:
        """Let a node answer as a leaf."""
        self.apply(node, np.full(self.ends[node] - self.firsts[node], node))

    def as_leaves(self, nodes: Sequence[int]) -> Ints:
        """Who would answer each piece under these neighbouring nodes, if they were leaves."""
        return np.array(nodes).repeat([self.ends[node] - self.firsts[node] for node in nodes])

    def score_if(self, node: int, speakers: Ints) -> float:
        """The whole tree's score if these nodes answered the pieces under `node`."""
        return self._trial(node, speakers)[-1] if len(speakers) else self.score

    def apply(self, node: int, speakers: Ints) -> None:
        """Let these nodes answer the pieces under `node`."""
        if len(speakers):
            rows, blends, merits, self.score = self._trial(node, speakers)
            self.square += float(self.weights[rows] @ (merits**2 - self.merits[rows] ** 2))
            self.blends[rows], self.merits[rows] = blends, merits
            self.speaker[self.firsts[node] : self.ends[node]] = speakers

    def _trial(self, node: int, speakers: Ints) -> tuple[Ints, Floats, Floats, float]:
        under = slice(self.firsts[node], self.ends[node])
        rows, blends = self.rows[under], self.answers[speakers]
        if len(self.rows) > len(self.blends):  # Some rows are in several pieces.
            moves = self.shares[under, None] * (blends - self.answers[self.speaker[under]])
            rows, owners = np.unique(rows, return_inverse=True)
            blends = self.blends[rows]
            np.add.at(blends, owners, moves)
        merits = self.kind.merits(blends, self.truths[rows])
        change = float(self.weights[rows] @ (merits - self.merits[rows]))
        return rows, blends, merits, self.score + change
