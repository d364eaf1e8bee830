"""The thresholds that could be their column's best, found in one pass over each sorted column."""

from itertools import accumulate, islice
from operator import add, sub
from typing import Any

import numpy as np

from puretree.algorithms.c45 import heavy_midpoints, least_weight
from puretree.data.arrays import Bools, Floats, Ints, run_starts
from puretree.data.columns import BLANK
from puretree.data.ties import TOLERANCE
from puretree.data.values import midpoint
from puretree.fast.batch import Batch, ClassBatch, Found, Lines, Sums
from puretree.fast.bounds import bounds
from puretree.fast.medians import MedianBatch, distances_removed
from puretree.fast.sweep import classes_removed, in_order, squares_removed
from puretree.textbook.questions import Threshold

FEWEST_TO_BOUND = 200  # Rows. With fewer, a bound costs more than it saves.


def threshold_tests(batch: Batch, positions: Ints, found: Found) -> None:
    """Add the shortlist of some numeric columns to each node's."""
    best = np.zeros(len(batch.tables))  # The most mass that a cut is known to remove.
    for some, codes in batch.codes(positions):
        lines = in_order(batch, some, codes)
        is_cut = allowed_cuts(batch, lines)
        can_bound = batch.winners_only and batch.width >= FEWEST_TO_BOUND and len(positions) > 1
        if can_bound and batch.criterion and isinstance(batch, ClassBatch):
            reached, hoped = bounds(batch, batch.criterion, lines, is_cut)
            np.maximum.at(best, lines.nodes, reached)
            if not len(live := (hoped >= (best - batch.margins)[lines.nodes]).nonzero()[0]):
                continue
            lines, is_cut = lines.only(live), is_cut[live]
        if len(places := near_the_best(batch, lines, is_cut, best)):
            add_scored(batch, lines, is_cut, places, found)


def allowed_cuts(batch: Batch, lines: Lines) -> Bools:
    """Lines by rows: whether a cut after the row parts two values, and leaves enough weight."""
    is_cut, codes = np.empty(lines.codes.shape, dtype=bool), lines.codes.ravel()
    np.not_equal(codes[:-1], codes[1:], out=is_cut.ravel()[:-1])
    is_cut[:, -1] = False
    if batch.source.has_blank_numbers or batch.is_padded:
        is_cut &= lines.codes != BLANK
    least: Any = batch.recipe.min_leaf
    if not least and batch.recipe.numeric is not heavy_midpoints:
        return is_cut
    # Where rows are counted, all of a node's lines agree on the weights.
    nodes = np.arange(len(batch.tables)) if lines.shares is None else lines.nodes
    up_to = batch.n_up_to if lines.shares is None else lines.shares.cumsum(axis=1)
    units = np.array(batch.units)[nodes]
    if batch.recipe.numeric is heavy_midpoints:
        known = zip(nodes.tolist(), (up_to[:, -1] * units).tolist())
        least = np.array([least_weight(batch.tables[node], own, least) for node, own in known])
    bar = (least / units - TOLERANCE * batch.totals[nodes])[:, None]
    is_heavy = (up_to >= bar) & (up_to <= up_to[:, -1:] - bar)
    is_cut &= is_heavy[lines.nodes] if lines.shares is None else is_heavy
    return is_cut


def near_the_best(batch: Batch, lines: Lines, is_cut: Bools, best: Floats) -> Ints:
    """The places of the cuts to keep, counting line after line. `best` is brought up to date."""
    if isinstance(batch, MedianBatch):
        removed = distances_removed(batch, lines, is_cut, best)
    elif batch.criterion is None:
        return is_cut.ravel().nonzero()[0]
    elif isinstance(batch, ClassBatch):
        removed = classes_removed(batch, batch.criterion, lines)
    else:
        removed = squares_removed(batch, batch.criterion, lines)
    removed *= is_cut
    bar = np.maximum.reduce(removed, axis=1)
    np.maximum.at(best, lines.nodes, bar)
    bar = (best[lines.nodes] if batch.winners_only else bar) - batch.margins[lines.nodes]
    places: Ints = ((removed >= bar[:, None]) & is_cut).ravel().nonzero()[0]
    if len(places) <= len(best):
        return places
    # If a node's first place ties with its best, the others cannot win.
    nodes = lines.nodes[places // batch.width]
    is_first, has_won = run_starts(nodes), np.zeros(len(best), dtype=bool)
    has_won[nodes[is_first & (removed.take(places) >= (best - batch.ties)[nodes])]] = True
    kept: Ints = places[is_first | ~has_won[nodes]]
    return kept


def add_scored(batch: Batch, lines: Lines, is_cut: Bools, places: Ints, found: Found) -> None:
    """Make a test of each of these cuts, and score it."""
    own, after = np.divmod(places, batch.width)
    pairs = zip(lines.codes.take(places).tolist(), lines.codes.take(places + 1).tolist())
    cuts: dict[int, list[int]] = {}
    for line, row in zip(own.tolist(), after.tolist()):
        cuts.setdefault(line, []).append(row + 1)
    if len(cuts) < len(is_cut):
        lines, is_cut = lines.only(kept := np.array(list(cuts))), is_cut[kept]
    # A line's rows fall into stretches: the blanks, up to its first cut, up to the next, and so on.
    n_blank = np.add.reduce(lines.codes == BLANK, axis=1).tolist()
    ends = [(0, first, *rows, batch.width) for first, rows in zip(n_blank, cuts.values())]
    lengths = [*map(sub, each[1:], each) for each in ends]
    cells = np.arange(len(lengths)).repeat(lengths).reshape(is_cut.shape)
    sums = iter(batch.sums(cells, lines.y, lines.shares, len(lengths)).T.tolist())
    about = lines.nodes.tolist(), lines.positions.tolist(), np.add.reduce(is_cut, axis=1).tolist()
    for rows, node, position, n_tried in zip(cuts.values(), *about):
        encoded = batch.source.encoded[name := batch.source.columns[position].name]
        _, *stretches = islice(sums, len(rows) + 2)
        found[node][position] = [
            batch.score(node, Threshold(name, midpoint(*encoded.decode(pair))), sides, n_tried)
            for sides, pair in zip(either_side(stretches), pairs)
        ]


def either_side(stretches: list[Sums]) -> list[Any]:
    """The sums before and after each cut. With no subtraction, a light side keeps its digits."""
    if len(stretches) == 2:
        return [stretches]
    below, above = (
        list(accumulate(some, lambda one, other: list(map(add, one, other))))
        for some in (stretches[:-1], stretches[:0:-1])
    )
    return list(zip(below, reversed(above)))
