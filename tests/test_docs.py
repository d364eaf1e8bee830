"""Every example in the README and the docs runs, and prints what the page says."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import puretree as pt
from puretree.testing import LAWS
from puretree.textbook import growing
from tests.known import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """A working folder with the files that the page tells its reader to write."""
    for name, code in re.findall(
        r"(?s)<!-- file: (\S+) -->\n```\w+\n(.*?)```", page.read_text("utf-8")
    ):
        (tmp_path / name).write_text(code, "utf-8")
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


@pages_with("pycon")
def test_python_examples(page, folder):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a Unix shell")
@pages_with("console")
def test_shell_examples(page, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        if " node " in command and not shutil.which("node"):
            pytest.skip("the last example needs Node.js")
        command, env = command.removeprefix(".venv/bin/"), {**os.environ, "PATH": path}
        done = subprocess.run(command, shell=True, env=env, stdout=subprocess.PIPE)
        printed = done.stdout.decode()
        assert done.returncode == shown.startswith("FAIL"), printed
        assert doctest.OutputChecker().check_output(shown or "...", printed, doctest.ELLIPSIS), (
            printed
        )


@pages
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / file).exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / file).read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_docs_keep_up_with_the_code():
    def text(name):
        return (ROOT / "docs" / name).read_text("utf-8")

    melons = pt.datasets.load("watermelon-3.0-alpha")
    assert text("figure-4.10.svg").strip() == pt.to_svg(pt.grow(melons))
    [shown] = blocks(ROOT / "README.md", "python")
    assert shown in inspect.getsource(growing)
    assert all(f"| `{law}` | {meaning} |" in text("testing.md") for law, meaning in LAWS.items())
    assert [name for name in pt.__all__ if name not in text("api.md") + text("rules.md")] == []
