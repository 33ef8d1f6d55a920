"""What a table's shape says for one choice of walls, in points."""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby
from math import inf

from mazepy.formats.ends import openings, rim
from mazepy.formats.table import Table
from mazepy.guessing.vocabulary import leaning
from mazepy.maze import WALL, Cell, Maze
from mazepy.search import flat_distances

MOST_SEARCHED = 300_000  # cells; a larger table is judged without a search
NEARLY_CLOSED = 0.85  # of a border is wall

_CLOSED = 12.0  # a large border of walls, with two openings at most
_ROUTE = 3.0  # joins the ends
_UNMARKED_ROUTE = 3.5  # joins two corners or openings, which must first be open
_BY_WALL = 0.75  # for each cell of a small border
_BY_CHANCE = {0: 15, 1: 17, 2: 15}  # cells of a border of floor that prove nothing, by its gaps
_ENDS_ON_WALLS = 10.0
_SPARSE_WALLS = 1.5
_ONE_PIECE = 4.0
_NEARLY_ALL = 0.95  # of the floor


def closed_border(table: Table, walls: Collection[str]) -> float:
    """A small border can be closed by chance, and an open field has one that is all floor.

    So a symbol that usually means floor needs a longer border, and no usual wall beside it.
    """
    length, count = len(table.rim), sum(map(table.rim.count, walls))
    if table.side < 3 or count < 0.75 * length:
        return 0
    gaps = sum(not is_wall for is_wall, _ in groupby(table.rim, walls.__contains__))
    corners = [(row, col) for row in (0, table.rows - 1) for col in (0, table.cols - 1)]
    is_closed = count >= length - 2 or (gaps <= 2 and count >= 0.9 * length)
    is_closed &= all(table.symbol(corner) in walls for corner in corners)
    is_solid = table.side >= 5 and _inner_share(table, walls) > 0.68
    if any(leaning(symbol) >= 0 for symbol in walls):
        points = min(_CLOSED, _BY_WALL * count) / (4 if is_solid else 1)
        is_nearly = count >= NEARLY_CLOSED * length >= 25
    elif is_solid or any(leaning(s) > 1 and n > 1 for s, n in table.counts.items()):
        return 0
    else:
        points = min(_CLOSED, max(2 * (count - _BY_CHANCE.get(gaps, 0)), 0))
        is_nearly = count >= 0.9 * length >= 90
    return points if is_closed else points / 3 if is_nearly else 0


def open_ends(table: Table, walls: Collection[str]) -> float:
    """Ends that the file gives as coordinates should be open, best as they are usually meant."""
    fitting = table.open_ends(walls)
    if not table.ends or any(ends.is_usual for ends in fitting):
        return 0
    return -_ENDS_ON_WALLS / 2 if fitting else -_ENDS_ON_WALLS


def sparse_walls(table: Table, walls: Collection[str]) -> float:
    """With no outer wall, less than half of a maze is usually wall."""
    return _SPARSE_WALLS * min(max((0.55 - _inner_share(table, walls)) / 0.1, 0), 1)


def _inner_share(table: Table, walls: Collection[str]) -> float:
    """Return the share of walls, leaving out the border of all but a small table."""
    border = table.rim if table.side >= 5 else []
    count = sum(table.counts[symbol] - border.count(symbol) for symbol in walls)
    return count / (len(table.cells) - len(border))


def one_piece(maze: Maze) -> float:
    """A maze's floor is usually in one piece. So are walls that ring it, or a lone obstacle."""
    border = border_of(maze)
    if min(maze.rows, maze.cols) < 5 or not 2 < border.count(WALL) < len(border) - 2:
        return 0
    floor = [at for at, cell in enumerate(maze.cells) if cell != WALL] or [0]
    middle = divmod(floor[len(floor) // 2], maze.cols)
    reached = sum(cost < inf for cost in flat_distances(replace(maze, start=middle)))
    return _ONE_PIECE if reached >= _NEARLY_ALL * len(floor) else 0


def route(maze: Maze, ends: list[Cell]) -> float:
    """Count a route between the ends.

    Unknown ends are tried at two openings, or at the corners unless the floor rings the rest, as
    an outer wall would. With more than two gaps, the rest must be in one piece, as a floor is.
    """
    points = _ROUTE if len(ends) == 2 else _UNMARKED_ROUTE
    if len(ends) < 2 and len(ends := openings(maze)) < 2:
        border = border_of(maze)
        walls = border.count(WALL)
        is_sparse = walls / len(border) < maze.cells.count(WALL) / len(maze.cells) - 0.15
        inverse = replace(maze, cells=bytes(cell == WALL for cell in maze.cells))
        is_ringed = walls <= 2 or (is_sparse and one_piece(inverse) > 0)
        if is_ringed and min(maze.rows, maze.cols) >= 5:
            return 0
        ends = [(0, 0), (maze.rows - 1, maze.cols - 1)]
    return points if route_cost(replace(maze, start=ends[0], goal=ends[1])) < inf else 0


def border_of(maze: Maze) -> list[int]:
    return [maze.cells[at] for at in rim(maze.rows, maze.cols)]


def route_cost(maze: Maze) -> float:
    return flat_distances(maze)[maze.goal[0] * maze.cols + maze.goal[1]]
