"""A maze laboratory: solve, watch, count and share grid mazes."""

from mazepy.errors import MazeError, MazeWarning
from mazepy.maze import Maze

__all__ = ["Maze", "MazeError", "MazeWarning"]
