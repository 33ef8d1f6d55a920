"""The solvers by name, with what each one promises."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search import explanations, unweighted
from mazepy.search.best_first import AStar, Dijkstra, Greedy, JumpPoint
from mazepy.search.brute_force import DEFAULT_BUDGET, brute_force
from mazepy.search.grid import SearchGrid, layout_of
from mazepy.search.heuristics import Heuristic, overestimation
from mazepy.search.protocol import Found, SearchOptions

_ALWAYS = msg("Always shortest.")
_WHEN_PLAIN = msg("Shortest when there is no terrain and no diagonal step.")
_WITHOUT_LOOPS = msg("Sure to be shortest only in a maze without loops.")


@dataclass(frozen=True, slots=True)
class Solver:
    """A way to search, and what to tell a learner about it.

    Whatever uses a solver goes by these attributes, never by its name.
    """

    title: str
    summary: str
    guarantee: str
    search: Callable[[SearchGrid, SearchOptions], Found] = field(repr=False)
    suits: Callable[[AnyMaze], bool] = field(repr=False)  # whether it is sure of a cheapest route
    # The default budget of a solver that can take exponential time, and so reports progress.
    budget: int | None = None
    fills: bool = False  # whether it marks cells as FILLED
    counts_routes: bool = False
    takes_heuristic: bool = False
    is_two_sided: bool = False
    needs_blocks: bool = False  # and so cannot solve a maze of rooms
    # What its distances add up. A length counts diagonal steps as longer; a cost also has terrain.
    adds: Literal["steps", "length", "cost"] = "steps"
    frontier: Literal["queue", "stack", "heap"] | None = None
    shows: tuple[str, ...] = ("g",)  # the `Figures` that it uses; the last one decides
    what_it_counts: str = ""  # a note, where `explored` is not all the cells that it looked at
    why: Callable[[explanations.Choice], str] = field(default=explanations.why_oldest, repr=False)

    def is_shortest(self, maze: AnyMaze, heuristic: Heuristic = None, weight: float = 1) -> bool:
        """Tell whether its route is sure to be a cheapest one. Without loops, any route is."""
        is_sure = self.suits(maze) and not overestimation(maze, heuristic, weight)
        return is_sure or not unweighted.has_loops(maze)


def _is_plain(maze: AnyMaze) -> bool:
    return layout_of(maze).is_plain


SOLVERS = {
    "bfs": Solver(
        msg("Breadth-first"),
        msg(
            "It visits every place one step from the start, then every place two steps away, and "
            "so on. No route to the goal can have fewer steps than the first one it finds."
        ),
        _WHEN_PLAIN,
        unweighted.breadth_first,
        _is_plain,
        frontier="queue",
    ),
    "bidirectional": Solver(
        msg("Bidirectional"),
        msg(
            "It spreads breadth-first from the start and from the goal in turn, until the two "
            "touch. Two small waves often cover less than one large one."
        ),
        _WHEN_PLAIN,
        unweighted.bidirectional,
        _is_plain,
        frontier="queue",
        is_two_sided=True,
    ),
    "dijkstra": Solver(
        msg("Dijkstra"),
        msg(
            "It always goes on from the place that is cheapest to reach so far. So it spreads "
            "slowly over costly ground, and takes a detour where that is cheaper."
        ),
        _ALWAYS,
        Dijkstra.search,
        lambda maze: True,
        adds="cost",
        frontier="heap",
        why=explanations.why_cheapest,
    ),
    "astar": Solver(
        msg("A*"),
        msg(
            "It adds a guess of the cost still to come to the cost so far, and goes on from the "
            "place with the lowest sum. While the guess is never too high, the route is as cheap "
            "as Dijkstra's."
        ),
        _ALWAYS,
        AStar.search,
        lambda maze: True,
        takes_heuristic=True,
        adds="cost",
        frontier="heap",
        shows=("g", "h", "f"),
        why=explanations.why_lowest_sum,
    ),
    "greedy": Solver(
        msg("Greedy best-first"),
        msg(
            "It always goes on from the place that looks nearest to the goal, whatever it cost to "
            "get there. That is quick in the open, but a wall can lure it the long way round."
        ),
        _WITHOUT_LOOPS,
        Greedy.search,
        lambda maze: False,
        takes_heuristic=True,
        adds="cost",
        frontier="heap",
        shows=("g", "h"),
        why=explanations.why_nearest,
    ),
    "dfs": Solver(
        msg("Depth-first"),
        msg(
            "It follows one passage as far as it goes, and backs up only when it is stuck. It "
            "keeps the first route that it finds, however much that wanders."
        ),
        _WITHOUT_LOOPS,
        unweighted.depth_first,
        lambda maze: False,
        frontier="stack",
        why=explanations.why_newest,
    ),
    "jump-point": Solver(
        msg("Jump point search"),
        msg(
            "It is A* that jumps along straight lines and stops only where a wall ends. It still "
            "looks at the cells in between, but only those few stops wait on its frontier."
        ),
        msg("Shortest when there is no terrain."),
        JumpPoint.search,
        lambda maze: not layout_of(maze).has_terrain,
        needs_blocks=True,
        adds="length",
        frontier="heap",
        shows=("g", "h", "f"),
        what_it_counts=msg(
            "Jump point search counts only the cells that it stops at, not the many that it scans."
        ),
        why=explanations.why_jumped,
    ),
    "dead-end-filling": Solver(
        msg("Dead-end filling"),
        msg(
            "It looks at the whole maze from above, and fills each dead end back to its junction. "
            "Only the route and any loops are left, and it searches those breadth-first."
        ),
        _WHEN_PLAIN,
        unweighted.dead_end_filling,
        _is_plain,
        fills=True,
        frontier="queue",
    ),
    "wall-follower": Solver(
        msg("Wall follower"),
        msg(
            "It walks with its right hand on the wall, and needs no map. If that wall does not "
            "lead past the goal, it goes round and round for ever."
        ),
        _WITHOUT_LOOPS,
        unweighted.wall_follower,
        lambda maze: False,
        why=explanations.why_right_hand,
    ),
    "brute-force": Solver(
        msg("Brute force"),
        msg(
            "It tries every route that does not cross itself, and keeps the first of the shortest. "
            "Each loop in the maze can double the work, so even a small room takes too long."
        ),
        msg("Always shortest, if it finishes."),
        brute_force,
        lambda maze: True,
        budget=DEFAULT_BUDGET,
        counts_routes=True,
        adds="cost",
        why=explanations.why_untried,
    ),
}
