"""How a player gets about a maze.

A *step* goes to a neighbouring cell. A *move* is what the player counts: one step, or in a maze of
rooms the steps through a door into the next room. Steps are written as digits, each a place in
`DIRECTIONS`.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from math import dist

from mazepy.maze import DIRECTIONS, Cell, Maze
from mazepy.rooms import rooms_of

Place = tuple[float, float]  # row and column, where whole numbers are a cell's centre
Heading = tuple[int, int]  # one of DIRECTIONS
Walk = tuple[Cell, ...]  # the cells entered, in order, without the one that is left

LONGEST_GLIDE = 200  # moves; a corridor may be millions of cells long

_DIGITS = {heading: str(place) for place, heading in enumerate(DIRECTIONS)}


class Course:
    def __init__(self, maze: Maze) -> None:
        self.maze, self.rooms = maze, rooms_of(maze)
        self.stride = 2 if self.rooms else 1  # steps in a move
        # Among rooms every corner is a post, which no diagonal step may cut.
        self.headings = DIRECTIONS if maze.diagonal and not self.rooms else DIRECTIONS[:4]

    def is_door(self, cell: Cell) -> bool:
        return self.rooms is not None and self.rooms.is_door(cell)

    def moves_from(self, cell: Cell) -> dict[Heading, Walk]:
        """Return each move by its heading. A gap in the outer wall leads nowhere."""
        moves: dict[Heading, Walk] = {}
        for neighbour in self.maze.neighbors(cell):
            heading = heading_of(cell, neighbour)
            if neighbour == self.maze.goal or not self.is_door(neighbour):
                moves[heading] = (neighbour,)
            elif self.maze.is_open(room := stepped(neighbour, heading)):
                moves[heading] = (neighbour, room)
        return moves

    def glide(self, origin: Cell, heading: Heading) -> Walk:
        """Make a move, and go on round the bends for as long as there is no choice to make."""
        walk = list(self.moves_from(origin).get(heading, ()))
        for _ in range(LONGEST_GLIDE - 1):
            if not walk or walk[-1] in (origin, self.maze.goal) or self.is_in_the_open(walk[-1]):
                break
            behind = walk[-2] if len(walk) > 1 else origin
            onward = [move for move in self.moves_from(walk[-1]).values() if move[0] != behind]
            if len(onward) != 1:
                break
            walk += onward[0]
        return tuple(walk)

    def is_in_the_open(self, cell: Cell) -> bool:
        """Tell whether a cell is part of an open square of four, and so of no corridor."""
        (row, col), is_open = cell, self.maze.is_open
        return any(
            is_open((r, c)) and is_open((r, col)) and is_open((row, c))
            for r in (row - 1, row + 1)
            for c in (col - 1, col + 1)
        )

    def walks_from(self, origin: Cell, allows: Callable[[Cell, Cell, int], bool]) -> "Walks":
        """Spread breadth-first, making the moves that `allows(from, to, moves so far)`."""
        walks, waiting = Walks(origin), deque([(origin, 0)])
        while waiting:
            cell, count = waiting.popleft()
            for move in () if cell == self.maze.goal else self.moves_from(cell).values():
                if move[-1] not in walks.last_moves and allows(cell, move[-1], count):
                    walks.last_moves[move[-1]] = cell, move
                    waiting.append((move[-1], count + 1))
        return walks

    def count_moves(self, steps: int, end: Cell) -> int:
        """Count the moves in so many steps from the start. An end in a door adds none."""
        return max(steps - self.is_door(self.maze.start) - self.is_door(end), 0) // self.stride

    def cost(self, cells: Sequence[Cell]) -> float:
        """Add up a route as the solvers do: each step's length, times the cost of its cell."""
        return sum(dist(cell, onto) * self.maze.cost(onto) for cell, onto in pairwise(cells))


class Walks:
    """A shortest walk from one cell to each of some others."""

    def __init__(self, origin: Cell) -> None:
        self.last_moves: dict[Cell, tuple[Cell, Walk]] = {origin: (origin, ())}

    def to(self, end: Cell) -> Walk:
        backwards: list[Cell] = []
        cell, move = self.last_moves[end]
        while move:
            backwards += reversed(move)
            cell, move = self.last_moves[cell]
        return tuple(reversed(backwards))


def heading_of(cell: Cell, neighbour: Cell) -> Heading:
    return neighbour[0] - cell[0], neighbour[1] - cell[1]


def stepped(cell: Cell, heading: Heading) -> Cell:
    return cell[0] + heading[0], cell[1] + heading[1]


def steps_along(cells: Iterable[Cell]) -> str:
    return "".join([_DIGITS[heading_of(cell, onto)] for cell, onto in pairwise(cells)])


def cells_along(origin: Cell, steps: str) -> list[Cell]:
    return list(accumulate((DIRECTIONS[int(step)] for step in steps), stepped, initial=origin))
