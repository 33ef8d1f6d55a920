"""The searches that pay no attention to costs."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from operator import indexOf
from typing import TypeVar

from mazepy.maze import DIRECTIONS, Maze
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search.grid import BITS_SET, BLOCKED, CellTable, OutOfEffortError, SearchGrid
from mazepy.search.protocol import Found, SearchOptions, Trace
from mazepy.search.route import FROM_GOAL, ORIGIN
from mazepy.walker import A_HEADINGS, DELTAS, STUCK, TRANSITIONS, first_heading, lap

Node = TypeVar("Node", bound=Hashable)

WIDE = 64  # a queue this long is quicker to expand all at once, in NumPy
# Batches start small and grow, so that little is expanded past a near goal.
FIRST_BATCH, LARGEST_BATCH = 16, 1024
SPARSE_FROM = 2_000_000  # cells; below this, to copy a whole table is quicker than to use a dict
_CELLS_A_LOOK = 1024  # the short try for a loop may look at one cell in so many

_CIRCLING = msg("the wall follower came full circle without passing the goal").with_aside(
    msg("there may be a route")
)
# Turns a cell's exits into its open sides, as the walker's table numbers them.
_OPEN_SIDES = [
    sum(
        1 << heading for heading, delta in enumerate(DELTAS) if exits >> DIRECTIONS.index(delta) & 1
    )
    for exits in range(16)
]


def flood(origin: Node, neighbours: Callable[[Node], Iterable[Node]]) -> dict[Node, Node]:
    """Return all that `origin` leads to, nearest first, each with the node it was reached from.

    This is breadth-first search at its plainest, for any rule of moving.
    """
    came_from, queue = {origin: origin}, [origin]
    for node in queue:
        for other in neighbours(node):
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    return came_from


def way_to(came_from: Mapping[Node, Node], goal: Node) -> list[Node]:
    """Return the way from a flood's origin to `goal`; empty if the flood did not reach it."""
    way = [goal] if goal in came_from else []
    while way and came_from[way[-1]] != way[-1]:
        way.append(came_from[way[-1]])
    return way[::-1]


def spread(grid: SearchGrid, links: CellTable, origin: int) -> Iterator[Sequence[int]]:
    """Flood a grid, and yield its cells in batches, in the order in which they are expanded.

    `links` is both the set of cells seen and the way back. A link is 0 for a cell not seen yet,
    BLOCKED for a wall, and otherwise leads to the cell from which this one was first seen.
    """
    is_sparse = isinstance(links, dict)
    exits, linked = grid.exits if is_sparse else grid.layout.choices, grid.linked
    suits_numpy = grid.is_large and not grid.maze.diagonal and not is_sparse
    links[origin] = ORIGIN
    queue, batch = [origin], FIRST_BATCH
    while queue:
        if suits_numpy and len(queue) >= WIDE:
            from mazepy.search.wavefronts import expand_queue

            queue = yield from expand_queue(grid, links, queue, WIDE // 2)
            continue
        for at in islice(queue, batch):
            for stride, link in linked[exits[at]]:
                if not links[to := at + stride]:
                    links[to] = link
                    queue.append(to)
        yield queue[:batch]
        del queue[:batch]
        batch = min(batch + batch // 4, LARGEST_BATCH)


def breadth_first(grid: SearchGrid, options: SearchOptions) -> Found:
    """Find a route of fewest steps: of several, the one that brute force would keep."""
    is_sparse = grid.is_sparse and len(grid.cells) >= SPARSE_FROM
    links = grid.table() if is_sparse else bytearray(grid.layout.blocked)
    return _spread_to_goal(grid, links, options.trace)


def _spread_to_goal(grid: SearchGrid, links: CellTable, trace: Trace | None) -> Found:
    explored = 0
    if trace:
        trace.begin(grid.start)
    for batch in spread(grid, links, grid.start):
        arrived = links[grid.goal] and grid.goal in batch
        if arrived:
            batch = batch[: indexOf(batch, grid.goal) + 1]
        explored += len(batch)
        if trace:
            _record(grid, links, batch, trace)
        if arrived:
            return Found(grid.follow(links, grid.goal), explored)
    return Found([], explored)


def _record(grid: SearchGrid, links: CellTable, batch: Sequence[int], trace: Trace) -> None:
    """Trace a batch after it was expanded: each cell found the neighbours that link to it."""
    for at in batch:
        trace.expand(at)
        if at != grid.goal:
            steps = trace.distance(at) + 1
            for stride, link in grid.linked[grid.exits[at]]:
                if links[at + stride] == link:
                    trace.offer(at + stride, steps)


def dead_end_filling(grid: SearchGrid, options: SearchOptions) -> Found:
    """Fill each dead end back to its junction, then search breadth-first in what is left."""
    trace = options.trace
    links, exits, moves = bytearray(grid.layout.blocked), grid.layout.choices, grid.moves
    ways_out = bytearray(grid.layout.exits.translate(BITS_SET))
    ends, filled = (grid.start, grid.goal), 0
    for at in range(len(links)):
        while not links[at] and ways_out[at] <= 1 and at not in ends:
            links[at] = BLOCKED
            filled += 1
            if trace:
                trace.fill(at)
            for stride, _ in moves[exits[at]]:
                if not links[at + stride]:
                    at += stride
                    ways_out[at] -= 1
                    break
    # No diagonal step is lost: the four cells around one form a loop, so none of them is filled.
    found = _spread_to_goal(grid, links, trace)
    return Found(found.path, filled + found.explored)


class _Half:
    """One side of a bidirectional search. Its `wave` is every cell that is `steps` from its end."""

    def __init__(self, grid: SearchGrid, end: int) -> None:
        self.links = grid.table()
        self.links[end] = ORIGIN
        self.wave = [end]
        self.steps = 0


def bidirectional(grid: SearchGrid, options: SearchOptions) -> Found:
    """Spread from both ends, a whole wave in turn. The first touch gives the fewest steps."""
    trace = options.trace
    exits, linked, explored = grid.exits, grid.linked, 0
    near, far = _Half(grid, grid.start), _Half(grid, grid.goal)
    if trace:
        trace.begin(grid.start)
        trace.begin(grid.goal, FROM_GOAL)
    while near.wave:
        wave, near.wave, near.steps = near.wave, [], near.steps + 1
        for at in wave:
            explored += 1
            if trace:
                trace.expand(at)
            if far.links[at]:  # the start is the goal
                return Found([at], explored)
            for stride, link in linked[exits[at]]:
                if far.links[to := at + stride]:
                    path = grid.follow(near.links, at) + grid.follow(far.links, to)[::-1]
                    return Found(path if path[0] == grid.start else path[::-1], explored)
                if not near.links[to]:
                    near.links[to] = link
                    near.wave.append(to)
                    if trace:
                        trace.offer(to, near.steps)
        if near.wave:
            near, far = far, near
    return Found([], explored)


def depth_first(grid: SearchGrid, options: SearchOptions) -> Found:
    """Find the first route that brute force would complete, expanding no cell twice."""
    trace = options.trace
    exits, linked, explored = grid.exits, grid.linked, 0
    links = grid.table()
    stack = array("i", [grid.start << 4 | ORIGIN])  # cells with their links; it can hold millions
    if trace:
        trace.begin(grid.start)
    while stack:
        at, link = divmod(stack.pop(), 16)
        if links[at]:
            continue
        links[at] = link
        explored += 1
        if trace:
            trace.expand(at)
        if at == grid.goal:
            return Found(grid.follow(links, at), explored)
        for stride, link in reversed(linked[exits[at]]):  # so that the first move ends up on top
            if not links[to := at + stride]:
                stack.append(to << 4 | link)
                if trace:
                    trace.offer(to, trace.distance(at) + 1)
    return Found([], explored)


def wall_follower(grid: SearchGrid, options: SearchOptions) -> Found:
    """Walk by the right hand, and erase each loop of the walk as it closes."""
    trace = options.trace
    maze, heading = grid.maze, first_heading(grid.maze, grid.maze.start, "right", A_HEADINGS)
    if isinstance(maze, Maze):
        steps = _lap_of_blocks(grid, heading)
    else:
        steps = (at for at, _ in lap(maze, maze.start, heading, "right"))
    path, on_path, explored = array("i", [grid.start]), grid.table(), 1
    on_path[grid.start] = True
    if trace:
        trace.enter(grid.start, 0)
    while path[-1] != grid.goal:
        if (at := next(steps, None)) is None:
            return Found([], explored, gave_up=_CIRCLING if explored > 1 else None)
        explored += 1
        if on_path[at]:
            while path[-1] != at:
                on_path[path.pop()] = False
            if trace:
                trace.expand(at)
        else:
            on_path[at] = True
            path.append(at)
            if trace:
                trace.enter(at, len(path) - 1)
    return Found(path, explored)


def _lap_of_blocks(grid: SearchGrid, heading: int) -> Iterator[int]:
    """Yield the cell after each step, until the first step comes round again."""
    at, exits, turns = grid.start, grid.exits, TRANSITIONS["right"]
    strides = [down * grid.width + across for down, across in DELTAS]
    first = heading = turns[heading][_OPEN_SIDES[exits[at] & 15]]
    while heading != STUCK:
        yield (at := at + strides[heading])
        heading = turns[heading][_OPEN_SIDES[exits[at] & 15]]
        if at == grid.start and heading == first:
            return


def has_loops(maze: AnyMaze) -> bool:
    """Tell whether some cell can be reached from the start by more than one route."""
    grid = SearchGrid(maze)
    if grid.layout.loopless and grid.layout.loopless[grid.start]:
        return False
    with suppress(OutOfEffortError):  # a loop is usually near
        return _finds_loop(SearchGrid(maze, effort=len(maze.cells) // _CELLS_A_LOOK))
    return _finds_loop(grid)


def _finds_loop(grid: SearchGrid) -> bool:
    """Spread from the start. Without loops, a cell has just one neighbour that is seen already."""
    exits, moves, seen, queue = grid.exits, grid.moves, grid.table(), deque([grid.start])
    seen[grid.start] = True
    while queue:
        at, known = queue.popleft(), 0
        for stride, _ in moves[exits[at]]:
            if seen[to := at + stride]:
                known += 1
            else:
                seen[to] = True
                queue.append(to)
        if known > 1:
            return True
    grid.layout.loopless = seen
    return False
