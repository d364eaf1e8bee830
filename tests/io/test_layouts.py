"""A file as people really save it gives the clean file's table, or a message."""

import csv
import io
import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.io.delimited import cut

MELONS = pt.datasets.DATASETS["watermelon-3.0"].path.read_text("utf-8")
GOLF = pt.datasets.DATASETS["golf"].path.read_text("utf-8")


def rewritten(text, change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(text.splitlines())))
    return out.getvalue()


def below_header(text, line):
    return text.replace("\n", f"\n{line}\n", 1)


def total_row(text):
    _, *columns = zip(*list(csv.reader(text.splitlines()))[1:])
    sums = (f"{sum(map(float, cells)):.3f}" if cells[0][0].isdigit() else "" for cells in columns)
    return ",".join(["Total", *sums])


SAME = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": lambda text: text.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": lambda text: rewritten(
        text, lambda row: [c.replace(".", ",") for c in row]
    ),
    "quotes": lambda text: rewritten(text, quoting=csv.QUOTE_ALL),
    "spaces": lambda text: text.replace(",", " , "),
    "no-break spaces": lambda text: text.replace(",", "\u00a0,"),
    "full-width digits": lambda text: text.replace("7", "７"),
    "separator hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "fence": lambda text: f"```csv\n{text}```\n",
    "title": lambda text: "Harvest, as weighed\n\n" + text,
    "padded title": lambda text: rewritten(
        "Harvest\n,\n" + text, lambda row: (row + [""] * 12)[:12]
    ),
    "export details": lambda text: "Exported,2024-01-05\nRows,17\n" + text,
    "group names": lambda text: "Looks,,Measures,,,\n" + text,
    "empty rows": lambda text: below_header(text, "\n  \n,,,") + ",,,,\n\n",
    "dashes": lambda text: below_header(text, "--" + ",--" * text.splitlines()[0].count(",")),
    "empty columns": lambda text: rewritten(text, lambda row: ["", *row[:2], "", *row[2:], ""]),
    "unnamed index": lambda text: text[text.index(",") :],
    "repeated header": lambda text: text + text.splitlines()[0],
    "footnote": lambda text: text + "Source: the market" + "," * text.splitlines()[0].count(","),
    "totals": lambda text: text + total_row(text),
    "totals and a note": lambda text: SAME["footnote"](SAME["totals"](text) + "\n"),
    "subtotals": lambda text: text + "Sub" + total_row(text).lower() + "\n" + total_row(text),
    "single quotes": lambda text: rewritten(text, quoting=csv.QUOTE_ALL, quotechar="'"),
    "spaces between": lambda text: rewritten(text, delimiter=" "),
    "R's row names": lambda text: rewritten(text, delimiter=" ").split(" ", 1)[1],
    "bare footnotes": lambda text: text + "\nSource: the market\n(17 rows)\n",
    "booleans in capitals": lambda text: text.replace("true", "TRUE").replace("false", "False"),
    "one curly quote": lambda text: text.replace("'", "’", 1),
}


@pytest.mark.parametrize("text", [MELONS, GOLF], ids=["melons", "golf"])
@pytest.mark.parametrize("variant", SAME)
def test_the_table_is_the_clean_files(write, text, variant):
    assert pt.read_table(write(SAME[variant](text))) == pt.read_table(write(text))


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-be", "utf-8-sig"])
def test_encodings(write, encoding):
    assert pt.read_table(write(MELONS, encoding=encoding)) == pt.read_table(write(MELONS))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file(write, encoding):
    path = write("x,y\n" + "1,tea\n" * 50_000 + "2,café\n", encoding=encoding)
    assert pt.read_table(path).classes == ("café", "tea")


@pytest.mark.parametrize(
    ("encoding", "header", "words"),
    [
        ("big5", "編號,天氣", ["晴天", "陰天", "下雨"]),
        ("euc-kr", "번호,날씨", ["맑음", "흐림", "소나기"]),
        ("cp1251", "номер,погода", ["солнце", "дождь", "облачно"]),
    ],
)
def test_other_scripts(write, encoding, header, words):
    text = header + "".join(f"\n1,{word}" for word in words * 10)
    assert pt.read_table(write(text, encoding=encoding)).labels == words * 10


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", ["是", "否"]),
        ("shift-jis", ["はい", "いいえ"]),
        ("euc-kr", ["맑음", "흐림", "비"]),
        ("cp1252", ["alta", "média"]),
    ],
)
def test_english_and_digits_do_not_drown_another_script(write, encoding, words):
    rows = "".join(f"{n % 7}.5,high,{word}\n" for n, word in enumerate(words * 20))
    assert pt.read_table(write("age,income,label\n" + rows, encoding=encoding)).labels == words * 20


def test_text_that_differs_in_most_rows_is_left_out_wherever_it_stands(write):
    path = write("x,boat,y\n" + "".join(f"1,n{i % 11},a\n" for i in range(20)))
    table = pt.read_table(path)
    assert (list(table.to_columns()), "left out 'boat'" in table.notices[0]) == (["x"], True)
    for options in {"keep_first": True}, {"categorical": "boat"}, {"ignore": "x"}:
        assert "boat" in pt.read_table(path, **options).to_columns()


def test_oranges_types_and_roles(write):
    table = pt.read_table(write("y\tn\twho\tx\nd\td\ts\tc\nclass\t\tmeta\t\na\t1\tAl\t2.5\n"))
    assert (table.to_columns(), table.labels) == ({"n": [1], "x": [2.5]}, ["a"])
    assert table.columns[0].kind == "categorical"


def test_the_format_can_be_given(write):
    path = write("notes here\nимя класс\n1 да\n2 нет\n", encoding="cp1251")
    table = pt.read_table(path, encoding="cp1251", separator=" ", header=2)
    assert (table.to_columns(), table.labels) == ({"имя": [1, 2]}, ["да", "нет"])


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        ("1.5,p,a\n2.5,q,b\n3.5,p,a\n", ["column 1", "column 2"], 3),
        ("p,u,a\nq,u,b\np,v,b\nq,v,a\n", ["column 1", "column 2"], 4),
        ("1.5,rare,a\n2.5,q,b\n3.5,q,a\n", ["column 1", "column 2"], 3),
        ("2019,2020,2021,class\n1,2,3,a\n4,5,6,a\n", ["2019", "2020", "2021"], 2),
        ("0,1,2\n0.5,0.25,0\n1.5,0.75,1\n", ["0", "1"], 2),
        ("colour,,y\nred,big,a\nred,small,a\n", ["colour", "column 2"], 2),
        ("1.5,,,,c\n2.5,1,2,3,b\n3.5,1,2,3,b\n", [f"column {j}" for j in (1, 2, 3, 4)], 3),
        ("size,n,y\nTotal,1,1\nS,1,1\nTotal,2,2\nM,1,1\n", ["size", "n"], 4),
        ("Person,,Result\nage,pay,y\n25,100,a\n30,90,b\n", ["age", "pay"], 2),
        ("学号,姓名,分,y\n" + "".join(f"{i},n{i},1,a\n" for i in range(10)), ["分"], 10),
        ("x,x,y\n1,2,a\n", ["x", "x (2)"], 1),
        ("pet,y\ncat,a\n\ndog,b\nhare,c\n", ["pet"], 3),
        ("pet,y\n\ncat,a\ndog,b\ndog,b\nhare,b\n", ["pet"], 4),
        ("pet,home,y\ncat,flat,a\n\ndog,farm,b\nhen,barn,c\nhen,barn,d\n", ["pet", "home"], 4),
        ("Source,lab\n\nx,y\n1,a\n2,a\n", ["x"], 2),
        ("1.5,,,a\n2.5,1,2,b\n3.5,1,2,b\n4.5,1,2,a\n", ["column 1", "column 2", "column 3"], 4),
        ("20,t,ok.|101\n| Checked\n23,f,ok. | twice\n", ["column 1", "column 2"], 2),
        ("size  pot   y\n2.6   clay  a \n6.0   tin   b\n", ["size", "pot"], 2),
        ("rating,n,y\nGood,1,1\nPoor,2,0\nAverage,2,0\n", ["rating", "n"], 3),
        ("rating,n,y\nGood,1,1\nPoor,2,1\nTotal,3,2\n", ["rating", "n"], 2),
    ],
)
def test_finding_the_header(write, text, names, n_rows):
    table = pt.read_table(write(text))
    assert ([column.name for column in table.columns], len(table)) == (names, n_rows)


@pytest.mark.parametrize(
    ("header", "cells", "kept"),
    [
        ("编号", range(3), False),
        ("PassengerId", range(3), False),
        ("", range(3), False),
        ("id", [1, 2, 2], True),
        ("humid", range(3), True),
        ("age", range(2, 22), True),
        ("number", range(1, 11), False),
        ("dose", range(9), True),
        ("mass", [""] * 150 + list(range(4000)), True),
        ("name", [f"n{i}" for i in range(10)], False),
        ("name", [f"n{i}" for i in range(9)], True),
        ("name", [f"n{i % 19}" for i in range(20)], False),
        ("name", [f"n{i % 10}" for i in range(20)], True),
        ("day", [f"2024-01-{i + 10}" for i in range(20)], True),
    ],
)
def test_a_first_column_that_names_the_rows(write, header, cells, kept):
    path = write(f"{header},x,y\n" + "".join(f"{cell},1,a\n" for cell in cells))
    table = pt.read_table(path)
    assert (len(table.columns), len(table.notices)) == ((2, 0) if kept else (1, 1))
    assert kept or table.row_names == tuple(map(str, cells))
    assert len(pt.read_table(path, keep_first=True).columns) == 2
    assert len(pt.read_table(path, ignore=["x"]).columns) == 1


def test_a_count_under_another_header_may_be_a_measurement(write):
    path = write("dose,k,y\n" + "".join(f"{n},1,a\n" for n in range(1, 11)))
    with pytest.raises(pt.PureTreeError, match="--ignore 'dose' if it does, or --numeric 'dose'"):
        pt.read_table(path)
    for options in {"numeric": "dose"}, {"keep_first": True}, {"ignore": "k"}:
        assert pt.read_table(path, **options).column("dose") == [*range(1, 11)]


@pytest.mark.parametrize("header", ["0,1,2", "a,b,c"])
def test_a_row_that_equals_the_header_is_kept_if_it_could_be_a_row(write, header):
    rows = list(product(header.split(","), repeat=3))
    assert len(pt.read_table(write("\n".join([header, *map(",".join, rows)])), header=1)) == 27


def test_row_numbers_are_not_learnt_from_wherever_they_stand(write):
    table = pt.read_table(write(rewritten(MELONS, lambda row: row[::-1])), target="好瓜")
    assert "编号" not in table.to_columns()


def test_options_pick_the_columns(write):
    path = write("y,x,skip,n\nb,1,0,2\n?,2,0,1\na,3,0,0.5\n")
    table = pt.read_table(path, target="Y", ignore=["skip"], weight="n", classes=["b", "a"])
    assert table == pt.Table.from_columns({"x": [1, 3]}, ["b", "a"], [2, 0.5], "ba", target="y")
    assert table.notices == ("left out 1 row with no label",)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "it is empty"),
        ("x,y\n", {}, "a header but no rows"),
        ("x\n1\n", {}, "only the column 'x'"),
        ("x,y\n1,\n", {}, "no row has a label in 'y'"),
        ("x,y\n1,a\n2\n3,b\n", {}, "line 3 has 1 cells where the table has 2"),
        ("x,y\n1,a\n2,5,b\n3,b\n", {}, "line 3 has 3 cells"),
        ('x,y\n1,a\n2,"b\n3,c\n', {}, "line 3 is not valid CSV"),
        (below_header(GOLF, "no,sky,°F,%,yes/no,verdict"), {}, "line 2, column"),
        ("blue,round,a\nred,round,a\nred,long,b\n", {}, "line 1 could be a header or a row"),
        ("1.5,rare\n2.5,a\n3.5,a\n", {}, "line 1 could be a header or a row"),
        ("Weather,,Result\nsky,wind,y\nsun,weak,a\nsun,weak,b\n", {}, "could be a header or a row"),
        ("0,1,2,3\n0,2,1,3\n1,1,2,0\n", {}, "line 1 could be a header or a row"),
        ("rating,y\nGood,100\nPoor,98\nAverage,99\n", {}, "line 4 could be a row, or could sum"),
        ("shop,y\nA,100\nB,98\nTotal,300\n", {}, "line 4 could be a row, or could sum"),
        (GOLF, {"target": "Play"}, "no column 'Play'"),
        ("0,1\n1,0\n2,0\n", {}, "line 1 could be a header or a row"),
        (GOLF, {"target": "clas"}, "no column 'clas'; did you mean 'class'?"),
        (GOLF, {"ignore": ["class"]}, "'class' is the target"),
        (GOLF, {"header": 99}, "nothing on line 99"),
        (GOLF, {"encoding": "klingon"}, "unknown encoding"),
        (GOLF, {"decimal": ";"}, "decimal must be"),
        (MELONS.encode() + b"\xff", {}, "--encoding"),
        (bytes(range(256)) * 4, {}, "does not look like text"),
        (b"\xd0\xcf\x11\xe0", {}, "old or locked Excel file"),
        (b"PK\x03\x04", {}, "not a readable xlsx"),
        ("x," * 50_000 + "y", {}, "limit is 50,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_message_names_the_file_and_the_cause(write, content, options, message):
    with pytest.raises(pt.PureTreeError, match=f"table.csv: .*{re.escape(message)}"):
        pt.read_table(write(content), **options)


@given(st.text("ab é,;\r\n", max_size=12), st.sampled_from(",;"))
def test_a_text_with_no_quotes_is_cut_as_csv_cuts_it(text, separator):
    rows = [cells for _, cells in cut(text, separator, '"').rows_from(1)]
    expected = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    assert rows in (expected, [*expected, []])


def test_a_long_cell_is_read_and_csv_keeps_its_limit(write):
    before = csv.field_size_limit()
    assert pt.read_table(write(f'x,y\n"{"x" * 200_000}",a\n')).column("x") == ["x" * 200_000]
    assert csv.field_size_limit() == before < 200_000


def test_a_missing_or_huge_file_is_refused(tmp_path):
    path = tmp_path / "big.csv"
    with pytest.raises(pt.PureTreeError, match=r"big\.csv: cannot read it"):
        pt.read_table(path)
    with path.open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(pt.PureTreeError, match="over the limit of 1 GiB"):
        pt.read_table(path)
