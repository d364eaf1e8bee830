"""What each test removes of the absolute error, which no running sum can tell."""

from collections.abc import Sequence
from heapq import heappop, heappop_max, heappush, heappush_max
from itertools import compress, repeat
from math import inf

import numpy as np

from puretree.algorithms.subsets import MOST_TO_TRY_ALL, subset
from puretree.data.arrays import Bools, Floats, Ints, slices
from puretree.data.columns import BLANK
from puretree.data.ties import TOLERANCE
from puretree.fast.batch import MOST_CELLS, Batch, Found, Lines, NumberBatch, Sums
from puretree.fast.categories import memberships
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Candidate
from puretree.textbook.splitting import gain, scored_tests

MOST_HALVINGS = 200  # They take about as long as working through a long line.


class MedianBatch(NumberBatch):
    """Sums do not give a median, so the few tests that are kept go to the definition."""

    most_for_ties = inf  # Whole stretches of cuts tie, and the estimates are sharp at any size.

    def score(self, node: int, test: Test, parts: Sequence[Sums], n_tried: int) -> Candidate:
        sizes = tuple(self.units[node] * sums[0] for sums in parts)
        return Candidate(test, gain(self.tables[node], test, self.recipe.impurity), sizes, n_tried)


def distances_removed(batch: MedianBatch, lines: Lines, is_cut: Bools, reached: Floats) -> Floats:
    """Lines by rows: the mass that a cut after each row removes, or less if it cannot win.

    Leaving a block's rows out of both sides can only lower the error, which bounds its cuts. So
    halve the most promising block again and again, until no block could hold a winner. A line
    that takes too many halvings, as one of noise does, is worked through row by row.
    """
    removed, firsts = np.full(lines.y.shape, -1.0), (lines.codes == BLANK).sum(axis=1).tolist()

    def rows(line: int, start: int, end: int) -> tuple[Floats, Floats | None]:
        where = line, slice(start, end)
        return lines.y[where], None if lines.shares is None else lines.shares[where]

    cuts, wholes = [line.nonzero()[0] for line in is_cut], dict[int, float]()
    halvings = [min(MOST_HALVINGS, batch.width // 8)] * len(cuts)
    best = reached.tolist() if batch.winners_only else [0.0] * len(cuts)
    # A block: less its bound, its line, its range of cuts, and the errors before and after it.
    blocks = [(-np.inf, line, 0, len(own), 0.0, 0.0) for line, own in enumerate(cuts) if len(own)]
    while blocks:
        bound, line, start, end, before, after = heappop(blocks)
        node, first = lines.nodes.item(line), firsts[line]
        rivals = node if batch.winners_only else line
        if start == end or halvings[line] < 0 or -bound < best[rivals] - batch.margins.item(node):
            continue
        halvings[line] -= 1
        if halvings[line] < 0:
            removed[line, first:-1] = _row_by_row(*rows(line, first, batch.width))
            best[rivals] = max(best[rivals], removed[line].take(cuts[line]).max())
            continue
        if line not in wholes:
            wholes[line] = least_error(*rows(line, first, batch.width))
        row, whole = cuts[line].item(middle := (start + end) // 2), wholes[line]
        below = least_error(*rows(line, first, row + 1))
        above = least_error(*rows(line, row + 1, batch.width))
        removed[line, row] = own = whole - below - above
        best[rivals] = max(best[rivals], own)
        heappush(blocks, (before + above - whole, line, start, middle, before, above))
        heappush(blocks, (below + after - whole, line, middle + 1, end, below, after))
    return removed


def _row_by_row(y: Floats, shares: Floats | None) -> list[float]:
    rows = list(zip(y.tolist(), repeat(1.0) if shares is None else shares.tolist()))
    below, above = running_errors(rows), running_errors(rows[:0:-1])
    return [below[-1] - one - other for one, other in zip(below, reversed(above))]


def running_errors(rows: list[tuple[float, float]]) -> list[float]:
    """The least error of the first value, the first two, and so on, given each with its weight.

    >>> running_errors([(0, 1), (6, 1), (6, 1), (16, 3)])
    [0.0, 6.0, 6.0, 36.0]
    """
    low, high = list[tuple[float, float]](), list[tuple[float, float]]()  # The median tops `low`.
    errors, excess, total = [], 0.0, 0.0  # Each is `low`'s less `high`'s: of weights, and of sums.
    for row in rows:
        value, weight = row
        if low and value > low[0][0]:
            heappush(high, row)
            excess, total = excess - weight, total - weight * value
        else:
            heappush_max(low, row)
            excess, total = excess + weight, total + weight * value
        while high and excess < 0:
            heappush_max(low, row := heappop(high))
            excess, total = excess + 2 * row[1], total + 2 * row[1] * row[0]
        while excess > 2 * low[0][1] and len(low) > 1:
            heappush(high, row := heappop_max(low))
            excess, total = excess - 2 * row[1], total - 2 * row[1] * row[0]
        errors.append(low[0][0] * excess - total)
    return errors


def least_error(y: Floats, shares: Floats | None) -> float:
    """The summed distance of some numbers from their median."""
    if shares is None:
        parted = np.partition(y, half := len(y) // 2)
        return float(np.add.reduce(parted[len(y) - half :]) - np.add.reduce(parted[:half]))
    order = y.argsort()
    up_to = shares.take(order).cumsum()
    return float(abs(y - y.item(order.item(up_to.searchsorted(up_to.item(-1) / 2)))) @ shares)


def set_tests(batch: Batch, positions: Ints, found: Found) -> None:
    """Add the shortlist of some categorical columns to each node's, for `two_sets`."""
    for node, (table, own) in enumerate(zip(batch.tables, found)):
        answers, picks = np.unique(batch.y[node, : len(table)], return_inverse=True)
        shares = table.weights / batch.units[node]
        for position in positions.tolist():
            column, codes = table.columns[position], batch.source.codes[position].take(table.rows)
            present = np.unique(codes[is_known := codes != BLANK])
            if column.ordered or len(present) > MOST_TO_TRY_ALL:  # Then there are few tests.
                own[position] = scored_tests(table, column.name, batch.recipe)
            elif len(present) > 1:
                cells = present.searchsorted(codes[is_known]) * len(answers) + picks[is_known]
                weights = np.bincount(cells, shares[is_known], len(present) * len(answers))
                weights = weights.reshape(len(present), -1)
                values = [column.categories[code] for code in present.tolist()]
                tally = dict(zip(values, weights.sum(axis=1, keepdims=True).tolist()))
                bar = _bar(batch, node, own, position) if batch.winners_only else -inf
                sides, n_tried = _best_sides(batch, node, weights, answers, bar)
                tests = [subset(column, tally, list(compress(values, side))) for side in sides]
                own[position] = [
                    Candidate(t, gain(table, t, batch.recipe.impurity), table.sizes(t), n_tried)
                    for t in tests
                ]


def _bar(batch: Batch, node: int, own: dict[int, list[Candidate]], position: int) -> float:
    """The mass that a column must remove: more than earlier ones, and about as much as later."""
    scale, ahead, behind = batch.scales.item(node), batch.ties.item(node), -batch.margins.item(node)
    bars = (c.gain * scale + (ahead if p < position else behind) for p in own for c in own[p])
    return float(max(bars, default=-inf))


def _best_sides(
    batch: Batch, node: int, weights: Floats, answers: Floats, bar: float
) -> tuple[Floats, int]:
    """The divisions that could win, and how many are allowed. `weights` is categories by answers.

    For any one answer, the errors of categories add up. A set's own error is the least such sum.
    """
    up_to, sums = weights.cumsum(axis=1), (weights * answers).cumsum(axis=1)
    errors = answers * (2 * up_to - up_to[:, -1:]) - (2 * sums - sums[:, -1:])
    whole = errors.sum(axis=0).min()
    if whole - errors.min(axis=1).sum() < bar:  # Not even a branch for each would win.
        return errors[:0], 0
    sides = memberships(len(weights)).T
    both = np.stack((sides, 1 - sides))
    pieces = slices(len(sides), MOST_CELLS // len(answers))
    removed = whole - np.hstack([(both[:, some] @ errors).min(axis=2) for some in pieces]).sum(0)
    least = batch.recipe.min_leaf / batch.units[node] - TOLERANCE * batch.totals[node]
    is_allowed = (both @ up_to[:, -1]).min(axis=0) >= least
    best = removed.max(where=is_allowed, initial=-inf)
    near = (is_allowed & (removed >= best - batch.margins[node]) & (best >= bar)).nonzero()[0]
    first_wins = len(near) and removed[near[0]] >= best - batch.ties[node]
    return sides[near[:1] if first_wins else near], int(is_allowed.sum())
