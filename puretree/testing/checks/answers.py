"""Judging predictions: against the learner's own tree, or against every tree that is legal."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from puretree.algorithms.oblique import Oblique
from puretree.data.columns import Column
from puretree.data.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.leaves import are_alike, leaf_is_pure_or_exhausted, may_answer
from puretree.testing.reports import Kind
from puretree.testing.scores import NodeScores
from puretree.testing.splits import judge_split
from puretree.testing.trees.forms import MISSING, Fork, open_node
from puretree.textbook.questions import Test, Threshold
from puretree.textbook.splitting import split

N_UNSEEN = 16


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
    return all(answer.row[column.name] in table.values(column.name) for column in table.columns)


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
