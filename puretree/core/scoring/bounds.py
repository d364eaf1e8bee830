"""The most that any cut inside a block of neighbouring values can gain.

A side's mass is the sum of a loss over its rows, and is the least such sum that any class
shares could give. So rows that join a side add at least their own loss to its mass.
"""

from collections.abc import Callable, Mapping

import numpy as np

from puretree.core.arrays import Bools, Floats
from puretree.core.impurity import Impurity, entropy, gini, sum_classes
from puretree.core.scoring.tally import Tally
from puretree.core.scoring.thresholds import score_cuts

MARGIN = 1e-9  # Far above both rounding and the tie tolerance.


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


def promising(blocks: Tally, impurity: Impurity, min_leaf: float) -> Bools:
    """Which blocks might hold, or border on, a cut as good as the best cut between blocks."""
    gains, sides, _, masses = score_cuts(blocks, impurity, min_leaf)
    n, last = len(gains), blocks.ends - 1
    whole = masses[last].repeat(blocks.counts)
    inside = np.concatenate((blocks.units, blocks.units), axis=1, dtype=float)
    # Wherever a block is cut, what lies before it goes left and what lies after it goes right.
    sides[:, :n] -= inside[:, :n]
    masses[1:n] = masses[: n - 1]
    masses[blocks.starts] = sides[0][n + last] = 0
    # Each of its own rows adds at least the lesser of its losses on the two sides.
    added = inside * LEAST_LOSS[impurity](sides, inside)
    least = masses[:n] + masses[n:] + sum_classes(np.minimum(added[:, :n], added[:, n:]))
    to_beat = (gains.item(gains.argmax()) - MARGIN) * blocks.table.weight / blocks.unit
    hopeful: Bools = whole - least >= to_beat
    return hopeful
