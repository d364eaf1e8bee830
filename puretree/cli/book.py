"""`puretree book`."""

from collections.abc import Iterator
from textwrap import fill

import click

from puretree.cli.terminal import emit
from puretree.render.text import to_text
from puretree.render.typeset import tabulate
lazy from puretree.explaining.book import Section, chapter

FIGURES = [f"4.{n}" for n in (*range(4, 11), 13)]


@click.command()
@click.argument("figures", nargs=-1, type=click.Choice(FIGURES), metavar="[FIGURE]...")
def book(figures: tuple[str, ...]) -> None:
    """Recompute chapter 4 of Zhou Zhihua's Machine Learning, beside what it prints.

    FIGURE is any of 4.4 to 4.10 and 4.13, as the Chinese edition numbers them; by default, all.
    The misprints are those of public scans, and are not confirmed by the author's errata.
    """
    wanted = [section for section in chapter() if section.figure in (figures or FIGURES)]
    emit("\n\n".join([*_paragraphs(section) for section in wanted]))


def _paragraphs(section: Section) -> Iterator[str]:
    yield f"Figure {section.figure}: {section.title}"
    if rows := [(n.name, n.printed, f"{n.computed:.6f}", n.remark) for n in section.numbers]:
        yield "\n".join(tabulate([("", "printed", "computed", ""), *rows], right={1, 2}))
    if section.printed_tree:
        yield from ("The chapter's tree:", to_text(section.printed_tree), "Ours:")
    yield to_text(section.tree)
    yield "\n".join(fill(f"Note: {note}", 90) for note in section.notes)
