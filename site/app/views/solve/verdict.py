"""What the page says of a route, knowing the best one."""

from math import isclose
from typing import NamedTuple

from app import words
from mazepy.maze import is_plain
from mazepy.messages import msg, paragraph, plural, sentence
from mazepy.narration import route_length
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search import SOLVERS, Route, route_reason


class Score(NamedTuple):
    """A row in the table of solvers. Each of its two cells has a line or two."""

    solver: str
    work: tuple[str, ...] = ("…",)
    result: tuple[str, ...] = ("…",)


def is_best(route: Route[AnyMaze], best: Route[AnyMaze]) -> bool:
    return route.cost is not None and best.cost is not None and isclose(route.cost, best.cost)


def headline(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    """Where there is no route, say so even of a solver that gave up."""
    return route_length(best if best.steps is None else route)


def finished_title(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    solver = SOLVERS[route.algorithm].title
    if is_best(route, best):
        return msg("{solver} ✓", solver=solver)
    if route.steps is None:
        return msg("{solver} ✗", solver=solver)
    return msg("{solver}: not the best", solver=solver)


def score(route: Route[AnyMaze], best: Route[AnyMaze]) -> Score:
    work, result = [f"{route.explored:,}"], [headline(route, best)]
    if route.routes is not None:
        work.append(plural("{count:,} route tried", "{count:,} routes tried", route.routes))
    if route.steps is not None and not is_best(route, best):
        result.append(msg("not the best"))
    return Score(SOLVERS[route.algorithm].title, tuple(work), tuple(result))


def without_route(best: Route[AnyMaze], nearest: Route[AnyMaze]) -> str:
    if nearest.steps is None:
        return _reason(best)
    if nearest.steps == 0:
        return paragraph(_reason(best), msg("The shaded cells are all that the start can reach."))
    way = msg(
        "Of the shaded cells that the start can reach, {cell} is nearest the goal.",
        cell=nearest.maze.goal,
    )
    return paragraph(_reason(best), way)


def short_of_best(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    length = route_length(best)
    if route.steps is None:
        verdict = msg("There is a route: {length}.", length=length)
    elif _is_plain(route.maze):
        verdict = msg("This is not the shortest route, which takes {length}.", length=length)
    else:
        verdict = msg("This is not the cheapest route, which takes {length}.", length=length)
    return paragraph(_reason(route), verdict)


def among_best(route: Route[AnyMaze], best_routes: int | None) -> str:
    """Place a route among the best ones, which may not have been counted."""
    plain = _is_plain(route.maze)
    if best_routes is None:
        rank = msg("This is a shortest route.") if plain else msg("This is a cheapest route.")
    elif best_routes == 1:
        shortest = msg("This is the only shortest route.")
        rank = shortest if plain else msg("This is the only cheapest route.")
    else:
        number = words.large_number(best_routes)
        shortest = msg("This is one of {number} shortest routes.", number=number)
        rank = shortest if plain else msg("This is one of {number} cheapest routes.", number=number)
    caveat = "" if route.shortest else msg("The solver does not promise that.")
    return paragraph(_reason(route), rank, caveat)


def _is_plain(maze: AnyMaze) -> bool:
    return isinstance(maze, RoomMaze) or is_plain(maze)


def _reason(route: Route[AnyMaze]) -> str:
    reason = route_reason(route)
    return sentence(reason) if reason else ""
