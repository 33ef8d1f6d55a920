"""Where there is no loop there is only one route, and every solver finds the best."""

from collections import deque
from contextlib import suppress

from mazepy.rooms import AnyMaze
from mazepy.search.grid import Grid, OutOfEffortError


def has_loops(maze: AnyMaze) -> bool:
    """Tell whether some cell can be reached from the start by more than one route."""
    grid = Grid(maze)
    if grid.layout.loopless[grid.start]:
        return False
    with suppress(OutOfEffortError):  # a loop is usually near
        return _finds_loop(Grid(maze, effort=len(maze.cells) // 1024))
    return _finds_loop(grid)


def _finds_loop(grid: Grid) -> bool:
    """Spread from the start. In a tree, only a cell's parent is seen before the cell is."""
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
