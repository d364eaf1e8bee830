"""The working behind one prediction."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import evolve, field, frozen

from puretree.algorithms.standard import tested_value
from puretree.api import as_tree
from puretree.data.depth import any_depth
from puretree.data.paths import Path
from puretree.data.shown import Shown
from puretree.data.unlabelled import Checked
from puretree.data.values import Value
from puretree.pruning.following import follow
from puretree.textbook.impurity import shares
from puretree.textbook.predicting import branch_taken, probabilities
from puretree.textbook.tree import Branch, Node, Tree

Status = Literal["known", "blank", "unseen", "leaf"]


@frozen
class Step:
    """A node that the row reaches."""

    path: Path
    node: Node
    share: float  # How much of the row gets here.
    probabilities: tuple[float, ...]  # What the node would answer as a leaf.
    value: Any = None  # The row's value in the tested column.
    status: Status = "leaf"


@frozen
class Prediction(Shown):
    """A label, and the steps to it. The leaves' probabilities times their shares add up to it."""

    label: Value
    probabilities: tuple[float, ...]
    steps: tuple[Step, ...]
    tree: Tree = field(eq=False, repr=False)


def explain_row(tree: Tree, row: Mapping[str, Any]) -> Prediction:
    """Follow one row down the tree.

    >>> import puretree as pt
    >>> tree = pt.grow(pt.Table.from_columns({"pet": ["cat", "cat", "dog"]}, ["a", "a", "b"]))
    >>> [(step.status, round(step.share, 2)) for step in explain_row(tree, {"pet": "hare"}).steps]
    [('unseen', 1.0), ('leaf', 0.67), ('leaf', 0.33)]
    """
    tree = as_tree(tree)
    row, steps = Checked(row, tree.tested), list[Step]()
    for path, node, share in follow(tree, row):
        # Only a known value leads to an empty leaf, so its parent is the step before it.
        speaker = node if any(node.weights) else steps[-1].node
        step = Step(path, node, share, tuple(shares(speaker.weights)) if tree.classes else ())
        if isinstance(node, Branch):
            known = branch_taken(node, row) is not None
            values = [row[name] for name in node.test.columns]
            value = None if None in values else tested_value(node.test, values)
            status: Status = "known" if known else "blank" if value is None else "unseen"
            step = evolve(step, value=value, status=status)
        steps.append(step)
    with any_depth():
        answer = probabilities(tree, tree.root, row)
    label = tree.kind.label_for(answer)
    return Prediction(label, tuple(answer if tree.classes else ()), tuple(steps), tree)
