"""A tree as indented text."""

from collections.abc import Iterator, Mapping

from puretree.data.values import Value, spell_set
from puretree.impurity import errors
from puretree.render.typeset import amount, pad, show, width
from puretree.subsets import Subset
from puretree.tree import Leaf, Node, Tree, as_tree, walk

MOST_INDENTS = 30  # Deeper lines give their depth instead, so the text grows only with the tree.
MOST_PADDING = 72


def to_text(tree: Tree, max_depth: int | None = None) -> str:
    """One line for each branch. A leaf gives its label, its weight and how much of that is wrong.

    With `max_depth`, a branch that goes deeper ends in three dots.

    >>> import puretree as pt
    >>> print(to_text(pt.grow(pt.datasets.load("golf"), pt.ID3.replace(max_depth=1))))
    outlook = overcast  -> Play        (4)
    outlook = rain      -> Play        (5, 2 wrong)
    outlook = sunny     -> Don't Play  (5, 2 wrong)
    """

    def is_cut(depth: int, node: Node) -> bool:
        return depth == max_depth and not isinstance(node, Leaf)

    lines = [
        (indent(depth) + show(text) + (" ..." if is_cut(depth, node) else ""), node)
        for depth, text, node in _conditions(as_tree(tree))
        if max_depth is None or depth <= max_depth
    ]
    leaves = [(text, show(node.label)) for text, node in lines if isinstance(node, Leaf)]
    texts, labels = (min(max(map(width, c)), MOST_PADDING) for c in zip(*leaves, ("", "")))
    return "\n".join(
        f"{pad(text, texts)}  -> {pad(show(node.label), labels)}  ({support(node)})"
        if isinstance(node, Leaf)
        else text
        for text, node in lines
    )


def _conditions(tree: Tree) -> Iterator[tuple[int, str, Node]]:
    """Each node's depth and the condition that leads to it, less categories ruled out above."""
    possible: list[Mapping[str, frozenset[Value]]] = [{}]  # At each depth on the way down.
    for path, node in walk(tree):
        if (condition := path.last) is None:
            yield from [(0, "all rows", node)] if isinstance(node, Leaf) else []
            continue
        del possible[len(path) :]
        text, left, test = str(condition), possible[-1], condition.test
        if isinstance(test, Subset):
            side = (test.first, test.second)[condition.branch]
            values = [v for v in side if test.column not in left or v in left[test.column]]
            text = f"{test.column} in {spell_set(values)}"
            left = {**left, test.column: frozenset(values)}
        possible.append(left)
        yield len(path), text, node


def support(node: Node) -> str:
    """A node's weight, and how much of it is not of its label's class."""
    weight, wrong = sum(node.weights), errors(node.weights)
    return f"{amount(weight)}, {amount(wrong)} wrong" if wrong else amount(weight)


def indent(depth: int) -> str:
    """What stands before a line about a node of this depth."""
    if depth > MOST_INDENTS + 1:
        return f"{'|   ' * MOST_INDENTS}[depth {depth}] "
    return "|   " * (depth - 1)
