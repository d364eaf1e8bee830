"""The named laws that a learner must keep on every table."""

import reprlib
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from puretree.support.errors import brief
from puretree.table import Table
from puretree.testing.auditing import unwrapped
from puretree.testing.learners import NO_TREE, Outcome
from puretree.testing.leaves import majorities
from puretree.testing.reports import Kind
from puretree.testing.walking import Terms, verdicts

# The laws about the tree, each with the kinds of verdict that break it.
TREE_LAWS = {
    "tree_is_well_formed": (Kind.MALFORMED,),
    "rows_reach_leaves": (Kind.UNREACHED,),
    "splits_are_best": (Kind.WORSE, Kind.WRONG_TEST),
    "leaves_are_pure_or_exhausted": (Kind.SHOULD_SPLIT,),
    "stops_when_it_must": (Kind.SHOULD_STOP,),
    "labels_are_majorities": (Kind.WRONG_LABEL,),
    "conventions_are_kept": (Kind.CONVENTION,),
}
PREDICTION_LAWS = "predicts_known_labels", "fits_separable_rows", "equal_rows_get_their_majority"

NO_NUMBERS = "If it takes only categories, say so: Supports(numeric=False), or --no-numeric."
SHORT = reprlib.Repr()
SHORT.maxlevel, SHORT.maxdict = 8, 6

LAWS: Mapping[str, str] = MappingProxyType(
    {
        "finishes": "It returns in time, without an error.",
        "inputs_are_unchanged": "It leaves the lists that it is given as they were.",
        "tree_is_well_formed": "Its tree is in a known form, and tests the table's columns.",
        "rows_reach_leaves": "Every training row has a branch to take.",
        "splits_are_best": "Each test is of the recipe's kind, and scores best or ties.",
        "leaves_are_pure_or_exhausted": "No leaf could gain by a split that the limits allow.",
        "stops_when_it_must": "It splits no pure or empty node, and none that a limit forbids.",
        "labels_are_majorities": "A leaf gives its rows' majority; an empty one, its parent's.",
        "conventions_are_kept": "It follows the conventions that are pinned.",
        "predicts_known_labels": "It gives each row a training label, and equal rows the same.",
        "fits_separable_rows": "Where one column decides the label, it gets every row right.",
        "equal_rows_get_their_majority": "Where no column varies, it predicts the majority.",
    }
)


def applicable(outcome: Outcome) -> list[str]:
    """The laws that can be tested on what this learner returns."""
    return [
        law
        for law in LAWS
        if not (law in TREE_LAWS and outcome.tree is NO_TREE)
        and not (law in PREDICTION_LAWS and outcome.predictions is None)
    ]


def breaches(outcome: Outcome, table: Table, terms: Terms) -> Iterator[tuple[str, list[str]]]:
    """Each law that is broken on this table, with the reason as lines of text."""
    if outcome.crash:
        yield "finishes", [f"The learner failed: {outcome.crash}."]
        return
    for name in outcome.changed_inputs:
        yield "inputs_are_unchanged", [f"The learner changed the {name} that it was given."]
    if outcome.tree is not NO_TREE:
        yield from _tree_breaches(outcome.tree, table, terms)
    if outcome.predictions is not None:
        yield from _prediction_breaches(outcome.predictions, table, terms)


def _tree_breaches(tree: Any, table: Table, terms: Terms) -> Iterator[tuple[str, list[str]]]:
    root, seen, terms, _ = unwrapped(tree, table, terms)
    for verdict in verdicts(root, seen, terms):
        for law, kinds in TREE_LAWS.items():
            if verdict.kind in kinds:
                yield (
                    law,
                    [
                        *verdict.lines(),
                        *_shown(tree),
                        *[NO_NUMBERS] * ("is numeric" in verdict.reason),
                    ],
                )


def _shown(tree: Any) -> list[str]:
    """The tree, if it is in a form that prints well."""
    return [f"Its tree: {SHORT.repr(tree)}"] if isinstance(tree, dict | str | int) else []


def _prediction_breaches(
    guesses: list[Any], table: Table, terms: Terms
) -> Iterator[tuple[str, list[str]]]:
    columns, labels = list(table.to_columns().values()), table.labels
    rows = list(zip(*columns))
    if (
        len(guesses) != len(rows)
        or not all(guess in labels for guess in guesses)
        or not _decides(rows, guesses)
    ):
        reason = f"It predicts {brief(guesses)} for rows whose labels are {brief(labels)}."
        yield "predicts_known_labels", [reason]
        return
    recipe = terms.recipe
    unlimited = recipe.max_depth is None and not (
        recipe.min_leaf or recipe.min_gain or terms.pruned
    )
    # A learner that stops at zero gain need not fit XOR, but a column that decides always gains.
    deciders = [*columns, rows] if terms.conventions.zero_gain == "split" else columns
    separable = not table.source.has_blanks and any(_decides(column, labels) for column in deciders)
    if unlimited and separable and guesses != labels:
        yield "fits_separable_rows", [f"It predicts {brief(guesses)} for its own training rows."]
    if len(set(rows)) == 1 and guesses[0] not in (allowed := majorities(table, terms.conventions)):
        reason = f"It predicts {guesses[0]!r}, but the majority is {allowed[0]!r}."
        yield "equal_rows_get_their_majority", [reason]


def _decides(values: list[Any], labels: list[Any]) -> bool:
    """Whether equal values always have equal labels."""
    return len(set(zip(values, labels))) == len(set(values))
