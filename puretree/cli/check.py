"""`puretree check`."""

import importlib
import os
import re
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from puretree.algorithms.named import recipe_from
from puretree.cli import options
from puretree.cli.judge import convention_options, finish, json_option, pruned_option
from puretree.cli.terminal import progress
from puretree.cli.training import Options
from puretree.support.errors import PureTreeError

support_options = options.group(
    "supports",
    click.Option(["--numeric/--no-numeric"], default=True, help="It takes numeric columns."),
    click.Option(["--categorical/--no-categorical"], default=True, help="It takes text columns."),
    click.Option(["--blanks"], is_flag=True, help="It takes blanks, as None or null."),
    click.Option(["--weights"], is_flag=True, help="It takes row weights."),
    click.Option(
        ["--close-numbers/--no-close-numbers"],
        default=True,
        help="It tells apart values that float32 cannot.",
    ),
    click.Option(
        ["--extreme-numbers"], is_flag=True, help="It takes 64-bit integers, 1e308 and infinities."
    ),
    click.Option(["--max-classes"], type=int, default=4, metavar="N", help="[default: 4]"),
    click.Option(["--min-rows"], type=int, default=1, metavar="N", help="[default: 1]"),
)


@click.command()
@click.argument("learner", nargs=-1, required=True)
@options.algorithm_option
@pruned_option
@json_option
@click.option("--examples", type=int, metavar="N", help="[default: 1500; for a program, 500]")
@click.option("--seed", type=int, default=0, metavar="N", show_default=True)
@click.option(
    "--time-limit", type=float, default=5.0, metavar="SECONDS", help="For each table.  [default: 5]"
)
@support_options
@convention_options
@options.limit_options
def check(
    learner: tuple[str, ...],
    algorithm: str,
    as_json: bool,
    examples: int | None,
    supports: Options,
    conventions: Options,
    limits: Options,
    **settings: Any,
) -> int:
    """Test a learner on generated tables.

    \b
    puretree check my_tree:learn       a function learn(columns, labels), or my_tree.py:learn
    puretree check -- node tree.js     a program in any language

    A program gets {"columns": {name: values}, "labels": [...]} on stdin, and prints the nested
    form as JSON. The exit code is 0 for a pass, 1 for a failure and 2 for bad input.
    """
    from puretree import testing

    if len(learner) == 1 and (match := re.fullmatch(r"(.+\.py|[\w.]+):(\w+)", learner[0])):
        learn = _import(*match.groups())
    elif len(learner) == 1 and learner[0].endswith(".py") and not os.access(learner[0], os.X_OK):
        raise PureTreeError(f"name the function too, as in {learner[0]}:learn")
    else:
        learn = testing.Program(_command(learner))
        examples = 500 if examples is None else examples
    if examples is not None:
        settings["examples"] = examples
    with progress("checking") as say:
        report = testing.check_learner(
            learn,
            recipe_from(algorithm, **limits),
            supports=testing.Supports(**supports),
            conventions=testing.Conventions(**conventions),
            progress=lambda n: say(f"{n:,} tables"),
            **settings,
        )
    return finish(report, as_json)


def _import(module: str, name: str) -> Any:
    folder = os.getcwd()
    if module.endswith(".py"):
        folder, module = str(Path(module).resolve().parent), Path(module).stem
    sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):  # Homework often prints as it is imported.
            return getattr(importlib.import_module(module), name)
    except (Exception, SystemExit) as error:
        raise PureTreeError(
            f"cannot load {module}:{name}: {type(error).__name__}: {error}"
        ) from None


def _command(words: tuple[str, ...]) -> list[str]:
    try:
        return list(words) if len(words) > 1 or os.path.exists(words[0]) else shlex.split(words[0])
    except ValueError as error:
        raise PureTreeError(f"cannot read the command {words[0]!r}: {error}") from None
