"""The tests of categorical columns that could win, from one count of every category's classes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from puretree.algorithms.c45 import two_heavy_categories
from puretree.algorithms.subsets import every_side, must_try_all, orderings, subset, two_sets
from puretree.data.arrays import Array, Floats, Ints
from puretree.data.columns import Column
from puretree.data.ties import TOLERANCE
from puretree.data.values import Value
from puretree.fast.batch import Batch, Found, Sums
from puretree.fast.estimates import Criterion
from puretree.textbook.questions import Multiway, Test, each_category
from puretree.textbook.recipe import Candidate

KNOWN = each_category, two_sets, two_heavy_categories

type Tally = dict[Value, Sums]


class Counted(NamedTuple):
    """The categories that are present at each node in each of some columns, line after line."""

    codes: list[int]
    sums: Array  # With the categories along the second axis.
    starts: Ints  # Of each line, and then the end of the last.

    def tally(self, line: int, column: Column) -> Tally:
        """The sums of each category in one line."""
        own = slice(self.starts.item(line), self.starts.item(line + 1))
        values = map(column.categories.__getitem__, self.codes[own])
        return dict(zip(values, self.sums[:, own].T.tolist()))


def category_tests(batch: Batch, positions: Ints, found: Found) -> None:
    """Add the shortlist of some categorical columns to each node's, the most promising first."""
    scales, margins, ties = batch.scales.tolist(), batch.margins.tolist(), batch.ties.tolist()
    # Each node's best gain so far, and less the position of the first column that has it.
    leaders = [
        max(((c.gain, -p) for p in own for c in own[p]), default=(-np.inf, 0)) for own in found
    ]
    for some, codes in batch.codes(positions):
        counted = count(batch, some, codes)
        hopes = _hopes(batch, counted).reshape(-1, len(some))
        # Adding a large number rounds the noise away, so tied columns keep their order.
        orders = (-1024 * batch.totals[:, None] - hopes).argsort(kind="stable").tolist()
        for node, (order, own) in enumerate(zip(orders, hopes.tolist())):
            for i in order:
                (best, leader), position = leaders[node], some.item(i)
                if own[i] == -np.inf or own[i] < best * scales[node] - margins[node]:
                    break
                if position > -leader and own[i] <= best * scales[node] + ties[node]:
                    continue
                column = batch.source.columns[position]
                tally = counted.tally(node * len(some) + i, column)
                found[node][position] = scored = _scored(batch, node, column, tally)
                leaders[node] = max([leaders[node], *[(c.gain, -position) for c in scored]])


def count(batch: Batch, positions: Ints, codes: Ints) -> Counted:
    """Sum up every category of some columns. A line's first slot takes its blanks."""
    widths = np.tile(batch.source.n_values[positions] + 1, len(codes))
    firsts = np.concatenate(([0], widths.cumsum()))
    cells = codes + (firsts[:-1] + 1).reshape(len(codes), -1, 1)
    if firsts[-1] > 8 * codes.size + 2_000:  # Most categories are absent.
        slots = np.unique(cells)
        cells = slots.searchsorted(cells)
    else:
        slots = np.arange(firsts[-1])
    shares = None if batch.shares is None else batch.shares[:, None]
    sums = batch.sums(cells, batch.y[:, None], shares, len(slots))
    present = sums.any(axis=0).nonzero()[0]
    lines = firsts.searchsorted(slots[present], "right") - 1
    own = slots[present] - firsts[lines] - 1
    is_known = own >= 0
    starts = lines[is_known].searchsorted(np.arange(len(firsts)))
    return Counted(own[is_known].tolist(), sums[:, present[is_known]], starts)


def _hopes(batch: Batch, counted: Counted) -> Floats:
    """No way of grouping a line's categories removes more mass than a branch for each."""
    n_present = np.diff(counted.starts)
    hopes = np.where(n_present > 1, np.inf, -np.inf)
    if batch.winners_only and (criterion := batch.criterion) and len(counted.codes):
        sums = counted.sums if batch.is_whole else counted.sums.astype(float)
        starts = counted.starts[:-1][filled := n_present > 0]
        known = criterion.mass(np.add.reduceat(sums, starts, axis=1))
        hopes[filled] = np.minimum(
            hopes[filled], known - np.add.reduceat(criterion.mass(sums), starts)
        )
    return hopes


def _scored(batch: Batch, node: int, column: Column, tally: Tally) -> list[Candidate]:
    recipe, table = batch.recipe, batch.tables[node]
    if recipe.categorical is not two_sets:
        parts, least = list(tally.values()), recipe.min_leaf - TOLERANCE * table.weight
        scored = batch.score(node, Multiway(column.name, column.categories), parts, 1)
        n_heavy = len([size for size in scored.sizes if size >= least])
        return (
            [scored]
            if n_heavy >= (len(parts) if recipe.categorical is each_category else 2)
            else []
        )
    if batch.criterion:
        tests, n_tried = _best_subsets(batch, node, batch.criterion, column, tally)
    else:
        n_tried = len(tests := two_sets(table, column.name, recipe.min_leaf))
    return [batch.score(node, test, _sides(test, tally), n_tried) for test in tests]


def _sides(test: Test, tally: Tally) -> Sequence[Sums]:
    first = set(test.first)  # type: ignore[attr-defined]
    sides = (
        [s for value, s in tally.items() if (value in first) == side] for side in (True, False)
    )
    return [[*map(sum, zip(*side))] for side in sides]


def _best_subsets(
    batch: Batch, node: int, criterion: Criterion, column: Column, counted: Tally
) -> tuple[list[Test], int]:
    """Those of `two_sets` that come near its best, and how many it has."""
    table, values, least = batch.tables[node], list(counted), batch.recipe.min_leaf
    tally = dict(zip(values, batch.weights_from(node, list(counted.values()))))
    # The last line is each category's weight, and the others are for the estimate.
    lines = np.array(
        [[*sums, sum(weights)] for sums, weights in zip(counted.values(), tally.values())]
    ).T
    if try_all := must_try_all(column, tally, table, least):
        inside = memberships(len(values))
        one, other = lines @ inside, lines @ (1 - inside)
    else:
        place = {value: i for i, value in enumerate(values)}
        orders = list(orderings(column, tally, table))
        ordered = lines[:, [[place[value] for value in order] for order in orders]]
        one = ordered[:, :, :-1].cumsum(axis=2).reshape(len(lines), -1)
        other = ordered[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1].reshape(len(lines), -1)
    allowed = np.minimum(one[-1], other[-1]) >= least - TOLERANCE * table.weight
    left = np.where(allowed, criterion.mass(one[:-1]) + criterion.mass(other[:-1]), np.inf)
    lowest, tests = left.item(left.argmin()), list[Test]()
    for number in (allowed & (left <= lowest + batch.margins[node])).nonzero()[0].tolist():
        if try_all:
            side = [value for value, is_in in zip(values, inside[:, number]) if is_in]
        else:
            ordering, cut = divmod(number, len(values) - 1)
            side = orders[ordering][: cut + 1]
        tests.append(subset(column, tally, side))
        if len(tests) == 1 and left[number] <= lowest + batch.ties[node]:
            break
    return tests, int(np.count_nonzero(allowed))


@cache
def memberships(n_values: int) -> Floats:
    """Categories by divisions: 1 where `every_side` holds the category."""
    sides = every_side(list(range(n_values)))
    return np.array([[value in side for value in range(n_values)] for side in sides], float).T
