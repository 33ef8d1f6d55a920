"""Two wall followers set off from opposite ends of a maze. Do they meet?"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import gcd
from typing import Any, Generic, Literal, get_args, overload

from mazepy.errors import MazeError, read_only
from mazepy.maze import Cell, Maze
from mazepy.messages import listed, msg
from mazepy.rooms.maze import AnyMaze, Maze_co, SomeMaze, check_any_maze
from mazepy.search import solve
from mazepy.timeline import Timeline
from mazepy.walker import A_HEADINGS, B_HEADINGS, TURNS, Hand, first_heading, lap, reversed_step

Outcome = Literal["meet", "miss", "loop", "blocked"]
Until = Literal["either", "both", "wait", "home"]
Tie = Literal["meet", "miss"]

# The values of each setting of a Rule, the book's first.
SETTINGS: dict[str, tuple[Any, ...]] = {
    "hands": tuple(product(TURNS, repeat=2)),
    "until": get_args(Until),
    "tie": get_args(Tie),
    "passing": (False, True),
}


@read_only
@dataclass(frozen=True, slots=True)
class Rule:
    """One reading of the puzzle's words. The defaults are the book's.

    A walker has *arrived* once it has stood on the other's starting place. The walk goes on `until`
    "either" has; or "both" have; or both have, and the first has stood still to "wait"; or either
    has arrived or is back "home". `tie` is the outcome if they meet just as the walk is over.
    With `passing`, swapping cells is a meeting too.
    """

    hands: tuple[Hand, Hand] = ("right", "right")
    until: Until = "either"
    tie: Tie = "meet"
    passing: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.hands, tuple | list) or tuple(self.hands) not in SETTINGS["hands"]:
            given = repr(self.hands)
            raise MazeError(msg("give two hands, each 'right' or 'left', not {given}", given=given))
        object.__setattr__(self, "hands", tuple(self.hands))
        for name, allowed in SETTINGS.items():
            if (value := getattr(self, name)) not in allowed:
                choices = listed(map(repr, allowed))
                raise MazeError(
                    msg(
                        "{name} must be one of {choices}, not {given}",
                        name=name,
                        choices=choices,
                        given=repr(value),
                    )
                )
        object.__setattr__(self, "passing", bool(self.passing))


BOOK = Rule()


def departures(rule: Rule) -> list[str]:
    """Name the settings in which a reading differs from the book's."""
    return [name for name, values in SETTINGS.items() if getattr(rule, name) != values[0]]


# All 64 readings of the rule, those nearest to the book's first.
READINGS = tuple(
    sorted(
        (Rule(*values) for values in product(*SETTINGS.values())),
        key=lambda rule: len(departures(rule)),
    )
)


def check_rule(rule: Rule | None) -> Rule:
    """Return the reading that an argument asks for."""
    if rule is not None and not isinstance(rule, Rule):
        raise MazeError(msg("the rule must be a mazepy.Rule, not {given}", given=repr(rule)))
    return rule or BOOK


def restore_fields(record: Any, values: list[Any]) -> None:
    """Unpickle a frozen dataclass. Fields that an older pickle lacks take their defaults."""
    type(record).__init__(record, *values)


@read_only
@dataclass(frozen=True, slots=True)
class Trail(Sequence[Cell]):
    """The cell that one walker stands on at step 0, 1, 2... up to the end of the walk.

    A walk can last millions of laps, so only one is stored.
    """

    steps: int
    _cols: int = field(repr=False)
    # `index << _bits | heading` at step 0, and then after each step of the first lap.
    _poses: array[int] = field(repr=False, hash=False)
    _waits: bool = field(
        default=False, repr=False
    )  # it stays on its last pose, and does not repeat
    _bits: int = field(default=2, repr=False)

    __setstate__ = restore_fields

    def __len__(self) -> int:
        return self.steps + 1

    @overload
    def __getitem__(self, step: int) -> Cell: ...
    @overload
    def __getitem__(self, step: slice) -> list[Cell]: ...
    def __getitem__(self, step: int | slice) -> Cell | list[Cell]:
        if isinstance(step, slice):
            return [self[each] for each in range(self.steps + 1)[step]]
        return divmod(self._pose(step) >> self._bits, self._cols)

    def heading(self, step: int) -> int:
        """Return the way that the walker faces after `step`: 0 up, 1 right, 2 down, 3 left.

        In a maze of rooms, it is the number of the side that is behind the walker.
        """
        return self._pose(step) % (1 << self._bits)

    def _pose(self, step: int) -> int:
        step = range(self.steps + 1)[step]
        period = len(self._poses) - 1
        if self._waits:
            return self._poses[min(step, period)]
        return self._poses[(step - 1) % period + 1 if step and period else 0]


def lap_indices(trail: Trail) -> array[int]:
    """Return `row * cols + col` from step 0 until the trail ends, rests or starts to repeat."""
    bits = trail._bits
    return array("i", (pose >> bits for pose in trail._poses[: trail.steps + 1]))


def _heading_bits(maze: AnyMaze) -> int:
    return 2 if isinstance(maze, Maze) else 3


@read_only
@dataclass(frozen=True, slots=True)
class Walk(Generic[Maze_co]):
    """How a walk ended. `step` is that of the meeting or the miss, `cell` that of the meeting.

    Walkers that meet by passing stand on two cells, and `cell` is A's.
    After a loop, or in a blocked maze, the trails run until both walkers have come full circle.
    """

    maze: Maze_co = field(repr=False)
    outcome: Outcome
    step: int | None
    cell: Cell | None
    trail_a: Trail = field(repr=False)
    trail_b: Trail = field(repr=False)
    rule: Rule = field(default=BOOK, repr=False)

    __setstate__ = restore_fields


def footprints(walk: Walk[Any]) -> Timeline:
    """Record the ways that both walkers take. It ends when neither takes a new way any more.

    Bit h of a cell's mark is set once A has left the cell at heading h, and bit 4 + h once B has.
    In a maze of rooms h is a side, and the marks for sides 4 to 7 follow those for sides 0 to 3.
    """
    maze, size, bits = walk.maze, len(walk.maze.cells), _heading_bits(walk.maze)
    has_rooms = not isinstance(maze, Maze)
    timeline = Timeline(2 * size if has_rooms else size)
    laps = (0, walk.trail_a._poses), (4, walk.trail_b._poses)
    for step in range(1, min(walk.trail_a.steps + 1, max(len(poses) for _, poses in laps))):
        timeline.begin_step(0)  # a walk has two heads, which its trails give
        for shift, poses in laps:
            if step < len(poses):
                at, side = poses[step - 1] >> bits, poses[step] & 3
                if has_rooms:
                    side = reversed_step(maze, *divmod(poses[step], 1 << bits))[1]
                    at, side = at + side // 4 * size, side % 4
                timeline.mark(at, timeline.marks[at] | 1 << (shift + side))
    return timeline


def meet(
    maze: SomeMaze, *, hands: tuple[Hand, Hand] = BOOK.hands, rule: Rule | None = None
) -> Walk[SomeMaze]:
    """Walk A from the start and B from the goal, each with one hand on the wall.

    `rule` is a reading of the puzzle, by default the book's. `hands` sets that part of it alone.
    """
    check_any_maze(maze)
    rule = _with_hands(check_rule(rule), hands)
    a = _Walker(maze, maze.start, maze.goal, rule.hands[0], A_HEADINGS, rule.until == "wait")
    b = _Walker(maze, maze.goal, maze.start, rule.hands[1], B_HEADINGS, rule.until == "wait")
    outcome, step = _ending(maze, rule, a, b)
    steps = max(len(a.poses), len(b.poses)) - 1 if step is None else step
    trail_a, trail_b = (
        Trail(steps, maze.cols, each.poses, each.is_waiting, each.bits) for each in (a, b)
    )
    cell = trail_a[-1] if outcome == "meet" else None
    return Walk(maze, outcome, step, cell, trail_a, trail_b, rule)


def _with_hands(rule: Rule, hands: tuple[Hand, Hand]) -> Rule:
    if hands is BOOK.hands:  # the default itself, so none were given
        return rule
    if rule.hands not in (Rule(hands).hands, BOOK.hands):
        raise MazeError(msg("hands and rule name different hands: give them once"))
    return replace(rule, hands=hands)


class _Walker:
    """One walker under way. It records its first lap, and looks the later ones up."""

    def __init__(
        self,
        maze: AnyMaze,
        home: Cell,
        aim: Cell,
        hand: Hand,
        headings: tuple[int, ...],
        waits: bool,
    ) -> None:
        heading = first_heading(maze, home, hand, headings)
        self.home, self._aim = (row * maze.cols + col for row, col in (home, aim))
        self.at, self.bits = self.home, _heading_bits(maze)
        self.poses = array("i", [self.home << self.bits | heading])
        self.has_arrived = self.has_lapped = self.is_waiting = False
        self._first_lap, self._waits = lap(maze, home, heading, hand), waits

    def take(self, step: int) -> None:
        if self.is_waiting:
            return
        if move := next(self._first_lap, None):
            self.at = move[0]
            self.poses.append(move[0] << self.bits | move[1])
        else:
            self.has_lapped, period = True, len(self.poses) - 1
            self.at = self.poses[(step - 1) % period + 1 if period else 0] >> self.bits
        if self.at == self._aim:
            self.has_arrived, self.is_waiting = True, self._waits


def _ending(maze: AnyMaze, rule: Rule, a: _Walker, b: _Walker) -> tuple[Outcome, int | None]:
    """Move the walkers until the outcome is known. Return it, and its step if it has one."""
    if not (maze.is_open(maze.start) and maze.is_open(maze.goal)):
        return "blocked", None
    if maze.start == maze.goal:
        return "meet", 0
    # A walker can come home in a maze that has no route, which must count as blocked.
    home_ends = rule.until == "home" and _has_route(maze)
    one_is_enough = rule.until in ("either", "home")
    step = 0
    while not (a.has_lapped and b.has_lapped):
        step, before = step + 1, (a.at, b.at)
        a.take(step)
        b.take(step)
        arrivals = a.has_arrived + b.has_arrived
        over = arrivals == 2 or (arrivals == 1 and one_is_enough)
        over = over or (home_ends and (a.at == a.home or b.at == b.home))
        together = a.at == b.at or (rule.passing and (b.at, a.at) == before)
        if together and not (over and rule.tie == "miss"):
            return "meet", step
        if over:
            return "miss", step
    # Both have come full circle and the walk is not over, so it never will be.
    if not _has_route(maze):
        return "blocked", None
    meeting_step = _first_coincidence(a.poses[1:], b.poses[1:], maze, rule.passing)
    return "loop" if meeting_step is None else "meet", meeting_step


def _has_route(maze: AnyMaze) -> bool:
    return solve(maze, "bfs", diagonal=False).steps is not None


def _first_coincidence(
    lap_a: array[int], lap_b: array[int], maze: AnyMaze, passing: bool
) -> int | None:
    """Return the first step at which two endlessly repeated laps meet.

    If they would meet at place i of A's lap and place j of B's, both are there after 1 + t steps
    when t = i (mod p) and t = j (mod q), which the Chinese remainder theorem solves.
    """
    p, q, bits = len(lap_a), len(lap_b), _heading_bits(maze)
    if not p or not q:
        return None

    def meeting_poses(pose: int) -> Iterator[int]:
        index, heading = divmod(pose, 1 << bits)
        yield from range(index << bits, (index + 1) << bits)
        if passing:
            index, heading = reversed_step(maze, index, heading)
            yield index << bits | heading

    common = gcd(p, q)
    inverse = pow(p // common, -1, q // common)
    place_in_b = array("i", [-1]) * (len(maze.cells) << bits)  # by pose
    for j, pose in enumerate(lap_b):
        place_in_b[pose] = j
    times = (
        i + p * ((j - i) // common * inverse % (q // common))
        for i, pose in enumerate(lap_a)
        for other in meeting_poses(pose)
        if (j := place_in_b[other]) >= 0 and (j - i) % common == 0
    )
    return min((1 + time for time in times), default=None)
