"""From a file to rows for a tree that already exists: cells are read as its columns say."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from puretree.data.cells import Cells
from puretree.data.columns import Column
from puretree.data.inputs import NamedColumns
from puretree.data.words import tidy
from puretree.io.cells import Reader
from puretree.io.files import FilePath
from puretree.io.opening import about, open_sheet
from puretree.io.roles import naming_columns
from puretree.io.sheet import Format, Sheet
from puretree.io.tables import check_has_rows, labelled_rows
from puretree.support.errors import some
from puretree.table import Table
from puretree.tree import Tree


@frozen(eq=False)
class Rows(NamedColumns):
    """Rows to predict, with their names if the file has a column of them."""

    columns: Mapping[str, Cells]
    name_column: str | None
    names: Sequence[str]
    notices: tuple[str, ...]

    def named_columns(self) -> Mapping[str, Cells]:
        return self.columns

    def __len__(self) -> int:
        return len(self.names)


def read_rows(path: FilePath, tree: Tree, **format: Any) -> Rows:
    """Read the columns that a tree tests, for `predict`. Keywords are the fields of `Format`."""
    with about(path):
        options = Format(**format)
        sheet = open_sheet(path, options, tree.tested)
        columns = _read_like(Reader(sheet, options), tree.tested.values())
        name_column = _name_column(sheet, tree)
        names = sheet.columns[name_column] if name_column else range(1, len(sheet.lines) + 1)
        notices = (*sheet.notices, *_unseen(columns, tree.tested.values()))
        return Rows(columns, name_column, [tidy(str(name)) for name in names], notices)


def read_held_out(path: FilePath, like: Table, weight: str | None = None, **format: Any) -> Table:
    """Read labelled rows with the columns and target of a training table, to prune or test on."""
    with about(path):
        options = Format(**format)
        sheet = open_sheet(path, options, [like.target])
        target = sheet.need(like.target)
        check_has_rows(sheet)
        reader = Reader(labelled_rows(sheet, target), options)
        columns = _read_like(reader, like.columns)
        weight = weight and sheet.find(weight)
        return Table.from_columns(
            columns,
            reader.like(target, Column(like.target, "categorical", like.classes)),
            reader.like(weight, Column(weight, "numeric")) if weight else None,
            target=like.target,
            notices=(*reader.sheet.notices, *_unseen(columns, like.columns)),
        )


def _read_like(reader: Reader, columns: Iterable[Column]) -> dict[str, Cells]:
    return {column.name: reader.like(reader.sheet.need(column.name), column) for column in columns}


def _unseen(cells: Mapping[str, Cells], columns: Iterable[Column]) -> list[str]:
    return [
        f"column {column.name!r} has {some(sorted(new, key=str), 3)}, unseen in training: "
        "taken as blank"
        for column in columns
        if column.kind == "categorical"
        and (new := set(cells[column.name].tolist()) - {None, *column.categories})
    ]


def _name_column(sheet: Sheet, tree: Tree) -> str | None:
    """The first column that the tree does not know and that names the rows, if any."""
    known = {sheet.find(name) for name in (tree.target, *(column.name for column in tree.columns))}
    options = *naming_columns(sheet), next(iter(sheet.columns))
    return next((name for name in options if name not in known), None)
