"""The Solve view's settings."""

from app.state.settings import Setting, Settings, flag, one_of
from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.search import SOLVERS

MAX_RIVALS = 5
FIRST_RACE = ("bfs", "astar", "greedy", "dfs")


def _parse_rivals(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in text.split(".") if name in SOLVERS))[:MAX_RIVALS]


SOLVER = one_of("solver", SOLVERS, "bfs")
RIVALS: Setting[tuple[str, ...]] = Setting("rivals", (), _parse_rivals, ".".join)
HEAT = flag("heat")


def solvers(settings: Settings) -> tuple[str, ...]:
    """Return every solver on the board, once."""
    return tuple(dict.fromkeys((settings[SOLVER], *settings[RIVALS])))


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
