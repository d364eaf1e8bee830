"""Long files are read by a shortcut, which never changes what is read."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.io import bulk
from puretree.io.delimited import read_delimited
from puretree.io.sheet import Format
from puretree.io.stored import Coded, Parsed

ODD_CELLS = [
    *("", "?", "NA", "Null", "nan", "-nan", "-inf", "1e400", "9007199254740993"),
    *("007", "+4", " 3", "1.234", "2,3", "1_0", "٣", "x", "A", "Total"),
    *(' "a"', '"a\nb"', '"a', '"b"', '"1.5"', "\r", "\n", '""a""', '"a"b', '"a""b"', 'a"'),
]
OPTIONS = [{}, {"categorical": ["x"]}, {"target": "n"}, {"decimal": ","}, {"weight": "n"}]


def long_rows():
    rows = ([str(i), f"{i % 9}.50", str(i % 4), "pq"[i % 3 > 0], "ab"[i % 2]] for i in range(220))
    return [["id", "x", "n", "word", "y"], *rows]


@given(
    st.dictionaries(
        st.tuples(st.sampled_from([3, 210, -1]), st.integers(0, 4)),
        st.sampled_from(ODD_CELLS),
        max_size=2,
    ),
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from(["", "\r\n", "\n\n\n"]),
    st.sampled_from(OPTIONS),
    st.sampled_from([1, 300, bulk.STRETCH]),
)
def test_reading_in_bulk_never_changes_a_table(
    tmp_path_factory, odd, separator, end, options, stretch
):
    rows, path = long_rows(), tmp_path_factory.getbasetemp() / "long.csv"
    for (row, column), cell in odd.items():
        rows[row][column] = cell
    path.write_bytes(("Title\n\n" + "\r\n".join(map(separator.join, rows)) + end).encode())

    def outcome():
        try:
            table = pt.read_table(path, **options)
            tree = pt.grow(table, pt.ID3.replace(max_depth=3))
            predicted = pt.predict(tree, pt.read_rows(path, tree))
        except pt.PureTreeError as error:
            return str(error)
        return table, table.notices, table.row_names, pt.to_json(tree), predicted

    with patch.object(bulk, "STRETCH", stretch):
        quick = outcome()
    with patch("puretree.io.delimited.read_in_bulk", return_value=None):
        assert outcome() == quick


@pytest.mark.parametrize("blank", ["", "?", "NA"])
@pytest.mark.parametrize("row", [3, 210])
def test_blanks_do_not_bar_the_shortcut(blank, row):
    rows = long_rows()
    rows[row][1:4] = [blank] * 3
    sheet = read_delimited("\n".join(map(",".join, rows)), Format(), ())
    assert list(map(type, sheet.columns.values())) == [Coded, Parsed, Coded, Coded, Coded]
    assert [list(cells) for cells in sheet.columns.values()] == list(map(list, zip(*rows[1:])))


@pytest.mark.parametrize("x", ["{}", "{}.5", "w{}"])
@pytest.mark.parametrize(
    ("where", "extra"),
    [
        (30, "c,2020,y"),
        (230, "c,2020,y"),
        (230, ",,"),
        (260, ",,\n, ,"),
        (260, "Total,9.5,129\nSource,,"),
    ],
)
def test_rows_that_are_not_data_stay_out_of_a_long_file(write, x, where, extra):
    lines = [f"{'pqr'[i % 3]},{x.format(i % 7)},{i % 2}" for i in range(260)]
    clean = pt.read_table(write("\n".join(["c,2020,y", *lines])), header=1)
    lines.insert(where, extra)
    path = write("\n".join(["c,2020,y", *lines]))
    assert pt.read_table(path, header=1) == clean
    assert len(pt.read_rows(path, pt.grow(clean), header=1).names) == 260


@pytest.mark.parametrize("cell", ['"He said "hi""', '""hi""'])
def test_a_late_quote_out_of_place_is_refused(write, cell):
    with pytest.raises(pt.PureTreeError, match="line 252 is not valid CSV"):
        pt.read_table(write("c,y\n" + "p,a\nq,b\n" * 125 + f"{cell},a\n"))
