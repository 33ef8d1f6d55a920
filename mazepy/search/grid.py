"""The maze as solvers see it: each cell is a number, and each step adds a stride to it."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, Protocol, TypeVar

from mazepy.maze import DIRECTIONS, WITHOUT_COSTS, Cell, Maze, bordered, has_terrain
from mazepy.rooms import AnyMaze, RoomMaze, Tiling
from mazepy.rooms.tiling import MOST_SIDES, adjacency
from mazepy.search.route import LINKS, LONG, ORIGIN, LongPath

# Costs are whole numbers, so that ties are exact. DIAGONAL / STRAIGHT is so near to the root of 2
# that it puts any two costs a + b * sqrt(2) in the right order while b is less than STRAIGHT.
# In the largest maze, b is at most 9 * 4096 * 4096.
STRAIGHT, DIAGONAL = 225_058_681, 318_281_039
UNREACHED = 2**62
BLOCKED = 255  # a wall, in a table of links

NUMPY_FROM = 40_000  # cells; a smaller maze is solved in less time than NumPy takes to import
_HUGE = 2048 * 2048  # cells; only one layout of a larger map is kept, to save memory

BITS_SET = bytes(byte.bit_count() for byte in range(256))  # translates exits to their number

Item = TypeVar("Item")
Move = tuple[int, int]  # (stride, length)
HeapEntry = tuple[float, float, int]  # (priority, estimate, cell); the last two break ties


class Lookup(Protocol):
    def __getitem__(self, at: int, /) -> int: ...


class CellTable(Lookup, Protocol):
    """A number for each cell."""

    def __setitem__(self, at: int, value: int, /) -> None: ...


class OutOfEffortError(Exception):
    """A search needed more cells than its grid allows."""


class Step(NamedTuple):
    """A step that a cell allows when bit `side` of its exits is set."""

    stride: int
    length: int
    side: int
    link: int  # 1 + the side, of the cell that it leads to, that leads back


class Steps:
    """For each kind of cell, its steps in the order in which solvers try them.

    All blocks are of kind 0. A cell's *choice* is its kind, with its exits as the low eight bits.
    """

    def __init__(self, by_kind: Sequence[Sequence[Step]]) -> None:
        self.by_kind = by_kind
        self.moves = self.by_choice(lambda step: (step.stride, step.length))
        self.linked = self.by_choice(lambda step: (step.stride, step.link))
        self.links = [{step.stride: step.link for step in steps} for steps in by_kind]
        self.backs = [{1 + step.side: step.stride for step in steps} for steps in by_kind]

    def by_choice(self, item_of: Callable[[Step], Item]) -> list[tuple[Item, ...]]:
        """Return a table that holds, for each choice, an item for each step that it allows."""
        table: list[tuple[Item, ...]] = [()] * (len(self.by_kind) << MOST_SIDES)
        for kind, steps in enumerate(self.by_kind):
            choices = [kind << MOST_SIDES]
            for step in steps:
                item, bit = item_of(step), 1 << step.side
                for choice in choices[:]:
                    table[choice | bit] = (*table[choice], item)
                    choices.append(choice | bit)
        return table


@lru_cache(maxsize=8)
def _block_steps(moves: tuple[Move, ...]) -> Steps:
    links = list(LINKS.values())
    return Steps([[Step(*move, side, links[side]) for side, move in enumerate(moves)]])


@lru_cache(maxsize=2)
def _room_steps(tiling: Tiling) -> Steps:
    """Rooms are tried in reading order, as blocks are."""
    kinds = map(sorted, adjacency(tiling).ways)
    return Steps([[Step(way.stride, 1, way.side, 1 + way.back) for way in ways] for ways in kinds])


class Layout:
    """A maze inside a ring of wall, whatever its ends. The queries on one map share it.

    A cell's number, usually called `at`, counts the ring too.
    """

    ring = 1  # how thick it is
    loopless: Lookup | None = None  # true in the last region that was found to have no loop

    def __init__(self, maze: Maze) -> None:
        self.cells = bordered(maze)
        self.width = maze.cols + 2
        self.has_terrain = has_terrain(maze)
        self.is_plain = not (self.has_terrain or maze.diagonal)
        self.straight = STRAIGHT if maze.diagonal else 1  # the length of a straight step
        self.links = {down * self.width + across: link for (down, across), link in LINKS.items()}
        self.strides = list(self.links)  # in the order of DIRECTIONS
        lengths = [self.straight] * 4 + ([DIAGONAL] * 4 if maze.diagonal else [])
        self.all_moves: tuple[Move, ...] = tuple(zip(self.strides, lengths, strict=False))
        self.steps = _block_steps(self.all_moves)
        self.kinds: Sequence[int] = bytes(len(self.cells))

    @cached_property
    def floor(self) -> bytes:
        """1 for each open cell, whatever it costs, and 0 for each wall."""
        return self.cells.translate(WITHOUT_COSTS) if self.has_terrain else self.cells

    @cached_property
    def floor_by_column(self) -> bytes:
        return b"".join([self.floor[col :: self.width] for col in range(self.width)])

    @cached_property
    def blocked(self) -> bytes:
        """BLOCKED for each wall, and 0 for each open cell."""
        return self.cells.translate(bytes([BLOCKED] + [0] * 255))

    @cached_property
    def exits(self) -> bytes:
        """For each cell, bit k is set if a step to `DIRECTIONS[k]` is allowed.

        The grid is read as one huge integer, so that a shift looks at every cell's neighbour.
        """
        floor = int.from_bytes(self.floor, "little")

        def open_at(stride: int) -> int:
            return floor >> 8 * stride if stride > 0 else floor << -8 * stride

        exits = 0
        for k, (down, across) in enumerate(DIRECTIONS[: len(self.all_moves)]):
            allowed = floor & open_at(self.strides[k])
            if down and across:
                allowed &= open_at(down * self.width) & open_at(across)  # never cut a corner
            exits |= allowed << k
        return exits.to_bytes(len(self.cells), "little")

    @cached_property
    def choices(self) -> Sequence[int]:
        """Each cell's index in the tables of `Steps`."""
        return self.exits


class RoomLayout(Layout):
    """A maze of rooms needs no ring, and has no strides that all of its cells share."""

    ring = 0

    def __init__(self, maze: RoomMaze) -> None:
        self.cells, self.exits, self.width = maze.cells, maze.doors, maze.cols
        self.has_terrain, self.is_plain, self.straight = False, True, 1
        self.links, self.strides, self.all_moves = {}, [], ()
        self.steps, self.kinds = _room_steps(maze.tiling), adjacency(maze.tiling).kinds
        both = zip(self.kinds, self.exits, strict=True)
        self.choices = array("i", (kind << MOST_SIDES | exits for kind, exits in both))


def layout_of(maze: AnyMaze) -> Layout:
    """Return the maze's layout, which is kept for the latest four maps, or one huge one."""
    if isinstance(maze, RoomMaze):
        return _room_layout(maze)
    kept = _one_layout if len(maze.cells) > _HUGE else _four_layouts
    return kept(maze.cells, maze.cols, maze.diagonal)


def _new_layout(cells: bytes, cols: int, diagonal: bool) -> Layout:
    return Layout(Maze(len(cells) // cols, cols, cells, (0, 0), (0, 0), diagonal))


_one_layout, _four_layouts = lru_cache(1)(_new_layout), lru_cache(4)(_new_layout)
_room_layout = lru_cache(2)(RoomLayout)


class SearchGrid:
    """One query: a layout with the two ends.

    With an `effort`, the grid is *sparse*: its tables are dictionaries, which cost nothing to set
    up however large the map, and it raises OutOfEffortError after so many looks at `exits`.
    """

    def __init__(self, maze: AnyMaze, effort: int | None = None) -> None:
        self.maze = maze
        self.layout = layout = layout_of(maze)
        self.cells, self.width, self.straight = layout.cells, layout.width, layout.straight
        self.links, self.strides = layout.links, layout.strides
        self.all_moves, self.kinds, self.ring = layout.all_moves, layout.kinds, layout.ring
        # The steps from cell `at` are `moves[exits[at]]`, and with their links `linked[exits[at]]`.
        self.moves, self.linked = layout.steps.moves, layout.steps.linked
        self.start, self.goal = self.number(maze.start), self.number(maze.goal)
        self.is_large = isinstance(maze, Maze) and len(maze.cells) >= NUMPY_FROM
        self.has_open_ends = bool(self.cells[self.start] and self.cells[self.goal])
        self.is_sparse = effort is not None
        self._effort = effort

    @cached_property
    def exits(self) -> Lookup:
        exits = self.layout.choices
        return exits if self._effort is None else _Limited(exits, self._effort)

    def table(self, typecode: str = "B", value: int = 0) -> CellTable:
        """Return a new table in which every cell has `value`."""
        if self.is_sparse:
            return defaultdict(partial(int, value))
        if typecode == "B":
            return bytearray([value]) * len(self.cells)
        return array(typecode, [value]) * len(self.cells)

    def number(self, cell: Cell) -> int:
        return (cell[0] + self.ring) * self.width + cell[1] + self.ring

    def cell(self, at: int) -> Cell:
        return divmod(at - self.ring * (self.width + 1), self.width)

    def cells_at(self, numbers: Sequence[int]) -> Sequence[Cell]:
        width, first = self.width, self.number((0, 0))
        if len(numbers) < LONG or not self.ring:
            return tuple([divmod(at - first, width) for at in numbers])
        indices = (at - first - 2 * (at // width - 1) for at in numbers)
        return LongPath(array("i", indices), self.maze.cols)

    def rows(self) -> list[slice]:
        """Return where each row of the maze lies in a table that includes the ring."""
        starts = range(self.number((0, 0)), self.number((self.maze.rows, 0)), self.width)
        return [slice(at, at + self.maze.cols) for at in starts]

    def follow(self, links: Lookup, at: int) -> array[int]:
        """Return the path that the links trace from their origin to `at`."""
        backs, kinds, path = self.layout.steps.backs, self.kinds, array("i", [at])
        while (link := links[at]) != ORIGIN:
            at += backs[kinds[at]][link]
            path.append(at)
        path.reverse()
        return path

    def heading(self, at: int, to: int) -> int:
        """Return the stride from `at` towards `to`, which lies in a straight or diagonal line."""
        (row, col), (to_row, to_col) = divmod(at, self.width), divmod(to, self.width)
        return ((to_row > row) - (to_row < row)) * self.width + (to_col > col) - (to_col < col)

    def line(self, at: int, to: int) -> range:
        """Return the cells of a jump: those after `at`, up to and including `to`."""
        stride = self.heading(at, to)
        return range(at + stride, to + stride, stride)


class _Limited:
    """A table that may be looked at only so many times."""

    def __init__(self, table: Lookup, looks: int) -> None:
        self._table, self._looks = table, looks

    def __getitem__(self, at: int) -> int:
        self._looks -= 1
        if self._looks < 0:
            raise OutOfEffortError
        return self._table[at]
