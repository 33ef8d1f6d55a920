"""The game on the board as it is shown: a move is made at once, and the dot then catches up."""

from math import inf

from app.state.session import Session
from app.views.play import camera, wording
from app.views.play.course import Course, Heading, Place, Walk, heading_of, steps_along
from app.views.play.game import Game
from app.views.play.guide import Guide
from app.views.play.layers import Fog, Line, Token
from app.views.play.sight import Sight
from app.views.play.underway import Moment
from mazepy.drawing.layers import Layer
from mazepy.maze import Cell
from mazepy.messages import msg, paragraph

HINTED_MOVES = 5
SLOWEST = 16  # moves a second
HURRY = 6  # each second, the dot would cover this many times the way that is left
FIRST_FRAME, LONGEST_FRAME = 1 / 60, 0.1  # seconds


class Player:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.course, self.guide = Course(session.blocks), Guide()
        self.is_held = False  # by a finger that traces
        self._set_aside: Game | None = None  # by starting again, until the next move
        self._advanced_at = -inf
        self.take_up(Game(self.course))

    def take_up(self, game: Game) -> None:
        self.game, self.note = game, ""
        self._sight = Sight(self.course)
        self._hint: list[Cell] = []
        self._shown = float(len(game.steps))  # how far along the route the dot is
        self._smallest_move = camera.SMALLEST_AT_FIRST
        self.keep_in_view()

    @property
    def is_moving(self) -> bool:
        return self._shown < len(self.game.steps)

    @property
    def has_arrived(self) -> bool:
        return bool(self.game.steps) and self.game.is_over and not self.is_moving

    @property
    def can_undo(self) -> bool:
        return bool(self._set_aside or (self.game.steps and not self.game.is_over))

    @property
    def can_hint(self) -> bool:
        return not (self.game.is_over or self.guide.is_cut_off)

    # What the user does

    def move(self, heading: Heading, *, glides: bool = True) -> None:
        here, course = self.game.here, self.course
        if self.game.is_over or heading not in course.headings:
            return
        if walk := course.glide(here, heading) if glides else course.moves_from(here).get(heading):
            self.go(walk)
        else:
            self.note = wording.blocked(heading)
            self._session.announcement = paragraph(self.note, wording.ways(self.game))

    def go(self, walk: Walk) -> None:
        if walk and not self.game.is_over:
            self.game.go(walk)
            self._set_aside = None
            self._after_moving()

    def undo(self) -> None:
        if self._set_aside:
            self.take_up(self._set_aside)
            self._set_aside = None
        elif self.can_undo:
            self.game.take_back()
            self._shown = min(self._shown, len(self.game.steps))
            self._sight.forget_after(len(self.game.cells))
        self._after_moving()

    def start_again(self) -> None:
        """Undo brings back a game that was not finished."""
        self._set_aside = self.game if self.game.is_running else self._set_aside
        self.take_up(Game(self.course))
        self.look_around()

    def show_hint(self) -> None:
        """Call this once the guide knows the way from here."""
        hint = self.guide.ahead_of(self.game.here, HINTED_MOVES * self.course.stride)
        if len(hint) > 1:
            if hint != self._hint:
                self.game.hints += 1
            self._hint, self._follows = hint, True
            self.note = self._session.announcement = wording.hint(heading_of(*hint[:2]))

    def look_around(self) -> None:
        """Bring the player into view, and say what is there."""
        if not self.game.is_over:
            self._session.announcement, self._follows = wording.situation(self.game), True

    def keep_in_view(self) -> None:
        self._follows = not self.game.is_over

    def _after_moving(self) -> None:
        here, self.note = self.game.here, ""
        self._hint = self._hint[self._hint.index(here) :] if here in self._hint else []
        self.look_around()

    # What the board shows

    def advance(self, now: float, *, is_animated: bool) -> bool:
        """Move the clock, the dot and the view on. Tell whether the board has to be drawn again."""
        gap, self._advanced_at = now - self._advanced_at, now
        seconds = (FIRST_FRAME if gap > LONGEST_FRAME else gap) if is_animated else inf
        self.game.tick(now)
        was_moving = self.is_moving
        if was_moving:
            speed = max(SLOWEST * self.course.stride, HURRY * (len(self.game.steps) - self._shown))
            self._shown = min(self._shown + speed * seconds, len(self.game.steps))
            if self.has_arrived:
                self._session.fit()
                self._follows = False
        return self._follow(seconds) or was_moving

    def _follow(self, seconds: float) -> bool:
        if not self._follows:
            return False
        session, before = self._session, self._session.viewport
        stride, here = self.course.stride, self.game.here
        session.viewport = camera.close_up(session.panes[0], stride, here, self._smallest_move)
        self._smallest_move = camera.SMALLEST_BY_CHOICE
        pane, seconds = session.panes[0], min(seconds, 1)
        session.viewport = camera.following(pane, self._place, seconds, is_held=self.is_held)
        self._follows = session.viewport != before or self.is_moving
        return self._follows

    @property
    def _place(self) -> Place:
        step, share = int(self._shown), self._shown % 1
        row, col = self.game.cells[step]
        down, across = heading_of((row, col), self.game.cells[step + 1]) if share else (0, 0)
        return row + down * share, col + across * share

    def moment(self, *, in_fog: bool) -> Moment:
        game, step, place = self.game, int(self._shown), self._place
        layers: list[Layer] = [Line(game.cells[0], game.steps[:step], "trail", tip=place)]
        if len(self._hint) > 1:
            layers.append(Line(self._hint[0], steps_along(self._hint), "route", is_dotted=True))
        if in_fog:
            layers.append(Fog(self._sight.along(game.cells, step + 1)))
        return Moment((*layers, Token(place)), self.guide.is_cut_off)

    @property
    def caption(self) -> str:
        """The line under the board."""
        if self.note or self.game.is_over:
            return self.note
        if not self._session.panes[0].shows(self.course.maze.goal):
            return wording.bearing(self.game)
        if self.course.rooms and not self.game.steps:
            return msg("A move takes you into the next room.")
        return ""


class _Seat:
    player: Player | None = None


def player_of(session: Session) -> Player:
    """Return the player of the maze on the board; another maze gets a new one."""
    seat = session.part(_Seat)
    if seat.player is None or seat.player.course.maze != session.blocks:
        seat.player = Player(session)
    return seat.player
