"""Keeps the player in view, in a maze that is too large to play whole."""

from math import copysign

from app.views.play.course import Place
from mazepy.drawing.pane import Pane, Viewport
from mazepy.maze import Cell

# A move's length in CSS pixels.
COMFORTABLE_MOVE = 30
SMALLEST_AT_FIRST = 13
SMALLEST_BY_CHOICE = 6  # zoomed out further, the user is reading the map, and not playing on it

FREE_SHARE = 0.3  # of the pane: in this much of its middle, the player moves and the view rests
FREE_SHARE_UNDER_A_FINGER = 0.7  # a maze that slides is hard to trace
CATCHING_UP = 9  # each second, the view would cover this many times the way that is left
FARTHEST = 0.45  # of the pane, from its middle; the view jumps rather than lag by more


def close_up(pane: Pane, stride: int, cell: Cell, smallest: float) -> Viewport:
    """Go close to the player, if a move is shorter on the screen than `smallest`."""
    move = pane.cell * stride / pane.ratio
    if move >= smallest:
        return pane.viewport
    zoom = COMFORTABLE_MOVE * pane.ratio / stride / pane.fitted_cell
    return pane.through(Viewport(zoom)).centred_on(cell)


def following(pane: Pane, place: Place, seconds: float, *, is_held: bool) -> Viewport:
    """Return the view a moment later: the same one, once it has no need to move."""
    free = FREE_SHARE_UNDER_A_FINGER if is_held else FREE_SHARE
    left, top = pane.origin

    def shift(at: float, first: int, length: int) -> float:
        off_centre = first + length / 2 - at
        excess = max(abs(off_centre) - free * length / 2, 0)
        eased = max(excess * CATCHING_UP * seconds, 1, abs(off_centre) - FARTHEST * length)
        return copysign(min(eased, excess), off_centre)

    viewport = pane.panned(
        shift(left + (place[1] + 0.5) * pane.cell, pane.x, pane.width),
        shift(top + (place[0] + 0.5) * pane.cell, pane.y, pane.height),
    )
    return pane.viewport if pane.through(viewport).origin == (left, top) else viewport
