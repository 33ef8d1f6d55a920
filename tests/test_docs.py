"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

import mazepy
from tests.helpers import ROOT

pytestmark = pytest.mark.native
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    """Each page that has any, with its fenced blocks in one language."""
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page: fence.findall(page.read_text("utf-8")) for page in PAGES}
    return [pytest.param("\n".join(texts), id=page.name) for page, texts in found.items() if texts]


@pytest.mark.parametrize("session", blocks("pycon"))
def test_python_examples(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(session, {}, "the page", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize("session", blocks("console"))
def test_command_line_examples(session, tmp_path, monkeypatch, capsys):
    from mazepy.cli import main

    monkeypatch.chdir(tmp_path)
    for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        program, *words = shlex.split(command)
        assert (program, main(words)) == ("mazepy", 0)
        assert capsys.readouterr().out.split() == shown.split()


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    text = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def test_anchors_lead_to_headings():
    links = [
        (page.name, page.parent / (target or page.name), anchor)
        for page in PAGES
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#([^)]*)", page.read_text("utf-8")
        )
    ]
    assert links
    assert [link for link in links if link[2] not in anchors(link[1])] == []


def test_the_guides_solver_has_the_mistake_that_the_guide_says(tmp_path):
    guide = (ROOT / "docs/guide-check.md").read_text("utf-8")
    [source] = re.findall(r"^```python\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    (tmp_path / "solver.py").write_text(source)
    assert "top edge" in mazepy.check(tmp_path / "solver.py", trust=True).problem


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    targets = {
        (page, (page.parent / target).resolve())
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    }
    assert [(page, target) for page, target in targets if not target.exists()] == []
    assert {target for page, target in targets if page == PAGES[0]} >= set(PAGES[1:])
