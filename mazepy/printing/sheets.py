"""What is on a worksheet and on its key: the words, the picture and the QR code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from mazepy import narration
from mazepy.drawing.figures import MOST_NUMBERED_CELLS, figure_of
from mazepy.drawing.scene import contents_of, rooms_to_draw
from mazepy.drawing.shapes import Figure
from mazepy.formats.link import link
from mazepy.maze import Maze, has_terrain
from mazepy.meeting import SETTINGS, Rule, meet
from mazepy.messages import msg, paragraph, plural, sentence
from mazepy.rooms import AnyMaze, RoomMaze, Rooms, moves, rooms_of
from mazepy.search import Route, route_reason, solve
from mazepy.walker import A_HEADINGS, B_HEADINGS, first_heading

_SHORTEST_WAY = msg("Find the shortest way from S to G.")
_FACING = (msg("up"), msg("right"), msg("down"), msg("left"))
_QR_MASK = 2  # any of the eight is valid, and trying them all takes ten times as long
_LONGEST_QR_LINK = 1100  # bytes; more would not fit on a sheet in squares that a phone can read


class QrSquares(NamedTuple):
    side: int  # in squares
    path: str  # SVG path data for the dark ones


class PaperSheet(NamedTuple):
    """One maze on paper: a pupil's sheet, or its key."""

    title: str
    text: str
    figure: Figure
    is_key: bool = False
    legend: Sequence[tuple[str, str]] = ()  # the name of a line or a mark, and what it shows
    code: QrSquares | None = None
    origin: str = ""  # how to make the maze again


class Exercise(NamedTuple):
    """A maze to set. With a `rule` the task is the walkers', and otherwise to find the route."""

    maze: AnyMaze
    walls: str = "thin"
    rule: Rule | None = None
    number: int | None = None
    link: str = ""
    origin: str = ""


def play_link(maze: AnyMaze, base: str, walls: str = "thin", *, fog: bool = False) -> str:
    """Return the link that opens a maze for playing, with its answer hidden."""
    settings = {"view": "play"}
    if walls == "thin" and isinstance(maze, Maze):
        settings["walls"] = "thin"
    if fog:
        settings["fog"] = "1"
    return link(maze, base, settings=settings)


def worksheet(task: Exercise) -> PaperSheet:
    """Set the task. Nothing of the answer is on this sheet."""
    maze = task.maze
    text = _route_task(maze) if task.rule is None else _walk_task(maze, task.rule)
    title = msg("Maze") if task.number is None else msg("Maze {number}", number=task.number)
    return PaperSheet(title, text, _figure(maze, task), code=qr_code(task.link), origin=task.origin)


def key(task: Exercise) -> PaperSheet:
    """Give the answer: always a best route, whichever solver is on show."""
    title = (
        msg("Answer key")
        if task.number is None
        else msg("Answer key to maze {number}", number=task.number)
    )
    if task.rule is None:
        route = solve(task.maze)
        return PaperSheet(title, _route_answer(route, task), _figure(route, task), is_key=True)
    walk = meet(task.maze, rule=task.rule)
    headline, detail = narration.outcome(walk)
    legend = [("trail-a", msg("A's trail, from S")), ("trail-b", msg("B's trail, from G"))]
    if walk.cell:
        legend.append(("meeting", msg("Where they meet")))
    text = paragraph(sentence(headline), detail)
    return PaperSheet(title, text, _figure(walk, task), is_key=True, legend=legend)


def _rooms(task: Exercise) -> Rooms | None:
    """Walkers' steps and costs are counted by the cell, which only blocks show."""
    if task.rule is not None or isinstance(task.maze, RoomMaze) or has_terrain(task.maze):
        return None
    return rooms_to_draw(task.maze, task.walls)


def _figure(item: object, task: Exercise) -> Figure:
    return figure_of(contents_of(item, _rooms(task)), is_for_pencil=True)


def _route_task(maze: AnyMaze) -> str:
    if isinstance(maze, RoomMaze):
        return _SHORTEST_WAY
    sentences = []
    if not has_terrain(maze):
        sentences.append(_SHORTEST_WAY)
    elif len(maze.cells) <= MOST_NUMBERED_CELLS:
        sentences.append(
            msg(
                "Find the cheapest way from S to G. A step onto a numbered square costs that "
                "number, and any other step costs 1."
            )
        )
    else:
        sentences.append(
            msg(
                "Find the cheapest way from S to G. A step onto a white square costs 1, and onto "
                "a shaded one from 2, for the palest, to 9."
            )
        )
    if maze.diagonal and rooms_of(maze) is None:
        sentences.append(
            msg(
                "You may step diagonally, but not past the corner of a wall. A diagonal step "
                "counts as 1.41 straight ones."
            )
        )
    return paragraph(*sentences)


def _route_answer(route: Route[AnyMaze], task: Exercise) -> str:
    maze = route.maze
    if route.steps is None:
        return msg("There is no way from S to G: {reason}.", reason=route_reason(route))
    if isinstance(maze, RoomMaze):
        between_rooms: int | None = route.steps
    elif has_terrain(maze):
        return msg("The cheapest way: {length}.", length=narration.route_length(route))
    else:
        between_rooms = moves(maze, route.steps) if _rooms(task) else None
    if between_rooms is None:
        return msg("The shortest way: {length}.", length=narration.route_length(route))
    length = plural("{count:,} move", "{count:,} moves", between_rooms)
    return msg("The shortest way: {length}.", length=length)


def _walk_task(maze: AnyMaze, rule: Rule) -> str:
    if isinstance(maze, RoomMaze):
        setting_off = msg(
            "Walker A starts at S, and walker B at G, each with its hand on an outer wall if "
            "there is one. They move together, one room a step."
        )
    else:
        setting_off = msg(
            "Walker A starts at S, facing {a}, and walker B at G, facing {b}. "
            "They move together, one square a step.",
            a=_FACING[first_heading(maze, maze.start, rule.hands[0], A_HEADINGS)],
            b=_FACING[first_heading(maze, maze.goal, rule.hands[1], B_HEADINGS)],
        )
    return paragraph(
        setting_off,
        *(narration.setting(name, getattr(rule, name)) for name in SETTINGS),
        msg("Do they meet? If so, where, and on which step?"),
    )


def leads_elsewhere(link: str) -> bool:
    """Tell whether a link names another computer than the one that opens it, as a phone needs."""
    try:
        parts = urlsplit(link if "//" in link or link.startswith("file:") else f"//{link}")
    except ValueError:
        return False
    host = (parts.hostname or "").removesuffix(".")
    if parts.scheme == "file" or not host or host.rpartition(".")[2] == "localhost":
        return False
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:  # it is a name
        return True
    return not (address.is_loopback or address.is_unspecified)


def qr_code(link: str) -> QrSquares | None:
    """Return the link's code, or None if it is too long or a phone could not open it."""
    data = link.encode()
    if len(data) > _LONGEST_QR_LINK or not leads_elsewhere(link):
        return None
    from qrcodegen import QrCode, QrSegment  # type: ignore[import-untyped]

    code = QrCode.encode_segments([QrSegment.make_bytes(data)], QrCode.Ecc.LOW, mask=_QR_MASK)
    side = code.get_size()
    rows = (bytes(code.get_module(x, y) for x in range(side)) for y in range(side))
    path = "".join(
        f"M{first} {y}H{end}v1H{first}z"
        for y, row in enumerate(rows)
        for first, end in map(re.Match.span, re.finditer(b"\1+", row))
    )
    return QrSquares(side, path)
