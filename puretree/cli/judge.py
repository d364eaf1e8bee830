"""What `puretree audit` and `puretree check` share."""

from typing import Any

import click

from puretree.cli import options
from puretree.cli.terminal import emit
from puretree.testing.reports import strict_json

FAILED, COULD_NOT_JUDGE = 1, 2

convention_options = options.group(
    "conventions",
    *(
        click.Option([flag], type=click.Choice(["any", *choices]), default="any", help=help)
        for flag, choices, help in (
            ("--ties", ["first"], "Pin the tie-break to the first column, threshold and class."),
            ("--zero-gain", ["split", "stop"], "Pin what happens when no test gains."),
            (
                "--empty-branches",
                ["kept", "omitted"],
                "Pin whether a value with no rows has a branch.",
            ),
            ("--threshold", ["midpoint", "lower"], "Pin where a threshold lies."),
        )
    ),
    click.Option(
        ["--tolerance"],
        type=click.FloatRange(0, 1),
        default=1e-12,
        metavar="T",
        help="Scores this close are tied.  [default: 1e-12]",
    ),
)
pruned_option = click.option("--pruned", is_flag=True, help="Let leaves stop early.")
json_option = click.option("--json", "as_json", is_flag=True, help="Report in JSON.")


def finish(report: Any, as_json: bool) -> int:
    """Print a report, and return the exit code."""
    emit(strict_json(report.to_dict(), indent=2) if as_json else str(report))
    if not getattr(report, "judged", True):
        return COULD_NOT_JUDGE
    return 0 if report.ok else FAILED
