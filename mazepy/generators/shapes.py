"""Cut a grid to the shape of a mask."""

from array import array

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.options import Mask
from mazepy.generators.regions import Regions

_NOWHERE = -1


def cut(grid: MutableGrid, mask: Mask) -> None:
    """Put the rooms that the mask lacks, and their doors, `OUTSIDE`.

    The ends become the rooms nearest to the top left and the bottom right.
    """
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    inside = bytearray(len(cells))
    for row, line in zip(grid.room_rows(), mask, strict=True):
        inside[row.start : row.stop : row.step] = line[: len(row)]
    _join_pieces(grid, inside)
    for at in grid.rooms():
        if not inside[at]:
            cells[at] = OUTSIDE
            for door, _ in ways[kinds[at]]:
                cells[at + door] = OUTSIDE
    rooms = grid.rooms()
    # Rounded, so that a tie is a tie on every machine.
    ranks = [round(x + y, 6) for x, y in map(grid.centre, rooms)]
    grid.start, grid.goal = rooms[ranks.index(min(ranks))], rooms[~ranks[::-1].index(max(ranks))]


def _join_pieces(grid: MutableGrid, inside: bytearray) -> None:
    """Join a shape's pieces, such as the letters of a word, by the shortest corridors.

    All pieces spread over the gaps at the same pace. Where two first touch, the ways by which
    they came become a corridor.
    """
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    reached = [at for at in grid.rooms() if inside[at]]
    pieces, apart = Regions(len(cells)), len(reached) - 1
    came_from = array("i", [_NOWHERE]) * len(cells)
    for at in reached:
        came_from[at] = at
        for _, room in ways[kinds[at]]:
            if room > 0 and inside[at + room]:
                apart -= pieces.join(at, at + room)
    for at in reached:
        if not apart:
            break
        for to in (at + room for door, room in ways[kinds[at]] if cells[at + door] != OUTSIDE):
            if came_from[to] == _NOWHERE:
                came_from[to] = at
                pieces.join(at, to)
                reached.append(to)
            elif pieces.join(at, to):
                apart -= 1
                for end in (at, to):
                    while not inside[end]:
                        inside[end], end = True, came_from[end]
