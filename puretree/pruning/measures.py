"""How a tree is scored on held-out rows. A higher score is better, and its scale is about 1."""

import numpy as np
from attrs import frozen

from puretree.algorithms.variance import Moments, as_numbers
from puretree.data.arrays import Array, Floats
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, some
from puretree.data.table import Table
from puretree.data.ties import first_best
from puretree.data.values import Value
from puretree.textbook.tree import Tree


@frozen
class Accuracy:
    """The share of the weight whose class is predicted."""

    classes: tuple[Value, ...]

    name = "accuracy"

    def labels(self, table: Table) -> list[Value]:
        """The labels of held-out rows, checked to be of the same kind as the tree's."""
        target = Column(_checked(table).target, "categorical", self.classes)
        classes = [target.read(label) for label in table.classes]
        if not any(label in target.codes for label in classes):
            raise PureTreeError(
                f"the held-out rows' classes ({some(classes)}) are not among the tree's "
                f"({some(self.classes)}); check their target column"
            )
        return [classes[y] for y in table.y.tolist()]

    def truths(self, table: Table) -> Array:
        """The position of each row's class, or -1 for one that the tree does not know."""
        positions = {label: position for position, label in enumerate(self.classes)}
        return np.array([positions.get(label, -1) for label in self.labels(table)])

    def rescaled(self, answers: Floats) -> Floats:
        """Answers as `merits` takes them."""
        return answers

    def merits(self, answers: Floats, truths: Array) -> Array:
        """Each row's score."""
        right: Array = first_best(answers) == truths
        return right

    def figure(self, score: float) -> float:
        """A score as it is reported."""
        return score


@frozen
class SquaredError:
    """Less the mean squared error, as a share of the training rows' variance."""

    mean: float
    deviation: float

    name = "squared error"

    def truths(self, table: Table) -> Array:
        return self.rescaled(as_numbers(_checked(table)).numbers)

    def rescaled(self, answers: Floats) -> Floats:
        return (answers - self.mean) / self.deviation

    def merits(self, answers: Floats, truths: Array) -> Array:
        errors: Array = answers[:, 0] - truths
        return -errors * errors

    def figure(self, score: float) -> float:
        return max(-score, 0.0) * self.deviation * self.deviation


type Measure = Accuracy | SquaredError


def measure_for(tree: Tree) -> Measure:
    """The measure that suits what a tree predicts."""
    if isinstance(root := tree.root.weights, Moments):
        return SquaredError(root.mean, root.deviation or 1.0)
    return Accuracy(tree.classes)


def _checked(table: Table) -> Table:
    if not isinstance(table, Table) or not len(table):
        raise PureTreeError("held-out rows must be a Table with rows; see Table.from_columns")
    return table
