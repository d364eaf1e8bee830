"""Data frames and their series, from any library that narwhals knows."""

import sys
from collections.abc import Mapping
from typing import Any

lazy import narwhals as nw

from puretree.data.cells import Cells, array_cells, plain_list
from puretree.data.errors import PureTreeError


def frame_columns(rows: Any) -> Mapping[Any, Any] | None:
    """A frame's series by name, or None if this is no frame."""
    try:
        frame = nw.from_native(rows, pass_through=True)
    except nw.exceptions.DuplicateError:
        raise PureTreeError("two columns of the frame have the same name; rename one") from None
    if isinstance(frame, nw.LazyFrame):
        try:
            frame = frame.collect()
        except nw.exceptions.NarwhalsError as error:
            raise PureTreeError(f"the lazy frame cannot be collected: {error}") from None
    if not isinstance(frame, nw.DataFrame):
        return None
    return {name: frame.get_column(name) for name in frame.columns}


def series_cells(values: Any) -> Cells | None:
    """The cells of a series, or None if this is no series."""
    if hasattr(type(values), "columns"):
        raise PureTreeError("expected one column, got a data frame; pick one of its columns")
    series = nw.from_native(_as_series(values), series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return None
    dtype, has_blanks = series.dtype, series.null_count() > 0
    fits_numpy = dtype.is_integer() and dtype not in (nw.Int128, nw.UInt128)
    if dtype.is_float() or (fits_numpy and not has_blanks):
        return array_cells(series.to_numpy())
    is_fine = isinstance(dtype, nw.Datetime) and dtype.time_unit == "ns"
    if is_fine and series.implementation.is_polars():  # Its lists lose the nanoseconds.
        return array_cells(series.to_numpy())
    cells = series.to_list()
    if has_blanks:
        cells = [None if blank else cell for cell, blank in zip(cells, series.is_null().to_list())]
    order = _declared_order(series)
    if order is None:
        return Cells(plain_list(cells))
    ordered = nw.is_ordered_categorical(series)
    return Cells(plain_list(cells), tuple(plain_list(order)), ordered=ordered)


def _as_series(values: Any) -> Any:
    """Wrap the bare arrays of pandas and Arrow, which narwhals does not take."""
    library = type(values).__module__.partition(".")[0]
    if library == "pandas":
        return sys.modules[library].Series(values)
    return sys.modules[library].chunked_array(values) if library == "pyarrow" else values


def _declared_order(series: Any) -> list[Any] | None:
    """The categories of a categorical type, unless their order is an accident of the rows'."""
    native = series.to_native()
    if series.dtype == nw.Enum:
        return list(series.dtype.categories)
    if series.dtype == nw.Categorical and hasattr(getattr(native, "dtype", None), "ordered"):
        return list(native.cat.categories)
    if series.implementation.is_pyarrow() and nw.is_ordered_categorical(series):
        return list(native.combine_chunks().dictionary.to_pylist())
    return None
