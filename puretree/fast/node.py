"""One node's rows, in the form that the searches share."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import sqrt

import numpy as np

from puretree.algorithms.regression import Moments, variance
from puretree.data.arrays import Array, Floats, Ints, average, slices
from puretree.data.table import Table
from puretree.fast.estimates import MOST_COUNTED, criterion_for
from puretree.textbook.impurity import Weights, impurity_removed
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Candidate, Recipe

MOST_CELLS = 2**18  # To work on at once, which bounds the memory that a search takes.
FEW_ROWS = 100
NOISE = 3e-14  # Of gain: the error of an estimate from whole counts, or from few rows.

_remembered = lru_cache(maxsize=2**12)(impurity_removed)  # Small nodes repeat the same counts.


class Node:
    """Scratch values for one search. A gain times `scale` is an estimate's removed mass.

    A set of rows is summed up in a few numbers that add: here, the weight of each class.
    """

    def __init__(self, table: Table, recipe: Recipe, margin: float, winners_only: bool) -> None:
        self.table, self.recipe, self.winners_only = table, recipe, winners_only
        self.criterion = criterion_for(recipe.impurity)
        self.y, self.weight = table.y, sum(table.class_weights)
        self.classes = [k for k, weight in enumerate(table.class_weights) if weight]
        self.has_blanks = table.source.has_blanks
        # Rows are counted where that is possible. Otherwise each has its share of the weight.
        is_counted = table.row_weights is None and not self.has_blanks
        self.shares = None if is_counted else table.weights / self.weight
        self.scale = self.total = self.weight if is_counted else 1.0
        self.is_whole = is_counted and len(self.y) < MOST_COUNTED
        self.number = np.intp if self.is_whole else np.float64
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

    def sums(self, cells: Ints, n_cells: int) -> Array:
        """The sums for each cell, along the second axis. `cells` has a last axis of rows."""
        n_classes = len(self.table.class_weights)
        counted = _add_up(cells + self.y * n_cells, self.table.row_weights, n_classes * n_cells)
        return counted.reshape(n_classes, n_cells)

    def for_estimates(self, sums: Array) -> Array:
        """Sums as the criterion takes them."""
        present = sums[self.classes] if len(sums) > 2 else sums
        return present if self.is_whole else present * (self.total / self.weight)

    def weights_from(self, sums: Sequence[float]) -> Weights:
        """Sums as the recipe's impurity takes them."""
        return tuple(sums)

    def score(self, test: Test, parts: tuple[Weights, ...], n_tried: int) -> Candidate:
        """`splitting.gain`, from the class weights that were counted for the test's branches."""
        known = (self.table.known(test.columns) if self.has_blanks else self.table).class_weights
        if self.criterion and len(known) > len(self.classes) + 4:  # Absent classes add nothing.
            known, *present = (tuple(filter(None, weights)) for weights in (known, *parts))
            parts = tuple(present)
        is_small = self.is_whole and self.criterion and self.weight < FEW_ROWS
        removed = (_remembered if is_small else impurity_removed)(
            known, parts, self.recipe.impurity
        )
        return Candidate(test, sum(known) / self.weight * removed, tuple(map(sum, parts)), n_tried)


class NumberNode(Node):
    """For a numeric target the sums are of the weight, the standardised target, and its square."""

    def __init__(self, table: Table, recipe: Recipe, margin: float, winners_only: bool) -> None:
        super().__init__(table, recipe, margin, winners_only)
        self.moments: Moments = table.class_weights
        self.is_whole = False
        self.deviation = self.moments.deviation or 1.0
        self.scale = self.total / (variance(self.moments) or 1.0)
        self.tie = self.tie if len(table) <= FEW_ROWS else -np.inf
        # The mean has been rounded, so what is left of it is taken off afterwards.
        rough: Floats = (table.numbers - self.moments.mean) / self.deviation
        self.rest = average(rough, table.row_weights)
        self.z = rough - self.rest

    def sums(self, cells: Ints, n_cells: int) -> Array:
        z, weights = self.z, self.table.row_weights
        powers = (None, z, z * z) if weights is None else (weights, weights * z, weights * z * z)
        return np.array([_add_up(cells, amounts, n_cells) for amounts in powers], dtype=float)

    def for_estimates(self, sums: Array) -> Array:
        return sums[:2] * (self.total / self.weight)

    def weights_from(self, sums: Sequence[float]) -> Weights:
        weight, mean, square = sums[0], sums[1] / sums[0], sums[2] / sums[0]
        centre = self.moments.mean + (above := self.deviation * (self.rest + mean))
        spread = self.deviation * sqrt(max(square - mean * mean, 0.0))
        return Moments(
            weight, centre, spread, self.moments.unit, (self.moments.mean - centre) + above
        )


def _add_up(cells: Ints, amounts: Floats | None, n_cells: int) -> Array:
    """Each row's amount, or else 1, goes to its cell in every line of cells."""
    if amounts is not None and cells.ndim > 1:
        amounts = amounts[None].repeat(len(cells), axis=0).ravel()
    return np.bincount(cells.ravel(), amounts, n_cells)
