"""What a writer is given, a maze, a route or a walk, in the one form that they all draw."""

from collections.abc import Sequence
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import FLOOR, MAX_COST, WALL, Cell, Maze
from mazepy.meeting import Walk, lap_indices
from mazepy.messages import msg
from mazepy.rooms import RoomMaze, check_blocks
from mazepy.search import Route
from mazepy.search.route import route_indices

Item = Maze | Route | Walk
Lines = dict[str, Sequence[int]]  # the flat indices along "route", or along trails "a" and "b"

WALL_COLOUR = "#1f2937"
SHAPE_COLOUR = "#eef2f7"
START_COLOUR = "#0f8a5f"
GOAL_COLOUR = "#d1382f"
MEETING_COLOUR = "#7c3aed"
LINE_COLOURS = {"route": "#2563eb", "a": START_COLOUR, "b": "#b45309"}
# Terrain runs from pale to deep sand, and stays light enough to print as floor.
GROUND_COLOURS = {WALL: WALL_COLOUR, FLOOR: "#ffffff"} | {
    cost: f"#{255 - 2 * cost:02x}{253 - 6 * cost:02x}{240 - 13 * cost:02x}"
    for cost in range(FLOOR + 1, MAX_COST + 1)
}
# What the names of shapes' colours stand for in a file.
COLOURS = {
    "ink": "#000000",
    "muted": "#444444",
    "grid": "#bcbfc3",
    "well": SHAPE_COLOUR,
    "wall": WALL_COLOUR,
    "floor": GROUND_COLOURS[FLOOR],
    "start": START_COLOUR,
    "goal": GOAL_COLOUR,
    "meeting": MEETING_COLOUR,
    "route": LINE_COLOURS["route"],
    "trail-a": LINE_COLOURS["a"],
    "trail-b": LINE_COLOURS["b"],
    **{f"cost-{cost}": GROUND_COLOURS[cost] for cost in range(FLOOR + 1, MAX_COST + 1)},
}


class Scene(NamedTuple):
    maze: Maze
    lines: Lines
    meeting: Cell | None = None


def scene_of(item: object) -> Scene:
    if isinstance(item, Maze):
        return Scene(item, {})
    if isinstance(maze := getattr(item, "maze", item), RoomMaze):
        check_blocks(maze, msg("this drawing"))
    if isinstance(item, Walk):
        return Scene(item.maze, lines_of(item), item.cell)
    if isinstance(item, Route):
        return Scene(item.maze, lines_of(item))
    raise MazeError(
        msg("only a maze, a route or a walk can be written, not {kind}", kind=type(item).__name__)
    )


def lines_of(item: object) -> Lines:
    if isinstance(item, Walk):
        return {"a": lap_indices(item.trail_a), "b": lap_indices(item.trail_b)}
    return {"route": path} if isinstance(item, Route) and (path := route_indices(item)) else {}
