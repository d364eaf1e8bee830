"""Explanations against the book's worked figures."""

import re
from fractions import Fraction
from math import log2

import pytest

import puretree as pt
from puretree.explaining.book import chapter
from tests.known import BOOK, CRITERIA, book_path, book_table, by_id, table_of

UNPRUNED = [case for case in BOOK["trees"] if case["conventions"]["pruning"] == "none"]


def workings(case):
    table, recipe = book_table(case), CRITERIA[case["conventions"]["criterion"]]
    return {tuple(book_path(w.path)): w for w in pt.explain(pt.grow(table, recipe), table, recipe)}


@pytest.mark.parametrize(**by_id([case for case in UNPRUNED if "nodes" in case]))
def test_rows_weights_and_gains(case):
    found = workings(case)
    for node in case["nodes"]:
        working = found[tuple(step.replace(" ", "") for step in node["path"])]
        table = working.table
        weights = {label: w for label, w in zip(table.classes, table.class_weights) if w}
        for ours, key in (
            (dict(zip(table.row_names, table.weights)), "rows"),
            (weights, "class_weights"),
        ):
            assert ours == pytest.approx({k: float(Fraction(w)) for k, w in node[key].items()})
        gains = {score.test.column: score.gain for score in working.scores}
        assert gains == pytest.approx(node.get("gains", {}), abs=1e-12)
        assert working.node.label == node["label"]
        assert next((test.column for test in working.best), None) == node.get("chosen")
        cuts = {
            s.test.column: s.test.value for s in working.scores if isinstance(s.test, pt.Threshold)
        }
        assert cuts == {name: best[0] for name, best in node.get("best_thresholds", {}).items()}


@pytest.mark.parametrize(**by_id(UNPRUNED))
def test_ties(case):
    ties = {
        path: [t.column for t in w.best] for path, w in workings(case).items() if len(w.best) > 1
    }
    assert ties == {
        tuple(t["path"]): t["attributes"] for t in case["ties"] if len(t["attributes"]) > 1
    }


def test_the_arithmetic_is_written_out():
    table = pt.datasets.load("watermelon-2.0-alpha")
    text = pt.working_text(pt.explain(pt.grow(table), table, max_depth=1), arithmetic=True)
    assert "entropy = -(8/17 log2 8/17 + 9/17 log2 9/17) = 0.9975" in text
    assert (
        "gain = 14/17 * (0.9852 - (6/14 * 0.9183 + 4/14 * 0.0000 + 4/14 * 1.0000)) = 0.2520" in text
    )
    assert "8 (0.467), 10 (0.467)" in text
    assert text.count("At ") == 4


def test_gini_and_c45_arithmetic():
    table = table_of("aaaabbbb", x=range(8))
    gini, c45 = (
        pt.working_text(pt.explain(pt.grow(table, r), table, r), arithmetic=True)
        for r in (pt.GINI, pt.C45)
    )
    assert "gini = 1 - (4/8)^2 - (4/8)^2 = 0.5000" in gini
    assert "5 thresholds = log2(5) / 8 = 0.2902" in c45
    assert "- 0.2902 = 0.7098" in c45


@pytest.mark.parametrize("recipe", [pt.C45, pt.GAIN_RATIO, pt.CART, pt.OBLIQUE])
@pytest.mark.parametrize("name", ["golf", "watermelon-2.0-alpha", "watermelon-3.0"])
def test_every_printed_sum_is_true(name, recipe):
    table = pt.datasets.load(name)
    text = pt.working_text(pt.explain(pt.grow(table, recipe), table), arithmetic=True)
    sums = re.findall(r"(?m)[=:] ((?:[-+*/^(). \d]|log2)+) = (\S+)$", text)
    assert len(sums) == len(re.findall(r"(?m)[\d)] = -?\d+\.\d{4}$", text)) > 10
    for terms, result in sums:
        code = re.sub(r" log2 ([\d./]+)", r" * log2(\1)", terms).replace("^", "**")
        assert eval(code, {"log2": log2}) == pytest.approx(float(result), abs=3e-4), terms


def test_the_mean_gain_is_shown_only_where_it_decides():
    def working(**columns):
        table = table_of("aaaabbbb", **columns)
        return str(pt.explain(pt.grow(table, pt.GAIN_RATIO), table)[0])

    # Naming the rows gains 1 bit at a ratio of 1/3. The other gains 0.3113, at 0.3837.
    text = working(name=list("stuvwxyz"), rare=list("ppqqqqqq"))
    assert "mean gain of name, rare = (1.0000 + 0.3113) / 2 = 0.6556" in text
    assert "a higher ratio, but under the mean gain: rare" in text
    assert "mean gain" not in working(name=list("stuvwxyz"), half=list("ppppqqqq"))


def test_pre_pruning_is_worded_as_in_the_book():
    train = pt.datasets.load("watermelon-2.0-train").alone(["脐部", "色泽", "根蒂", "纹理"])
    tree = pt.pre_prune(pt.grow(train), pt.datasets.load("watermelon-2.0-validation"))
    assert "accuracy before the split  after the split" in pt.decisions_text(tree.decisions)
    assert [
        line.split()[:3] for line in pt.decisions_text(tree.decisions, lang="zh").split("\n")
    ] == [
        ["决策", "划分前精度", "划分后"],
        ["划分", "0.4286", "0.7143"],
        ["禁止划分", "0.7143", "0.5714"],
        ["禁止划分", "0.7143", "0.7143"],
    ]


def test_a_loaded_tree_asks_for_the_recipe_that_a_grown_one_remembers():
    table = pt.datasets.load("golf")
    tree = pt.grow(table, pt.C45)
    assert pt.explain(tree, table)[0].recipe == pt.C45
    with pytest.raises(pt.PureTreeError, match="give explain the recipe"):
        pt.explain(pt.from_json(pt.to_json(tree)), table)


def test_a_prediction_marks_blank_and_unseen_values():
    tree = pt.grow(table_of("AAB", pet=list("猫猫狗")))
    assert pt.prediction_text(pt.explain_row(tree, {"pet": "兔"}), tree).splitlines() == [
        "pet is 兔, unseen: blend the branches",
        "|   pet = 狗 [0.333 of the row]: leaf B (B: 1)",
        "|   pet = 猫 [0.667 of the row]: leaf A (A: 1)",
        "class = A (A: 0.667, B: 0.333)",
    ]
    assert [pt.explain_row(tree, {"pet": pet}).steps[0].status for pet in (None, "猫")] == [
        "blank",
        "known",
    ]


def test_a_prediction_prints_as_its_steps():
    tree = pt.grow(table_of("ab", x=["<b>", "q"]))
    found = pt.explain_row(tree, {"x": "<b>"})
    assert str(found).splitlines()[::2] == ["x is <b>", "class = a (a: 1)"]
    assert "x is &lt;b&gt;" in found._repr_html_()


def test_explain_takes_the_rows_as_fit_took_them():
    x, y = {"x": range(40)}, ["a"] * 20 + ["b"] * 20
    frame, heavy = {**x, "y": y}, pt.Table.from_columns(x, y, [30] * 40)
    with pytest.warns(UserWarning, match="scaled"):
        scaled = pt.fit(heavy)
    for root, *_ in (
        pt.explain(pt.fit(frame, target="y"), frame),
        pt.explain(pt.fit(x, target=y), x, target=y),
        pt.explain(scaled, heavy),
    ):
        assert (root.table.class_weights, root.best) == ((20, 20), (pt.Threshold("x", 19),))


def test_a_recipe_may_be_given_by_name():
    table = table_of("aabb", x=[1, 2, 3, 4])
    assert [candidate.gain for candidate in pt.candidates(table, "gini")] == [0.5]
    assert pt.thresholds(table, "x", "gini")[1] == (2.5, 0.5)


def test_another_trees_table_is_refused():
    with pytest.raises(pt.PureTreeError, match="grown from other rows"):
        pt.explain(pt.grow(table_of("ab", x=[1, 2])), table_of("abb", x=[1, 2, 3]))


def test_the_chapter_has_the_books_trees_and_only_its_known_misprints():
    sections, trees = chapter(), {case["id"]: case["tree"] for case in BOOK["trees"]}
    assert [pt.to_nested(s.tree) for s in sections if not s.printed_tree] == [
        trees[f"figure_4.{n}"] for n in range(4, 11)
    ]
    numbers = [number for section in sections for number in section.numbers]
    off = [n.name for n in numbers if n.remark not in ("", "cut off, not rounded")]
    assert off == ["Gain(D, 色泽)", "IV(编号)", "Gain(D, 敲声)"]
    printed = {
        case["printed"] for case in BOOK["numbers"] if case["printed"] and "water" in case["data"]
    }
    assert printed <= {number.printed for number in numbers}
