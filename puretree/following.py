"""Following one row down a tree, to see which nodes it reaches."""

from collections.abc import Iterator

from puretree.paths import ROOT, Path
from puretree.predicting import Row, branch_taken
from puretree.tree import Branch, Node, Tree


def follow(tree: Tree, row: Row) -> Iterator[tuple[Path, Node, float]]:
    """Each node that a row reaches, parents first, with the share of the row that gets there."""
    stack = [(ROOT, tree.root, 1.0)]
    while stack:
        path, node, share = stack.pop()
        yield path, node, share
        if isinstance(node, Branch):
            taken = branch_taken(tree, node, row)
            for branch, below in reversed(list(enumerate(path.below(node.test)))):
                child = node.children[branch]
                if branch == taken:
                    stack.append((below, child, share))
                elif taken is None and (part := sum(child.weights) / sum(node.weights)):
                    stack.append((below, child, share * part))
