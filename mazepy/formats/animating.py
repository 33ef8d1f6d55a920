"""`mazepy.animate`: checks what is asked for, and saves the animation."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, cast

from mazepy.drawing.scene import NOT_OF_ROOMS, contents_of, rooms_to_draw
from mazepy.errors import MazeError, MazeWarning, check_callback
from mazepy.files import check_path, check_writable, write_atomically
from mazepy.formats.enclosure import enclose
from mazepy.maze import Maze
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search import SOLVERS
from mazepy.search.solving import Algorithm, choose

if TYPE_CHECKING:
    from mazepy.drawing.animation import Track

MOST_SECONDS = 120


def animate(
    item: AnyMaze | Walk[AnyMaze],
    path: str | os.PathLike[str],
    algorithm: Algorithm | Sequence[Algorithm] = None,
    *,
    step: int | None = None,
    seconds: float = 8,
    walls: str = "blocks",
    progress: Callable[[float], object] | None = None,
) -> None:
    """Save a search of a maze, a race between a list of solvers, or a walk, as a .gif or an .svg.

    It plays for about `seconds`, and repeats. With `step`, the file shows that step alone, and
    may be a .png. `progress` is called with the share that is done.
    """
    from mazepy.drawing.animation import Animation
    from mazepy.drawing.moving import paint_animation

    format = format_of(path, step)
    check_callback(progress)
    if not (isinstance(seconds, Real) and 0 < float(seconds) <= MOST_SECONDS):
        raise MazeError(
            msg(
                "an animation lasts more than 0 and up to {limit} seconds, not {given}",
                limit=MOST_SECONDS,
                given=repr(seconds),
            )
        )
    if not isinstance(item, Maze | RoomMaze | Walk):
        raise MazeError(
            msg(
                "animate takes a maze and its solvers' names, or a walk; not {kind}",
                kind=type(item).__name__,
            )
        )
    maze = item.maze if isinstance(item, Walk) else item
    rooms = rooms_to_draw(maze, walls)
    tracks = _tracks(item, algorithm)
    animation, step = (
        Animation(contents_of(maze, rooms), tracks),
        None if step is None else int(step),
    )
    data = paint_animation(animation, format, step=step, seconds=seconds, progress=progress)
    if walls == "thin" and rooms is None and isinstance(maze, Maze):
        warnings.warn(NOT_OF_ROOMS, MazeWarning, stacklevel=2)
    write_atomically(path, enclose(data, maze))


def format_of(path: str | os.PathLike[str], step: int | None) -> str:
    """Return the format that a file's extension stands for, or refuse the file."""
    if step is not None and not (isinstance(step, Integral) and step >= 0):
        raise MazeError(msg("a step is a whole number from 0, not {given}", given=repr(step)))
    format = check_path(path).suffix.lower()[1:]
    if format not in ("gif", "svg") and (format != "png" or step is None):
        raise MazeError(
            msg(
                "end {file} in .gif or .svg; a picture of one step may end in .png too",
                file=os.fspath(path),
            )
        )
    check_writable(path)
    return format


def _tracks(
    item: AnyMaze | Walk[AnyMaze], algorithm: Algorithm | Sequence[Algorithm]
) -> list[Track]:
    from mazepy.drawing.animation import check_panes, search_track, walk_track
    from mazepy.search.replay import replay

    if isinstance(item, Walk):
        if algorithm is not None:
            raise MazeError(msg("a walk has no solver"))
        check_panes(item.maze, 1)
        return [walk_track(item)]
    is_race = isinstance(algorithm, Sequence) and not isinstance(algorithm, str)
    solvers = cast("Sequence[Algorithm]", algorithm if is_race else [algorithm])
    check_panes(item, len(solvers))
    for solver in solvers:
        choose(item, solver)  # refuse a wrong name before any solving
    replays = [replay(item, solver) for solver in solvers]
    names = [each.route.algorithm for each in replays]
    titles = [SOLVERS[name].title if name in SOLVERS else name for name in names]
    return list(map(search_track, replays, titles))
