"""Check a request for a maze, and run its generator."""

from __future__ import annotations

from numbers import Integral, Real
from typing import TYPE_CHECKING, overload

from mazepy.errors import MazeError
from mazepy.generators.catalogue import GENERATORS
from mazepy.generators.options import Options
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.maze import Maze, check_size
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, RoomMaze, Tiling, size_in_cells, tiling_of
from mazepy.rooms.maze import needs_blocks
from mazepy.rooms.tilings.square import Square, needs_squares

if TYPE_CHECKING:
    from mazepy.generators.masks import MaskSource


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
    if tiling is not None:
        return _over(tiling_of(tiling, rows, cols), algorithm, seed, braid, mask)
    if cols is None:
        raise MazeError(msg("give both the rows and the columns; only a round maze has one size"))
    rows, cols = check_size(rows, cols)
    options = _checked(rows, cols, algorithm, seed, braid, mask)
    return GENERATORS[algorithm].make(rows, cols, options).maze()


def _over(
    tiling: Tiling, algorithm: str, seed: int | None, braid: float, mask: MaskSource | None
) -> RoomMaze:
    options, generator = _checked(1, 1, algorithm, seed, braid, None), GENERATORS[algorithm]
    if not generator.fills_shapes:
        raise needs_blocks(algorithm, tiling)
    if isinstance(tiling, Square):  # carved as blocks, so that a seed gives both the same maze
        size = size_in_cells(tiling.rows, tiling.cols)
        return generator.make(*size, _checked(*size, algorithm, seed, braid, mask)).room_maze(
            tiling
        )
    if generator.needs_squares:
        raise needs_squares(algorithm, tiling)
    if mask is not None:
        from mazepy.generators.masks import mask_over

        options = options._replace(mask=mask_over(mask, tiling))
    grid = generator.make(tiling.rows, tiling.cols, options._replace(tiling=tiling))
    return grid.room_maze(tiling)


def record(
    rows: int,
    cols: int,
    algorithm: str,
    *,
    seed: int | None = None,
    braid: float = 0.0,
    mask: MaskSource | None = None,
) -> tuple[Maze, Recording]:
    """Generate as `generate` does, and keep what is needed to watch it."""
    rows, cols = check_size(rows, cols)
    options, log = _checked(rows, cols, algorithm, seed, braid, mask), Recording(rows, cols)
    grid = GENERATORS[algorithm].make(rows, cols, options._replace(log=log))
    log.sweep(grid)
    return grid.maze(), log


def _checked(
    rows: int, cols: int, algorithm: str, seed: int | None, braid: float, mask: MaskSource | None
) -> Options:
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
    options = Options(Randomness(None if seed is None else int(seed)), float(braid))
    if mask is None:
        return options
    if not GENERATORS[algorithm].fills_shapes:
        raise MazeError(
            msg(
                "the generator {name} makes no rooms, so it cannot fill a shape",
                name=repr(algorithm),
            )
        )
    from mazepy.generators.masks import mask_of

    return options._replace(mask=mask_of(mask, (rows + 1) // 2, (cols + 1) // 2))
