"""Sending a table's rows down a tree, and judging every node on the way."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from attrs import evolve, frozen

from puretree.core.algorithms import RECIPES
from puretree.core.data.columns import Column
from puretree.core.data.values import Value
from puretree.core.errors import PureTreeError, some
from puretree.core.paths import ROOT, Path
from puretree.core.questions import Multiway, Test
from puretree.core.recipe import ID3, Recipe
from puretree.core.table import Table
from puretree.core.tree import Tree
from puretree.testing import oracle
from puretree.testing.contest import Contest, Rules, meanings_of
from puretree.testing.conventions import Conventions
from puretree.testing.forms import MISSING, Fork, open_node, respelt
from puretree.testing.judging import Judge, Ruling
from puretree.testing.oracle import Impurity, Row
from puretree.testing.reports import Scored, Verdict
from puretree.testing.scikit import is_scikit_tree, scikit_view


class Visit(NamedTuple):
    """A node that waits to be judged."""

    path: Path
    node: Any
    rows: list[Row]
    grown_on: list[Row]  # The same as `rows`, except inside a subtree that C4.5 has raised.
    inherited: list[Value]  # The labels that an empty leaf may have.


@frozen
class Case:
    """A tree, its table, and the terms on which it is judged."""

    root: Any
    table: Table
    recipe: Recipe
    pruned: bool
    conventions: Conventions
    definitions: Mapping[str, Impurity]
    labels_as_text: bool
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        tree: Any,
        table: Table,
        recipe: Recipe,
        pruned: bool = False,
        conventions: Conventions | None = None,
        definitions: Mapping[str, Impurity] | None = None,
        labels_as_text: bool = False,
    ) -> "Case":
        """Unwrap the tree. Raises if the oracle cannot judge it."""
        meanings_of(recipe, definitions or {})
        notes: tuple[str, ...] = ()
        if is_scikit_tree(tree):
            tree, table, recipe, stops_early, notes = scikit_view(tree, table, recipe)
            pruned = pruned or stops_early
        tree = getattr(tree, "tree_", tree)
        root = tree.root if isinstance(tree, Tree) else tree
        terms = conventions or Conventions(), definitions or {}
        return cls(root, table, recipe, pruned, *terms, labels_as_text, notes)

    def verdicts(self) -> Iterator[Verdict]:
        """A verdict for each node, parents first. Call it inside `oracle.precisely`."""
        table, rows = self.table, rows_of(self.table)
        rules = Rules(
            **meanings_of(self.recipe, self.definitions),
            min_leaf=float(self.recipe.min_leaf),
            tolerance=Decimal(self.conventions.tolerance),
            columns={column.name: column for column in table.columns},
            n_classes=len(table.classes),
            table_weight=oracle.weight(rows),
        )
        judge = Judge(self.recipe, self.conventions, table.classes)
        waiting = [Visit(ROOT, self.root, rows, rows, [])]
        while waiting:
            visit = waiting.pop()
            contest = Contest(visit.grown_on, rules)
            rulings, below = self._judge(visit, contest, judge)
            for ruling in rulings:
                yield _verdict(visit, ruling, contest)
            waiting += reversed(below)

    def satisfied_instead(self) -> Iterator[str]:
        """The other recipes under which the tree passes."""
        recipe = self.recipe
        others = {
            name: evolve(self, recipe=_with_limits(other, recipe))
            for name, other in RECIPES.items()
        }
        with_entropy = others["cart"].recipe.replace(impurity=ID3.impurity)
        others["cart with entropy"] = evolve(self, recipe=with_entropy)
        others[f"{recipe.name}, if it is pruned"] = evolve(self, pruned=True)
        return (name for name, case in others.items() if all(v.ok for v in case.verdicts()))

    def _judge(
        self, visit: Visit, contest: Contest, judge: Judge
    ) -> tuple[list[Ruling], list[Visit]]:
        if visit.node is MISSING:
            if visit.rows:
                return [Ruling("unreached", "rows come here, but the tree has no such branch")], []
            return [], []
        try:
            opened = open_node(visit.node, contest.rules.columns)
        except PureTreeError as error:
            return [Ruling("malformed", str(error))], []
        if not isinstance(opened, Fork):
            return self._judge_leaf(opened, visit, contest, judge), []
        if not visit.rows:
            return [Ruling("should_stop", "no rows come here, but the node is split")], []
        if len(visit.path) > len(self.table) + len(self.table.columns):
            return [Ruling("malformed", "the tree goes on deeper than its rows can be split")], []

        return self._judge_fork(opened, visit, contest, judge)

    def _judge_fork(
        self, fork: Fork, visit: Visit, contest: Contest, judge: Judge
    ) -> tuple[list[Ruling], list[Visit]]:
        test, grown_on = fork.test, visit.grown_on
        if lost := oracle.divide(visit.rows, test)[2]:
            values = some(dict.fromkeys(row.values[test.column] for row in lost))
            return [Ruling("unreached", f"no branch of {test.column!r} takes {values}")], []
        ruling = judge.split(contest, test, len(visit.path))
        may_be_raised = self.pruned and getattr(self.recipe.prune, "raising", False)
        if may_be_raised and ruling.kind in ("worse", "should_stop"):
            grown_on = _raised_from(contest, test, judge) or grown_on
            if grown_on is not visit.grown_on:
                ruling = Ruling("raised", "the best test further down, raised by pruning")
        parts = oracle.send_down(visit.rows, test)
        grown_parts = parts if grown_on is visit.rows else oracle.send_down(grown_on, test)
        inherited = judge.majorities(visit.rows)
        ways = zip(visit.path.below(test), fork.children, parts, grown_parts)
        about_branches = self._judge_branches(test, parts, contest.rules.columns[test.column])
        return [ruling, *about_branches], [Visit(*way, inherited) for way in ways]

    def _judge_leaf(self, label: Any, visit: Visit, contest: Contest, judge: Judge) -> list[Ruling]:
        if self.labels_as_text:
            label = respelt(label, Column("", "categorical", self.table.classes))
        if not visit.rows:
            found = [judge.label(label, visit.inherited, "no rows come here and the parent's")]
        else:
            found = [None if self.pruned else judge.stop(contest, len(visit.path))]
            found.append(judge.label(label, judge.majorities(visit.rows), "the"))
        return [ruling for ruling in found if ruling] or [Ruling("leaf")]

    def _judge_branches(
        self, test: Test, parts: list[list[Row]], column: Column
    ) -> Iterator[Ruling]:
        pinned = self.conventions.empty_branches if isinstance(test, Multiway) else "any"
        if pinned == "omitted" and not all(parts):
            yield Ruling("convention", f"{test.column!r} has an empty branch, which it should omit")
        if pinned == "kept" and len(parts) < len(column.categories):
            yield Ruling("convention", f"{test.column!r} lacks a branch for some of its values")


def rows_of(table: Table) -> list[Row]:
    """A table's rows, as the oracle takes them."""
    columns = table.to_columns()
    return [
        Row({name: values[i] for name, values in columns.items()}, label, Decimal(weight))
        for i, (label, weight) in enumerate(zip(table.y.tolist(), table.weights.tolist()))
    ]


def _raised_from(contest: Contest, test: Test, judge: Judge) -> list[Row] | None:
    """The rows further down on which this test is the best, looking in heavy branches first."""
    waiting = [contest]
    while waiting:
        here = waiting.pop()
        if len(here.labels) > 1 and here.winners:
            if judge.split(here, test, 0).kind in ("best", "tied"):
                return list(here.rows)
            parts = sorted(oracle.send_down(here.rows, here.winners[0].test), key=oracle.weight)
            waiting += [Contest(part, here.rules) for part in parts]
    return None


def _with_limits(other: Recipe, recipe: Recipe) -> Recipe:
    own = recipe.min_leaf != RECIPES.get(recipe.name, ID3).min_leaf
    min_leaf = recipe.min_leaf if own else other.min_leaf
    return other.replace(max_depth=recipe.max_depth, min_leaf=min_leaf, min_gain=recipe.min_gain)


def _verdict(visit: Visit, ruling: Ruling, contest: Contest) -> Verdict:
    verdict = Verdict(visit.path, ruling.kind, ruling.reason, float(ruling.gap), len(visit.rows))
    if ruling.kind not in ("worse", "should_split", "wrong_test", "tied"):
        return verdict
    firsts = [entries[0] for entries in contest.finalists.values()]
    return evolve(
        verdict, scores=tuple(Scored(e.test, float(e.gain), float(e.ratio)) for e in firsts)
    )
