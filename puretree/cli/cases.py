"""`puretree cases`."""

from itertools import islice

import click

from puretree.algorithms.named import recipe_from
from puretree.cli import options
from puretree.cli.terminal import emit, progress
from puretree.cli.training import Options
from puretree.testing.cases import cases as endless_cases
from puretree.testing.conventions import Supports
from puretree.testing.reports import strict_json


def _switch(name: str, help: str, default: bool) -> click.Option:
    return click.Option([f"--{name}/--no-{name}"], default=default, show_default=True, help=help)


def _most(name: str, help: str) -> click.Option:
    return click.Option([name], default=4, metavar="N", show_default=True, help=help)


kind_options = options.group(
    "kinds",
    _switch("numeric", "Numeric columns.", True),
    _switch("categorical", "Columns of categories.", True),
    _switch("mixed", "Both kinds in one table.", True),
    _switch("blanks", "Blanks, as null.", False),
    _switch("weights", "A weight for each row.", False),
    _most("--max-classes", "The most classes."),
    _most("--max-categories", "The most categories in one column."),
)


@click.command()
@options.algorithm_option
@click.option("--count", type=click.IntRange(1, 10_000), default=100, show_default=True)
@click.option("--seed", default="0", metavar="TEXT", type=options.text, show_default=True)
@options.output_option
@options.limit_options
@kind_options
def cases(
    algorithm: str, count: int, seed: str, output: str | None, limits: Options, kinds: Options
) -> None:
    """Print small tables with no ties as JSON, each with its unpruned tree in the nested form."""
    lines = []
    with progress("making cases") as say:
        for case in islice(
            endless_cases(seed, recipe_from(algorithm, **limits), Supports(**kinds)), count
        ):
            lines.append(strict_json(case))
            say(f"{len(lines):,} of {count:,}")
    emit("[\n" + ",\n".join(lines) + "\n]", output)
