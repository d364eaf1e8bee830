"""`puretree explain`."""

from collections.abc import Iterator

import click

from puretree.api import grow
from puretree.cli import options
from puretree.cli.predict import one_row, rows_for
from puretree.cli.terminal import emit, progress
from puretree.cli.training import Options, fitted, learner_for, training_table
from puretree.data.errors import PureTreeError
from puretree.data.table import Table
from puretree.explaining import nodes
from puretree.explaining.prediction import explain_row
from puretree.explaining.sizes import pruning_curve
from puretree.io.saved import load
from puretree.pruning.cross_validation import CostComplexity
from puretree.render.pages import Listing, Section, written
from puretree.render.text import to_text
from puretree.render.wording import Wording
from puretree.render.working import curve_section, decision_grids, prediction_text, working_sections
from puretree.textbook.recipe import Recipe
from puretree.textbook.tree import Tree


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="[TREE.json] FILE")
@options.learner_option
@click.option("--arithmetic", is_flag=True, help="Write out the sums.")
@click.option(
    "--thresholds", metavar="NAME", type=options.text, help="List every threshold of a column."
)
@click.option("--depth", metavar="N", type=click.IntRange(0), help="Explain no deeper than this.")
@click.option("--row", metavar="NAME", type=options.text, help="Follow a row, by name or number.")
@options.page_options
@options.training_options
def explain(
    files: tuple[str, ...],
    arithmetic: bool,
    thresholds: str | None,
    depth: int | None,
    row: str | None,
    page: Options,
    **given: Options,
) -> None:
    """Show the working behind a tree, its pruning, or one prediction.

    \b
    puretree explain FILE                      grow a tree, and explain each node and pruning step
    puretree explain FILE --row 3              grow a tree, and follow row 3 down it
    puretree explain TREE.json FILE --row 3    follow a row of FILE down a saved tree
    """
    if len(files) > 2 or (len(files) == 2 and row is None):
        raise PureTreeError("give one FILE to grow from, or TREE.json FILE --row NAME")
    if len(files) == 1:
        table, recipe = learner_for(
            training_table(files[0], given["roles"], given["format"]), given
        )
    if row is not None:
        tree = load(files[0]) if len(files) == 2 else fitted(table, recipe)
        values = one_row(rows_for(tree, files[-1], given["format"]), row)
        emit(prediction_text(explain_row(tree, values), tree, **page))
        return
    with progress("explaining"):
        grown = grow(table, recipe)
        workings = nodes.explain(grown, table, recipe, max_depth=depth)
        sections = [*working_sections(workings, arithmetic, thresholds, page["lang"])]
        sections += _pruning(grown, table, recipe, depth, page["lang"])
    emit(written(sections, page["to"]))


def _pruning(
    grown: Tree, table: Table, recipe: Recipe, depth: int | None, lang: str
) -> Iterator[Section]:
    if not (prune := recipe.prune) or not grown.depth:
        return
    if isinstance(prune, CostComplexity) and prune.alpha is None:
        yield curve_section(curve := pruning_curve(table, recipe, grown), lang)
        prune = CostComplexity(curve.alphas[curve.n_leaves.index(curve.chosen)])
    tree, say = prune(grown, table, recipe), Wording.of((), lang)
    decisions = [d for d in tree.decisions if depth is None or len(d.path) <= depth]
    yield say("Pruning"), decision_grids(decisions, lang)
    yield say("The pruned tree"), [Listing(to_text(tree, lang=lang))]
