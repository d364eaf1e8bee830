"""Which of a tree's nodes a picture shows, and what their boxes say."""

from collections.abc import Mapping
from typing import Any

from attrs import define, field

from puretree.following import follow
from puretree.impurity import Weights
from puretree.render.lettering import text_width, wrap
from puretree.render.typeset import amount
from puretree.support.errors import PureTreeError
from puretree.tree import Branch, Leaf, Node, Tree, walk

MOST_BOXES = 64  # With no depth given, a picture stops at the last level that keeps within this.
PADDING = 9


@define
class Box:
    """One box, with the answer that leads to it."""

    depth: int
    answer: str
    title: object
    weights: Weights
    is_leaf: bool
    hidden: int  # How many nodes the box stands for that are not drawn.
    lit: bool  # Whether the highlighted row comes here.
    children: list[int] = field(factory=list)

    @property
    def notes(self) -> list[str]:
        """The small print under the bar."""
        weight = f"n = {amount(sum(self.weights))}" if any(self.weights) else "no rows"
        return [weight, f"{self.hidden:,} nodes hidden"] if self.hidden else [weight]

    @property
    def width(self) -> float:
        """Of the box itself."""
        return max(44, *map(text_width, [*wrap(self.title), *self.notes])) + 2 * PADDING

    @property
    def answer_width(self) -> float:
        """Of the answer above it."""
        return max(map(text_width, wrap(self.answer)), default=0) + 6


def boxes_for(
    tree: Tree, row: Mapping[str, Any] | None, max_depth: int | None, max_branches: int
) -> list[Box]:
    """The boxes to draw, parents first."""
    if max_branches < 2 or (max_depth or 0) < 0:
        raise PureTreeError("a picture needs a depth of 0 or more, and 2 or more branches")
    lit = set() if row is None else {id(node) for _, node, _ in follow(tree, row)}
    boxes = [_box(tree.root, 0, "", lit)]
    level = [(boxes[0], tree.root)]
    while level and level[0][0].depth != max_depth:
        below = [
            (parent, *child)
            for parent, node in level
            if isinstance(node, Branch)
            for child in _children(node, parent.depth + 1, max_branches, lit)
        ]
        if max_depth is None and len(boxes) > 1 and len(boxes) + len(below) > MOST_BOXES:
            break
        for parent, box, _ in below:
            parent.children.append(len(boxes))
            boxes.append(box)
        level = [(box, node) for _, box, node in below if node]
    for box, node in level:
        box.hidden = _size(node) - 1
    return boxes


def _box(node: Node, depth: int, answer: str, lit: set[int]) -> Box:
    title = node.label if isinstance(node, Leaf) else f"{node.test.column}?"
    return Box(depth, answer, title, node.weights, isinstance(node, Leaf), 0, id(node) in lit)


def _children(node: Branch, depth: int, most: int, lit: set[int]) -> list[tuple[Box, Node | None]]:
    """A box for each of the heaviest children, and one for all the rest."""
    children = node.children
    ranked = sorted(
        range(len(children)), key=lambda i: (id(children[i]) not in lit, -sum(children[i].weights))
    )
    shown = sorted(ranked if len(children) <= most else ranked[: most - 1])
    boxes: list[tuple[Box, Node | None]] = [
        (_box(children[i], depth, node.test.answer(i).removeprefix("= "), lit), children[i])
        for i in shown
    ]
    if rest := [children[i] for i in ranked[len(shown) :]]:
        weights = tuple(map(sum, zip(*(child.weights for child in rest))))
        reached = any(id(child) in lit for child in rest)
        title = f"{len(rest):,} more branches"
        boxes.append(
            (Box(depth, "others", title, weights, False, sum(map(_size, rest)), reached), None)
        )
    return boxes


def _size(node: Node) -> int:
    return sum(1 for _ in walk(node))
