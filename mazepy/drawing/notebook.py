"""Lets a notebook draw mazes, routes and walks, though their classes know nothing of drawing."""

from mazepy.maze import Maze
from mazepy.meeting import Walk
from mazepy.rooms import RoomMaze
from mazepy.search import Route


def register() -> None:
    """Give each class the method that Jupyter looks for."""
    for kind in (Maze, RoomMaze, Route, Walk):
        kind._repr_svg_ = _repr_svg  # type: ignore[union-attr]


def _repr_svg(item: object) -> str | None:
    from mazepy.drawing.svg import notebook_svg

    return notebook_svg(item)
