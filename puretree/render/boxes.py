"""Which of a tree's nodes a picture shows, and what their boxes say."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import define, field

from puretree.algorithms.oblique import Oblique
from puretree.data.errors import PureTreeError
from puretree.data.summaries import Summary
from puretree.data.trees import forks
from puretree.explaining.summary import gain_at, impurity_at
from puretree.pruning.following import follow
from puretree.render.figures import (
    folded_branches,
    impurity_name,
    label_text,
    rows_text,
    score_text,
    size_text,
    support,
)
from puretree.render.lettering import text_width, wrap
from puretree.render.wording import Possible, Wording, possible_below
from puretree.textbook.impurity import Impurity, Weights
from puretree.textbook.tree import Branch, Leaf, Node, Tree

MOST_BOXES = 64  # With no depth given, a picture stops at the last level that keeps within this.
MOST_COUNTS = 6  # With more classes than this, a box counts only its heaviest.
MOST_TERMS = 8
PADDING = 9


@define
class Box:
    """One box, with the answer that leads to it."""

    depth: int
    answer: str
    title: object
    weights: Weights
    facts: list[str]
    is_leaf: bool
    lit: bool  # Whether the highlighted row comes here.
    hidden: int = 0  # How many nodes the box stands for that are not drawn.
    children: list[int] = field(factory=list)
    possible: Possible = field(factory=dict)

    @property
    def heading(self) -> tuple[str, ...]:
        """The title in lines. A sum has one for each term."""
        if not isinstance(self.title, Oblique):
            return wrap(self.title)
        *terms, last = self.title.written_terms
        terms = terms if len(terms) < MOST_TERMS else [*terms[: MOST_TERMS - 2], "…"]
        return tuple(line for term in (*terms, f"{last}?") for line in wrap(term))

    @property
    def notes(self) -> list[str]:
        """The small print under the bar."""
        return [*self.facts, f"{self.hidden:,} nodes hidden"] if self.hidden else self.facts

    @property
    def width(self) -> float:
        """Of the box itself."""
        return max(44, *map(text_width, [*self.heading, *self.notes])) + 2 * PADDING

    @property
    def answer_width(self) -> float:
        """Of the answer above it."""
        return max(map(text_width, wrap(self.answer)), default=0) + 6


class Subject(NamedTuple):
    """A tree, and what is to be shown of it."""

    tree: Tree
    say: Wording
    details: bool  # Whether to show the class counts, impurity and gain.
    impurity: Impurity | None  # None if the tree does not say which grew it.
    lit: set[tuple[int, int]]  # The nodes that the highlighted row reaches, each with its branch.

    def box(self, node: Node, depth: int, answer: str, branch: int) -> Box:
        """The box for one node."""
        title: object
        if isinstance(node, Leaf):
            title = label_text(self.tree.root.weights, node.label)
        else:
            title = node.test if isinstance(node.test, Oblique) else f"{node.test.column}?"
        is_lit = (id(node), branch) in self.lit
        return Box(
            depth, answer, title, node.weights, self.facts(node), isinstance(node, Leaf), is_lit
        )

    def facts(self, node: Node) -> list[str]:
        """The figures in a node's box."""
        tree, impurity, weights = self.tree, self.impurity, node.weights
        size = size_text(tree, weights, self.say)
        facts = support(tree, node, self.say) if isinstance(node, Leaf) else [size]
        if not (self.details and any(weights)):
            return facts
        if not isinstance(weights, Summary):
            facts += self.counts(weights)
        elif isinstance(node, Branch):
            facts.append(f"{weights.centre_name} {label_text(tree.root.weights, node.label)}")
        if impurity and (tree.classes or isinstance(node, Branch)):  # A leaf has its deviation.
            facts.append(f"{impurity_name(impurity)} {score_text(impurity_at(node, impurity))}")
        if impurity and isinstance(node, Branch):
            facts.append(f"gain {score_text(gain_at(tree, node, impurity))}")
        return facts

    def counts(self, weights: Weights) -> list[str]:
        """Each class's weight in the legend's order or, if there are many, the heaviest by name."""
        tree = self.tree
        if len(weights) <= MOST_COUNTS:
            return [f"[{', '.join(rows_text(tree, weight) for weight in weights)}]"]
        present = sorted((k for k, w in enumerate(weights) if w), key=lambda k: -weights[k])
        lines = [f"{wrap(tree.classes[k])[0]}: {rows_text(tree, weights[k])}" for k in present[:3]]
        return lines if len(present) <= 3 else [*lines[:2], f"{len(present) - 2:,} more classes"]

    def children(self, node: Branch, parent: Box, most: int) -> list[tuple[Box, Node | None]]:
        """A box for each heavy child, one for many empty ones, and one for the rest."""
        children, depth = node.children, parent.depth + 1
        lit = {i for i, child in enumerate(children) if (id(child), i) in self.lit}
        folded = folded_branches(node) - lit
        others = (i for i in range(len(children)) if i not in folded)
        ranked = sorted(others, key=lambda i: (i not in lit, -sum(children[i].weights)))
        shown = sorted(ranked if len(ranked) <= most else ranked[: most - 1])
        boxes: list[tuple[Box, Node | None]] = []
        for i in shown:
            answer = self.say.answer(node.test, i, parent.possible)
            box = self.box(children[i], depth, answer.removeprefix("= "), i)
            box.possible = possible_below(node.test, i, parent.possible)
            boxes.append((box, children[i]))
        if rest := ranked[len(shown) :]:
            weights = tuple(map(sum, zip(*(children[i].weights for i in rest))))
            title, facts = f"{len(rest):,} more branches", [size_text(self.tree, weights, self.say)]
            box = Box(depth, "others", title, weights, facts, False, not lit.isdisjoint(rest))
            box.hidden = sum(1 + _n_below(children[i]) for i in rest)
            boxes.append((box, None))
        if folded:
            answer = f"{len(folded):,} other values"
            boxes.append((self.box(children[min(folded)], depth, answer, min(folded)), None))
        return boxes


def boxes_for(
    tree: Tree,
    details: bool,
    impurity: Impurity | None,
    row: Mapping[str, Any] | None,
    max_depth: int | None,
    max_branches: int,
) -> list[Box]:
    """The boxes to draw, parents first."""
    if max_branches < 2 or (max_depth or 0) < 0:
        raise PureTreeError("a picture needs a depth of 0 or more, and 2 or more branches")
    reached = () if row is None else follow(tree, row)
    lit = {(id(node), path.branch) for path, node, _ in reached}
    subject = Subject(tree, Wording.of(tree), details, impurity, lit)
    boxes = [subject.box(tree.root, 0, "", 0)]
    level = [(boxes[0], tree.root)]
    while level and level[0][0].depth != max_depth:
        below = [
            (parent, *child)
            for parent, node in level
            if isinstance(node, Branch)
            for child in subject.children(node, parent, max_branches)
        ]
        if max_depth is None and len(boxes) > 1 and len(boxes) + len(below) > MOST_BOXES:
            break
        for parent, box, _ in below:
            parent.children.append(len(boxes))
            boxes.append(box)
        level = [(box, node) for _, box, node in below if node]
    for box, node in level:
        box.hidden = _n_below(node)
    return boxes


def _n_below(node: Node) -> int:
    return sum(len(fork.children) for fork in forks(node))
