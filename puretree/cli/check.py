"""`puretree check`."""

import csv
import os
import shlex
from pathlib import Path
from typing import Any

import click

from puretree.cli import options
from puretree.cli.judge import (
    COULD_NOT_JUDGE,
    FAILED,
    Judging,
    convention_options,
    finish,
    given,
    json_option,
    pruned_option,
    read_report,
)
from puretree.cli.terminal import emit, progress, protect, tell
from puretree.cli.training import Options
from puretree.data.errors import PureTreeError
from puretree.render.spreadsheet import to_csv
from puretree.testing import HABITS, LAWS, Program
from puretree.testing.checking import EXAMPLES
from puretree.testing.checks.reports import Check, Unjudged
from puretree.testing.grading import COLUMNS, check_apart, mark
from puretree.testing.learners.locating import FILE, MODULE
from puretree.testing.reports import strict_json
from puretree.testing.settings import Settings

SECONDS = click.FloatRange(0, 1e6, min_open=True, max_open=True)


def _switch(name: str, help: str) -> click.Option:
    return click.Option([f"--{name}/--no-{name}"], default=None, help=help)


def _count(name: str, help: str) -> click.Option:
    return click.Option([f"--{name}"], type=int, metavar="N", help=help)


def _names(argument: str) -> list[str]:
    return next(csv.reader([options.text(argument)], skipinitialspace=True), None) or [""]


support_options = options.group(
    "supports",
    _switch("numeric", "It takes numeric columns."),
    _switch("categorical", "It takes categories."),
    _switch("mixed", "It takes both kinds in one table."),
    _switch("blanks", "It takes blanks, as None or null."),
    _switch("weights", "It takes row weights."),
    _switch("integer-labels", "It takes integers for labels, besides text."),
    _switch("whole-numbers", "It takes ints as numbers."),
    _switch("fine-numbers", "It tells apart values under 0.1 apart."),
    _switch("close-numbers", "It tells apart values that float32 cannot."),
    _switch("extreme-numbers", "It takes 64-bit integers, 1e308 and infinities."),
    _count("max-classes", "The most classes that it takes."),
    _count("max-categories", "The most categories in one column."),
    _count("min-rows", "The fewest rows that it takes."),
    _count("few-numbers", "It takes a column of up to N numbers for categories."),
    click.Option(["--column-names"], type=_names, metavar="A,B,...", help="Without the target."),
    click.Option(["--class-names"], type=_names, metavar="A,B,...", help="It takes only these."),
    click.Option(
        ["--labels-as"],
        type=click.Choice(["text", "integers", "digits", "booleans"]),
        help="A, B; 0, 1; '0', '1'; or False, True.",
    ),
    click.Option(
        ["--categories-as"], type=click.Choice(["text", "integers", "digits"]), help="Likewise."
    ),
)


@click.command(cls=Judging)
@click.argument("learner", nargs=-1, required=True)
@click.option("--algorithm", type=options.ALGORITHM, help="The recipe.  [default: each is tried]")
@pruned_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Report one file as several are reported.")
@click.option("--write-adapter", metavar="FILE", help="Save the adapter that probing writes.")
@click.option("--call", metavar="TEXT", help="Its arguments, as in 'data=rows, labels=names'.")
@click.option("--read", metavar="TEXT", help="Its nodes, as in 'column=feature, label=value'.")
@click.option("--predict", metavar="NAME", help="The function or method that predicts, or 'none'.")
@click.option(
    "--habit",
    type=click.Choice(["none", *HABITS]),
    metavar="NAME",
    multiple=True,
    help="Allow only this habit, or 'none'. May be repeated.",
)
@click.option("--lines", is_flag=True, help="Keep a program running, and send it a line a table.")
@click.option("--table", metavar="FILE", help="Replay the counterexample of a JSON report.")
@click.option(
    "--xfail",
    type=click.Choice(list(LAWS)),
    metavar="LAW",
    multiple=True,
    help="A law that a known bug breaks. May be repeated.",
)
@click.option("--examples", type=click.IntRange(1), metavar="N", help=f"[default: {EXAMPLES}]")
@click.option("--seed", type=int, default=0, metavar="N", show_default=True)
@click.option(
    "--time-limit", type=SECONDS, default=5.0, metavar="S", help="For each table.  [default: 5]"
)
@click.option(
    "--file-limit",
    type=SECONDS,
    default=900.0,
    metavar="S",
    help="For each learner.  [default: 900]",
)
@support_options
@convention_options
@options.limit_options
def check(
    learner: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    write_adapter: str | None,
    lines: bool,
    table: str | None,
    file_limit: float,
    **flags: Any,
) -> int:
    """Test a learner on generated tables.

    \b
    puretree check homework.py:createTree    a function or a class, as it is written
    puretree check homework.ipynb:DTree      the same in a notebook
    puretree check handed-in                 a CSV row for each file in a folder
    puretree check --lines -- node tree.js   a program in any language

    A program gets {"columns": {name: values}, "labels": [...], "ask": [rows]} on stdin, and prints
    the nested form as JSON. The exit code is 0 for a pass, 1 for a failure, and 2 if it could not
    be judged.
    """
    keywords, places = _keywords(flags, table), _places(learner)
    are_many = as_csv or len(places) > 1 or os.path.isdir(learner[0])
    if places and lines:
        raise PureTreeError(
            "--lines is for a program, as in: puretree check --lines -- node tree.js"
        )
    if write_adapter and (are_many or not places):
        raise PureTreeError("--write-adapter is for one learner in Python")
    if write_adapter and os.path.exists(write_adapter):
        raise PureTreeError(f"{write_adapter} exists; write the adapter to a new file")
    protect((), write_adapter)
    learners: list[Any] = [*places] or [Program(_command(learner), lines)]
    names, reports = places or [" ".join(learner)], []
    with progress("checking") as say:
        for number, (name, learn) in enumerate(zip(names, learners), 1):
            place = f"{name} ({number} of {len(names)}), " * are_many

            def told(n_tables: int, place: str = place) -> None:
                say(f"{place}{n_tables:,} tables")

            reports.append(check_apart(learn, keywords, file_limit, told))
    if are_many:
        return _finish_many(names, reports, as_json)
    if write_adapter:
        _save_adapter(reports[0], places[0], write_adapter)
    if isinstance(reports[0], Unjudged):
        tell(*f"error: {reports[0].reason}".split("\n"))
        return finish(reports[0], as_json) if as_json else COULD_NOT_JUDGE
    return finish(reports[0], as_json)


def _keywords(flags: Options, replay: str | None) -> Options:
    """For `check_learner`. A report that is replayed brings the settings that it was made with."""
    habits = flags.pop("habit")
    said = given(flags.pop("supports"), flags.pop("conventions"), flags.pop("limits"))
    said |= {name: flags.pop(name) or None for name in ("algorithm", "pruned", "read")}
    said["habits"] = [name for name in habits if name != "none"] if habits else None
    settings = Settings.of(said)
    if replay:
        if flags["examples"]:
            raise PureTreeError("--table replays one table, so drop --examples")
        table, report = read_report(replay)
        flags["tables"], settings = [table], settings.over(report["settings"])
    return {**flags, "settings": settings.said}


def _places(words: tuple[str, ...]) -> list[str]:
    """The Python learners that the words name, or none if they are a program's command."""
    if not all(FILE.fullmatch(w) or MODULE.fullmatch(w) or os.path.isdir(w) for w in words):
        return []
    if len(words) == 1 and _is_a_script(words[0]):
        return []
    return [place for word in words for place in (_files(word) if os.path.isdir(word) else [word])]


def _files(folder: str) -> list[str]:
    """Hidden folders hold checkpoints and environments, which nobody has handed in."""
    found = [
        str(path)
        for path in sorted(Path(folder).rglob("*"))
        if path.suffix in (".py", ".ipynb") and path.is_file()
        if not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise PureTreeError(f"the folder {folder} holds no .py or .ipynb file")
    return found


def _finish_many(names: list[str], reports: list[Check | Unjudged], as_json: bool) -> int:
    rows = list(map(mark, names, reports))
    if as_json:
        flagged = [row | {"ok": r.ok, "judged": r.judged} for row, r in zip(rows, reports)]
        emit(strict_json(flagged, indent=2))
    else:
        emit(to_csv([(name, [row[name] for row in rows]) for name in COLUMNS]))
    verdicts = {row["verdict"] for row in rows}
    return FAILED if "fail" in verdicts else 0 if verdicts == {"pass"} else COULD_NOT_JUDGE


def _save_adapter(report: Check | Unjudged, place: str, path: str) -> None:
    """The adapter finds the learner's file from its own folder, wherever it is run."""
    if not report.adapter:
        tell(f"{path} was not written, since probing wrote no adapter for {place}")
        return
    file = match["file"] if (match := FILE.fullmatch(place)) else f"{place.partition(':')[0]}.py"
    beside = Path(file).resolve().relative_to(Path(path).resolve().parent, walk_up=True)
    emit(report.adapter.replace(f"load({file!r}", f"load({beside.as_posix()!r}", 1), path)


def _is_a_script(path: str) -> bool:
    """An executable Python file that reads its stdin is a program, and not homework to load."""
    if not (os.name == "posix" and os.path.isfile(path) and os.access(path, os.X_OK)):
        return False
    text = Path(path).read_bytes()
    return text.startswith(b"#!") and (b"stdin" in text or b"input(" in text or b"open(0" in text)


def _command(words: tuple[str, ...]) -> list[str]:
    if len(words) > 1 or os.path.exists(words[0]):
        return list(words)
    try:  # On Windows a backslash is part of a path, and escapes nothing.
        return shlex.split(words[0].replace("\\", "\\\\") if os.name == "nt" else words[0])
    except ValueError as error:
        raise PureTreeError(f"cannot read the command {words[0]!r}: {error}") from None
