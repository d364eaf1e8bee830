"""Textbook learners in plain Python, which share no code with the library.

Each step is a method, so that a variant overrides only the step in which it differs.
"""

import math
from collections import Counter
from itertools import combinations, pairwise
from typing import NamedTuple

TOLERANCE = 1e-12


class Row(NamedTuple):
    values: dict
    label: object
    weight: float


class Split(NamedTuple):
    column: str
    parts: dict
    blanks: list
    threshold: float | None = None
    subset: tuple | None = None


def tied_for_best(items, score):
    scores = [score(item) for item in items]
    best = max(scores)
    return [item for item, value in zip(items, scores) if value >= best - TOLERANCE]


def known_rows(split):
    return [row for part in split.parts.values() for row in part]


class ID3:
    """Information gain, with a branch for each category and two for a number."""

    def __call__(self, columns, labels, weights=None):
        self.rows = self.read(columns, labels, weights or [1] * len(labels))
        return self.grow(self.rows, list(columns), parent=None, depth=0)

    def read(self, columns, labels, weights):
        return [
            Row({name: values[i] for name, values in columns.items()}, label, weight)
            for i, (label, weight) in enumerate(zip(labels, weights))
            if weight > 0
        ]

    def grow(self, rows, columns, parent, depth):
        if not rows:
            return self.empty_leaf(parent)
        if self.stops(rows, depth):
            return self.majority(rows)
        splits = [self.best_on(rows, column) for column in self.candidates(rows, columns)]
        split = self.choose(splits) if splits else None
        if split is None:
            return self.exhausted_leaf(rows, parent)
        left = self.remaining(columns, split)
        branches = {
            key: self.grow(part, left, rows, depth + 1)
            for key, part in self.children(split).items()
        }
        return self.node(split, branches)

    def stops(self, rows, depth):
        return len(self.tally(rows)) == 1

    def empty_leaf(self, parent):
        return self.majority(parent)

    def exhausted_leaf(self, rows, parent):
        return self.majority(rows)

    def majority(self, rows):
        return self.tally(rows).most_common(1)[0][0]

    def node(self, split, branches):
        node = {"attribute": split.column, "branches": branches}
        if split.threshold is not None:
            node["threshold"] = split.threshold
        if split.subset is not None:
            node["subset"] = list(split.subset)
        return node

    def tally(self, rows):
        tally = Counter()
        for row in rows:
            tally[row.label] += row.weight
        return tally

    def weight(self, rows):
        return sum(row.weight for row in rows)

    def shares(self, rows):
        tally = self.tally(rows)
        return [weight / tally.total() for weight in tally.values()]

    def entropy(self, shares):
        return -sum(share * math.log2(share) for share in shares if share)

    def impurity(self, rows):
        return self.entropy(self.shares(rows))

    def remainder(self, parts):
        total = sum(map(self.weight, parts))
        return sum(self.weight(part) / total * self.impurity(part) for part in parts)

    def known_share(self, split):
        known = self.weight(known_rows(split))
        return known / (known + self.weight(split.blanks))

    def gain(self, split):
        parts = [part for part in split.parts.values() if part]
        return self.known_share(split) * (self.impurity(known_rows(split)) - self.remainder(parts))

    def choose(self, splits):
        return self.break_tie(tied_for_best(splits, self.gain))

    def break_tie(self, splits):
        return splits[0]

    def values(self, rows, column):
        return sorted({row.values[column] for row in rows} - {None})

    def candidates(self, rows, columns):
        return [column for column in columns if len(self.values(rows, column)) > 1]

    def remaining(self, columns, split):
        return columns

    def is_numeric(self, column):
        return not isinstance(self.values(self.rows, column)[0], str)

    def best_on(self, rows, column):
        known = [row for row in rows if row.values[column] is not None]
        blanks = [row for row in rows if row.values[column] is None]
        splits_of = self.numeric_splits if self.is_numeric(column) else self.categorical_splits
        return self.best_cut(list(splits_of(known, blanks, column)))

    def best_cut(self, splits):
        return self.break_tie(tied_for_best(splits, self.gain))

    def between(self, low, high):
        middle = (low + high) / 2
        # The midpoint of neighbouring floats can round up to the higher one.
        return middle if low <= middle < high else low

    def thresholds(self, rows, column):
        return [self.between(low, high) for low, high in pairwise(self.values(rows, column))]

    def goes_left(self, value, threshold):
        return value <= threshold

    def numeric_splits(self, rows, blanks, column):
        for threshold in self.thresholds(rows, column):
            parts = {"<=": [], ">": []}
            for row in rows:
                parts["<=" if self.goes_left(row.values[column], threshold) else ">"].append(row)
            yield Split(column, parts, blanks, threshold=threshold)

    def categorical_splits(self, rows, blanks, column):
        parts = {value: [] for value in self.values(self.rows, column)}
        for row in rows:
            parts[row.values[column]].append(row)
        yield Split(column, parts, blanks)

    def branch_share(self, split, part):
        return self.weight(part) / self.weight(known_rows(split))

    def children(self, split):
        def with_blanks(part):
            share = self.branch_share(split, part)
            return part + [row._replace(weight=row.weight * share) for row in split.blanks if share]

        return {key: with_blanks(part) for key, part in split.parts.items()}


class GainRatio(ID3):
    """The highest gain ratio among the columns of at least mean gain."""

    def split_information(self, split):
        weights = [self.weight(part) for part in [*split.parts.values(), split.blanks]]
        return self.entropy([weight / sum(weights) for weight in weights])

    def ratio(self, split):
        return self.gain(split) / self.split_information(split)

    def mean_gain(self, splits):
        return sum(map(self.gain, splits)) / len(splits)

    def shortlist(self, splits):
        mean = self.mean_gain(splits)
        return [split for split in splits if self.gain(split) >= mean - TOLERANCE]

    def choose(self, splits):
        return self.break_tie(tied_for_best(self.shortlist(splits), self.ratio))


class Gini(ID3):
    """ID3 with the Gini index for entropy."""

    def impurity(self, rows):
        return 1 - sum(share**2 for share in self.shares(rows))


class CART(Gini):
    """The Gini index, with categories parted into two subsets."""

    def subsets(self, values):
        first, *rest = values
        return [(first, *more) for size in range(len(rest)) for more in combinations(rest, size)]

    def categorical_splits(self, rows, blanks, column):
        for subset in self.subsets(self.values(rows, column)):
            parts = {"in": [], "not in": []}
            for row in rows:
                parts["in" if row.values[column] in subset else "not in"].append(row)
            yield Split(column, parts, blanks, subset=subset)
