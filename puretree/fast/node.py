"""One node's rows, in the form that the searches share."""

from collections.abc import Iterator, Sequence

import numpy as np

from puretree.fast.estimates import MOST_COUNTED, criterion_for
from puretree.impurity import Weights, impurity_removed
from puretree.questions import Test
from puretree.recipe import Candidate, Recipe
from puretree.support.arrays import Ints, slices
from puretree.table import Table

MOST_CELLS = 2**18  # To work on at once, which bounds the memory that a search takes.
FEW_ROWS = 100
NOISE = 3e-14  # Of gain: the error of an estimate from whole counts, or from few rows.


class Node:
    """Scratch values for one search. Estimates of mass are in units of which it has `total`."""

    def __init__(self, table: Table, recipe: Recipe, margin: float, winners_only: bool) -> None:
        self.table, self.recipe, self.winners_only = table, recipe, winners_only
        self.criterion = criterion_for(recipe.impurity)
        self.y = table.y
        self.weight = sum(table.class_weights)
        self.classes = [k for k, weight in enumerate(table.class_weights) if weight]
        self.has_blanks = table.source.has_blanks
        is_counted = table.row_weights is None and not self.has_blanks
        # Rows are counted where that is possible. Otherwise each has its share of the weight.
        self.shares = None if is_counted else table.weights / self.weight
        self.total = self.weight if is_counted else 1.0
        self.number = np.intp if is_counted and len(self.y) < MOST_COUNTED else np.float64
        self.margin = margin * self.total
        # A test that only ties with an earlier one cannot win, but only a sharp estimate can tell.
        is_sharp = is_counted or len(self.y) <= FEW_ROWS
        self.tie = NOISE * self.total if winners_only and is_sharp else -np.inf

    def codes(self, positions: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Some columns at a time: their positions, and their codes as columns by rows."""
        codes, rows = self.table.source.codes, self.table.rows
        if len(positions) == len(codes) and len(codes) * len(rows) <= MOST_CELLS:
            yield positions, codes.take(rows, axis=1)
            return
        for some in slices(len(positions), MOST_CELLS // len(rows)):
            yield positions[some], codes.take(positions[some, None] * codes.shape[1] + rows)

    def score(self, test: Test, parts: Sequence[Weights], n_tried: int) -> Candidate:
        """`splitting.gain`, from the class weights that were counted for the test's branches."""
        table = self.table.known(test.columns) if self.has_blanks else self.table
        known, impurity = table.class_weights, self.recipe.impurity
        gain = sum(known) / self.weight * impurity_removed(known, parts, impurity)
        return Candidate(test, gain, tuple(map(sum, parts)), n_tried)

    def counted_afresh(self, position: int) -> list[Candidate]:
        """All of a column's tests, where the recipe offers them in a way that is not known here."""
        tests, scored = self.recipe.tests(self.table, self.table.columns[position].name), []
        for test in tests:
            parts, _ = self.table.group(test.branches(self.table), test.n_branches)
            scored.append(self.score(test, [p.class_weights for p in parts if len(p)], len(tests)))
        return scored
