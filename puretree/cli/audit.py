"""`puretree audit`."""

import ast
import json
import re
from typing import Any

import click

from puretree.algorithms.named import recipe_from
from puretree.cli import options
from puretree.cli.judge import convention_options, finish, json_option, pruned_option
from puretree.cli.terminal import progress
from puretree.cli.training import Options, training_table
from puretree.io.files import about, decode, encoding_of, read_bytes
from puretree.io.saved import from_json
from puretree.support.errors import PureTreeError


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
    return finish(report, as_json)


def _read_tree(path: str) -> Any:
    with about(path):
        data = read_bytes(path)
        text = re.sub(r"^\w+\s*=\s*", "", decode(data, encoding_of(data)).strip())
        try:
            tree = json.loads(text)
        except (ValueError, RecursionError):
            return _python_literal(text)
        return (
            from_json(text) if isinstance(tree, dict) and tree.get("format") == "puretree" else tree
        )


def _python_literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
        detail = str(error) if isinstance(error, SyntaxError) else "check its quotes"
        raise PureTreeError(f"it is neither JSON nor a Python dict: {detail}") from None
