"""The Meet view: two wall followers in one maze."""

from app.state.session import Session
from app.views.meet.answer import MeetQuestion
from app.views.meet.choices import rule_in

IS_EDITABLE = True
FIRST_EXAMPLE = "meeting-4x4"


def question(session: Session) -> MeetQuestion:
    return MeetQuestion(session.maze, rule_in(session.settings))


def options(session: Session) -> None:
    return None
