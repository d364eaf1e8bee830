"""Markdown, and what a notebook shows."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import puretree as pt
from puretree.render.pages import Grid, written
from puretree.testing import audit, check_learner
from tests.known import table_of

MARKS = [*"\\`*_[]()<>|&~$#!-+=.:@ a1", "<b>", "&lt;", "**", "1. ", "http://a.b", "<=@a.b>", " * "]


@given(st.lists(st.sampled_from(MARKS), min_size=1).map("".join).map(str.strip).filter(bool))
def test_users_text_stays_text_in_markdown(text):
    page = written([(text, [text, [text], Grid([[text], [text]])])], "markdown")
    shown = MarkdownIt().enable(["table", "strikethrough"]).render(page)
    _, *found = ElementTree.fromstring(f"<div>{shown}</div>").iter()
    filled = [(element.tag, element.text) for element in found if not len(element)]
    assert filled == [(tag, text) for tag in ("h3", "p", "li", "th", "td")]


def cells(value):
    return [cell.text for cell in ElementTree.fromstring(value._repr_html_()).iter("td")]


def test_a_notebook_shows_tables_in_which_users_text_stays_text():
    table = table_of(["<i>", "&"] * 2, **{"<b>": ["</td>", "q"] * 2})
    tree = pt.grow(table)
    assert cells(table)[:3] == ["1", "</td>", "<i>"]
    assert cells(pt.rules(tree))[:2] == ["<b> = </td>", "<i>"]
    assert cells(pt.explain(tree, table))[:3] == ["<b>", "0.0000", "1.0000"]
    assert {"100.00%", "<i>"} <= {*cells(pt.evaluate(table, folds=2))}
    assert cells(audit(tree, table))[:4] == ["the root", "best", "4", "<b> = </td>"]


def test_a_failed_check_shows_its_table():
    report = check_learner(lambda columns, labels: labels[0], examples=10)
    assert {*map(str, report.counterexample.labels)} <= {*cells(report)}


@pytest.mark.parametrize(
    "show", [lambda t: t, lambda t: pt.rules(pt.grow(t)), lambda t: pt.explain(pt.grow(t), t)]
)
def test_a_notebook_cuts_what_is_long_and_says_so(show):
    page = show(table_of("ab" * 50, x=range(100)))._repr_html_()
    assert page.count("<tr>") <= 33
    assert "more, which print() shows" in page or "the first 10 of 100 rows" in page
