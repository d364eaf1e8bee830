"""A tree as R's rpart prints it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from puretree.algorithms.regression import as_numbers
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, brief
from puretree.data.table import Table
from puretree.testing.trees.forms import MISSING, cut_at, one_side
from puretree.testing.trees.plain import View, check_task, sorting_library
from puretree.testing.trees.printed import (
    Line,
    assemble,
    column_and_rest,
    estimate,
    number,
    refuse_if_rounded,
    spellings,
    value_printed_as,
)
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Recipe

SIGN = re.compile(r"(?m)^[ \t]*1\) root ")
ADVICE = "set options(digits=17)"
DIGITS = 7  # R prints at least this many, less any trailing zeros.
RESERVED = "if", "else", "repeat", "while", "function", "for", "in", "next", "break"


def view(text: str, table: Table, recipe: Recipe) -> View:
    """Node k has the children 2k and 2k + 1, and a star marks a leaf."""
    numbered = re.findall(r"(?m)^[ \t]*(\d+)\) (.*)", text)
    check_task(is_anova := "(" not in numbered[0][1], recipe)
    if table.source.has_blanks:
        raise PureTreeError("rpart sends blanks by surrogate tests, which it does not print")
    depths, texts = [int(node).bit_length() - 2 for node, _ in numbered], [t for _, t in numbered]
    parts = _with_means(texts, table) if is_anova else (_with_class(t, table) for t in texts)
    root, *lines = (Line(depth, *part) for depth, part in zip(depths, parts))
    tree = assemble(lines, table, _test) if root.label is MISSING else root.label
    return View(tree, table, recipe, hides_its_limits=True, library=sorting_library(table, recipe))


def _with_class(text: str, table: Table) -> tuple[str, Any]:
    labels = "|".join(re.escape(way) for label in table.classes for way in spellings(label))
    found = re.fullmatch(rf"(.*?) +\d+ +[\d.e+-]+ +({labels}) +\([\d. e+-]+\) *(\*?) *", text)
    if not found:
        raise PureTreeError(f"the line {brief(text)} names none of the table's classes")
    return found[1], value_printed_as(found[2], table.classes) if found[3] else MISSING


def _with_means(texts: Sequence[str], table: Table) -> Iterator[tuple[str, Any]]:
    """R pads its numbers with zeros, so the longest of them shows how many digits it kept."""
    found = [
        m for text in texts if (m := re.fullmatch(r"(.*?) +\d+ +(\S+) +([^\s*]+) *(\*?)", text))
    ]
    if len(found) < len(texts):
        raise PureTreeError("each line of an anova tree must end in a count, a deviance and a mean")
    numbers = (number(text).normalize() for line in found for text in line.group(2, 3))
    digits = max(DIGITS, *(len(each.as_tuple().digits) for each in numbers))
    deviation = as_numbers(table).class_weights.deviation
    for condition, _, mean, star in (line.groups() for line in found):
        last_place = number(mean).adjusted() - digits + 1 if number(mean) else -400
        yield condition, estimate(mean, last_place, deviation, ADVICE) if star else MISSING


def _test(conditions: Sequence[str], rows: Table) -> tuple[Test, Sequence[int]]:
    renamed = [_as_r_names_it(column.name) for column in rows.columns]
    column, sign, value = column_and_rest(conditions[0], rows, ("< ", ">=", "="), renamed)
    order = (1, 0) if sign == ">=" else (0, 1)
    if sign == "=":
        return one_side(column, _listed(value, column)), order
    if column.categories and {str(c).lower() for c in column.categories} <= {"true", "false"}:
        return one_side(column, [c for c in column.categories if str(c).lower() == "false"]), order
    test, cut = cut_at(column, value, strict=True), number(value)
    last_place = min(int(cut.as_tuple().exponent), cut.adjusted() - DIGITS + 1)
    if cut:
        refuse_if_rounded(value, last_place, rows.values(column.name), ADVICE)
    return test, order


def _as_r_names_it(name: str) -> str:
    """R's `make.names`, through which `read.csv` and `data.frame` put every name.

    >>> [_as_r_names_it(name) for name in ("petal length", "2nd (cm)", "in")]
    ['petal.length', 'X2nd..cm.', 'in.']
    """
    start = "" if re.match(r"[^\W\d_]|\.(?!\d)", name) else "X"
    return start + re.sub(r"\W", ".", name) + "." * (name in RESERVED)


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
