"""Kruskal's generator, which can also finish any maze that is still in pieces."""

from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.generators.regions import Regions
from mazepy.maze import FLOOR, WALL


def kruskal(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, rooms, regions = grid.cells, grid.rooms(), Regions(len(grid.cells))
    kinds, doors = grid.kinds, []
    forward = [[(door, room) for door, room in ways if room > 0] for ways in grid.ways]
    for at in rooms:
        cells[at] = FLOOR
        for door, room in forward[kinds[at]]:
            if cells[at + door] == WALL:
                doors.append(at + door)
            elif cells[at + door] == FLOOR:
                regions.join(at, at + room)
    if log:
        log.step(grid, rooms[0], done=rooms)
    for door in rng.shuffled(doors):
        if regions.join(*grid.rooms_beside(door)):
            cells[door] = FLOOR
            if log:
                log.step(grid, door, done=[door])
