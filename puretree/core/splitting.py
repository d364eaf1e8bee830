"""Dividing rows by a test, and finding the test that divides them best."""

from attrs import frozen

from puretree.core.data.parts import rows_by_answer, with_blanks
from puretree.core.questions import Test
from puretree.core.recipe import ID3, Recipe
from puretree.core.scoring.candidate import Candidate
from puretree.core.scoring.node import candidates
from puretree.core.table import Table


@frozen
class Choice:
    """The test that won at a node, and its gain."""

    test: Test
    gain: float


def best_split(
    table: Table, recipe: Recipe = ID3, *, among: list[Candidate] | None = None
) -> Choice | None:
    """Score each column's best test, and let the recipe choose among them.

    `scoring.categories` and `scoring.thresholds` do the scoring, with `impurity.gain`.
    `grow` has its candidates scored already, and passes them as `among`.

    >>> table = Table.from_columns({"x": [1, 2, 3, 4]}, ["a", "a", "b", "b"])
    >>> best_split(table)
    Choice(test=Threshold(column='x', value=2.5), gain=1.0)
    """
    winners = recipe.choose(candidates(table, recipe) if among is None else among, table)
    if not winners:
        return None
    winner = winners[0]  # The first column wins a tie.
    return Choice(winner.test, max(winner.gain, 0.0))


def split(table: Table, test: Test) -> tuple[Table, ...]:
    """One part for each branch. A blank row joins every part, in proportion (Zhou, 4.4.2).

    >>> from puretree import Threshold
    >>> table = Table.from_columns({"x": [1, 2, 2, 2, None]}, ["a", "b", "b", "b", "a"])
    >>> [part.weights.tolist() for part in split(table, Threshold("x", 1.5))]
    [[1.0, 0.25], [1.0, 1.0, 1.0, 0.75]]
    """
    blank, *known = rows_by_answer(table, test)
    if not len(blank):
        return tuple(map(table.part, known))
    sizes = [table.weight_of(rows) for rows in known]
    total = sum(sizes)
    shares = [size / total if total else 1 / len(known) for size in sizes]
    return tuple(with_blanks(table, rows, blank, share) for rows, share in zip(known, shares))
