"""Ways to carve a perfect maze: one with a single route between any two rooms.

Each takes a grid of solid wall, opens its rooms, and opens just enough doors to join them all.
It sees only rooms and the ways between them, so it serves every tiling. Rooms that are `OUTSIDE`
are left alone, so a maze can fill any shape.
"""

from array import array
from collections.abc import Callable
from functools import wraps
from heapq import heappop, heappush

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import GeneratorLog
from mazepy.maze import FLOOR, WALL

Carver = Callable[[MutableGrid, Randomness, GeneratorLog | None], None]

# Chances. A seed's maze depends on them, so they must never change.
_EVEN = 0.5
_NEWEST = 0.75  # that the growing tree carries on from its newest room
_EXTRA_DOOR_DOWN = 0.3  # that Eller's method opens a door down that it does not need


# Growing one tree. These differ in which room they carry on from.


def backtracker(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


def prim(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


def growing_tree(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


def hunt_and_kill(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


def _open_first_room(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> int:
    first = rng.choice(grid.rooms())
    grid.cells[first] = FLOOR
    if log:
        log.step(grid, first, waiting=[first])
    return first


# Walking at random. Both make every possible maze equally likely.


def wilson(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


def _log_walk(
    grid: MutableGrid, log: GeneratorLog, shown: dict[int, int], at: int, to: int
) -> None:
    """Show a walk without its loops. `shown` holds its rooms in order, each with its way in."""
    if to not in shown:
        shown[to] = grid.door_between(at, to)
        log.step(grid, to, waiting=[at, shown[to], to])
        return
    loop: list[int] = []
    while next(reversed(shown)) != to:
        loop += shown.popitem()
    log.step(grid, to, done=loop)


def aldous_broder(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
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


# Joining regions.


class Regions:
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
        if one < other:
            self._parents[other] = one
        else:
            self._parents[one] = other
        return one != other


def kruskal(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
    """It keeps the doors that are open already, so it can also finish a maze in pieces."""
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


# Going by whole rows.


def _cut_to_shape(carve: Carver) -> Carver:
    """Carve all the rows, keep what is inside the shape, and join the pieces.

    Only a whole rectangle of squares is sure to come out in one piece.
    """

    @wraps(carve)
    def carve_shape(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
        if grid.cells.count(WALL) == grid.rows * grid.cols:
            carve(grid, rng, log)
            return
        if log:
            log.keep_within(grid)
        whole = grid.blank()
        carve(whole, rng, log)
        for at, cell in enumerate(whole.cells):
            if cell == FLOOR and grid.cells[at] != OUTSIDE:
                grid.cells[at] = FLOOR
        kruskal(grid, rng, log)

    return carve_shape


@_cut_to_shape
def division(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
    """Begin with every door open. Each cut shuts a straight line of doors, all but one."""
    cells, down = grid.cells, grid.width
    for row in range(grid.rows):
        first, gap = grid.number(row, 0), 1 + row % 2  # posts stay
        cells[first : first + grid.cols : gap] = [FLOOR] * len(range(0, grid.cols, gap))
    if log:
        log.step(grid, grid.start, done=[at for at, cell in enumerate(cells) if cell == FLOOR])
    chambers = [(grid.start, (grid.rows + 1) // 2, (grid.cols + 1) // 2)]
    while chambers:
        corner, height, breadth = chambers.pop()  # in rooms
        if height == breadth == 1:
            continue
        if height > breadth or (height == breadth and rng.random() < _EVEN):
            cut = 1 + rng.below(height - 1)
            rest = corner + 2 * cut * down
            doors = range(rest - down, rest - down + 2 * breadth, 2)
            chambers += (corner, cut, breadth), (rest, height - cut, breadth)
        else:
            cut = 1 + rng.below(breadth - 1)
            rest = corner + 2 * cut
            doors = range(rest - 1, rest - 1 + 2 * height * down, 2 * down)
            chambers += (corner, height, cut), (rest, height, breadth - cut)
        for door in doors:
            cells[door] = WALL
        cells[kept := rng.choice(doors)] = FLOOR
        if log and len(doors) > 1:
            log.step(grid, kept, done=doors)


@_cut_to_shape
def eller(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
    cells, kinds, rows, random = grid.cells, grid.kinds, grid.room_rows(), rng.random
    left, below, regions = grid.ways_towards(0, -1), grid.ways_towards(1), Regions(len(cells))
    for row in rows:
        is_last = row is rows[-1]
        for at in row:
            cells[opened := at] = FLOOR
            for door, room in left[kinds[at]] if at != row.start else ():
                if (is_last or random() < _EVEN) and regions.join(at, at + room):
                    cells[opened := at + door] = FLOOR
            if log:
                log.step(grid, at, done=[opened, at])
        ways_down: dict[int, list[tuple[int, int, int]]] = {}  # of each region
        for at in () if is_last else row:
            ways = ways_down.setdefault(regions.leader(at), [])
            for door, room in below[kinds[at]]:
                ways.append((at, at + door, at + room))
        for ways in filter(None, ways_down.values()):
            _, certain, _ = rng.choice(ways)  # a region with no door down would be cut off
            for at, door, room in ways:
                if (door == certain or random() < _EXTRA_DOOR_DOWN) and regions.join(at, room):
                    cells[door] = FLOOR
                    if log:
                        log.step(grid, door, done=[door], waiting=[room])


@_cut_to_shape
def sidewinder(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
    cells, kinds, random = grid.cells, grid.kinds, rng.random
    right, above = grid.ways_towards(0, 1), grid.ways_towards(-1)
    run: list[int] = []  # only for the log
    for row in grid.room_rows():
        doors_up, last = list[int](), row[-1]
        for at in row:
            cells[at] = FLOOR
            for door, _ in above[kind := kinds[at]]:
                if cells[at + door] == WALL:
                    doors_up.append(at + door)
            if at < last and (not doors_up or random() < _EVEN):
                cells[door := at + right[kind][0][0]] = FLOOR
                if log:
                    run += at, door
                    log.step(grid, at, waiting=[at, door])
                continue
            cells[door := rng.choice(doors_up or [at])] = FLOOR
            doors_up.clear()
            if log:
                log.step(grid, at, done=[*run, at, door])
                run.clear()


@_cut_to_shape
def binary_tree(grid: MutableGrid, rng: Randomness, log: GeneratorLog | None) -> None:
    cells, kinds = grid.cells, grid.kinds
    pairs = zip(grid.ways_towards(-1), grid.ways_towards(0, 1), strict=True)
    up_or_right = [[door for door, _ in up + right] for up, right in pairs]
    for at in grid.rooms():
        doors = []
        for door in up_or_right[kinds[at]]:
            if cells[at + door] != OUTSIDE:
                doors.append(at + door)
        door = rng.choice(doors) if doors else at
        cells[at] = cells[door] = FLOOR
        if log:
            log.step(grid, at, done=[at, door])
