"""A tree as indented text."""

from puretree.impurity import errors
from puretree.render.typeset import amount, pad, show, width
from puretree.tree import Branch, Leaf, Node, Tree, walk

MOST_INDENTS = 30  # Deeper lines give their depth instead, so the text grows only with the tree.
MOST_PADDING = 72


def to_text(tree: Tree) -> str:
    """One line for each branch. A leaf gives its label, its weight and how much of that is wrong.

    >>> import puretree as pt
    >>> print(to_text(pt.grow(pt.datasets.load("golf"), pt.ID3.replace(max_depth=1))))
    outlook = overcast  -> Play        (4)
    outlook = rain      -> Play        (5, 2 wrong)
    outlook = sunny     -> Don't Play  (5, 2 wrong)
    """
    lines = [
        (indent(len(path)) + show(path.last or "all rows"), node)
        for path, node in walk(tree)
        if path.last or isinstance(node, Leaf)
    ]
    leaves = [(text, show(node.label)) for text, node in lines if isinstance(node, Leaf)]
    texts, labels = (min(max(map(width, column)), MOST_PADDING) for column in zip(*leaves))
    return "\n".join(
        text
        if isinstance(node, Branch)
        else f"{pad(text, texts)}  -> {pad(show(node.label), labels)}  ({support(node)})"
        for text, node in lines
    )


def support(node: Node) -> str:
    """A node's weight, and how much of it is not of its label's class."""
    weight, wrong = sum(node.weights), errors(node.weights)
    return f"{amount(weight)}, {amount(wrong)} wrong" if wrong else amount(weight)


def indent(depth: int) -> str:
    """What stands before a line about a node of this depth."""
    if depth > MOST_INDENTS + 1:
        return f"{'|   ' * MOST_INDENTS}[depth {depth}] "
    return "|   " * (depth - 1)
