"""A maze laboratory: solve, watch, count and share grid mazes.

The names listed here are the whole public interface. The modules below it may change.
"""

from mazepy.autograding import check
from mazepy.counting import Census, count, examples
from mazepy.drawing import notebooks as _notebooks
from mazepy.drawing.notebooks import plot
from mazepy.errors import MazeError, MazeWarning
from mazepy.formats import Reading, dumps, save
from mazepy.formats.animating import animate
from mazepy.formats.collection import load_many, save_many
from mazepy.formats.link import link
from mazepy.generators import generate
from mazepy.guessing import load, loads, read
from mazepy.maze import Maze
from mazepy.meeting import Rule, Trail, Walk, meet
from mazepy.rooms import RoomMaze
from mazepy.search import (
    Measures,
    Route,
    count_routes,
    distances,
    measure,
    search_order,
    solve,
    solve_many,
    to_networkx,
)

__version__ = "1.2.0"

__all__ = [
    "Census",
    "Maze",
    "MazeError",
    "MazeWarning",
    "Measures",
    "Reading",
    "RoomMaze",
    "Route",
    "Rule",
    "Trail",
    "Walk",
    "animate",
    "check",
    "count",
    "count_routes",
    "distances",
    "dumps",
    "examples",
    "generate",
    "link",
    "load",
    "load_many",
    "loads",
    "measure",
    "meet",
    "plot",
    "read",
    "save",
    "save_many",
    "search_order",
    "solve",
    "solve_many",
    "to_networkx",
]

_notebooks.show_in_notebooks()
