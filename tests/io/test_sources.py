"""ARFF, xlsx and data frames."""

from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import puretree as pt
from puretree.data.arrays import as_printed

ARFF = """% A comment.
@RELATION weather
@attribute 'the vowel' {hid, hId, '?'}
@attribute size integer [1,10]
@attribute day date "yyyy-MM-dd"
@attribute note string
@attribute class {yes, no}
@data
hId, 9007199254740993, 2024-03-02, 'a, b', no
'?', ?, ?, 007, yes
?, 2, 2024-03-03, 007, ?
{1 3, 2 ?, 3 x, 4 no}
"""

COLUMNS = {
    "size": [0.5, None, 2.25, 1.234, 9.0, 3.0],
    "count": [1, 2, None, 4, 5, 6],
    "kind": ["p", "NA", "p", None, "q", "q"],
    "day": [datetime(2024, 3, day) for day in (1, 9, 3, 7, 5)] + [None],
    "class": [1, 0, 1, 0, 2, 0],
}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_arff_keeps_what_it_declares(write):
    table = pt.read_table(write(ARFF, "weather.txt"))
    assert table.to_columns() == {
        "the vowel": ["hId", "?", "hid"],
        "size": [2**53 + 1, None, 3],
        "day": [datetime(2024, 3, 2), None, None],
        "note": ["a, b", "007", "x"],
    }
    assert (table.classes, table.columns[0].categories) == (("yes", "no"), ("hid", "hId", "?"))
    assert table.notices == ("left out 1 row with no label",)


def test_bad_arff_names_the_line(write):
    with pytest.raises(pt.PureTreeError, match=r"not valid ARFF: 'hod' is not declared.* line 9"):
        pt.read_table(write(ARFF.replace("hId, 9", "hod, 9")))


@pytest.mark.parametrize("only", [name for name in COLUMNS if name != "class"])
def test_every_source_gives_the_same_tree(write, tmp_path, only):
    rows = [list(COLUMNS), *zip(*COLUMNS.values())]
    text = "\n".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    tables = [
        pt.read_table(write(text)),
        pt.read_table(workbook(tmp_path / "t.xlsx", data=[["Title"], [], *rows])),
    ]
    features = {name: cells for name, cells in COLUMNS.items() if name != "class"}
    pandas = pd.DataFrame(features, index=list("uvwxyz"))
    frames = [
        pandas,
        pandas.convert_dtypes(),
        pl.DataFrame(features),
        pl.LazyFrame(features),
        pa.table(features),
    ]
    labels = [make(COLUMNS["class"]) for make in (pd.Series, np.array, pl.Series, list, pa.array)]
    tables += map(pt.Table.from_columns, frames, labels)

    expected = pt.grow(pt.Table.from_columns(features, COLUMNS["class"]).alone([only]))
    assert expected.n_leaves > 1
    assert {pt.grow(table.alone([only])) for table in tables} == {expected}
    assert all(pt.predict(expected, frame) == pt.predict(expected, features) for frame in frames)


@pytest.mark.parametrize(
    ("series", "values", "categories"),
    [
        (
            pd.Series(["lo", None], dtype=pd.CategoricalDtype(["lo", "hi"])),
            ["lo", None],
            ("lo", "hi"),
        ),
        (pd.Categorical([2, None], [3, 2]), [2, None], (3, 2)),
        (pl.Series(["lo", None], dtype=pl.Enum(["lo", "hi"])), ["lo", None], ("lo", "hi")),
        (pl.Series(["lo", "hi"], dtype=pl.Categorical), ["lo", "hi"], ("hi", "lo")),
        (
            pa.chunked_array([pa.DictionaryArray.from_arrays([0, 1], ["lo", "hi"], ordered=True)]),
            ["lo", "hi"],
            ("lo", "hi"),
        ),
        (pd.Series([True, None], dtype="boolean"), [True, None], (True,)),
        (pd.Series([2**53 + 1, None], dtype="Int64"), [2**53 + 1, None], ()),
        (pl.Series([2**70 + 1, 1], dtype=pl.Int128), [2**70 + 1, 1], ()),
        (pl.Series([0.6, None], dtype=pl.Float32), [0.6, None], ()),
        (pd.Series([0.6, None], dtype="Float32"), [0.6, None], ()),
        (np.ma.array([0.6, 0], np.float16, mask=[0, 1]), [0.6, None], ()),
        (pl.Series([2**53 + 1, None]), [2**53 + 1, None], ()),
        (pd.Series(["a", pd.NA], dtype=object), ["a", None], ("a",)),
        (pd.array([1, None], dtype="Int64"), [1, None], ()),
    ],
)
def test_a_series_keeps_its_order_and_digits(series, values, categories):
    table = pt.Table.from_columns({"x": series}, ["a", "b"])
    assert (table.column("x"), table.columns[0].categories) == (values, categories)


def test_a_float32_is_the_decimal_that_it_prints_as():
    tree = pt.grow(pt.Table.from_columns({"x": np.float32([0.2, 0.4])}, ["a", "b"]))
    assert tree.root.test == pt.Threshold("x", 0.3)
    assert float(np.float32(0.3)) > 0.3
    assert pt.predict(tree, np.float32([[0.3]])) == [pt.classify(tree, {"x": np.float32(0.3)})]
    assert pt.classify(tree, {"x": np.float32(0.3)}) == "a"

    bits = np.random.default_rng(0).integers(0, 0x7F80_0000, 20_000, np.uint32)
    values = np.concatenate(
        [bits.view(np.float32), np.float32(2) ** np.arange(-60, 30, dtype="f4")]
    )
    assert as_printed(-values).tolist() == [-float(str(value)) for value in values]


def test_the_target_takes_the_name_of_its_series():
    frame = pd.DataFrame({"x": [1, 2], "ripe": ["a", "b"]})
    assert pt.Table.from_columns(frame[["x"]], frame["ripe"]).target == "ripe"
    assert pt.Table.from_columns(frame[["x"]], pl.Series("ripe", [0, 1])).target == "ripe"
    assert pt.Table.from_columns(frame[["x"]], frame["x"] > 1).target == "class"


def test_an_arff_date_with_no_year_is_in_1970(write):
    path = write('@relation r\n@attribute x date "MM-dd"\n@attribute y {a}\n@data\n02-03,a\n')
    assert pt.read_table(path).column("x") == [datetime(1970, 2, 3)]


def test_a_frame_with_bad_columns_is_refused():
    with pytest.raises(pt.PureTreeError, match="same name"):
        pt.Table.from_columns(pd.DataFrame([[1, 2]], columns=["x", "x"]), ["a"])
    with pytest.raises(pt.PureTreeError, match="'x' mixes"):
        pt.Table.from_columns(pd.DataFrame({"x": ["a", 1]}), ["a", "b"])
    with pytest.raises(pt.PureTreeError, match="got a data frame"):
        pt.Table.from_columns({"x": [1]}, pd.DataFrame({"y": ["a"]}))


def test_a_workbooks_numbers_and_typed_numbers(tmp_path):
    rows = [["stored", "typed", "commas", "y"], [1.234, "1.234", "0,5", "a"]]
    path = workbook(tmp_path / "t.xlsx", notes=[["Read me"], ["first"]], data=rows)
    assert pt.read_table(path).to_columns() == {"stored": [1.234], "typed": [1234], "commas": [0.5]}
    assert pt.read_table(path, categorical="stored").column("stored") == ["1.234"]


def test_a_workbooks_errors_far_notes_and_east_asian_dates(tmp_path):
    rows = [["day", "y"], [45352, "a"], [45353, "#N/A"]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "t.xlsx", data=rows))
    book["data"]["XFD2"] = "a note"
    for cell in "A2", "A3":
        book["data"][cell].number_format = "0"
        book["data"][cell]._style.numFmtId = 31
    book.save(path)
    table = pt.read_table(path)
    assert (table.to_columns(), table.labels) == ({"day": [datetime(2024, 3, 1)]}, ["a"])


def test_a_formula_with_no_saved_value_is_refused(tmp_path):
    with pytest.raises(pt.PureTreeError, match="formula in A2 has no saved value"):
        pt.read_table(workbook(tmp_path / "t.xlsx", data=[["x", "y"], ["=1+1", "a"]]))


def test_arff_is_read_as_weka_reads_it(write):
    text = """@relation demo
    @attribute 'real date' { 'owns real estate' , '0,5' } % A comment.
    @attribute sown date "MM/dd/yyyy"
    @attribute dose real
    @attribute y{p,q}
    @data
    'owns real estate',01/08/2023,1.234,p,{2} % Checked.
    '0,5'\t02/07/2023\t2\tq
    """
    table = pt.read_table(write(text))
    assert table.to_columns() == {
        "real date": ["owns real estate", "0,5"],
        "sown": [datetime(2023, 1, 8), datetime(2023, 2, 7)],
        "dose": [1.234, 2],
    }
    assert (table.labels, table.weights.tolist()) == (["p", "q"], [2, 1])


def test_merged_cells_hold_for_the_rows_that_they_span(tmp_path):
    rows = [["area", "Marks", None, "y"], [None, "p", "q"], ["north", 1, 2, "a"], [None, 3, 4, "b"]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "t.xlsx", data=rows))
    for span in "A1:A2", "B1:C1", "D1:D2", "A3:A4":
        book["data"].merge_cells(span)
    book.save(path)
    assert pt.read_table(path).to_columns() == {"area": ["north"] * 2, "p": [1, 3], "q": [2, 4]}


def test_choosing_a_sheet(tmp_path):
    path = workbook(tmp_path / "t.xlsx", one=[["x", "y"], [1, "a"]], two=[["x", "y"], [True, "b"]])
    assert pt.read_table(path, sheet="two").to_columns() == {"x": ["true"]}
    with pytest.raises(pt.PureTreeError, match=r"several sheets \('one', 'two'\)"):
        pt.read_table(path)
    with pytest.raises(pt.PureTreeError, match="did you mean 'two'"):
        pt.read_table(path, sheet="twoo")
