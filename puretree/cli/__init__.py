"""The command line: the only code that prints or exits."""

import sys
from importlib import import_module

import click

from puretree.cli.terminal import prepare_streams, tell
from puretree.data.errors import PureTreeError

BAD_INPUT, INTERRUPTED = 2, 130
COMMANDS = (
    "fit",
    "predict",
    "explain",
    "evaluate",
    "export",
    "plot",
    "audit",
    "check",
    "exercise",
    "cases",
    "book",
)


class Commands(click.Group):
    """Each command is in the module of its name, which is loaded only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = cmd_name in COMMANDS and import_module(f"puretree.cli.{cmd_name}")
        return getattr(module, cmd_name, None)


@click.group(
    cls=Commands,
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
