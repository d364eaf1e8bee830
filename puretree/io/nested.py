"""A tree as nested dicts: the form in which other people's learners hand trees over."""

from typing import Any

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.subsets import Subset
from puretree.data.errors import PureTreeError
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.tree import Leaf, Node, Tree, as_tree, fold


def to_nested(tree: Tree) -> Any:
    """A leaf is its label; any other node is a dict with an `attribute` and `branches`.

    >>> import puretree as pt
    >>> to_nested(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"])))
    {'attribute': 'x', 'threshold': 1.5, 'branches': {'<=': 'a', '>': 'b'}}
    """
    return fold(as_tree(tree).root, _nest)


def _nest(node: Node, subtrees: list[Any]) -> Any:
    if isinstance(node, Leaf):
        return node.label
    details, keys = _describe(node.test)
    return {"attribute": node.test.column, **details, "branches": dict(zip(keys, subtrees))}


def _describe(test: Test) -> tuple[dict[str, Any], tuple[Any, ...]]:
    match test:
        case Oblique(terms, value):
            return {"sum": dict(terms), "threshold": value}, ("<=", ">")
        case Threshold(_, value):
            return {"threshold": value}, ("<=", ">")
        case Subset(_, first, _):
            return {"subset": list(first)}, ("in", "not in")
        case Multiway(_, values):
            return {}, values
    raise PureTreeError(f"the nested form has no place for the test {test}")
