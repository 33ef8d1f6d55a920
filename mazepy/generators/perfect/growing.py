"""Generators that grow one tree. They differ in which room they carry on from."""

from heapq import heappop, heappush

from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.maze import FLOOR, WALL

_NEWEST = 0.75  # the chance that the growing tree carries on from its newest room


def backtracker(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    trail = [_open_first_room(grid, rng, log)]
    while trail:
        at = trail[-1]
        if onward := [way for way in ways[kinds[at]] if cells[at + way[1]] == WALL]:
            door, room = rng.choice(onward)
            cells[at + door] = cells[at + room] = FLOOR
            trail.append(at + room)
            if log:
                log.step(grid, trail[-1], waiting=[at + door, trail[-1]])
        else:
            trail.pop()
            if log and trail:
                log.step(grid, trail[-1], done=[at, grid.door_between(at, trail[-1])])
            elif log:
                log.step(grid, at, done=[at])


def prim(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    first = rng.choice(grid.rooms())
    doors = [(first, first)]  # (door, the room behind it); the first room needs no door
    while doors:
        pick = rng.below(len(doors))
        doors[pick], doors[-1] = doors[-1], doors[pick]
        door, at = doors.pop()
        if cells[at] == WALL:
            cells[door] = cells[at] = FLOOR
            onward = [(at + by, at + to) for by, to in ways[kinds[at]] if cells[at + to] == WALL]
            doors += onward
            if log:
                log.step(grid, at, done=[door, at], waiting=[room for _, room in onward])


def growing_tree(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    active = [_open_first_room(grid, rng, log)]
    while active:
        if rng.random() >= _NEWEST:
            pick = rng.below(len(active))
            active[pick], active[-1] = active[-1], active[pick]
        at = active[-1]
        if onward := [way for way in ways[kinds[at]] if cells[at + way[1]] == WALL]:
            door, room = rng.choice(onward)
            cells[at + door] = cells[at + room] = FLOOR
            active.append(at + room)
            if log:
                log.step(grid, active[-1], done=[at + door], waiting=[active[-1]])
        else:
            active.pop()
            if log:
                log.step(grid, at, done=[at])


def hunt_and_kill(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    """The hunt is for the first room, in reading order, that is shut but beside an open one.

    A heap of such rooms finds it without scanning the grid.
    """
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    at = door = rng.choice(grid.rooms())
    beside_open: list[int] = []
    while True:
        cells[door] = cells[at] = FLOOR
        if log:
            log.step(grid, at, done=[door, at])
        if onward := [way for way in ways[kinds[at]] if cells[at + way[1]] == WALL]:
            for _, room in onward:
                heappush(beside_open, at + room)
            door, room = rng.choice(onward)
            door, at = at + door, at + room
            continue
        while cells[at] == FLOOR:
            if not beside_open:
                return
            at = heappop(beside_open)
        door = at + rng.choice([by for by, to in ways[kinds[at]] if cells[at + to] == FLOOR])


def _open_first_room(grid: MutableGrid, rng: Randomness, log: Recording | None) -> int:
    first = rng.choice(grid.rooms())
    grid.cells[first] = FLOOR
    if log:
        log.step(grid, first, waiting=[first])
    return first
