"""The mazes that come with the page.

tower-50x9.txt is the worked example of Symbol's shortest-path exercise (2010), and
meeting-4x4.txt that of chenxy's write-up of Toshikatsu Masui's meeting puzzle (2021).
"""

from pkgutil import get_data
from typing import NamedTuple

from app.settings import Settings
from mazepy.formats import loads
from mazepy.maze import Maze

_MEET = Settings(view="meet")


class Example(NamedTuple):
    title: str
    settings: Settings


# By file name. The page opens on the first.
EXAMPLES = {
    "tower-50x9": Example("The tower (Symbol, 2010)", Settings()),
    "trap": Example("A trap for greedy search", Settings(solver="greedy", rivals=("bfs", "astar"))),
    "marsh": Example("A marsh to go round", Settings(solver="dijkstra")),
    "meeting-4x4": Example("The walkers meet (chenxy, 2021)", _MEET),
    "miss": Example("The walkers miss", _MEET),
    "loop": Example("The walkers loop for ever", _MEET),
    "blocked": Example("The maze is blocked", _MEET),
}


def open_example(name: str) -> tuple[Maze, Settings]:
    return loads(get_data(__name__, f"{name}.txt") or b""), EXAMPLES[name].settings
