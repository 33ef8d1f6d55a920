"""Turns the README and docs/ into the manual that the site carries."""

import re
import shutil
from html import escape
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from builder.tools import ROOT, SITE

_LINK = re.compile(r'(href|src)="(?![a-z]+:)(?:docs/|\.\./)?([^"#]*)')
_HEADING = re.compile(r"<h([1-4])>(.*?)</h\1>")
_TAG = re.compile(r"<[^>]*>")


def write_manual(out: Path, names: dict[str, str]) -> None:
    """Fill a new folder, one below the site's root. `names` are the site's published files."""
    out.mkdir()
    markdown = MarkdownIt("commonmark").enable("table")
    frame = Template((SITE / "manual.html").read_text("utf-8"))
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*"))):
        if path.suffix != ".md":
            shutil.copy(path, out)
            continue
        text = path.read_text("utf-8")
        body = _HEADING.sub(_anchored, _LINK.sub(_relinked, markdown.render(text)))
        # What can scroll sideways must be within the keyboard's reach.
        body = re.sub(r"<(pre|table)>", r'<\1 tabindex="0">', body)
        title = escape(text.partition("\n")[0].lstrip("# "))
        page = frame.substitute(names, title=title, body=body)
        (out / _published(path.name)).write_text(page, "utf-8")
    # No link leads to the index: `npx serve` shows it as "manual", where its own links fail.
    shutil.copy(out / "readme.html", out / "index.html")


def _published(name: str) -> str:
    return "readme.html" if name == "README.md" else re.sub(r"\.md$", ".html", name)


def _relinked(match: re.Match[str]) -> str:
    return f'{match[1]}="{_published(match[2])}'


def _anchored(match: re.Match[str]) -> str:
    """Give a heading the anchor that it has on GitHub."""
    words = re.sub(r"&\w+;|[^\w\- ]", "", _TAG.sub("", match[2]).lower())
    return f'<h{match[1]} id="{words.replace(" ", "-")}">{match[2]}</h{match[1]}>'
