"""Mazes made to catch programs that are nearly right, which random mazes seldom do.

Those that a function makes are square, and lead from the top left corner to the bottom right.
"""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import Literal

from mazepy.checking.tasks import Moves
from mazepy.maze import FLOOR, Cell, Maze, of_drawing

# Mazes side by side, the tallest first. In most, a cell is first reached by a longer way, so its
# cost must be lowered later. Which maze shows that an A* fails to do so depends on its heuristic,
# its order of neighbors and how it breaks ties. Each was found by a search for the maze that
# catches the most such programs, among those that the others had not caught. A few others make the
# route step up, left, or both at once.
_DRAWINGS: dict[str, str] = {
    "four": """
        S#.....#####  S..##.####..  S.....###.##  S##.#....##.  S#...#.##.#.  S##....#...
        .#....##.###  #.###.#.#..#  #.#.....####  .......#.###  ..#.#...##..  ........##.
        .......##.#.  ...##.####.#  #....#..##.#  ###.#.......  #.....#...#.  #...#....#.
        ..####..##..  .#...#.##.#.  .#........#.  ##.#..#.##..  ##..##..##..  ..###...#.#
        .####.....#.  ..#.#.##.##.  #...##...##.  .#.##.#....#  .#...##...##  #.......##.
        .#.....#####  #....##..##.  ...##..###..  #..#....#.#.  ###.#..#..##  #.##.#..###
        .####..##.##  ...##.#.##..  ##...#..#..#  #..##..#....  #...#..#...#  #.#..##.##.
        .......#.#.#  ..##....##..  #......###..  .###.....#..  ...#.##..##.  ....#.#..#.
        ..###.#.....  #.....##...#  #.#.#.#####.  #..####..#.#  #......#....  #.#.....#.#
        ....#.......  ...#####.###  .##.#.......  #..###.###..  ...#.#...##.  .##..#.#...
        #......#.#..  ..#.#..####.  ........#...  ..#.###.###.  .###...####.  ....##...#G
        ..###....##G  ...........G  ...#....##.G  ..#.###.###G  ####..##...G

        S.#...#.#..  S#....###..  S.##.####  S...##...  S#..#..##  S.#.#.##.  S.......#  S....####
        ...##...#.#  ...##....#.  .....#.##  .#......#  .##.....#  #......#.  ....###..  #.#....##
        ##....#.##.  #...#..#.#.  #....##..  .###.##..  ....#.#..  ....#.#.#  ..##..##.  ..#......
        .######..#.  ......#....  ........#  ..##.#.#.  ......#..  ...##....  ..##.....  .##.#..##
        ###........  #.#.#.#..#.  ........#  ..#..#...  ####.##..  .......#.  ..#.###..  .........
        #...#..##..  ..##.....#.  .##....#.  ..#......  .....##.#  .#######.  ...#.###.  ......#.#
        ......##...  ..###...##.  ##..#....  #.....#..  .##.#.#.#  ..#.###..  ......#..  #..###.#.
        #..###.##..  ..##.#.###.  ##..#.#..  #.#####.#  .#...#...  .......#.  .#####..#  ..#..##..
        .#.#..#..#.  .##.....#..  ..###...G  ##..#...G  .......#G  .##..##.G  ........G  ........G
        ......##..#  ..########.
        ###.#.....G  ##...#...#G

        S.......#  S...#.#.#  S.##.#.#.  S##.##...  S...##..#  #.....###  .#S#.#..#  S.....  S.....
        .....#...  #.#...###  ...##.#.#  ....#.##.  .##......  ..#.#.#.#  #....###.  .#.##.  ...###
        .#.....#.  #..##.##.  .....#.##  .##..#...  .....#.#.  ..#.#.#..  ...#..##G  ......  ....##
        .##.###..  .#.#.....  ..#...#.#  ..#.#....  .#####...  ...#..###  #....##..  ...#.#  ...##.
        ###..###.  .###.###.  .#...#..#  .#..####.  .##..#..#  G.#.....#  .##.##...  #..#..  .###..
        ...####..  .#....#..  ....#....  ...#.....  ..#.#..#.  ...#..#..  ##.....##  .###.G  .....G
        #.#####..  #.##.....  ##....#..  .#...##.#  #.#.....#  ##.#.##..  #.#.###..
        ....#.#.#  ...###...  #..###.#.  ....#....  ##.G..##.  ####...S#  .##.##..#
        ###..##.G  .....##.G  ##......G  #.##..#.G  ..##.##.#  ..###....  #...#..#.

        S####.  #.....#  ..G...#  S....  S..##  S....  S...#  S....  S...#  S#.##  S#...  ###G.
        ....##  ###.#..  #.###..  ...#.  .#...  #.#..  ..#.#  ..##.  .#...  .....  .#.#.  ...#.
        .##...  .....#G  ..##...  ..#..  ...#.  ..#..  .#...  ..#..  ...#.  .#.##  .#.#.  .#...
        .#...#  ..##..#  ......#  .##.#  #..#.  .##.#  ...#.  .#..#  #.#.#  .....  .#.#.  S..##
        ...###  .#...##  #.#...#  ....G  ##.#G  ....G  .#.#G  ....G  #...G  ...#G  ...#G
        ##...G  S....##  ####.S.

        ..G..  ....##  G#....
        ####.  G.#...  .....S
        ...#.  #....S
        .S...
    """,
    "eight": """
        S..#...#..  S....##  S....#.  S..####  S....##  S..##  S.#..  S.#.#  S##.#
        ##...##.#.  #####.#  .##.#..  .##...#  .##..#.  .##.#  .#.#.  .#.#.  .#.#.
        #.#.###...  ##..#.#  #.....#  .....##  #..#.##  ...#.  .....  .#.#.  .#.#.
        #..#..##.#  #.##.##  ..###.#  ##.#..#  .##.#..  ####.  ##.##  #.##.  .#.#.
        ....##..##  #.#####  ##.#...  #.#..#.  ..#.#.#  ...#G  .#..G  #...G  #.##G
        ..#.....#.  ##.####  .#..##.  ..####.  #..#.#.
        ##..######  ###...G  ###.##G  .##..#G  ###..#G
        #..####...
        ...#......
        #.#....#.G
    """,
    "diagonal": """
        S.....#..#  S.###.###.  S.#....  S.##...  S#.#.#.  S.#.#..  S..##  S...#  S..#.
        .##.#.###.  .....##.##  ......#  .#.....  .......  ....#..  .#.#.  .#...  ..##.
        .###....#.  #.##....##  #..#...  ...##..  .###...  .#.####  .#...  ....#  ..#..
        #....##.##  ....#...#.  .......  #.##...  .#.....  ......#  ..#.#  #...#  .##..
        .#...##.##  .##.#.#.#.  ..##.#.  #....#.  ..#..#.  ...#...  ....G  .#..G  ....G
        ####..#...  #...#.....  .#.....  #...#..  .##....  ......#
        ###....##.  ##.#..##.#  #.#..#G  .#.#.#G  #.###.G  #.##..G
        .##.......  #...#....#
        .##..###..  #.#.####..
        ##...#.#.G  ....##..#G
    """,
    # These few tell apart the readings of the rule that most often agree.
    "meets": """
        S...  S..  S..
        ###.  .#.  .##
        .##.  .#G  ..G
        ...G
    """,
}


def drawn_for(purpose: Moves | Literal["meets"]) -> list[Maze]:
    """Return the stored mazes that were chosen for a solver with these moves, or for `meets`."""
    mazes = []
    for block in _DRAWINGS.get(purpose, "").split("\n\n"):
        lines = [line.split() for line in block.splitlines()]
        mazes += [of_drawing(list(filter(None, rows))) for rows in zip_longest(*lines)]
    return mazes


def winding(side: int) -> Maze:
    """One corridor that runs to and fro through half of the cells."""
    turns = _to_and_fro(range(0, side, 2), side - 1)
    return _carved(side, [*turns, (side - 1, turns[-1][1]), (side - 1, side - 1)])


def branching(side: int, leaf: int) -> Maze:
    """A tree whose leaves are all equally far away, so that a queue must hold them all at once.

    `side` is one more than a power of two. The way to the goal begins at a leaf of the last row:
    the first if `leaf` is 0, and the last if it is -1.
    """

    def branches(row: int, col: int, arm: int) -> Iterator[list[Cell]]:
        if arm > 1:
            for down in (-arm, arm):
                for across in (-arm, arm):
                    yield [(row, col), (row, col + across), (row + down, col + across)]
                    yield from branches(row + down, col + across, arm // 2)

    last, middle = side - 1, side // 2
    col = range(2, side, 4)[leaf]
    way_in = [(0, 0), (0, middle), (middle, middle)]
    way_out = [(last - 2, col), (last, col), (last, last)]
    return _carved(side, way_in, *branches(middle, middle, middle // 2), way_out)


def late_detour(side: int) -> Maze:
    """The shorter of two routes steps away from the goal early, and the longer one late.

    A heuristic that guesses too high keeps to the longer. The larger the maze, the less it takes.
    """
    last = side - 1
    shorter = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 4), (last, 4), (last, last)]
    detour = [(last - 4, last), (last - 4, last - 2), (last - 2, last - 2), (last - 2, last)]
    return _carved(side, shorter, [(0, 0), (0, last), *detour, (last, last)])


def close_race(diagonals: int, straights: int) -> Maze:
    """One route takes so many diagonal steps where the other takes so many straight ones.

    If the two numbers are nearly as 1 to √2, a wrong price for a diagonal picks the wrong route.
    `straights` is even.
    """
    last, turn = diagonals + 6, 2 + diagonals - straights // 2
    detour = [(0, 0), (turn, 0), (turn, 2), (2, 2)]
    # A diagonal step needs both cells beside it, so two staircases are carved.
    stairs = [
        [(row, row + 2), corner, (row + 1, row + 3)]
        for row in range(2, 2 + diagonals)
        for corner in ((row, row + 3), (row + 1, row + 2))
    ]
    rest = [(last - 4, last - 2), (last, last - 2), (last, last)]
    straight = [(0, 0), (0, last), (last, last)]
    return _carved(last + 1, [*detour, (2, 4)], *stairs, rest, straight, diagonal=True)


def long_walks(side: int) -> Maze:
    """Each wall follower first explores a dead end that winds through its half of the maze.

    Then they meet in the center if `side` is odd, and pass each other if it is even.
    """
    last, middle = side - 1, (side - 1) // 2
    dead_end = [(0, 0), *_to_and_fro(range(2, last - 1, 2), middle - 2)]
    half = [dead_end, [(0, 0), (0, middle), (last, middle)]]
    other_half = [[(last - row, last - col) for row, col in turns] for turns in half]
    return _carved(side, *half, *other_half)


def _to_and_fro(rows: range, last_col: int) -> list[Cell]:
    ways = ((0, last_col), (last_col, 0))
    return [(row, col) for lane, row in enumerate(rows) for col in ways[lane % 2]]


def _carved(side: int, *corridors: list[Cell], diagonal: bool = False) -> Maze:
    """Carve corridors out of solid wall. Each is given as the cells at which it turns."""
    cells = bytearray(side * side)
    for turns in corridors:
        for a, b in pairwise(turns):
            first, last = sorted(row * side + col for row, col in (a, b))
            stride = 1 if a[0] == b[0] else side
            cells[first : last + 1 : stride] = bytes([FLOOR]) * ((last - first) // stride + 1)
    return Maze(side, side, bytes(cells), (0, 0), (side - 1, side - 1), diagonal)
