"""Watch a solver: the picture at any step of its search, in any order, and the reason for it."""

from __future__ import annotations

import zlib
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from heapq import nsmallest
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, check_any_maze
from mazepy.search.brute_force import Backtracker
from mazepy.search.explanations import Choice, Figures
from mazepy.search.grid import SearchGrid
from mazepy.search.heuristics import Heuristic
from mazepy.search.protocol import NOWHERE, Progress, Trace
from mazepy.search.route import FROM_GOAL, ORIGIN, Route, route_cells, route_marks
from mazepy.search.solvers import Solver
from mazepy.search.solving import Algorithm, checked_options, choose, overridden, run, solve
from mazepy.timeline import FRONTIER

_WITHOUT_LINKS = bytes(mark & 15 for mark in range(256))
_ONLY_LINKS = bytes(mark >> 4 << 4 for mark in range(256))
_FROM_GOAL_IF_SEEN = bytes(FROM_GOAL if mark & 15 else 0 for mark in range(256))


class Snapshot(NamedTuple):
    """A mark for each cell, and the cell being worked on; both by `row * cols + col`."""

    marks: bytes
    head: int | None


class Explanation(NamedTuple):
    """Why a step took its cell, and the cells that wait after it, in the order of their turns."""

    why: str
    taken: Figures | None
    frontier: tuple[Figures, ...]
    waiting: int  # on the whole frontier


class Replay:
    """A finished search. Each of its `length` steps expands, fills or enters one cell."""

    def __init__(
        self, route: Route, grid: SearchGrid, solver: Solver, trace: Trace, weight: float
    ) -> None:
        self.route = route
        self.length = route.explored
        self._grid, self._trace, self._weight = grid, trace, weight
        player = _BruteForcePlayer if trace.positions else _TracePlayer
        self._player = player(grid, trace)
        self._adds, self._frontier, self._why = solver.adds, solver.frontier, solver.why
        self._rows = grid.rows()

    def frame(self, step: int, *, sides: bool = False) -> Snapshot:
        """Return the picture after `step` steps. The last one shows the answer as its route.

        With `sides`, the cells that were reached from the goal have FROM_GOAL in their marks.
        """
        self._seek(step)
        marks = self._without_ring(self._player.marks)
        if step == self.length:
            marks = _combined(marks.translate(_WITHOUT_LINKS), self._answer)
        if sides and self._goal_side:
            far = int.from_bytes(marks.translate(_FROM_GOAL_IF_SEEN)) & self._goal_side
            marks = (int.from_bytes(marks) | far).to_bytes(len(marks))
        if step == 0:
            return Snapshot(marks, None)
        has_arrived = step == self.length and self.route.steps is not None
        row, col = self._grid.cell(self._grid.goal if has_arrived else self._player.head)
        return Snapshot(marks, row * self.route.maze.cols + col)

    def figures(self, index: int) -> Figures | None:
        """Return what the solver holds for a cell at the step last framed or explained.

        Its `g` is a cost for the solvers that weigh costs, and otherwise a number of steps. At
        the last step, the answer's cells count up from the start.
        """
        cell = divmod(index, self.route.maze.cols)
        held = self._player.figures(self._grid.number(cell))
        if self._player.step < self.length:
            return held
        if isinstance(self._player, _BruteForcePlayer):  # its last try is not the answer
            held = None
        if cell not in self._along_route:
            return held
        g, parent = self._along_route[cell]
        return held._replace(g=g, parent=parent) if held else Figures(cell, g, parent)

    def distance(self, index: int) -> float | None:
        figures = self.figures(index)
        return figures.g if figures else None

    def explain(self, step: int, most: int = 10) -> Explanation:
        """Say why `step` took its cell, and list at most so many cells of the frontier."""
        self._seek(step)
        why, taken = self._reason(step) if step else ("", None)
        waiting = self._waiting()
        first = nsmallest(most, waiting, key=self._order())
        return Explanation(why, taken, tuple(map(self._offered, first)), len(waiting))

    def _reason(self, step: int) -> tuple[str, Figures | None]:
        player, grid, earlier = self._player, self._grid, list[Cell]()
        head, taken = player.head, player.figures(player.head)
        for before in range(max(step - 2, 0), step):
            player.seek(before)
            earlier[:0] = [grid.cell(player.head)] if before else []
        others = [offer for offer in self._waiting() if self._trace.cells[offer] != head]
        runner_up = cheapest = None
        if others:
            runner_up = self._offered(min(others, key=self._order()))
            cheapest = self._offered(min(others, key=self._trace.distances.__getitem__))
        player.seek(step)
        known = grid.maze, self._weight, grid.cell(head), taken, tuple(earlier)
        return self._why(Choice(*known, runner_up, cheapest)), taken

    def _waiting(self) -> list[int]:
        """Return the offer by which each cell of the frontier waits."""
        states, offers, at = self._player.marks.translate(_WITHOUT_LINKS), [], NOWHERE
        while (at := states.find(FRONTIER, at + 1)) >= 0:
            offers.append(self._trace.offer_to(at, self._player.step))
        return offers

    def _offered(self, offer: int) -> Figures:
        return _figures_of(self._grid, self._trace, offer)

    def _order(self) -> Callable[[int], Any]:
        """Return the key that sorts offers in the order in which they will be taken."""
        trace = self._trace
        if self._frontier == "heap":
            return lambda n: (trace.priorities[n], trace.estimates[n], trace.cells[n])
        return (lambda offer: -offer) if self._frontier == "stack" else (lambda offer: offer)

    def _seek(self, step: int) -> None:
        if step not in range(self.length + 1):
            problem = msg(
                "this search has steps 0 to {last}, not {given}", last=self.length, given=repr(step)
            )
            raise MazeError(problem)
        self._player.seek(step)

    def _without_ring(self, table: bytes | bytearray) -> bytes:
        with memoryview(table) as ringed:
            return b"".join([ringed[row] for row in self._rows])

    @cached_property
    def _answer(self) -> bytes:
        return route_marks(self.route)

    @cached_property
    def _goal_side(self) -> int:
        return int.from_bytes(self._without_ring(self._trace.sides))

    @cached_property
    def _along_route(self) -> dict[Cell, tuple[float, Cell | None]]:
        """Each cell of the answer, with its distance along it and the cell before it."""
        maze, path, total = self.route.maze, route_cells(self.route), 0.0
        along: dict[Cell, tuple[float, Cell | None]] = dict.fromkeys(path[:1], (total, None))
        for last, (row, col) in pairwise(path):
            is_one = self._adds == "steps" or not maze.diagonal
            length = 1 if is_one else hypot(row - last[0], col - last[1])
            total += length * maze.cells[row * maze.cols + col] if self._adds == "cost" else length
            along[row, col] = total, last
        return along


def replay(
    maze: AnyMaze,
    algorithm: Algorithm,
    *,
    budget: float | None = None,
    progress: Progress | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> Replay:
    """Solve as `solve` does, and keep what is needed to watch it."""
    return Replay(*_traced(maze, algorithm, budget, progress, heuristic, weight), weight)


def search_order(
    maze: AnyMaze,
    algorithm: str | None = None,
    *,
    diagonal: bool | None = None,
    budget: float | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> tuple[Cell, ...]:
    """Return the cells that `solve` counts as `explored`, in the order in which it takes them."""
    maze = overridden(maze, diagonal, start, goal)
    route, grid, _, trace = _traced(maze, algorithm, budget, None, heuristic, weight)
    heads = trace.timeline.heads
    if trace.positions:  # brute force keeps no log, so it is run again
        tracker = Backtracker(grid)
        for step in range(1, route.explored + 1):
            tracker.run(step)
            heads.append(tracker.at)
    return tuple(grid.cells_at(heads))


def _traced(
    maze: AnyMaze,
    algorithm: Algorithm,
    budget: float | None,
    progress: Progress | None,
    heuristic: Heuristic,
    weight: float,
) -> tuple[Route, SearchGrid, Solver, Trace]:
    check_any_maze(maze)
    options = checked_options(budget, progress, heuristic, weight)
    if algorithm is None:  # in a large maze, which solver that is depends on which succeeds
        algorithm = solve(maze, heuristic=heuristic, weight=weight).algorithm
    name, solver = choose(maze, algorithm, options.is_tuned)
    grid = SearchGrid(maze)
    trace = Trace(len(grid.cells))
    return run(grid, name, solver, options._replace(trace=trace)), grid, solver, trace


class _TracePlayer:
    """Plays a trace's timeline, and draws the route of the step into its marks."""

    def __init__(self, grid: SearchGrid, trace: Trace) -> None:
        self._grid, self._trace = grid, trace
        self.marks, self.step, self.head, self._tip = trace.timeline.seek(0), 0, NOWHERE, NOWHERE

    def seek(self, step: int) -> None:
        timeline = self._trace.timeline
        if (marks := timeline.seek(step)) is not self.marks:  # a long jump, which lost the route
            marks[:] = _combined(marks, self.marks.translate(_ONLY_LINKS))
        self.marks, self.step = marks, step
        self.head = timeline.heads[step - 1] if step else NOWHERE
        self._reroute(self._trace.tips[step - 1] if step else NOWHERE)

    def figures(self, at: int) -> Figures | None:
        offer = self._trace.offer_to(at, self.step)
        return None if offer == NOWHERE else _figures_of(self._grid, self._trace, offer)

    def _reroute(self, tip: int) -> None:
        """Erase the old route back to where the two part, and draw the new one from there."""
        marks, cells, parents = self.marks, self._trace.cells, self._trace.parents
        links, kinds, line = self._grid.layout.steps.links, self._grid.kinds, self._grid.line
        old, new, branch = self._tip, tip, []
        while old != new:  # a parent comes before its children, so the later one is past the fork
            if new > old:
                branch.append(cells[new])
                new = parents[new]
                continue
            at, old = cells[old], parents[old]
            marks[at] &= 15
            if old != NOWHERE and cells[old] - at not in links[kinds[at]]:
                for jumped in line(cells[old], at):
                    marks[jumped] &= 15
        if new != NOWHERE:
            branch.append(cells[new])
        elif branch:
            marks[branch[-1]] |= ORIGIN << 4
        for at, to in pairwise(reversed(branch)):
            if link := links[kinds[at]].get(to - at):
                marks[to] |= link << 4
            else:
                for jumped in (jump := line(at, to)):
                    marks[jumped] |= self._grid.links[jump.step] << 4
        self._tip = tip


class _BruteForcePlayer:
    """Runs brute force again, from the last position that was kept before the step."""

    def __init__(self, grid: SearchGrid, trace: Trace) -> None:
        self._grid, self._tracker, self._kept = grid, Backtracker(grid), trace.positions
        self.seek(0)

    def seek(self, step: int) -> None:
        self.step, tracker = step, self._tracker
        self._route: dict[int, Figures] | None = None if step else {}
        if step == 0:
            self.marks, self.head = bytearray(len(tracker.marks)), NOWHERE
            return
        kept = self._kept[bisect_right(self._kept, step, key=lambda each: each.entered) - 1]
        if not kept.entered <= tracker.entered <= step:
            tracker.restore(kept._replace(marks=zlib.decompress(kept.marks)))
        tracker.run(step)
        self.marks, self.head = tracker.marks, tracker.at

    def figures(self, at: int) -> Figures | None:
        """Brute force holds a cost only for the cells of its current route."""
        if self._route is None:
            grid, lengths, cost = self._grid, dict(self._grid.all_moves), 0
            self._route = {grid.start: Figures(grid.maze.start, 0.0)}
            for last, to in pairwise(self._tracker.route()):
                cost += lengths.get(to - last, 1) * grid.cells[to]
                self._route[to] = Figures(grid.cell(to), cost / grid.straight, grid.cell(last))
        return self._route.get(at)


def _figures_of(grid: SearchGrid, trace: Trace, offer: int) -> Figures:
    at, parent = trace.cells[offer], trace.parents[offer]
    is_ranked = bool(trace.priorities)
    return Figures(
        cell=grid.cell(at),
        g=trace.distances[offer],
        parent=None if parent == NOWHERE else grid.cell(trace.cells[parent]),
        h=trace.estimates[offer] if is_ranked else None,
        f=trace.priorities[offer] if is_ranked else None,
        from_goal=bool(trace.sides[at]),
    )


def _combined(marks: bytes | bytearray, others: bytes | bytearray) -> bytes:
    """Return each mark with the bits of the other one added. Long integers do this quickly."""
    return (int.from_bytes(marks) | int.from_bytes(others)).to_bytes(len(marks))
