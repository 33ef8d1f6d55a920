"""The floor and the walls of a maze of rooms. A wall runs through the middle of its cells."""

from collections.abc import Iterator
from functools import lru_cache

from app.editor.viewport import Pane, Window
from mazepy.drawing.shapes import Path
from mazepy.drawing.thin.ink import Plan, floor_path, has_solid_rooms, wall_path
from mazepy.maze import Maze
from mazepy.rooms import Rooms, plan

MOST_THIN_CELLS = 50_000  # in view; past this a cell is so small that a block is a thin wall
THICKEST_WALL = 4  # CSS pixels


def shows_thin_walls(pane: Pane) -> bool:
    return pane.rooms is not None and pane.window.area <= MOST_THIN_CELLS


def thin_ground(maze: Maze, pane: Pane) -> Iterator[Path]:
    """Yield the floor, then the walls. A shape's floor is tinted, to tell it from its holes."""
    if pane.rooms:
        floor, walls, is_shaped = _paths(maze, pane.rooms, pane.window)
        yield Path(floor, "well" if is_shaped else "floor", is_floor=True)
        yield wall_stroke(walls, pane)


def wall_stroke(data: str, pane: Pane) -> Path:
    """Stroke walls with a whole number of pixels, placed so that their edges are sharp."""
    width = max(int(min(pane.cell / 5, THICKEST_WALL * pane.ratio)), 1)
    shift = (pane.cell + width) % 2 / 2
    return Path(data, "wall", width / pane.cell, shift / pane.cell, cap="square")


def part_in_view(lines: Plan, rooms: Rooms, window: Window) -> tuple[Plan, int, int]:
    """Cut a plan down to the rooms in or next to a window; also give its column and row."""
    top, left = (max(each.start - 2, 0) & ~1 for each in window)
    bottom, right = (each.stop + 4 | 1 for each in window)
    part = [line[left:right] for line in lines[top:bottom]]
    return part, left + rooms.left - 1, top + rooms.top - 1


@lru_cache(maxsize=1)
def _plan(maze: Maze, rooms: Rooms) -> tuple[Plan, bool]:
    lines = plan(maze, rooms)
    return lines, has_solid_rooms(lines)


@lru_cache(maxsize=2)
def _paths(maze: Maze, rooms: Rooms, window: Window) -> tuple[str, str, bool]:
    lines, is_shaped = _plan(maze, rooms)
    part = part_in_view(lines, rooms, window)
    # A canvas draws no segment of length 0.
    return floor_path(*part), wall_path(*part).replace("h0", "h.001"), is_shaped
