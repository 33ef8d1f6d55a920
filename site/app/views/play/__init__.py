"""The Play view: finding the way by hand, with the answer hidden until the goal."""

from functools import cache

from app.state.session import Session
from app.state.settings import flag, one_of
from app.views.play.board import FinishedQuestion, GameScene, UnderwayQuestion
from app.views.play.player import player_of
from app.views.solve.choices import can_solve
from mazepy.generators import generate
from mazepy.rooms import AnyMaze
from mazepy.search import SOLVERS

IS_EDITABLE = False

# A solver with a budget may take millions of steps, which is no race.
OPPONENTS = tuple(name for name, solver in SOLVERS.items() if not solver.budget)

FOG = flag("fog")
OPPONENT = one_of("opponent", OPPONENTS, "bfs")

_FIRST_SEED = 1


@cache
def first_maze(opening: AnyMaze) -> AnyMaze:
    """The opening maze's answer has been shown already, so the first game is on another."""
    return generate(opening.rows, opening.cols, seed=_FIRST_SEED, tiling="square")


def opponent_in(session: Session) -> str:
    """Return the chosen opponent; or the usual one, while the maze does not suit that."""
    chosen = session.settings[OPPONENT]
    return chosen if can_solve(chosen, session.maze) else OPPONENT.default


def question(session: Session) -> UnderwayQuestion | FinishedQuestion:
    player = player_of(session)
    if not player.has_arrived:
        return UnderwayQuestion(session.maze)
    game, cells, opponent = player.game, tuple(player.game.cells), opponent_in(session)
    return FinishedQuestion(session.maze, cells, int(game.seconds), game.hints, opponent)


def options(session: Session) -> GameScene | None:
    player = player_of(session)
    return None if player.has_arrived else player.scene(in_fog=session.settings[FOG])
