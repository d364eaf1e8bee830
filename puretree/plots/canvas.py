"""Axes on which users' names stay text, and Chinese needs no set-up."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from puretree.data.extras import needs_extra
from puretree.render.lettering import CJK_FONTS
from puretree.render.typeset import show


def axes(ax: Any) -> Any:
    """The caller's axes, or new ones."""
    if ax is not None:
        return ax
    with needs_extra("plot"):
        from matplotlib import pyplot
    return pyplot.subplots(layout="constrained")[1]


def lone_axes() -> Any:
    """New axes that belong to no window, for writing to a file."""
    with needs_extra("plot"):
        from matplotlib.figure import Figure
    return Figure(layout="constrained").subplots()


def finished(ax: Any, x_name: object, y_name: object) -> Any:
    """Name the axes, and set all their text in fonts that can show it."""
    ax.set(xlabel=short(x_name), ylabel=short(y_name))
    if ax.xaxis.get_converter():  # It holds dates, which are too long to stand side by side.
        ax.tick_params("x", labelrotation=30)
    texts = [ax.xaxis.label, ax.yaxis.label, ax.title]
    if legend := ax.get_legend():
        texts += [*legend.texts, legend.get_title()]
    texts += [tick for tick in ax.get_yticklabels() if "mathdefault" not in tick.get_text()]
    return lettered(ax, texts)


def lettered(
    ax: Any, texts: Iterable[Any], before_drawing: Callable[[], None] | None = None
) -> Any:
    """The axes, with these texts kept as they are written."""
    for text in texts:
        text.set_parse_math(False)  # Or a name with two dollar signs would be taken for TeX.
        if max(text.get_text().replace("−", "-"), default=" ") > "\u2e80":
            text.set_fontfamily([*text.get_fontfamily(), *chinese_font()])
    ax.draw = partial(_draw_keeping_text, ax, before_drawing)
    return ax


def short(name: object, most: int = 40) -> str:
    """A name on one line, cut to a length that leaves room for the plot."""
    return text if len(text := show(name)) <= most else f"{text[: most - 1]}…"


def _draw_keeping_text(ax: Any, before: Callable[[], None] | None, renderer: Any) -> None:
    """In SVG, matplotlib would turn text into outlines. Only these axes are told not to."""
    from matplotlib import rc_context

    if before:
        before()
    with rc_context({"svg.fonttype": "none"}):
        type(ax).draw(ax, renderer)


@cache
def chinese_font() -> list[str]:
    """The name of an installed font with Chinese characters, if there is one.

    The files are looked through, as matplotlib's own list misses fonts that came after it did.
    """
    from matplotlib import font_manager

    fonts = {}
    for path in sorted(font_manager.findSystemFonts()):
        try:
            font = font_manager.get_font(path)
        except OSError, RuntimeError:  # Such as a font of bitmaps.
            continue
        if font.get_char_index(ord("瓜")):
            fonts[path] = font.family_name not in CJK_FONTS, font.style_name != "Regular"
    if not fonts:
        return []
    font_manager.fontManager.addfont(best := min(fonts, key=fonts.__getitem__))
    return [font_manager.get_font(best).family_name]
