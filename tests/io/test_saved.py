import math
import os
import pickle
from datetime import date, datetime

import pytest

import puretree as pt
from tests.known import DATA, table_of

SAVED = (DATA / "format-1.json").read_text("utf-8")


def test_format_1_opens_whole():
    tree = pt.from_json(SAVED)
    ripe = {"attribute": "ripe", "branches": {False: "是", True: "是"}}
    picked = {
        "attribute": "picked",
        "threshold": datetime(2024, 8, 1, 12),
        "branches": {"<=": "否", ">": ripe},
    }
    size = {"attribute": "size", "threshold": -math.inf, "branches": {"<=": "否", ">": "是"}}
    assert pt.to_nested(tree) == {
        "attribute": "kind",
        "subset": ["p", "r"],
        "branches": {"in": size, "not in": picked},
    }
    assert tree.columns[-1].categories == (date(2024, 3, 1),)
    assert (tree.reading, pt.from_json(pt.to_json(tree))) == (None, tree)


def test_format_2_is_written_as_it_is_read():
    text = (DATA / "format-2.json").read_text("utf-8")
    tree = pt.from_json(text)
    assert pt.to_nested(tree) == pt.to_nested(pt.from_json(SAVED))
    assert (tree.reading.decimal, tree.reading.units) == (",", (("size", "%"),))
    assert [column.ordered for column in tree.columns] == [True, False, False, False, False]
    assert pt.to_json(tree) == text


def test_the_categories_of_untested_columns_are_not_kept():
    tree = pt.grow(table_of("aabb", plan=[*"ffpp"], contact=["al@x.org", "bo@x.org"] * 2))
    assert "x.org" not in pt.to_json(tree)
    assert b"x.org" not in pickle.dumps(tree)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 99', "version 99, newer .* upgrade"),
        ('"version": 1', '"version": 0', "damaged"),
        ('"version": 1', '"version": 1, "more": 2', "needs just"),
        ('"puretree"', '"other"', "not a saved tree"),
        (SAVED[600:], "", "damaged"),
        (SAVED, "[" * 100_000, "damaged"),
        ("[4.0, 2.5]", "[NaN, 2.5]", "'NaN' does not belong"),
        ("[4.0, 2.5]", "[4.0]", "not a node"),
        ("[4.0, 2.5]", "[5.0, 2.5]", "do not match their parent"),
        ('"是", "weights": [3.0, 0.0]', '"否", "weights": [3.0, 0.0]', "not its node's majority"),
        ('"empty", "label": "是"', '"empty", "label": "否"', "do not match their parent"),
        ('    {"leaf": "empty", "label": "是", "weights": [0.0, 0.0]},\n', "", "nodes are missing"),
        ('"test": "ripe"', '"leaf": "pure"', "nodes to spare"),
        ('"test": "ripe"', '"test": "raw"', "not a test"),
        ('"test": "ripe"', '"test": "size"', "not a test"),
        ('["p", "r"]', '["p", "z"]', "not a test"),
        ('{"float": "-inf"}', '"3"', "not a test"),
        ('"pruned"', '"tired"', "damaged"),
        ('"name": "sown"', '"name": "size"', "one name"),
        ('"kind": "date"', '"kind": "time"', "not a column"),
        ('["p", "q", "r"]', '["p", "p", "r"]', "a repeat"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_or_newer_file_is_refused(old, new, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.from_json(SAVED.replace(old, new))


def test_a_label_that_json_cannot_hold_is_refused():
    with pytest.raises(pt.PureTreeError, match=r"cannot hold \(1, 2\)"):
        pt.to_json(pt.grow(table_of([(1, 2)], x=[0])))


def test_a_failed_save_leaves_the_old_file(write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = write("old", "tree.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(pt.PureTreeError, match="No space left"):
        pt.save(pt.from_json(SAVED), path)
    assert (path.read_text(), os.listdir(path.parent)) == ("old", ["tree.json"])


@pytest.mark.skipif(os.name != "posix" or not os.getuid(), reason="root may write to any file")
def test_a_write_protected_file_is_not_replaced(write):
    (path := write("old", "tree.json")).chmod(0o444)
    with pytest.raises(pt.PureTreeError, match="Permission denied"):
        pt.save(pt.from_json(SAVED), path)
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_saving_keeps_a_link_and_the_files_mode(write):
    path = write("old", "tree.json")
    path.chmod(0o600)
    (link := path.with_name("link")).symlink_to(path)
    pt.save(pt.from_json(SAVED), link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert pt.load(path) == pt.from_json(SAVED)
