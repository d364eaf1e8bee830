"""Sending many rows down together gives what the recursion gives for each."""

from unittest.mock import patch

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given

import puretree as pt
from puretree.fast import routing
from puretree.fast.shortcuts import Fast
from puretree.pruning.scoreboard import Scoreboard
from puretree.testing.strategies import recipes
from tests.generators import any_tables, trees_with_rows
from tests.known import table_of


@given(trees_with_rows())
def test_many_rows_and_one_agree(case):
    tree, rows = case
    singly = np.array([pt.explain_row(tree, row).probabilities for row in rows])
    assert singly.sum(axis=1) == pytest.approx(1)
    for copies in 1, 33:
        with patch.object(routing, "ROWS_AT_ONCE", 20):
            assert pt.predict(tree, rows * copies) == [pt.classify(tree, r) for r in rows] * copies
            together = pt.predict_proba(tree, rows * copies)
        assert together == pytest.approx(np.tile(singly, (copies, 1)), abs=1e-12)


@given(any_tables(), recipes())
def test_pruning_scores_the_same_either_way(table, recipe):
    tree = pt.grow(table, recipe)
    on, off = (
        Scoreboard(tree, evolve(table, shortcuts=way), tree.kind).blends for way in (Fast(), None)
    )
    assert on == pytest.approx(off, abs=1e-12)


def test_a_blank_keeps_a_share_that_rounds_to_the_whole():
    tree = pt.grow(table_of("ba", [1, 1e-30], x=[1, 2]))
    assert pt.predict(tree, {"x": [None] * 40}) == ["b"] * 40
