"""A tree as nested dicts: the form in which other people's learners hand trees over."""

import json
from math import isinf
from typing import Any

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.standard import STANDARD
from puretree.algorithms.subsets import Subset
from puretree.api import as_tree
from puretree.data.errors import PureTreeError
from puretree.data.values import spell
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.tree import Leaf, Node, Tree, fold


def to_nested(tree: Tree) -> Any:
    """A leaf is its label; any other node is a dict with an `attribute` and `branches`.

    >>> import puretree as pt
    >>> to_nested(pt.grow(pt.Table.from_columns({"x": [1, 2]}, ["a", "b"])))
    {'attribute': 'x', 'threshold': 1.5, 'branches': {'<=': 'a', '>': 'b'}}
    """
    return fold(as_tree(tree).root, _nest)


def nested_json(tree: Tree) -> str:
    """The nested form in JSON. It is put together by a fold, so a tree may be of any depth."""
    return fold(tree.root, _written)


def _written(node: Node, subtrees: list[str]) -> str:
    if isinstance(node, Leaf):
        return _json(node.label)
    details, keys = _describe(node.test)
    fields = {name: _json(value) for name, value in details.items()}
    branches = _object(dict(zip(map(spell, keys), subtrees)))
    return _object({"attribute": _json(node.test.column), **fields, "branches": branches})


def _object(written: dict[str, str]) -> str:
    return "{" + ", ".join(f"{_json(key)}: {value}" for key, value in written.items()) + "}"


def _json(value: Any) -> str:
    """JSON has no word for infinity, but a number that is too large reads back as one."""
    if isinstance(value, float) and isinf(value):
        return "1e999" if value > 0 else "-1e999"
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    return json.dumps(value, default=spell)


def _nest(node: Node, subtrees: list[Any]) -> Any:
    if isinstance(node, Leaf):
        return node.label
    details, keys = _describe(node.test)
    return {"attribute": node.test.column, **details, "branches": dict(zip(keys, subtrees))}


def _describe(test: Test) -> tuple[dict[str, Any], tuple[Any, ...]]:
    match test if type(test) in STANDARD else None:
        case Oblique(terms, value):
            return {"sum": dict(terms), "threshold": value}, ("<=", ">")
        case Threshold(_, value):
            return {"threshold": value}, ("<=", ">")
        case Subset(_, first, _):
            return {"subset": list(first)}, ("in", "not in")
        case Multiway(_, values):
            return {}, values
    raise PureTreeError(f"the nested form has no place for the test {test}")
