"""A tree as indented text."""

from collections.abc import Iterator

from puretree.api import as_tree
from puretree.pruning.collapsing import errors
from puretree.render.figures import Possible, answer_text, folded_branches, label_text, rows_text
from puretree.render.typeset import pad, show, width
from puretree.textbook.tree import Branch, Leaf, Node, Tree

MOST_INDENTS = 30  # Deeper lines give their depth instead, so the text grows only with the tree.
MOST_PADDING = 72


def to_text(tree: Tree, max_depth: int | None = None) -> str:
    """One line for each branch. A leaf gives its label, its weight and how much of that is wrong.

    Many empty branches of one node share a line. With `max_depth`, a branch that goes deeper
    ends in three dots.

    >>> import puretree as pt
    >>> print(to_text(pt.grow(pt.datasets.load("golf"), pt.ID3.replace(max_depth=1))))
    outlook = overcast  -> Play        (4)
    outlook = rain      -> Play        (5, 2 wrong)
    outlook = sunny     -> Don't Play  (5, 2 wrong)
    """
    tree = as_tree(tree)
    lines = [
        (indent(depth) + show(text) + " ..." * (depth == max_depth), "", node)
        if isinstance(node, Branch)
        else (indent(depth) + show(text), show(label_text(tree, node.label)), node)
        for depth, text, node in conditions(tree)
        if max_depth is None or depth <= max_depth
    ]
    leaves = [(text, label) for text, label, node in lines if isinstance(node, Leaf)]
    texts, labels = (min(max(map(width, c)), MOST_PADDING) for c in zip(*leaves, ("", "")))
    return "\n".join(
        f"{pad(text, texts)}  -> {pad(label, labels)}  ({support(tree, node)})"
        if isinstance(node, Leaf)
        else text
        for text, label, node in lines
    )


def conditions(tree: Tree) -> Iterator[tuple[int, str, Node]]:
    """For each line: its depth, the condition that it states, and the node that this leads to."""
    stack: list[tuple[int, str, Node, Possible]] = [(0, "all rows", tree.root, {})]
    while stack:
        depth, text, node, possible = stack.pop()
        if depth or isinstance(node, Leaf):
            yield depth, text, node
        if isinstance(node, Branch):
            name, folded = node.test.column, folded_branches(node)
            if folded:
                text = f"{name} = any of {len(folded):,} other values"
                stack.append((depth + 1, text, node.children[min(folded)], possible))
            for branch in sorted(set(range(len(node.children))) - folded, reverse=True):
                answer, left = answer_text(node.test, branch, possible)
                stack.append((depth + 1, f"{name} {answer}", node.children[branch], left))


def support(tree: Tree, node: Node) -> str:
    """A node's weight, and how much of it is not of its label's class."""
    weight, wrong = rows_text(tree, sum(node.weights)), errors(node.weights)
    return f"{weight}, {rows_text(tree, wrong)} wrong" if wrong else weight


def indent(depth: int) -> str:
    """What stands before a line about a node of this depth."""
    if depth > MOST_INDENTS + 1:
        return f"{'|   ' * MOST_INDENTS}[depth {depth}] "
    return "|   " * (depth - 1)
