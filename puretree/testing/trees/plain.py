"""What every reader gives: a tree of forks, and the table as the tree's learner saw it."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve

from puretree.data.arrays import Floats
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.trees.forms import MISSING, Fork, open_node
from puretree.textbook.questions import Threshold
from puretree.textbook.recipe import Recipe

AS_REGRESSION = "it is a regression tree; judge it as REGRESSION, or with --algorithm regression"
AS_CLASSES = "it predicts classes; judge it by a recipe such as CART, or with --algorithm cart"
FLOAT32 = 2.0**-22  # A few roundings to float32, as a share of the number.


class View(NamedTuple):
    """What to audit in place of another library's tree."""

    root: Any
    table: Table
    recipe: Recipe
    pruned: bool = False
    notes: tuple[str, ...] = ()
    hides_its_limits: bool = False
    tolerance: float = 0.0  # The least that its library's scores need.
    splits_pure_nodes: bool = False
    may_fall_short: bool = False  # Its library does not claim to try every test.


def check_task(predicts_numbers: bool, recipe: Recipe) -> None:
    """Refuse a tree of numbers under a recipe for classes, and the reverse."""
    if predicts_numbers == recipe.kind.has_classes:
        raise PureTreeError(AS_REGRESSION if predicts_numbers else AS_CLASSES)


def with_columns(table: Table, columns: Mapping[str, Any]) -> Table:
    """The same labels and weights, with other columns."""
    return Table.from_columns(columns, table.labels, table.weights, table.classes or None)


def in_float32(table: Table, names: Iterable[str]) -> Table:
    """Some numeric columns, rounded as a learner that works in float32 rounds them."""
    return with_columns(table, {name: as_float32(name, table) for name in names})


def as_float32(name: str, table: Table) -> Any:
    """One column, with NaN for a blank."""
    values = table.column(name)
    if not all(isinstance(value, int | float | None) for value in values):
        raise PureTreeError(
            f"column {name!r} is not numbers; give the table that the tree was fitted on"
        )
    return to_float32(values)


def to_float32(values: Any) -> Floats:
    """Numbers after a trip through float32."""
    with np.errstate(over="ignore"):
        return np.array(values, dtype=float).astype(np.float32).astype(float)


def with_blanks_to_one_side(view: View) -> View:
    """For a tree whose nodes send all the blanks to whichever side scores better.

    A column with blanks is seen as two: one where they are the lowest value, and one where they
    are the highest.
    """
    table, columns = view.table, {}
    described = {column.name: column for column in table.columns}
    gappy = [name for name in described if table.source[name].has_blanks]
    for name, cells in table.to_columns().items():
        if name not in gappy:
            columns[name] = cells
        elif described[name].kind != "numeric":
            raise PureTreeError(f"blanks go to one side, but {name!r} has no order to put them in")
        else:
            for side, end in ("low", -math.inf), ("high", math.inf):
                columns[f"{name} (blanks {side})"] = [end if x is None else x for x in cells]

    def renamed(node: Any) -> Any:
        fork = node if node is MISSING else open_node(node, described)
        if not isinstance(fork, Fork):
            return fork
        test = fork.test
        if test.column in gappy:
            if fork.blanks is None or not isinstance(test, Threshold):
                raise PureTreeError(f"the test {test} does not say where blanks go, as others do")
            test = evolve(test, column=f"{test.column} (blanks {('low', 'high')[fork.blanks]})")
        return Fork(test, list(map(renamed, fork.children)))

    return view._replace(root=renamed(view.root), table=with_columns(table, columns))
