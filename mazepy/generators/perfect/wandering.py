"""Generators that walk at random. Each makes every possible maze equally likely."""

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.maze import FLOOR, WALL


def wilson(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, random, rooms = grid.cells, rng.random, grid.rooms()
    kinds, ways = grid.kinds, grid.ways
    cells[root := rooms[len(rooms) // 2]] = FLOOR
    if log:
        log.step(grid, root, done=[root])
    # Only the last way out of each room is remembered, which erases the walk's loops.
    left_by = bytearray(len(cells))
    for room in rooms:
        at, shown = room, {room: room}
        while cells[at] != FLOOR:
            choices = ways[kinds[at]]
            left_by[at] = way = int(random() * len(choices))
            if cells[to := at + choices[way][1]] != OUTSIDE:
                if log:
                    _log_walk(grid, log, shown, at, to)
                at = to
        at = room
        while cells[at] != FLOOR:
            door, onward = ways[kinds[at]][left_by[at]]
            cells[at] = cells[at + door] = FLOOR
            if log:
                log.step(grid, at, done=[at, at + door, at + onward])
            at += onward


def _log_walk(grid: MutableGrid, log: Recording, shown: dict[int, int], at: int, to: int) -> None:
    """Show a walk without its loops. `shown` holds its rooms in order, each with its way in."""
    if to not in shown:
        shown[to] = grid.door_between(at, to)
        log.step(grid, to, waiting=[at, shown[to], to])
        return
    loop: list[int] = []
    while next(reversed(shown)) != to:
        loop += shown.popitem()
    log.step(grid, to, done=loop)


def aldous_broder(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, random, rooms = grid.cells, rng.random, grid.rooms()
    kinds, ways = grid.kinds, grid.ways
    cells[at := rng.choice(rooms)] = FLOOR
    if log:
        log.step(grid, at, done=[at])
    still_shut = len(rooms) - 1
    while still_shut:
        choices = ways[kinds[at]]
        door, onward = choices[int(random() * len(choices))]
        if (state := cells[to := at + onward]) == OUTSIDE:
            continue
        if state == WALL:
            cells[at + door] = cells[to] = FLOOR
            still_shut -= 1
        if log:
            log.step(grid, to, done=[at + door, to])
        at = to
