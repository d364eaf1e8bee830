"""The tests of categorical columns that could win, from one count of every category's classes."""

from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from puretree.algorithms.c45 import two_heavy_categories
from puretree.algorithms.subsets import (
    every_side,
    must_try_all,
    orderings,
    subset,
    two_sets,
)
from puretree.data.arrays import Array, Floats, Ints
from puretree.data.columns import Column
from puretree.data.ties import TOLERANCE
from puretree.data.values import Value
from puretree.fast.estimates import Criterion
from puretree.fast.node import Node
from puretree.textbook.impurity import Weights
from puretree.textbook.questions import Multiway, Test, each_category
from puretree.textbook.recipe import Candidate

KNOWN = each_category, two_sets, two_heavy_categories

type Sums = dict[Value, list[float]]


class Counted(NamedTuple):
    """The categories of some columns, end to end. Each column begins with an empty slot."""

    slots: Ints  # Each category's code, plus its column's first slot, plus one.
    sums: Array  # With categories along the second axis.
    starts: Ints

    def tally(self, i: int, column: Column) -> Sums:
        """The sums of each category that is present in one of the columns."""
        own = slice(self.starts.item(i), self.starts.item(i + 1))
        slots, lines = self.slots[own].tolist(), self.sums[:, own].T.astype(float).tolist()
        categories, first = column.categories, slots[0] + 1
        return {categories[slot - first]: sums for slot, sums in zip(slots, lines) if any(sums)}


def category_tests(
    node: Node, positions: Ints, found: dict[int, list[Candidate]]
) -> dict[int, list[Candidate]]:
    """A shortlist by the columns' position, with these categorical columns added to it."""
    best, leader = max(((c.gain, -p) for p in found for c in found[p]), default=(-np.inf, 0))
    for _, position, hoped, counted, i in _prospects(node, positions):
        if hoped == -np.inf or hoped < best * node.scale - node.margin:
            break
        if position > -leader and hoped <= best * node.scale + node.tie:
            continue
        found[position] = _scored(node, position, counted.tally(i, node.table.columns[position]))
        best, leader = max([(best, leader), *((c.gain, -position) for c in found[position])])
    return found


def _prospects(node: Node, positions: Ints) -> list[tuple[float, int, float, Counted, int]]:
    """Each column with the most mass that it could remove, the most promising first.

    No way of grouping a column's categories removes more than giving each its own branch.
    """
    found: list[tuple[float, int, float, Counted, int]] = []
    for some, codes in node.codes(positions):
        counted = count(node, some, codes)
        if node.winners_only and (criterion := node.criterion):
            sums, starts = node.for_estimates(counted.sums), counted.starts[:-1]
            known = np.add.reduceat(sums, starts, axis=1)
            hopes = criterion.mass(known) - np.add.reduceat(criterion.mass(sums), starts)
        else:
            n_present = np.add.reduceat(counted.sums.any(axis=0), counted.starts[:-1])
            hopes = np.where(n_present > 1, np.inf, -np.inf)
        # Adding a large number rounds the noise away, so tied columns keep their order.
        keys = (-1024 * node.total - hopes).tolist()
        found += zip(keys, some.tolist(), hopes.tolist(), repeat(counted), range(len(some)))
    return sorted(found)


def count(node: Node, positions: Ints, codes: Ints) -> Counted:
    """Count the classes of every category of some columns."""
    table, n_classes = node.table, len(node.table.class_weights)
    starts = np.zeros(len(positions) + 1, dtype=np.intp)
    np.add.accumulate(table.source.n_values[positions] + 1, out=starts[1:])
    cells, slots = codes + (starts[:-1, None] + 1), np.arange(starts[-1])
    first = starts
    if len(slots) * n_classes > 4 * codes.size + 2_000:  # Most categories are absent.
        slots = np.union1d(cells, starts[:-1])
        cells, first = slots.searchsorted(cells), slots.searchsorted(starts)
    sums = node.sums(cells, len(slots))
    if node.has_blanks:
        sums[:, first[:-1]] = 0
    return Counted(slots, sums, first)


def _scored(node: Node, position: int, tally: Sums) -> list[Candidate]:
    column, recipe = node.table.columns[position], node.recipe
    if len(tally) < 2:
        return []
    if recipe.categorical is two_sets and node.criterion:
        tests, n_tried = _best_subsets(node, node.criterion, column, tally)
    elif recipe.categorical is two_sets:
        n_tried = len(tests := two_sets(node.table, column.name, recipe.min_leaf))
    else:
        least = recipe.min_leaf - TOLERANCE * node.weight
        n_heavy = sum([sum(node.weights_from(sums)) >= least for sums in tally.values()])
        if n_heavy < (len(tally) if recipe.categorical is each_category else 2):
            return []
        tests, n_tried = [Multiway(column.name, column.categories)], 1
    return [node.score(test, _parts(node, column, test, tally), n_tried) for test in tests]


def _parts(node: Node, column: Column, test: Test, tally: Sums) -> tuple[Weights, ...]:
    """The class weights on each branch that gets any."""
    if isinstance(test, Multiway) and test.values is column.categories:
        return tuple(map(node.weights_from, tally.values()))
    groups: dict[int, list[list[float]]] = {}
    for value, weights in tally.items():
        if (branch := test.branch(value)) is not None:
            groups.setdefault(branch, []).append(weights)
    return tuple(node.weights_from([*map(sum, zip(*groups[b]))]) for b in sorted(groups))


def _best_subsets(
    node: Node, criterion: Criterion, column: Column, counted: Sums
) -> tuple[list[Test], int]:
    """Those of `two_sets` that come near its best, and how many it has."""
    table, values = node.table, list(counted)
    tally = {value: node.weights_from(sums) for value, sums in counted.items()}
    least = node.recipe.min_leaf
    # The last line is each category's weight, and the others are for the estimate.
    sums = node.for_estimates(np.array(list(counted.values())).T)
    lines = np.vstack((sums, [sum(weights) for weights in tally.values()]))
    if try_all := must_try_all(column, tally, table, least):
        inside = _memberships(len(values))
        one, other = lines @ inside, lines @ (1 - inside)
    else:
        place = {value: i for i, value in enumerate(values)}
        orders = list(orderings(column, tally, table))
        ordered = lines[:, [[place[value] for value in order] for order in orders]]
        one = ordered[:, :, :-1].cumsum(axis=2).reshape(len(lines), -1)
        other = ordered[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1].reshape(len(lines), -1)
    allowed = np.minimum(one[-1], other[-1]) >= least - TOLERANCE * node.weight
    left = np.where(allowed, criterion.mass(one[:-1]) + criterion.mass(other[:-1]), np.inf)
    lowest, tests = left.item(left.argmin()), list[Test]()
    for number in (allowed & (left <= lowest + node.margin)).nonzero()[0].tolist():
        if try_all:
            side = [value for value, is_in in zip(values, inside[:, number]) if is_in]
        else:
            ordering, cut = divmod(number, len(values) - 1)
            side = orders[ordering][: cut + 1]
        tests.append(subset(column, tally, side))
        if len(tests) == 1 and left[number] <= lowest + node.tie:
            break
    return tests, int(np.count_nonzero(allowed))


@cache
def _memberships(n_values: int) -> Floats:
    """Categories by divisions: 1 where `every_side` holds the category."""
    sides = every_side(list(range(n_values)))
    return np.array([[value in side for value in range(n_values)] for side in sides], float).T
