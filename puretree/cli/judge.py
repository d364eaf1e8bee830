"""What `puretree audit` and `puretree check` share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from puretree.cli import options
from puretree.cli.terminal import emit
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.io.files import about, decode, encoding_of, read_bytes
from puretree.testing.checks.reports import Unjudged
from puretree.testing.reports import strict_json

FAILED, COULD_NOT_JUDGE = 1, 2

convention_options = options.group(
    "conventions",
    *(
        click.Option([flag], type=click.Choice(["any", *choices]), help=help)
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
        metavar="T",
        help="Scores this close are tied.  [default: 1e-12]",
    ),
)
pruned_option = click.option("--pruned", is_flag=True, help="Let leaves stop early.")
json_option = click.option("--json", "as_json", is_flag=True, help="Report in JSON.")


class Judging(click.Command):
    """A command that, with --json, prints JSON even for an error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_as_json("--json" in args[: [*args, "--"].index("--")]):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_json(ctx.params["as_json"]):
            return super().invoke(ctx)


@contextmanager
def _errors_as_json(wanted: bool) -> Iterator[None]:
    try:
        yield
    except (PureTreeError, OSError, click.ClickException) as error:
        if wanted:
            reason = (
                error.format_message() if isinstance(error, click.ClickException) else str(error)
            )
            emit(strict_json(Unjudged(reason).to_dict(), indent=2))
        raise


def read_text(path: str) -> str:
    """A small file, in whatever encoding a shell or an editor has saved it."""
    data = read_bytes(path)
    return decode(data, encoding_of(data))


def read_report(path: str) -> tuple[Table, dict[str, Any]]:
    """The counterexample in a JSON report of `check`, and that report. It may stand alone."""
    with about(path):
        text = read_text(path)
        try:
            report = json.loads(text)
            rows = report.get("counterexample", report)
            given = rows["columns"], rows["labels"], rows.get("weights")
            table = Table.from_columns(*given, categorical=rows.get("categorical", ()))
            return table, {**report, "settings": dict(report.get("settings", {}))}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            detail = f": {error}" if isinstance(error, PureTreeError) else ""
            raise PureTreeError(
                f"it holds no counterexample, as `check --json` prints for a failure{detail}"
            ) from None


def given(*groups: dict[str, Any]) -> dict[str, Any]:
    """The options that the user has set."""
    return {name: value for group in groups for name, value in group.items() if value is not None}


def finish(report: Any, as_json: bool) -> int:
    """Print a report, and return the exit code."""
    emit(strict_json(report.to_dict(), indent=2) if as_json else str(report))
    if not report.judged:
        return COULD_NOT_JUDGE
    return 0 if report.ok else FAILED
