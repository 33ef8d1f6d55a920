"""The puzzle as a problem for the frontier engine.

A grid fixes both trails. So to count grids together with a line of trail from start to goal is
to count each grid once for every moment at which its walkers could stop on one cell. The line is
made of *legs*, and there are three questions to ask about it.

- Solvable: B walks all the way to the start, where A stands still.
- Meetings: A and B stop on one cell after equally many steps.
- Repeats: they meet, make equally long detours, and meet there again. Such a grid is twice among
  the meetings, and no grid is there more often, because a cell has only four sides.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby, pairwise, product
from typing import Literal, NamedTuple

from mazepy.counting.engine.frontier import Context
from mazepy.counting.puzzle.strands import START, Mates, can_finish, packed, rejoin, unpacked
from mazepy.counting.puzzle.tiles import (
    LANE_COUNT,
    NO_JOIN,
    NO_STOP,
    ONWARD,
    Border,
    Lane,
    Tile,
    leads_onward,
    rounds_corner,
    simplest_corner,
    simplest_row,
    tiles,
)
from mazepy.walker import DOWN, LEFT, RIGHT, Hand

A, A_DETOUR, B_DETOUR, B = range(4)  # the legs, in their order along the line
Legs = tuple[int, ...]
Measure = Literal["step", "cell"]


class TrailQuestion(NamedTuple):
    """The legs of the line, and the pairs of them that must be equally long."""

    legs: Legs
    equal: tuple[tuple[int, int], ...]


SOLVABLE = TrailQuestion(
    (A, B), ((A, A),)
)  # The engine needs a balance, and this one is always zero.
MEETINGS = TrailQuestion((A, B), ((A, B),))
REPEATS = TrailQuestion((A, A_DETOUR, B_DETOUR, B), ((A_DETOUR, B_DETOUR), (A, B)))


@dataclass(frozen=True)
class Lines:
    """Which lines to count.

    The walkers may stop only on `cells`. If `turned`, a line also stands for its twin in the grid
    turned by half a turn. A `measure` is one more balance, which gains twice the step of the stop,
    or twice the number of its cell. Unless `may_go_home`, no walker passes its own starting cell.
    """

    question: TrailQuestion
    rows: int
    cols: int
    hand: Hand
    cells: Sequence[int]
    turned: bool = False
    may_go_home: bool = True
    measure: Measure | None = None


class TrailCell(NamedTuple):
    """A cell: its border, how often a stop on it counts, and whether one may still follow."""

    border: Border
    stop_counts: int
    may_stop_later: bool
    may_stop_soon: bool  # within a row


def _context(ends: int, at: int, met: bool, curled: bool) -> Context:
    """Pack what the slots do not show.

    That is the strands' ends, how many of them lie to the left of the next cell's, whether the
    walkers have stopped, and whether a walker rounds the last cell's lower right corner.
    """
    return ends << 7 | at << 2 | met << 1 | curled


def _read_context(context: Context) -> tuple[int, int, bool, bool]:
    return context >> 7, context >> 2 & 31, bool(context & 2), bool(context & 1)


class Move(NamedTuple):
    """A tile with a leg on each lane, and what it does to the context and the balances."""

    below: int
    right: int
    links: tuple[int, ...]
    new_legs: Legs
    met: bool
    curled: bool
    label: int
    gains: tuple[int, ...]


def read_label(label: int) -> tuple[bool, int]:
    """Return whether a move's cell is open, and how many steps lead out of it."""
    return label > 0, max(label - 1, 0)


class Trails:
    """The moves that draw some lines."""

    slot_values = len(LANE_COUNT)

    def __init__(self, lines: Lines) -> None:
        self.lines, self.cols = lines, lines.cols
        self.balances = len(lines.question.equal) + (lines.measure is not None)
        self.simplest_row = partial(simplest_row, lines.hand)
        self.simplest_corner = partial(simplest_corner, lines.hand)
        # Each of these is asked the same thing many times. Their memory goes when the problem does.
        self._fitting, self._ends = cache(self._find_fitting), cache(self._find_ends)
        self._rejoin, self._unpacked = cache(rejoin), cache(unpacked)

    def first(self) -> tuple[Context, int]:
        """A steps in from above the start."""
        return _context(packed((START,), (A,)), 0, False, False), ONWARD

    def places(self) -> Iterator[TrailCell]:
        rows, cols, stops = self.lines.rows, self.lines.cols, self.lines.cells
        last, first_stop, last_stop = rows * cols - 1, min(stops, default=0), max(stops, default=0)
        for cell in range(last + 1):
            row, col = divmod(cell, cols)
            border = Border(cell == 0, cell == last, row == rows - 1, col == cols - 1)
            copies = 2 if self.lines.turned and 2 * cell != last else 1
            later = cell < last_stop
            yield TrailCell(
                border, copies if cell in stops else 0, later, later and cell + cols >= first_stop
            )

    def moves(
        self, place: TrailCell, context: Context, left: int, above: int
    ) -> Iterator[tuple[Context, int, int, int, int, tuple[int, ...]]]:
        """Lay each tile that fits, unless it leaves strands that can never make one line."""
        ends, at, met, curled = _read_context(context)
        mates, legs = self._unpacked(ends)
        old = LANE_COUNT[left] + LANE_COUNT[above]
        for move in self._fitting(place, left, above, legs[at : at + old], at % 2, met, curled):
            new_mates = self._rejoin(mates, at, old, move.links)
            new_legs = legs[:at] + move.new_legs + legs[at + old :]
            if new_mates is None or not (ends := self._ends(new_mates, new_legs, move.met)):
                continue
            hint = NO_STOP if move.met or not place.may_stop_soon else 0
            if 0 < at < len(new_legs) and (
                new_mates[at] == at - 1 or new_legs[at] != new_legs[at - 1]
            ):
                hint |= NO_JOIN
            new_at = 0 if place.border.last_col else at + LANE_COUNT[move.below]
            after = _context(ends, new_at, move.met, move.curled)
            yield after, move.below, move.right, hint, move.label, move.gains

    def _find_fitting(
        self, place: TrailCell, left: int, above: int, old: Legs, odd: int, met: bool, curled: bool
    ) -> list[Move]:
        hand, moves = self.lines.hand, []
        for tile in tiles(hand, place.border, left, above):
            if tile.stops:
                copies = 0 if met else place.stop_counts
            else:
                copies = met or place.may_stop_later
            # A walker that circles a point with no wall at it is on a ring, not on the line.
            if not copies or (curled and rounds_corner(hand, tile, {LEFT, DOWN})):
                continue
            for new in product(*self._leg_choices(tile, odd)):
                leg = dict(zip(tile.old_lanes + tile.new_lanes, old + new, strict=True))
                if self._legs_connect(tile, leg) and self._may_walk(place.border, tile, leg):
                    moves += [self._move(tile, leg, met)] * copies
        return moves

    def _leg_choices(self, tile: Tile, odd: int) -> Iterator[list[int]]:
        """The line leads onward at the even ends. A walks along the line, and B against it."""
        for end, lane in enumerate(tile.new_lanes, odd):
            along = leads_onward(lane) == (end % 2 == 0)
            yield [leg for leg in self.lines.question.legs if _is_a(leg) == along]

    def _may_walk(self, border: Border, tile: Tile, leg: dict[Lane, int]) -> bool:
        """B's walk ends at the start. (A's would at the goal, but it stops in the first half.)"""
        walking = {leg[way_in] for way_in, _ in tile.passes}
        if self.lines.question == SOLVABLE and A in walking:
            return False
        if (border.start or border.goal) and len(tile.passes) > 1 and not self.lines.may_go_home:
            return False
        return not border.start or walking <= {A}

    def _legs_connect(self, tile: Tile, leg: dict[Lane, int]) -> bool:
        """Only the meeting cell has more than one leg. There, each leg gives way to the next."""
        if not tile.stops:
            return len(set(leg.values())) <= 1
        if _is_a(leg[tile.stops[0]]) == _is_a(leg[tile.stops[1]]):
            return False
        links = [sorted(leg[lane] for lane in link) for link in tile.links()]
        changes = sorted((one, other) for one, other in links if one != other)
        one_leg_a_side = all(leg.get((side, True), own) == own for (side, _), own in leg.items())
        return one_leg_a_side and changes == list(pairwise(self.lines.question.legs))

    def _move(self, tile: Tile, leg: dict[Lane, int], met: bool) -> Move:
        lanes, met = list(leg), met or bool(tile.stops)
        linked = dict(tile.links()) | {other: one for one, other in tile.links()}
        steps = [leg[way_out] for _, way_out in tile.passes]
        gains = [steps.count(a) - steps.count(b) for a, b in self.lines.question.equal]
        if self.lines.measure == "step":
            gains.append(len(steps))
        elif self.lines.measure == "cell":
            gains.append(0 if met else 2)
        return Move(
            tile.below,
            tile.right,
            links=tuple(lanes.index(linked[lane]) for lane in lanes),
            new_legs=tuple(leg[lane] for lane in tile.new_lanes),
            met=met,
            curled=rounds_corner(self.lines.hand, tile, {DOWN, RIGHT}),
            label=1 + len(steps) if tile.is_open else 0,
            gains=tuple(gains),
        )

    def _find_ends(self, mates: Mates, legs: Legs, met: bool) -> int:
        """Return the ends as one number, or 0 if they have no future."""
        return packed(mates, legs) if self._has_future(mates, legs, met) else 0

    def _has_future(self, mates: Mates, legs: Legs, met: bool) -> bool:
        """A detour goes right round some floor, so its ends come in pairs with nothing between."""
        end = 0
        for leg, run in groupby(legs):
            first, end = end, end + len(list(run))
            opens_at = _is_a(leg) != (self.lines.hand == "right")
            if leg in (A_DETOUR, B_DETOUR) and not first % 2 == end % 2 == opens_at:
                return False
        return can_finish(mates, legs, may_change=not met)


def _is_a(leg: int) -> bool:
    return leg in (A, A_DETOUR)
