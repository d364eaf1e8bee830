"""Whatever a reader is given, it ends in a result or in puretree's own error."""

import io
import json
from contextlib import suppress
from unittest.mock import Mock, patch

from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.testing import audit
from tests.io.test_saved import SAVED
from tests.io.test_sources import ARFF

GOLF = pt.datasets.load("golf")
CSV = 'id,day,size,kind,y\n1,2024-03-02,1.5,p,a\n2,25/3/2024,"1,000.5",q,b\n3,,?,p,a\n'
SPLINTERS = st.sampled_from(
    [*",;\t\"'\n\r{}[]%@?.-:0 \0\\", "", "1e999", "9" * 30, "null", "é", "@attribute"]
)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "size", "humidity", "outlook", "<=", "<=3", "是", "Play"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(
                [
                    "attribute",
                    "threshold",
                    "subset",
                    "branches",
                    "<=",
                    "<=x",
                    "humidity",
                    "date",
                    "float",
                ]
            ),
            inner,
            max_size=3,
        )
    ),
    max_leaves=5,
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(SPLINTERS)
            + text[start + draw(st.sampled_from([0, 1, 3, 20, 999])) :]
        )
    return text


@st.composite
def tampered(draw, value):
    """A JSON value with one of its parts replaced."""
    if not (value and isinstance(value, dict | list)) or not draw(st.integers(0, 5)):
        return draw(JUNK)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    value[key] = draw(tampered(value[key]))
    return value


@given((damaged(CSV) | damaged(ARFF)).map(str.encode) | st.binary())
def test_damaged_tables(data):
    def standard_input():
        return patch("sys.stdin", Mock(buffer=io.BytesIO(data)))

    with suppress(pt.PureTreeError):
        with standard_input():
            table = pt.read_table("-")
        tree = pt.grow(table)
        assert pt.from_json(pt.to_json(tree)) == tree
        with standard_input():
            assert len(pt.predict(tree, pt.read_rows("-", tree))) > 0


@given(damaged(SAVED) | tampered(json.loads(SAVED)).map(json.dumps))
def test_damaged_saved_trees(text):
    with suppress(pt.PureTreeError):
        tree = pt.from_json(text)
        assert pt.classify(tree, dict.fromkeys(tree.tested)) in tree.classes
        assert pt.predict(tree, [dict.fromkeys(tree.tested)])[0] in tree.classes


@given(
    st.sampled_from([pt.ID3, pt.CART]).flatmap(lambda r: tampered(pt.to_nested(pt.grow(GOLF, r))))
)
def test_damaged_nested_trees(nested):
    report = audit(nested, GOLF, labels_as_text=True)
    assert str(report).startswith("PASS" if report.ok else "FAIL" if report.judged else "Could not")
    assert json.loads(json.dumps(report.to_dict()))["ok"] == report.ok
