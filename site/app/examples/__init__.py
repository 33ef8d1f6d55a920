"""The mazes that come with the page.

tower-50x9.txt is the worked example of Symbol's shortest-path exercise (2010), and
meeting-4x4.txt that of chenxy's write-up of Toshikatsu Masui's meeting puzzle (2021).
"""

from functools import cache
from pkgutil import get_data
from typing import NamedTuple

from app.state.settings import Settings
from mazepy.maze import Maze, of_drawing
from mazepy.messages import msg

_MEET = Settings({"view": "meet"})


class Example(NamedTuple):
    title: str
    settings: Settings


# By file name.
EXAMPLES = {
    "tower-50x9": Example(msg("The tower (Symbol, 2010)"), Settings()),
    "trap": Example(
        msg("A trap for greedy search"), Settings({"solver": "greedy", "rivals": "bfs.astar"})
    ),
    "marsh": Example(msg("A marsh to go round"), Settings({"solver": "dijkstra"})),
    "meeting-4x4": Example(msg("The walkers meet (chenxy, 2021)"), _MEET),
    "miss": Example(msg("The walkers miss"), _MEET),
    "passing": Example(msg("The walkers pass through each other"), _MEET),
    "loop": Example(msg("The walkers loop for ever"), _MEET),
    "blocked": Example(msg("The maze is blocked"), _MEET),
}


@cache
def example_maze(name: str) -> Maze:
    """Read an example. They are all in one plain form, so the readers need not be loaded."""
    return of_drawing((get_data(__name__, f"{name}.txt") or b"").decode().split())
