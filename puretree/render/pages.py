"""Sections of prose and tables, written as plain text, as Markdown, or as HTML for a notebook."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape
from itertools import islice
from typing import NamedTuple

from puretree.data.errors import unknown
from puretree.render.typeset import show, tabulate

# A notebook shows no more than this.
MOST_SECTIONS, MOST_ROWS, MOST_COLUMNS = 12, 32, 24

# What Markdown could take as markup, TeX or a link, or as the start of a list or a quotation.
_MARKUP = re.compile(
    r"[\\`_\[\]|&~$#@]|(?<! )\*|\*(?! )|<(?!=? )|:(?=//)|(?<=www)\.|^ *([-+>*]|\d+[.)](?= |$))"
)


class Grid(NamedTuple):
    """A table, whose first row heads it. The columns in `right` align on the right."""

    rows: Sequence[Sequence[object]]
    right: Collection[int] = ()


class Listing(NamedTuple):
    """Lines whose spacing matters."""

    text: str


type Block = str | list[str] | Grid | Listing  # A list belongs to the sentence before it.
type Section = tuple[str, Iterable[Block]]  # A heading, which may be empty, and what is under it.


def written(sections: Iterable[Section], to: str = "text") -> str:
    """Sections in one of the `FORMS`."""
    if to not in FORMS:
        raise unknown("form", to, FORMS)
    return "\n\n".join(FORMS[to](heading, blocks) for heading, blocks in sections)


def _text(heading: str, blocks: Iterable[Block]) -> str:
    lines = []
    for block in blocks:
        match block:
            case Grid():
                lines += tabulate(*block)
            case Listing(text):
                lines += map(show, text.split("\n"))
            case list():
                lines += (f"  {show(line)}" for line in block)
            case _:
                lines.append(show(block))
    return "\n  ".join([show(heading), *lines]) if heading else "\n".join(lines)


def _markdown(heading: str, blocks: Iterable[Block]) -> str:
    def safe(value: object) -> str:
        return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", show(value).strip())

    parts = [[f"### {safe(heading)}"]] if heading else []
    for block in blocks:
        match block:
            case Grid(rows, right):
                top, *body = (f"| {' | '.join(map(safe, row))} |" for row in rows)
                rule = "".join("---:|" if i in right else "---|" for i in range(len(rows[0])))
                parts.append([top, f"|{rule}", *body])
            case Listing(text):
                parts.append([f"    {show(line)}" for line in text.split("\n")])
            case list():
                parts.append([f"- {safe(line)}" for line in block])
            case _:
                parts.append([safe(block)])
    return "\n\n".join(map("\n".join, parts))


FORMS = frozendict(text=_text, markdown=_markdown)


def html(sections: Iterable[Section]) -> str:
    """The first few sections. The classes keep a notebook from taking dollar signs as TeX."""
    parts, sections = [], iter(sections)
    for heading, blocks in islice(sections, MOST_SECTIONS):
        if heading:
            parts.append(_tag("h4", heading))
        parts += [*_html(block) for block in blocks]
    if next(sections, None):
        parts.append(_tag("p", "… and more, which print() shows"))
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html(block: Block) -> Iterator[str]:
    match block:
        case Grid(rows, right):
            yield "<table>"
            for n, row in enumerate(rows[: MOST_ROWS + 1]):
                is_wide = len(row) > MOST_COLUMNS
                cells = [*row[: MOST_COLUMNS - 2], "…", row[-1]] if is_wide else row
                tags = (_tag("td" if n else "th", cell, i in right) for i, cell in enumerate(cells))
                yield f"<tr>{''.join(tags)}</tr>"
            yield "</table>"
            if (more := len(rows) - 1 - MOST_ROWS) > 0:
                yield _tag("p", f"… and {more:,} more, which print() shows")
        case Listing(text):
            yield "<pre>" + "\n".join(escape(show(line)) for line in text.split("\n")) + "</pre>"
        case list():
            yield from (_tag("p", line) for line in block)
        case _:
            yield _tag("p", block)


def _tag(name: str, value: object, is_right: bool = False) -> str:
    side = "right" if is_right else "left"
    return f'<{name} style="text-align: {side}">{escape(show(value))}</{name}>'
