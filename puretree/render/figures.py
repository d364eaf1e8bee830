"""A tree's figures and answers, short enough to read at a glance."""

from collections.abc import Mapping
from math import ceil, log10
from typing import Any

from puretree.algorithms.subsets import Subset
from puretree.data.summaries import Summary
from puretree.data.values import Value, spell, spell_set
from puretree.render.typeset import amount
from puretree.textbook.impurity import Impurity
from puretree.textbook.questions import Test
from puretree.textbook.tree import Branch, Tree

MANY_EMPTY = 4
SLIVER = 0.01


type Possible = Mapping[str, frozenset[Value]]  # The categories that can reach a node.


def answer_text(test: Test, branch: int, possible: Possible) -> tuple[str, Possible]:
    """A branch's answer without the categories that were ruled out above, and what is left."""
    if type(test) is not Subset:
        return test.answer(branch), possible
    name, side = test.column, (test.first, test.second)[branch]
    values = [value for value in side if name not in possible or value in possible[name]]
    return f"in {spell_set(values)}", {**possible, name: frozenset(values)}


def folded_branches(node: Branch) -> set[int]:
    """A node's empty branches, if there are so many that they are shown as one."""
    empty = {branch for branch, child in enumerate(node.children) if not any(child.weights)}
    return empty if len(empty) >= MANY_EMPTY else set()


def rows_text(tree: Tree, weight: float) -> str:
    """A weight. What little is left of blank rows that were shared out again and again is "< 0.01".

    A tree whose whole weight is small has no such slivers, only small weights.
    """
    is_sliver = 0 < weight < SLIVER and sum(tree.root.weights) >= 2
    return f"< {SLIVER}" if is_sliver else amount(weight)


def label_text(tree: Tree, label: Any) -> str:
    """A class, or a mean in five digits, or as many more as it takes to tell the means apart."""
    if not isinstance(root := tree.root.weights, Summary) or not (label and root.deviation):
        return spell(label)
    digits = max(5, 4 + ceil(log10(abs(label)) - log10(root.deviation)))
    return spell(float(f"{label:.{min(digits, 17)}g}"))


def score_text(score: float) -> str:
    """An impurity or a gain, to three places as the book gives them.

    >>> [score_text(score) for score in (0.99751, 0.0, 4.26e-5, 643131.1)]
    ['0.998', '0', '4.26e-05', '643,131']
    """
    return (
        f"{score:.3f}"
        if 0.001 <= score < 100
        else f"{score:,.0f}"
        if 100 <= score < 1e9
        else f"{score:z.3g}"
    )


def impurity_name(impurity: Impurity) -> str:
    """What to call an impurity."""
    name = str(getattr(impurity, "__name__", "<"))
    return "impurity" if name.startswith("<") else name
