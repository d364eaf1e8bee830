"""A tree's figures, short enough to read at a glance."""

from math import ceil, log10
from typing import Any

from puretree.data.summaries import Summary
from puretree.data.values import spell
from puretree.render.typeset import amount
from puretree.render.wording import Wording
from puretree.textbook.impurity import Impurity, Weights
from puretree.textbook.tree import Branch, Leaf, Tree

MANY_EMPTY = 4
SLIVER = 0.01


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


def size_text(tree: Tree, weights: Weights, say: Wording) -> str:
    """How many rows there are."""
    if not any(weights):
        return say("no rows")
    return f"n = {rows_text(tree, sum(weights))}".replace("= <", "<")


def support(tree: Tree, leaf: Leaf, say: Wording) -> list[str]:
    """A leaf's weight, its share of all the rows, and how sure it is of its label."""
    weights, size = leaf.weights, size_text(tree, leaf.weights, say)
    if not any(weights):
        return [size]
    if isinstance(weights, Summary):
        sureness = f"{say(weights.deviation_name)} {score_text(weights.deviation)}"
    else:
        sureness = say("{} sure", percent(weights[tree.classes.index(leaf.label)] / sum(weights)))
    return [size, say("{} of rows", percent(sum(weights) / sum(tree.root.weights))), sureness]


def percent(share: float) -> str:
    """A share, which is not rounded to all or to none.

    >>> [percent(share) for share in (1.0, 0.999, 0.5, 0.001)]
    ['100%', '>99%', '50%', '<1%']
    """
    return ">99%" if 0.99 < share < 1 else "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def label_text(among: Weights, label: Any) -> str:
    """A class, or a number in five digits, or in as many more as tell these rows apart."""
    if not isinstance(among, Summary) or not (label and among.deviation):
        return spell(label)
    digits = max(5, 4 + ceil(log10(abs(label)) - log10(among.deviation)))
    return spell(float(f"{label:.{min(digits, 17)}g}"))


def score_text(score: float) -> str:
    """An impurity or a gain, to three places as the book gives them.

    >>> [score_text(score) for score in (0.99751, 0.0, 4.26e-5, 643131.1)]
    ['0.998', '0', '4.26e-05', '643,131']
    """
    if 100 <= score < 1e9:
        return f"{score:,.0f}"
    return f"{score:.3f}" if 0.001 <= score < 100 else f"{score:z.3g}"


def impurity_name(impurity: Impurity) -> str:
    """What to call an impurity."""
    name = str(getattr(impurity, "__name__", "<"))
    return "impurity" if name.startswith("<") else name.replace("_", " ")
