"""The Play view: finding the way by hand, with the answer hidden until the goal."""

from app.editor.edits import blank
from app.state.session import Session
from app.state.walls import is_square
from app.views.play.choices import FOG, OPPONENT
from app.views.play.finished import FinishedQuestion
from app.views.play.player import player_of
from app.views.play.underway import Moment, UnderwayQuestion
from mazepy.rooms import AnyMaze

IS_EDITABLE = False


def first_maze(opening: AnyMaze) -> AnyMaze:
    return opening


def question(session: Session) -> UnderwayQuestion | FinishedQuestion:
    if not is_square(session.maze):
        session.open(blank(11, 15))
    session.use_blocks()
    player = player_of(session)
    if not player.has_arrived:
        return UnderwayQuestion(session.maze)
    game, opponent = player.game, session.settings[OPPONENT]
    return FinishedQuestion(session.blocks, game.steps, int(game.seconds), game.hints, opponent)


def options(session: Session) -> Moment | None:
    player = player_of(session)
    return None if player.has_arrived else player.moment(in_fog=session.settings[FOG])
