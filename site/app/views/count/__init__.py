"""The Count view: in how many grids of one size do the walkers meet? It has no board."""

from app.state.session import Session

IS_EDITABLE = False
FIRST_EXAMPLE = None


def question(session: Session) -> None:
    return None


def options(session: Session) -> None:
    return None
