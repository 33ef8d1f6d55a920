"""Slots that look different but have the same future, so that the engine can merge them.

A slot with no lane says what the undecided cell beyond it may be. WALL allows anything; OPEN allows
a wall, or floor on which no walker passes that side by; WANTS_WALL allows only a wall. The slots
next to it often rule some of these out, and then a stricter slot means the same.
"""

from functools import cache
from itertools import pairwise, product

from mazepy.counting.engine.frontier import Slots
from mazepy.counting.puzzle.tiles import (
    BACK,
    LANE_COUNT,
    ONWARD,
    OPEN,
    WALL,
    WANTS_WALL,
    Border,
    Tile,
    tiles,
)
from mazepy.walker import Hand

# The bits of a hint, which a move gives about the slots around it.
NO_STOP = 1  # the walkers will not stop in the next row, so each goes wherever its hand leads
NO_JOIN = 2  # the first lane of the newest slot cannot be joined to the lane before it

_INSIDE = Border(start=False, goal=False, last_row=False, last_col=False)


@cache
def simplest_row(hand: Hand, hint: int, slots: Slots) -> Slots | None:
    """Simplify up to three neighbouring slots, of which the last is the newest."""
    west, east = (ONWARD, BACK) if hand == "right" else (BACK, ONWARD)
    # A walker that leaves by a lane must have come from the cell beside it. One that enters by a
    # lane must go on to that cell, unless it stops.
    binding = ONWARD | BACK if hint & NO_STOP else BACK
    has_lanes = [LANE_COUNT[slot] > 0 for slot in slots]
    may_be_floor = [slot != WANTS_WALL for slot in slots]  # with no walker along the slot
    may_be_passed = [slot == WALL for slot in slots]
    for pair in pairwise(range(len(slots))):
        for (one, other), lane in (pair, east), (pair[::-1], west):
            if not has_lanes[one]:
                continue
            if has_lanes[other]:
                if slots[one] & lane & binding and not slots[other] & (east + west - lane):
                    return None
            elif slots[one] & lane:
                may_be_floor[other] &= not lane & binding
            else:  # A walker along the slot would have needed this lane.
                may_be_passed[other] &= not (east + west - lane) & binding
    if hint == NO_STOP | NO_JOIN and len(slots) > 1 and has_lanes[-1] and slots[-1] & west:
        if has_lanes[-2]:
            return None
        if len(slots) > 2 and has_lanes[-3] and slots[-3] & east:
            may_be_passed[-2] = False
    return tuple(
        slot if lanes else WALL if passed else OPEN if floor else WANTS_WALL
        for slot, lanes, passed, floor in zip(
            slots, has_lanes, may_be_passed, may_be_floor, strict=True
        )
    )


@cache
def simplest_corner(hand: Hand, hint: int, slots: Slots) -> Slots | None:
    """Return the first pair of slots, left and above, that the very same tiles fit."""

    def fitting(left: int, above: int) -> list[Tile]:
        found = tiles(hand, _INSIDE, left, above)
        return [tile for tile in found if not (tile.stops and hint & NO_STOP)]

    if not (wanted := fitting(*slots)):
        return None
    pairs = product(range(len(LANE_COUNT)), repeat=2)
    return next(pair for pair in pairs if fitting(*pair) == wanted)
