"""Kruskal's generator, which can also finish any maze that is still in pieces."""

from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.generators.regions import Regions
from mazepy.maze import FLOOR, WALL


def kruskal(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, rooms, regions = grid.cells, grid.rooms(), Regions(len(grid.cells))
    doors = []
    for at in rooms:
        cells[at] = FLOOR
        for way in (1, grid.width):
            if cells[at + way] == WALL:
                doors.append(at + way)
            elif cells[at + way] == FLOOR:
                regions.join(at, at + 2 * way)
    if log:
        log.step(grid, rooms[0], done=rooms)
    for door in rng.shuffled(doors):
        way = 1 if cells[door - 1] == cells[door + 1] == FLOOR else grid.width
        if regions.join(door - way, door + way):
            cells[door] = FLOOR
            if log:
                log.step(grid, door, done=[door])
