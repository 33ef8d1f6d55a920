"""Six ways to carve a perfect maze: one with a single route between any two cells.

Each takes a grid of solid wall with odd sides. Its *rooms* are the cells in an even row and an
even column, and the cell between two rooms is a *door*. Opening the rooms, and just enough doors
to join them all, makes a spanning tree.
"""

from array import array

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.maze import FLOOR, WALL


def backtracker(grid: MutableGrid, rng: Randomness) -> None:
    cells, strides = grid.cells, grid.strides
    trail = [rng.choice(_rooms(grid))]
    cells[trail[0]] = FLOOR
    while trail:
        at = trail[-1]
        if ways := [stride for stride in strides if cells[at + 2 * stride] == WALL]:
            stride = rng.choice(ways)
            cells[at + stride] = cells[at + 2 * stride] = FLOOR
            trail.append(at + 2 * stride)
        else:
            trail.pop()


def prim(grid: MutableGrid, rng: Randomness) -> None:
    cells, strides = grid.cells, grid.strides
    first = rng.choice(_rooms(grid))
    doors = [(first, first)]  # (door, the room behind it); the first room needs no door
    while doors:
        pick = rng.below(len(doors))
        doors[pick], doors[-1] = doors[-1], doors[pick]
        door, at = doors.pop()
        if cells[at] == WALL:
            cells[door] = cells[at] = FLOOR
            doors += [(at + way, at + 2 * way) for way in strides if cells[at + 2 * way] == WALL]


def kruskal(grid: MutableGrid, rng: Randomness) -> None:
    cells, rooms, regions = grid.cells, _rooms(grid), _Regions(len(grid.cells))
    doors = [at + way for at in rooms for way in (1, grid.width) if cells[at + way] == WALL]
    for at in rooms:
        cells[at] = FLOOR
    for door in rng.shuffled(doors):
        way = 1 if cells[door - 1] == cells[door + 1] == FLOOR else grid.width
        if regions.join(door - way, door + way):
            cells[door] = FLOOR


def wilson(grid: MutableGrid, rng: Randomness) -> None:
    cells, random, rooms = grid.cells, rng.random, _rooms(grid)
    leaps = [2 * stride for stride in grid.strides]
    cells[rooms[len(rooms) // 2]] = FLOOR
    # Only the last way out of each room is remembered, which erases the walk's loops.
    left_by = bytearray(len(cells))
    for room in rooms:
        at = room
        while cells[at] != FLOOR:
            left_by[at] = way = int(random() * 4)
            if cells[to := at + leaps[way]] != OUTSIDE:
                at = to
        at = room
        while cells[at] != FLOOR:
            stride = grid.strides[left_by[at]]
            cells[at] = cells[at + stride] = FLOOR
            at += 2 * stride


def division(grid: MutableGrid, rng: Randomness) -> None:
    """Each cut is a wall with one door. The walls are there already, so only doors are made."""
    cells, down = grid.cells, grid.width
    chambers = [(grid.start, (grid.rows + 1) // 2, (grid.cols + 1) // 2)]
    while chambers:
        corner, height, breadth = chambers.pop()  # in rooms
        if height == breadth == 1:
            cells[corner] = FLOOR
        elif height > breadth or (height == breadth and rng.random() < 0.5):
            cut = 1 + rng.below(height - 1)
            rest = corner + 2 * cut * down
            cells[rest - down + 2 * rng.below(breadth)] = FLOOR
            chambers += (corner, cut, breadth), (rest, height - cut, breadth)
        else:
            cut = 1 + rng.below(breadth - 1)
            rest = corner + 2 * cut
            cells[rest - 1 + 2 * rng.below(height) * down] = FLOOR
            chambers += (corner, height, cut), (rest, height, breadth - cut)


def eller(grid: MutableGrid, rng: Randomness) -> None:
    cells, columns = grid.cells, range(0, grid.cols, 2)
    regions = _Regions(grid.cols)  # of this row's rooms, by column
    for row in range(0, grid.rows, 2):
        first, is_last = grid.number(row, 0), row == grid.rows - 1
        for col in columns:
            cells[first + col] = FLOOR
            if col and (is_last or rng.random() < 0.5) and regions.join(col, col - 2):
                cells[first + col - 1] = FLOOR
        if is_last:
            return
        groups, regions = regions.among(columns), _Regions(grid.cols)
        for group in groups:
            certain = rng.choice(group)  # a region with no door down would be cut off
            for col in group:
                if col == certain or rng.random() < 0.3:
                    cells[first + grid.width + col] = FLOOR
                    regions.join(col, certain)


def _rooms(grid: MutableGrid) -> list[int]:
    firsts = [grid.number(row, 0) for row in range(0, grid.rows, 2)]
    return [at for first in firsts for at in range(first, first + grid.cols, 2)]


class _Regions:
    """Which rooms are joined so far (union-find). A room that is its own parent is a leader."""

    def __init__(self, size: int) -> None:
        self._parents = array("i", range(size))

    def leader(self, room: int) -> int:
        parents = self._parents
        while (parent := parents[room]) != room:
            parents[room] = parents[parent]  # shorten the way for next time
            room = parents[room]
        return room

    def join(self, one: int, other: int) -> bool:
        """Merge the regions of two rooms; tell whether they were apart."""
        one, other = self.leader(one), self.leader(other)
        self._parents[max(one, other)] = min(one, other)
        return one != other

    def among(self, rooms: range) -> list[list[int]]:
        groups: dict[int, list[int]] = {}
        for room in rooms:
            groups.setdefault(self.leader(room), []).append(room)
        return list(groups.values())
