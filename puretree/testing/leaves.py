"""What must hold at a leaf. Each function gives a finding if its property is broken."""

from typing import Any

from puretree.algorithms.regression import as_numbers
from puretree.data.errors import brief, some
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.reports import Finding, Kind
from puretree.testing.scores import NodeScores
from puretree.testing.trees.forms import Estimate, is_number
from puretree.testing.trees.plain import AS_REGRESSION
from puretree.textbook.growing import limit_reached


def rounding(table: Table, conventions: Conventions) -> float:
    """The most that adding up these rows in floats can move their mean."""
    return table.kind.rounding(table, conventions.tolerance)


def may_answer(label: Any, table: Table, conventions: Conventions) -> bool:
    """Whether a leaf with these rows may give this answer, such as a majority or their mean.

    >>> rows = as_numbers(Table.from_columns({"x": [1, 1]}, [1e9, 1e9 + 1]))
    >>> [may_answer(1e9 + half, rows, Conventions()) for half in (0.5, 0.501)]
    [True, False]
    """
    value, error = label if isinstance(label, Estimate) else (label, 0.0)
    return table.kind.is_best(value, table, conventions.tolerance, error)


def are_alike(one: Any, other: Any, table: Table, conventions: Conventions) -> bool:
    """Whether two answers are the same, but for the rounding of a mean of these rows."""
    if len(table) and is_number(one) and is_number(other):
        return bool(abs(one - other) <= rounding(table, conventions))
    return bool(one == other)


def label_is_a_majority(
    label: Any, table: Table, conventions: Conventions, whose: str = "the"
) -> Finding | None:
    """A leaf gives the answer that costs least on its rows."""
    best = table.kind.best_labels(table, conventions.tolerance)
    says = f"the leaf says {brief(label.value if isinstance(label, Estimate) else label)}"
    if may_answer(label, table, conventions):
        if conventions.ties == "first" and len(best) > 1 and label != best[0]:
            return Finding(Kind.CONVENTION, f"{says}, but a tie goes to {best[0]!r}")
        return None
    if table.classes and label not in table.classes:
        if all(map(is_number, table.classes)) and may_answer(label, as_numbers(table), conventions):
            return Finding(Kind.CANNOT_JUDGE, f"{says}, its rows' mean, so {AS_REGRESSION}")
        return Finding(Kind.WRONG_LABEL, f"{says}, but the classes are {some(table.classes)}")
    right = " or ".join(map(brief, best[:8])) + ", a tie" * (len(best) > 1)
    return Finding(Kind.WRONG_LABEL, f"{says}, but {whose} {table.kind.answer_name} is {right}")


def leaf_is_pure_or_exhausted(node: NodeScores, depth: int) -> Finding | None:
    """Growth stops only at one class, at a limit, or where no test gains."""
    table, recipe = node.table, node.recipe
    if table.is_pure or limit_reached(table, recipe, depth) or not node.winners:
        return None
    best = min(node.winners, key=node.merit)
    if recipe.min_gain and node.merit(best) < recipe.min_gain + node.slack:
        return None
    mix = f"the leaf mixes {table.kind.nouns[1]}"
    if best.gain > node.slack:
        pieces = ", counting the pieces of blank rows" * (table.n_whole_rows < len(table))
        reason = f"{mix}{pieces}, and {best.test} would gain {best.gain:z.6g}"
        return Finding(Kind.SHOULD_SPLIT, reason, node.merit(best))
    if node.conventions.zero_gain == "split":
        return Finding(Kind.CONVENTION, f"{mix}, and a split of zero gain is left")
    return None
