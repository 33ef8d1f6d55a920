"""What the trails can do inside one cell.

Each side of a cell has two *lanes*, one in and one out, and a walker keeps to the lane on the
side of its hand. A *tile* is one way to fill a cell: wall or open, the lanes that are used, and
how they are linked inside. Every link follows the walkers' transition table.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from mazepy.counting.engine.frontier import Slots
from mazepy.walker import DOWN, HEADINGS, LEFT, RIGHT, TRANSITIONS, TURNS, UP, Hand

# What a slot shows of the decided cell behind it. A step ONWARD leaves that cell for an undecided
# one, and a step BACK enters it. WANTS_WALL is an open cell whose walker passed this side by.
WALL, ONWARD, BACK, BOTH, OPEN, WANTS_WALL = range(6)
LANE_COUNT = (0, 1, 1, 2, 0, 0)

Lane = tuple[int, bool]  # (side, leads into the cell)


class Border(NamedTuple):
    """Where a cell touches the rim, as far as it matters."""

    start: bool
    goal: bool
    last_row: bool
    last_col: bool


class Tile(NamedTuple):
    """One way to fill a cell. Lanes are listed as the frontier crosses them, from the left."""

    below: int
    right: int
    old_lanes: tuple[Lane, ...] = ()  # on the left and above
    new_lanes: tuple[Lane, ...] = ()  # below and on the right
    passes: tuple[tuple[Lane, Lane], ...] = ()  # a walker comes in by one lane, and leaves by one
    stops: tuple[Lane, ...] = ()  # none, or the two lanes on which the walkers come to meet
    is_open: bool = True

    def links(self) -> list[tuple[Lane, Lane]]:
        """Return the pairs of lanes that the line joins inside the cell."""
        return [*self.passes, *combinations(self.stops, 2)]


@cache
def tiles(hand: Hand, border: Border, left: int, above: int) -> list[Tile]:
    """Return every tile that fits the slots to the left and above."""
    old = _lanes(hand, LEFT, left) + _lanes(hand, UP, above)
    found = [] if old or border.goal else [Tile(WALL, WALL, is_open=False)]
    if WANTS_WALL in (left, above):
        return found
    # A walks in from above the start, and B from below the goal, though both sides are shut.
    behind = (left != WALL) << LEFT | (above != WALL and not border.start) << UP
    ahead = [side for side, rim in ((DOWN, border.last_row), (RIGHT, border.last_col)) if not rim]
    seen = set()
    for opened in _subsets(ahead):
        open_sides = behind | sum(1 << side for side in opened)
        for entered in [[DOWN]] if border.goal else _subsets(opened):
            ways_in = [lane for lane in old if lane[1]] + [(side, True) for side in entered]
            for passes, stops in _linkings(hand, open_sides, ways_in):
                used = {*ways_in, *(way_out for _, way_out in passes)}
                fits = {lane for lane in used if lane[0] in (LEFT, UP)} == set(old)
                # The most open setting comes first: a wall is only asked for where it matters.
                if fits and (passes, stops) not in seen:
                    seen.add((passes, stops))
                    below, right = (_slot(side, used, ahead, opened) for side in (DOWN, RIGHT))
                    new = _lanes(hand, DOWN, below) + _lanes(hand, RIGHT, right)
                    found.append(Tile(below, right, old, new, passes, stops))
    return found


def leads_onward(lane: Lane) -> bool:
    """Tell whether a lane leads down or to the right, out of the decided part of the grid."""
    side, inward = lane
    return inward == (side in (LEFT, UP))


def rounds_corner(hand: Hand, tile: Tile, sides: set[int]) -> bool:
    """Tell whether a walker turns towards its hand, round the corner between two sides."""
    return any(
        {came, went} == sides and went == (came + 2 + TURNS[hand][0]) % 4
        for (came, _), (went, _) in tile.passes
    )


def _linkings(
    hand: Hand, open_sides: int, ways_in: list[Lane]
) -> Iterator[tuple[tuple[tuple[Lane, Lane], ...], tuple[Lane, ...]]]:
    """Let every walker pass on by its rule, or let two of them stop."""
    for stops in (), *combinations(ways_in, 2):
        passing = [lane for lane in ways_in if lane not in stops]
        exits = [TRANSITIONS[hand][(side + 2) % 4][open_sides] for side, _ in passing]
        if len(set(exits).intersection(HEADINGS)) == len(exits):
            yield tuple(zip(passing, product(exits, [False]), strict=True)), stops


def _lanes(hand: Hand, side: int, slot: int) -> tuple[Lane, ...]:
    order = (ONWARD, BACK) if hand == "right" else (BACK, ONWARD)
    ways = [way for way in order if slot in (way, BOTH)]
    return tuple((side, (way == ONWARD) == (side in (LEFT, UP))) for way in ways)


def _slot(side: int, used: set[Lane], ahead: list[int], opened: list[int]) -> int:
    if lanes := ONWARD * ((side, False) in used) + BACK * ((side, True) in used):
        return lanes
    return OPEN if side in opened else WANTS_WALL if side in ahead else WALL


def _subsets(sides: list[int]) -> list[list[int]]:
    """Return every subset, the largest first."""
    return [list(each) for size in range(len(sides), -1, -1) for each in combinations(sides, size)]


# Slots that look different may have the same future, and then the engine can merge them.
#
# A slot with no lane says what the undecided cell beyond it may be. WALL allows anything; OPEN
# allows a wall, or floor on which no walker passes that side by; WANTS_WALL allows only a wall. The
# slots next to it often rule some of these out, and then a stricter slot means the same.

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
