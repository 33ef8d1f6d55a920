"""Results in words, for both the command line and the page."""

from collections.abc import Mapping
from typing import Any

from mazepy.maze import is_plain
from mazepy.meeting import Rule, Walk, departures
from mazepy.messages import Message, msg, paragraph, plural
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.rooms.tilings.square import Square
from mazepy.search import Route
from mazepy.walker import TURNS

_FACING = (msg("facing up"), msg("facing right"), msg("facing down"), msg("facing left"))
# By the place of the turn in walker.TURNS.
_REASONS = {
    "right": (
        msg("open on the right, so it turns right"),
        msg("wall on the right, so straight on"),
        msg("walls on the right and ahead, so it turns left"),
        msg("dead end, so it turns back"),
    ),
    "left": (
        msg("open on the left, so it turns left"),
        msg("wall on the left, so straight on"),
        msg("walls on the left and ahead, so it turns right"),
        msg("dead end, so it turns back"),
    ),
}
_FIRST_DOOR = {
    "right": msg("it takes the first door on its right"),
    "left": msg("it takes the first door on its left"),
}
# By whether A has arrived, and whether B has.
_ARRIVALS = {
    (True, False): msg("A reaches B's starting place before they meet."),
    (False, True): msg("B reaches A's starting place before they meet."),
    (True, True): msg("Each reaches the other's starting place before they meet."),
}
# By whether A is home again, and whether B is.
_HOMECOMINGS = {
    (True, False): msg("A is back on its own starting place before they meet."),
    (False, True): msg("B is back on its own starting place before they meet."),
    (True, True): msg("Both are back on their own starting places before they meet."),
}
_HANDS = {
    ("right", "right"): msg("Both keep the right hand on the wall."),
    ("right", "left"): msg("A keeps its right hand on the wall, and B its left."),
    ("left", "right"): msg("A keeps its left hand on the wall, and B its right."),
    ("left", "left"): msg("Both keep the left hand on the wall."),
}
_UNTIL = {
    "either": msg("The walk is over when either reaches the other's starting place."),
    "both": msg("The walk goes on until both have reached the other's starting place."),
    "wait": msg("The first to reach the other's starting place waits there for the second."),
    "home": msg("The walk is also over when a walker comes back to its own starting place."),
}
_TIES = {
    "meet": msg("A meeting on the walk's last step counts."),
    "miss": msg("A meeting on the walk's last step does not count."),
}
_PASSING = {
    False: msg("Swapping places is not a meeting."),
    True: msg("Swapping places is a meeting too."),
}
_WORDS: dict[str, Mapping[Any, Message]] = {
    "hands": _HANDS,
    "until": _UNTIL,
    "tie": _TIES,
    "passing": _PASSING,
}
# By whether the start is open, and whether the goal is.
_BLOCKS = {
    (False, False): msg("Both ends are walls."),
    (False, True): msg("The start is a wall."),
    (True, False): msg("The goal is a wall."),
    (True, True): msg("No route joins the start and the goal."),
}


def steps(count: int) -> Message:
    return plural("{count:,} step", "{count:,} steps", count)


def route_length(route: Route[AnyMaze]) -> Message:
    if route.steps is None or route.cost is None:
        return msg("Gave up") if route.gave_up else msg("No route")
    if isinstance(route.maze, RoomMaze) or is_plain(route.maze):
        return steps(route.steps)
    cost = f"{route.cost:,.2f}".removesuffix(".00")
    return msg("{steps}, cost {cost}", steps=steps(route.steps), cost=cost)


def outcome(walk: Walk[AnyMaze]) -> tuple[Message, Message]:
    """Return a headline, and a sentence that explains it."""
    maze = walk.maze
    if walk.outcome == "meet":
        headline = msg("They meet at {cell} on step {step:,}", cell=walk.cell, step=walk.step)
        if walk.trail_b[-1] != walk.cell:
            return headline, msg("They swap places, which this reading counts as a meeting.")
        return headline, msg("Both stand in one place at once.")
    if walk.outcome == "miss":
        return msg("They miss on step {step:,}", step=walk.step), _why_missed(walk)
    if walk.outcome == "loop":
        cause = msg("Each repeats its own lap, and they never meet.")
        return msg("They loop for ever"), cause
    return msg("The maze is blocked"), _BLOCKS[maze.is_open(maze.start), maze.is_open(maze.goal)]


def _why_missed(walk: Walk[AnyMaze]) -> Message:
    maze, a, b = walk.maze, walk.trail_a[-1], walk.trail_b[-1]
    if a == b or (walk.rule.passing and _swap(walk, walk.trail_a.steps)):
        return msg(
            "They come together just as the walk is over, which this reading does not count."
        )
    if walk.rule.until in ("both", "wait"):
        return _ARRIVALS[True, True]
    if a == maze.goal or b == maze.start:
        return _ARRIVALS[a == maze.goal, b == maze.start]
    return _HOMECOMINGS[a == maze.start, b == maze.goal]


def _swap(walk: Walk[AnyMaze], step: int) -> bool:
    a, b = walk.trail_a, walk.trail_b
    return step > 0 and a[step] != b[step] and (a[step], b[step]) == (b[step - 1], a[step - 1])


def on_passing(walk: Walk[AnyMaze], step: int) -> Message | None:
    """Point out a step on which the walkers swap cells in vain."""
    if walk.rule.passing or not _swap(walk, step):
        return None
    return msg("They pass through each other: that is not a meeting.")


def setting(name: str, value: object) -> Message:
    """Put one setting of a `Rule` into a sentence."""
    return _WORDS[name][value]


def reading(rule: Rule) -> str:
    """Say, in a sentence for each, how a reading differs from the book's."""
    sentences = [setting(name, getattr(rule, name)) for name in departures(rule)]
    return paragraph(*sentences) or msg("This is the book's reading.")


def on_ends(maze: AnyMaze) -> Message | None:
    """Point out ends that are not the meeting puzzle's."""
    corners = (0, 0), (maze.rows - 1, maze.cols - 1)
    if isinstance(maze, RoomMaze) or (maze.start, maze.goal) == corners:
        return None
    return msg(
        "the ends are {start} and {goal}, not the classic puzzle's corners",
        start=maze.start,
        goal=maze.goal,
    )


def move(walk: Walk[AnyMaze], walker: int, step: int) -> Message:
    """Explain why walker 0 (A) or 1 (B) went where it did on one step."""
    maze, trail, hand = walk.maze, (walk.trail_a, walk.trail_b)[walker], walk.rule.hands[walker]
    if step == 0:
        if isinstance(maze, RoomMaze):
            return msg("at {cell}", cell=trail[0])
        return msg("at {cell}, {facing}", cell=trail[0], facing=_FACING[trail.heading(0)])
    if trail[step] == trail[step - 1]:
        if trail[step] != trail[0]:
            return msg("it has arrived, so it waits")
        return msg("walled in, so it stays")
    if isinstance(maze, RoomMaze) and not isinstance(maze.tiling, Square):
        turns_back = step > 1 and trail[step] == trail[step - 2]
        return _REASONS[hand][-1] if turns_back else _FIRST_DOOR[hand]
    turn = (trail.heading(step) - trail.heading(step - 1)) % 4
    return _REASONS[hand][[each % 4 for each in TURNS[hand]].index(turn)]
