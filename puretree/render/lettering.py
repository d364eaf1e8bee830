"""Fitting text in a picture without knowing the reader's font."""

from math import fsum

from puretree.render.typeset import show, width

FONT_SIZE = 13
LINE_WIDTH = 170
MOST_LINES = 5
FIRST_CYRILLIC, FIRST_EMOJI = "\u0400", "\U0001f000"  # Letters get wider from each of these on.

# The usual fonts for Chinese on Linux, macOS and Windows.
CJK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "PingFang SC",
    "Microsoft YaHei",
)
FONTS = ", ".join(["DejaVu Sans", "Helvetica", "Arial", *CJK_FONTS, "sans-serif"])


def text_width(text: str) -> float:
    """A text's width in pixels, erring wide: it allows for DejaVu Sans, the widest usual font."""
    return FONT_SIZE * fsum(map(_ems, text))


def _ems(character: str) -> float:
    if not width(character):  # Such as an accent that stands on the letter before it.
        return 0.0
    if character >= FIRST_EMOJI:
        return 1.3
    if not character.isascii():
        return 0.85 if character < FIRST_CYRILLIC else 1.05
    if character in " .,:;'|ijlIft!()[]/\\-r":
        return 0.41
    if character in "mwMW@%":
        return 1.0
    return 0.84 if character.isupper() or character in "<=>+#&^~" else 0.64


def wrap(value: object) -> tuple[str, ...]:
    """A value in lines that fit a box, broken between words where it can be.

    >>> wrap("years in the applicant's present job")
    ('years in the', "applicant's present job")
    """
    text = show(value)
    lines: list[str] = []
    while text and len(lines) < MOST_LINES:
        end, used = 0, 0.0
        while end < len(text) and (used := used + text_width(text[end])) <= LINE_WIDTH:
            end += 1
        if end < len(text) and (word_end := max(text.rfind(c, 0, end) for c in " _/-,")) > end // 3:
            end = word_end + 1
        lines.append(text[:end].rstrip())
        text = text[end:]
    if text:
        lines[-1] += "…"
    return tuple(lines)
