"""What a finger or a mouse does: on the dot it traces, elsewhere it swipes, and a tap walks."""

from math import atan2, dist, pi, tau

from app.views.play.course import Heading, Place, Walk
from app.views.play.game import Game
from app.views.play.player import Player
from mazepy.drawing.pane import Pane
from mazepy.maze import Cell
from mazepy.rooms import Point

# In CSS pixels.
GRIP = 28  # how near to the dot a drag must begin, and stay, to lead it
TREMOR = 8  # a press that moves less is a tap
SWIPE = 22
FURTHER_SWIPE = 48  # a thumb moves in an arc, which is no turn

WIDEST_MISS = pi / 3  # between a swipe and the open way that it is taken to mean
FARTHEST_LEAD = 12  # moves that the dot makes at once, to catch up with a finger
STICKINESS = 0.3  # of a move: how much nearer the finger must be to another room than to this


class Gesture:
    """One pointer, from its press to its release."""

    def __init__(self, player: Player, pane: Pane, point: Point) -> None:
        self._player, self._anchor = player, point
        self._has_moved = False
        self._heading: Heading | None = None  # of the latest swipe
        distance = dist(_place(pane, point), player.game.here)
        player.is_held = distance <= _reach(pane, 0.7 * player.course.stride)

    def drag(self, pane: Pane, point: Point) -> None:
        player, travel = self._player, dist(point, self._anchor) / pane.ratio
        self._has_moved = self._has_moved or travel > TREMOR
        if player.is_held and self._has_moved:
            leash = _reach(pane, 1.5 * player.course.stride)
            player.go(towards(player.game, _place(pane, point), leash))
        elif not player.is_held and travel >= SWIPE:
            self._swipe(point, travel)

    def release(self, pane: Pane) -> None:
        player = self._player
        if not self._has_moved:
            player.go(tapped(player.game, _place(pane, self._anchor)))
        self.cancel()
        if self._has_moved:
            player.keep_in_view()

    def cancel(self) -> None:
        self._player.is_held = False

    def _swipe(self, point: Point, travel: float) -> None:
        """One stroke may turn for a further move. Across open ground it may also go straight on."""
        course, here = self._player.course, self._player.game.here
        way = point[1] - self._anchor[1], point[0] - self._anchor[0]
        heading = min(course.headings, key=lambda each: _angle(each, way))
        is_straight_on = heading == self._heading
        if self._heading and not is_straight_on and travel < FURTHER_SWIPE:
            return
        self._anchor, self._heading = point, heading
        if not is_straight_on or course.is_in_the_open(here):
            near = [each for each in course.moves_from(here) if _angle(each, way) < WIDEST_MISS]
            self._player.move(min(near, key=lambda each: _angle(each, way), default=heading))


def towards(game: Game, place: Place, leash: float) -> Walk:
    """Lead the player to a place, or within `leash` cells of it.

    Each move has to bring it nearer, so a finger that slips over a wall solves nothing.
    """

    def is_nearer(cell: Cell, onto: Cell, moves: int) -> bool:
        return moves < FARTHEST_LEAD and dist(onto, place) < dist(cell, place)

    walks = game.course.walks_from(game.here, is_nearer)
    end = min(walks.last_moves, key=lambda cell: dist(cell, place))
    gain = dist(game.here, place) - dist(end, place)
    is_led = dist(end, place) <= leash and gain >= STICKINESS * game.course.stride
    return walks.to(end) if is_led else ()


def tapped(game: Game, place: Place) -> Walk:
    """Walk to a place that is near; or back to any on the trail, by the ways already walked."""
    course = game.course
    reach = 0.7 * course.stride
    if walk := towards(game, place, reach):
        return walk
    known = (cell for cell in game.cells if not course.is_door(cell))
    end = min(known, key=lambda cell: dist(cell, place), default=game.here)
    if dist(end, place) > reach:
        return ()
    return course.walks_from(game.here, lambda _, onto, __: game.visits[onto] > 0).to(end)


def _reach(pane: Pane, cells: float) -> float:
    """Return a distance in cells, but no less than a finger needs."""
    return max(cells, GRIP * pane.ratio / pane.cell)


def _angle(heading: Heading, way: tuple[float, float]) -> float:
    return abs((atan2(*heading) - atan2(*way) + pi) % tau - pi)


def _place(pane: Pane, point: Point) -> Place:
    x, y = pane.point_at(*point)
    return y - 0.5, x - 0.5
