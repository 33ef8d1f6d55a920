"""The Code view's settings: with them, an assignment or an answer is one link."""

import json
import re
from functools import lru_cache

from app.state.session import Session
from app.state.settings import CODE_NAME, Setting, one_of
from app.views.solve.choices import RIVALS
from mazepy.formats.link import pack_text, unpack_text

MAIN_FILE = "Main.py"
FILE_NAME = re.compile(r"[^./\\\0][^/\\\0]{0,59}")


@lru_cache(maxsize=8)
def packed(text: str | None) -> str:
    return pack_text(text or "")


@lru_cache(maxsize=8)
def unpacked(spelling: str) -> str | None:
    text = unpack_text(spelling)
    return text and text.replace("\r\n", "\n").replace("\r", "\n")  # as the editor has it


def as_json(texts: dict[str, str]) -> str:
    return json.dumps(texts, ensure_ascii=False, sort_keys=True)


@lru_cache(maxsize=4)
def _parse_texts(spelling: str) -> dict[str, str] | None:
    """Read a JSON object of texts, whose names could all be those of files."""
    text = unpack_text(spelling) or ""
    if re.search(r"[\[{]", re.sub(r'"(?:[^"\\]|\\.)*+"', "", text).strip()[1:]):
        return None  # under Pyodide, `json` crashes on deep nesting
    try:
        pairs = json.loads(text).items()
    except (ValueError, AttributeError):
        return None
    return {name: each for name, each in pairs if FILE_NAME.fullmatch(name) and type(each) is str}


def _texts(name: str) -> Setting[dict[str, str]]:
    return Setting(name, {}, _parse_texts, lambda texts: packed(as_json(texts)))


def _parse_rivals(text: str) -> tuple[str, ...] | None:
    return RIVALS.parse(text) or None


CODE: Setting[str | None] = Setting(CODE_NAME, None, unpacked, packed)
TASK: Setting[str] = Setting("task", "", unpacked, packed)
STATED = _texts("convention")  # the parts of it that the user has chosen
FILES = _texts("files")  # helper modules and data, by name
OTHER_MOUSE = _texts("othermouse")  # to race against: its files, with its source as MAIN_FILE
ASSIGNMENT: Setting[str] = Setting("assignment", "", str)  # see mazepy/assignments/file.py
ROLE = one_of("role", ("alone", "a", "b", "both"), "alone")
AGAINST: Setting[tuple[str, ...]] = Setting(
    "against", ("bfs", "astar", "dfs"), _parse_rivals, ".".join
)


def begin_program(session: Session, source: str, files: dict[str, str] | None = None) -> None:
    """Put another program in the editor, without what belonged to the last one."""
    settings = session.settings.changed(STATED, {}).changed(FILES, files or {})
    session.settings = settings.changed(CODE, source)
