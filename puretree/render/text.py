"""A tree as indented text."""

from collections.abc import Iterator

from puretree.api import as_tree
from puretree.render.figures import folded_branches, label_text, support
from puretree.render.typeset import pad, show, width
from puretree.render.wording import Possible, Wording, possible_below
from puretree.textbook.tree import Branch, Leaf, Node, Tree

MOST_INDENTS = 30  # Deeper lines give their depth instead, so the text grows only with the tree.
MOST_PADDING = 72


def to_text(tree: Tree, max_depth: int | None = None, *, lang: str = "en") -> str:
    """One line for each branch. A leaf gives its label, its rows and how sure it is.

    Many empty branches of one node share a line. With `max_depth`, a branch that goes deeper
    ends in three dots.

    >>> import puretree as pt
    >>> print(to_text(pt.grow(pt.datasets.load("golf"), pt.ID3.replace(max_depth=1))))
    outlook = overcast  -> Play        (n = 4, 29% of rows, 100% sure)
    outlook = rain      -> Play        (n = 5, 36% of rows, 60% sure)
    outlook = sunny     -> Don't Play  (n = 5, 36% of rows, 60% sure)
    """
    say = Wording.of(tree := as_tree(tree), lang)
    lines = [
        (indent(depth) + show(text) + " ..." * (depth == max_depth), "", node)
        if isinstance(node, Branch)
        else (indent(depth) + show(text), show(label_text(tree.root.weights, node.label)), node)
        for depth, text, node in conditions(tree, say)
        if max_depth is None or depth <= max_depth
    ]
    leaves = [(text, label) for text, label, node in lines if isinstance(node, Leaf)]
    texts, labels = (min(max(map(width, c)), MOST_PADDING) for c in zip(*leaves, ("", "")))
    return "\n".join(
        f"{pad(text, texts)}  -> {pad(label, labels)}  ({', '.join(support(tree, node, say))})"
        if isinstance(node, Leaf)
        else text
        for text, label, node in lines
    )


def conditions(tree: Tree, say: Wording) -> Iterator[tuple[int, str, Node]]:
    """For each line: its depth, the condition that it states, and the node that this leads to."""
    stack: list[tuple[int, str, Node, Possible]] = [(0, say("all rows"), tree.root, {})]
    while stack:
        depth, text, node, possible = stack.pop()
        if depth or isinstance(node, Leaf):
            yield depth, text, node
        if isinstance(node, Branch):
            name, folded = node.test.column, folded_branches(node)
            if folded:
                text = say("{} = any of {:,} other values", name, len(folded))
                stack.append((depth + 1, text, node.children[min(folded)], possible))
            for branch in sorted(set(range(len(node.children))) - folded, reverse=True):
                text = say.condition(node.test, branch, possible)
                left = possible_below(node.test, branch, possible)
                stack.append((depth + 1, text, node.children[branch], left))


def indent(depth: int) -> str:
    """What stands before a line about a node of this depth."""
    if depth > MOST_INDENTS + 1:
        return f"{'|   ' * MOST_INDENTS}[depth {depth}] "
    return "|   " * (depth - 1)
