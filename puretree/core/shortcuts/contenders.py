"""What `grow` asks for: the candidates of many nodes at once, less those that cannot win."""

from collections.abc import Iterator, Sequence

import numpy as np

from puretree.core.arrays import Ints
from puretree.core.recipe import Recipe, highest_gain
from puretree.core.scoring.batch import LARGE_NODE, Batch, batches
from puretree.core.scoring.candidate import Candidate, Proposals
from puretree.core.scoring.node import by_node, most_weights, numeric_tallies, propose
from puretree.core.scoring.tally import Tally
from puretree.core.scoring.thresholds import best_threshold
from puretree.core.shortcuts.blocks import LEAST_LOSS, promising_columns
from puretree.core.shortcuts.sweep import MASS_REMOVED
from puretree.core.shortcuts.windows import tallies_near_best
from puretree.core.table import Table
from puretree.core.ties import first_best

# Below these, a shortcut costs more than it saves.
FEWEST_COLUMNS = 6
FEWEST_WEIGHTS = 6_000  # In the whole tally, beyond one for each cell.


def contenders(tables: Sequence[Table], recipe: Recipe) -> list[list[Candidate]]:
    """`candidates` for each of some parts of one table, perhaps without those that cannot win."""
    found: dict[int, list[Candidate]] = {}
    for places, batch in batches(tables):
        if recipe.choose is highest_gain:
            proposals = propose(batch, recipe, _narrowed_tallies(batch, recipe))
            scored = by_node(proposals, len(places), only=winning_columns(proposals, batch))
        else:
            scored = by_node(propose(batch, recipe), len(places))
        found.update(zip(places, scored))
    return [found[place] for place in range(len(tables))]


def winning_columns(proposals: list[Proposals], batch: Batch) -> Ints:
    """The column that `highest_gain` would put first at each node."""
    gains = np.full((len(batch.sizes), max(len(batch.codes), 1)), -np.inf)
    for some in proposals:
        gains[some.nodes, some.columns] = some.gains
    return first_best(gains)


def is_proved_for(recipe: Recipe) -> bool:
    """Whether the recipe scores numeric columns in a way that the bounds hold for."""
    impurity = recipe.impurity
    return recipe.numeric is best_threshold and impurity in LEAST_LOSS and impurity in MASS_REMOVED


def _narrowed_tallies(batch: Batch, recipe: Recipe) -> Iterator[Tally]:
    columns = batch.source.ordered
    spare = most_weights(batch) - batch.n_rows * len(columns)
    if not (len(columns) and spare > FEWEST_WEIGHTS and is_proved_for(recipe)):
        return numeric_tallies(batch)
    if len(columns) >= FEWEST_COLUMNS and batch.sizes.min() >= LARGE_NODE:
        columns = promising_columns(batch, columns, recipe.impurity, recipe.min_leaf)
    return tallies_near_best(batch, columns, recipe.impurity, recipe.min_leaf)
