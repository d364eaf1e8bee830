"""What must hold at a leaf. Each function gives a finding if its property is broken."""

from typing import Any

from puretree.data.values import Value
from puretree.support.errors import brief, some
from puretree.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.reports import Finding, Kind
from puretree.testing.scores import NodeScores
from puretree.ties import tied_best


def majorities(table: Table, conventions: Conventions) -> list[Value]:
    """The labels that a leaf with these rows may have."""
    return tied_best(table.classes, table.class_weights, 2 * conventions.tolerance * table.weight)


def label_is_a_majority(
    label: Any, table: Table, conventions: Conventions, whose: str = "the"
) -> Finding | None:
    """A leaf answers with the heaviest class of these rows."""
    allowed, says = majorities(table, conventions), f"the leaf says {brief(label)}"
    if label not in table.classes:
        return Finding(Kind.WRONG_LABEL, f"{says}, but the classes are {some(table.classes)}")
    if label not in allowed:
        majority = " or ".join(map(brief, allowed[:8])) + ", a tie" * (len(allowed) > 1)
        return Finding(Kind.WRONG_LABEL, f"{says}, but {whose} majority is {majority}")
    if conventions.ties == "first" and label != allowed[0]:
        return Finding(Kind.CONVENTION, f"{says}, but a tie goes to {allowed[0]!r}")
    return None


def leaf_is_pure_or_exhausted(node: NodeScores, depth: int) -> Finding | None:
    """Growth stops only at one class, at a limit, or where no test gains."""
    table, recipe = node.table, node.recipe
    if table.is_pure or depth == recipe.max_depth or recipe.stop(table, recipe) or not node.winners:
        return None
    best = min(node.winners, key=node.merit)
    if recipe.min_gain and node.merit(best) < recipe.min_gain + node.slack:
        return None
    mix = "the leaf mixes classes"
    if best.gain > node.slack:
        pieces = ", counting the pieces of blank rows" * (table.n_whole_rows < len(table))
        reason = f"{mix}{pieces}, and {best.test} would gain {best.gain:z.6g}"
        return Finding(Kind.SHOULD_SPLIT, reason, node.merit(best))
    if node.conventions.zero_gain == "split":
        return Finding(Kind.CONVENTION, f"{mix}, and a split of zero gain is left")
    return None
