"""The wall follower's rule, as a lookup table. Everything that walks reads it from here."""

from collections.abc import Iterator
from typing import Literal

from mazepy.maze import Cell, Maze, bordered

Hand = Literal["right", "left"]

# Headings run clockwise, so a right turn adds 1 and a left turn subtracts 1, modulo 4.
UP, RIGHT, DOWN, LEFT = HEADINGS = range(4)
DELTAS: tuple[Cell, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1))
STUCK = -1

# The headings that each walker would rather set off with, best first.
A_HEADINGS = (DOWN, RIGHT, UP, LEFT)
B_HEADINGS = (UP, LEFT, DOWN, RIGHT)

# The turns that a walker tries, in order: to its hand, straight on, away from its hand, back.
TURNS: dict[Hand, tuple[int, ...]] = {"right": (1, 0, -1, 2), "left": (-1, 0, 1, 2)}


def _next_heading(hand: Hand, heading: int, open_sides: int) -> int:
    ways = ((heading + turn) % 4 for turn in TURNS[hand])
    return next((way for way in ways if open_sides >> way & 1), STUCK)


# TRANSITIONS[hand][heading][open_sides] is the heading of the next step, or STUCK between four
# walls. Bit `h` of `open_sides` is set when the neighbour at heading `h` is open.
TRANSITIONS: dict[Hand, tuple[tuple[int, ...], ...]] = {
    hand: tuple(
        tuple(_next_heading(hand, heading, open_sides) for open_sides in range(16))
        for heading in HEADINGS
    )
    for hand in TURNS
}


def first_heading(maze: Maze, cell: Cell, hand: Hand, choices: tuple[int, ...]) -> int:
    """Pick the first of `choices` with the outside at hand; else with a wall; else the first."""

    def at_hand(heading: int) -> Cell:
        down, across = DELTAS[(heading + TURNS[hand][0]) % 4]
        return cell[0] + down, cell[1] + across

    def is_outside(cell: Cell) -> bool:
        return not (0 <= cell[0] < maze.rows and 0 <= cell[1] < maze.cols)

    by_outside = [heading for heading in choices if is_outside(at_hand(heading))]
    by_wall = [heading for heading in choices if not maze.is_open(at_hand(heading))]
    return (by_outside or by_wall or choices)[0]


def lap(maze: Maze, cell: Cell, heading: int, hand: Hand) -> Iterator[tuple[int, int]]:
    """Yield (row * cols + col, heading) after each step, until the steps begin to repeat.

    A step decides the one before it as well as the one after it, so the first step to come
    round again is the very first. A walker that is walled in takes no step.
    """
    table, cells, width = TRANSITIONS[hand], bordered(maze), maze.cols + 2
    strides = [down * width + across for down, across in DELTAS]
    plain_strides = [down * maze.cols + across for down, across in DELTAS]
    at, index = (cell[0] + 1) * width + cell[1] + 1, cell[0] * maze.cols + cell[1]
    first_index = first_way = -1
    while True:
        heading = table[heading][
            (cells[at - width] and 1 << UP)
            | (cells[at + 1] and 1 << RIGHT)
            | (cells[at + width] and 1 << DOWN)
            | (cells[at - 1] and 1 << LEFT)
        ]
        if heading == STUCK or (index == first_index and heading == first_way):
            return
        if first_index < 0:
            first_index, first_way = index, heading
        at += strides[heading]
        index += plain_strides[heading]
        yield index, heading
