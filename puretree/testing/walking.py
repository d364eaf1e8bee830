"""Sending a table's rows down someone's tree, and judging every node on the way."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from puretree.algorithms.oblique import ObliqueRecipe
from puretree.api import ready
from puretree.data.columns import BLANK, Column
from puretree.data.errors import PureTreeError, some
from puretree.data.paths import ROOT, Path
from puretree.data.table import Table
from puretree.testing.budgets import misspent
from puretree.testing.conventions import Conventions, Leeway
from puretree.testing.leaves import label_is_a_majority, leaf_is_pure_or_exhausted
from puretree.testing.reports import Finding, Kind, Scored, Verdict
from puretree.testing.scores import NodeScores
from puretree.testing.splits import (
    NO_GAIN,
    column_is_left,
    judge_split,
    keeps_empty_branches_as_pinned,
)
from puretree.testing.trees.forms import MISSING, Fork, UnknownFormError, open_node, respelt
from puretree.testing.trees.plain import Library, View
from puretree.textbook.questions import Test
from puretree.textbook.recipe import Recipe, at_most_one_row
from puretree.textbook.splitting import split


@frozen
class Terms:
    """What a tree is held to."""

    recipe: Recipe
    conventions: Conventions
    pruned: bool = False
    labels_as_text: bool = False
    leeway: Leeway = field(factory=Leeway)
    library: Library = field(factory=Library)
    memory: dict[Any, Any] = field(factory=dict, eq=False, repr=False)

    @property
    def may_raise(self) -> bool:
        """Whether pruning may have raised a subtree, as C4.5's does."""
        return self.pruned and getattr(self.recipe.prune, "raising", False)

    @property
    def is_unlimited(self) -> bool:
        """Whether nothing stops growth while a test still gains."""
        recipe = self.recipe
        limits = recipe.min_leaf, recipe.min_split, recipe.min_gain, self.pruned
        is_bounded = recipe.max_depth is not None or recipe.max_leaves or self.leeway.numbers_once
        return not is_bounded and recipe.stop is at_most_one_row and not any(limits)

    @property
    def lists_its_trees(self) -> bool:
        """Whether a search node by node finds every legal tree, and no other."""
        is_oblique = isinstance(self.recipe, ObliqueRecipe)
        return not (self.may_raise or is_oblique or self.recipe.max_leaves)

    def seen_as(self, view: View) -> Terms:
        """These terms, with what a tree itself says about how it was grown."""
        tolerance = max(self.conventions.tolerance, view.library.tolerance)
        return evolve(
            self,
            recipe=view.recipe,
            conventions=evolve(self.conventions, tolerance=tolerance),
            pruned=self.pruned or view.pruned,
            library=view.library,
        )

    def scores(self, table: Table) -> NodeScores:
        """How the tests score on these rows."""
        return NodeScores(
            ready(table, self.recipe), self.recipe, self.conventions, self.leeway, self.memory
        )


class Visit(NamedTuple):
    """A node that waits to be judged."""

    path: Path
    node: Any
    rows: Table
    scores: NodeScores  # Of `rows`, except inside a subtree that C4.5 has raised.
    parent_rows: Table


def verdicts(root: Any, table: Table, terms: Terms) -> Iterator[Verdict]:
    """A verdict for each node, parents first, and then any on the budget of leaves."""
    top, passes = terms.scores(table), True
    for verdict in _verdicts(Visit(ROOT, root, top.table, top, top.table), terms):
        passes = passes and verdict.ok
        yield verdict
    if passes and terms.recipe.max_leaves:
        yield from misspent(root, top, terms.pruned or bool(terms.library.offers))


def _verdicts(top: Visit, terms: Terms) -> Iterator[Verdict]:
    columns = {column.name: column for column in top.rows.columns}
    waiting = [top]
    while waiting:
        visit = waiting.pop()
        findings, below = _judge(visit, terms, columns)
        may_be_merged = findings and terms.leeway.merges_equal_siblings
        if may_be_merged and _is_merged(visit, findings[0], terms):
            findings, below = [Finding(Kind.TIED, "it stands for equal siblings")], []
        for kind, reason, gap in findings:
            shown = visit.scores.finalists if kind.shows_scores else ()
            scores = (Scored(c.test, c.gain, c.ratio if top.rows.classes else None) for c in shown)
            yield Verdict(visit.path, kind, reason, gap, len(visit.rows), tuple(scores))
        waiting += reversed(below)


def _is_merged(visit: Visit, finding: Finding, terms: Terms) -> bool:
    """Whether a node that is wrong here would be right below every branch of a best test."""
    scores = visit.scores
    if finding.kind not in (Kind.WORSE, Kind.SHOULD_SPLIT):
        return False
    return any(
        all(
            verdict.ok
            for path, rows, child in zip(
                visit.path.below(test), split(visit.rows, test), scores.below(test)
            )
            if len(rows)
            for verdict in _verdicts(Visit(path, visit.node, rows, child, visit.rows), terms)
        )
        for test in (best.test for best in scores.possible)
    )


def _judge(
    visit: Visit, terms: Terms, columns: dict[str, Column]
) -> tuple[list[Finding], list[Visit]]:
    if visit.node is MISSING:
        unreached = Finding(Kind.UNREACHED, "rows come here, but the tree has no such branch")
        return [unreached] if len(visit.rows) else [], []
    try:
        opened = open_node(visit.node, columns)
    except PureTreeError as error:
        kind = Kind.CANNOT_JUDGE if isinstance(error, UnknownFormError) else Kind.MALFORMED
        return [Finding(kind, str(error))], []
    if not isinstance(opened, Fork):
        return _judge_leaf(opened, visit, terms), []
    if broken := _is_a_working_fork(opened.test, visit):
        return [broken], []

    test, scores = opened.test, visit.scores
    finding = _excused(judge_split(scores, test, len(visit.path)), test, visit, terms)
    is_suspect = terms.may_raise and finding.kind in (Kind.WORSE, Kind.SHOULD_STOP)
    if is_suspect and (further_down := _raised_from(scores, test)):
        finding = Finding(Kind.RAISED, "the best test further down, raised by pruning")
        scores = further_down
    below = scores.below(test) if column_is_left(scores, test) is None else []
    is_same = scores.table is visit.rows and not terms.leeway.numbers_once
    parts = [child.table for child in below] if is_same else split(visit.rows, test)
    ways = zip(visit.path.below(test), opened.children, parts, below)
    about_branches = keeps_empty_branches_as_pinned(visit.rows, test, terms.conventions)
    return [finding, *about_branches], [Visit(*way, visit.rows) for way in ways]


def _judge_leaf(label: Any, visit: Visit, terms: Terms) -> list[Finding]:
    if terms.labels_as_text and visit.rows.classes:
        label = respelt(label, Column("", "categorical", visit.rows.classes))
    if len(visit.rows):
        may_stop = terms.pruned or terms.recipe.max_leaves  # A budget is judged as a whole.
        early = None if may_stop else leaf_is_pure_or_exhausted(visit.scores, len(visit.path))
        early = early and _excused(early, None, visit, terms)
        found = [early, label_is_a_majority(label, visit.rows, terms.conventions)]
    else:
        whose = "no rows come here and the parent's"
        found = [label_is_a_majority(label, visit.parent_rows, terms.conventions, whose)]
    return [finding for finding in found if finding] or [Finding(Kind.LEAF)]


def _excused(finding: Finding, test: Test | None, visit: Visit, terms: Terms) -> Finding:
    """A fault is only a shortfall if it follows from how the tree's library is known to search."""
    (kind, reason, gap), library = finding, terms.library
    if library.splits_pure_nodes and visit.rows.is_pure and kind == Kind.SHOULD_STOP:
        return Finding(Kind.SHORTFALL, f"{reason}, which changes no prediction")
    if library.offers and (kind in (Kind.WORSE, Kind.SHOULD_SPLIT) or finding is NO_GAIN):
        tried = evolve(visit.scores, recipe=terms.recipe.replace(**library.offers))
        may_stop = test is None and not leaf_is_pure_or_exhausted(tried, len(visit.path))
        if may_stop or (test is not None and tried.could_win(tried.score(test))):
            return Finding(Kind.SHORTFALL, f"{reason}; its library does not try every test", gap)
    return finding


def _is_a_working_fork(test: Test, visit: Visit) -> Finding | None:
    """Rows come to the node, the tree ends, and every value has a branch."""
    rows, offered = visit.rows, visit.scores.recipe.tests
    if not len(rows):
        return Finding(Kind.SHOULD_STOP, "no rows come here, but the node is split")
    if len(visit.path) > len(rows.source) + len(rows.columns):
        return Finding(Kind.MALFORMED, "the tree goes on deeper than its rows can be split")
    known = rows.known(test.columns)
    lost = known.where((known.branches(test) == BLANK).nonzero()[0])
    # A recipe's own test may have no answer for some values, and then they count as blanks.
    if len(lost) and len(test.columns) == 1 and test not in offered(rows, test.columns[0]):
        reason = f"no branch of {test.column!r} takes {some(lost.values(test.columns[0]))}"
        return Finding(Kind.UNREACHED, reason)
    return None


def _raised_from(scores: NodeScores, test: Test) -> NodeScores | None:
    """The rows further down on which this test is the best, looking in heavy branches first."""
    waiting = [scores]
    while waiting:
        here = waiting.pop()
        if not here.table.is_pure and here.winners:
            if judge_split(here, test, 0).kind in (Kind.BEST, Kind.TIED):
                return here
            waiting += sorted(here.below(here.winners[0].test), key=lambda part: part.table.weight)
    return None
