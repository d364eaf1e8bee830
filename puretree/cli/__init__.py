"""The command line: the only code that prints or exits."""

import sys

import click

from puretree.cli.audit import audit
from puretree.cli.book import book
from puretree.cli.check import check
from puretree.cli.evaluate import evaluate
from puretree.cli.exercise import exercise
from puretree.cli.explain import explain
from puretree.cli.export import export
from puretree.cli.fit import fit
from puretree.cli.plot import plot
from puretree.cli.predict import predict
from puretree.cli.terminal import prepare_streams, tell
from puretree.support.errors import PureTreeError

BAD_INPUT, INTERRUPTED = 2, 130


@click.group(
    commands=[fit, predict, explain, evaluate, export, plot, audit, check, exercise, book],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="puretree")
def puretree() -> None:
    """Grow, explain and check decision trees: ID3, C4.5 and CART.

    Start with: puretree fit watermelon-3.0
    """


def main() -> None:
    """Run a command, and turn bad input into one line and an exit code."""
    prepare_streams()
    try:
        sys.exit(puretree.main(prog_name="puretree", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except click.Abort:
        sys.exit(INTERRUPTED)
    except MemoryError:
        tell("error: out of memory; try fewer rows or columns")
    except (PureTreeError, OSError) as error:
        tell(f"error: {error}")
    sys.exit(BAD_INPUT)
