"""The kinds of target: classes, or numbers under some loss.

A kind knows how to sum up rows, what a leaf answers, and what a wrong answer costs. An answer is
a list of numbers, so that those of several leaves can be blended. A merit is one row's score:
higher is better, and its scale is about 1.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import copysign, fsum
from numbers import Real
from sys import float_info
from typing import Any

import numpy as np
from attrs import evolve, frozen

from puretree.data.arrays import Array, Floats
from puretree.data.checks import numeric_target
from puretree.data.columns import Column
from puretree.data.errors import PureTreeError, some
from puretree.data.source import Encoded
from puretree.data.summaries import Summary, unit_for
from puretree.data.ties import TOLERANCE, first_best, majority, tied_best
from puretree.data.values import Value, plain

type Table = Any  # A table has a kind, so its own class cannot be named here.
type Tally = Mapping[Value, Any]  # The rows of each category, summed up.

MOST_RANKINGS = 16


@frozen
class Classes:
    """Rows are summed up as the weight of each class, and an answer is right or wrong."""

    labels: tuple[Value, ...] = ()

    has_classes = True
    impurity = None  # Classes have no one impurity of their own.
    figure_name = "accuracy"
    answer_name = "majority"
    nouns = "class", "classes"
    pure_and_mixed = (4.0, 0.0), (1.0, 1.0)

    def read(self, table: Table) -> Table:
        """The table, with its target taken as classes."""
        if table.source.why_not_classes:
            raise PureTreeError(table.source.why_not_classes)
        return table

    def sum_up(self, table: Table) -> tuple[float, ...]:
        """The weight of each class."""
        totals = np.bincount(table.y, table.row_weights, len(self.labels))
        return tuple(totals.astype(float).tolist())

    def is_pure(self, weights: Sequence[float]) -> bool:
        """Whether all the rows have one class."""
        return weights.count(0) >= len(weights) - 1

    def tolerance(self, weights: Sequence[float]) -> float:
        """Gains on these rows are tied if they are this close."""
        return TOLERANCE

    def noise(self, cost: float) -> float:
        """Prices of a leaf are tied if they are this close, at a node that costs so much."""
        return TOLERANCE

    def label(self, weights: Sequence[float]) -> Value:
        """The heaviest class, or the first of several."""
        return majority(self.labels, weights)

    def best_labels(self, table: Table, tolerance: float) -> list[Value]:
        """The classes that tie for heaviest, to within this share of the rows' weight."""
        return tied_best(self.labels, table.class_weights, 2 * tolerance * table.weight)

    def is_best(self, label: Any, table: Table, tolerance: float, error: float = 0.0) -> bool:
        """Whether no other answer costs less on these rows."""
        return label in self.best_labels(table, tolerance)

    def rounding(self, table: Table, tolerance: float) -> float:
        """How far floats can move an answer: a class, not at all."""
        return 0.0

    def one_ranking_is_enough(self, weights: Sequence[float]) -> bool:
        """Whether the best two sets of categories are a cut in the first of the `rankings`."""
        return weights.count(0) >= len(weights) - 2

    def rankings(self, tally: Tally, weights: Sequence[float]) -> Iterator[dict[Value, float]]:
        """Each category's share of the first class or, of many, of each heavy class in turn."""
        present = [k for k, weight in enumerate(weights) if weight]
        if len(present) > 2:
            known = [sum(each) for each in zip(*tally.values())]
            present.sort(key=lambda k: -round(known[k] / sum(known), 12))
        for k in present[: MOST_RANKINGS if len(present) > 2 else 1]:
            yield {value: each[k] / sum(each) for value, each in tally.items()}

    def answer(self, node: Any) -> list[float]:
        """Each class's share of a node's weight."""
        total = fsum(node.weights) or 1
        return [weight / total for weight in node.weights]

    def label_for(self, answer: Sequence[float]) -> Value:
        """The likeliest class."""
        return self.label(answer)

    def labels_for(self, answers: Floats) -> Array:
        """`label_for`, for many answers at once."""
        labels: Array = np.fromiter(self.labels, object)[first_best(answers)]
        return labels

    def true_labels(self, table: Table) -> list[Value]:
        """The labels of held-out rows, checked to be of the same kind as these."""
        target = Column(table.target, "categorical", self.labels)
        classes = [target.read(label) for label in table.classes]
        if not any(label in target.codes for label in classes):
            raise PureTreeError(
                f"the held-out rows' classes ({some(classes)}) are not among the tree's "
                f"({some(self.labels)}); check their target column"
            )
        return [classes[y] for y in table.y.tolist()]

    def truths(self, table: Table) -> Array:
        """The position of each held-out row's class, or -1 for one that is not known here."""
        positions = {label: position for position, label in enumerate(self.labels)}
        return np.array([positions.get(label, -1) for label in self.true_labels(table)])

    def rescaled(self, answers: Floats) -> Floats:
        """Answers as `merits` takes them."""
        return answers

    def merits(self, answers: Floats, truths: Array) -> Array:
        """1 for each right answer."""
        right: Array = first_best(answers) == truths
        return right

    def figure(self, merit: float) -> float:
        """A mean merit as it is reported."""
        return merit


@frozen
class Numbers:
    """Rows are summed up by their centre and deviation, and an answer costs by its distance."""

    whole: Summary  # Of the whole table. Its class is the loss, and parts are measured in its unit.

    has_classes = False
    nouns = "value", "values"

    @property
    def answer_name(self) -> str:
        return self.whole.centre_name

    @property
    def impurity(self) -> Any:
        return self.whole.impurity

    @property
    def figure_name(self) -> str:
        return self.whole.loss_name

    @property
    def pure_and_mixed(self) -> tuple[Summary, Summary]:
        return type(self.whole)(2, 1, 0), type(self.whole)(2, 1, 1)

    def read(self, table: Table) -> Table:
        """The table, with its target taken as numbers and measured in their own unit."""
        if type(table.class_weights) is not type(self.whole):
            target = table.source.target
            column = Column(table.target, "numeric")
            numbers = Encoded(column, numeric_target(table.target, target.values), target.codes)
            table = evolve(table, source=evolve(table.source, target=numbers), kind=self)
        if (own := table.class_weights).unit == (unit := unit_for(own.deviation)):
            return table
        return evolve(table, kind=Numbers(evolve(own, unit=unit)))

    def sum_up(self, table: Table) -> Summary:
        if not len(table):
            return type(self.whole)()
        centre, deviation, rest = self.whole.measure(table.numbers, table.row_weights)
        return type(self.whole)(table.weight, centre, deviation, self.whole.unit, rest)

    def is_pure(self, summary: Any) -> bool:
        return not summary.deviation

    def tolerance(self, summary: Any) -> float:
        """A loss has a unit, so gains are tied if they differ by so small a share of it."""
        return (
            TOLERANCE * (float(summary.deviation) / unit_for(summary.deviation)) ** self.whole.power
        )

    def noise(self, cost: float) -> float:
        return TOLERANCE * cost

    def label(self, summary: Any) -> Value:
        return float(summary.centre)

    def best_labels(self, table: Table, tolerance: float) -> list[Value]:
        return [table.majority]

    def is_best(self, label: Any, table: Table, tolerance: float, error: float = 0.0) -> bool:
        """The label may be off by its `error` and by rounding. A median may be any in its gap."""
        if not (isinstance(label, Real) and abs(plain(label)) <= float_info.max):
            return False
        off, slack = float(label) - table.majority, error + self.rounding(table, tolerance)
        if abs(off) <= slack:
            return True
        # The loss is least at the centre, so it is as low at the label if it is flat up to there.
        distances = float(label) - copysign(slack, off) - table.numbers
        slopes = table.weights * np.sign(distances) * abs(distances / off) ** (self.whole.power - 1)
        return bool(abs(slopes.sum()) < TOLERANCE * table.weight)

    def rounding(self, table: Table, tolerance: float) -> float:
        """The most that adding up these rows in floats can move their centre."""
        by_sums = (len(table) + 2) * float_info.epsilon / 2 * float(abs(table.numbers).max())
        return float(by_sums + tolerance * table.class_weights.deviation)

    def one_ranking_is_enough(self, summary: Any) -> bool:
        return self.whole.is_ranked_by_centre

    def rankings(self, tally: Tally, summary: Any) -> Iterator[dict[Value, float]]:
        """Each category's centre, from that of all the rows, so that an offset costs no digits."""
        scale = summary.deviation or 1.0
        yield {
            value: ((each.centre - summary.centre) + (each.rest - summary.rest)) / scale
            for value, each in tally.items()
        }

    def answer(self, node: Any) -> list[float]:
        return [node.label]

    def label_for(self, answer: Sequence[float]) -> Value:
        return answer[0]

    def labels_for(self, answers: Floats) -> Array:
        return answers[:, 0]

    def true_labels(self, table: Table) -> list[Value]:
        return list(self.read(table).numbers.tolist())

    def truths(self, table: Table) -> Array:
        return self.rescaled(self.read(table).numbers)

    def rescaled(self, answers: Floats) -> Floats:
        return (answers - self.whole.centre) / (self.whole.deviation or 1.0)

    def merits(self, answers: Floats, truths: Array) -> Array:
        """Less each answer's loss, as a share of the training rows' mean loss."""
        merits: Array = -(abs(answers[:, 0] - truths) ** self.whole.power)
        return merits

    def figure(self, merit: float) -> float:
        loss = abs(min(merit, 0.0))
        for _ in range(self.whole.power):  # A product can be infinite, whereas a power raises.
            loss *= self.whole.deviation or 1.0
        return loss


type Kind = Classes | Numbers
