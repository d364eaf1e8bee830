"""A tree as scikit-learn's `export_text` prints it."""

import re
from collections.abc import Sequence

from puretree.algorithms.regression import as_numbers
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.trees.forms import cut_at
from puretree.testing.trees.plain import View, check_task, in_float32, sorting_library
from puretree.testing.trees.printed import (
    Line,
    assemble,
    column_and_rest,
    estimate,
    number,
    refuse_if_rounded,
    value_printed_as,
)
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Recipe

SIGN = re.compile(r"(?m)^\|-+ ")
ADVICE = "give export_text decimals=17 or more"


def view(text: str, table: Table, recipe: Recipe) -> View:
    """A leaf has a line of its own, below its condition."""
    if "truncated branch" in text:
        raise PureTreeError("the printed tree is cut short; give export_text a larger max_depth")
    if "<= -inf" in text:
        raise PureTreeError("export_text does not print sets of categories; audit the fitted tree")
    check_task(is_regressor := "- value: [" in text, recipe)
    deviation = as_numbers(table).class_weights.deviation if is_regressor else 0
    if table.source.has_blanks:
        raise PureTreeError("export_text does not say where blanks go; audit the fitted tree")
    names = [column.name for column in table.columns]
    seen, lines = in_float32(table, names), [Line(-1, "")]
    for bars, rest in re.findall(r"(?m)^([| ]*)\|-+ (.*)", text):
        if leaf := re.fullmatch(r"(?:weights: \[.*?\] )?class: (.*)", rest):
            # A tree of one class prints it as 0, whatever it is.
            label = (
                value_printed_as(leaf[1], table.classes) if table.classes[1:] else table.classes[0]
            )
            lines[-1] = lines[-1]._replace(label=label)
        elif leaf := re.fullmatch(r"value: \[(.*)\]", rest):
            mean = estimate(leaf[1], _last_place(leaf[1]), deviation, ADVICE)
            lines[-1] = lines[-1]._replace(label=mean)
        else:
            lines.append(Line(bars.count("|"), rest))
    root = assemble(lines[1:], seen, _test) if lines[1:] else lines[0].label
    notes = ("values are compared as float32, as scikit-learn sees them",)
    return View(
        root,
        seen,
        recipe,
        notes=notes,
        hides_its_limits=True,
        library=sorting_library(seen, recipe),
    )


def _test(conditions: Sequence[str], rows: Table) -> tuple[Test, Sequence[int]]:
    unnamed = [f"feature_{n}" for n in range(len(rows.columns))]
    column, _, value = column_and_rest(conditions[0], rows, (" <= ",), unnamed)
    refuse_if_rounded(value, _last_place(value), rows.values(column.name), ADVICE)
    return cut_at(column, value), (0, 1)


def _last_place(text: str) -> int:
    return int(number(text).as_tuple().exponent)
