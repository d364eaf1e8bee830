"""Every number and tree of the book's chapter 4."""

import pytest

import puretree as pt
from tests.known import BOOK, CRITERIA, accuracy, book_path, book_table, by_id


@pytest.mark.parametrize(**by_id(BOOK["numbers"]))
def test_number(case):
    table, quantity = book_table(case), case["quantity"]
    for name, value in case.get("where", {}).items():
        table = table.part([i for i, cell in enumerate(table.column(name)) if cell == value])
    if quantity in ("entropy", "gini"):
        found = getattr(pt, quantity)(table.class_weights)
    else:
        if case["attribute"] == "编号":
            table = pt.Table.from_columns({"编号": table.row_names}, table.labels)
        recipe = pt.GINI if "gini" in quantity else pt.ID3
        table = table.alone([case["attribute"]])
        [score] = pt.explain(pt.grow(table, recipe), table, recipe)[0].scores
        found = {
            "gain": score.gain,
            "intrinsic_value": score.split_info,
            "gain_ratio": score.ratio,
            "gini_index_multiway": score.index,
            "best_threshold": getattr(score.test, "value", None),
            "entropy_of_rows_with_known_attribute": score.known_impurity,
            "gain_before_rho": score.gain / score.known_share,
        }[quantity]
        if "threshold" in case:
            assert score.test.value == case["threshold"]
    assert found == pytest.approx(case["recomputed"], abs=1e-12)


@pytest.mark.parametrize("case", BOOK["threshold_candidates"])
def test_every_threshold(case):
    values, gains = zip(*pt.thresholds(book_table(case), case["attribute"]))
    assert list(values) == case["recomputed"]
    assert gains == pytest.approx(case["gains"], abs=1e-12)


@pytest.mark.parametrize(**by_id(BOOK["trees"]))
def test_tree(case):
    table, conventions = book_table(case), case["conventions"]
    tree = pt.grow(table, CRITERIA[conventions["criterion"]])
    if "validation_data" in case:
        held = pt.datasets.load(case["validation_data"])
        if prune := {"pre": pt.pre_prune, "post": pt.post_prune}.get(conventions["pruning"]):
            tree = prune(tree, held, strict=conventions["strict"])
        assert accuracy(tree, held) == case["validation_correct"] / case["validation_rows"]
    assert pt.to_nested(tree) == case["tree"]
    if "training_correct" in case:
        assert accuracy(tree, table) == case["training_correct"] / len(table)


@pytest.mark.parametrize(**by_id([case for case in BOOK["trees"] if "steps" in case]))
def test_pruning_steps(case):
    prune = {"pre": pt.pre_prune, "post": pt.post_prune}[case["conventions"]["pruning"]]
    tree = prune(pt.grow(book_table(case)), pt.datasets.load(case["validation_data"]))
    assert len(tree.decisions) == len(case["steps"])
    for decision, step in zip(tree.decisions, case["steps"]):
        assert book_path(decision.path) == step["path"]
        assert decision.figure == "accuracy"
        assert decision.before == pytest.approx(step["correct_before"] / 7)
        assert decision.after == pytest.approx(step["correct_after"] / 7)
        assert decision.verdict == (
            "pruned" if step.get("pruned", not step.get("split")) else "kept"
        )


def test_c45_gives_quinlans_golf_threshold():
    sunny = pt.to_nested(pt.fit(pt.datasets.load("golf"), pt.C45))["branches"]["sunny"]
    assert (sunny["attribute"], sunny["threshold"]) == ("humidity", 75)
