"""The options that several commands share, in groups."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from puretree.algorithms.named import IMPURITIES, PRUNINGS, RECIPES
from puretree.data.limits import ORDERS

Command = Callable[..., Any]


def text(argument: str) -> str:
    """An argument that is not a path. An ASCII locale hands its UTF-8 over undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def separator(argument: str) -> str:
    """A separator, since a tab is hard to type."""
    return "\t" if argument in ("tab", "\\t") else text(argument)


def group(name: str, *options: click.Option) -> Callable[[Command], Command]:
    """Add options to a command, which gets their values together as the dict `name`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(**values: Any) -> Any:
            values[name] = {option.name: values.pop(str(option.name)) for option in options}
            return command(**values)

        gather.__click_params__ = [*getattr(command, "__click_params__", ()), *reversed(options)]  # type: ignore[attr-defined]
        return gather

    return decorate


def _option(flag: str, help: str, **settings: Any) -> click.Option:
    return click.Option([flag], help=help, **settings)


def _names(flag: str, help: str) -> click.Option:
    return _option(flag, f"{help} May be repeated.", metavar="NAME", type=text, multiple=True)


format_options = group(
    "format",
    _option("--encoding", "Such as gbk or cp1252.  [default: detected]", metavar="NAME"),
    _option("--sheet", "The sheet of an xlsx file.", metavar="NAME", type=text),
    _option(
        "--separator", "A character, or 'tab'.  [default: detected]", metavar="CHAR", type=separator
    ),
    _option(
        "--header",
        "The line of the column names; 0 if none.",
        metavar="LINE",
        type=click.IntRange(0),
    ),
    _option(
        "--blank",
        "A cell to take as blank. May be repeated.",
        metavar="TEXT",
        type=text,
        multiple=True,
    ),
    _option("--decimal", "The decimal mark.", type=click.Choice([".", ","])),
    _option(
        "--dates",
        "How to read 01/02/2024.",
        type=click.Choice(["day-first", "month-first", "year-first"]),
    ),
    _option(
        "--case", "What to do with values like Yes and yes.", type=click.Choice(["merge", "keep"])
    ),
)

table_options = group(
    "roles",
    _option("--target", "The column to predict.  [default: the last]", metavar="NAME", type=text),
    _names("--ignore", "A column not to learn from."),
    _names("--categorical", "A column to learn from as categories, whatever it holds."),
    _names("--numeric", "A column to read as numbers, leading zeros and all."),
    _option(
        "--classes", "The classes in order; the first wins a tie.", metavar="A,B,...", type=text
    ),
    _option("--weight", "A column of row weights.", metavar="NAME", type=text),
    _option("--keep-first", "Learn even from columns that only name the rows.", is_flag=True),
)

limit_options = group(
    "limits",
    _option("--impurity", "In place of the algorithm's own.", type=click.Choice(list(IMPURITIES))),
    _option("--max-depth", "The most tests on the way to a leaf.", metavar="N", type=int),
    _option(
        "--min-leaf", "The least weight on a branch; C4.5's M.  [c45: 2]", metavar="W", type=float
    ),
    _option("--min-split", "The least weight of a node that is split.", metavar="W", type=float),
    _option("--max-leaves", "The most leaves to grow.", metavar="N", type=int),
    _option(
        "--order",
        "Which splits get those leaves first.  [default: best]",
        type=click.Choice(ORDERS),
    ),
    _option("--min-gain", "The least gain worth a split.", metavar="G", type=float),
)

pruning_options = group(
    "pruning",
    _option(
        "--prune",
        "By default c45 is error-based, cart and the regressions are cost-complexity, and the "
        "others are not pruned. pre and post need --validation.",
        type=click.Choice(["default", *PRUNINGS, "pre", "post"]),
        default="default",
    ),
    _option("--validation", "Labelled rows to prune on, by default with post.", metavar="FILE"),
    _option(
        "--confidence", "C4.5's CF; lower prunes more.  [default: 0.25]", metavar="CF", type=float
    ),
    _option(
        "--alpha", "CART's price of a leaf.  [default: cross-validated]", metavar="A", type=float
    ),
    _option(
        "--se",
        "Take the smallest tree within this many standard errors of the best.  [default: 0]",
        metavar="N",
        type=float,
    ),
    _option("--class-weight", "Weigh all classes alike.", type=click.Choice(["balanced"])),
    _option("--seed", "For dealing folds.", metavar="N", type=int, default=0, show_default=True),
)

ALGORITHM = click.Choice(list(RECIPES), case_sensitive=False)
algorithm_option = click.option(
    "--algorithm", type=ALGORITHM, default="id3", show_default=True, help="The recipe."
)
learner_option = click.option(
    "--algorithm",
    type=ALGORITHM,
    help="The recipe.  [default: id3 up to 32 rows, then c45; or regression for measurements]",
)


def training_options(command: Command) -> Command:
    """The four groups that say what to learn from, and how."""
    return table_options(limit_options(pruning_options(format_options(command))))


page_options = group(
    "page",
    _option("--to", "The form.", type=click.Choice(["text", "markdown"]), default="text"),
    _option("--lang", "The language.", type=click.Choice(["en", "zh"]), default="en"),
)
export_options = group(
    "to",
    click.Option(["-o", "--output"], metavar="FILE", help="Write here, not to stdout."),
    click.Option(
        ["--format", "--to", "form"],
        type=click.Choice(["text", "rules", "svg", "png", "pdf", "dot", "python", "sql", "nested"]),
        help="[default: by the output's suffix, or text]",
    ),
    _option("--plain", "Short Python or SQL, which gives a blank no label.", is_flag=True),
)
output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to stdout.")
