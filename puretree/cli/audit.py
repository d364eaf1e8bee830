"""`puretree audit`."""

import ast
import json
from collections.abc import Mapping
from typing import Any

import click

from puretree.cli import options
from puretree.cli.judge import convention_options, finish, json_option, pruned_option
from puretree.cli.terminal import progress
from puretree.cli.training import Options, training_table
from puretree.core.algorithms import recipe_from
from puretree.core.errors import PureTreeError
from puretree.io.files import decode, read_bytes
from puretree.io.opening import about
from puretree.io.saved import from_json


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
