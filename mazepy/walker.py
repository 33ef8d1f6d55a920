"""The wall follower's rule. Everything that walks reads it from here.

A right-handed walker takes the first open way of these: right, straight on, left, back. On blocks
that is a lookup table. In a maze of rooms, a walker's heading is the side that is behind it.
"""

from collections.abc import Iterator
from typing import Literal

from mazepy.maze import Cell, Maze, bordered
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.rooms.tiling import MOST_SIDES, adjacency

Hand = Literal["right", "left"]

# Headings run clockwise, so a right turn adds 1 and a left turn subtracts 1, modulo 4.
UP, RIGHT, DOWN, LEFT = HEADINGS = range(4)
DELTAS: tuple[Cell, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1))
STUCK = -1

# The headings that each walker prefers to begin with, best first.
A_HEADINGS = (DOWN, RIGHT, UP, LEFT)
B_HEADINGS = (UP, LEFT, DOWN, RIGHT)

# The turns that a walker tries, in order: to its hand, straight on, away from its hand, back.
TURNS: dict[Hand, tuple[int, ...]] = {"right": (1, 0, -1, 2), "left": (-1, 0, 1, 2)}
# The way in which it counts a room's sides, which are numbered clockwise.
_COUNTING: dict[Hand, int] = {"right": -1, "left": 1}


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


def first_heading(maze: AnyMaze, cell: Cell, hand: Hand, choices: tuple[int, ...]) -> int:
    """Pick the first of `choices` that has the outside on the hand's side; else a wall there."""
    if isinstance(maze, RoomMaze):
        around, doors = maze.tiling.around(cell), maze.doors[maze.tiling.place(cell)]
        side = min(range(len(around)), key=lambda k: (maze.is_open(around[k]), doors >> k & 1))
        return (side - _COUNTING[hand]) % len(around)

    def at_hand(heading: int) -> Cell:
        down, across = DELTAS[(heading + TURNS[hand][0]) % 4]
        return cell[0] + down, cell[1] + across

    def is_outside(cell: Cell) -> bool:
        return not (0 <= cell[0] < maze.rows and 0 <= cell[1] < maze.cols)

    by_outside = [heading for heading in choices if is_outside(at_hand(heading))]
    by_wall = [heading for heading in choices if not maze.is_open(at_hand(heading))]
    return (by_outside or by_wall or choices)[0]


def lap(maze: AnyMaze, cell: Cell, heading: int, hand: Hand) -> Iterator[tuple[int, int]]:
    """Yield (row * cols + col, heading) after each step, until the steps begin to repeat.

    Only one step can lead to any given step, so the first step to be repeated is the very
    first one. A walker that is walled in takes no step.
    """
    if isinstance(maze, RoomMaze):
        return _lap_of_rooms(maze, cell, heading, hand)
    return _lap_of_blocks(maze, cell, heading, hand)


def reversed_step(maze: AnyMaze, index: int, heading: int) -> tuple[int, int]:
    """Given what `lap` yields for a step, return the same for that step taken the other way."""
    if isinstance(maze, RoomMaze):
        kinds, ways = adjacency(maze.tiling)
        way = next(way for way in ways[kinds[index]] if way.side == heading)
        return index + way.stride, way.back
    down, across = DELTAS[heading]
    return index - down * maze.cols - across, (heading + 2) % 4


def _lap_of_rooms(maze: RoomMaze, room: Cell, behind: int, hand: Hand) -> Iterator[tuple[int, int]]:
    (kinds, ways), doors, turn = adjacency(maze.tiling), maze.doors, _COUNTING[hand]
    at, first = maze.tiling.place(room), None
    while doors[at]:
        side = (behind + turn) % MOST_SIDES
        while not doors[at] >> side & 1:
            side = (side + turn) % MOST_SIDES
        if (at, side) == first:
            return
        first = first or (at, side)
        at, behind = next(
            (at + way.stride, way.back) for way in ways[kinds[at]] if way.side == side
        )
        yield at, behind


def _lap_of_blocks(maze: Maze, cell: Cell, heading: int, hand: Hand) -> Iterator[tuple[int, int]]:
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
