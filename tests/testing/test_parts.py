"""The laws of parts pass every right way of writing them, and fail every planted fault."""

import sys

import pytest
from hypothesis import settings

import puretree as pt
from puretree.testing import check_parts, part_tests, parts
from tests.testing.student_parts import ENTROPY, NUMERIC, PLAIN, RIGHT, WRONG, homework

BY_GINI = {ENTROPY: "1 - sum(p * p for p in shares)"}

test_cuts_by_gini = part_tests(**homework(NUMERIC, "gain", BY_GINI), recipe=pt.GINI)


@pytest.mark.parametrize("way", RIGHT)
def test_a_right_part_passes(way, monkeypatch):
    monkeypatch.setattr(parts, "EXAMPLES", settings().max_examples // 3)
    assert check_parts(**homework(*RIGHT[way])).failures == {}


@pytest.mark.parametrize("fault", WRONG)
def test_a_wrong_part_fails(fault, monkeypatch):
    monkeypatch.setattr(parts, "PHASES", ["generate"])  # Shrinking takes most of the time.
    text, part, changes = WRONG[fault]
    runs = parts._runs({part: homework(text, part, changes)[part]}, text is NUMERIC, pt.ID3, 0)
    assert any(fails() for fails in reversed(runs.values()))


def test_a_failure_shows_a_call_that_can_be_pasted():
    given = homework(*WRONG["copies are lost"])
    how = check_parts(**given).failures["split_is_exhaustive_and_disjoint"]
    call, returned = how.splitlines()
    assert call == "  split([['a', 'A'], ['a', 'A']], 0)"
    assert returned.startswith(f"  returned {eval(call, given)}, but should give each row in one")


def test_only_a_constant_factor_is_put_down_to_the_logarithm():
    in_nats = check_parts(**homework(PLAIN, "entropy", {"log2(p)": "log(p)"}))
    assert list(in_nats.failures) == ["entropy_equals_the_definition"]
    assert "always 0.6931 times that: check the base of the logarithm" in str(in_nats)
    assert "logarithm" not in str(check_parts(**homework(PLAIN, "entropy", BY_GINI)))


def test_a_crash_is_a_failure_with_its_own_error():
    report = check_parts(best_split=lambda rows: rows[99])
    assert not report
    assert "raised IndexError: list index out of range" in str(report)
    assert "raised SystemExit" in str(check_parts(best_split=lambda rows: sys.exit()))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "give a function"),
        ({"entropy": 0.5}, "give a function"),
        ({"entrpy": len}, "entropy"),
        ({"gain": len, "recipe": pt.C45}, "ID3 or GINI"),
    ],
)
def test_what_cannot_be_checked_is_refused(given, message):
    with pytest.raises(pt.PureTreeError, match=message):
        check_parts(**given)
