"""The Code view: the user's own program, run, watched, checked and raced."""

from app.examples import example_maze
from app.frames import Question
from app.state.session import Session
from app.views.code.state import CodeState, NotRun, VariableChoices
from mazepy.rooms import AnyMaze

IS_EDITABLE = True


def first_maze(opening: AnyMaze) -> AnyMaze:
    return example_maze("trap")


def question(session: Session) -> Question:
    """Code never runs by itself, so a changed maze is bare until the next Run."""
    latest = session.part(CodeState).question
    return latest if latest and latest.maze == session.maze else NotRun(session.maze)


def options(session: Session) -> VariableChoices:
    return session.part(CodeState).showing
