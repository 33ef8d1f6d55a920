"""The Code view's settings: with them, an assignment or an answer is one link."""

from functools import lru_cache

from app.state.settings import CODE_NAME, Setting, flag, one_of
from app.views.solve.choices import RIVALS
from mazepy.formats.link import pack_text, unpack_text


@lru_cache(maxsize=4)
def packed(text: str | None) -> str:
    return pack_text(text or "")


@lru_cache(maxsize=4)
def unpacked(spelling: str) -> str | None:
    text = unpack_text(spelling)
    return text and text.replace("\r\n", "\n").replace("\r", "\n")  # as the editor has it


def _parse_rivals(text: str) -> tuple[str, ...] | None:
    return RIVALS.parse(text) or None


CODE: Setting[str | None] = Setting(CODE_NAME, None, unpacked, packed)
TASK: Setting[str] = Setting("task", "", unpacked, packed)
ROLE = one_of("role", ("alone", "a", "b", "both"), "alone")
AGAINST: Setting[tuple[str, ...]] = Setting(
    "against", ("bfs", "astar", "dfs"), _parse_rivals, ".".join
)
# What Check asks for, by the id of its box.
CHECK_FLAGS = {name: flag(name) for name in ("terrain", "diagonals", "anyroute", "small")}
