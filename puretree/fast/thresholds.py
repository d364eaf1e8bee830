"""The thresholds that could be their column's best, found in one pass over each sorted column."""

import numpy as np

from puretree.data.columns import BLANK
from puretree.data.values import midpoint
from puretree.fast.node import Node
from puretree.fast.sweep import Sorted, block_bounds, in_order, mass_removed
from puretree.questions import Threshold
from puretree.recipe import Candidate, Recipe
from puretree.support.arrays import Bools, Ints
from puretree.ties import TOLERANCE

FEWEST_TO_BOUND = 4_000  # Cells. With fewer, a bound costs more than it saves.


def threshold_tests(node: Node, positions: Ints) -> dict[int, list[Candidate]]:
    """The shortlist for some numeric columns, by their position."""
    found: dict[int, list[Candidate]] = {}
    best = -np.inf  # If only the winner counts: the most mass that a cut is known to remove.
    for some, codes in node.codes(positions):
        rows = in_order(node, codes)
        is_cut = allowed_cuts(node, some, rows)
        if (criterion := node.criterion) is None:
            places = is_cut.ravel().nonzero()[0].tolist()
        else:
            if node.winners_only and codes.size >= FEWEST_TO_BOUND and len(positions) > 1:
                reached, hoped = block_bounds(node, criterion, rows, is_cut)
                best = max(best, reached)
                if not len(live := (hoped >= best - node.margin).nonzero()[0]):
                    continue
                some, codes, rows, is_cut = some[live], codes[live], rows.only(live), is_cut[live]
            removed = np.where(is_cut, mass_removed(node, criterion, rows), -np.inf)
            top = removed.item(removed.argmax())
            if top == -np.inf or top < best - node.margin:
                continue
            if node.winners_only:
                best = max(best, top)
                places = (removed.ravel() >= top - node.margin).nonzero()[0].tolist()
                if removed.item(places[0]) >= top - node.tie:
                    del places[1:]
            else:
                near = is_cut & (removed >= removed.max(axis=1, keepdims=True) - node.margin)
                places = near.ravel().nonzero()[0].tolist()

        cuts: dict[int, list[tuple[int, int]]] = {}
        for place in places:
            i, row = divmod(place, is_cut.shape[1])
            cuts.setdefault(i, []).append((rows.codes.item(i, row), rows.codes.item(i, row + 1)))
        for i, between in cuts.items():
            position, n_tried = some.item(i), np.count_nonzero(is_cut[i])
            found[position] = scored_cuts(node, position, codes[i], between, int(n_tried))
    return found


def allowed_cuts(node: Node, positions: Ints, rows: Sorted) -> Bools:
    """Columns by cuts: which lie between two known values, and leave enough on both sides."""
    table, recipe = node.table, node.recipe
    is_cut: Bools = rows.codes[:, :-1] != rows.codes[:, 1:]
    if table.source.has_blanks:
        is_cut &= rows.codes[:, :-1] != BLANK
    if recipe.min_leaf or type(recipe).least_weight is not Recipe.least_weight:
        names = (table.columns[position].name for position in positions.tolist())
        least = np.array([[recipe.least_weight(table, name)] for name in names]) / node.weight
        if rows.shares is None:
            up_to = np.arange(1, len(node.y) + 1)[None] / node.weight
        else:
            up_to = rows.shares.cumsum(axis=1)
        is_cut &= np.minimum(up_to, up_to[:, -1:] - up_to)[:, :-1] >= least - TOLERANCE
    return is_cut


def scored_cuts(
    node: Node, position: int, codes: Ints, between: list[tuple[int, int]], n_tried: int
) -> list[Candidate]:
    """Count the classes on either side of the cuts between these pairs of codes."""
    table, n_classes = node.table, len(node.table.class_weights)
    encoded = table.source[table.columns[position].name]
    # The rows fall into stretches: the blanks, those below the first cut, the next, and so on.
    stretch = np.array([BLANK, *(low for low, _ in between)], dtype=codes.dtype).searchsorted(codes)
    stretch *= n_classes
    stretch += node.y
    counted = np.bincount(stretch, table.row_weights, (len(between) + 2) * n_classes)
    weights = counted.astype(float).reshape(-1, n_classes)[1:]
    if len(between) == 1:
        sides = [weights.tolist()]
    else:
        below, above = weights.cumsum(axis=0)[:-1], weights[::-1].cumsum(axis=0)[-2::-1]
        sides = np.stack((below, above), axis=1).tolist()
    tests = [Threshold(encoded.column.name, midpoint(*encoded.decode(two))) for two in between]
    return [node.score(test, [*map(tuple, two)], n_tried) for test, two in zip(tests, sides)]
