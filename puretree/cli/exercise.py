"""`puretree exercise`."""

from pathlib import Path

import click

from puretree.algorithms.named import recipe_from
from puretree.api import grow
from puretree.cli import options
from puretree.cli.terminal import emit
from puretree.cli.training import Options
from puretree.data.errors import PureTreeError
from puretree.explaining.nodes import explain
from puretree.render.pages import Listing, written
from puretree.render.showing import table_grid
from puretree.render.spreadsheet import to_csv
from puretree.render.text import to_text
from puretree.render.wording import Wording
from puretree.render.working import working_sections
from puretree.testing import exercises


@click.command()
@click.option(
    "--seed", required=True, metavar="TEXT", type=options.text, help="Such as a student's number."
)
@options.algorithm_option
@click.option("--numeric", is_flag=True, help="Add a numeric column.")
@click.option("-o", "--output", metavar="FILE", help="Write the table here, not to stdout.")
@click.option("--answer", metavar="FILE", help="Write the worked answer here, not to stdout.")
@options.page_options
def exercise(
    seed: str, algorithm: str, numeric: bool, output: str | None, answer: str | None, page: Options
) -> None:
    """Make a small table with no ties, and its worked answer. One seed always gives one table."""
    if output == answer and output not in (None, "-"):
        raise PureTreeError("the table and the answer need different files")
    recipe = recipe_from(algorithm)
    table = exercises.exercise(seed, recipe, numeric)
    tree = grow(table, recipe)
    is_csv = page["to"] == "text" or Path(output or ".md").suffix.lower() == ".csv"
    columns = [*table.to_columns().items(), (table.target, table.labels)]
    emit(to_csv(columns) if is_csv else written([("", [table_grid(table)])], page["to"]), output)
    lang, gap = page["lang"], "\n" if output is None and answer is None else ""
    working = working_sections(explain(tree, table, recipe), arithmetic=True, lang=lang)
    unpruned = Wording.of((), lang)("The tree, unpruned"), [Listing(to_text(tree, lang=lang))]
    emit(gap + written([*working, unpruned], page["to"]), answer)
