"""What each work is called until the user names it."""

import re
import tomllib
from collections.abc import Mapping
from textwrap import shorten

from app.state.history import MADE
from app.state.work import DRAFT_NAME, Work
from app.views.code.choices import ASSIGNMENT, CODE, TASK, unpacked
from app.words import worded
from mazepy.generators import GENERATORS
from mazepy.messages import msg

LONGEST_TITLE = 60
_FUNCTION = re.compile(r"^[ \t]*def +(?!_|main\b)(\w+)", re.MULTILINE)
_CALLED_BY_US = ("solve", "meets", "walk")


def titles(works: Mapping[str, Work]) -> dict[str, str]:
    """Return a different title for each key. Works of one title are numbered, the oldest first."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for key in sorted(works, key=lambda key: (not works[key].name, key)):
        title = stem = works[key].name or worded(_title(works[key]))
        number = 1
        while title in taken:
            number += 1
            title = f"{stem} ({number})"
        found[key] = title
        taken.add(title)
    return {key: found[key] for key in works}


def _title(work: Work) -> str:
    if work.kind == "program":
        task = _assignment_title(work.settings[ASSIGNMENT]) or work.settings[TASK]
        return _first_line(task) or _function(work.settings[CODE] or "")
    if work.kind == "assignment":
        title = _assignment_title(work.settings.texts.get(DRAFT_NAME, ""))
        return _first_line(title) or msg("Assignment")
    if recipe := work.settings[MADE]:
        generator = GENERATORS[recipe.generator].title
        return msg("{generator}, seed {seed}", generator=generator, seed=recipe.seed)
    return msg("Drawing")


def _assignment_title(packed: str) -> str:
    """Read only its words: making its mazes would take far longer."""
    try:
        values = tomllib.loads(unpacked(packed) or "")
    except (ValueError, RecursionError):
        return ""
    return str(values.get("title") or values.get("text", ""))


def _first_line(text: str) -> str:
    line = text.strip().partition("\n")[0]
    shortened = shorten(line, LONGEST_TITLE, placeholder="…")
    return line[:LONGEST_TITLE] if shortened == "…" else shortened  # it has no spaces


def _function(source: str) -> str:
    names: list[str] = _FUNCTION.findall(source)
    best = [name for name in names if name in _CALLED_BY_US] or names
    return f"{best[0][:LONGEST_TITLE]}()" if best else msg("Program")
