"""Shortcuts for recipes that take the highest gain, where only the best cut matters.

At a large node, first tally blocks of neighbouring values, which needs no sorting. The cuts
between blocks give a gain that the winner must reach, and a bound shows that most blocks hold
no cut so good. Only the others are opened into their values.
"""

from math import sqrt

import numpy as np

from puretree.core.arrays import Bools, Ints, run_starts
from puretree.core.recipe import Recipe, highest_gain
from puretree.core.scoring.bounds import LEAST_LOSS, promising
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.tally import (
    Ballots,
    Tally,
    ballots,
    by_column,
    codes_of,
    count_by_sorting,
    tally,
    tally_codes,
)
from puretree.core.scoring.thresholds import (
    as_candidates,
    best_cuts,
    best_threshold,
    half_way,
    score_cuts,
)
from puretree.core.table import Table
from puretree.core.ties import TOLERANCE

FEWEST_CELLS = 6_000  # Below this, the second tally costs more than the bound saves.
BLOCKS_PER_ROOT_ROW = 3.0


def shortcut_applies(recipe: Recipe) -> bool:
    """Whether the recipe is one that the shortcuts are proved for."""
    plain = recipe.numeric is best_threshold and recipe.choose is highest_gain
    return plain and recipe.impurity in LEAST_LOSS


def leading_thresholds(table: Table, columns: Ints, recipe: Recipe) -> list[Candidate]:
    """Those of `best_threshold`'s candidates that could win."""
    counted = tally_near_best(table, columns, recipe)
    if not len(counted.columns):
        return []
    cuts = score_cuts(counted, recipe.impurity, recipe.min_leaf)
    top = int(cuts.gains.argmax())
    if (cuts.gains >= cuts.gains.item(top) - 2 * TOLERANCE).argmax() == top:
        return as_candidates(counted, cuts, np.array([top]), half_way)  # None before it is close.
    return as_candidates(counted, cuts, best_cuts(counted, cuts), half_way)


def tally_near_best(table: Table, columns: Ints, recipe: Recipe) -> Tally:
    """A tally in which each stretch of values that holds no winning cut counts as one value."""
    if len(table) * len(columns) < FEWEST_CELLS:
        return tally(table, columns)
    width = int(BLOCKS_PER_ROOT_ROW * sqrt(len(table))) + 3
    shifts = np.frexp(table.source.n_codes[columns] // (width - 2))[1]
    if not shifts.any():
        return tally(table, columns)
    rows, codes = ballots(table), codes_of(table, columns)
    block_of = codes + ((1 << shifts) - 1)[:, None]  # Rounding up leaves the blanks in block 0.
    block_of >>= shifts[:, None]
    blocks = tally_codes(table, rows, columns, block_of, np.full(len(columns), width))
    if not len(blocks.columns):
        return blocks

    opened = promising(blocks, recipe.impurity, recipe.min_leaf)
    is_open = np.zeros(len(columns) * width, dtype=bool)
    is_open[blocks.cells] = opened
    live = np.logical_or.reduce(is_open.reshape(-1, width), axis=1).nonzero()[0]
    found = is_open.take(block_of[live] + live[:, None] * width).ravel().nonzero()[0]

    # A value's new cell is its column's number times the stride, plus its code.
    stride = len(table.source.weights) + 1
    cells, units = _opened_values(codes, live, found, rows, stride)
    column, block, merged = _closed_runs(blocks, opened, live, width)
    cells = np.concatenate((cells, column * stride + ((block - 1) << shifts[column]) + 1))
    order = cells.argsort()
    units = np.concatenate((units, merged), axis=1).take(order, axis=1)
    offsets = live * stride
    return by_column(
        table, columns[live], offsets, offsets + stride, cells[order], units, rows.unit
    )


def _opened_values(
    codes: Ints, live: Ints, found: Ints, rows: Ballots, stride: int
) -> tuple[Ints, Ints]:
    """Count the cells that were found, given by their place in the live columns end to end."""
    which = found // len(rows.y)
    column, row = live[which], found - which * len(rows.y)
    units = None if rows.units is None else rows.units[row]
    chosen = Ballots(rows.y[row], units, rows.n_classes, rows.unit)
    return count_by_sorting(column * stride + codes[column, row], chosen)


def _closed_runs(blocks: Tally, opened: Bools, live: Ints, width: int) -> tuple[Ints, Ints, Ints]:
    """The column, first block and class weights of each run of closed blocks in a live column."""
    new = run_starts(opened)
    new[blocks.starts] = True
    runs = new.nonzero()[0]
    column, block = np.divmod(blocks.cells[runs], width)
    is_live = live.searchsorted(column) < live.searchsorted(column, "right")
    kept = (is_live > opened[runs]).nonzero()[0]
    return column[kept], block[kept], np.add.reduceat(blocks.units, runs, axis=1).take(kept, axis=1)
