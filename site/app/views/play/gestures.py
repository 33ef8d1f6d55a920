"""What keys and fingers mean. A finger leads the dot or swipes, and a tap walks."""

from math import dist, radians

from app.views.play.game import COMPASS, Game, Heading, Moves, angle
from app.views.play.player import Player
from mazepy.drawing.pane import Pane
from mazepy.maze import Cell
from mazepy.rooms import Point
from mazepy.search import flood, way_to

# Keys are known by their place, whatever the keyboard's layout. These are in the compass's order.
_CODES = (
    *("ArrowUp KeyW Numpad8", "ArrowLeft KeyA Numpad4"),
    *("ArrowRight KeyD Numpad6", "ArrowDown KeyS Numpad2"),
    *("KeyQ Numpad7", "KeyE Numpad9", "KeyZ Numpad1", "KeyC Numpad3"),
)
HEADING_OF_KEY = {
    code: heading for heading, codes in zip(COMPASS, _CODES, strict=True) for code in codes.split()
}

# In CSS pixels.
GRIP = 28  # how near to the dot a drag must begin, and stay, to lead it
TREMOR = 8  # a press that moves less is a tap
SWIPE = 22
FURTHER_SWIPE = 48  # a thumb moves in an arc, which is no turn

SLIGHTEST_TURN = radians(42)  # in a swipe

# In the maze's units, in which a cell is about 1 across.
REACH = 0.7  # how near to a cell a press must be to mean it
LEASH = 1.5  # how near to the finger the dot must get, or it stays where it is
FARTHEST_LEAD = 16  # how far the dot goes at once, to catch up with a finger
STICKINESS = 0.3  # how much nearer the finger must be to another cell than to the dot's


class Gesture:
    """One pointer, from its press to its release. Its points are on the screen."""

    def __init__(self, player: Player, pane: Pane, point: Point) -> None:
        self._player, self._anchor = player, point
        self._has_moved = False
        self._heading: Heading | None = None  # of the latest swipe
        distance = dist(pane.point_at(*point), pane.tiling.centre(player.game.here))
        player.is_held = distance <= max(REACH, GRIP * pane.pixel)

    def drag(self, pane: Pane, point: Point) -> None:
        player, travel = self._player, dist(point, self._anchor) / pane.ratio
        self._has_moved = self._has_moved or travel > TREMOR
        if player.is_held and self._has_moved:
            player.go(_led(player.game, pane.point_at(*point), max(LEASH, GRIP * pane.pixel)))
        elif not player.is_held and travel >= SWIPE:
            self._swipe(point, travel)

    def release(self, pane: Pane) -> None:
        player = self._player
        if not self._has_moved:
            player.go(_tapped(player.game, pane.point_at(*self._anchor)))
        self.cancel()
        if self._has_moved:
            player.keep_in_view()

    def cancel(self) -> None:
        self._player.is_held = False

    def _swipe(self, point: Point, travel: float) -> None:
        """One stroke may turn for a further move. Across open ground it may also go straight on."""
        course, here = self._player.course, self._player.game.here
        way = complex(*point) - complex(*self._anchor)
        is_straight_on = self._heading is not None and angle(way, self._heading) < SLIGHTEST_TURN
        if self._heading and not is_straight_on and travel < FURTHER_SWIPE:
            return
        self._anchor, self._heading = point, self._heading if is_straight_on else way
        if not is_straight_on or course.is_in_the_open(here):
            self._player.move(way)


def _led(game: Game, point: Point, leash: float) -> Moves:
    """Lead the dot to a point of the maze, or to within `leash` of it.

    Each move has to bring it nearer, so a finger that slips over a wall solves nothing.
    """
    maze = game.course.maze

    def away(cell: Cell) -> float:
        return dist(game.course.tiling.centre(cell), point)

    def nearer(cell: Cell) -> list[Cell]:
        onward = [] if cell == maze.goal else maze.neighbors(cell)
        return [each for each in onward if away(each) < away(cell)]

    if away(game.here) > FARTHEST_LEAD:
        return ()
    came_from = flood(game.here, nearer)
    end = min(came_from, key=away)
    is_led = away(end) <= leash and away(game.here) - away(end) >= STICKINESS
    return way_to(came_from, end)[1:] if is_led else ()


def _tapped(game: Game, point: Point) -> Moves:
    """Walk to a cell that is near; or back to any on the trail, by the ways already walked."""
    if moves := _led(game, point, REACH):
        return moves
    maze, centre = game.course.maze, game.course.tiling.centre
    end = min(set(game.cells), key=lambda cell: dist(centre(cell), point))
    if dist(centre(end), point) > REACH:
        return ()
    came_from = flood(game.here, lambda cell: filter(game.visits.get, maze.neighbors(cell)))
    return way_to(came_from, end)[1:]
