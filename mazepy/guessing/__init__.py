"""Reading a maze from a file whose format and symbols have to be worked out.

    bytes -> text or pixels -> candidate tables of symbols -> legends -> one decision -> Maze

What the user states replaces that part of the guess. The steps are imported when first needed.
"""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from mazepy.errors import MazeError, MazeWarning
from mazepy.formats import Reading, check_length, fetch
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms.maze import AnyMaze, needs_blocks, with_ends

__all__ = ["load", "loads", "read"]


def load(
    path: str | os.PathLike[str],
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    invert: bool = False,
    swap_ends: bool = False,
    format: str | None = None,
    legend: Mapping[Any, Any] | None = None,
) -> AnyMaze:
    """Read a maze file of any supported kind, or a share link. Each guess is a MazeWarning."""
    return _warned(_read(fetch(path), start, goal, invert, swap_ends, format, legend))


def loads(
    text: str | bytes,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    invert: bool = False,
    swap_ends: bool = False,
    format: str | None = None,
    legend: Mapping[Any, Any] | None = None,
) -> AnyMaze:
    """Read a maze from a file's content, or from a share link. Each guess is a MazeWarning."""
    return _warned(_read(text, start, goal, invert, swap_ends, format, legend))


def read(
    data: str | bytes,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    invert: bool = False,
    swap_ends: bool = False,
    format: str | None = None,
    legend: Mapping[Any, Any] | None = None,
) -> Reading[AnyMaze]:
    """Read a maze, and report what was assumed.

    `start` and `goal` replace the file's ends, and `swap_ends` exchanges the file's own.
    `invert` swaps walls and floor. `format` names the format. `legend` gives "wall", "floor",
    "start", "goal" or a cost a symbol, or several.
    """
    return _read(data, start, goal, invert, swap_ends, format, legend)


def _read(
    data: str | bytes,
    start: Cell | None,
    goal: Cell | None,
    invert: bool,
    swap_ends: bool,
    format: str | None,
    legend: Mapping[Any, Any] | None,
) -> Reading[AnyMaze]:
    from mazepy.guessing.content import rooms_in, source_of
    from mazepy.guessing.decision import answer
    from mazepy.guessing.request import request_of

    request = request_of(format, legend, start=start, goal=goal, invert=invert, swap_ends=swap_ends)
    if not isinstance(data, str | bytes | bytearray):
        kind = type(data).__name__
        raise MazeError(msg("a maze is read from text or bytes, not from {kind}", kind=kind))
    check_length(len(data))
    source = source_of(data if isinstance(data, str) else bytes(data))
    if rooms := rooms_in(source):
        maze = rooms.maze
        if invert or legend:
            raise needs_blocks("invert" if invert else "legend", maze.tiling)
        maze = with_ends(maze, maze.goal, maze.start) if swap_ends else maze
        return Reading(with_ends(maze, start, goal), str(rooms.format))
    found = answer(source, request)
    notes, doubts = (tuple(map(str, texts)) for texts in (found.notes, found.warnings))
    return Reading(found.maze, str(found.format), notes, doubts, found.legend)


def _warned(reading: Reading[AnyMaze]) -> AnyMaze:
    for warning in reading.warnings:
        warnings.warn(warning, MazeWarning, stacklevel=3)
    return reading.maze
