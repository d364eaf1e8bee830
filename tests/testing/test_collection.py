"""The harness against learners that were written without sight of it or of the library."""

from math import inf

import pytest

import puretree as pt
from puretree.testing import Supports, check_learner
from tests.testing import correct, faulty, homework

BLANKS = {"supports": Supports(blanks=True)}
WEIGHTS = {"supports": Supports(weights=True)}


def fault(learner, law=None, recipe=pt.ID3, **options):
    """A case; `law` is left out where the fault can break several."""
    return pytest.param(learner, law, recipe, options, id=learner.__name__)


FAULTS = [
    fault(faulty.UnweightedChildren, "splits_are_best"),
    fault(faulty.RoundedGain, "splits_are_best", examples=1000),
    fault(faulty.TwoClassEntropy, "splits_are_best"),
    fault(faulty.ThreeClassEntropy, "splits_are_best"),
    fault(faulty.LogarithmOfZero, "finishes"),
    fault(faulty.SkipsLastColumn),
    fault(faulty.SkipsLastThreshold, "splits_are_best"),
    fault(faulty.StrictComparison),
    fault(faulty.TruncatedMidpoint),
    fault(faulty.ZeroMarksCategories, examples=1000),
    fault(faulty.SixDigitThreshold),
    fault(faulty.NeverSplits),
    fault(faulty.SplitsPureNodes, "stops_when_it_must"),
    fault(faulty.PureIfEndsAgree, "leaves_are_pure_or_exhausted"),
    fault(faulty.HiddenDepthLimit, "leaves_are_pure_or_exhausted", examples=300),
    fault(faulty.GreatestLabel, "labels_are_majorities"),
    fault(faulty.ParentsMajority, "labels_are_majorities"),
    fault(faulty.GlobalMajority, "labels_are_majorities"),
    fault(faulty.ForgetsToCall),
    fault(faulty.LosesLabelZero),
    fault(faulty.LabelsAsText, "labels_are_majorities"),
    fault(faulty.DropsEqualRows),
    fault(faulty.RemembersCategories),
    fault(faulty.EmptiesColumns, "inputs_are_unchanged"),
    fault(faulty.SortsInPlace, "inputs_are_unchanged"),
    fault(faulty.EndlessLoop, "finishes", time_limit=0.1),
    fault(faulty.RatioIsGain, "splits_are_best", pt.GAIN_RATIO),
    fault(faulty.MultiwayCART, "splits_are_best", pt.CART),
    fault(faulty.OneAgainstRest, "splits_are_best", pt.CART),
    fault(faulty.UnscaledGain, "splits_are_best", **BLANKS),
    fault(faulty.MajorityCountsRows, "labels_are_majorities", **WEIGHTS),
]

TEXTBOOK = {
    homework.ID3: pt.ID3,
    homework.GainRatio: pt.GAIN_RATIO,
    homework.Gini: pt.GINI,
    homework.CART: pt.CART,
}

CONVENTIONS = {
    correct.LastTie: pt.ID3,
    correct.RandomTie: pt.ID3,
    correct.LastMajority: pt.ID3,
    correct.StopsAtZeroGain: pt.ID3,
    correct.NoEmptyBranches: pt.ID3,
    correct.LowerThreshold: pt.ID3,
    correct.OffCentreThreshold: pt.ID3,
    correct.TableThresholds: pt.ID3,
    correct.NaturalLogarithm: pt.ID3,
    correct.StudentDict: pt.ID3,
    correct.SpendsColumns: pt.ID3,
    correct.LastTieGainRatio: pt.GAIN_RATIO,
    correct.RandomTieGainRatio: pt.GAIN_RATIO,
    correct.StudentGini: pt.GINI,
    correct.MirroredCART: pt.CART,
}


@pytest.mark.parametrize(("learner", "law", "recipe", "options"), FAULTS)
@pytest.mark.usefixtures("short_batches", "no_hints")
def test_a_fault_is_caught_on_a_small_table(learner, law, recipe, options):
    report = check_learner(learner(), recipe, **{"examples": 40} | options)
    assert not report.ok
    sizes = [len(failure.table) for failure in report.failures if law in (None, failure.law)]
    assert min(sizes, default=inf) <= 10, str(report)


@pytest.mark.parametrize("learner", CONVENTIONS)
def test_another_convention_passes(learner):
    report = check_learner(learner(), CONVENTIONS[learner], examples=15)
    assert report.ok, str(report)


@pytest.mark.parametrize("learner", TEXTBOOK)
def test_the_textbook_learner_passes_with_blanks_and_weights(learner):
    supports = Supports(blanks=True, weights=True)
    report = check_learner(learner(), TEXTBOOK[learner], supports=supports, examples=15)
    assert report.ok, str(report)
