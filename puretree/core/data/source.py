"""The encoded cells that a table and all its parts share."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from attrs import field, frozen

from puretree.core.arrays import Array, Floats, Ints, read_only
from puretree.core.data.columns import BLANK, Column
from puretree.core.data.values import Value


@frozen(eq=False, slots=False)
class Source:
    """A whole table, encoded once. Every part that is split off it shares this."""

    columns: tuple[Column, ...]
    values: tuple[Array, ...]  # Each column's distinct values, in order.
    codes: Ints = field(converter=read_only)  # Rows by columns: a cell's place in `values`, from 1.
    target: str
    classes: tuple[Value, ...]
    weights: Floats = field(converter=read_only)
    row_names: Sequence[Any]
    notices: tuple[str, ...]

    @cached_property
    def positions(self) -> Mapping[str, int]:
        """The position of each column."""
        return {column.name: position for position, column in enumerate(self.columns)}

    @cached_property
    def ordered(self) -> Ints:
        """The positions of the columns of numbers or dates."""
        return read_only(np.flatnonzero([column.kind != "categorical" for column in self.columns]))

    @cached_property
    def categorical(self) -> Ints:
        """The positions of the other columns."""
        return read_only(np.flatnonzero([column.kind == "categorical" for column in self.columns]))

    @cached_property
    def n_codes(self) -> Ints:
        """How many codes each column uses, the blank's included."""
        return read_only(np.array([len(values) + 1 for values in self.values], dtype=np.intp))

    @cached_property
    def no_weights(self) -> tuple[float, ...]:
        """The class weights that all the empty branches share. There can be millions of those."""
        return (0.0,) * len(self.classes)

    @cached_property
    def weight(self) -> float:
        """The weight of all the rows."""
        return float(self.weights.sum())

    @cached_property
    def heaviest(self) -> float:
        """The weight of the heaviest row."""
        return float(self.weights.max())

    @cached_property
    def has_blanks(self) -> bool:
        """Whether any cell is blank."""
        return bool(self.codes.min(initial=1) == BLANK)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every row weighs 1 in every part: there are no weights, and no blanks."""
        return not self.has_blanks and bool((self.weights == 1).all())
