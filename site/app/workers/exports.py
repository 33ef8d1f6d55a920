"""Jobs that turn a maze, or a question's answer, into a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isclose
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from app import words
from app.frames import Question
from app.workers.frames import answer_to
from mazepy.drawing.scene import contents_of
from mazepy.errors import MazeError
from mazepy.formats import Written
from mazepy.formats.enclosure import enclose
from mazepy.maze import Maze
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search import Route, solve
from mazepy.search.replay import Replay

if TYPE_CHECKING:
    from mazepy.drawing.raster import Lettering


@runtime_checkable
class Searches(Protocol):
    """An answer that can be animated."""

    def replays(self) -> Sequence[tuple[str, Replay]]:
        """Return each pane's title and search."""


def maze_file(maze: AnyMaze, format_name: str, walls: str, grid: Maze | None) -> Written:
    from mazepy.formats.writers import write

    return write(maze, format_name, walls, grid)


def with_answer(
    question: Question, format_name: str, walls: str, grid: Maze | None = None
) -> Written:
    """Write the maze with its route or its trails, and say if the route is not the best."""
    from mazepy.formats.writers import write

    item = answer_to(question).item
    written = write(item, format_name, walls, grid)
    caveat = None if isinstance(item, Walk) else _caveat(item)
    return replace(written, lost=(*written.lost, caveat)) if caveat else written


def animation(
    question: Question,
    format_name: str,
    choose_lettering: Callable[[], Lettering | None],
    progress: Callable[[float], None],
) -> Written:
    """Draw the whole playback. A GIF is in English unless there is a lettering for the language."""
    from mazepy.drawing.animation import Animation, check_panes, search_track, walk_track
    from mazepy.drawing.moving import paint_animation

    check_panes(question.maze, len(question.titles))
    answer, tracks = answer_to(question), []
    if isinstance(answer, Searches):
        tracks = [search_track(replay, title) for title, replay in answer.replays()]
    elif isinstance(answer.item, Walk):
        tracks = [walk_track(answer.item)]
    if not tracks:
        raise MazeError(msg("only a built-in solver’s search, or a walk, can be animated"))
    lettering = choose_lettering()
    language = words.worded, words.language.is_right_to_left
    is_translated = lettering or format_name == "svg"
    frames = Animation(contents_of(question.maze), tracks, *(language if is_translated else ()))
    picture = paint_animation(frames, format_name, lettering=lettering, progress=progress)
    return Written(enclose(picture, question.maze))


def _caveat(route: Route[AnyMaze] | AnyMaze) -> str | None:
    if not isinstance(route, Route):
        return msg("the file shows no route: only a solver’s valid route can be saved")
    best = route if route.shortest else solve(route.maze)
    if best.cost is None:
        return msg("the file shows no route, because there is none")
    if route.cost is None:
        return msg("the file shows no route, because this solver found none, though there is one")
    if not isclose(route.cost, best.cost):
        return msg("the route in the file is this solver’s, and is not the best one")
    return None
