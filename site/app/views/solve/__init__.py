"""The Solve view: one solver's search, or several side by side."""

from app.state.session import Session
from app.views.solve.answer import SolveQuestion
from app.views.solve.choices import HEAT, solvers

IS_EDITABLE = True
FIRST_EXAMPLE = None


def question(session: Session) -> SolveQuestion:
    return SolveQuestion(session.maze, solvers(session.settings))


def options(session: Session) -> bool:
    return session.settings[HEAT]
