"""The Solve view: one solver's search, or several side by side."""

from app.state.session import Session
from app.views.solve.answer import SolveOptions, SolveQuestion
from app.views.solve.choices import HEAT, HEAT_FROM, MEASURES, WHY, solvers, suited, tuning
from app.workers.frames import is_quick
from mazepy.maze import Cell
from mazepy.rooms import AnyMaze

IS_EDITABLE = True


def first_maze(opening: AnyMaze) -> AnyMaze:
    return opening


def question(session: Session) -> SolveQuestion:
    settings = suited(session.settings, session.maze)
    return SolveQuestion(session.maze, solvers(settings), *tuning(settings))


def options(session: Session) -> SolveOptions:
    settings = session.settings
    # From a worker, a frame for each move of the mouse would keep the page waiting.
    has_figures = settings[HEAT] or session.clock.step is not None
    can_point = has_figures and is_quick(question(session))
    return SolveOptions(
        heat=settings[HEAT_FROM] if settings[HEAT] else None,
        why=settings[WHY],
        measures=settings[MEASURES],
        pointed=pointed(session) if can_point else None,
    )


def pointed(session: Session) -> Cell | None:
    """Return the cell under the mouse, or else under the keyboard's cursor."""
    return session.hovered or (session.cursor if session.shows_cursor else None)
