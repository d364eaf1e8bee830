"""A tree in matplotlib. It redraws the shapes of the SVG, so that the two share one layout."""

import re
from typing import Any
from xml.etree import ElementTree

from puretree.plots.canvas import axes, lettered
from puretree.render.lettering import FONT_SIZE
from puretree.render.svg import COLOURS, HATCHES, PAPER, to_svg
from puretree.textbook.tree import Tree

PIXELS_PER_INCH, POINTS_PER_INCH = 96, 72
MOST_INCHES = 60


def plot_tree(tree: Tree, ax: Any = None, **drawing: Any) -> Any:
    """Draw a tree as `to_svg` does, with its keywords. The lettering shrinks to fit the axes."""
    page = ElementTree.fromstring(to_svg(tree, **drawing))
    width, height = _numbers(page, "width", "height")
    is_new, ax = ax is None, axes(ax)
    for shape in page.iterfind("{*}path"):
        x, top, rail, across, foot = map(float, re.findall(r"[\d.]+", shape.attrib["d"]))
        ax.plot([x, x, across, across], [top, rail, rail, foot], zorder=0, **_pen(shape, "color"))
    for shape in page.findall("{*}rect")[1:] + page.findall("{*}g/{*}rect"):  # Less the paper.
        ax.add_patch(_patch(shape))
    for shape in page.iterfind(".//{*}text"):
        side = "center" if shape.get("text-anchor") == "middle" else "left"
        ax.text(*_numbers(shape, "x", "y"), shape.text, color=shape.get("fill"), ha=side)
    texts = ax.texts[-len(page.findall(".//{*}text")) :]
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    if is_new:
        fit_figure(ax)

    def scale_lettering() -> None:
        ax.apply_aspect()
        for text in texts:
            text.set_fontsize(FONT_SIZE * ax.bbox.width / width * POINTS_PER_INCH / ax.figure.dpi)

    for text in texts:
        text.set_in_layout(False)
    return lettered(ax, texts, before_drawing=scale_lettering)


def fit_figure(ax: Any) -> None:
    """Give a figure the size of the tree that was drawn in it."""
    size = ax.get_xlim()[1], ax.get_ylim()[0]
    ax.figure.set_size_inches([s / max(PIXELS_PER_INCH, max(size) / MOST_INCHES) for s in size])


def _patch(rect: ElementTree.Element) -> Any:
    from matplotlib.patches import FancyBboxPatch

    x, y, width, height, corner = _numbers(rect, "x", "y", "width", "height", "rx")
    look = {"fc": rect.attrib["fill"], **_pen(rect, "ec")}
    if striped := re.search(r"class-(\d+)", look["fc"]):
        lap, colour = divmod(int(striped[1]), len(COLOURS))
        look |= {"fc": COLOURS[colour], "hatch": HATCHES[lap] * 3, "hatchcolor": PAPER}
    return FancyBboxPatch((x, y), width, height, f"round,pad=0,rounding_size={corner}", **look)


def _pen(shape: ElementTree.Element, colour: str) -> dict[str, Any]:
    dashes = "--" if shape.get("stroke-dasharray") else "-"
    thickness = float(shape.get("stroke-width", 1)) * POINTS_PER_INCH / PIXELS_PER_INCH
    return {colour: shape.get("stroke", "none"), "lw": thickness, "ls": dashes}


def _numbers(shape: ElementTree.Element, *names: str) -> list[float]:
    return [float(shape.get(name, 0)) for name in names]
