"""`puretree export`."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import click

from puretree.cli import options
from puretree.cli.predict import one_row, rows_for
from puretree.cli.terminal import emit, protect
from puretree.cli.training import Options
from puretree.data.errors import PureTreeError
from puretree.io.files import write_bytes
from puretree.io.saved import load
from puretree.plots.canvas import lone_axes
from puretree.plots.tree import fit_figure, plot_tree
from puretree.render.dot import to_dot
from puretree.render.nested import nested_json
from puretree.render.python import to_python
from puretree.render.rules import to_rules
from puretree.render.sql import to_sql
from puretree.render.svg import to_svg
from puretree.render.text import to_text
from puretree.textbook.tree import Tree

RENDERERS: dict[str, Callable[..., str]] = {
    "text": to_text,
    "rules": to_rules,
    "svg": to_svg,
    "dot": to_dot,
    "python": to_python,
    "sql": to_sql,
    "nested": nested_json,
}
PICTURES = "svg", "png", "pdf"
SUFFIXES = {".txt": "text", ".gv": "dot", ".py": "python"}
SUFFIXES |= {f".{form}": form for form in (*PICTURES, "dot", "sql")}


@click.command()
@click.argument("tree_file", metavar="TREE.json")
@options.export_options
@click.option("--max-depth", metavar="N", type=int, help="Draw no deeper than this.")
@click.option(
    "--max-branches", metavar="N", type=int, help="Draw so many at a node.  [default: 12]"
)
@click.option("--highlight", nargs=2, metavar="FILE ROW", help="Draw the way that a row takes.")
@click.option("--no-details", is_flag=True, help="Draw no class counts, impurity or gain.")
@options.format_options
def export(
    tree_file: str, to: Options, highlight: Any, no_details: bool, format: Options, **cuts: Any
) -> None:
    """Write a saved tree as text, rules, a picture, Python, SQL or the nested form in JSON."""
    protect([tree_file, highlight and highlight[0]], to["output"])
    form, tree = form_for(to), load(tree_file)
    row = highlight and one_row(rows_for(tree, highlight[0], format), options.text(highlight[1]))
    drawing = {**cuts, "highlight": row, "details": False if no_details else None}
    drawing = {name: value for name, value in drawing.items() if value is not None}
    if drawing and form not in PICTURES:
        raise PureTreeError(
            "--max-depth, --max-branches, --highlight and --no-details need a picture, such as svg"
        )
    write(tree, to, **drawing)


def form_for(to: Options) -> str:
    """The export that the options ask for."""
    suffix = Path(to["output"] or "").suffix.lower()
    if to["form"] is None and suffix and suffix not in SUFFIXES:
        saving = ", or keep the tree with fit --save" * (suffix == ".json")
        raise PureTreeError(f"there is no export to {suffix}; choose one with --format{saving}")
    form: str = to["form"] or SUFFIXES.get(suffix, "text")
    if to["plain"] and form not in ("python", "sql"):
        raise PureTreeError("--plain is for Python and SQL; choose one with --format")
    if form not in RENDERERS and to["output"] in (None, "-"):
        raise PureTreeError(f"{form} is not text, so it needs a file; give -o tree.{form}")
    return form


def write(tree: Tree, to: Options, **drawing: Any) -> None:
    """Export a tree."""
    if (form := form_for(to)) in RENDERERS:
        emit(RENDERERS[form](tree, **({"plain": True} if to["plain"] else drawing)), to["output"])
    else:
        fit_figure(ax := plot_tree(tree, lone_axes(), **drawing))
        save_figure(ax, to["output"], form)


def save_figure(ax: Any, output: str, form: str) -> None:
    """Write a picture that matplotlib drew."""
    ax.figure.savefig(picture := BytesIO(), format=form, dpi=150)
    write_bytes(output, picture.getvalue())
