"""A tree as Weka's J48 prints it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from puretree.algorithms.c45 import heavy_midpoints
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.data.values import as_number, midpoint
from puretree.testing.trees.forms import cut_at
from puretree.testing.trees.plain import Library, View, check_task
from puretree.testing.trees.printed import (
    Line,
    assemble,
    column_and_rest,
    number,
    spellings,
    value_printed_as,
)
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.recipe import Recipe

WEIGHTS = r" \([\d.E]+(?:/[\d.E]+)?\)"
SIGN = re.compile(rf"(?m)^J48 \w+ tree|: .*{WEIGHTS}$")
ROUNDING = Decimal("0.0000005")  # Thresholds are printed to six decimals.
LEAST_GAP = 1e-5


def view(text: str, table: Table, recipe: Recipe) -> View:
    """Even an unpruned J48 collapses subtrees, so its tree is judged as pruned."""
    check_task(False, recipe)
    body = re.split(r"(?m)^J48 \w+ tree\n-+\n", text)[-1].strip("\n").partition("\n\n")[0]
    lines = [_line(line, table) for line in body.splitlines()]
    if not lines:
        raise PureTreeError("the printed tree is cut short; give all of it")
    root = assemble(lines, table, _test) if lines[0].condition else lines[0].label
    notes = ("J48 prunes or collapses, so where it stops is not judged",)
    library = Library({"numeric": _wide_gaps} if recipe.numeric is heavy_midpoints else {})
    return View(root, table, recipe, True, notes, library=library)


def _wide_gaps(table: Table, column: str, min_leaf: float) -> list[Test]:
    """J48 tries no threshold between values that are very close, and is charged for none."""
    gaps = pairwise(table.values(column))
    close = {midpoint(a, b) for a, b in gaps if as_number(a) + LEAST_GAP >= as_number(b)}
    tests: list[Any] = heavy_midpoints(table, column, min_leaf)
    return [test for test in tests if test.value not in close]


def _line(text: str, table: Table) -> Line:
    rest = re.sub(r"^(\|   )*", "", text)
    depth = (len(text) - len(rest)) // 4
    if not (leaf := re.fullmatch(rf"(.*: .*){WEIGHTS}", rest)):
        return Line(depth, rest)
    # A label may itself hold a colon, so the table's are tried, longest first.
    labels = sorted((way for label in table.classes for way in spellings(label)), key=len)
    label = next(
        (way for way in labels[::-1] if leaf[1].endswith(f": {way}")), leaf[1].split(": ")[-1]
    )
    return Line(depth, leaf[1].removesuffix(f": {label}"), value_printed_as(label, table.classes))


def _test(conditions: Sequence[str], rows: Table) -> tuple[Test, Sequence[int]]:
    found = [column_and_rest(text, rows, (" <= ", " > ", " != ", " = ")) for text in conditions]
    column, sign, value = found[0]
    if found[1][1] == "!=":
        raise PureTreeError("J48's binary splits, with -B, belong to none of the recipes")
    if sign == "=":
        known = rows.whole(rows.source).values(column.name)
        values = [value_printed_as(value, known) for _, _, value in found]
        return Multiway(column.name, values), range(len(values))
    return _threshold(cut_at(column, value), number(value), rows), (0, 1)


def _threshold(test: Threshold, printed: Decimal, rows: Table) -> Threshold:
    """The threshold is a value of the table, but rounding can send its own row the wrong way."""
    values = rows.whole(rows.source).values(test.column)
    alike = [value for value in values if abs(Decimal(str(value)) - printed) <= ROUNDING]
    if len(alike) > 1:
        raise PureTreeError(f"several values of {test.column!r} print as the threshold {printed}")
    return Threshold(test.column, alike[0]) if alike else test
