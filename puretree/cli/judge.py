"""`puretree audit` and `puretree check`. Both exit with 0 for a pass and 1 for a failure."""

import ast
import importlib
import json
import os
import re
import shlex
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from puretree.cli import options
from puretree.cli.terminal import emit, progress
from puretree.cli.training import Options, training_table
from puretree.core.algorithms import recipe_from
from puretree.core.errors import PureTreeError
from puretree.io.files import decode, read_bytes
from puretree.io.opening import about
from puretree.io.saved import from_json

FAILED = 1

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
pruned_option = click.option("--pruned", is_flag=True, help="Let leaves stop early.")
json_option = click.option("--json", "as_json", is_flag=True, help="Report in JSON.")


@click.command()
@click.argument("tree_file", metavar="TREE")
@click.argument("file")
@options.algorithm_option
@pruned_option
@json_option
@convention_options
@options.limit_options
@options.table_options
@options.format_options
def audit(
    tree_file: str,
    file: str,
    algorithm: str,
    pruned: bool,
    as_json: bool,
    conventions: Options,
    limits: Options,
    roles: Options,
    format: Options,
) -> int:
    """Judge each node of a tree against the table in FILE.

    TREE is a saved tree, or holds the nested form or {column: {value: subtree}}, as JSON or as
    Python prints it. The exit code is 0 for a pass, 1 for a failure and 2 for bad input.
    """
    from puretree import testing

    tree, table = _read_tree(tree_file), training_table(file, roles, format)
    with progress("auditing") as say:
        report = testing.audit(
            tree,
            table,
            recipe_from(algorithm, **limits),
            pruned=pruned,
            conventions=testing.Conventions(**conventions),
            labels_as_text=True,
            progress=lambda n: say(f"{n:,} nodes"),
        )
    return _finish(report, as_json)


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
    return _finish(report, as_json)


def _finish(report: Any, as_json: bool) -> int:
    emit(json.dumps(report.to_dict(), indent=2) if as_json else str(report))
    return 0 if report.ok else FAILED


def _read_tree(path: str) -> Any:
    with about(path):
        text = decode(read_bytes(path))
        for parse in json.loads, ast.literal_eval:
            try:
                tree = parse(text.strip())
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return (
                from_json(text)
                if isinstance(tree, Mapping) and tree.get("format") == "puretree"
                else tree
            )
        raise PureTreeError("it is neither JSON nor a Python dict, or it nests too deeply")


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
