"""What must hold at a node that splits. Each function gives a finding if it settles the matter."""

from collections.abc import Iterator
from itertools import islice
from math import isclose
from typing import Any

from attrs import evolve

from puretree.algorithms.c45 import (
    heavy_midpoints,
    highest_positive_ratio,
    least_weight,
    two_heavy_categories,
)
from puretree.algorithms.oblique import ObliqueRecipe
from puretree.algorithms.subsets import two_sets
from puretree.data.table import Table
from puretree.data.values import as_number, midpoint, spell
from puretree.testing.conventions import Conventions
from puretree.testing.reports import Finding, Kind
from puretree.testing.scores import NodeScores
from puretree.textbook.growing import limit_reached
from puretree.textbook.questions import Test, Threshold, each_category, each_midpoint, heavy_enough
from puretree.textbook.recipe import Candidate, Tests, at_most_one_row, highest_gain, highest_ratio
from puretree.textbook.splitting import split

MOST_RIVALS = 5
CUTS = each_midpoint, heavy_midpoints
EACH_VALUE = each_category, two_heavy_categories
NO_GAIN = Finding(Kind.SHOULD_STOP, "no test gains enough here, but the node is split")


def judge_split(node: NodeScores, test: Test, depth: int) -> Finding:
    """Whether this test is one that the recipe could have chosen."""
    if isinstance(node.recipe, ObliqueRecipe) and len(test.columns) > 1:
        return divides_the_rows(node, test) or judge_split(*node.along(test), depth)
    return (
        node_may_be_split(node, depth)
        or column_is_left(node, test)
        or divides_the_rows(node, test)
        or is_offered(node, test)
        or scores_best(node, own := node.score(test))
        or gains_enough(node, own)
        or keeps_the_conventions(node, own)
        or best_or_tied(node, own)
    )


def node_may_be_split(node: NodeScores, depth: int) -> Finding | None:
    """A node is split only if it mixes classes, and has reached none of the recipe's limits."""
    table, recipe = node.table, node.recipe
    pure = f"all the rows here have one {table.kind.nouns[0]}"
    if table.is_pure and node.leeway.splits_pure_nodes:
        return Finding(Kind.TIED, f"{pure}, so any test will do")
    if table.is_pure:
        return Finding(Kind.SHOULD_STOP, f"{pure}, but the node is split")
    if recipe.max_depth is not None and depth >= recipe.max_depth:
        reason = f"the node is split although max_depth is {recipe.max_depth}"
        return Finding(Kind.SHOULD_STOP, reason)
    # The rule against slivers of rows is puretree's own, so other learners need not keep it.
    is_sliver = recipe.stop is at_most_one_row and recipe.stop(table, recipe)
    if limit_reached(table, recipe, depth) and not is_sliver:
        return Finding(Kind.SHOULD_STOP, "the recipe stops here, but the node is split")
    return None


def column_is_left(node: NodeScores, test: Test) -> Finding | None:
    """A learner that spends its numeric columns does not test one again."""
    if set(test.columns) <= {column.name for column in node.table.columns}:
        return None
    return Finding(Kind.WRONG_TEST, f"{test.column!r} is tested again, though elsewhere it is not")


def divides_the_rows(node: NodeScores, test: Test) -> Finding | None:
    """Textbook ID3 may spend a constant column when nothing gains; nothing else may."""
    if len(sizes := node.table.sizes(test)) > 1:
        return None
    reason, pinned = f"{test} sends all the rows here one way", node.conventions
    may_idle = _gives_each_category_a_branch(node.table, test) or node.leeway.splits_idly
    if not (may_idle and sizes) or node.recipe.choose is highest_positive_ratio:
        return Finding(Kind.WRONG_TEST, reason)
    if node.winners and (best := node.winners[0]).gain > node.slack:
        return Finding(Kind.WORSE, f"{reason}, and {best.test} gains {best.gain:.6g}", best.gain)
    if pinned.zero_gain != "any" or pinned.ties != "any":
        return Finding(Kind.CONVENTION, reason)
    return Finding(Kind.SHOULD_STOP if node.recipe.min_gain else Kind.TIED, reason)


def is_offered(node: NodeScores, test: Test) -> Finding | None:
    """The recipe offers a test that makes the same parts, however this one is written."""
    if node.best_like(test):
        return None
    table, recipe, name = node.table, node.recipe, test.columns[0]
    offer = _offer(node, test) if len(test.columns) == 1 else None
    if offer and (reason := _wrong_shape(name, _values_by_branch(table, test), offer)):
        return Finding(Kind.WRONG_TEST, reason)
    if offer is heavy_midpoints:
        offered = heavy_enough(
            table, [test], least_weight(table, table.known([name]).weight, recipe.min_leaf)
        )
    elif offer in (each_midpoint, two_sets):  # Any cut or division will do, if it is heavy enough.
        offered = heavy_enough(table, [test], recipe.min_leaf)
    else:
        offered = [*recipe.tests(table, column) for column in test.columns]
    if any(node.same_split(test, other) for other in offered):
        return None
    if offer in (*CUTS, *EACH_VALUE, two_sets):
        return Finding(Kind.SHOULD_STOP, f"{test} leaves too little weight on a branch")
    return Finding(Kind.WRONG_TEST, f"{test} is not among the tests that the recipe offers")


def _wrong_shape(name: str, groups: list[list[Any]], offer: Tests) -> str | None:
    if offer in CUTS and (len(groups) > 2 or groups[0][-1] > groups[1][0]):
        return f"{name!r} is numeric, so it needs a threshold and two branches"
    if offer is two_sets and len(groups) > 2:
        return f"{name!r} is split {len(groups)} ways, but the recipe makes two sets"
    if offer in EACH_VALUE and max(map(len, groups)) > 1:
        return f"{name!r} is split into sets, but the recipe gives each value a branch"
    return None


def scores_best(node: NodeScores, own: Candidate) -> Finding | None:
    """No other test is better by the recipe's criterion."""
    if not node.winners:
        return NO_GAIN
    if node.could_win(own):
        return None
    choose, winner = node.recipe.choose, node.winners[0]
    # The book does not say how blanks enter the gain ratio, so C4.5's way is right too.
    if choose is highest_ratio and node.conventions.ties == "any":
        other = evolve(node, blanks_are_a_branch=True)
        if other.could_win(other.score(own.test)):
            return Finding(
                Kind.TIED, "the best if blanks count as a branch in the split information"
            )
    better = winner if choose is highest_gain else node.best_by_column[own.test.column][0]
    is_outdone = better.gain - own.gain > node.slack and not node.leeway.cuts_by_ratio
    if is_outdone or choose is highest_gain:
        return _worse("gain", own.test, own.gain, better.test, better.gain)
    if choose not in (highest_ratio, highest_positive_ratio) and own.ratio >= winner.ratio:
        return Finding(Kind.WORSE, f"the recipe chooses {winner.test}, not {own.test}")
    if own.ratio < winner.ratio:
        return _worse("gain ratio", own.test, own.ratio, winner.test, winner.ratio)
    reason = f"{own.test} gains {own.gain:z.6g}, less than the mean; {winner.test} wins"
    return Finding(Kind.WORSE, reason, winner.gain - own.gain)


def gains_enough(node: NodeScores, own: Candidate) -> Finding | None:
    """The gain reaches the recipe's minimum."""
    if max(node.merit(own), 0) < node.recipe.min_gain - node.slack:
        return Finding(Kind.SHOULD_STOP, f"the gain, {own.gain:.6g}, is under min_gain")
    return None


def keeps_the_conventions(node: NodeScores, own: Candidate) -> Finding | None:
    """Where the learner has pinned a choice, it makes that one."""
    pinned, test, first = node.conventions, own.test, node.winners[0].test
    reason = None
    if pinned.zero_gain == "stop" and own.gain <= node.tolerance / 2:
        reason = f"{test} gains nothing, and the learner is to stop at zero gain"
    elif pinned.ties == "first" and _comes_before(node, first, test):
        reason = f"{test} ties with {first}, which comes first"
    elif pinned.threshold != "any" and isinstance(test, Threshold):
        reason = _misplaced(node.table, test, pinned.threshold)
    return Finding(Kind.CONVENTION, reason) if reason else None


def best_or_tied(node: NodeScores, own: Candidate) -> Finding:
    """The finding for a test that breaks no property."""
    best = node.winners[0]
    gap = best.gain - own.gain if node.recipe.choose is highest_gain else best.ratio - own.ratio
    if rivals := list(islice(node.rivals(own.test), MOST_RIVALS)):
        return Finding(Kind.TIED, f"ties with {', '.join(map(str, rivals))}", max(gap, 0.0))
    return Finding(Kind.BEST, gap=max(gap, 0.0))


def keeps_empty_branches_as_pinned(
    table: Table, test: Test, pinned: Conventions
) -> Iterator[Finding]:
    """A value with no rows has a branch, or has none, as the learner has pinned."""
    if pinned.empty_branches == "any" or not _gives_each_category_a_branch(table, test):
        return
    name = test.column
    if pinned.empty_branches == "omitted" and not all(map(len, split(table, test))):
        yield Finding(Kind.CONVENTION, f"{name!r} has an empty branch, which it should omit")
    if pinned.empty_branches == "kept" and test.n_branches < len(table.categories(name)):
        yield Finding(Kind.CONVENTION, f"{name!r} lacks a branch for some of its values")


def _gives_each_category_a_branch(table: Table, test: Test) -> bool:
    categories = table.categories(test.columns[0]) if len(test.columns) == 1 else ()
    taken = [branch for branch in map(test.branch, categories) if branch is not None]
    return 0 < len(taken) == len(set(taken))


def _values_by_branch(table: Table, test: Test) -> list[list[Any]]:
    """The values that take each branch, in order of their least."""
    groups: dict[int | None, list[Any]] = {}
    for value in table.values(test.columns[0]):
        groups.setdefault(test.branch(value), []).append(value)
    return list(groups.values())


def _comes_before(node: NodeScores, first: Test, test: Test) -> bool:
    """By the tie rule: an earlier column, or a lower threshold. Two sets have no order."""
    if first.column != test.column:
        order = list(node.best_by_column)
        return order.index(first.column) < order.index(test.column)
    return _offer(node, first) is not two_sets and not node.same_split(first, test)


def _misplaced(table: Table, test: Threshold, where: str) -> str | None:
    left, right = _values_by_branch(table, test)
    wanted = left[-1] if where == "lower" else midpoint(left[-1], right[0])
    value, target = as_number(test.value), as_number(wanted)
    # A midpoint worked out in floats can be a last digit away from one worked out in decimals.
    noise = 1e-15 * abs(as_number(left[-1]))
    if value == target or (
        where == "midpoint" and isclose(value, target, rel_tol=1e-15, abs_tol=noise)
    ):
        return None
    return f"the threshold is {spell(test.value)}, but the {where} value is {spell(wanted)}"


def _worse(score: str, test: Test, got: float, better: Test, best: float) -> Finding:
    reason = f"{test} has {score} {got:z.6g}, but {better} has {best:.6g}"
    return Finding(Kind.WORSE, f"{reason}: worse by {best - got:.3g}", best - got)


def _offer(node: NodeScores, test: Test) -> Tests:
    """The recipe's way of offering tests for this test's kind of column."""
    recipe = node.recipe
    return recipe.categorical if node.table.is_categorical(test.columns[0]) else recipe.numeric
