"""Sending a table's rows down someone's tree, and judging every node on the way."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve, frozen

from puretree.data.columns import Column
from puretree.paths import ROOT, Path
from puretree.questions import Test, Threshold
from puretree.recipe import Recipe
from puretree.splitting import split
from puretree.support.errors import PureTreeError, some
from puretree.table import Table
from puretree.testing.conventions import Conventions
from puretree.testing.forms import MISSING, Fork, open_node, respelt
from puretree.testing.leaves import label_is_a_majority, leaf_is_pure_or_exhausted
from puretree.testing.reports import Finding, Kind, Scored, Verdict
from puretree.testing.scores import NodeScores
from puretree.testing.splits import judge_split, keeps_empty_branches_as_pinned


@frozen
class Terms:
    """What a tree is held to."""

    recipe: Recipe
    conventions: Conventions
    pruned: bool = False
    labels_as_text: bool = False


class Visit(NamedTuple):
    """A node that waits to be judged."""

    path: Path
    node: Any
    rows: Table
    grown_on: Table  # The same as `rows`, except inside a subtree that C4.5 has raised.
    parent_rows: Table


def verdicts(root: Any, table: Table, terms: Terms) -> Iterator[Verdict]:
    """A verdict for each node, parents first."""
    columns = {column.name: column for column in table.columns}
    waiting = [Visit(ROOT, root, table, table, table)]
    while waiting:
        visit = waiting.pop()
        scores = NodeScores(visit.grown_on, terms.recipe, terms.conventions)
        findings, below = _judge(visit, scores, terms, columns)
        for kind, reason, gap in findings:
            shown = scores.finalists if kind.shows_scores else ()
            table_of_scores = tuple(Scored(c.test, c.gain, c.ratio) for c in shown)
            yield Verdict(visit.path, kind, reason, gap, len(visit.rows), table_of_scores)
        waiting += reversed(below)


def _judge(
    visit: Visit, scores: NodeScores, terms: Terms, columns: dict[str, Column]
) -> tuple[list[Finding], list[Visit]]:
    if visit.node is MISSING:
        unreached = Finding(Kind.UNREACHED, "rows come here, but the tree has no such branch")
        return [unreached] if len(visit.rows) else [], []
    try:
        opened = open_node(visit.node, columns)
    except PureTreeError as error:
        return [Finding(Kind.MALFORMED, str(error))], []
    if not isinstance(opened, Fork):
        return _judge_leaf(opened, visit, scores, terms), []
    if broken := _is_a_working_fork(opened.test, visit):
        return [broken], []

    test, grown_on = opened.test, visit.grown_on
    finding = judge_split(scores, test, len(visit.path))
    may_be_raised = terms.pruned and getattr(terms.recipe.prune, "raising", False)
    is_suspect = may_be_raised and finding.kind in (Kind.WORSE, Kind.SHOULD_STOP)
    if is_suspect and (further_down := _raised_from(scores, test)):
        finding = Finding(Kind.RAISED, "the best test further down, raised by pruning")
        grown_on = further_down
    parts = split(visit.rows, test)
    grown_parts = parts if grown_on is visit.rows else split(grown_on, test)
    ways = zip(visit.path.below(test), opened.children, parts, grown_parts)
    about_branches = keeps_empty_branches_as_pinned(visit.rows, test, terms.conventions)
    return [finding, *about_branches], [Visit(*way, visit.rows) for way in ways]


def _judge_leaf(label: Any, visit: Visit, scores: NodeScores, terms: Terms) -> list[Finding]:
    if terms.labels_as_text:
        label = respelt(label, Column("", "categorical", visit.rows.classes))
    if len(visit.rows):
        found = [
            None if terms.pruned else leaf_is_pure_or_exhausted(scores, len(visit.path)),
            label_is_a_majority(label, visit.rows, terms.conventions),
        ]
    else:
        whose = "no rows come here and the parent's"
        found = [label_is_a_majority(label, visit.parent_rows, terms.conventions, whose)]
    return [finding for finding in found if finding] or [Finding(Kind.LEAF)]


def _is_a_working_fork(test: Test, visit: Visit) -> Finding | None:
    """Rows come to the node, the tree ends, and every value has a branch."""
    rows = visit.rows
    if not len(rows):
        return Finding(Kind.SHOULD_STOP, "no rows come here, but the node is split")
    if len(visit.path) > len(rows.source) + len(rows.columns):
        return Finding(Kind.MALFORMED, "the tree goes on deeper than its rows can be split")
    values = [] if isinstance(test, Threshold) else rows.values(test.column)
    if lost := [value for value in values if test.branch(value) is None]:
        return Finding(Kind.UNREACHED, f"no branch of {test.column!r} takes {some(lost)}")
    return None


def _raised_from(scores: NodeScores, test: Test) -> Table | None:
    """The rows further down on which this test is the best, looking in heavy branches first."""
    waiting = [scores]
    while waiting:
        here = waiting.pop()
        if not here.table.is_pure and here.winners:
            if judge_split(here, test, 0).kind in (Kind.BEST, Kind.TIED):
                return here.table
            parts = sorted(split(here.table, here.winners[0].test), key=lambda part: part.weight)
            waiting += [evolve(here, table=part) for part in parts]
    return None
