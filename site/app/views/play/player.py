"""The game on the board as it is shown: a move is made at once, and the dot then catches up."""

from itertools import pairwise
from math import copysign, inf

from app.state.session import Session
from app.state.walls import is_square
from app.views.play import wording
from app.views.play.board import Fog, GameScene, PlayerDot, RouteLine
from app.views.play.game import Course, Game, GameSlot, Heading, Moves
from mazepy.drawing.layers import Layer
from mazepy.drawing.pane import Pane, Viewport
from mazepy.maze import Cell
from mazepy.messages import paragraph
from mazepy.rooms import AnyMaze, Point
from mazepy.rooms.maze import with_ends
from mazepy.search import route_cells, solve

HINTED_MOVES = 5
LONGEST_WAY = 5_000  # cells of a route, to bring back from a worker

# The dot.
SLOWEST = 16  # moves a second
HURRY = 6  # each second, it would cover this many times the way that is left
FIRST_FRAME, LONGEST_FRAME = 1 / 60, 0.1  # seconds

# The view goes close up when a room is smaller than these, in CSS pixels.
SMALLEST_TO_LOOK_AT = 1.5  # before the game has begun
SMALLEST_AT_FIRST = 13
SMALLEST_BY_CHOICE = 6  # zoomed out further, the user is reading the map, and not playing on it
CLOSE_UP = 30
BLOCK_SHARE = 2 / 3  # of those sizes; a block may be smaller, since its walls are as wide as it

# The view follows the dot.
FREE_SHARE = 0.3  # of the pane: in this much of its middle, the dot moves and the view rests
FREE_SHARE_UNDER_A_FINGER = 0.7  # a maze that slides is hard to trace
CATCHING_UP = 9  # each second, the view would cover this many times the way that is left
FARTHEST = 0.45  # of the pane, from its middle; the view jumps rather than lag by more


def way_from(maze: AnyMaze, cell: Cell) -> tuple[Cell, ...]:
    """Return the beginning of a cheapest route from a cell, or nothing. This is the slow part."""
    if not maze.is_open(cell):
        return ()
    return tuple(route_cells(solve(with_ends(maze, cell, None)))[:LONGEST_WAY])


class Guide:
    """The way to the goal, as far as it is worked out: for hints, and to know that there is one."""

    def __init__(self) -> None:
        self.is_cut_off = False
        self._onward: dict[Cell, Cell] = {}

    def learn(self, way: tuple[Cell, ...]) -> None:
        """Keep what `way_from` returned. Any move can be retraced, so one failure is final."""
        self._onward.update(pairwise(way))
        self.is_cut_off = not way

    def knows(self, cell: Cell) -> bool:
        return self.is_cut_off or cell in self._onward

    def ahead_of(self, cell: Cell, moves: int) -> list[Cell]:
        """Return a cell and up to so many more."""
        cells = [cell]
        while len(cells) <= moves and cells[-1] in self._onward:
            cells.append(self._onward[cells[-1]])
        return cells


class Sight:
    """What has been seen along a route. Taking a part of the route back hides its view again."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._first_seen: dict[Cell, int] = {}  # from which of the route's cells, in that order
        self._looked_from = 0  # so many of them
        self._seen: tuple[Cell, ...] = ()

    def along(self, cells: list[Cell], count: int) -> tuple[Cell, ...]:
        """Return what is seen from the first `count` cells of the route."""
        self.forget_after(count)
        if self._looked_from < count:
            for at in range(self._looked_from, count):
                for cell in self._course.seen_from(cells[at]):
                    self._first_seen.setdefault(cell, at)
            self._looked_from, self._seen = count, tuple(self._first_seen)
        return self._seen

    def forget_after(self, count: int) -> None:
        if self._looked_from > count:
            self._first_seen = {cell: at for cell, at in self._first_seen.items() if at < count}
            self._looked_from, self._seen = count, tuple(self._first_seen)


class Player:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.course, self.guide = Course(session.maze), Guide()
        self.slot = GameSlot(
            self.course, session.blocks if is_square(session.maze) else session.maze
        )
        self.is_held = False  # by a finger that traces
        self._set_aside: Game | None = None  # by starting again, until the next move
        self._advanced_at = -inf
        self.take_up(Game(self.course))

    def take_up(self, game: Game) -> None:
        self.game, self.note = game, ""
        self._sight = Sight(self.course)
        self._hint: list[Cell] = []
        self._shown = float(game.moves)  # how far along the route the dot is
        self._smallest_room = SMALLEST_AT_FIRST
        self.keep_in_view()

    @property
    def is_moving(self) -> bool:
        return self._shown < self.game.moves

    @property
    def has_arrived(self) -> bool:
        return bool(self.game.moves) and self.game.is_over and not self.is_moving

    @property
    def can_undo(self) -> bool:
        return bool(self._set_aside or (self.game.moves and not self.game.is_over))

    @property
    def can_hint(self) -> bool:
        return not (self.game.is_over or self.guide.is_cut_off)

    # What the user does

    def move(self, heading: Heading, *, glides: bool = True) -> None:
        if self.game.is_over:
            return
        if onto := self.game.way_towards(heading):
            self.go(self.course.glide(self.game.here, onto) if glides else [onto])
        else:
            self.note = wording.blocked(self.course, heading)
            self._session.announcement = paragraph(self.note, wording.ways(self.game))

    def go(self, moves: Moves) -> None:
        if moves and not self.game.is_over:
            self.game.go(moves)
            self._set_aside, self._session.is_untouched = None, False
            self._after_moving()

    def undo(self) -> None:
        if self._set_aside:
            self.take_up(self._set_aside)
            self._set_aside = None
        elif self.can_undo:
            self.game.take_back()
            self._shown = min(self._shown, self.game.moves)
            self._sight.forget_after(len(self.game.cells))
        self._after_moving()

    def start_again(self) -> None:
        """Undo brings back a game that was not finished."""
        self._set_aside = self.game if self.game.is_running else self._set_aside
        self.take_up(Game(self.course))
        self.look_around()

    def show_hint(self) -> None:
        """Call this once the guide knows the way from here."""
        hint = self.guide.ahead_of(self.game.here, HINTED_MOVES)
        if len(hint) > 1:
            if hint != self._hint:
                self.game.hints += 1
            self._hint, self._follows = hint, True
            self.note = self._session.announcement = wording.hint(self.game, hint[1])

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
            speed = max(SLOWEST, HURRY * (self.game.moves - self._shown))
            self._shown = min(self._shown + speed * seconds, self.game.moves)
            if self.has_arrived:
                self._session.fit()
                self._follows = False
        return self._follow(seconds) or was_moving

    def _follow(self, seconds: float) -> bool:
        if not self._follows:
            return False
        session, before = self._session, self._session.viewport
        if not self.game.has_begun:
            session.viewport = _close_up(session.panes[0], self.game.here, SMALLEST_TO_LOOK_AT)
        elif not self.is_held:
            session.viewport = _close_up(session.panes[0], self.game.here, self._smallest_room)
            self._smallest_room = SMALLEST_BY_CHOICE
        free = FREE_SHARE_UNDER_A_FINGER if self.is_held else FREE_SHARE
        session.viewport = _following(session.panes[0], self._point, min(seconds, 1), free)
        self._follows = session.viewport != before or self.is_moving
        return self._follows

    @property
    def _point(self) -> Point:
        """Where the dot is, which may be between two cells."""
        move, share = int(self._shown), self._shown % 1
        centres = [self.course.tiling.centre(cell) for cell in self.game.cells[move : move + 2]]
        (x, y), (next_x, next_y) = centres[0], centres[-1]
        return x + (next_x - x) * share, y + (next_y - y) * share

    def scene(self, *, in_fog: bool) -> GameScene:
        cells, passed, point = self.game.cells, int(self._shown) + 1, self._point
        layers: list[Layer] = [RouteLine(tuple(cells[:passed]), "trail", tip=point)]
        if len(self._hint) > 1:
            layers.append(RouteLine(tuple(self._hint), "route", is_dotted=True))
        if in_fog:
            layers.append(Fog(self._sight.along(cells, passed)))
        return GameScene((*layers, PlayerDot(point)), self.guide.is_cut_off)

    @property
    def caption(self) -> str:
        """The line under the board."""
        if self.note or self.game.is_over:
            return self.note
        is_goal_in_view = self._session.panes[0].shows(self.course.maze.goal)
        return "" if is_goal_in_view else wording.bearing(self.game)


def _close_up(pane: Pane, cell: Cell, smallest: float) -> Viewport:
    """Go close to a cell, if rooms are smaller on the screen than `smallest`."""
    pixel = pane.ratio * (BLOCK_SHARE if pane.is_blocks else 1)
    if pane.cell >= smallest * pixel:
        return pane.viewport
    return pane.through(Viewport(CLOSE_UP * pixel / pane.fitted_cell)).centred_on(cell)


def _following(pane: Pane, point: Point, seconds: float, free: float) -> Viewport:
    """Return the view a moment later: the same one, once it has no need to move."""

    def shift(at: float, first: int, length: int) -> float:
        off_centre = first + length / 2 - at
        excess = max(abs(off_centre) - free * length / 2, 0)
        eased = max(excess * CATCHING_UP * seconds, 1, abs(off_centre) - FARTHEST * length)
        return copysign(min(eased, excess), off_centre)

    x, y = pane.on_screen(point)
    viewport = pane.panned(shift(x, pane.x, pane.width), shift(y, pane.y, pane.height))
    return pane.viewport if pane.through(viewport).origin == pane.origin else viewport


class _Seat:
    player: Player | None = None


def player_of(session: Session) -> Player:
    """Return the player of the maze on the board; another maze gets a new one."""
    seat = session.part(_Seat)
    if seat.player is None or seat.player.course.maze != session.maze:
        seat.player = Player(session)
    return seat.player
