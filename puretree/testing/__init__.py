"""Audit anyone's tree, and test anyone's learner.

Only `strategies` and the laws of parts need Hypothesis. `law_tests` and `part_tests` need pytest.
"""

from puretree.testing.auditing import audit
from puretree.testing.checking import check_learner, law_tests
from puretree.testing.checks.habits import HABITS
from puretree.testing.checks.laws import LAWS
from puretree.testing.checks.reports import Check, Failure
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.learners.adapters import watch
from puretree.testing.learners.arguments import array
from puretree.testing.learners.loading import load
from puretree.testing.learners.programs import Program
from puretree.testing.parts import PartsCheck, check_parts, part_tests
from puretree.testing.reports import Audit, Verdict

__all__ = [
    "HABITS",
    "LAWS",
    "Audit",
    "Check",
    "Conventions",
    "Failure",
    "PartsCheck",
    "Program",
    "Supports",
    "Verdict",
    "array",
    "audit",
    "check_learner",
    "check_parts",
    "law_tests",
    "load",
    "part_tests",
    "watch",
]
