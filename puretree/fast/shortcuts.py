"""The one value through which a table reaches this package."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Any

import numpy as np
from attrs import evolve, frozen
lazy from joblib import Parallel, delayed

from puretree.algorithms.oblique import Oblique, floats
from puretree.algorithms.subsets import Subset
from puretree.data.arrays import Array
from puretree.data.columns import BLANK
from puretree.data.table import Table
from puretree.data.unlabelled import Unlabelled
from puretree.fast.ahead import Ahead, can_work_ahead
from puretree.fast.layout import layout_of
from puretree.fast.routing import arrivals
from puretree.fast.shortlist import Shortlist, shortlists
from puretree.pruning.numbering import Numbered
from puretree.textbook.questions import Multiway, Test, Threshold
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree

# Starting processes takes time, so on a table of fewer cells the first piece of work is timed.
MANY_CELLS = 200_000
WORTH_A_POOL = 1.0  # Seconds.


@frozen
class Fast:
    """The shortcuts that `data/shortcuts.py` describes. `n_jobs` is as joblib takes it."""

    n_jobs: int = 1
    ahead: Ahead | None = None  # Only while a tree grows.

    def for_growing(self, table: Table, recipe: Recipe) -> Table:
        if not can_work_ahead(recipe):
            return table
        table = evolve(table, shortcuts=evolve(self, ahead=(ahead := Ahead(recipe))))
        ahead.expect(table, depth=0)
        return table

    def shortlist(self, table: Table, recipe: Recipe, within: float = 0.0) -> Shortlist:
        found = self.ahead.shortlist(table) if self.ahead else None
        return shortlists([table], recipe, within)[0] if found is None else found

    def parts(self, table: Table, test: Test) -> tuple[Table, ...] | None:
        return self.ahead.parts(table, test) if self.ahead else None

    def branches(self, table: Table, test: Test) -> Array | None:
        if type(test) is Oblique:
            totals = test.measure(*(floats(table, name) for name in test.columns))
            sides: Array = np.where(np.isnan(totals), BLANK, totals > test.value)
            return sides
        if type(test) not in (Threshold, Multiway, Subset):
            return None
        encoded = table.source[test.column]
        codes: Array = encoded.codes.take(table.rows)
        if not len(encoded.values):  # Every cell is blank.
            return codes
        if type(test) is Threshold:
            above: Array = codes >= encoded.count_at_most(test.value)
            return np.where(codes == BLANK, BLANK, above) if encoded.has_blanks else above
        if encoded.column.kind != "categorical":
            return None
        if type(test) is Multiway and test.values is encoded.column.categories:
            return codes
        taken = (*map(test.branch, encoded.column.categories), None)  # BLANK picks the last.
        return np.array([BLANK if branch is None else branch for branch in taken]).take(codes)

    def pieces(self, tree: Tree, whole: Numbered, rows: Unlabelled) -> list[Array] | None:
        if (layout := layout_of(tree, whole)) is None:
            return None
        return [np.concatenate(batches) for batches in zip(*arrivals(tree, layout, rows))]

    def each[T](
        self, work: Callable[[Table, Any], T], table: Table, items: Sequence[Any]
    ) -> Iterator[T]:
        while items and (self.n_jobs == 1 or len(table) * len(table.columns) < MANY_CELLS):
            started, (item, *items) = perf_counter(), items
            result = work(table, item)
            seconds_left = (perf_counter() - started) * len(items)
            yield result
            if self.n_jobs != 1 and seconds_left > WORTH_A_POOL:
                break
        if not items:
            return
        # With no `max_nbytes`, joblib writes none of the user's data to temporary files.
        pool = Parallel(self.n_jobs, return_as="generator", max_nbytes=None)
        yield from pool(delayed(_in_a_worker)(work, table, item) for item in items)


def _in_a_worker[T](work: Callable[[Table, Any], T], table: Table, item: Any) -> T:
    """A table is pickled without its shortcuts."""
    return work(evolve(table, shortcuts=Fast()), item)
