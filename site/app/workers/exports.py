"""Jobs that turn a question's answer into a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isclose
from typing import TYPE_CHECKING, Protocol, cast, runtime_checkable

from app.frames import Question
from app.workers.frames import answer_to
from mazepy.drawing.animation.limits import check_panes
from mazepy.errors import MazeError
from mazepy.formats import Written, render
from mazepy.formats.enclosure import enclose
from mazepy.maze import Maze
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import Rooms
from mazepy.search import Route, solve
from mazepy.search.replay import Replay

if TYPE_CHECKING:
    from mazepy.drawing.animation.lettering import Lettering


@runtime_checkable
class Searches(Protocol):
    """An answer that can be animated."""

    def replays(self) -> Sequence[tuple[str, Replay]]:
        """Return each pane's title and search."""


def with_answer(question: Question, format_name: str, walls: str) -> Written:
    """Write the maze with its route or its trails, and own up to a route that is not the best."""
    item = cast("Route | Walk | Maze", answer_to(question).item)
    written = render(item, format_name, walls=walls)
    caveat = None if isinstance(item, Walk) else _caveat(item)
    return replace(written, lost=(*written.lost, caveat)) if caveat else written


def animation(
    question: Question,
    format_name: str,
    rooms: Rooms | None,
    choose_lettering: Callable[[], Lettering],
    progress: Callable[[float], None],
) -> Written:
    """Draw the whole playback. This needs NumPy."""
    from mazepy.drawing.animation import playbacks, rendering

    check_panes(question.maze, len(question.titles))
    answer, panes = answer_to(question), list[playbacks.Playback]()
    if isinstance(answer, Searches):
        panes += [playbacks.SearchPlayback(replay, title) for title, replay in answer.replays()]
    elif isinstance(answer.item, Walk):
        panes.append(playbacks.WalkPlayback(answer.item))
    if not panes:
        raise MazeError(msg("only a built-in solver’s search, or a walk, can be animated"))
    lettering = choose_lettering()
    picture = rendering.render(panes, format_name, rooms, lettering=lettering, progress=progress)
    return Written(enclose(picture, question.maze))


def _caveat(route: Route | Maze) -> str | None:
    if isinstance(route, Maze):
        return msg("the file shows no route: only a solver’s valid route can be saved")
    best = route if route.shortest else solve(route.maze)
    if best.cost is None:
        return msg("the file shows no route, because there is none")
    if route.cost is None:
        return msg("the file shows no route, because this solver found none, though there is one")
    if not isclose(route.cost, best.cost):
        return msg("the route in the file is this solver’s, and is not the best one")
    return None
