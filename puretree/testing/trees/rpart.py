"""A tree as R's rpart prints it."""

import re
from collections.abc import Sequence

from puretree.data.columns import Column
from puretree.questions import Test
from puretree.recipe import Recipe
from puretree.support.errors import PureTreeError, brief
from puretree.table import Table
from puretree.testing.trees.forms import MISSING, cut_at, one_side
from puretree.testing.trees.plain import View
from puretree.testing.trees.printed import (
    Line,
    assemble,
    column_and_rest,
    number,
    refuse_if_rounded,
    spellings,
    value_printed_as,
)

SIGN = re.compile(r"(?m)^[ \t]*1\) root ")
DIGITS = 7  # R prints at least this many, less any trailing zeros.


def view(text: str, table: Table, recipe: Recipe) -> View:
    """Node k has the children 2k and 2k + 1, and a star marks a leaf."""
    if "deviance" in text.partition("1) root")[0]:
        raise PureTreeError("only a classifier can be judged")
    if table.source.has_blanks:
        raise PureTreeError("rpart sends blanks by surrogate tests, which it does not print")
    numbered = re.findall(r"(?m)^[ \t]*(\d+)\) (.*)", text)
    root, *lines = (_line(node, rest, table) for node, rest in numbered)
    tree = assemble(lines, table, _test) if root.label is MISSING else root.label
    return View(tree, table, recipe, hides_its_limits=True)


def _line(node: str, text: str, table: Table) -> Line:
    labels = "|".join(re.escape(way) for label in table.classes for way in spellings(label))
    found = re.fullmatch(rf"(.*?) +\d+ +[\d.e+-]+ +({labels}) +\([\d. e+-]+\) *(\*?) *", text)
    if not found:
        raise PureTreeError(f"the line {brief(text)} names none of the table's classes")
    label = value_printed_as(found[2], table.classes) if found[3] else MISSING
    return Line(int(node).bit_length() - 2, found[1], label)


def _test(conditions: Sequence[str], rows: Table) -> tuple[Test, Sequence[int]]:
    column, sign, value = column_and_rest(conditions[0], rows, ("< ", ">=", "="))
    order = (1, 0) if sign == ">=" else (0, 1)
    if sign == "=":
        return one_side(column, _listed(value, column)), order
    if column.categories and {str(c).lower() for c in column.categories} <= {"true", "false"}:
        return one_side(column, [c for c in column.categories if str(c).lower() == "false"]), order
    test, cut = cut_at(column, value, strict=True), number(value)
    last_place = min(int(cut.as_tuple().exponent), cut.adjusted() - DIGITS + 1)
    if cut:
        refuse_if_rounded(value, last_place, rows.values(column.name), "set options(digits=17)")
    return test, order


def _listed(text: str, column: Column) -> list[object]:
    """The categories in "a,c". A name may hold a comma, so the longest are taken first."""
    rest, found = f",{text},", []
    ways = [(way, value) for value in column.categories for way in spellings(value)]
    for way, value in sorted(ways, key=lambda pair: -len(pair[0])):
        if f",{way}," in rest:
            rest = rest.replace(f",{way},", ",", 1)
            found.append(value)
    if not found:
        raise PureTreeError(f"{brief(text)} are not categories of {column.name!r}")
    return list(found)
