"""Where the boxes of a drawn tree go: as close as they fit, each parent centred on its children."""

from collections.abc import Sequence

GAP = 12.0

Outline = list[tuple[float, float]]  # A subtree's left and right edge at each level, root first.


def centres(widths: Sequence[float], children: Sequence[Sequence[int]]) -> list[float]:
    """The middle of each box, measured from the leftmost edge. Parents precede their children.

    >>> centres([20, 10, 10], [[1, 2], [], []])
    [16.0, 5.0, 27.0]
    """
    x = [0.0] * len(widths)  # First from the parent's middle, then from the left edge.
    outlines: dict[int, Outline] = {}
    for box in reversed(range(len(widths))):
        below: Outline = []
        for child in children[box]:
            outline = outlines.pop(child)
            x[child] = max((a[1] + GAP - b[0] for a, b in zip(below, outline)), default=0.0)
            outline = _shifted(outline, x[child])
            shared = [(a[0], b[1]) for a, b in zip(below, outline)]
            below = shared + below[len(shared) :] + outline[len(shared) :]
        middle = x[children[box][-1]] / 2 if children[box] else 0.0
        for child in children[box]:
            x[child] -= middle
        outlines[box] = [(-widths[box] / 2, widths[box] / 2), *_shifted(below, -middle)]

    x[0] = -min(left for left, _ in outlines[0])
    for box, boxes_below in enumerate(children):
        for child in boxes_below:
            x[child] += x[box]
    return x


def _shifted(outline: Outline, by: float) -> Outline:
    return [(left + by, right + by) for left, right in outline] if by else outline
