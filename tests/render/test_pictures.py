"""Text, SVG and DOT."""

import html
import pickle
import re
import shutil
import subprocess
import unicodedata
from itertools import combinations
from xml.etree import ElementTree

import pytest
from attrs import evolve, frozen
from hypothesis import given

import puretree as pt
from puretree.render.typeset import show
from tests.generators import awkward_tables, trees
from tests.known import table_of

SVG = "{http://www.w3.org/2000/svg}"
MELONS = pt.grow(pt.datasets.load("watermelon-3.0"))


def texts(svg):
    return [element.text or "" for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_text_aligns_chinese():
    assert pt.to_text(MELONS).splitlines() == [
        "纹理 = 模糊         -> 否  (n = 3, 18% of rows, 100% sure)",
        "纹理 = 清晰",
        "|   密度 <= 0.3815  -> 否  (n = 2, 12% of rows, 100% sure)",
        "|   密度 > 0.3815   -> 是  (n = 7, 41% of rows, 100% sure)",
        "纹理 = 稍糊",
        "|   触感 = 硬滑     -> 否  (n = 4, 24% of rows, 100% sure)",
        "|   触感 = 软粘     -> 是  (n = 1, 6% of rows, 100% sure)",
    ]
    assert (
        pt.to_text(pt.grow(table_of("a", x=[1])))
        == "all rows  -> a  (n = 1, 100% of rows, 100% sure)"
    )


@given(trees(categorical=False))
def test_printed_thresholds_are_near_the_trees_own_and_tell_them_apart(tree):
    tests = [path.last.test for path, _ in pt.walk(tree) if path.last and not path.last.branch]
    printed = re.findall(r"(\S+) <= (\S+)", pt.to_text(tree))
    cuts = [test.value for test in tests]
    assert [float(text) for _, text in printed] == pytest.approx(cuts, rel=5e-6, abs=0)
    assert len(set(printed)) == len(set(tests))


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([0, 2 / 3], ["0.333333"]),
        ([1.0, 1.0000002, 1.0000004], ["1.0000001", "1.0000003"]),
        ([123456788, 123456790, 123456791], ["123456789", "123456790.5"]),
    ],
)
def test_thresholds_are_short_in_text_and_pictures_but_exact_in_exports(values, shown):
    table = table_of("aba"[: len(values)], x=values)
    tree = pt.grow(table)
    drawn = html.unescape(pt.to_svg(tree))
    for text in str(tree), pt.to_rules(tree), pt.to_dot(tree), drawn, str(pt.explain(tree, table)):
        assert sorted(set(re.findall(r"<= ([\d.]+)", text))) == shown
    assert repr(tree.root.test.value) in pt.to_python(tree, plain=True)


def test_one_category_needs_no_braces():
    tree = pt.grow(table_of("abc", x=["elm", "fir", "oak"]), pt.CART)
    assert re.findall(r"x (?:= \w+|in .*})", str(tree)) == [
        "x = elm",
        "x in {fir, oak}",
        "x = fir",
        "x = oak",
    ]


def test_a_tree_that_does_not_name_its_impurity_shows_none():
    drawn = texts(pt.to_svg(evolve(MELONS, impurity=None)))
    assert "[8, 9]" in drawn
    assert not any("entropy" in text or "gain" in text for text in drawn)


def test_a_tree_of_medians_never_speaks_of_means_or_squares():
    table = table_of([0, 1, 5, 20, 21, 25], x=range(6))
    tree = pt.grow(table, pt.ABSOLUTE_ERROR.replace(max_depth=1))
    assert str(tree).startswith("x <= 2.5  -> 1   (n = 3, 50% of rows, mean distance 1.667)")
    assert {"median of class", "median 12.5"} <= set(texts(pt.to_svg(tree)))
    working = pt.working_text(pt.explain(tree, table), arithmetic=True)
    assert "(absolute errors about 1: 5.0000) / 3 = 1.6667" in working
    assert not re.search("mean|square|variance", working)


@frozen
class IsEven(pt.Test):
    column: str

    def branch(self, value):
        return int(value % 2)

    def answer(self, branch):
        return ("is even", "is odd")[branch]


def test_a_users_own_test_is_shown_everywhere_and_exported_nowhere():
    table = table_of("abab", x=[2, 3, 4, 5])
    tree = pt.grow(table, pt.ID3.replace(numeric=lambda table, column, least: [IsEven(column)]))
    working = pt.working_text(pt.explain(tree, table), arithmetic=True, lang="zh")
    one = pt.prediction_text(pt.explain_row(tree, {"x": 7}), tree)
    for text in str(tree), pt.to_rules(tree), pt.to_svg(tree), pt.to_dot(tree), working, one:
        assert "is odd" in text
    for export in pt.to_python, pt.to_sql:
        with pytest.raises(pt.PureTreeError, match="no place for the test IsEven"):
            export(tree, plain=True)


@given(awkward_tables())
def test_awkward_text_stays_text(table):
    tree = pt.grow(table)
    row = {table.columns[0].name: None}
    explained = pt.working_text(pt.explain(tree, table), arithmetic=True)
    decided = pt.decisions_text(pt.collapse(tree).decisions)
    for text in (
        pt.to_text(tree),
        pt.to_rules(tree),
        explained,
        decided,
        pt.prediction_text(pt.explain_row(tree, row), tree),
    ):
        assert not any(
            unicodedata.category(c) in ("Cc", "Zl") or c == "\u202e" for c in text.replace("\n", "")
        )
    assert pt.to_text(tree).count("\n") == pt.to_rules(tree).count("\n") == 2
    drawn = "".join("".join(texts(pt.to_svg(tree))).split())
    assert all("".join(show(label).split()) in drawn for label in tree.classes)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_awkward_text_as_it_is():
    words = ["R&D<5", "Joe's", '6" pipe', "a\\Nb\\", "&lt;", "<b>x</b>", "a\nb"]
    dot = pt.to_dot(pt.grow(table_of(words, **{words[0]: words})))
    drawn = texts(subprocess.check_output(["dot", "-Tsvg"], input=dot.encode()))
    assert {*words[:-1], "a\\nb", "R&D<5?", "= Joe's"} <= set(drawn)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@given(awkward_tables())
def test_graphviz_accepts_any_text(table):
    laid_out = subprocess.check_output(["dot", "-Tcanon"], input=pt.to_dot(pt.grow(table)).encode())
    assert len(re.findall(rb"(?m)^\t0 -> \d", laid_out)) == 3


@given(trees())
def test_no_boxes_overlap_and_all_are_on_the_page(tree):
    page = ElementTree.fromstring(pt.to_svg(tree, max_depth=99))
    boxes = []
    for group in page.iter(f"{SVG}g"):
        for rect in group.iter(f"{SVG}rect"):
            if float(rect.get("height")) > 8:
                x, y, width, height = (
                    float(rect.get(key)) for key in ("x", "y", "width", "height")
                )
                boxes.append((x, y, x + width, y + height))
    assert len(boxes) == 2 * len(list(page.iter(f"{SVG}g"))) - 1
    assert all(
        a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        for a, b in combinations(boxes, 2)
    )
    assert all(
        box[0] >= 0 and box[2] <= float(page.get("width")) and box[3] <= float(page.get("height"))
        for box in boxes
    )


def test_a_picture_has_questions_answers_weights_and_a_legend():
    drawn = texts(MELONS._repr_svg_())
    assert drawn[:5] == ["好瓜:", "是", "否", "纹理?", "n = 17"]
    assert {"清晰", "<= 0.3815", "> 0.3815", "密度?", "n = 7"} <= set(drawn)


def test_a_rows_path_is_highlighted():
    def lit_edges(row):
        edges = ElementTree.fromstring(pt.to_svg(MELONS, highlight=row)).iter(f"{SVG}path")
        return sum(edge.get("stroke-width") == "3" for edge in edges)

    assert [
        lit_edges(row)
        for row in (None, {"纹理": "清晰", "密度": 0.5}, {"纹理": "清晰", "密度": None})
    ] == [0, 2, 3]


def test_a_cut_picture_says_what_it_hides():
    assert {"(4 of 8 nodes hidden)", "2 nodes hidden"} <= set(texts(pt.to_svg(MELONS, max_depth=1)))
    wide = pt.grow(table_of("ab" * 50, x=map(str, range(100))))
    assert {"89 more branches", "77"} <= set(texts(pt.to_svg(wide, highlight={"x": "77"})))


def test_a_picture_shows_the_lectures_numbers_unless_told_not_to():
    assert texts(pt.to_svg(MELONS))[4:8] == ["n = 17", "[8, 9]", "entropy 0.998", "gain 0.381"]
    assert not any(
        "entropy" in text or "[" in text for text in texts(pt.to_svg(MELONS, details=False))
    )
    cart = pt.from_json(pt.to_json(pt.grow(pt.datasets.load("watermelon-2.0"), pt.CART)))
    assert "gini 0.498" in texts(pt.to_svg(cart))  # 1 - (8/17)^2 - (9/17)^2


def test_with_blanks_the_gain_is_still_the_books():
    tree = pt.grow(pt.datasets.load("watermelon-2.0-alpha"))
    for twin in tree, pt.from_json(pt.to_json(tree)), pickle.loads(pickle.dumps(tree)):
        assert "gain 0.424" in texts(pt.to_svg(twin))
        assert round(pt.nodes(twin)[0]["gain"], 3) == 0.424


def test_many_empty_branches_fold_and_slivers_are_plain():
    table = pt.Table.from_columns(
        {"x": list("pq")}, list("ab"), [5, 0.003], categories={"x": "pqrstuv"}
    )
    tree = pt.grow(table)
    assert pt.to_text(tree).splitlines() == [
        "x = p                      -> a  (n = 5, >99% of rows, 100% sure)",
        "x = q                      -> b  (n < 0.01, <1% of rows, 100% sure)",
        "x = any of 5 other values  -> a  (no rows)",
    ]
    drawn = texts(pt.to_svg(tree))
    assert (drawn.count("no rows"), "5 other values" in drawn, "n < 0.01" in drawn) == (
        1,
        True,
        True,
    )
