"""`puretree export`."""

from collections.abc import Callable
from pathlib import Path

import click

from puretree.cli import options
from puretree.cli.predict import one_row, rows_for
from puretree.cli.terminal import emit, protect
from puretree.cli.training import Options
from puretree.data.errors import PureTreeError
from puretree.io.nested import nested_json
from puretree.io.saved import load
from puretree.render.dot import to_dot
from puretree.render.python import to_python
from puretree.render.rules import to_rules
from puretree.render.sql import to_sql
from puretree.render.svg import to_svg
from puretree.render.text import to_text

RENDERERS: dict[str, Callable[..., str]] = {
    "text": to_text,
    "rules": to_rules,
    "svg": to_svg,
    "dot": to_dot,
    "python": to_python,
    "sql": to_sql,
    "nested": nested_json,
}
SUFFIXES = {
    ".txt": "text",
    ".svg": "svg",
    ".dot": "dot",
    ".gv": "dot",
    ".py": "python",
    ".sql": "sql",
}


@click.command()
@click.argument("tree_file", metavar="TREE.json")
@click.option(
    "--format",
    "--to",
    "form",
    type=click.Choice(list(RENDERERS)),
    help="[default: by the output's suffix, or text]",
)
@options.output_option
@click.option("--max-depth", metavar="N", type=int, help="svg: draw no deeper than this.")
@click.option(
    "--max-branches", metavar="N", type=int, help="svg: the most branches at a node.  [default: 12]"
)
@click.option(
    "--highlight", nargs=2, metavar="FILE ROW", help="svg: mark the way that a row of FILE takes."
)
@click.option("--no-details", is_flag=True, help="svg: leave out class counts, impurity and gain.")
@options.format_options
def export(
    tree_file: str,
    form: str | None,
    output: str | None,
    max_depth: int | None,
    max_branches: int | None,
    highlight: tuple[str, str] | None,
    no_details: bool,
    format: Options,
) -> None:
    """Write a saved tree as text, rules, a picture, Python, SQL or the nested form in JSON."""
    protect([tree_file, highlight and highlight[0]], output)
    suffix = Path(output or "").suffix.lower()
    if form is None and suffix and suffix not in SUFFIXES:
        raise PureTreeError(f"there is no export to {suffix}; choose one with --format")
    form = form or SUFFIXES.get(suffix, "text")
    tree = load(tree_file)
    row = highlight and one_row(rows_for(tree, highlight[0], format), options.text(highlight[1]))
    drawing = {"max_depth": max_depth, "max_branches": max_branches, "highlight": row}
    drawing |= {"details": False} if no_details else {}
    drawing = {name: value for name, value in drawing.items() if value is not None}
    if drawing and form != "svg":
        raise PureTreeError(
            "--max-depth, --max-branches, --highlight and --no-details need --format svg"
        )
    emit(RENDERERS[form](tree, **drawing), output)
