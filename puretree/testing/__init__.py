"""Audit anyone's tree, and test anyone's learner.

`audit` needs nothing more than puretree. `check_learner`, `law_tests` and the `strategies`
module need Hypothesis.
"""

from puretree.testing.auditing import audit
from puretree.testing.checking import check_learner, law_tests
from puretree.testing.conventions import Conventions, Supports
from puretree.testing.laws import LAWS
from puretree.testing.programs import Program
from puretree.testing.reports import Audit, Check, Verdict

__all__ = [
    "LAWS",
    "Audit",
    "Check",
    "Conventions",
    "Program",
    "Supports",
    "Verdict",
    "audit",
    "check_learner",
    "law_tests",
]
