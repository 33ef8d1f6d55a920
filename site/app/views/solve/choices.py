"""The Solve view's settings."""

from app.state.settings import Setting, Settings, flag, one_of
from app.state.walls import is_square
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search import SOLVERS
from mazepy.search.heuristics import HEURISTICS

MAX_RIVALS = 5
WEIGHTS = ("0", "0.5", "1", "1.2", "1.5", "2", "3", "5", "10")
FIRST_RACE = ("bfs", "astar", "greedy", "dfs")


def _parse_rivals(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in text.split(".") if name in SOLVERS))[:MAX_RIVALS]


SOLVER = one_of("solver", SOLVERS, "bfs")
RIVALS: Setting[tuple[str, ...]] = Setting("rivals", (), _parse_rivals, ".".join)
HEAT = flag("heat")
HEAT_FROM = one_of("from", ("start", "goal"), "start")
HEURISTIC = one_of("heuristic", HEURISTICS, "")
WEIGHT = one_of("weight", WEIGHTS, "1")
WHY = flag("why")
MEASURES = flag("measures")


def suited(settings: Settings, maze: AnyMaze) -> Settings:
    """Leave out the solvers and the heuristic that this maze cannot have."""
    names = [name for name in solvers(settings) if can_solve(name, maze)] or [SOLVER.default]
    settings = settings.changed(SOLVER, names[0]).changed(RIVALS, tuple(names[1:]))
    return settings if can_guess(settings[HEURISTIC], maze) else settings.changed(HEURISTIC, "")


def can_solve(solver: str, maze: AnyMaze) -> bool:
    return isinstance(maze, Maze) or not SOLVERS[solver].needs_blocks


def can_guess(heuristic: str, maze: AnyMaze) -> bool:
    """The named distances go by rows and columns."""
    return heuristic in ("", "zero") or is_square(maze)


def solvers(settings: Settings) -> tuple[str, ...]:
    """Return every solver on the board, once."""
    return tuple(dict.fromkeys((settings[SOLVER], *settings[RIVALS])))


def is_weighted(name: str) -> bool:
    """Tell whether a weight changes what a solver does: one that goes by h alone ignores it."""
    return SOLVERS[name].takes_heuristic and "f" in SOLVERS[name].shows


def tuning(settings: Settings) -> tuple[str | None, float]:
    """Return the heuristic and its weight, as far as the solvers on the board use them."""
    names = solvers(settings)
    heuristic = settings[HEURISTIC] if any(SOLVERS[name].takes_heuristic for name in names) else ""
    return heuristic or None, float(settings[WEIGHT]) if any(map(is_weighted, names)) else 1


def with_solver(settings: Settings, name: str) -> Settings:
    """Put a solver first. If it was a rival, the two trade places, so that no pane goes."""
    first, *rivals = solvers(settings)
    traded = tuple(first if rival == name else rival for rival in rivals)
    return settings.changed(SOLVER, name).changed(RIVALS, traded)


def toggled_comparison(settings: Settings) -> Settings:
    """Set three solvers that differ much beside the first; or, if it has rivals, drop them."""
    first, *rivals = solvers(settings)
    others = tuple(name for name in FIRST_RACE if name != first)[:3]
    return settings.changed(RIVALS, () if rivals else others)


def with_rival_toggled(settings: Settings, name: str) -> Settings:
    rivals = solvers(settings)[1:]
    rivals = tuple(each for each in rivals if each != name) if name in rivals else (*rivals, name)
    if len(rivals) > MAX_RIVALS:
        raise MazeError(msg("at most {most} solvers fit side by side", most=MAX_RIVALS + 1))
    return settings.changed(RIVALS, rivals)
