"""The generators by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real

from mazepy.errors import MazeError
from mazepy.generators import perfect
from mazepy.generators.grid import MutableGrid
from mazepy.generators.lattice import carved
from mazepy.generators.meeting import meeting_maze
from mazepy.generators.randomness import Randomness
from mazepy.generators.scattered import caves, random_fill
from mazepy.maze import Maze, check_size
from mazepy.messages import listed, msg


@dataclass(frozen=True, slots=True)
class Generator:
    """A way to make mazes, and what to tell a learner about it."""

    title: str
    summary: str
    make: Callable[[int, int, Randomness, float], MutableGrid] = field(repr=False)


def _braided(rows: int, cols: int, rng: Randomness, braid: float) -> MutableGrid:
    """Open half of a backtracker maze's dead ends, and the share `braid` of the other half."""
    return carved(perfect.backtracker, rows, cols, rng, (1 + braid) / 2)


GENERATORS = {
    "backtracker": Generator(
        msg("Backtracker"),
        msg(
            "It tunnels at random, and backs up only when it is stuck. "
            "The passages are long and winding, with few dead ends."
        ),
        partial(carved, perfect.backtracker),
    ),
    "prim": Generator(
        msg("Prim"),
        msg(
            "It grows from one room, each time through a random wall at its edge. "
            "Passages fan out from there, with many short dead ends."
        ),
        partial(carved, perfect.prim),
    ),
    "kruskal": Generator(
        msg("Kruskal"),
        msg(
            "It visits the walls in random order, and opens each one whose two sides are not "
            "joined yet. The maze forms everywhere at once, with many short dead ends."
        ),
        partial(carved, perfect.kruskal),
    ),
    "wilson": Generator(
        msg("Wilson"),
        msg(
            "It wanders from a new room until it hits the maze, and carves that walk without its "
            "loops. Every possible maze is equally likely."
        ),
        partial(carved, perfect.wilson),
    ),
    "division": Generator(
        msg("Recursive division"),
        msg(
            "It splits the space with a wall that has one door, then does the same to both halves. "
            "The result has long straight walls, and boxes within boxes."
        ),
        partial(carved, perfect.division),
    ),
    "eller": Generator(
        msg("Eller"),
        msg(
            "It builds one row at a time, and remembers only which rooms of that row are joined. "
            "The last row joins whatever is still apart."
        ),
        partial(carved, perfect.eller),
    ),
    "caves": Generator(
        msg("Caves"),
        msg(
            "It scatters walls, then lets each cell follow the majority of its neighbours a few "
            "times. Open caverns form, and a tunnel is dug wherever the corners need one."
        ),
        caves,
    ),
    "random": Generator(
        msg("Random fill"),
        msg(
            "Each cell becomes a wall with a chance of three in ten. "
            "If that cuts the goal off, as few walls as possible are taken out again."
        ),
        random_fill,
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
    ),
}


def generate(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    *,
    seed: int | None = None,
    braid: float = 0.0,
) -> Maze:
    """Make a maze that has a route from its top left corner to its bottom right.

    A seed gives the same maze on every machine. `braid`, from 0 to 1, is the share of dead ends
    that are then opened into loops.
    """
    rows, cols = check_size(rows, cols)
    if not isinstance(algorithm, str) or algorithm not in GENERATORS:
        raise MazeError(
            msg(
                "there is no generator {given}; choose from {names}",
                given=repr(algorithm),
                names=listed(GENERATORS),
            )
        )
    if seed is not None and not isinstance(seed, Integral):
        raise MazeError(msg("the seed must be a whole number, not {given}", given=repr(seed)))
    if not (isinstance(braid, Real) and 0 <= braid <= 1):
        raise MazeError(msg("braid is a share from 0 to 1, not {given}", given=repr(braid)))
    rng = Randomness(None if seed is None else int(seed))
    return GENERATORS[algorithm].make(rows, cols, rng, float(braid)).maze()
