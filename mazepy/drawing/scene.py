"""What a file shows, which is a maze with perhaps a route or a walk, and in which colours."""

from collections.abc import Sequence
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import FLOOR, MAX_COST, WALL, Cell, Maze
from mazepy.meeting import Walk, lap_indices
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, Rooms, rooms_of
from mazepy.search import Route
from mazepy.search.route import route_indices

Item = AnyMaze | Route[AnyMaze] | Walk[AnyMaze]
Lines = dict[str, Sequence[int]]  # the places along "route", or along "trail-a" and "trail-b"

WALLS = ("blocks", "thin")
NOT_OF_ROOMS = msg("this maze is not a lattice of rooms, so its walls were drawn as blocks")

# By cell. Terrain runs from pale to deep sand, and stays light enough to print as floor.
GROUND_COLOURS = {WALL: "#1f2937", FLOOR: "#ffffff"} | {
    cost: f"#{255 - 2 * cost:02x}{253 - 6 * cost:02x}{240 - 13 * cost:02x}"
    for cost in range(FLOOR + 1, MAX_COST + 1)
}
# By the name that a shape gives. Our PNG and SVG files are read back by these colours.
COLOURS = {
    "ink": "#000000",
    "muted": "#444444",
    "grid": "#bcbfc3",
    "well": "#eef2f7",
    "wall": GROUND_COLOURS[WALL],
    "floor": GROUND_COLOURS[FLOOR],
    **{f"cost-{cost}": GROUND_COLOURS[cost] for cost in range(FLOOR + 1, MAX_COST + 1)},
    "start": "#0f8a5f",
    "goal": "#d1382f",
    "meeting": "#7c3aed",
    "route": "#2563eb",
    "trail-a": "#0f8a5f",
    "trail-b": "#b45309",
    "frontier": "#fbbf24cc",
    "visited": "#5b9cf547",
    "frontier-far": "#c084fccc",
    "visited-far": "#f472b659",
    "filled": "#7d869a80",
}


class Contents(NamedTuple):
    """A maze, a route or a walk, in the one form that every writer takes."""

    maze: AnyMaze
    lines: Lines
    meeting: Cell | None = None
    rooms: Rooms | None = None  # of a grid that is drawn with thin walls

    @property
    def spots(self) -> dict[str, Cell]:
        """The cells that get a mark."""
        cells = {"start": self.maze.start, "goal": self.maze.goal, "meeting": self.meeting}
        return {name: cell for name, cell in cells.items() if cell}


def contents_of(item: object, rooms: Rooms | None = None) -> Contents:
    if isinstance(item, AnyMaze):
        return Contents(item, {}, None, rooms)
    if isinstance(item, Route):
        places = route_indices(item)
        return Contents(item.maze, {"route": places} if places else {}, None, rooms)
    if isinstance(item, Walk):
        trails: Lines = {"trail-a": lap_indices(item.trail_a), "trail-b": lap_indices(item.trail_b)}
        return Contents(item.maze, trails, item.cell, rooms)
    raise MazeError(
        msg("only a maze, a route or a walk can be written, not {kind}", kind=type(item).__name__)
    )


def rooms_to_draw(maze: AnyMaze, walls: str) -> Rooms | None:
    """Return a grid's rooms if `walls` asks for thin walls and the grid allows them."""
    if not isinstance(walls, str) or walls not in WALLS:
        raise MazeError(msg("walls are 'blocks' or 'thin', not {given}", given=repr(walls)))
    return rooms_of(maze) if walls == "thin" and isinstance(maze, Maze) else None
