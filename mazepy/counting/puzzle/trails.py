"""The puzzle as a rule for the frontier engine.

A grid fixes both trails. So to count grids together with a line of trail from start to goal is
to count each grid once for every moment at which its walkers could stop on one cell. The line is
made of *legs*, and there are three questions to ask about it.

- Solvable: B walks all the way to the start, where A stands still.
- Meetings: A and B stop on one cell after equally many steps.
- Repeats: they meet, make equally long detours, and meet there again. Such a grid is twice among
  the meetings, and no grid is there more often, because a cell has only four sides.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from mazepy.counting.engine.balance import count_balanced
from mazepy.counting.engine.frontier import explore
from mazepy.counting.puzzle.strands import START, Mates, can_finish, rejoin
from mazepy.counting.puzzle.tiles import (
    LANE_COUNT,
    ONWARD,
    Border,
    Lane,
    Tile,
    leads_onward,
    rounds_corner,
    tiles,
)
from mazepy.walker import DOWN, LEFT, RIGHT, Hand

A, A_DETOUR, B_DETOUR, B = range(4)  # the legs, in their order along the line
Legs = tuple[int, ...]

_EXPLORING_SHARE = 0.6  # of the time, roughly


class Question(NamedTuple):
    """The legs of the line, and the pairs of them that must be equally long."""

    legs: Legs
    equal: tuple[tuple[int, int], ...]


SOLVABLE, MEETINGS, REPEATS = QUESTIONS = (
    Question((A, B), ()),
    Question((A, B), ((A, B),)),
    Question((A, A_DETOUR, B_DETOUR, B), ((A_DETOUR, B_DETOUR), (A, B))),
)


class Place(NamedTuple):
    """A cell: its border, how often a meeting on it counts, and whether one may still follow."""

    border: Border
    meeting_counts: int
    may_meet_later: bool


class Context(NamedTuple):
    """What the slots do not show."""

    mates: Mates
    legs: Legs  # at each strand's end
    at: int  # how many ends lie to the left of the next cell's
    met: bool
    curled: bool  # a walker rounds the last cell's lower right corner


class Move(NamedTuple):
    """A tile with a leg on each lane, and what it does to the context and the balances."""

    below: int
    right: int
    links: tuple[int, ...]
    new_legs: Legs
    met: bool
    curled: bool
    gains: tuple[int, ...]


def count_lines(
    question: Question, rows: int, cols: int, progress: Callable[[float], object]
) -> int:
    """Count the pairs of a grid and a line through it that the question asks for."""
    # The frontier should span the shorter side. A grid flipped over has left-handed walkers.
    hand: Hand = "right" if cols <= rows else "left"
    rows, cols = max(rows, cols), min(rows, cols)
    layers = []
    for layer in explore(Trails(question, rows, cols, hand), cols):
        layers.append(layer)
        progress(_EXPLORING_SHARE * len(layers) / (rows * cols))
    return count_balanced(
        layers, lambda done: progress(_EXPLORING_SHARE + (1 - _EXPLORING_SHARE) * done)
    )


class Trails:
    """The rule for one question on one size of grid."""

    def __init__(self, question: Question, rows: int, cols: int, hand: Hand) -> None:
        self.question, self.rows, self.cols, self.hand = question, rows, cols, hand
        self.balances = len(question.equal)
        # Each of these is asked the same thing many times. Their memory goes when the rule does.
        self._tiles, self._rejoin = cache(tiles), cache(rejoin)
        self._fitting, self._has_future = cache(self._find_fitting), cache(self._find_future)

    def first(self) -> tuple[Context, int]:
        """A steps in from above the start."""
        return Context((START,), (A,), at=0, met=False, curled=False), ONWARD

    def places(self) -> Iterator[Place]:
        """Half a turn takes a meeting to the opposite cell, so count the first half's twice."""
        last = self.rows * self.cols - 1
        for cell in range(last + 1):
            row, col = divmod(cell, self.cols)
            border = Border(cell == 0, cell == last, row == self.rows - 1, col == self.cols - 1)
            if self.question == SOLVABLE:
                yield Place(border, int(border.start), may_meet_later=False)
            else:
                counts = (2 * cell <= last) + (2 * cell < last)
                yield Place(border, counts, may_meet_later=2 * (cell + 1) <= last)

    def moves(
        self, place: Place, context: Context, left: int, above: int
    ) -> Iterator[tuple[Context, int, int, tuple[int, ...]]]:
        """Lay each tile that fits, unless it leaves strands that can never make one line."""
        mates, legs, at, met, curled = context
        old = LANE_COUNT[left] + LANE_COUNT[above]
        for move in self._fitting(place, left, above, legs[at : at + old], at % 2, met, curled):
            new_mates = self._rejoin(mates, at, old, move.links)
            new_legs = legs[:at] + move.new_legs + legs[at + old :]
            if new_mates is not None and self._has_future(new_mates, new_legs, move.met):
                new_at = 0 if place.border.last_col else at + LANE_COUNT[move.below]
                after = Context(new_mates, new_legs, new_at, move.met, move.curled)
                yield after, move.below, move.right, move.gains

    def _find_fitting(
        self, place: Place, left: int, above: int, old: Legs, odd: int, met: bool, curled: bool
    ) -> list[Move]:
        moves = []
        for tile in self._tiles(self.hand, place.border, left, above):
            if tile.stops:
                copies = 0 if met else place.meeting_counts
            else:
                copies = met or place.may_meet_later
            # A walker that circles a point with no wall at it is on a ring, not on the line.
            if not copies or (curled and rounds_corner(self.hand, tile, {LEFT, DOWN})):
                continue
            for new in product(*self._leg_choices(tile, odd)):
                leg = dict(zip(tile.old_lanes + tile.new_lanes, old + new, strict=True))
                if self._may_walk(place, tile, leg) and self._legs_connect(tile, leg):
                    moves += [self._move(tile, leg, met)] * copies
        return moves

    def _leg_choices(self, tile: Tile, odd: int) -> Iterator[list[int]]:
        """The line leads onward at the even ends. A walks along the line, and B against it."""
        for end, lane in enumerate(tile.new_lanes, odd):
            along = leads_onward(lane) == (end % 2 == 0)
            yield [leg for leg in self.question.legs if _is_a(leg) == along]

    def _may_walk(self, place: Place, tile: Tile, leg: dict[Lane, int]) -> bool:
        """B's walk ends at the start. (A's would at the goal, but it stops in the first half.)"""
        walking = {leg[way_in] for way_in, _ in tile.passes}
        if self.question == SOLVABLE and A in walking:
            return False
        return not place.border.start or walking <= {A}

    def _legs_connect(self, tile: Tile, leg: dict[Lane, int]) -> bool:
        """Only the meeting cell has more than one leg. There, each leg gives way to the next."""
        if not tile.stops:
            return len(set(leg.values())) <= 1
        links = [sorted(leg[lane] for lane in link) for link in tile.links()]
        changes = sorted((one, other) for one, other in links if one != other)
        one_leg_a_side = all(leg.get((side, True), own) == own for (side, _), own in leg.items())
        both_stop = _is_a(leg[tile.stops[0]]) != _is_a(leg[tile.stops[1]])
        return one_leg_a_side and both_stop and changes == list(pairwise(self.question.legs))

    def _move(self, tile: Tile, leg: dict[Lane, int], met: bool) -> Move:
        lanes = list(leg)
        linked = dict(tile.links()) | {other: one for one, other in tile.links()}
        steps = [leg[way_out] for _, way_out in tile.passes]
        return Move(
            tile.below,
            tile.right,
            links=tuple(lanes.index(linked[lane]) for lane in lanes),
            new_legs=tuple(leg[lane] for lane in tile.new_lanes),
            met=met or bool(tile.stops),
            curled=rounds_corner(self.hand, tile, {DOWN, RIGHT}),
            gains=tuple(steps.count(a) - steps.count(b) for a, b in self.question.equal),
        )

    def _find_future(self, mates: Mates, legs: Legs, met: bool) -> bool:
        """A detour goes right round some floor, so its ends come in pairs with nothing between."""
        end = 0
        for leg, run in groupby(legs):
            first, end = end, end + len(list(run))
            opens_at = _is_a(leg) != (self.hand == "right")
            if leg in (A_DETOUR, B_DETOUR) and not first % 2 == end % 2 == opens_at:
                return False
        return can_finish(mates, legs, may_change=not met)


def _is_a(leg: int) -> bool:
    return leg in (A, A_DETOUR)
