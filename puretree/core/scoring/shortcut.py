"""A shortcut for large nodes: look closely only where the best cut could be.

First tally blocks of neighbouring values, which needs no sorting. The cuts between blocks
give a gain that the winner must reach, and a bound shows that most blocks hold no cut so good.
Only the other blocks are opened into their values.
"""

from collections.abc import Callable, Mapping
from math import sqrt

import numpy as np

from puretree.core.arrays import Bools, Floats, Ints, run_starts
from puretree.core.impurity import TINY, Impurity, entropy, gini, sum_classes
from puretree.core.recipe import Recipe, highest_gain
from puretree.core.scoring.tally import (
    Tally,
    add_up,
    by_column,
    codes_of,
    present_classes,
    summable_weights,
    tally,
    tally_codes,
)
from puretree.core.scoring.thresholds import best_threshold, score_cuts
from puretree.core.table import Table

FEWEST_CELLS = 4_000  # Below this, the second tally costs more than the bound saves.
BLOCKS_PER_ROOT_ROW = 2.0
MARGIN = 1e-9  # Far above both rounding and the tie tolerance.


def least_log_loss(side: Floats, size: Floats, block: Floats) -> Floats:
    """The least that a row of each class adds to a side's entropy mass, if it joins from a block.

    That mass is the sum of -log2 p over the rows, and p is at its highest when the side
    takes all of the block's rows of that class and no others.
    """
    return -np.log2((side + block + TINY) / (size + block + TINY))


def least_squared_loss(side: Floats, size: Floats, block: Floats) -> Floats:
    """The same for Gini, whose mass is the sum of (1 - p)^2 plus the other classes' p^2."""
    highest = (side + block + TINY) / (size + block + TINY)
    lowest_squared = (side / (size + sum_classes(block))) ** 2
    losses: Floats = (1 - highest) ** 2 + sum_classes(lowest_squared) - lowest_squared
    return losses


LEAST_LOSS: Mapping[Impurity, Callable[[Floats, Floats, Floats], Floats]] = {
    entropy: least_log_loss,
    gini: least_squared_loss,
}


def shortcut_applies(table: Table, recipe: Recipe) -> bool:
    """Whether the node is large, and the recipe is one that the bound is proved for."""
    return (
        len(table) * len(table.columns) >= FEWEST_CELLS
        and recipe.numeric is best_threshold
        and recipe.choose is highest_gain
        and recipe.impurity in LEAST_LOSS
    )


def tally_near_best(table: Table, columns: Ints, recipe: Recipe) -> Tally:
    """A tally in which each stretch of values that holds no winning cut counts as one value."""
    n_codes = table.source.n_codes[columns]
    shifts = np.frexp(n_codes // (BLOCKS_PER_ROOT_ROW * sqrt(len(table))))[1]
    if not shifts.any():
        return tally(table, columns)
    # Rounding up leaves the blank, code 0, alone in block 0.
    codes, round_up = codes_of(table, columns), (1 << shifts) - 1
    block_of = codes + round_up[:, None]
    block_of >>= shifts[:, None]
    blocks = tally_codes(table, columns, block_of, ((n_codes - 1 + round_up) >> shifts) + 1)
    if not len(blocks.columns):
        return blocks
    return open_blocks(blocks, promising(blocks, recipe), columns, codes, block_of, shifts)


def promising(blocks: Tally, recipe: Recipe) -> Bools:
    """Which blocks might hold, or border on, a cut as good as the best cut between blocks."""
    cuts = score_cuts(blocks, recipe.impurity, recipe.min_leaf)
    last = blocks.starts + blocks.counts - 1
    whole = cuts.masses[0, last].repeat(blocks.counts)
    # Wherever a block is cut, what lies before it goes left and what lies after it goes right.
    sides, masses = cuts.sides, cuts.masses
    sides[:, 0] -= blocks.weights
    masses[0, 1:] = masses[0, :-1]
    masses[0, blocks.starts] = masses[1, last] = sides[:, 1, last] = 0
    # Each of its own rows adds at least the lesser of its losses on the two sides.
    losses = LEAST_LOSS[recipe.impurity](sides, sum_classes(sides), blocks.weights[:, None])
    least = sum_classes(masses) + sum_classes(blocks.weights * losses.min(axis=1))
    hopeful: Bools = (whole - least) / blocks.table.weight >= cuts.gains.max() - MARGIN
    return hopeful


def open_blocks(
    blocks: Tally, opened: Bools, columns: Ints, codes: Ints, block_of: Ints, shifts: Ints
) -> Tally:
    """Tally the values in the opened blocks, with one stand-in for each run of closed blocks."""
    table = blocks.table
    owner = columns.searchsorted(blocks.columns).repeat(blocks.counts)
    number = blocks.cells - blocks.offsets.repeat(blocks.counts)
    is_open = np.zeros((len(columns), int(number.max()) + 1), dtype=bool)
    is_open[owner, number] = opened
    in_play = np.logical_or.reduce(is_open, axis=1)
    playing = in_play.nonzero()[0]
    stride = len(table.source.weights) + 1

    found = is_open.take(block_of[playing] + playing[:, None] * is_open.shape[1])
    which, rows = np.divmod(found.ravel().nonzero()[0], len(table))
    which = playing[which]
    y, n_classes = present_classes(table)
    weights = summable_weights(table)
    cells, counted = add_up(
        which * stride + codes[which, rows],
        y[rows],
        None if weights is None else weights[rows],
        n_classes,
        len(columns) * stride,
    )

    runs = run_starts(2 * owner + opened).nonzero()[0]
    closed = ~opened[runs] & in_play[owner[runs]]
    merged = np.add.reduceat(blocks.weights, runs, axis=1)[:, closed]
    owner, number = owner[runs[closed]], number[runs[closed]]
    cells = np.concatenate([cells, owner * stride + ((number - 1) << shifts[owner]) + 1])
    order = cells.argsort()
    counted = np.concatenate([counted, merged], axis=1).take(order, axis=1)
    return by_column(table, columns[playing], playing * stride, cells[order], counted)
