"""What each key does on the board, and the cursor that the keys move."""

from collections.abc import Iterator
from typing import NamedTuple

from app.editor.edits import with_end, with_walls
from app.state.session import Session
from mazepy.drawing.geometry import along, move_to, tiling_for
from mazepy.drawing.layers import ring
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Path, Shape
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze

LEAP = 10
ZOOM_STEP = 1.5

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
_ZOOMS = {"+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP}
_STEPS = {",": -1, ".": 1}
_BRUSHES = {"w": "wall", "e": "erase", "t": "terrain"}
_SHAPES = {"f": "free", "l": "line", "r": "rectangle"}
_ENDS = {"s": "start", "g": "goal"}
_TWO_PRESSES = ("line", "rectangle")
_SHAPE_NAMES = {
    "free": msg("freehand"),
    "line": msg("line"),
    "rectangle": msg("rectangle"),
    "pan": msg("moving the view"),
}
_PUNCTUATION = {"Comma": ",", "Period": ".", "Slash": "/", "Minus": "-", "Equal": "="}
_HEBREW_W = ("'", "KeyW")  # ASCII, unlike that layout's other letter keys


class Cursor(NamedTuple):
    """A layer: the cell that the keys edit; in a room, also the wall."""

    cell: Cell
    side: int

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        yield ring(pane, self.cell, "floor", 6)
        yield ring(pane, self.cell, "cursor", 3)
        if isinstance(maze, RoomMaze):
            sides, centre = maze.tiling.outline(self.cell), maze.tiling.centre(self.cell)
            wall = move_to(centre) + along([sides[self.side % len(sides)]], centre)
            yield Path(wall, "cursor", 7 * pane.pixel, dashes=(0.001, 0.2), is_cover=True)

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if isinstance(maze, RoomMaze) and (beyond := self.beyond(maze)) in maze.tiling:
            yield msg("facing {room}", room=beyond)

    def beyond(self, maze: RoomMaze) -> Cell:
        around = maze.tiling.around(self.cell)
        return around[self.side % len(around)]


def name_of(key: str, code: str) -> str:
    """Return a key's name in lower case; on a keyboard of another script, its US English one."""
    is_composing = key == "Process"  # an input method has taken the key
    if key.isascii() and not is_composing and (key, code) != _HEBREW_W:
        return key.lower()
    if code.startswith(("Key", "Digit")):
        return code[-1].lower()
    return _PUNCTUATION.get(code, key.lower())


def press_watching_key(session: Session, key: str) -> bool:
    """Act on a key, in lower case, that zooms or plays. Tell whether it is one of those."""
    if key in _ZOOMS:
        session.zoom(_ZOOMS[key])
    elif key == "0":
        session.fit()
    elif key == "p":
        session.toggle_playback()
        session.announcement = msg("Playing.") if session.clock.playing else msg("Paused.")
    elif key in _STEPS:
        session.step(_STEPS[key])
    else:
        return False
    return True


def press_editing_key(session: Session, key: str, *, shift: bool = False) -> bool:
    """Act on a key, in lower case, that draws. Tell whether it is one of those."""
    announcement = ""
    if key in _MOVES:
        _move(session, *_MOVES[key], draws=shift)
    elif key == "n" and isinstance(session.maze, RoomMaze):
        session.cursor_side += 1
    elif key in (" ", "enter"):
        announcement = _mark(session)
    elif key in _ENDS:
        if not session.maze.is_open(session.cursor):
            announcement = msg("An end cannot stand on a wall.")
        session.edit(with_end(session.drawing.maze, _ENDS[key], session.cursor))
    elif key == "escape":
        session.abandon()
    else:
        return _pick_tool(session, key)
    session.announcement, session.shows_cursor = announcement, True
    session.viewport = session.panes[0].revealing(session.cursor)
    return True


def lift_shift(session: Session) -> None:
    """End a stroke that was drawn with Shift and the arrows."""
    if session.shows_cursor and session.tool.shape not in _TWO_PRESSES:
        session.release()


def _move(session: Session, down: int, across: int, *, draws: bool) -> None:
    """In a maze of rooms, the brush acts on the wall that the cursor steps over."""
    maze, cell = session.maze, session.cursor
    if draws and not session.stroke and not isinstance(maze, RoomMaze):
        session.press(tiling_for(maze).centre(cell))
    session.move_cursor(down, across)
    if draws and isinstance(maze, RoomMaze) and session.cursor in maze.tiling.around(cell):
        wall = cell, session.cursor
        session.edit(with_walls(maze, [wall], is_open=session.tool.brush == "erase"))


def _mark(session: Session) -> str:
    """Mark the cell, or the chosen wall of a room; or begin or end a line or rectangle."""
    if isinstance(maze := session.maze, RoomMaze):
        room, beyond = session.cursor, Cursor(session.cursor, session.cursor_side).beyond(maze)
        is_open = session.tool.brush == "erase" or beyond not in maze.neighbors(room)
        session.edit(with_walls(maze, [(room, beyond)], is_open=is_open))
    elif not session.stroke:
        session.press(tiling_for(maze).centre(session.cursor))
        if session.tool.shape in _TWO_PRESSES:
            return msg("Begun. Move, then press Space again.")
    session.release()
    return ""


def _pick_tool(session: Session, key: str) -> bool:
    tool = session.tool
    if key in _BRUSHES:
        tool = tool._replace(brush=_BRUSHES[key])
    elif key in _SHAPES:
        tool = tool._replace(shape=_SHAPES[key])
    elif len(key) == 1 and key in "123456789":
        tool = tool._replace(brush="terrain", cost=int(key))
    else:
        return False
    shape = _SHAPE_NAMES[tool.shape]
    session.pick(tool)
    session.announcement = {
        "wall": msg("Wall brush, {shape}.", shape=shape),
        "erase": msg("Eraser, {shape}.", shape=shape),
        "terrain": msg("Terrain brush, cost {cost}, {shape}.", cost=tool.cost, shape=shape),
    }[tool.brush]
    return True
