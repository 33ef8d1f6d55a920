"""Answers laid out for a terminal."""

from collections.abc import Sequence

from mazepy import narration
from mazepy.counting import Census
from mazepy.meeting import Trail, Walk
from mazepy.search import SOLVERS, Route

LONGEST_PRINTED_TRAIL = 40


def table(rows: Sequence[Sequence[int]]) -> str:
    width = max(len(str(extreme(row))) for row in rows for extreme in (min, max))
    return "\n".join(" ".join([f"{number:{width}}" for number in row]) for row in rows)


def route_summary(route: Route) -> str:
    result = narration.route_length(route)
    if route.reason:
        result += f" ({route.reason})"
    elif not route.shortest:
        result += " (perhaps not the best)"
    work = f"{SOLVERS[route.algorithm].title} explored {narration.counted(route.explored, 'cell')}"
    if route.routes is not None:
        work += f" and completed {narration.counted(route.routes, 'route')}"
    return f"{result}\n{work}."


def walk_summary(walk: Walk) -> str:
    headline, detail = narration.outcome(walk)
    return f"{headline}. {detail}\nA: {_trail(walk.trail_a)}\nB: {_trail(walk.trail_b)}"


def census_summary(census: Census) -> str:
    totals = {"grids": census.grids, "solvable": census.solvable, "meeting": census.meeting}
    width = len(f"{census.grids:,}")
    lines = [f"{census.rows}x{census.cols}, by the {census.method} method"]
    lines += [f"{name:<9}{number:>{width},}" for name, number in totals.items()]
    if census.by_step and census.by_cell:
        lines += ["", "Meetings by step"]
        lines += [f"{step:<9}{mazes:>{width},}" for step, mazes in census.by_step.items()]
        lines += ["", "Meetings by cell", table(census.by_cell)]
    return "\n".join(lines)


def _trail(trail: Trail) -> str:
    cells = " ".join(f"({row},{col})" for row, col in trail[: LONGEST_PRINTED_TRAIL + 1])
    return cells + " ..." * (trail.steps > LONGEST_PRINTED_TRAIL)
