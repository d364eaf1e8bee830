"""A saved tree reads a later file as its training file was read."""

import pickle

import pandas as pd
import pytest

import puretree as pt

BEANS = [(5.5, 3.5, "bean"), (3.3, 6.0, "pea")] * 6


@pytest.fixture
def predict(write):
    def predict(training, rows, flags=(), **options):
        tree = pt.from_json(pt.to_json(pt.fit(pt.read_table(write(training), **options))))
        return pt.predict(tree, pt.read_rows(write(rows), tree, **dict(flags)))

    return predict


def beans(form):
    return "".join(form.format(*row, n=n) + "\n" for n, row in enumerate(BEANS, 101))


@pytest.mark.parametrize(
    ("training", "options"),
    [
        ("{0},{1},{2}", {}),
        ("{2},{0},{1}", {"target": "column 1"}),
        ("{n},{0},{1},{2}", {}),
        ("9.5,{0},{1},{2}", {"ignore": "column 1"}),
    ],
)
def test_columns_with_no_header_keep_their_places(predict, training, options):
    assert predict(beans(training), "5.5,3.5\n", **options) == ["bean"]
    for form in training, "{0},{1}", training.replace(",{2}", "").replace("{2},", ""):
        assert predict(beans(training), beans(form), **options) == ["bean", "pea"] * 6


def test_a_file_with_no_header_and_another_width_is_refused(predict):
    with pytest.raises(pt.PureTreeError, match="add a header"):
        predict(beans("{0},{1},{2}"), "1,2,3,4\n")


def test_a_first_row_of_words_is_a_row_if_the_training_files_was(predict):
    assert predict("red,p,a\ngreen,q,b\n", "green,q\nred,p\n", header=0) == ["b", "a"]


def test_a_format_1_tree_knows_that_its_file_had_no_header(write):
    tree = pt.fit(pt.read_table(write(beans("{2},{0},{1}")), "column 1"))
    lines = [line for line in pt.to_json(tree).splitlines() if '"reading"' not in line]
    old = pt.from_json("".join(lines).replace('"version": 2', '"version": 1'))
    assert pt.predict(old, pt.read_rows(write("3.3,6.0\n"), old)) == ["pea"]


def test_the_decimal_mark_is_kept_unless_a_flag_overrules_it(predict):
    training = "price;y\n850,50;low\n1.250,75;high\n"
    assert predict(training, "price\n1.500\n900,5\n") == ["high", "low"]
    assert predict(training, "price\n1.500\n") == ["high"]
    assert predict(training, "price\n1.500\n", {"decimal": "."}) == ["low"]


def test_the_order_of_dates_is_kept(predict):
    training = "when,y\n24/02/20,early\n24/10/25,late\n"
    assert predict(training, "when\n24/12/01\n", dates="year-first") == ["late"]


def test_blanks_are_kept(predict):
    assert predict("x,y\n1,a\n2,b\n3,b\n", "x\n-999\n", blank="-999") == ["b"]


@pytest.mark.parametrize(("trained", "given"), [("{}%", "5"), ("${}", "¥5"), ("{}", "5%")])
def test_another_unit_is_refused(predict, trained, given):
    with pytest.raises(pt.PureTreeError, match="not in the unit that the tree learnt from"):
        predict(f"x,y\n{trained.format(5)},a\n{trained.format(20)},b\n", f"x\n{given}\n")


def test_totals_and_units_get_no_labels(predict):
    assert predict("x,y\n1,a\n3,b\n", "firm,x\nAcme,1\nBolt,3\nTotal,4\n") == ["a", "b"]
    with pytest.raises(pt.PureTreeError, match="line 2, column 'mass': 'kg' is not a number"):
        predict("hue,mass,y\nred,1,a\ntan,1,b\n", "hue,mass\n,kg\nred,1\ntan,2\n")


def test_rows_that_fill_only_their_first_cell_are_not_all_footnotes(predict):
    assert predict("hue,y\nred,a\ntan,b\n", "hue,y\nred,\n\ntan,\n") == ["a", "b"]


def test_a_second_cell_in_a_lone_column_is_refused(predict):
    with pytest.raises(pt.PureTreeError, match="line 3 has 2 cells"):
        predict("x,y\n1,a\n3,b\n", "x\n1\n2,5\n", {"separator": ","})


def test_names_are_kept_wherever_they_stand(write):
    tree = pt.fit(pt.read_table(write("x,y\n1,a\n3,b\n")))
    rows = pt.read_rows(write("mass,x,who\n7.5,1,Al\n8.5,3,Bo\n"), tree)
    assert (rows.name_column, rows.names) == ("who", ("Al", "Bo"))


def test_ten_cells_of_which_the_tree_knows_none_are_refused(predict):
    training = "smokes,y\nyes,a\nno,b\nno,b\n"
    assert predict(training, "smokes\n" + "ja\n" * 9) == ["b"] * 9
    with pytest.raises(pt.PureTreeError, match="'ja', unseen in training, and none of 'no'"):
        predict(training, "smokes\n" + "ja\n" * 10)


def test_a_lone_column_is_not_cut_at_its_spaces_or_commas(predict):
    training = "light level,y\nfull sun,a\nhalf shade,b\n"
    assert predict(training, "light level\nhalf shade\nfull sun\n") == ["b", "a"]
    assert predict("red sky,a\nblue sky,b\n", "blue sky\nred sky\n", header=0) == ["b", "a"]
    assert predict("1,2;a\n1,8;b\n", "1,9\n1,1\n", header=0) == ["b", "a"]


def test_a_frame_of_the_trees_own_file_is_spelt_as_the_file_was(write):
    path = write("hue,ripe,y\nred ,TRUE,a\nred ,FALSE,b\ngreen,TRUE,c\ngreen,FALSE,c\n")
    tree, module = pickle.loads(pickle.dumps(pt.fit(pt.read_table(path)))), {}
    exec(pt.to_python(tree), module)
    for frame in pd.read_csv(path), pd.read_csv(path, dtype=str):
        assert pt.predict(tree, frame) == [*"abcc"]
        assert list(map(module["predict"], frame.to_dict("records"))) == [*"abcc"]


def test_rows_are_a_value(write):
    path = write("x,w,y\n1.5,p,a\n2.5,p,b\n1.5,q,c\n")
    tree = pt.fit(pt.read_table(path))
    rows = pt.read_rows(path, tree)
    assert len({rows, pt.read_rows(path, tree), pickle.loads(pickle.dumps(rows))}) == 1
    assert rows.columns == {"x": (1.5, 2.5, 1.5), "w": ("p", "p", "q")}
    assert repr(rows) == "<3 rows of 'x', 'w'>"
