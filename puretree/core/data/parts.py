"""The array work under `split`: which rows give which answer."""

import numpy as np

from puretree.core.arrays import Ints, read_only
from puretree.core.data.columns import BLANK, count_at_most
from puretree.core.data.values import as_number
from puretree.core.errors import PureTreeError
from puretree.core.questions import Multiway, Test, Threshold
from puretree.core.table import Table

NO_ROWS = read_only(np.empty(0, dtype=np.intp))
LIGHTEST = 1e-250  # However often a row is spread, its pieces never round down to nothing.


def with_blanks(table: Table, known: Ints, blank: Ints, share: float) -> Table:
    """The part that holds the known rows whole, and this share of each blank row."""
    if not share:
        return table.part(known)
    rows = np.concatenate((known, blank))
    weights = table.weights[rows]
    weights[len(known) :] = np.maximum(weights[len(known) :] * share, LIGHTEST)
    return table.part(rows, weights)


def rows_by_answer(table: Table, test: Test) -> list[Ints]:
    """The positions of the rows that give no answer, then of those that take each branch."""
    source, position = table.source, table.position(test.column)
    codes, values = table.codes(position), source.values[position]
    kind = source.columns[position].kind
    if isinstance(test, Threshold) == (kind == "categorical") and len(values):
        raise PureTreeError(f"column {test.column!r} is {kind}, which does not suit {test}")
    if isinstance(test, Threshold):
        return _by_threshold(codes, count_at_most(values, as_number(test.value)), source.has_blanks)
    categories = source.columns[position].categories
    if isinstance(test, Multiway) and test.values == categories:
        return _by_number(codes, test.n_branches)
    branches = [None, *map(test.branch, categories)]
    numbers = np.array([BLANK if branch is None else branch + 1 for branch in branches])
    return _by_number(numbers[codes], test.n_branches)


def _by_threshold(codes: Ints, last: int, has_blanks: bool) -> list[Ints]:
    above = codes > last
    if not has_blanks:
        return [NO_ROWS, (~above).nonzero()[0], above.nonzero()[0]]
    blank = codes == BLANK
    return [blank.nonzero()[0], (blank == above).nonzero()[0], above.nonzero()[0]]


def _by_number(numbers: Ints, highest: int) -> list[Ints]:
    ends = np.bincount(numbers, minlength=highest + 1).cumsum().tolist()
    order = numbers.astype(np.min_scalar_type(highest)).argsort(kind="stable")
    return [order[start:end] for start, end in zip([0, *ends], ends)]
