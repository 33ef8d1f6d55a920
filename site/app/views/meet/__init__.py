"""The Meet view: two wall followers in one maze."""

from app.examples import example_maze
from app.state.session import Session
from app.views.meet.answer import MeetQuestion
from app.views.meet.choices import rule_in
from mazepy.rooms import AnyMaze

IS_EDITABLE = True


def first_maze(opening: AnyMaze) -> AnyMaze:
    return example_maze("meeting-4x4")


def question(session: Session) -> MeetQuestion:
    return MeetQuestion(session.maze, rule_in(session.settings))


def options(session: Session) -> None:
    return None
