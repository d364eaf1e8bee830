"""The candidates at a node: tally its columns, and hand each kind to the recipe's splitter."""

from collections.abc import Iterable, Iterator

import numpy as np

from puretree.core.arrays import IN_CACHE, Ints
from puretree.core.data.columns import BLANK
from puretree.core.recipe import Recipe
from puretree.core.scoring.batch import MOST_CELLS, Batch, batch_of
from puretree.core.scoring.candidate import Candidate, Proposals
from puretree.core.scoring.tally import Tally, tallies
from puretree.core.table import Table


def candidates(table: Table, recipe: Recipe) -> list[Candidate]:
    """The best test of every column that has one, in column order.

    >>> import puretree as pt
    >>> melons = pt.datasets.load("watermelon-3.0-alpha")
    >>> [(c.test.value, round(c.gain, 3)) for c in candidates(melons, pt.ID3)]
    [(0.3815, 0.262), (0.126, 0.349)]
    """
    return by_node(propose(batch_of([table]), recipe), n_nodes=1)[0] if len(table) else []


def propose(
    batch: Batch, recipe: Recipe, numeric: Iterable[Tally] | None = None
) -> list[Proposals]:
    """Each column's best test at each node. A shortcut may bring its own `numeric` tallies."""
    jobs = (
        (recipe.numeric, numeric_tallies(batch) if numeric is None else numeric),
        (recipe.categorical, tallies(batch, batch.source.categorical)),
    )
    return [
        splitter(tally, recipe.impurity, recipe.min_leaf)
        for splitter, counted in jobs
        for tally in counted
    ]


def numeric_tallies(batch: Batch) -> Iterator[Tally]:
    """Tallies of the ordered columns, each small enough to score in the processor's cache."""
    is_small = most_weights(batch) <= 2 * IN_CACHE
    return tallies(batch, batch.source.ordered, MOST_CELLS if is_small else IN_CACHE)


def most_weights(batch: Batch) -> int:
    """How many class weights a tally of all the ordered columns could hold."""
    columns = batch.source.ordered
    n_values = sum(batch.source.n_codes[columns].tolist()) * len(batch.sizes)
    return int(min(n_values, batch.n_rows * len(columns))) * batch.ballots.n_classes


def by_node(
    proposals: list[Proposals], n_nodes: int, only: Ints | None = None
) -> list[list[Candidate]]:
    """Deal out the proposed tests to their nodes, in column order. `only` keeps one each."""
    found: list[list[Candidate]] = [[] for _ in range(n_nodes)]
    for some in proposals:
        is_dealt = some.gains > -np.inf
        if only is not None:
            is_dealt &= some.columns == only[some.nodes]
        numbers = is_dealt.nonzero()[0]
        fields = [field[numbers].tolist() for field in (some.nodes, some.columns, some.gains)]
        for node, position, gain, number in zip(*fields, numbers.tolist()):
            found[node].append(Candidate(position, gain, some, number))
    return list(map(sorted, found)) if len(proposals) > 1 else found


def varies(table: Table) -> bool:
    """Whether any column has two distinct known values."""
    codes = table.source.codes.take(table.rows, axis=0)
    return bool(((codes != BLANK) & (codes != codes.max(axis=0))).any())
