"""The thresholds that could be their column's best, found in one pass over each sorted column."""

from math import ceil
from operator import sub
from typing import Any

import numpy as np

from puretree.algorithms.c45 import heavy_midpoints, least_weight
from puretree.data.arrays import Bools, Ints
from puretree.data.columns import BLANK
from puretree.data.ties import TOLERANCE
from puretree.data.values import midpoint
from puretree.fast.bounds import bounds
from puretree.fast.node import Node
from puretree.fast.sweep import Sorted, in_order, mass_removed
from puretree.textbook.impurity import Weights
from puretree.textbook.questions import Threshold
from puretree.textbook.recipe import Candidate

FEWEST_TO_BOUND = 5_000  # Cells. With fewer, a bound costs more than it saves.


def threshold_tests(node: Node, positions: Ints) -> dict[int, list[Candidate]]:
    """The shortlist for some numeric columns, by their position."""
    found: dict[int, list[Candidate]] = {}
    best = 0.0  # If only the winner counts: the most mass that a cut is known to remove.
    for some, codes in node.codes(positions):
        rows = in_order(node, codes)
        is_cut = allowed_cuts(node, some, rows)
        can_bound = codes.size >= FEWEST_TO_BOUND and min(len(positions), len(node.classes)) > 1
        if node.criterion and node.winners_only and can_bound:
            reached, hoped = bounds(node, node.criterion, rows, is_cut)
            best = max(best, reached)
            if not len(live := (hoped >= best - node.margin).nonzero()[0]):
                continue
            some, codes, rows, is_cut = some[live], codes[live], rows.only(live), is_cut[live]
        places, best = near_the_best(node, rows, is_cut, best)
        cuts: dict[int, list[int]] = {}
        for place in places:
            cuts.setdefault(place // len(node.y), []).append(place % len(node.y))
        for i, after in cuts.items():
            encoded = node.table.source.encoded[node.table.columns[some.item(i)].name]
            n_tried, scored = int(np.count_nonzero(is_cut[i])), []
            for row, parts in zip(after, either_side(node, codes, rows, i, after)):
                low, high = encoded.decode((rows.codes.item(i, row), rows.codes.item(i, row + 1)))
                test = Threshold(encoded.column.name, midpoint(low, high))
                scored.append(node.score(test, parts, n_tried))
            found[some.item(i)] = scored
    return found


def near_the_best(node: Node, rows: Sorted, is_cut: Bools, best: float) -> tuple[list[int], float]:
    """The places of the cuts to keep, counting column after column, and the new best estimate."""
    if node.criterion is None:
        return is_cut.ravel().nonzero()[0].tolist(), best
    removed = mass_removed(node, node.criterion, rows)
    removed *= is_cut
    best = max(best, removed.item(removed.argmax()))
    bar = best if node.winners_only else np.maximum.reduce(removed, axis=1)[:, None]
    places = ((removed >= bar - node.margin) & is_cut).ravel().nonzero()[0].tolist()
    if places and removed.item(places[0]) >= best - node.tie:
        del places[1:]
    return places, best


def allowed_cuts(node: Node, positions: Ints, rows: Sorted) -> Bools:
    """Columns by rows: whether a cut after the row parts two values, and leaves enough weight."""
    table, recipe = node.table, node.recipe
    is_cut, codes = np.empty(rows.codes.shape, dtype=bool), rows.codes.ravel()
    np.not_equal(codes[:-1], codes[1:], out=is_cut.ravel()[:-1])
    is_cut[:, -1] = False
    if node.has_blanks:
        is_cut &= rows.codes != BLANK
    least: Any = recipe.min_leaf
    if recipe.numeric is heavy_midpoints:  # Columns with no blanks all need the same.
        some = positions.tolist() if node.has_blanks else positions[:1].tolist()
        needed = [least_weight(table, table.columns[position].name, least) for position in some]
        least = np.array(needed)[:, None] if node.has_blanks else needed[0]
    elif not least:
        return is_cut
    if rows.shares is None:
        n_too_few = max(ceil(least - TOLERANCE * node.weight) - 1, 0)
        is_cut[:, :n_too_few] = is_cut[:, -1 - n_too_few :] = False
    else:
        up_to = rows.shares.cumsum(axis=1)
        is_cut &= np.minimum(up_to, up_to[:, -1:] - up_to) >= least / node.weight - TOLERANCE
    return is_cut


def either_side(
    node: Node, codes: Ints, rows: Sorted, i: int, after: list[int]
) -> list[tuple[Weights, ...]]:
    """The class weights on the two sides of the cuts after some rows of column i."""
    if node.is_whole and len(after) == 1:
        whole = node.table.class_weights
        counts = np.bincount(rows.y[i, : after[0] + 1], None, len(whole)).astype(float).tolist()
        return [(tuple(counts), tuple(map(sub, whole, counts)))]
    # The rows fall into stretches: up to the first cut, up to the next, and so on; then blanks.
    # Weights are added in the rows' own order, so that the sums are just those of `split`.
    stretch = rows.codes[i].take(after).searchsorted(codes[i])
    if node.has_blanks:
        stretch[codes[i] == BLANK] = len(after) + 1
    sums = node.sums(stretch, len(after) + 2).T[:-1].astype(float)
    if len(after) == 1:
        return [tuple(map(node.weights_from, sums.tolist()))]
    below, above = sums.cumsum(axis=0)[:-1], sums[::-1].cumsum(axis=0)[-2::-1]
    return [tuple(map(node.weights_from, two)) for two in zip(below.tolist(), above.tolist())]
