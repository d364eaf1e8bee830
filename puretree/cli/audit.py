"""`puretree audit`."""

import ast
import json
import re
from typing import Any

import click

from puretree import testing
from puretree.cli import options
from puretree.cli.judge import (
    Judging,
    convention_options,
    finish,
    given,
    json_option,
    pruned_option,
    read_report,
    read_text,
)
from puretree.cli.terminal import progress
from puretree.cli.training import Options, held_out_table, training_table
from puretree.data.errors import PureTreeError
from puretree.io.files import about
from puretree.io.saved import from_json
from puretree.testing.settings import Settings
from puretree.testing.trees.views import is_printed


@click.command(cls=Judging)
@click.argument("tree_file", metavar="TREE")
@click.argument("file", required=False)
@click.option("--algorithm", type=options.ALGORITHM, help="The recipe.  [default: id3]")
@pruned_option
@click.option("--prune", type=click.Choice(["pre", "post"]), help="Judge this pruning too.")
@click.option("--validation", metavar="FILE", help="The rows that it was pruned on.")
@json_option
@convention_options
@options.limit_options
@options.table_options
@options.format_options
def audit(
    tree_file: str,
    file: str | None,
    algorithm: str | None,
    pruned: bool,
    prune: str | None,
    validation: str | None,
    as_json: bool,
    conventions: Options,
    limits: Options,
    roles: Options,
    format: Options,
) -> int:
    """Judge each node of a tree against the table in FILE.

    TREE is a saved tree, or holds the nested form or {column: {value: subtree}}, as JSON or as
    Python prints it, or a tree as J48, rpart or scikit-learn's export_text prints it, or LightGBM's
    dump as JSON. A JSON report of `check` may stand for FILE or, alone, for both. The exit code is
    0 for a pass, 1 for a failure, and 2 if it could not be judged.
    """
    if prune and not validation:
        raise PureTreeError(f"--prune {prune} needs rows to judge by; give --validation FILE")
    tree, said = (
        _read_tree(tree_file),
        Settings.of(given({"algorithm": algorithm}, limits, conventions)),
    )
    if file is None and not _is_a_report(tree):
        raise PureTreeError("give the table's FILE too, after the tree")
    if file is None or file.endswith(".json"):
        table, replayed = read_report(file or tree_file)
        said = Settings.of(said.over(replayed["settings"]).said)
    else:
        table = training_table(file, roles, format)
    if _is_a_report(tree) and (tree := tree.get("tree")) is None:
        raise PureTreeError(f"the report in {tree_file} holds no tree")
    held_out = None if validation is None else held_out_table(validation, table, roles, format)
    how: Any = prune or ("post" if validation else pruned or said.said.get("pruned", False))
    with progress("auditing") as say:
        report = testing.audit(
            tree,
            table,
            said.recipes[0],
            pruned=how,
            validation=held_out,
            conventions=said.conventions,
            labels_as_text=True,
            progress=lambda n: say(f"{n:,} nodes"),
        )
    return finish(report, as_json)


def _is_a_report(read: Any) -> bool:
    return isinstance(read, dict) and "counterexample" in read and "law" in read


def _read_tree(path: str) -> Any:
    with about(path):
        text = read_text(path)
        if not text.lstrip().startswith("{") and is_printed(text):
            return text
        text = re.sub(r"^\w+\s*=\s*", "", text.strip())
        try:
            tree = json.loads(text)
        except ValueError, RecursionError:
            return _python_literal(text)
        return (
            from_json(text) if isinstance(tree, dict) and tree.get("format") == "puretree" else tree
        )


def _python_literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
        detail = str(error) if isinstance(error, SyntaxError) else "check its quotes"
        raise PureTreeError(
            f"it is neither JSON nor a Python dict, nor a printed tree: {detail}"
        ) from None
