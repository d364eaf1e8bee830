"""What every reader gives: a tree of forks, and the table as the tree's learner saw it."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve

from puretree.algorithms.subsets import two_sets
from puretree.data.arrays import Floats
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.testing.trees.forms import MISSING, Fork, one_side, open_node
from puretree.textbook.questions import Multiway, Test, Threshold, heavy_enough
from puretree.textbook.recipe import Recipe, Tests

AS_REGRESSION = "it is a regression tree; judge it as REGRESSION, or with --algorithm regression"
AS_CLASSES = "it predicts classes; judge it by a recipe such as CART, or with --algorithm cart"
FLOAT32 = 2.0**-22  # A few roundings to float32, as a share of the number.


class Library(NamedTuple):
    """How a library is known to search. What follows from that is a shortfall, and not a fault."""

    offers: Mapping[str, Tests] = frozendict()  # The recipe's fields, where it tries fewer tests.
    splits_pure_nodes: bool = False  # Rounding can make equal numbers seem to vary.
    tolerance: float = 0.0  # The least that its scores need.


class View(NamedTuple):
    """What to audit in place of another library's tree."""

    root: Any
    table: Table
    recipe: Recipe
    pruned: bool = False
    notes: tuple[str, ...] = ()
    hides_its_limits: bool = False
    library: Library = Library()


def cuts_in_order(table: Table, column: str, min_leaf: float) -> list[Test]:
    """The sets of categories that a library surely tries: cuts in their order by the target.

    With a least leaf the best set may be none of these. Categories that tie may be in any order,
    so no cut parts them.
    """
    parts, _ = table.group(each := Multiway(column, table.categories(column)))
    tally = {value: part.class_weights for value, part in zip(each.values, parts) if len(part)}
    ranks = next(table.kind.rankings(tally, table.class_weights))
    cuts = [low for low, high in pairwise(sorted(ranks.values())) if high - low > FLOAT32]
    sides = [[value for value in ranks if ranks[value] <= cut] for cut in cuts]
    tests: list[Test] = [one_side(table.source[column].column, side) for side in sides]
    return heavy_enough(table, tests, min_leaf)


def sorting_library(table: Table, recipe: Recipe, tolerance: float = 0.0) -> Library:
    """One that tries every threshold, and sorts categories, as scikit-learn, rpart and YDF do."""
    table = recipe.kind.read(table)
    has_sets = recipe.categorical is two_sets and len(table.source.categorical)
    sorts = has_sets and table.kind.one_ranking_is_enough(table.class_weights)
    offers = {"categorical": cuts_in_order} if sorts else {}
    return Library(offers, not recipe.kind.has_classes, tolerance)


def check_task(predicts_numbers: bool, recipe: Recipe) -> None:
    """Refuse a tree of numbers under a recipe for classes, and the reverse."""
    if predicts_numbers == recipe.kind.has_classes:
        raise PureTreeError(AS_REGRESSION if predicts_numbers else AS_CLASSES)


def with_columns(table: Table, columns: Mapping[str, Any], coded: Iterable[str] = ()) -> Table:
    """The same labels and weights, with other columns. The `coded` ones hold categories."""
    classes = table.classes or None
    return Table.from_columns(columns, table.labels, table.weights, classes, categorical=[*coded])


def in_float32(table: Table, names: Iterable[str], coded: Collection[str] = ()) -> Table:
    """Some columns, with numbers rounded as a learner that works in float32 rounds them."""
    columns = {n: table.column(n) if n in coded else as_float32(n, table) for n in names}
    return with_columns(table, columns, coded)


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

    coded = filter(table.is_categorical, described)
    return view._replace(root=renamed(view.root), table=with_columns(table, columns, coded))
