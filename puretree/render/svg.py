"""A tree as a picture that needs no other program and no font set-up."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import accumulate
from typing import Any

from puretree.api import as_tree
from puretree.data.summaries import Summary
from puretree.explaining.summary import impurity_of
from puretree.render.boxes import PADDING, Box, boxes_for
from puretree.render.lettering import FONT_SIZE, FONTS, text_width, wrap
from puretree.render.tidy import centres
from puretree.render.typeset import amount, show
from puretree.textbook.impurity import Impurity, Weights
from puretree.textbook.tree import Tree

# Okabe and Ito's colours, which colour-blind readers can tell apart. Stripes give 24 more.
COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#333333"
STRIPE_ANGLES, HATCHES = (45, -45, 90), ("", "//", "\\\\", "--")  # For SVG, and for matplotlib.
INK, FAINT, LINE, LIT, PAPER = "#1a1a1a", "#555555", "#8a8a8a", "#5b21b6", "#ffffff"
MARGIN, LEADING, BAR, DROP = 16, 17, 8, 14
MOST_IN_LEGEND = len(COLOURS) * (1 + len(STRIPE_ANGLES))


def to_svg(
    tree: Tree,
    *,
    highlight: Mapping[str, Any] | None = None,
    max_depth: int | None = None,
    max_branches: int = 12,
    details: bool = True,
    impurity: Impurity | None = None,
) -> str:
    """Draw a tree, marking the way that the row `highlight` takes.

    A large tree is cut at `max_depth`, by default where it still fits a page, and at
    `max_branches` for each node. The picture says what it hides. Without `details`, it leaves out
    the class counts, impurity and gain. The `impurity` is by default the one that grew the tree.

    >>> import puretree as pt
    >>> to_svg(pt.grow(pt.datasets.load("golf")))[:4]
    '<svg'
    """
    tree = as_tree(tree)
    impurity = impurity or tree.impurity or tree.kind.impurity
    shown = impurity_of(tree, impurity) if impurity else None
    boxes = boxes_for(tree, details, shown, highlight, max_depth, max_branches)
    widths = [max(box.width, box.answer_width) for box in boxes]
    xs = centres(widths, [box.children for box in boxes])
    drawn = max(x + width / 2 for x, width in zip(xs, widths))
    legend, legend_width, top = _legend(tree, boxes, max(drawn, 360))
    width = max(drawn, legend_width) + 2 * MARGIN
    xs = [x + (width - drawn) / 2 for x in xs]
    rails, tops, bottom = _levels(boxes, top)

    parts = [*_stripes(len(tree.classes)), _rect(0, 0, width, bottom, PAPER, 'rx="8"'), *legend]
    edges = [(parent, child) for parent, box in enumerate(boxes) for child in box.children]
    for parent, child in sorted(edges, key=lambda edge: boxes[edge[1]].lit):
        above, box = boxes[parent], boxes[child]
        start = f"M{xs[parent]:.1f} {tops[above.depth] + _height(above):.1f}"
        way = f"{start}V{rails[box.depth]:.1f}H{xs[child]:.1f}V{tops[box.depth]:.1f}"
        parts.append(f'<path d="{way}" fill="none" {_stroke(box)}/>')
    answers = [box.weights.centre for box in boxes if isinstance(box.weights, Summary)]
    for box, x in zip(boxes, xs):
        parts += _draw_box(box, x, tops[box.depth], tree.classes, answers)
    size = f'width="{width:.0f}" height="{bottom:.0f}" viewBox="0 0 {width:.0f} {bottom:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="{FONTS}" '
        f'font-size="{FONT_SIZE}">\n<title>{_safe(f"Decision tree for {tree.target}")}</title>\n'
        + "".join(f"{part}\n" for part in parts)
        + "</svg>"
    )


def _levels(boxes: Sequence[Box], y: float) -> tuple[list[float], list[float], float]:
    """For each depth, where its edges run across and its boxes begin; and the picture's foot."""
    depths = range(boxes[-1].depth + 1)
    answers, heights = [0 for _ in depths], [0.0 for _ in depths]
    for box in boxes:
        answers[box.depth] = max(answers[box.depth], len(wrap(box.answer)))
        heights[box.depth] = max(heights[box.depth], _height(box))
    rails, tops = [], []
    for depth in depths:
        rails.append(y + DROP)
        tops.append(y + (2 * DROP + 4 + answers[depth] * LEADING if depth else 0))
        y = tops[-1] + heights[depth]
    return rails, tops, y + MARGIN


def _height(box: Box) -> float:
    return (len(box.heading) + len(box.notes)) * LEADING + BAR + 16


def _draw_box(
    box: Box, x: float, y: float, classes: Sequence[object], answers: list[float]
) -> Iterator[str]:
    mix = ", ".join(f"{show(c)}: {amount(w)}" for c, w in zip(classes, box.weights) if w)
    tip = " | ".join(filter(None, [box.answer, show(box.title), mix]))
    yield f"<g><title>{_safe(tip)}</title>"
    if answer := wrap(box.answer):
        top = y - 8 - len(answer) * LEADING
        yield _rect(x - box.answer_width / 2, top, box.answer_width, len(answer) * LEADING, PAPER)
        yield from _lines(answer, x, top, LIT if box.lit else INK)
    dashes = ' stroke-dasharray="4 3"' if box.hidden else ""
    fill, corner = (PAPER, 12) if box.is_leaf else ("#f0f2f5", 2)
    left = x - box.width / 2
    yield _rect(left, y, box.width, _height(box), fill, f'rx="{corner}" {_stroke(box)}{dashes}')
    title = box.heading
    yield from _lines(title, x, y + 5, INK)
    y += 8 + len(title) * LEADING
    room = left + PADDING, y, box.width - 2 * PADDING
    yield from _bar(box.weights, *room) if classes else _gauge(box.weights, answers, *room)
    yield from _lines(box.notes, x, y + BAR + 3, FAINT)
    yield "</g>"


def _bar(weights: Sequence[float], x: float, y: float, width: float) -> Iterator[str]:
    if not (total := sum(weights)):
        yield _rect(x, y, width, BAR, "#e4e4e4")
    for k, (weight, end) in enumerate(zip(weights, accumulate(weights))):
        if weight:
            yield _rect(
                x + width * (end - weight) / total, y, width * weight / total, BAR, _fill(k)
            )


def _gauge(
    weights: Weights, answers: list[float], x: float, y: float, width: float
) -> Iterator[str]:
    """A bar that is empty at the least answer in the picture, and full at the greatest."""
    yield _rect(x, y, width, BAR, "#e4e4e4")
    if isinstance(weights, Summary) and max(answers) > min(answers):
        share = (weights.centre - min(answers)) / (max(answers) - min(answers))
        yield _rect(x, y, width * share, BAR, COLOURS[0])


def _legend(tree: Tree, boxes: Sequence[Box], room: float) -> tuple[list[str], float, float]:
    """The key to the colours, its width, and where the tree can begin below it."""
    root, name = tree.root.weights, tree.target
    title = f"{root.centre_name} of {name}" if isinstance(root, Summary) else f"{name}:"
    entries: list[tuple[str | None, object]] = [(None, title)]
    entries += [(_fill(k), label) for k, label in enumerate(tree.classes[:MOST_IN_LEGEND])]
    if (more := len(tree.classes) - MOST_IN_LEGEND) > 0:
        entries.append((None, f"{more:,} more classes reuse these"))
    if any(sum(box.weights) % 1 for box in boxes):
        entries.append((None, "(n is weight; blank rows are shared out)"))
    if hidden := sum(box.hidden for box in boxes):
        entries.append((None, f"({hidden:,} of {tree.n_nodes:,} nodes hidden)"))
    parts, x, y, widest = [], 0.0, float(MARGIN), 0.0
    for fill, label in entries:
        text = show(label) if len(show(label)) <= 48 else f"{show(label)[:47]}…"
        swatch = 17 if fill else 0
        if x and x + swatch + text_width(text) > room:
            x, y = 0.0, y + LEADING + 3
        if fill:
            parts.append(_rect(MARGIN + x, y + 2, 12, 12, fill))
        parts += _lines([text], MARGIN + x + swatch, y, INK, anchor="start")
        x += swatch + text_width(text) + 12
        widest = max(widest, x - 12)
    return parts, widest, y + LEADING + MARGIN


def _fill(k: int) -> str:
    k %= MOST_IN_LEGEND
    return COLOURS[k] if k < len(COLOURS) else f"url(#puretree-class-{k})"


def _stripes(n_classes: int) -> Iterator[str]:
    for k in range(len(COLOURS), min(n_classes, MOST_IN_LEGEND)):
        lap, colour = divmod(k, len(COLOURS))
        yield (
            f'<pattern id="puretree-class-{k}" width="5" height="5" patternUnits="userSpaceOnUse" '
            f'patternTransform="rotate({STRIPE_ANGLES[lap - 1]})">'
            f"{_rect(0, 0, 3.2, 5, COLOURS[colour])}</pattern>"
        )


def _stroke(box: Box) -> str:
    return f'stroke="{LIT}" stroke-width="3"' if box.lit else f'stroke="{LINE}"'


def _rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {place} fill="{fill}" {more}/>'


def _lines(
    lines: Sequence[str], x: float, top: float, colour: str, anchor: str = "middle"
) -> Iterator[str]:
    for i, line in enumerate(lines):
        place = f'x="{x:.1f}" y="{top + i * LEADING + FONT_SIZE:.1f}" text-anchor="{anchor}"'
        yield f'<text {place} fill="{colour}">{_safe(line)}</text>'


def _safe(text: str) -> str:
    return escape(show(text), quote=False)
