"""The solvers by name, with what each one promises."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from math import sqrt
from numbers import Integral

from mazepy.errors import MazeError, check_callback
from mazepy.maze import Maze, check_maze, has_terrain, is_plain
from mazepy.search.best_first import AStar, Dijkstra, Greedy
from mazepy.search.bidirectional import bidirectional
from mazepy.search.breadth_first import breadth_first
from mazepy.search.brute_force import DEFAULT_BUDGET, brute_force
from mazepy.search.dead_ends import dead_end_filling
from mazepy.search.depth_first import depth_first
from mazepy.search.grid import Found, Grid
from mazepy.search.jump_point import JumpPoint
from mazepy.search.measures import has_loops
from mazepy.search.route import Route
from mazepy.search.wall_follower import wall_follower

_ALWAYS = "Always shortest."
_WHEN_PLAIN = "Shortest when there is no terrain and no diagonal step."
_WITHOUT_LOOPS = "Sure to be shortest only in a maze without loops."


@dataclass(frozen=True, slots=True)
class Solver:
    """A way to search, and what to tell a learner about it."""

    title: str
    summary: str
    guarantee: str
    search: Callable[..., Found] = field(repr=False)
    suits: Callable[[Maze], bool] = field(repr=False)

    def is_shortest(self, maze: Maze) -> bool:
        """Tell whether its route is sure to be a cheapest one. Without loops, any route is."""
        return self.suits(maze) or not has_loops(maze)


SOLVERS = {
    "bfs": Solver(
        "Breadth-first",
        "It visits every cell one step from the start, then every cell two steps away, and so on. "
        "No route to the goal can have fewer steps than the first one it finds.",
        _WHEN_PLAIN,
        breadth_first,
        is_plain,
    ),
    "bidirectional": Solver(
        "Bidirectional",
        "It spreads breadth-first from the start and from the goal in turn, until the two touch. "
        "Two small waves often cover fewer cells than one large one.",
        _WHEN_PLAIN,
        bidirectional,
        is_plain,
    ),
    "dijkstra": Solver(
        "Dijkstra",
        "It always goes on from the cell that is cheapest to reach so far. "
        "So it spreads slowly over costly ground, and takes a detour where that is cheaper.",
        _ALWAYS,
        Dijkstra.search,
        lambda maze: True,
    ),
    "astar": Solver(
        "A*",
        "It adds a guess of the cost still to come to the cost so far, and goes on from the cell "
        "with the lowest sum. The guess is never too high, so the route is as cheap as Dijkstra's.",
        _ALWAYS,
        AStar.search,
        lambda maze: True,
    ),
    "greedy": Solver(
        "Greedy best-first",
        "It always goes on from the cell that looks nearest to the goal, whatever it cost to get "
        "there. That is quick in the open, but a wall can lure it the long way round.",
        _WITHOUT_LOOPS,
        Greedy.search,
        lambda maze: False,
    ),
    "dfs": Solver(
        "Depth-first",
        "It follows one passage as far as it goes, and backs up only when it is stuck. "
        "It keeps the first route that it finds, however much that wanders.",
        _WITHOUT_LOOPS,
        depth_first,
        lambda maze: False,
    ),
    "jump-point": Solver(
        "Jump point search",
        "It is A* that jumps along straight lines and stops only where a wall ends. "
        "It still looks at the cells in between, but only those few stops wait on its frontier.",
        "Shortest when there is no terrain.",
        JumpPoint.search,
        lambda maze: not has_terrain(maze),
    ),
    "dead-end-filling": Solver(
        "Dead-end filling",
        "It looks at the whole maze from above, and fills each dead end back to its junction. "
        "Only the route and any loops are left, and it searches those breadth-first.",
        _WHEN_PLAIN,
        dead_end_filling,
        is_plain,
    ),
    "wall-follower": Solver(
        "Wall follower",
        "It walks with its right hand on the wall, and needs no map. "
        "If that wall does not lead past the goal, it goes round and round for ever.",
        _WITHOUT_LOOPS,
        wall_follower,
        lambda maze: False,
    ),
    "brute-force": Solver(
        "Brute force",
        "It tries every route that does not cross itself, and keeps the first of the shortest. "
        "Each loop in the maze can double the work, so even a small room takes too long.",
        "Always shortest, if it finishes.",
        brute_force,
        lambda maze: True,
    ),
}


def solve(
    maze: Maze,
    algorithm: str | None = None,
    *,
    diagonal: bool | None = None,
    budget: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Route:
    """Find a route from start to goal; with no algorithm named, a cheapest one.

    `diagonal` overrides the maze's own setting. Brute force gives up after entering `budget`
    cells, and now and then calls `progress` with the number that it has entered.
    """
    check_maze(maze)
    if diagonal is not None:
        maze = replace(maze, diagonal=diagonal)
    name, search = choose(maze, algorithm, budget, progress)
    return answer(Grid(maze), name, search)


def choose(
    maze: Maze,
    algorithm: str | None,
    budget: int | None,
    progress: Callable[[int], object] | None,
) -> tuple[str, Callable[..., Found]]:
    """Check the options; return the solver's name, and its search with the options bound."""
    if algorithm is None:
        # Over terrain A*'s estimate is too low to save much, and Dijkstra has a fast path.
        algorithm = "dijkstra" if has_terrain(maze) else "astar" if maze.diagonal else "bfs"
    if not isinstance(algorithm, str) or algorithm not in SOLVERS:
        raise MazeError(f"there is no solver {algorithm!r}; choose from {', '.join(SOLVERS)}")
    if budget is not None and not (isinstance(budget, Integral) and budget >= 1):
        raise MazeError(f"the budget must be a whole number of cells, 1 or more, not {budget!r}")
    check_callback(progress)
    search = SOLVERS[algorithm].search
    if search is brute_force:
        search = partial(search, budget=int(budget or DEFAULT_BUDGET), progress=progress)
    return algorithm, search


def answer(grid: Grid, algorithm: str, search: Callable[[Grid], Found]) -> Route:
    """Run a search, unless an end is walled, and put what it found into a Route."""
    maze = grid.maze
    walled = _walled_ends(maze)
    found = Found([], 0, 0 if algorithm == "brute-force" else None) if walled else search(grid)
    cut_off = None if found.path else "walls cut the goal off from the start"
    return Route(
        maze=maze,
        algorithm=algorithm,
        path=grid.cells_at(found.path),
        steps=len(found.path) - 1 if found.path else None,
        cost=_cost(grid, found.path) if found.path else None,
        explored=found.explored,
        routes=found.routes,
        shortest=not found.gave_up and SOLVERS[algorithm].is_shortest(maze),
        gave_up=found.gave_up is not None,
        reason=walled or found.gave_up or cut_off,
    )


def _walled_ends(maze: Maze) -> str | None:
    ends = {"start": maze.start, "goal": maze.goal}
    walled = [f"the {name} {cell}" for name, cell in ends.items() if not maze.is_open(cell)]
    if not walled:
        return None
    return " and ".join(walled) + (" is a wall" if len(walled) == 1 else " are walls")


def _cost(grid: Grid, path: Sequence[int]) -> float:
    """Add up a path's cost, which is an int unless it has a diagonal step."""
    if is_plain(grid.maze):
        return len(path) - 1
    diagonals = grid.strides[4:]
    total = sum(grid.cells[at] for at in path[1:])
    slanted = sum(grid.cells[to] for at, to in pairwise(path) if to - at in diagonals)
    return total - slanted + slanted * sqrt(2) if slanted else total
