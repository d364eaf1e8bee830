"""`puretree exercise`."""

import click

from puretree.algorithms.named import recipe_from
from puretree.api import grow
from puretree.cli import options
from puretree.cli.terminal import emit
from puretree.data.errors import PureTreeError
from puretree.explaining.nodes import explain
from puretree.render.spreadsheet import to_csv
from puretree.render.text import to_text
from puretree.render.working import working_text
from puretree.testing import exercises


@click.command()
@click.option(
    "--seed", required=True, metavar="TEXT", type=options.text, help="Such as a student's number."
)
@options.algorithm_option
@click.option("--numeric", is_flag=True, help="Add a numeric column.")
@click.option("-o", "--output", metavar="FILE", help="Write the table here, not to stdout.")
@click.option("--answer", metavar="FILE", help="Write the worked answer here, not to stdout.")
def exercise(
    seed: str, algorithm: str, numeric: bool, output: str | None, answer: str | None
) -> None:
    """Make a small table with no ties, and its worked answer. One seed always gives one table."""
    if output == answer and output not in (None, "-"):
        raise PureTreeError("the table and the answer need different files")
    recipe = recipe_from(algorithm)
    table = exercises.exercise(seed, recipe, numeric)
    tree = grow(table, recipe)
    emit(to_csv([*table.to_columns().items(), (table.target, table.labels)]), output)
    working = working_text(explain(tree, table, recipe), arithmetic=True)
    gap = "\n" if output is None and answer is None else ""
    emit(f"{gap}{working}\n\nThe tree, unpruned\n{to_text(tree)}", answer)
