"""What a column of text is read as."""

import math
import re
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.data.arrays import numbered
from puretree.io.numbers import parse_number, plain_numbers
from puretree.io.texts import Texts
from tests.known import table_of

MARCH = [datetime(2024, 3, 2), datetime(2024, 3, 25)]


@pytest.fixture
def column(write):
    def read(cells, separator=",", beside=None, **options):
        rows = zip(["x", *cells], ["w", *(beside or ["0"] * len(cells))], "y" + "a" * len(cells))
        path = write("".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows))
        return pt.read_table(path, **options).column("x")

    return read


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "", "?", "NA", "n/a", "NaN", "-", "2e3"], [1, *[None] * 6, 2000]),
        (["1,234.5", "1,000", "12,34,567", "1 000"], [1234.5, 1000, 1234567, 1000]),
        (["1.234,5", "1.000", "−2"], [1234.5, 1000, -2]),
        (["$1,200.50", "-$3", "($4)", "5", "$ -"], [1200.5, -3, -4, 5, 0]),
        (["$1,200", "$950"], [1200, 950]),
        (["25/3/39", "25/3/69"], [datetime(2039, 3, 25), datetime(1969, 3, 25)]),
        (["7%", "0"], [0.07, 0]),
        (["inf", "-Infinity", ".5"], [math.inf, -math.inf, 0.5]),
        (["9007199254740993", ""], [2**53 + 1, None]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["007", "1.5"], [7, 1.5]),
        (["007", "12", "NA"], ["007", "12", "NA"]),
        (["NA", "None", "EU", "?"], ["NA", "None", "EU", None]),
        (["1", "#DIV/0!", "#WERT!", "#N/A"], [1, None, None, None]),
        (["red", "#REF!", "#1!"], ["red", None, "#1!"]),
        ([*map(str, range(10)), *["K7"] * 3], [*map(str, range(10)), *["K7"] * 3]),
        (["1", "a", "b"], ["1", "a", "b"]),
        (["2"] * 9 + ["5more"] * 3, ["2"] * 9 + ["5more"] * 3),
        (["1", "", "", "", "NA", "NA", "2.5"], [1, *[None] * 5, 2.5]),
        (["x" * 140_000], ["x" * 140_000]),
        (["café", "cafe\u0301", "ｃａｆé"], ["café"] * 3),
        (["10²", "m²"], ["10²", "m²"]),
        (["2024-03-02", "2024/3/25"], MARCH),
        (["2/3/2024", "25/03/2024"], MARCH),
        (["3/2/24", "3/25/24"], MARCH),
        (["02.03.2024", "25.03.2024 00:00"], MARCH),
        (["2 Mar 2024", "March 25th, 2024"], MARCH),
        (["2024年3月2日", "25-Mar-24"], MARCH),
        (["2024-03-02T08:00+08:00", "NA"], [MARCH[0], None]),
    ],
)
def test_inference(column, cells, values):
    assert column(cells) == values


@pytest.mark.parametrize(
    ("cells", "separator", "message", "way_out", "values"),
    [
        (
            ["1", "2", "about 3"],
            ",",
            "line 4, column 'x': 'about 3' is not a number",
            {"categorical": "x"},
            ["1", "2", "about 3"],
        ),
        (
            ["1,234", "5"],
            ",",
            "could be 1234 (--decimal .) or 1.234 (--decimal ,)",
            {"decimal": "."},
            [1234, 5],
        ),
        (["1.234", "5"], ";", "'1.234' could be", {"decimal": ","}, [1234, 5]),
        (
            ["2/3/2024"],
            ",",
            "could be 2024-03-02 (--dates day-first) or 2024-02-03",
            {"dates": "day-first"},
            MARCH[:1],
        ),
        (
            ["Yes", "Yes", "yes"],
            ",",
            "line 4, column 'x': 'yes' differs from 'Yes'",
            {"case": "merge"},
            ["Yes"] * 3,
        ),
        (
            ["24/03/02", "24/03/25"],
            ",",
            "2024-03-02 (--dates year-first)",
            {"dates": "year-first"},
            MARCH,
        ),
        (
            ["21/03/01", "22/03/01"],
            ",",
            "could be 2001-03-21 (--dates day-first) or 2021-03-01",
            {"dates": "year-first"},
            [datetime(2021, 3, 1), datetime(2022, 3, 1)],
        ),
        (["25/03/55"], ",", "the century in doubt", {"categorical": "x"}, ["25/03/55"]),
        (["1.200 €", "950 €"], ",", "could be 1.2", {"decimal": ","}, [1200, 950]),
        (["1", "2", "lost"], ",", "--blank", {"blank": ["lost"]}, [1, 2, None]),
        (
            [*map(str, range(10)), *["lost"] * 30],
            ",",
            "line 12, column 'x': 'lost' is not a number",
            {"blank": "lost"},
            [*range(10), *[None] * 30],
        ),
        (
            ["12%", "20%", "15"],
            ",",
            "'15' is not in the same unit",
            {"blank": "15"},
            [0.12, 0.2, None],
        ),
        (["$5", "$6", "€5"], ",", "'€5' is not in the same unit", {"blank": "€5"}, [5, 6, None]),
        (["hid", "hId"], ",", "only in letter case", {"case": "keep"}, ["hid", "hId"]),
        (["rain", "rain", "rain."], ",", "a full stop", {"case": "merge"}, ["rain"] * 3),
    ],
)
def test_a_doubt_gets_a_message_and_a_way_out(column, cells, separator, message, way_out, values):
    with pytest.raises(pt.PureTreeError, match=re.escape(message)):
        column(cells, separator)
    assert column(cells, separator, **way_out) == values


@pytest.mark.parametrize(
    "cells",
    [
        [f"{n}.5" for n in range(10)] + ["1O.5"] * 3,
        [f"2024-03-{day}" for day in range(10, 20)] + ["soon", "never"] * 9,
        ["1.5", "2.5", "3,5"],
        ["13/1/2024", "1/13/2024"],
        ["2024-02-30", "2024-02-03"],
        ["25/03/24", "32/03/24"],
        ["25 Mar 24", "32 Mar 24"],
        ["7"] * 196 + ["x"] * 4,
    ],
)
def test_a_stray_cell_is_an_error(column, cells):
    with pytest.raises(pt.PureTreeError, match=r"is not a (number|date) like the rest"):
        column(cells)


def test_another_column_can_settle_a_doubt(column):
    assert (
        column(["1.234"], ";", beside=["0,5"]) == column(["1.234"], "\t", beside=["0,5"]) == [1234]
    )
    assert column(["2/3/2024"], beside=["25/3/2024"]) == MARCH[:1]


def test_kinds_can_be_overruled(column):
    assert column(["007", "12"], numeric=["x"]) == [7, 12]
    assert column(["3", "12"], categorical=["x"]) == [3, 12]


def test_whole_labels_are_numbers(write):
    path = write("x,y\n1,10\n2,9.0\n3,NA\n")
    assert pt.read_table(path).classes == (9, 10)
    assert pt.read_table(path, classes=["10", 9, "8"]).classes == (10, 9, 8)


@given(
    st.lists(
        st.text("0123456789.,e+- ", max_size=5) | st.floats().map(repr), min_size=1, max_size=3
    )
)
def test_the_quick_way_to_read_numbers_agrees_with_the_careful_one(cells):
    for group in cells, *([cell] for cell in cells):
        for mark in ".,":
            if (quick := plain_numbers(Texts.of(group), mark)) is not None:
                careful = [parse_number(cell.strip(), mark) for cell in group]
                assert [None if math.isnan(x) else x for x in quick] == careful


def test_cells_with_one_hash_are_still_told_apart():
    # These differ by 128 in the top bytes of both halves, which cancels in any odd multiples.
    cells = np.array([b"abcdefgAabcdefgA", b"abcdefg\xc1abcdefg\xc1", b"abcdefgAabcdefgA"])
    distinct, picks = numbered(cells)
    assert (distinct.tolist(), picks.tolist()) == (cells[:2].tolist(), [0, 1, 0])


def test_cells_are_read_as_the_trees_columns_say(write):
    table = table_of("abcc", code=["01", "2", "x", "x"], size=[1, 1, 1, 1])
    rows = pt.read_rows(write("Name,extra,CODE\nAl,zz,2\nBo,1,X\nCy,,3\nDi,,\n"), pt.grow(table))
    assert pt.predict(pt.grow(table), rows) == ["b", "c", "c", "c"]
    assert (rows.name_column, rows.names) == ("Name", ("Al", "Bo", "Cy", "Di"))
    assert rows.notices == ("column 'code' has '3', unseen in training: taken as blank",)


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        ([7, 12], "007\n12"),
        ([False, True], "FALSE\ntrue"),
        (MARCH, "2/3/2024\n25/3/2024"),
        ([d.date() for d in MARCH], "2024-03-02\n2024-03-25"),
    ],
)
@pytest.mark.parametrize("categorical", [[], ["x"]])
def test_every_kind_of_column_is_read_back(write, values, cells, categorical):
    tree = pt.grow(pt.Table.from_columns({"x": values}, ["a", "b"], categorical=categorical))
    assert pt.predict(tree, pt.read_rows(write(f"x\n{cells}\n"), tree)) == ["a", "b"]


def test_a_row_of_blanks_gets_a_prediction(write):
    tree = pt.grow(table_of("abb", x=[1, 2, 3], z=[0, 0, 0]))
    for text in 'x\n1\n""\n1\n', "x,z\n1,0\n?,?\n1,0\n", "x\n1\n\n1\n\n":
        assert pt.predict(tree, pt.read_rows(write(text), tree)) == ["a", "b", "a"]


def test_an_empty_row_is_skipped_and_named(write):
    rows = pt.read_rows(write("x,z\n1,0\n,\n1,0\n,\n"), pt.grow(table_of("ab", x=[1, 2])))
    assert (rows.names, rows.notices) == (
        ("1", "2"),
        ("skipped empty rows inside the table: line 3",),
    )


def test_held_out_rows_are_read_as_the_training_rows_were(write):
    like = table_of(["1", "x"], code=["2", "p"])
    held = pt.read_held_out(write("class,code\n1,2\n"), like)
    assert (held.to_columns(), held.labels) == ({"code": ["2"]}, ["1"])


@pytest.mark.parametrize("n_rows", [10, 300])
def test_the_last_row_has_its_say_in_the_decimal_mark(write, n_rows):
    path = write("x\tz\ty\n" + "1.100\t1\ta\n" * n_rows + "2.500\t3,5\tb\n")
    assert pt.read_table(path).column("x") == [1100] * n_rows + [2500]


@pytest.mark.parametrize(
    ("word", "read"),
    [("NA", None), ("N/A", None), ("NaN", None), ("null", None), ("-", "-"), ("None", "None")],
)
def test_only_the_blanks_of_r_and_pandas_carry_over_from_numbers(write, word, read):
    table = pt.read_table(write(f"x,coat,y\n1,{word},a\n2,grey,b\n{word},red,a\n"))
    assert table.to_columns() == {"x": [1, 2, None], "coat": [read, "grey", "red"]}
    assert table.notices == (f"took {word!r} as blank",)


def test_na_only_among_words_is_a_word(write):
    table = pt.read_table(write("x,zone,y\n1,NA,NA\n2,EU,b\n"))
    assert (table.column("zone"), table.labels) == (["NA", "EU"], ["NA", "b"])
    assert table.notices == ("took 'NA' as a category; --blank NA makes it a blank",)


def test_na_in_over_a_tenth_of_the_labels_may_be_a_class(write):
    assert len(pt.read_table(write("x,y\nNA,NA\n" + "1,EU\n" * 9))) == 9
    path = write("x,y\nNA,NA\n" + "1,EU\n" * 8)
    with pytest.raises(pt.PureTreeError, match="line 2, column 'y': 'NA' could be a class"):
        pt.read_table(path)
    for options in {"categorical": "y"}, {"classes": ["EU", "NA"]}:
        assert pt.read_table(path, **options).classes == ("EU", "NA")
    for options in {"blank": "NA"}, {"classes": ["EU"]}:
        assert pt.read_table(path, **options).labels == ["EU"] * 8


def test_words_among_prices_do_not_make_them_classes(write):
    path = write("x,price\n" + "".join(f"1,{n}.5\n" for n in range(12)) + "1,unknown\n" * 3)
    with pytest.raises(pt.PureTreeError, match="line 14, column 'price': 'unknown' is not a"):
        pt.read_table(path)
    assert pt.read_table(path, blank="unknown").labels == [n + 0.5 for n in range(12)]


def test_a_word_for_nothing_can_be_a_category_or_a_class(write):
    table = pt.read_table(write("kids,y\nnone,1\n1,None\n2,2\n"), categorical="kids")
    assert (table.column("kids"), table.labels) == (["none", "1", "2"], ["1", "None", "2"])
    assert pt.read_table(write("x,y\n1,+\n-,-\n2,-\n")).labels == ["+", "-", "-"]


def test_labels_with_trailing_zeros_are_whole(write):
    assert pt.read_table(write("x,y\n5,1.000000\n6,2.000000\n")).classes == (1, 2)
