"""The points that a legend earns from the file, and from the shape of the maze that it gives."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product
from math import inf

from mazepy.errors import MazeError
from mazepy.formats.table import Table, openings, rim
from mazepy.guessing.ends import given_ends
from mazepy.guessing.legends import Legend
from mazepy.guessing.request import ReadRequest, stated_roles
from mazepy.guessing.vocabulary import MARKS, leaning, means_wall
from mazepy.maze import WALL, Cell, Maze, check_cell, split_rows
from mazepy.search import flat_distances

MOST_SEARCHED = 300_000  # cells; a larger table is judged without a search
MOST_HINTS = 9.0  # the points that `hints` can make up
NEARLY_CLOSED = 0.85  # the share of a border that is wall
ONE_PIECE = 0.95  # the share of the floor that is joined

# Points.
_CLOSED = 12.0  # a long border of walls, with two openings at most
_FOR_EACH_WALL = 0.75  # of a shorter border
_PARTLY_CLOSED = 1 / 3  # the share of those points for a border with more openings
_SOLID = 1 / 4  # and for a border round an inside that is mostly wall too
_CUT_OFF = 0.3  # and the share that is lost if no route joins the ends
_ROUTE = 3.0
_UNMARKED_ROUTE = 3.5  # between two corners or openings, which also had to be open
_FLOOR_IN_ONE_PIECE = 4.0
_POSTS_AND_ROOMS = 7.0  # take turns, as in most mazes that a program makes
_FEW_WALLS = 1.5
_MARKED_END = 1.0
_ENDS_ON_WALLS = 10.0  # against, for coordinates in the file
_NAMED_END_ON_WALL = 3.0  # against, for the user's
_STATED_SYMBOL = 6.0  # a symbol that the user has named is in the table
_EXPLAINED_SYMBOL = 10.0  # a symbol has the role that the file's own words give it

SMALL_SIDE = 5  # cells; a table with a shorter side is nearly all border
_MOSTLY_CLOSED = 0.75  # the share of a border that is wall, below which it earns nothing
_MOSTLY_WALL = 0.68  # the share of an inside that is too much for a maze
_FEW, _MANY = 0.45, 0.55  # walls, as a share of the inside
_MORE_OPEN = 0.15  # a border with this much less wall than the whole is a ring of floor
_LONG_BORDER = 25  # cells, from which a few more openings are no accident
_LONG_RING = 100  # the same for a symbol that usually means floor
_RING_BY_CHANCE = {0: 15, 1: 17, 2: 15}  # so many cells of it prove nothing, by number of gaps


def weigh(legend: Legend, request: ReadRequest) -> None:
    """Add the evidence that needs no search."""
    candidate, table, walls = legend.candidate, legend.candidate.table, legend.symbols("wall")
    legend.sense += _STATED_SYMBOL * len(stated_roles(request.roles, list(table.counts)))
    legend.sense += _EXPLAINED_SYMBOL * len(candidate.key.items() & legend.roles.items())
    legend.sense += _MARKED_END * len(MARKS.keys() & legend.roles.values())
    legend.border = _closed_border(legend)
    if table.ends and not table.open_ends(walls):
        legend.others = -_ENDS_ON_WALLS


def hints(legend: Legend, request: ReadRequest) -> float:
    """Return the weaker evidence: the share of walls, and what a search finds."""
    table, walls, ends = legend.candidate.table, legend.symbols("wall"), list[Cell]()
    if not walls:
        return 0
    points = _FEW_WALLS * min(max((_MANY - inner_share(table, walls)) / (_MANY - _FEW), 0), 1)
    named_ends = request.start, request.goal
    for named, given in zip(named_ends, given_ends(legend, request), strict=True):
        with suppress(MazeError, IndexError):  # a bad end is refused later
            ends.append(check_cell("cell", named or given[0], table.rows, table.cols))
            points -= _NAMED_END_ON_WALL if named and table.symbol(ends[-1]) in walls else 0
    if len(table.cells) > MOST_SEARCHED:
        return points
    maze = legend.maze()
    if len(ends) == 2:
        return points + (_ROUTE if _joins(maze, *ends) else -_CUT_OFF * legend.border)
    if table.counts.keys() == {"0", "1"}:  # either may be the wall
        piece = largest_piece(maze)
        is_mixed = table.side >= SMALL_SIDE and 2 < _rim_count(table, walls) < len(table.rim) - 2
        points += _FLOOR_IN_ONE_PIECE if is_mixed and piece >= ONE_PIECE else 0
        if _is_of_rooms(maze):  # unless it is a whole maze with no outer wall, inside out
            inverse = replace(maze, cells=bytes(cell == WALL for cell in maze.cells))
            points += _POSTS_AND_ROOMS if largest_piece(inverse) < 1 else 0
        elif walls == ["0"] and not openings(maze):
            points -= legend.border * (1 - piece)  # it may be a field with scattered obstacles
    if _has_unmarked_route(maze):
        return points + _UNMARKED_ROUTE
    is_by_chance = walls in (["0"], ["1"]) and len(table.rim) < _LONG_RING
    return points - (legend.border if is_by_chance and len(openings(maze)) == 2 else 0)


def _closed_border(legend: Legend) -> float:
    """Return the points for an outer wall.

    A short border can be closed by chance, and an open field has a border that is all floor.
    So a symbol that usually means floor needs a longer border, and no usual wall beside it.
    """
    table, walls = legend.candidate.table, legend.symbols("wall")
    length, count = len(table.rim), _rim_count(table, walls)
    if count < _MOSTLY_CLOSED * length or table.side <= 2:
        return 0
    corners = [table.symbol((y, x)) for y in (0, table.rows - 1) for x in (0, table.cols - 1)]
    is_closed = count >= length - 2 and all(corner in walls for corner in corners)
    is_solid = table.side >= SMALL_SIDE and inner_share(table, walls) > _MOSTLY_WALL
    if any(leaning(symbol) >= 0 for symbol in walls):
        points, long = min(_CLOSED, _FOR_EACH_WALL * count), _LONG_BORDER
        points *= _SOLID if is_solid else 1
    elif is_solid or any(map(means_wall, table.counts)):
        return 0
    else:
        gaps = sum(not is_wall for is_wall, _ in groupby(table.rim, walls.__contains__))
        points, long = min(_CLOSED, max(2 * (count - _RING_BY_CHANCE.get(gaps, 0)), 0)), _LONG_RING
    is_nearly_closed = count >= NEARLY_CLOSED * length >= long
    if is_closed or (is_nearly_closed and openings(legend.maze())):
        return points
    return points * _PARTLY_CLOSED if is_nearly_closed else 0


def _rim_count(table: Table, walls: Collection[str]) -> int:
    return sum(map(table.rim.count, walls))


def inner_share(table: Table, walls: Collection[str]) -> float:
    """Return the share of cells that are wall, leaving out the border of all but a small table."""
    border = table.rim if table.side >= SMALL_SIDE else []
    count = sum(table.counts[symbol] - border.count(symbol) for symbol in walls)
    return count / (len(table.cells) - len(border))


def _is_of_rooms(maze: Maze) -> bool:
    """Tell whether posts and open rooms take turns, with a post in each corner."""
    if min(maze.rows, maze.cols) <= SMALL_SIDE or not maze.rows % 2 == maze.cols % 2 == 1:
        return False
    rows = split_rows(maze.cells, maze.cols)
    return not any(any(row[::2]) for row in rows[::2]) and all(all(row[1::2]) for row in rows[1::2])


def _has_unmarked_route(maze: Maze) -> bool:
    """Look for a route between two openings, or else between two corners.

    A ring of floor joins the corners of anything, and it may be an outer wall that was misread.
    """
    if len(gaps := openings(maze)) == 2:
        return _joins(maze, *gaps)
    border = [maze.cells[at] for at in rim(maze.rows, maze.cols)]
    is_open = border_share(maze) < maze.cells.count(WALL) / len(maze.cells) - _MORE_OPEN
    if min(maze.rows, maze.cols) >= SMALL_SIDE and (
        border.count(WALL) <= 2 or (is_open and largest_piece(maze) < ONE_PIECE)
    ):
        return False
    return _joins(maze, (0, 0), (maze.rows - 1, maze.cols - 1))


def _joins(maze: Maze, start: Cell, goal: Cell) -> bool:
    return route_cost(replace(maze, start=start, goal=goal)) < inf


def route_cost(maze: Maze) -> float:
    return flat_distances(maze)[maze.goal[0] * maze.cols + maze.goal[1]]


def border_share(maze: Maze) -> float:
    """Return the share of the border that is wall."""
    border = [maze.cells[at] for at in rim(maze.rows, maze.cols)]
    return border.count(WALL) / len(border)


def is_perfect(maze: Maze) -> bool:
    """Tell whether the floor is one piece with no loops."""
    floor = list(filter(maze.is_open, product(range(maze.rows), range(maze.cols))))
    steps = sum(len(maze.neighbors(cell)) for cell in floor) // 2
    return steps == len(floor) - 1 and largest_piece(maze) == 1


def largest_piece(maze: Maze) -> float:
    """Return the share of the floor that is joined, from the better of two cells that lie apart."""
    floor = [at for at, cell in enumerate(maze.cells) if cell != WALL]
    best, half = 0.0, len(floor) // 2
    for at in floor[half // 2 :: half + 1]:
        costs = flat_distances(replace(maze, start=divmod(at, maze.cols)))
        if (best := max(best, (len(costs) - costs.count(inf)) / len(floor))) > 1 / 2:
            break
    return best
