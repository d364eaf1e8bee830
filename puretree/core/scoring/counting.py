"""Adding up ballots by cell. The cells' last axis runs over the rows, and they are used up."""

import numpy as np

from puretree.core.arrays import Ints, narrowest, run_starts
from puretree.core.scoring.batch import Ballots


def count(cells: Ints, ballots: Ballots, span: int) -> tuple[Ints, Ints]:
    """The distinct cells, all of which are below `span`, and the class weights of each.

    >>> ballots = Ballots(y=np.array([0, 1, 1]), units=None, n_classes=2)
    >>> [found.tolist() for found in count(np.array([7, 2, 7]), ballots, span=8)]
    [[2, 7], [[0, 1], [1, 1]]]
    """
    if span <= 2 * cells.size and span * ballots.n_classes <= 8 * cells.size:
        counted = _count_in_place(cells, ballots, span)
        present = np.add.reduce(counted).nonzero()[0]
        return present, counted.take(present, axis=1)
    # So thinly spread, the cells are better sorted and numbered first.
    cells, ballots = in_order(cells, ballots, span)
    new = run_starts(cells)
    distinct = cells.compress(new).astype(np.intp, copy=False)
    new[0] = False
    return distinct, _count_in_place(np.add.accumulate(new.astype(np.intp)), ballots, len(distinct))


def _count_in_place(cells: Ints, ballots: Ballots, span: int) -> Ints:
    y, units, n_classes = ballots
    cells += np.multiply(y, span, dtype=np.intp)
    if units is not None and cells.ndim > 1:
        units = units[None].repeat(len(cells), axis=0).ravel()
    counted = np.bincount(cells.ravel(), units, n_classes * span)
    return counted.reshape(n_classes, span).astype(np.int64, copy=False)


def in_order(cells: Ints, ballots: Ballots, span: int) -> tuple[Ints, Ballots]:
    """Each line of cells sorted, one line after another, and the ballot that goes with each."""
    # A cell packed in one key with its class, or failing that its row, sorts fastest.
    y, units, n_classes = ballots
    bits = ((n_classes if units is None else len(y)) - 1).bit_length()
    kind = narrowest(span << bits)
    keys: Ints = cells.astype(kind, copy=False)
    keys <<= bits
    keys |= y.astype(kind, copy=False) if units is None else np.arange(len(y), dtype=kind)
    keys.sort()
    tags = (keys & ((1 << bits) - 1)).ravel()
    keys >>= bits
    if units is None:
        return keys.ravel(), Ballots(tags, None, n_classes)
    return keys.ravel(), ballots.take(tags.astype(np.intp, copy=False))
