"""What must hold at a leaf. Each function gives a finding if its property is broken."""

from sys import float_info
from typing import Any

from puretree.algorithms.regression import as_numbers
from puretree.data.errors import brief, some
from puretree.data.table import Table
from puretree.data.ties import tied_best
from puretree.data.values import Value
from puretree.testing.conventions import Conventions
from puretree.testing.reports import Finding, Kind
from puretree.testing.scores import NodeScores
from puretree.testing.trees.forms import Estimate, is_number
from puretree.testing.trees.plain import AS_REGRESSION


def majorities(table: Table, conventions: Conventions) -> list[Value]:
    """The labels that a leaf with these rows may have."""
    return tied_best(table.classes, table.class_weights, 2 * conventions.tolerance * table.weight)


def rounding(table: Table, conventions: Conventions) -> float:
    """The most that adding up these rows in floats can move their mean."""
    by_sums = (len(table) + 2) * float_info.epsilon / 2 * float(abs(table.numbers).max())
    return by_sums + conventions.tolerance * float(table.class_weights.deviation)


def may_answer(label: Any, table: Table, conventions: Conventions) -> bool:
    """Whether a leaf with these rows may give this answer: a majority, or their mean.

    >>> rows = as_numbers(Table.from_columns({"x": [1, 1]}, [1e9, 1e9 + 1]))
    >>> [may_answer(1e9 + half, rows, Conventions()) for half in (0.5, 0.501)]
    [True, False]
    """
    if table.kind.has_classes:
        return label in majorities(table, conventions)
    value, error = label if isinstance(label, Estimate) else (label, 0.0)
    return is_number(value) and abs(value - table.majority) <= error + rounding(table, conventions)


def are_alike(one: Any, other: Any, table: Table, conventions: Conventions) -> bool:
    """Whether two answers are the same, but for the rounding of a mean of these rows."""
    if not table.kind.has_classes and len(table) and is_number(one) and is_number(other):
        return bool(abs(one - other) <= rounding(table, conventions))
    return bool(one == other)


def label_is_a_majority(
    label: Any, table: Table, conventions: Conventions, whose: str = "the"
) -> Finding | None:
    """A leaf answers with the heaviest class of these rows, or with their mean."""
    if not table.kind.has_classes:
        if may_answer(label, table, conventions):
            return None
        said = brief(label.value if isinstance(label, Estimate) else label)
        reason = f"the leaf says {said}, but {whose} mean is {table.majority!r}"
        return Finding(Kind.WRONG_LABEL, reason)
    allowed, says = majorities(table, conventions), f"the leaf says {brief(label)}"
    if label not in table.classes:
        if all(map(is_number, table.classes)) and may_answer(label, as_numbers(table), conventions):
            return Finding(Kind.CANNOT_JUDGE, f"{says}, its rows' mean, so {AS_REGRESSION}")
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
    mix = f"the leaf mixes {'values' if not table.kind.has_classes else 'classes'}"
    if best.gain > node.slack:
        pieces = ", counting the pieces of blank rows" * (table.n_whole_rows < len(table))
        reason = f"{mix}{pieces}, and {best.test} would gain {best.gain:z.6g}"
        return Finding(Kind.SHOULD_SPLIT, reason, node.merit(best))
    if node.conventions.zero_gain == "split":
        return Finding(Kind.CONVENTION, f"{mix}, and a split of zero gain is left")
    return None
