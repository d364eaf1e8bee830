"""The tests of categorical columns that could win, from one count of every category's classes."""

from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from puretree.data.columns import Column
from puretree.fast.estimates import Criterion
from puretree.fast.node import Node
from puretree.impurity import Weights
from puretree.questions import Multiway, Test, each_category
from puretree.recipe import Candidate
from puretree.subsets import Subset, Tally, every_side, must_try_all, orderings, subset, two_sets
from puretree.support.arrays import Array, Floats, Ints
from puretree.ties import TOLERANCE


class Counted(NamedTuple):
    """The categories of some columns, end to end. Each column begins with an empty slot."""

    slots: Ints  # Each category's code, plus its column's first slot, plus one.
    weights: Array  # Classes by categories.
    starts: Ints

    def tally(self, i: int, column: Column) -> Tally:
        """The class weights of each category that is present in one of the columns."""
        own = slice(self.starts.item(i), self.starts.item(i + 1))
        slots, lines = self.slots[own].tolist(), self.weights[:, own].T.astype(float).tolist()
        return {
            column.categories[slot - slots[0] - 1]: tuple(weights)
            for slot, weights in zip(slots, lines)
            if any(weights)
        }


def category_tests(
    node: Node, positions: Ints, found: dict[int, list[Candidate]]
) -> dict[int, list[Candidate]]:
    """A shortlist by the columns' position, with these categorical columns added to it."""
    best, leader = max(((c.gain, -p) for p in found for c in found[p]), default=(-np.inf, 0))
    for _, position, hoped, counted, i in _prospects(node, positions):
        if hoped < best * node.total - node.margin:
            break
        if position > -leader and hoped <= best * node.total + node.tie:
            continue
        found[position] = _scored(node, position, counted.tally(i, node.table.columns[position]))
        best, leader = max([(best, leader), *((c.gain, -position) for c in found[position])])
    return found


def _prospects(node: Node, positions: Ints) -> list[tuple[float, int, float, Counted, int]]:
    """Each column with the most mass that it could remove, the most promising first.

    No way of grouping a column's categories removes more than giving each its own branch.
    """
    is_bounded = node.winners_only and node.recipe.categorical in (each_category, two_sets)
    found: list[tuple[float, int, float, Counted, int]] = []
    for some, codes in node.codes(positions):
        counted = count(node, some, codes)
        weights, starts = counted.weights, counted.starts[:-1]
        if is_bounded and (criterion := node.criterion):
            weights = weights[node.classes] if len(weights) > 2 else weights
            if node.number is not np.intp:
                weights = weights * (node.total / node.weight)
            known = np.add.reduceat(weights, starts, axis=1)
            hopes = criterion.mass(known) - np.add.reduceat(criterion.mass(weights), starts)
        else:
            hopes = np.full(len(some), np.inf)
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
    cells += node.y * len(slots)
    each = None if table.row_weights is None else np.tile(table.row_weights, len(positions))
    weights = np.bincount(cells.ravel(), each, n_classes * len(slots)).reshape(n_classes, -1)
    if node.has_blanks:
        weights[:, first[:-1]] = 0
    return Counted(slots, weights, first)


def _scored(node: Node, position: int, tally: Tally) -> list[Candidate]:
    column, recipe = node.table.columns[position], node.recipe
    if len(tally) < 2:
        return []
    if recipe.categorical is two_sets and node.criterion:
        tests, n_tried = _best_subsets(node, node.criterion, column, tally)
    elif recipe.categorical is each_category and not recipe.least_weight(node.table, column.name):
        return [node.score(Multiway(column.name, column.categories), list(tally.values()), 1)]
    else:
        n_tried = len(tests := list(recipe.tests(node.table, column.name)))
        if not all(isinstance(t, Multiway | Subset) and t.column == column.name for t in tests):
            return node.counted_afresh(position)
    return [node.score(test, _parts(test, tally), n_tried) for test in tests]


def _parts(test: Test, tally: Tally) -> list[Weights]:
    """The class weights on each branch that gets any."""
    groups: dict[int, list[Weights]] = {}
    for value, weights in tally.items():
        if (branch := test.branch(value)) is not None:
            groups.setdefault(branch, []).append(weights)
    return [tuple(map(sum, zip(*groups[branch]))) for branch in sorted(groups)]


def _best_subsets(
    node: Node, criterion: Criterion, column: Column, tally: Tally
) -> tuple[list[Test], int]:
    """Those of `two_sets` that come near its best, and how many it has."""
    table, values = node.table, list(tally)
    least = node.recipe.least_weight(table, column.name)
    weights = np.array(list(tally.values())).T[node.classes] / node.weight
    if try_all := must_try_all(tally, table, least):
        inside = _memberships(len(values))
        one, other = weights @ inside, weights @ (1 - inside)
    else:
        place = {value: i for i, value in enumerate(values)}
        orders = list(orderings(tally, table))
        running = weights[:, [[place[value] for value in order] for order in orders]].cumsum(axis=2)
        one = running[:, :, :-1].reshape(len(weights), -1)
        other = (running[:, :, -1:] - running[:, :, :-1]).reshape(len(weights), -1)
    left = criterion.mass(one) + criterion.mass(other)
    if least:
        lighter = np.minimum(one.sum(axis=0), other.sum(axis=0))
        left[lighter < least / node.weight - TOLERANCE] = np.inf
    allowed = left < np.inf
    tests: list[Test] = []
    for number in (allowed & (left <= left.min() + node.margin / node.total)).nonzero()[0].tolist():
        if try_all:
            side = [value for value, is_in in zip(values, inside[:, number]) if is_in]
        else:
            ordering, cut = divmod(number, len(values) - 1)
            side = orders[ordering][: cut + 1]
        tests.append(subset(column, tally, side))
        if len(tests) == 1 and left[number] <= left.min() + node.tie / node.total:
            break
    return tests, int(np.count_nonzero(allowed))


@cache
def _memberships(n_values: int) -> Floats:
    """Categories by divisions: 1 where `every_side` holds the category."""
    sides = every_side(list(range(n_values)))
    return np.array([[value in side for value in range(n_values)] for side in sides], float).T
