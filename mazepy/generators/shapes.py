"""Turn a mask into a grid that a generator can fill."""

from array import array

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.options import Mask
from mazepy.generators.regions import Regions
from mazepy.maze import WALL, split_rows

_NOWHERE = -1
_AS_GRID = bytes([OUTSIDE, WALL]).ljust(256)


def shaped_grid(mask: Mask) -> MutableGrid:
    """Return solid wall in the mask's rooms and the doors between them, and `OUTSIDE` elsewhere.

    The ends are the rooms nearest to the top left and the bottom right.
    """
    mask = _in_one_piece(mask)
    lines = []
    for row, rooms in enumerate(mask):
        if row:
            lines.append(_with_doors(_both(mask[row - 1], rooms)))
        lines.append(_with_doors(rooms))
    grid = MutableGrid(len(lines), len(lines[0]), b"".join(lines).translate(_AS_GRID))
    used = [(row, rooms) for row, rooms in enumerate(mask) if 1 in rooms]
    first = min(((row, rooms.index(1)) for row, rooms in used), key=sum)
    last = max(((row, rooms.rindex(1)) for row, rooms in reversed(used)), key=sum)
    grid.start, grid.goal = (grid.number(2 * row, 2 * col) for row, col in (first, last))
    return grid


def _both(one: bytes, other: bytes) -> bytes:
    return (int.from_bytes(one) & int.from_bytes(other)).to_bytes(len(one))


def _with_doors(rooms: bytes) -> bytearray:
    line = bytearray(2 * len(rooms) - 1)
    line[::2], line[1::2] = rooms, _both(rooms[:-1], rooms[1:])
    return line


def _in_one_piece(mask: Mask) -> Mask:
    """Join a shape's pieces, such as the letters of a word, by the shortest corridors.

    All pieces spread over the gaps at the same pace. Where two first touch, the ways by which
    they came become a corridor.
    """
    width = len(mask[0]) + 1
    beyond = b"\2"  # neither shape nor gap, so nothing spreads there
    rooms = bytearray(beyond * width + beyond.join(mask) + beyond * (width + 1))
    reached = [at for at, room in enumerate(rooms) if room == 1]
    pieces, apart = Regions(len(rooms)), len(reached) - 1
    came_from = array("i", [_NOWHERE]) * len(rooms)
    for at in reached:
        came_from[at] = at
        apart -= sum(pieces.join(at, to) for to in (at + 1, at + width) if rooms[to] == 1)
    for at in reached:
        if not apart:
            break
        for to in (at - width, at - 1, at + 1, at + width):
            if rooms[to] == 0 and came_from[to] == _NOWHERE:
                came_from[to] = at
                pieces.join(at, to)
                reached.append(to)
            elif came_from[to] != _NOWHERE and pieces.join(at, to):
                apart -= 1
                for end in (at, to):
                    while rooms[end] == 0:
                        rooms[end], end = 1, came_from[end]
    return [line[:-1] for line in split_rows(bytes(rooms[width:-width]), width)]
