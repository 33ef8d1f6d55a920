"""Editing and playback by keyboard, and what a screen reader hears of it."""

from app.editor.edits import with_end
from app.session import Session
from app.show.shot import Picture
from mazepy.maze import Cell, Maze
from mazepy.search.marks import FILLED, FRONTIER, VISITED

LEAP = 10
_MOVES = {
    "arrowup": (-1, 0),
    "arrowdown": (1, 0),
    "arrowleft": (0, -1),
    "arrowright": (0, 1),
    "pageup": (-LEAP, 0),
    "pagedown": (LEAP, 0),
    "home": (0, -LEAP),
    "end": (0, LEAP),
}
_BRUSHES = {"w": "wall", "e": "erase", "t": "terrain"}
_SHAPES = {"f": "free", "l": "line", "r": "rectangle"}
_ENDS = {"s": "start", "g": "goal"}
_STATES = {FRONTIER: "in the frontier", VISITED: "visited", FILLED: "filled in"}


def press_key(session: Session, key: str, *, shift: bool = False) -> str | None:
    """Act on a key, in lower case. Return what to announce, or None if it is not one of ours.

    An empty announcement stands for the cell under the cursor.
    """
    if key in _MOVES:
        _move(session, *_MOVES[key], painting=shift)
    elif key in (" ", "enter"):
        return _apply(session)
    elif key in _ENDS:
        if not session.maze.is_open(session.cursor):
            return f"The {_ENDS[key]} cannot stand on a wall."
        session.edit(with_end(session.history.present, _ENDS[key], session.cursor))
    elif key == "escape":
        session.abandon()
    elif key == "p":
        session.clock.toggle()
        return "Playing." if session.clock.playing else "Paused."
    elif key in (",", "."):
        session.clock.nudge(1 if key == "." else -1)
        return " "  # the step's caption announces itself
    else:
        return _pick_tool(session, key)
    return ""


def lift_shift(session: Session) -> None:
    """End a stroke that was drawn with Shift and the arrows."""
    if session.tool.shape not in ("line", "rectangle"):
        session.release()


def describe(maze: Maze, cell: Cell, picture: Picture) -> str:
    index, cost = cell[0] * maze.cols + cell[1], maze.cost(cell)
    mark = picture.marks[index] if picture.marks else 0
    lanes = picture.lanes[index] if picture.lanes else 0
    facts = [
        "wall" if cost == 0 else "open" if cost == 1 else f"cost {cost}",
        "start" * (cell == maze.start),
        "goal" * (cell == maze.goal),
        "on the route" * (mark >> 4 > 0),
        _STATES.get(mark & 15),
        f"distance {picture.labels[index]}" if index in picture.labels else "",
        "on A’s trail" * (lanes & 15 > 0),
        "on B’s trail" * (lanes >> 4 > 0),
        *(
            f"{name} is here"
            for name, (at, _) in zip("AB", picture.walkers, strict=False)
            if at == cell
        ),
    ]
    return f"Row {cell[0]}, column {cell[1]}: {', '.join(filter(None, facts))}."


def _move(session: Session, down: int, across: int, *, painting: bool) -> None:
    if painting and not session.stroke:
        session.press(session.cursor)
    session.move_cursor(down, across)


def _apply(session: Session) -> str:
    """Mark the cell; or begin or end a line or rectangle."""
    if not session.stroke:
        session.press(session.cursor)
        if session.tool.shape in ("line", "rectangle"):
            return f"{session.tool.shape.title()} begun. Move, then press Space again."
    session.release()
    return ""


def _pick_tool(session: Session, key: str) -> str | None:
    tool = session.tool
    if key in _BRUSHES:
        tool = tool._replace(brush=_BRUSHES[key])
    elif key in _SHAPES:
        tool = tool._replace(shape=_SHAPES[key])
    elif len(key) == 1 and key in "123456789":
        tool = tool._replace(brush="terrain", cost=int(key))
    else:
        return None
    session.tool = tool
    cost = f", cost {tool.cost}" if tool.brush == "terrain" else ""
    return f"{tool.brush.title()} brush{cost}, {tool.shape}."
