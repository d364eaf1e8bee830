"""The package's own kinds of test, which are all that files and other languages can hold."""

from collections.abc import Mapping, Sequence
from typing import Any

from puretree.algorithms.oblique import Oblique
from puretree.algorithms.subsets import Subset
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError
from puretree.data.trees import forks
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.tree import Tree

STANDARD = Multiway, Subset, Threshold, Oblique  # A subclass may send rows down other branches.


def fits(test: Test, columns: Mapping[str, Column]) -> bool:
    """Whether a test is ours and, if it is of categories, has all of its column's in order."""
    if type(test) is Multiway:
        return test.values == columns[test.column].categories
    if type(test) is Subset:
        categories, first = columns[test.column].categories, set(test.first)
        in_order = sorted(categories, key=lambda value: value not in first)
        return bool(test.first and test.second) and list(test.values) == in_order
    return type(test) in STANDARD


def check_fits(tree: Tree, form: str) -> None:
    """Refuse to write a tree that has a test of the user's own making."""
    for node in forks(tree.root):
        if not fits(node.test, tree.tested):
            raise PureTreeError(
                f"{form} has no place for the test {node.test!r}; use ours, or pickle the tree"
            )


def tested_value(test: Test, values: Sequence[Any]) -> Any:
    """What a test looks at, given a row's values in its columns."""
    if isinstance(test, Oblique):
        return test.measure(*values)
    return values[0] if len(values) == 1 else tuple(values)
