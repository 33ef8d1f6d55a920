"""The Count view: in how many grids of one size do the walkers meet? It has no board."""

from app.state.session import Session
from mazepy.rooms import AnyMaze

IS_EDITABLE = False


def first_maze(opening: AnyMaze) -> AnyMaze:
    return opening


def question(session: Session) -> None:
    return None


def options(session: Session) -> None:
    return None
