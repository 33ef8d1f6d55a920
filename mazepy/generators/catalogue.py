"""The generators by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from mazepy.generators.grid import MutableGrid
from mazepy.generators.lattice import carved
from mazepy.generators.meeting import meeting_maze
from mazepy.generators.options import Options
from mazepy.generators.perfect import growing, joining, rectangular, wandering
from mazepy.generators.scattered import caves, random_fill
from mazepy.messages import msg


@dataclass(frozen=True, slots=True)
class Generator:
    """A way to make mazes, and what to tell a learner about it."""

    title: str
    summary: str
    make: Callable[[int, int, Options], MutableGrid] = field(repr=False)
    fills_shapes: bool = True  # and makes a lattice of rooms
    needs_squares: bool = False  # of the tilings, it can fill only that one


def _braided(rows: int, cols: int, options: Options) -> MutableGrid:
    """Open half of a backtracker maze's dead ends, and the share `braid` of the other half."""
    return carved(growing.backtracker, rows, cols, options._replace(braid=(1 + options.braid) / 2))


GENERATORS = {
    "backtracker": Generator(
        msg("Backtracker"),
        msg(
            "It tunnels at random, and backs up only when it is stuck. "
            "The passages are long and winding, with few dead ends."
        ),
        partial(carved, growing.backtracker),
    ),
    "prim": Generator(
        msg("Prim"),
        msg(
            "It grows from one room, each time through a random wall at its edge. "
            "Passages fan out from there, with many short dead ends."
        ),
        partial(carved, growing.prim),
    ),
    "kruskal": Generator(
        msg("Kruskal"),
        msg(
            "It visits the walls in random order, and opens each one whose two sides are not "
            "joined yet. The maze forms everywhere at once, with many short dead ends."
        ),
        partial(carved, joining.kruskal),
    ),
    "wilson": Generator(
        msg("Wilson"),
        msg(
            "It wanders from a new room until it hits the maze, and carves that walk without its "
            "loops. Every possible maze is equally likely."
        ),
        partial(carved, wandering.wilson),
    ),
    "division": Generator(
        msg("Recursive division"),
        msg(
            "It splits the space with a wall that has one door, then does the same to both halves. "
            "The result has long straight walls, and boxes within boxes."
        ),
        partial(carved, rectangular.division),
        needs_squares=True,
    ),
    "eller": Generator(
        msg("Eller"),
        msg(
            "It builds one row at a time, and remembers only which rooms of that row are joined. "
            "The last row joins whatever is still apart."
        ),
        partial(carved, rectangular.eller),
    ),
    "caves": Generator(
        msg("Caves"),
        msg(
            "It scatters walls, then lets each cell follow the majority of its neighbours a few "
            "times. Open caverns form, and a tunnel is dug wherever the corners need one."
        ),
        caves,
        fills_shapes=False,
    ),
    "random": Generator(
        msg("Random fill"),
        msg(
            "Each cell becomes a wall with a chance of three in ten. "
            "If that cuts the goal off, as few walls as possible are taken out again."
        ),
        random_fill,
        fills_shapes=False,
    ),
    "braid": Generator(
        msg("Braid"),
        msg(
            "It makes a backtracker maze, and knocks through half of the dead ends. "
            "The loops give many routes, so solvers start to disagree."
        ),
        _braided,
    ),
    "meeting": Generator(
        msg("Walkers meet"),
        msg(
            "It makes a maze in which the two wall followers meet. "
            "That can happen only when rows + columns is even."
        ),
        meeting_maze,
        fills_shapes=False,
    ),
    "hunt-and-kill": Generator(
        msg("Hunt-and-kill"),
        msg(
            "It tunnels at random until it is stuck, then hunts from the top for a shut room "
            "beside the maze, and tunnels on from there. The passages are long, with few dead ends."
        ),
        partial(carved, growing.hunt_and_kill),
    ),
    "growing-tree": Generator(
        msg("Growing tree"),
        msg(
            "It tunnels on from its newest room three times in four, and otherwise from a random "
            "one. That mixes the backtracker's winding passages with Prim's many branches."
        ),
        partial(carved, growing.growing_tree),
    ),
    "sidewinder": Generator(
        msg("Sidewinder"),
        msg(
            "It joins each row's rooms into runs, and opens one door upwards from each run. "
            "The top row is one corridor, and no route to it ever has to go down."
        ),
        partial(carved, rectangular.sidewinder),
    ),
    "binary-tree": Generator(
        msg("Binary tree"),
        msg(
            "Each room tosses a coin, and opens its door upwards or to the right. "
            "Every passage leads to the top right corner, so the maze is easy."
        ),
        partial(carved, rectangular.binary_tree),
    ),
    "aldous-broder": Generator(
        msg("Aldous-Broder"),
        msg(
            "It wanders at random, and opens a door whenever it first enters a room. "
            "Every possible maze is equally likely, but the last rooms take long to find."
        ),
        partial(carved, wandering.aldous_broder),
    ),
}
