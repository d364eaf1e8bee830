"""Dividing rows by a test, and finding the test that divides them best."""

import numpy as np
from attrs import frozen

from puretree.core.arrays import Ints
from puretree.core.columns import BLANK, count_at_most
from puretree.core.errors import PureTreeError
from puretree.core.questions import Multiway, Test, Threshold
from puretree.core.recipe import ID3, Recipe
from puretree.core.scoring.columns import contenders
from puretree.core.table import Table
from puretree.core.values import as_number

LIGHTEST = 1e-250  # However often a row is spread, its pieces never round down to nothing.


@frozen
class Choice:
    """The test that won at a node, and its gain."""

    test: Test
    gain: float


def best_split(table: Table, recipe: Recipe = ID3) -> Choice | None:
    """Score each column's best test, and let the recipe choose among them.

    >>> table = Table.from_columns({"x": [1, 2, 3, 4]}, ["a", "a", "b", "b"])
    >>> best_split(table)
    Choice(test=Threshold(column='x', value=2.5), gain=1.0)
    """
    winners = recipe.choose(contenders(table, recipe), table)
    if not winners:
        return None
    winner = winners[0]  # The first column wins a tie.
    return Choice(winner.test, max(winner.gain, 0.0))


def split(table: Table, test: Test) -> tuple[Table, ...]:
    """One part for each branch. A blank row joins every part, in proportion (Zhou, 4.4.2).

    >>> table = Table.from_columns({"x": [1, 2, 2, 2, None]}, ["a", "b", "b", "b", "a"])
    >>> [part.weights.tolist() for part in split(table, Threshold("x", 1.5))]
    [[1.0, 0.25], [1.0, 1.0, 1.0, 0.75]]
    """
    blank, *known = rows_by_answer(table, test)
    if not len(blank):
        return tuple(map(table.part, known))
    sizes = [float(table.weights[rows].sum()) if len(rows) else 0.0 for rows in known]
    total = sum(sizes)
    shares = [size / total if total else 1 / len(known) for size in sizes]
    return tuple(with_blanks(table, rows, blank, share) for rows, share in zip(known, shares))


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
    position = table.position(test.column)
    codes, values = table.codes(position), table.source.values[position]
    kind = table.columns[position].kind
    if isinstance(test, Threshold) == (kind == "categorical") and len(values):
        raise PureTreeError(f"column {test.column!r} is {kind}, which does not suit {test}")
    if isinstance(test, Threshold):
        last = count_at_most(values, as_number(test.value))
        blank, above = codes == BLANK, codes > last
        return [blank.nonzero()[0], (blank == above).nonzero()[0], above.nonzero()[0]]
    answers, categories = codes, table.columns[position].categories
    if not (isinstance(test, Multiway) and test.values == categories):
        branches = [None, *map(test.branch, categories)]
        answers = np.array([0 if branch is None else branch + 1 for branch in branches])[codes]
    ends = np.bincount(answers, minlength=test.n_branches + 1).cumsum().tolist()
    order = answers.astype(np.min_scalar_type(test.n_branches)).argsort(kind="stable")
    return [order[start:end] for start, end in zip([0, *ends], ends)]
