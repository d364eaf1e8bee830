"""`puretree check`."""

import os
import shlex
from typing import Any

import click

from puretree.algorithms.named import recipe_from
from puretree.cli import options
from puretree.cli.judge import (
    COULD_NOT_JUDGE,
    FAILED,
    convention_options,
    finish,
    json_option,
    pruned_option,
)
from puretree.cli.terminal import emit, progress, tell
from puretree.cli.training import Options
from puretree.data.errors import PureTreeError
from puretree.render.spreadsheet import to_csv
from puretree.testing import HABITS, Conventions, Program, check_learner
from puretree.testing.grading import columns_of, grades
from puretree.testing.learners.finding import FILE, MODULE, CannotJudgeError
from puretree.testing.reports import strict_json


def _switch(name: str, help: str) -> click.Option:
    return click.Option([f"--{name}/--no-{name}"], default=None, help=help)


support_options = options.group(
    "supports",
    _switch("numeric", "It takes numeric columns."),
    _switch("categorical", "It takes categories."),
    _switch("mixed", "It takes both kinds in one table."),
    _switch("blanks", "It takes blanks, as None or null."),
    _switch("weights", "It takes row weights."),
    _switch("whole-numbers", "It takes ints as numbers."),
    _switch("fine-numbers", "It tells apart values under 0.1 apart."),
    _switch("close-numbers", "It tells apart values that float32 cannot."),
    _switch("extreme-numbers", "It takes 64-bit integers, 1e308 and infinities."),
    click.Option(["--max-classes"], type=int, metavar="N", help="The most classes that it takes."),
    click.Option(["--max-categories"], type=int, metavar="N", help="The most in one column."),
    click.Option(["--min-rows"], type=int, metavar="N", help="The fewest rows that it takes."),
)


@click.command()
@click.argument("learner", nargs=-1, required=True)
@options.algorithm_option
@pruned_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Report one file as several are reported.")
@click.option("--call", metavar="TEXT", help="Its arguments, as in 'data=rows, labels=names'.")
@click.option("--read", metavar="TEXT", help="Its nodes, as in 'column=feature, label=value'.")
@click.option("--predict", metavar="NAME", help="The function or method that predicts.")
@click.option(
    "--habit",
    type=click.Choice(["none", *HABITS]),
    metavar="NAME",
    multiple=True,
    help="Allow only this habit, or 'none'. May be repeated.",
)
@click.option("--examples", type=int, metavar="N", help="[default: 1000, or what fits in 15 s]")
@click.option("--seed", type=int, default=0, metavar="N", show_default=True)
@click.option(
    "--time-limit", type=float, default=5.0, metavar="SECONDS", help="For each table.  [default: 5]"
)
@click.option(
    "--file-limit",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=60.0,
    metavar="SECONDS",
    help="For each of several files.  [default: 60]",
)
@support_options
@convention_options
@options.limit_options
def check(
    learner: tuple[str, ...],
    algorithm: str,
    as_json: bool,
    as_csv: bool,
    habit: tuple[str, ...],
    file_limit: float,
    supports: Options,
    conventions: Options,
    limits: Options,
    **settings: Any,
) -> int:
    """Test a learner on generated tables.

    \b
    puretree check homework.py:createTree    a function or a class, as it is written
    puretree check homework.ipynb:DTree      the same in a notebook
    puretree check handed-in/*.py            a CSV row for each file
    puretree check -- node tree.js           a program in any language

    A program gets {"columns": {name: values}, "labels": [...]} on stdin, and prints the nested
    form as JSON. The exit code is 0 for a pass, 1 for a failure, and 2 if it could not be judged.
    """
    settings |= {
        "recipe": recipe_from(algorithm, **limits),
        "supports": {name: value for name, value in supports.items() if value is not None},
        "conventions": Conventions(**conventions),
        "habits": [name for name in habit or HABITS if name != "none"],
    }
    are_places = all(FILE.fullmatch(word) or MODULE.fullmatch(word) for word in learner)
    if are_places and (as_csv or len(learner) > 1):
        return _check_many(learner, settings, file_limit, as_json)
    learn = (
        learner[0] if are_places and not _is_a_script(learner[0]) else Program(_command(learner))
    )
    try:
        with progress("checking") as say:
            report = check_learner(learn, progress=lambda n: say(f"{n:,} tables"), **settings)
    except CannotJudgeError as error:
        if as_json:
            emit(strict_json({"ok": False, "judged": False, "reason": str(error)}, indent=2))
        tell(*f"error: {error}".split("\n"))
        return COULD_NOT_JUDGE
    return finish(report, as_json)


def _check_many(places: tuple[str, ...], settings: Options, seconds: float, as_json: bool) -> int:
    rows = []
    with progress("checking") as say:
        for row in grades(places, settings, seconds):
            rows.append(row)
            say(f"{len(rows)} of {len(places)} files")
    emit(strict_json(rows, indent=2) if as_json else to_csv(columns_of(rows)))
    verdicts = {row["verdict"] for row in rows}
    return FAILED if "fail" in verdicts else 0 if verdicts == {"pass"} else COULD_NOT_JUDGE


def _is_a_script(path: str) -> bool:
    """An executable Python file that reads its stdin is a program, and not homework to load."""
    if not (path.endswith(".py") and os.path.isfile(path) and os.access(path, os.X_OK)):
        return False
    with open(path, "rb") as file:
        text = file.read()
    return text.startswith(b"#!") and (b"stdin" in text or b"input(" in text or b"open(0" in text)


def _command(words: tuple[str, ...]) -> list[str]:
    try:
        return list(words) if len(words) > 1 or os.path.exists(words[0]) else shlex.split(words[0])
    except ValueError as error:
        raise PureTreeError(f"cannot read the command {words[0]!r}: {error}") from None
