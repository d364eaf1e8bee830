"""Judging predictions: against the learner's own tree, or against every tree that is legal."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from random import Random
from typing import Any, NamedTuple

import numpy as np

from puretree.algorithms.oblique import Oblique
from puretree.data.columns import Column
from puretree.data.errors import brief
from puretree.data.table import Table
from puretree.data.values import plain
from puretree.testing.conventions import Conventions
from puretree.testing.learners.adapters import Outcome
from puretree.testing.learners.parts import Reader
from puretree.testing.leaves import are_alike, leaf_is_pure_or_exhausted, may_answer
from puretree.testing.reports import Kind
from puretree.testing.scores import NodeScores
from puretree.testing.splits import judge_split
from puretree.testing.trees.forms import MISSING, Fork, is_number, open_node
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.splitting import split

N_UNSEEN = 16
ROUNDING = 0.006  # A share may be given to two places.


class Answer(NamedTuple):
    """A row, and what the learner predicted for it."""

    row: Mapping[str, Any]
    label: Any


def rows_to_ask(table: Table) -> list[tuple[Any, ...]]:
    """The training rows, and then new rows made of the same values.

    Most trees fit their training rows, so only the new ones show which tests were chosen.
    """
    rows, random = list(zip(*table.to_columns().values())), Random(0)
    pools = [table.values(column.name) or [None] for column in table.columns]
    mixtures = dict.fromkeys(tuple(map(random.choice, pools)) for _ in range(2 * N_UNSEEN))
    return rows + [row for row in mixtures if row not in rows][:N_UNSEEN]


def could_answer(node: NodeScores, answers: Sequence[Answer], depth: int, pruned: bool) -> bool:
    """Whether some subtree that the recipe could grow here gives all these answers."""
    table = node.table
    if not answers or not len(table):
        return True
    may_stop = not leaf_is_pure_or_exhausted(node, depth)
    if may_stop and (not table.is_pure or node.leeway.splits_pure_nodes):
        # A learner may spend a useless column here, and have no branch for its other values.
        answers = [answer for answer in answers if _is_familiar(answer, table)]
    if (may_stop or pruned) and all(
        may_answer(answer.label, table, node.conventions)
        and are_alike(answer.label, answers[0].label, table, node.conventions)
        for answer in answers
    ):
        return True
    return not table.is_pure and any(
        all(
            could_answer(child, _sent(answers, test, branch, table), depth + 1, pruned)
            for branch, child in enumerate(node.below(test))
        )
        for test in (candidate.test for candidate in node.possible)
        if judge_split(node, test, depth).kind in (Kind.BEST, Kind.TIED)
    )


def _is_familiar(answer: Answer, table: Table) -> bool:
    names = [column.name for column in table.columns if column.kind == "categorical"]
    return all(answer.row[name] in table.values(name) for name in names)


def _sent(answers: Sequence[Answer], test: Test, branch: int, table: Table) -> list[Answer]:
    """The rows that surely take a branch. A threshold may lie anywhere in its gap."""
    own = [value for value in table.values(test.column) if test.branch(value) == branch]

    def is_sure(value: Any) -> bool:
        is_beyond = isinstance(test, Threshold) and (value > own[0] if branch else value < own[-1])
        return is_beyond or value in own

    return [answer for answer in answers if is_sure(answer.row[test.column])]


def disagreements(
    node: Any, table: Table, answers: Sequence[Answer], conventions: Conventions
) -> Iterator[tuple[Answer, Any]]:
    """Each answer that is not the one in the learner's tree, with the tree's."""
    columns: dict[str, Column] = {column.name: column for column in table.columns}
    waiting = [(node, table, answers)]
    while waiting:
        node, rows, answers = waiting.pop()
        if node is MISSING or not answers:
            continue
        opened = open_node(node, columns)
        if isinstance(opened, Fork):
            test = opened.test
            for branch, (child, part) in enumerate(zip(opened.children, split(rows, test))):
                waiting.append((child, part, [a for a in answers if _takes(a, test, branch, rows)]))
        else:
            # A leaf that keeps counts leaves a tie for the predictor to break.
            is_right = len(rows) and may_answer(opened, rows, conventions)
            for answer in answers:
                is_tied = is_right and may_answer(answer.label, rows, conventions)
                if not (is_tied or are_alike(answer.label, opened, rows, conventions)):
                    yield answer, opened


def _takes(answer: Answer, test: Test, branch: int, rows: Table) -> bool:
    """Nothing shows which way a new value goes if it lies on a threshold that no row does."""
    if isinstance(test, Oblique):
        return test.branch(*(answer.row[name] for name in test.columns)) == branch
    value = answer.row.get(test.column)
    if value is None or test.branch(value) != branch:
        return False
    on_the_cut = isinstance(test, Threshold) and value == getattr(test, "written", test.value)
    return not on_the_cut or value in rows.values(test.column)


def wrong_shares(table: Table, outcome: Outcome) -> str | None:
    """Why what `predict_proba` gave for the training rows cannot be the shares in their leaves.

    A list of shares has the classes sorted, or in an order that the model keeps.
    """
    kept = (part for _, part in Reader(table).places(outcome.returned, 2))
    lists = (list(part) for part in kept if isinstance(part, list | tuple) or _is_flat(part))
    orders = [o for o in lists if sorted(map(str, o)) == sorted(map(str, table.classes))]
    reasons = [
        _unlike_leaves(table, outcome, order)
        for order in (sorted(table.classes, key=plain), *orders)
    ]
    return reasons[0] if all(reasons) and not table.source.has_blanks else None


def _is_flat(part: Any) -> bool:
    return isinstance(part, np.ndarray) and part.ndim == 1


def _unlike_leaves(table: Table, outcome: Outcome, order: Sequence[Any]) -> str | None:
    """The rows that get the same shares are those of some leaves, so they have those shares."""
    groups: dict[tuple[float, ...], list[int]] = {}
    for number, (given, label) in enumerate(zip(outcome.shares or (), outcome.answers or ())):
        said = f"For row {number + 1}, predict_proba gives {brief(given)}"
        by_class = _by_class(given, order)
        shares = tuple(by_class.get(name, 0.0) for name in table.classes)
        if not (by_class and all(map(is_number, shares))):
            return f"{said}, which is not a share for each class."
        if by_class.get(label, 0.0) < max(shares) - ROUNDING:
            return f"{said}, but it predicts {label!r}."
        groups.setdefault(shares, []).append(number)
    for shares, numbers in groups.items():
        rows = table.part(numbers)
        true = [weight / rows.weight for weight in rows.class_weights]
        if not all(isclose(*pair, abs_tol=ROUNDING) for pair in zip(shares, true)):
            given, held = (
                dict(zip(table.classes, np.round(s, 3).tolist())) for s in (shares, true)
            )
            return f"predict_proba gives {given} for rows whose classes have the shares {held}."
    return None


def _by_class(given: Any, order: Sequence[Any]) -> Mapping[Any, Any]:
    """A single number is the share of the second of two classes."""
    if hasattr(given, "keys"):
        return dict(given)
    if is_number(given):
        return dict(zip(order, (1 - given, given) if order[1:] else (1.0,)))
    shares = np.ravel(np.array(given, dtype=object)).tolist()
    return dict(zip(order, shares))
