"""A shortcut for large nodes: rule out whole columns before any of them is sorted.

Tally blocks of neighbouring values. The cuts between blocks give a gain that the winner must
reach, and a bound shows that most columns hold no cut so good.

A side's mass is the sum of a loss over its rows, and is the least such sum that any class
shares could give. So rows that join a side add at least their own loss to its mass.
"""

from collections.abc import Callable, Mapping
from math import isqrt

import numpy as np

from puretree.core.arrays import Floats, Ints, either_side, slices
from puretree.core.impurity import Impurity, entropy, gain, gini, mass, sum_classes
from puretree.core.scoring.batch import MOST_CELLS, Batch
from puretree.core.scoring.tally import Tally, tally_codes
from puretree.core.scoring.thresholds import score_cuts

MARGIN = 1e-9  # Far above both rounding and the tie tolerance.


def promising_columns(batch: Batch, columns: Ints, impurity: Impurity, min_leaf: float) -> Ints:
    """Those of the columns that might hold the best cut at some node of the batch."""
    sure = np.full((len(batch.source.columns), len(batch.sizes)), -np.inf)
    hoped = sure.copy()
    for some in slices(len(columns), MOST_CELLS // batch.n_rows):
        blocks = tally_blocks(batch, columns[some])
        if len(blocks.columns):
            gains = score_cuts(blocks, impurity, min_leaf).gains
            sure[blocks.columns, blocks.nodes] = np.maximum.reduceat(gains, blocks.starts)
            most = most_gain(blocks, impurity)
            hoped[blocks.columns, blocks.nodes] = np.maximum.reduceat(most, blocks.starts)
    return columns.compress((hoped[columns] >= sure.max(axis=0) - MARGIN).any(axis=1))


def tally_blocks(batch: Batch, columns: Ints) -> Tally:
    """A tally in which each block of neighbouring values counts as one."""
    n_blocks = isqrt(batch.n_rows // len(batch.sizes)) + 1
    shifts = np.frexp(batch.source.n_codes[columns] // n_blocks)[1][:, None]
    blocks = batch.codes_of(columns) + ((1 << shifts) - 1)  # Rounding up keeps blanks apart.
    blocks >>= shifts
    return tally_codes(batch, columns, blocks, np.full(len(columns), n_blocks + 2))


def most_gain(blocks: Tally, impurity: Impurity) -> Floats:
    """For each block, a gain that no cut in it, or at either end of it, can pass."""
    # Wherever a block is cut, what lies before it goes left and what lies after it goes right.
    up_to, after = either_side(blocks.units, blocks.starts, blocks.counts)
    sides = np.stack((up_to - blocks.units, after), axis=1, dtype=float)
    # Each of its own rows adds at least the lesser of its losses on the two sides.
    inside = blocks.units[:, None].astype(float)
    added = sum_classes((inside * LEAST_LOSS[impurity](sides, inside)).min(axis=1))
    before = mass(blocks.per_column(inside[:, 0]), impurity)
    n_units = blocks.per_value(blocks.n_units)
    return gain(blocks.per_value(before), mass(sides, impurity).sum(axis=0) + added, n_units)


def highest_shares(side: Floats, size: Floats, block: Floats) -> Floats:
    """A class's share of a side is highest if the side takes only that class from the block."""
    joining = np.maximum(block, 1)  # An absent class counts for nothing, but must not make 0 / 0.
    return (side + joining) / (size + joining)


def least_log_loss(side: Floats, block: Floats) -> Floats:
    """For entropy, a row's loss is -log2 of its class's share."""
    return -np.log2(highest_shares(side, sum_classes(side), block))


def least_squared_loss(side: Floats, block: Floats) -> Floats:
    """For Gini, it is (1 - its class's share)^2, plus the square of each other class's share."""
    size = sum_classes(side)
    lowest = (side / (size + sum_classes(block))) ** 2
    losses: Floats = (1 - highest_shares(side, size, block)) ** 2 + sum_classes(lowest) - lowest
    return losses


LEAST_LOSS: Mapping[Impurity, Callable[[Floats, Floats], Floats]] = {
    entropy: least_log_loss,
    gini: least_squared_loss,
}
