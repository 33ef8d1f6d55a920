"""Putting a failing maze on the board for a while, in place of the user's own.

The user's maze waits in a setting, so that undo and a reload keep the two together.
"""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from app.state.session import SIZE_FIELDS, Session
from app.state.settings import DISPLACED, Settings
from app.state.walls import WALLS
from mazepy.errors import MazeError
from mazepy.formats import link
from mazepy.maze import Maze

_LONGEST = 500_000  # characters that a setting can hold; a larger maze comes back by undo alone


class Displaced(NamedTuple):
    maze: Maze
    walls: str


def displaced(session: Session) -> Displaced | None:
    """Return the user's maze, if the counterexample that took its place is still on the board."""
    return _read(text, session.drawing.maze) if (text := session.settings[DISPLACED]) else None


def show(session: Session, maze: Maze) -> None:
    """However many follow one another, they are one undo step. A program counts cells, so the
    walls are blocks.
    """
    own = displaced(session) or Displaced(session.drawing.maze, session.settings[WALLS])
    if displaced(session) and session.history.past:
        session.undo()
    text = f"{_checksum(maze)}.{own.walls}.{link.encode_maze(own.maze)}"
    settings = session.settings.changed(DISPLACED, text if len(text) <= _LONGEST else "")
    session.open(maze, _in_blocks(settings), is_kept=False)
    sizes = str(own.maze.rows), str(own.maze.cols)
    session.fields.update(zip(SIZE_FIELDS, sizes, strict=True))  # for Generate


def restore(session: Session) -> None:
    if own := displaced(session):
        earlier = (step.drawing for step in reversed(session.history.past))
        recipe = next((each.recipe for each in earlier if each.maze == own.maze), None)
        settings = session.settings.changed(DISPLACED, "").changed(WALLS, own.walls)
        session.open(own.maze, settings, recipe=recipe)


def _in_blocks(settings: Settings) -> Settings:
    return settings.changed(WALLS, WALLS.default) if settings[WALLS] == "thin" else settings


def _checksum(maze: Maze) -> str:
    return f"{crc32(repr((maze.cols, maze.start, maze.goal)).encode(), crc32(maze.cells)):08x}"


@lru_cache(maxsize=1)
def _read(text: str, on_the_board: Maze) -> Displaced | None:
    checksum, walls, encoded = (*text.split(".", 2), "", "")[:3]
    if checksum != _checksum(on_the_board):
        return None
    try:
        return Displaced(link.decode(link.seal(encoded, {})).maze, WALLS.parse(walls) or "")
    except MazeError:
        return None
