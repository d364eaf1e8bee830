"""What a `Table` is besides the book's D: how one is made, and how its cells come back out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from attrs import evolve, field, frozen

from puretree.data.arrays import Floats, Ints, read_only
from puretree.data.cells import Cells
from puretree.data.checks import MAX_COLUMNS, check_count, checked_weights, usable_rows
from puretree.data.columns import BLANK, Column, encode, rank
from puretree.data.errors import unknown
from puretree.data.inputs import NamedColumns, check_lengths, columns_of, named_cells, target_name
from puretree.data.reading import Reading
from puretree.data.records import Record
from puretree.data.shortcuts import Shortcuts
from puretree.data.shown import Shown
from puretree.data.source import Encoded, Source
from puretree.data.targets import Classes, Kind
from puretree.data.values import Value


@frozen(eq=False, repr=False, getstate_setstate=False)
class LabelledRows(Record, NamedColumns, Shown):
    """Some of a source's rows."""

    source: Source
    rows: Ints  # Their positions in the source.
    row_weights: Floats | None  # None if each row weighs 1.
    kind: Kind = field()  # Whether the target is taken as classes or as numbers.
    shortcuts: Shortcuts | None = field(default=None, metadata={"is_stored": False})

    @kind.default
    def _as_classes(self) -> Kind:
        return Classes(self.source.target.column.categories)

    def __attrs_post_init__(self) -> None:
        # Locked by position, since naming `write` costs three times as much.
        self.rows.setflags(False)  # type: ignore[call-arg]
        if self.row_weights is not None:
            self.row_weights.setflags(False)  # type: ignore[call-arg]

    @classmethod
    def from_columns(
        cls,
        columns: object,
        labels: object,
        weights: object = None,
        classes: Iterable[Value] | None = None,
        *,
        categories: Mapping[Any, Iterable[Value]] | None = None,
        categorical: Collection[Any] = (),
        target: str | None = None,
        row_names: Sequence[Any] | None = None,
        notices: Iterable[str] = (),
        reading: Reading | None = None,
    ) -> Self:
        """Check and copy {column: values}, a list of dicts, a 2-D array or a data frame.

        `classes` and `categories` declare an order; `categorical` names the columns whose
        numbers are really categories. Rows with no label or no weight are left out. The
        `target` is by default the name of the labels' series, or else "class".
        """
        cells = {name: named_cells(name, values) for name, values in columns_of(columns).items()}
        target = target_name(labels, cells) if target is None else target
        answers = named_cells(target, labels)
        categories = {str(name): order for name, order in (categories or {}).items()}
        categorical = {categorical} if isinstance(categorical, str) else set(map(str, categorical))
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

        y = Encoded(*encode(target, answers, classes, categorical=True))
        described, values, codes = [], [], np.empty((len(cells), len(answers)), dtype=np.int32)
        for position, name in enumerate(cells):
            column, distinct, codes[position] = encode(
                name, cells[name], categories.get(name), name in categorical
            )
            described.append(column)
            values.append(distinct)
        told, declared = (*notices, *dropped), classes is not None or answers.order is not None
        return cls.whole(
            Source(tuple(described), values, codes, y, amounts, names, told, reading, declared)
        )

    @classmethod
    def whole(cls, source: Source) -> Self:
        """All of a source's rows."""
        weights = None if (source.weights == 1).all() else source.weights
        rows = np.arange(len(source), dtype=np.int32)
        return cls(source, rows, weights)

    def with_rows(self, rows: Ints, weights: Floats | None) -> Self:
        """Other rows of the same whole table."""
        return type(self)(self.source, rows, weights, self.kind, self.shortcuts)

    def with_source(self, source: Source) -> Self:
        """All the rows of another source that has the same kind of target."""
        return evolve(self.whole(source), kind=self.kind, shortcuts=self.shortcuts)

    @property
    def columns(self) -> tuple[Column, ...]:
        """Each column's name, kind and categories."""
        return self.source.columns

    @property
    def target(self) -> str:
        """The name of the column that holds the labels."""
        return self.source.target.column.name

    @property
    def classes(self) -> tuple[Value, ...]:
        """The labels that a row may have, in order."""
        return self.source.target.column.categories

    @property
    def notices(self) -> tuple[str, ...]:
        """What was left out or assumed when the table was made."""
        return self.source.notices

    @property
    def reading(self) -> Reading | None:
        """How the table's file was read, if it came from one."""
        return self.source.reading

    @property
    def y(self) -> Ints:
        """The code of each row's label."""
        codes: Ints = self.source.target.codes.take(self.rows)
        return codes

    @property
    def numbers(self) -> Floats:
        """Each row's label, if the target has been read as numbers."""
        numbers: Floats = self.source.target.values.take(self.y)
        return numbers

    @property
    def labels(self) -> list[Value]:
        """Each row's label."""
        return self.source.target.cells(self.rows).tolist()

    @property
    def weights(self) -> Floats:
        """Each row's weight."""
        return read_only(np.ones(len(self))) if self.row_weights is None else self.row_weights

    @property
    def row_names(self) -> tuple[Any, ...]:
        """Each row's name; by default its number, from 1."""
        return _pick(self.source.row_names, self.rows)

    @property
    def codes(self) -> Ints:
        """The code of every cell, as columns by rows."""
        codes: Ints = self.source.codes.take(self.rows, axis=1)
        return codes

    def cells(self, name: str) -> Cells:
        """One column, as it would be given."""
        return self.source[name].cells(self.rows)

    def named_columns(self) -> Mapping[str, Cells]:
        return {column.name: self.cells(column.name) for column in self.columns}

    def column(self, name: str) -> list[Any]:
        """One column's values, with None for a blank."""
        return self.cells(name).tolist()

    def to_columns(self) -> dict[str, list[Any]]:
        """All the columns, as `from_columns` takes them."""
        return {column.name: self.column(column.name) for column in self.columns}

    def part(self, positions: Any, weights: Any = None) -> Self:
        """The rows at the given positions, with new weights if those are given."""
        if weights is None and self.row_weights is not None:
            weights = self.row_weights[positions]
        own = None if weights is None else np.array(weights, dtype=float)
        return self.with_rows(self.rows[positions], own)

    def alone(self, columns: Iterable[str] | None = None) -> Self:
        """These rows as a whole table, which keeps only the classes and categories of the old.

        `columns` picks and orders the columns.
        """
        source, target = self.source, self.source.target
        chosen = [source[name] for name in (source.encoded if columns is None else columns)]
        values, codes = [], np.empty((len(chosen), len(self)), dtype=np.int32)
        for own, encoded in zip(codes, chosen):
            own[:] = encoded.codes.take(self.rows)
            values.append(encoded.values)
            if encoded.column.kind != "categorical":
                present, own[:] = rank(own, own == BLANK)
                values[-1] = encoded.values[present]
        described = tuple(encoded.column for encoded in chosen)
        y = Encoded(target.column, target.values, self.y)
        about = self.row_names, self.notices, self.reading, source.has_declared_classes
        return self.with_source(Source(described, values, codes, y, self.weights, *about))

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LabelledRows) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash((self.columns, self.y.astype(np.int32).tobytes()))

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows and {len(self.columns)} columns: {self.target!r}>"

    def _contents(self) -> tuple[object, ...]:
        rows = self.to_columns(), self.labels, self.weights.tolist()
        return self.columns, self.source.target.column, rows


def _pick(values: Sequence[Any], positions: Ints) -> tuple[Any, ...]:
    return tuple(map(values.__getitem__, positions.tolist()))
