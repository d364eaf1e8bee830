"""Audit anyone's tree, and test anyone's learner.

Only the `strategies` module needs Hypothesis, and only `law_tests` needs pytest.
"""

from puretree.testing.auditing import audit
from puretree.testing.checking import check_learner, law_tests
from puretree.testing.checks.habits import HABITS
from puretree.testing.checks.laws import LAWS
from puretree.testing.checks.reports import Check, Failure
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.programs import Program
from puretree.testing.reports import Audit, Verdict

__all__ = [
    "HABITS",
    "LAWS",
    "Audit",
    "Check",
    "Conventions",
    "Failure",
    "Program",
    "Supports",
    "Verdict",
    "audit",
    "check_learner",
    "law_tests",
]
