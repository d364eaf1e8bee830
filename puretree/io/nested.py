"""A tree as nested dicts: the form in which other people's learners hand trees over."""

from typing import Any

from puretree.core.questions import Multiway, Subset, Test, Threshold
from puretree.core.recursion import Recursive, run
from puretree.core.tree import Leaf, Node, Tree


def to_nested(tree: Tree) -> Any:
    """A leaf is its label; any other node is a dict with an `attribute` and `branches`.

    >>> import puretree as pt
    >>> to_nested(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"])))
    {'attribute': 'x', 'threshold': 1.5, 'branches': {'<=': 'a', '>': 'b'}}
    """
    return run(_nest(tree.root))


def _nest(node: Node) -> Recursive[Any]:
    if isinstance(node, Leaf):
        return node.label
    details, keys = _describe(node.test)
    subtrees = yield list(map(_nest, node.children))
    return {"attribute": node.test.column, **details, "branches": dict(zip(keys, subtrees))}


def _describe(test: Test) -> tuple[dict[str, Any], tuple[Any, ...]]:
    match test:
        case Threshold(_, value):
            return {"threshold": value}, ("<=", ">")
        case Subset(_, first, _):
            return {"subset": list(first)}, ("in", "not in")
        case Multiway(_, values):
            return {}, values
