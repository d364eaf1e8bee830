"""The training rows: named columns, a label and a weight for each row."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import evolve, field, frozen

from puretree.core.arrays import Floats, Ints, read_only
from puretree.core.data.checks import (
    MAX_CLASSES,
    MAX_COLUMNS,
    check_count,
    checked_weights,
    usable_rows,
)
from puretree.core.data.columns import BLANK, Column, encode, rank
from puretree.core.data.inputs import Cells, check_lengths, columns_of, named_cells
from puretree.core.data.source import Source
from puretree.core.data.values import Value
from puretree.core.errors import unknown


@frozen(eq=False, repr=False)
class Table:
    """Labelled, weighted rows: the book's D, or the part of it that reaches a node.

    >>> table = Table.from_columns({"x": [1, 2, None]}, ["a", "b", "a"])
    >>> table.classes, table.class_weights, table.column("x")
    (('a', 'b'), (2.0, 1.0), [1, 2, None])
    """

    source: Source
    rows: Ints = field(converter=read_only)  # Which of the source's rows are here.
    y: Ints = field(converter=read_only)  # Each row's class, as a position in `classes`.
    weights: Floats = field(converter=read_only)
    class_weights: tuple[float, ...] = field(init=False)

    @class_weights.default
    def _add_up_classes(self) -> tuple[float, ...]:
        if not len(self.y):
            return self.source.no_weights
        return tuple(np.bincount(self.y, self.weights, len(self.source.classes)).tolist())

    @classmethod
    def from_columns(
        cls,
        columns: object,
        labels: object,
        weights: object = None,
        classes: Iterable[Value] | None = None,
        *,
        categories: Mapping[str, Iterable[Value]] | None = None,
        categorical: Collection[str] = (),
        target: str = "class",
        row_names: Sequence[Any] | None = None,
        notices: Iterable[str] = (),
    ) -> "Table":
        """Check and copy {column: values}, a list of dicts, a 2-D array or a data frame.

        `classes` and `categories` declare an order; `categorical` names the columns whose
        numbers are really categories. Rows with no label or no weight are left out.
        """
        cells = {name: named_cells(name, values) for name, values in columns_of(columns).items()}
        answers, categories = named_cells(target, labels), categories or {}
        check_lengths(cells, len(answers), "the list of labels")
        check_count("columns", len(cells), MAX_COLUMNS)
        for name in {*categories, *categorical} - cells.keys():
            raise unknown("column", name, cells)

        amounts = checked_weights(weights, len(answers))
        kept, dropped = usable_rows(answers, amounts)
        names = range(1, len(answers) + 1) if row_names is None else tuple(row_names)
        check_lengths({"row_names": names}, len(answers), "the list of labels")
        if dropped:
            cells = {name: values.take(kept) for name, values in cells.items()}
            answers, amounts, names = answers.take(kept), amounts[kept], _pick(names, kept)

        answer, _, y = encode(target, answers, classes, categorical=True)
        check_count(f"classes in {target!r}", len(answer.categories), MAX_CLASSES)
        described, values, codes = [], [], np.empty((len(y), len(cells)), dtype=np.int32)
        for position, name in enumerate(cells):
            column, distinct, codes[:, position] = encode(
                name, cells[name], categories.get(name), name in categorical
            )
            described.append(column)
            values.append(distinct)
        told = (*notices, *dropped)
        source = Source(
            tuple(described), tuple(values), codes, target, answer.categories, amounts, names, told
        )
        return cls(source, np.arange(len(y)), y - 1, amounts)

    @property
    def columns(self) -> tuple[Column, ...]:
        """Each column's name, kind and categories."""
        return self.source.columns

    @property
    def target(self) -> str:
        """The name of the column that the labels came from."""
        return self.source.target

    @property
    def classes(self) -> tuple[Value, ...]:
        """The labels that a row may have, in order."""
        return self.source.classes

    @property
    def notices(self) -> tuple[str, ...]:
        """What was left out or assumed when the table was made."""
        return self.source.notices

    @property
    def labels(self) -> list[Value]:
        """Each row's label."""
        return list(_pick(self.classes, self.y))

    @property
    def row_names(self) -> tuple[Any, ...]:
        """Each row's name; by default its number, from 1."""
        return _pick(self.source.row_names, self.rows)

    @property
    def weight(self) -> float:
        """|D|: the weight of all the rows."""
        return sum(self.class_weights)

    @property
    def is_pure(self) -> bool:
        """Whether all the rows have one class."""
        return self.class_weights.count(0) >= len(self.class_weights) - 1

    def weight_of(self, which: Ints) -> float:
        """The weight of the rows at the given positions."""
        return float(np.add.reduce(self.weights[which])) if len(which) else 0.0

    def position(self, name: str) -> int:
        """Where a column stands."""
        if name not in self.source.positions:
            raise unknown("column", name, self.source.positions)
        return self.source.positions[name]

    def codes(self, position: int) -> Ints:
        """The code of each row's cell in one column."""
        codes: Ints = self.source.codes[:, position][self.rows]
        return codes

    def cells(self, name: str) -> Cells:
        """One column, decoded."""
        position = self.position(name)
        values, codes = self.source.values[position], self.codes(position)
        if self.columns[position].kind == "date":
            values = values.astype("M8[us]")
        if values.dtype.kind in "fM":
            return Cells(np.concatenate([np.array([None], values.dtype), values])[codes])
        if values.dtype.kind in "iu" and codes.all():
            return Cells(values[codes - 1])
        return Cells(np.concatenate([np.array([None]), values.astype(object)])[codes].tolist())

    def column(self, name: str) -> list[Any]:
        """One column's values, with None for a blank."""
        return self.cells(name).tolist()

    def to_columns(self) -> dict[str, list[Any]]:
        """All the columns, as `from_columns` takes them."""
        return {name: self.column(name) for name in self.source.positions}

    def part(self, which: Ints, weights: Floats | None = None) -> "Table":
        """The rows at the given positions, as a part of the same whole."""
        weights = self.weights[which] if weights is None else weights
        return Table(self.source, self.rows[which], self.y[which], weights)

    def alone(self, columns: Iterable[str] | None = None) -> "Table":
        """These rows as a whole table, which keeps only the classes and categories of the old.

        `columns` picks and orders the columns.
        """
        chosen = list(map(self.position, self.source.positions if columns is None else columns))
        values, codes = [], self.source.codes[self.rows].T[chosen]
        for row, position in zip(codes, chosen):
            values.append(self.source.values[position])
            if self.columns[position].kind != "categorical":
                present, row[:] = rank(row, row == BLANK)
                values[-1] = read_only(values[-1][present - 1])
        source = evolve(
            self.source,
            columns=tuple(self.columns[position] for position in chosen),
            values=tuple(values),
            codes=np.ascontiguousarray(codes.T),
            weights=self.weights,
            row_names=self.row_names,
        )
        return Table(source, np.arange(len(self)), self.y, self.weights)

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash((self.columns, self.class_weights))

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows and {len(self.columns)} columns: {self.target!r}>"

    def _contents(self) -> tuple[object, ...]:
        rows = self.to_columns(), self.labels, self.weights.tolist()
        return self.columns, self.target, self.classes, rows


@columns_of.register
def _(rows: Table) -> Mapping[str, Any]:
    return {name: rows.cells(name) for name in rows.source.positions}


def _pick(values: Sequence[Any], positions: Ints) -> tuple[Any, ...]:
    return tuple(map(values.__getitem__, positions.tolist()))
