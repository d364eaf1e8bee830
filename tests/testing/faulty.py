"""Learners with one realistic fault each."""

import math

from tests.testing.correct import StudentDict
from tests.testing.homework import CART, ID3, GainRatio, Gini

# Scores


class UnweightedChildren(ID3):
    """Adds the children's entropies without their weights."""

    def remainder(self, parts):
        return sum(map(self.impurity, parts))


class RoundedGain(ID3):
    """Compares gains rounded to two places."""

    def gain(self, split):
        return round(super().gain(split), 2)


class TwoClassEntropy(ID3):
    """Takes entropy to be that of one class against the rest."""

    def shares(self, rows):
        share = self.tally(rows)[self.rows[0].label] / self.weight(rows)
        return [share, 1 - share]


class ThreeClassEntropy(ID3):
    """Sums entropy over three classes at most, as for the irises."""

    def shares(self, rows):
        return super().shares(rows)[:3]


class LogarithmOfZero(ID3):
    """Takes the logarithm of an absent class's share."""

    def impurity(self, rows):
        shares = [self.tally(rows)[label] / self.weight(rows) for label in self.tally(self.rows)]
        return -sum(share * math.log2(share) for share in shares)


# Columns


class SkipsLastColumn(ID3):
    """Leaves out the last column, as if it were the label."""

    def candidates(self, rows, columns):
        return super().candidates(rows, columns[:-1])


# Thresholds


class SkipsLastThreshold(ID3):
    """Stops one short of the last threshold."""

    def thresholds(self, rows, column):
        cuts = super().thresholds(rows, column)
        return cuts[:-1] or cuts


class StrictComparison(ID3):
    """Parts rows by < at the higher neighbour, and writes the test as <=."""

    def between(self, low, high):
        return high

    def goes_left(self, value, threshold):
        return value < threshold


class TruncatedMidpoint(ID3):
    """Halves integers with int(), which rounds negative ones up."""

    def between(self, low, high):
        whole = isinstance(low + high, int)
        return int((low + high) / 2) if whole else super().between(low, high)


class ZeroMarksCategories(ID3):
    """Takes a threshold of 0 for no threshold."""

    def node(self, split, branches):
        return super().node(split._replace(threshold=split.threshold or None), branches)


class SixDigitThreshold(StudentDict):
    """Writes thresholds to six significant digits."""

    def written(self, threshold):
        return f"{threshold:g}"


# Stopping and labels


class NeverSplits(ID3):
    """Negates the test for purity."""

    def stops(self, rows, depth):
        return not super().stops(rows, depth)


class SplitsPureNodes(ID3):
    """Has no test for purity."""

    def stops(self, rows, depth):
        return False


class PureIfEndsAgree(ID3):
    """Tests purity on the first and last rows alone."""

    def stops(self, rows, depth):
        return rows[0].label == rows[-1].label


class HiddenDepthLimit(ID3):
    """Stops at depth five."""

    def stops(self, rows, depth):
        return depth == 5 or super().stops(rows, depth)


class GreatestLabel(ID3):
    """Takes the greatest key of the class counts, not the key of the greatest count."""

    def majority(self, rows):
        return max(self.tally(rows))


class ParentsMajority(ID3):
    """Gives an exhausted node its parent's majority."""

    def exhausted_leaf(self, rows, parent):
        return self.majority(parent or rows)


class GlobalMajority(ID3):
    """Gives an empty branch the majority of the whole table."""

    def empty_leaf(self, parent):
        return self.majority(self.rows)


class ForgetsToCall(ID3):
    """Stores the majority method in place of its result."""

    def exhausted_leaf(self, rows, parent):
        return self.majority


class LosesLabelZero(ID3):
    """Takes a leaf labelled 0 for no subtree."""

    def node(self, split, branches):
        return super().node(split, {key: sub for key, sub in branches.items() if sub})


class LabelsAsText(ID3):
    """Turns the labels into strings."""

    def majority(self, rows):
        return str(super().majority(rows))


# Rows and state


class DropsEqualRows(ID3):
    """Counts equal rows once."""

    def read(self, columns, labels, weights):
        rows = super().read(columns, labels, weights)
        return [row for i, row in enumerate(rows) if row not in rows[:i]]


class RemembersCategories(ID3):
    """Keeps each column's categories from the first table that had the column."""

    def __init__(self):
        self.categories = {}

    def values(self, rows, column):
        values = super().values(rows, column)
        if rows is self.rows and isinstance(values[0], str):
            return self.categories.setdefault(column, values)
        return values


class EmptiesColumns(ID3):
    """Deletes the columns from the caller's dictionary."""

    def __call__(self, columns, labels):
        tree = super().__call__(columns, labels)
        columns.clear()
        return tree


class SortsInPlace(ID3):
    """Sorts the caller's lists to find their values."""

    def read(self, columns, labels, weights):
        rows = super().read(columns, labels, weights)
        for values in columns.values():
            values.sort()
        return rows


class EndlessLoop(ID3):
    """Never advances past a repeated value."""

    def thresholds(self, rows, column):
        values = sorted(row.values[column] for row in rows)
        i = 1
        while i < len(values):
            if values[i - 1] != values[i]:
                i += 1
        return super().thresholds(rows, column)


# Gain ratio


class RatioIsGain(GainRatio):
    """Never divides by the split information."""

    def ratio(self, split):
        return self.gain(split)


# CART


class MultiwayCART(Gini):
    """Makes a branch for each category where two subsets are asked for."""


class OneAgainstRest(CART):
    """Tries only subsets of one category."""

    def subsets(self, values):
        return [(value,) for value in values]


# Blanks


class UnscaledGain(ID3):
    """Does not scale the gain by the share of known rows."""

    def known_share(self, split):
        return 1


# Weights


class MajorityCountsRows(ID3):
    """Counts rows, not weight, for a leaf's label."""

    def majority(self, rows):
        return super().majority([row._replace(weight=1) for row in rows])
