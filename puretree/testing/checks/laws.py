"""The named laws that a learner must keep on every table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from puretree.data.errors import brief
from puretree.data.table import Table
from puretree.testing.checks.answers import Answer, could_answer, disagreements, wrong_shares
from puretree.testing.learners.adapters import NO_TREE, Outcome, Row
from puretree.testing.learners.running import Crash
from puretree.testing.leaves import are_alike, may_answer, rounding
from puretree.testing.reports import Kind
from puretree.testing.trees.forms import is_label, is_number
from puretree.testing.trees.plain import AS_REGRESSION
from puretree.testing.trees.scikit import is_scikit_tree
from puretree.testing.trees.views import view_of
from puretree.testing.walking import Terms, verdicts

# The laws about the tree, each with the kinds of verdict that break it.
TREE_LAWS = {
    "tree_is_well_formed": (Kind.MALFORMED, Kind.CANNOT_JUDGE),
    "rows_reach_leaves": (Kind.UNREACHED,),
    "splits_are_best": (Kind.WORSE, Kind.WRONG_TEST),
    "leaves_are_pure_or_exhausted": (Kind.SHOULD_SPLIT,),
    "stops_when_it_must": (Kind.SHOULD_STOP,),
    "labels_are_majorities": (Kind.WRONG_LABEL,),
    "conventions_are_kept": (Kind.CONVENTION,),
}
PREDICTION_LAWS = "predicts_known_labels", "fits_separable_rows", "equal_rows_get_their_majority"
STOPS_ONLY_WHEN_DONE = "leaves_are_pure_or_exhausted"
FOLLOWS_THE_TREE, AS_A_LEGAL_TREE = "predictions_follow_the_tree", "predicts_as_a_legal_tree"
ABOUT_GROWING = "splits_are_best", "stops_when_it_must", STOPS_ONLY_WHEN_DONE, AS_A_LEGAL_TREE

LAWS: Mapping[str, str] = frozendict(
    {
        "finishes": "It returns in time, without an error.",
        "inputs_are_unchanged": "It leaves the data that it is given as they were.",
        "tree_is_well_formed": "Its tree is in a known form, and tests the table's columns.",
        "rows_reach_leaves": "Every training row has a branch to take.",
        "splits_are_best": "Each test is of the recipe's kind, and scores best or ties.",
        "leaves_are_pure_or_exhausted": "No leaf could gain by a split that the limits allow.",
        "stops_when_it_must": "It splits no pure or empty node, and none that a limit forbids.",
        "labels_are_majorities": "A leaf gives its majority or mean; if empty, its parent's.",
        "conventions_are_kept": "It follows the conventions that are pinned.",
        "predicts_known_labels": "It gives labels, or means of them, and equal rows the same.",
        "fits_separable_rows": "Where one column decides the label, it gets every row right.",
        "equal_rows_get_their_majority": "Where no column varies, it gives the majority or mean.",
        "predictions_follow_the_tree": "What it predicts is what its own tree says.",
        "predicts_as_a_legal_tree": "Some tree of the recipe gives its answers, on new rows too.",
    }
)


class Trial(NamedTuple):
    """A table, the rows that the learner was asked about, and what came of them."""

    table: Table
    asked: Sequence[Row]
    outcome: Outcome

    @property
    def hung(self) -> bool:
        """Whether the learner ran past the time limit."""
        return self.outcome.crash is not None and self.outcome.crash.error == "OutOfTime"


class Breach(NamedTuple):
    """A law that is broken on a table, and the reason as lines of text."""

    law: str
    reason: list[str]
    crash: Crash | None = None
    kind: Kind | None = None  # As in a verdict, and so is the gap.
    gap: float = 0.0

    @property
    def identity(self) -> tuple[str, ...]:
        """Equal for breaches that are likely to have one cause."""
        if self.crash is None or self.crash.is_endless:
            return (self.law,)
        return self.law, self.crash.error, self.crash.place


def applicable(outcome: Outcome, terms: Terms) -> set[str]:
    """The laws that can be tested on what this learner returns."""
    has_tree, predicts = outcome.tree is not NO_TREE, outcome.answers is not None
    laws = {"finishes", "inputs_are_unchanged", *(TREE_LAWS if has_tree else ())}
    if predicts:
        laws |= {*PREDICTION_LAWS, *[FOLLOWS_THE_TREE] * (has_tree or outcome.shares is not None)}
        # A tree that keeps its laws is legal.
        laws |= {AS_A_LEGAL_TREE} if has_tree or terms.lists_its_trees else set()
    return laws


def switched_off(terms: Terms) -> set[str]:
    """The laws that cannot be broken on these terms."""
    return {
        *[STOPS_ONLY_WHEN_DONE] * terms.pruned,
        *["fits_separable_rows"] * (not terms.is_unlimited),
    }


def breaches(trial: Trial, terms: Terms) -> Iterator[Breach]:
    """Each law that is broken on this table."""
    table, _, outcome = trial
    if outcome.crash:
        yield _crashed(outcome.crash, "The learner failed")
        return
    for name in outcome.changed_inputs:
        yield Breach("inputs_are_unchanged", [f"The learner changed the {name} that it was given."])
    in_the_tree = (
        [] if outcome.tree is NO_TREE else list(_tree_breaches(outcome.tree, table, terms))
    )
    yield from in_the_tree
    if outcome.answers is None or any(b.law in list(TREE_LAWS)[:2] for b in in_the_tree):
        return
    if on_training_rows := list(_training_breaches(outcome.answers[: len(table)], table, terms)):
        yield from on_training_rows
        if on_training_rows[0].law in ("finishes", "predicts_known_labels"):
            return
    yield from _answer_breaches(trial, outcome.answers, terms)
    if outcome.shares is not None and (reason := wrong_shares(table, outcome)):
        yield Breach(FOLLOWS_THE_TREE, [reason])


def _crashed(crash: Crash, what: str) -> Breach:
    line = [f"    {line}" for line in crash.line.splitlines()]
    return Breach("finishes", [f"{what}: {str(crash).removesuffix('.')}.", *line], crash)


def _tree_breaches(tree: Any, table: Table, terms: Terms) -> Iterator[Breach]:
    view = view_of(tree, table, terms.recipe)
    for verdict in verdicts(view.root, view.table, terms.seen_as(view)):
        for law, kinds in TREE_LAWS.items():
            if verdict.kind in kinds:
                yield Breach(law, list(verdict.lines()), kind=verdict.kind, gap=verdict.gap)


def _training_breaches(guesses: list[Any], table: Table, terms: Terms) -> Iterator[Breach]:
    columns, labels = list(table.to_columns().values()), table.labels
    rows = list(zip(*columns))
    if crash := next((guess for guess in guesses if isinstance(guess, Crash)), None):
        yield _crashed(crash, "Predicting a training row failed")
        return
    is_known = all(_is_known(guess, table, terms) for guess in map(_scalar, guesses))
    if len(guesses) != len(rows) or not is_known or not _decides(rows, guesses):
        reason = f"It predicts {brief(guesses)} for rows whose labels are {brief(labels)}."
        has_means = table.classes and any(is_number(guess) and guess % 1 for guess in guesses)
        hint = [f"If those are means, {AS_REGRESSION}."] if has_means else []
        yield Breach("predicts_known_labels", [reason, *hint])
        return
    # A learner that stops at zero gain need not fit XOR, but a column that decides always gains.
    deciders = [*columns, rows] if terms.conventions.zero_gain == "split" else columns
    separable = not table.source.has_blanks and any(_decides(column, labels) for column in deciders)
    fits = all(are_alike(*pair, table, terms.conventions) for pair in zip(guesses, labels))
    if terms.is_unlimited and separable and not fits:
        reason = f"It predicts {brief(guesses)} for its own training rows."
        yield Breach("fits_separable_rows", [reason])
    if len(set(rows)) == 1 and not may_answer(guesses[0], table, terms.conventions):
        reason = f"It predicts {guesses[0]!r}, but these rows call for {table.majority!r}."
        yield Breach("equal_rows_get_their_majority", [reason])


def _is_known(guess: Any, table: Table, terms: Terms) -> bool:
    """A mean lies within the range of its rows."""
    if table.kind.has_classes:
        return guess in table.labels
    numbers, slack = table.numbers, rounding(table, terms.conventions)
    return is_number(guess) and bool(numbers.min() - slack <= guess <= numbers.max() + slack)


def _answer_breaches(trial: Trial, labels: list[Any], terms: Terms) -> Iterator[Breach]:
    table, asked, outcome = trial
    names = [column.name for column in table.columns]
    if is_scikit_tree(outcome.tree):
        asked = np.array(asked, dtype=float).astype(np.float32).tolist()
    answers = [
        Answer(dict(zip(names, row)), _scalar(label))
        for row, label in zip(asked, labels)
        if None not in row
    ]
    if outcome.tree is not NO_TREE:
        view = view_of(outcome.tree, table, terms.recipe)
        rows = terms.recipe.kind.read(view.table)
        for answer, label in disagreements(view.root, rows, answers, terms.conventions):
            reason = f"{_said(answer)}, but its own tree says {label!r}."
            yield Breach(FOLLOWS_THE_TREE, [reason])
            return
    elif terms.lists_its_trees:
        root = terms.scores(table)
        if not could_answer(root, answers, 0, terms.pruned):
            alone = (a for a in answers if not could_answer(root, [a], 0, terms.pruned))
            reason = "No one tree that the recipe could grow gives all of its answers."
            if odd := next(alone, None):
                reason = f"{_said(odd)}, but no tree that the recipe could grow does."
            best = [
                f"At the root, {c.test} is best, and gains {c.gain:z.6g}." for c in root.winners
            ]
            yield Breach(AS_A_LEGAL_TREE, [reason, *best[:1]])


def _said(answer: Answer) -> str:
    row = ", ".join(f"{name} = {value}" for name, value in answer.row.items())
    does = (
        f"fails ({answer.label})"
        if isinstance(answer.label, Crash)
        else f"predicts {answer.label!r}"
    )
    return f"For the row {row} it {does}"


def _scalar(guess: Any) -> Any:
    """An array cannot be compared with a label, so it is replaced by its text."""
    return guess if isinstance(guess, Crash) or is_label(guess) else brief(guess)


def _decides(values: list[Any], labels: list[Any]) -> bool:
    """Whether equal values always have equal labels."""
    return len(set(zip(values, labels))) == len(set(values))
