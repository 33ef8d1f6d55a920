"""Seeded maze generators: their names, and `generate`, which checks a request and runs one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real
from typing import TYPE_CHECKING, overload

from mazepy.errors import MazeError
from mazepy.generators import perfect
from mazepy.generators.carving import MazeRequest, carved
from mazepy.generators.contest import contest_blocks, contest_grid
from mazepy.generators.grid import MutableGrid
from mazepy.generators.meeting import meeting_maze
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import GeneratorLog
from mazepy.generators.scattered import caves, random_fill
from mazepy.maze import Maze, check_size
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, RoomMaze, Tiling, size_in_cells, tiling_of
from mazepy.rooms.maze import needs_blocks
from mazepy.rooms.tilings.square import Square, needs_squares

if TYPE_CHECKING:
    from mazepy.generators.masks import MaskSource

__all__ = ["GENERATORS", "Generator", "generate", "record"]


@dataclass(frozen=True, slots=True)
class Generator:
    """A way to make mazes, and what to tell a learner about it."""

    title: str
    summary: str
    make: Callable[[int, int, MazeRequest], MutableGrid] = field(repr=False)
    fills_shapes: bool = True  # it makes rooms; the others make only blocks
    needs_squares: bool = False
    make_blocks: Callable[[int, int, MazeRequest], Maze] | None = None  # if it has an outer wall

    def works_on(self, tiling: str) -> bool:
        return self.fills_shapes and (tiling == Square.name or not self.needs_squares)


def _braided(rows: int, cols: int, request: MazeRequest) -> MutableGrid:
    """Open half of a backtracker maze's dead ends, and the share `braid` of the other half."""
    return carved(perfect.backtracker, rows, cols, request._replace(braid=(1 + request.braid) / 2))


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
        needs_squares=True,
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
        partial(carved, perfect.hunt_and_kill),
    ),
    "growing-tree": Generator(
        msg("Growing tree"),
        msg(
            "It tunnels on from its newest room three times in four, and otherwise from a random "
            "one. That mixes the backtracker's winding passages with Prim's many branches."
        ),
        partial(carved, perfect.growing_tree),
    ),
    "sidewinder": Generator(
        msg("Sidewinder"),
        msg(
            "It joins each row's rooms into runs, and opens one door upwards from each run. "
            "The top row is one corridor, and no route to it ever has to go down."
        ),
        partial(carved, perfect.sidewinder),
    ),
    "binary-tree": Generator(
        msg("Binary tree"),
        msg(
            "Each room tosses a coin, and opens its door upwards or to the right. "
            "Every passage leads to the top right corner, so the maze is easy."
        ),
        partial(carved, perfect.binary_tree),
    ),
    "aldous-broder": Generator(
        msg("Aldous-Broder"),
        msg(
            "It wanders at random, and opens a door whenever it first enters a room. "
            "Every possible maze is equally likely, but the last rooms take long to find."
        ),
        partial(carved, perfect.aldous_broder),
    ),
    "micromouse": Generator(
        msg("Micromouse"),
        msg(
            "It follows the rules of the contest, which has 16x16 rooms. The goal is a hall in the "
            "centre, with one way in, and no wall follower can get there."
        ),
        contest_grid,
        needs_squares=True,
        make_blocks=contest_blocks,
    ),
}


@overload
def generate(
    rows: int,
    cols: int,
    algorithm: str = ...,
    *,
    seed: int | None = ...,
    braid: float = ...,
    mask: MaskSource | None = ...,
    tiling: None = None,
) -> Maze: ...
@overload
def generate(
    rows: int,
    cols: int | None = ...,
    algorithm: str = ...,
    *,
    seed: int | None = ...,
    braid: float = ...,
    mask: MaskSource | None = ...,
    tiling: str,
) -> RoomMaze: ...
def generate(
    rows: int,
    cols: int | None = None,
    algorithm: str = "backtracker",
    *,
    seed: int | None = None,
    braid: float = 0.0,
    mask: MaskSource | None = None,
    tiling: str | None = None,
) -> AnyMaze:
    """Make a maze that has a route from its start to its goal.

    A seed gives the same maze on every machine. `braid`, from 0 to 1, is the share of dead ends
    that are then opened into loops. `mask` is a shape to fill: "circle", "heart", "text:WORDS",
    a picture's path, or rows of values that are true inside the shape.

    With a `tiling`, "square", "hex", "triangle" or "round", it is a RoomMaze, and the size counts
    rooms. A round maze's size is one number, its rings.
    """
    request = _checked(algorithm, seed, braid)
    return _made(rows, cols, algorithm, request, mask, tiling)


def record(
    rows: int,
    cols: int | None,
    algorithm: str,
    *,
    seed: int | None = None,
    braid: float = 0.0,
    mask: MaskSource | None = None,
    tiling: str | None = None,
) -> tuple[AnyMaze, GeneratorLog]:
    """Generate as `generate` does, and keep what is needed to watch it."""
    if tiling is None:
        log = GeneratorLog(*_size_in_blocks(rows, cols))
    else:
        over = tiling_of(tiling, rows, cols)
        log = GeneratorLog(over.rows, over.cols, over)
    request = _checked(algorithm, seed, braid)._replace(log=log)
    maze = _made(rows, cols, algorithm, request, mask, tiling)
    log.end_with(maze)
    return maze, log


def _made(
    rows: int,
    cols: int | None,
    algorithm: str,
    request: MazeRequest,
    mask: MaskSource | None,
    tiling_name: str | None,
) -> AnyMaze:
    generator = GENERATORS[algorithm]
    if tiling_name is None:
        rows, cols = _size_in_blocks(rows, cols)
        rooms = Square((rows + 1) // 2, (cols + 1) // 2)
        request = _shaped(request, algorithm, mask, rooms)
        if generator.make_blocks:
            return generator.make_blocks(rows, cols, request)
        return generator.make(rows, cols, request).maze()
    tiling = tiling_of(tiling_name, rows, cols)
    if not generator.works_on(tiling.name):
        raise (needs_squares if generator.fills_shapes else needs_blocks)(algorithm, tiling)
    if isinstance(tiling, Square):  # carved as blocks, so that a seed gives both the same maze
        rows, cols = size_in_cells(tiling.rows, tiling.cols)
    else:
        rows, cols, request = tiling.rows, tiling.cols, request._replace(tiling=tiling)
    return generator.make(rows, cols, _shaped(request, algorithm, mask, tiling)).room_maze(tiling)


def _size_in_blocks(rows: int, cols: int | None) -> tuple[int, int]:
    if cols is None:
        raise MazeError(msg("give both the rows and the columns; only a round maze has one size"))
    return check_size(rows, cols)


def _checked(algorithm: str, seed: int | None, braid: float) -> MazeRequest:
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
    return MazeRequest(Randomness(None if seed is None else int(seed)), float(braid))


def _shaped(
    request: MazeRequest, algorithm: str, mask: MaskSource | None, tiling: Tiling
) -> MazeRequest:
    if mask is None:
        return request
    if not GENERATORS[algorithm].fills_shapes:
        raise MazeError(
            msg(
                "the generator {name} makes no rooms, so it cannot fill a shape",
                name=repr(algorithm),
            )
        )
    from mazepy.generators.masks import mask_over  # the page loads it only when it is needed

    return request._replace(mask=mask_over(mask, tiling))
