"""Generators that grow one tree. They differ in which room they carry on from."""

from heapq import heappop, heappush

from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.maze import FLOOR, WALL

_NEWEST = 0.75  # the chance that the growing tree carries on from its newest room


def backtracker(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, strides = grid.cells, grid.strides
    trail = [_open_first_room(grid, rng, log)]
    while trail:
        at = trail[-1]
        if ways := [stride for stride in strides if cells[at + 2 * stride] == WALL]:
            stride = rng.choice(ways)
            cells[at + stride] = cells[at + 2 * stride] = FLOOR
            trail.append(at + 2 * stride)
            if log:
                log.step(grid, trail[-1], waiting=[at + stride, trail[-1]])
        else:
            trail.pop()
            if log:
                before = trail[-1] if trail else at
                log.step(grid, before, done=[at, (at + before) // 2])


def prim(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, strides = grid.cells, grid.strides
    first = rng.choice(grid.rooms())
    doors = [(first, first)]  # (door, the room behind it); the first room needs no door
    while doors:
        pick = rng.below(len(doors))
        doors[pick], doors[-1] = doors[-1], doors[pick]
        door, at = doors.pop()
        if cells[at] == WALL:
            cells[door] = cells[at] = FLOOR
            onward = [(at + way, at + 2 * way) for way in strides if cells[at + 2 * way] == WALL]
            doors += onward
            if log:
                log.step(grid, at, done=[door, at], waiting=[room for _, room in onward])


def growing_tree(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, strides = grid.cells, grid.strides
    active = [_open_first_room(grid, rng, log)]
    while active:
        if rng.random() >= _NEWEST:
            pick = rng.below(len(active))
            active[pick], active[-1] = active[-1], active[pick]
        at = active[-1]
        if ways := [stride for stride in strides if cells[at + 2 * stride] == WALL]:
            stride = rng.choice(ways)
            cells[at + stride] = cells[at + 2 * stride] = FLOOR
            active.append(at + 2 * stride)
            if log:
                log.step(grid, active[-1], done=[at + stride], waiting=[active[-1]])
        else:
            active.pop()
            if log:
                log.step(grid, at, done=[at])


def hunt_and_kill(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    """The hunt is for the first room, in reading order, that is shut but beside an open one.

    A heap of such rooms finds it without scanning the grid.
    """
    cells, strides = grid.cells, grid.strides
    at = door = rng.choice(grid.rooms())
    beside_open: list[int] = []
    while True:
        cells[door] = cells[at] = FLOOR
        if log:
            log.step(grid, at, done=[door, at])
        if ways := [stride for stride in strides if cells[at + 2 * stride] == WALL]:
            for stride in ways:
                heappush(beside_open, at + 2 * stride)
            stride = rng.choice(ways)
            door, at = at + stride, at + 2 * stride
            continue
        while cells[at] == FLOOR:
            if not beside_open:
                return
            at = heappop(beside_open)
        door = at + rng.choice([way for way in strides if cells[at + 2 * way] == FLOOR])


def _open_first_room(grid: MutableGrid, rng: Randomness, log: Recording | None) -> int:
    first = rng.choice(grid.rooms())
    grid.cells[first] = FLOOR
    if log:
        log.step(grid, first, waiting=[first])
    return first
