"""The audit of a pruning, against the book's figures 4.5 to 4.7 and puretree's own prunings."""

from itertools import islice

import pytest

import puretree as pt
from puretree.testing import Supports, audit
from puretree.testing.tables import seeded_tables
from tests.known import BOOK, book_table, table_of

FIGURES = {case["id"].removeprefix("figure_"): case for case in BOOK["trees"]}


@pytest.mark.parametrize(
    ("figure", "pruning", "passes"),
    [("4.6", "pre", True), ("4.7", "post", True), ("4.5", "pre", False), ("4.5", "post", False)],
)
def test_the_books_figures(figure, pruning, passes):
    case, validation = FIGURES[figure], pt.datasets.load("watermelon-2.0-validation")
    report = audit(case["tree"], book_table(case), pruned=pruning, validation=validation)
    assert {fault.kind for fault in report.faults} == (set() if passes else {"wrongly_pruned"})


@pytest.mark.parametrize("pruning", ["pre", "post"])
def test_a_split_that_helps_must_be_kept(pruning):
    table = table_of("AAB", x=[1, 2, 3])
    [fault] = audit("A", table, pruned=pruning, validation=table).faults
    assert (
        "should have been kept: it gets 3 validation rows right here, and a leaf 2" in fault.reason
    )


def test_only_post_pruning_sees_past_a_split_that_does_not_help():
    table = table_of("AAAABB", p=list("uuvvvv"), q=list("ttsstt"))
    validation = table_of("AAAB", p=list("uvvv"), q=list("tsst"))
    passes = [audit("A", table, pruned=how, validation=validation).ok for how in ("pre", "post")]
    assert passes == [True, False]


@pytest.mark.parametrize("strict", [True, False])
def test_our_own_prunings_pass(strict):
    for table in islice(seeded_tables(Supports(min_rows=16), 0), 12):
        training, validation = table.part(range(0, 16, 2)), table.part(range(1, 16, 2))
        for how, prune in ("pre", pt.pre_prune), ("post", pt.post_prune):
            tree = prune(pt.grow(training), validation, strict=strict)
            assert audit(tree, training, pruned=how, validation=validation).faults == ()
