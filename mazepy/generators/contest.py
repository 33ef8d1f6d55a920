"""Mazes by the rules of a micromouse contest.

The start has three walls. The goal is a hall in the centre, with one way in. Every post but the one
in that hall has a wall. No wall joins the hall to the border, so no wall follower gets there.
"""

from dataclasses import replace

from mazepy.errors import MazeError
from mazepy.generators.carving import MazeRequest
from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.perfect import Regions, backtracker
from mazepy.maze import FLOOR, WALL, Maze
from mazepy.messages import msg
from mazepy.rooms.contest import arena, centre
from mazepy.search import flood

SMALLEST_SIDE = 5  # rooms; in a smaller maze, the start's wall would touch the hall
_LOOPS_A_ROOM = 0.06  # about 15 in a maze of 16x16
_MORE_LOOPS_A_ROOM = 0.3  # with a `braid` of 1
_BORDER = 0  # stands for every post of the border; no cell of the maze has this number


def contest_blocks(rows: int, cols: int, request: MazeRequest) -> Maze:
    """Make a maze of so many blocks, of which the outermost are its border."""
    if not (rows % 2 and cols % 2):
        problem = msg(
            "in blocks, a micromouse maze has odd sides, such as 33x33; "
            "to count its rooms, such as 16x16, choose the square tiling"
        )
        raise MazeError(problem)
    inner = contest_grid(rows - 2, cols - 2, request._replace(log=None)).maze()
    return replace(arena(inner), goal=(inner.goal[0] + 1, inner.goal[1] + 1))


def contest_grid(height: int, width: int, request: MazeRequest) -> MutableGrid:
    """Make the inside of a maze. Its size is in cells, as for every generator."""
    rows, cols, (rng, braid, mask, log, _) = (height + 1) // 2, (width + 1) // 2, request
    if mask is not None:
        raise MazeError(msg("a micromouse maze is a rectangle, so it cannot fill a shape"))
    if min(rows, cols) < SMALLEST_SIDE:
        problem = msg("a micromouse maze has at least {side}x{side} rooms", side=SMALLEST_SIDE)
        raise MazeError(problem)
    grid = MutableGrid(height, width)
    cells, grid.start = grid.cells, grid.number(grid.rows - 1, 0)
    hall = [grid.number(2 * row, 2 * col) for row, col in centre(rows, cols)]
    doors = [door for room in hall for door in grid.beside(room)]
    ring = [door for door in doors if doors.count(door) == 1]

    def open_cells(*places: int) -> None:
        for at in places:
            cells[at] = FLOOR
        if log:
            log.step(grid, places[0], done=places)

    for room in (grid.start, *hall):
        cells[room] = OUTSIDE  # so that the backtracker leaves it shut
    backtracker(grid, rng, log)
    open_cells(grid.start, grid.start - grid.width)
    depths = _depths(grid)
    entrance = max(ring, key=lambda door: max(depths.get(at, 0) for at in grid.beside(door)))
    open_cells(*hall, entrance, *(door for door in doors if door not in ring))
    grid.goal = next(room for room in hall if entrance in grid.beside(room))

    required = [grid.start + 1, *(door for door in ring if door != entrance)]
    others = rng.shuffled(wall for wall in _walls(grid) if wall not in required)
    # A wall between rooms that are far apart would open too good a short cut.
    others.sort(key=lambda wall: _gap(grid, depths, wall) > rows + cols, reverse=True)
    open_cells(_wall_that_joins(grid, required, others))
    loops = round(rows * cols * (_LOOPS_A_ROOM + braid * _MORE_LOOPS_A_ROOM))
    for wall in rng.shuffled(each for each in others if _gap(grid, depths, each) <= rows + cols):
        if loops and cells[wall] == WALL and _can_be_spared(grid, wall):
            open_cells(wall)
            loops -= 1
    return grid


def _depths(grid: MutableGrid) -> dict[int, int]:
    """Return the steps from the start to each open cell."""
    depths: dict[int, int] = {}
    for at, earlier in flood(grid.start, lambda at: _open_beside(grid, at)).items():
        depths[at] = depths.get(earlier, -1) + 1
    return depths


def _open_beside(grid: MutableGrid, at: int) -> list[int]:
    return [each for each in grid.beside(at) if grid.cells[each] == FLOOR]


def _gap(grid: MutableGrid, depths: dict[int, int], wall: int) -> int:
    one, other = grid.rooms_beside(wall)
    return abs(depths[one] - depths[other])


def _walls(grid: MutableGrid) -> list[int]:
    doors = (
        grid.number(row, col)
        for row in range(grid.rows)
        for col in range(1 - row % 2, grid.cols, 2)
    )
    return [door for door in doors if grid.cells[door] == WALL]


def _posts(grid: MutableGrid, wall: int) -> list[int]:
    """Return the two ends of a wall."""
    ends = (at for at in grid.beside(wall) if at not in grid.rooms_beside(wall))
    return [_BORDER if grid.cells[at] == OUTSIDE else at for at in ends]


def _wall_that_joins(grid: MutableGrid, required: list[int], others: list[int]) -> int:
    """In a perfect maze, one chain of walls leads from the border to the hall. Return a link of it.

    If we count the two as joined from the outset, that link is the first wall to join nothing new.
    """
    joined = Regions(len(grid.cells))
    joined.join(_BORDER, _posts(grid, required[-1])[0])
    return next(wall for wall in (*required, *others) if not joined.join(*_posts(grid, wall)))


def _can_be_spared(grid: MutableGrid, wall: int) -> bool:
    """Tell whether each of its posts has another wall."""
    return all(
        post == _BORDER or [grid.cells[at] for at in grid.beside(post)].count(WALL) > 1
        for post in _posts(grid, wall)
    )
