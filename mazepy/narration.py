"""Results in words, for both the command line and the page."""

from math import log10

from mazepy.maze import Maze, is_plain
from mazepy.meeting import Trail, Walk
from mazepy.search import Route
from mazepy.walker import TURNS, Hand

_LONGEST_EXACT = 10**21
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WAYS = ("up", "right", "down", "left")
# By the place of the turn in walker.TURNS.
_REASONS = (
    "open on the {hand}, so it turns {hand}",
    "wall on the {hand}, so straight on",
    "walls on the {hand} and ahead, so it turns {other}",
    "dead end, so it turns back",
)
_ARRIVALS = {
    (True, False): "A reaches B's starting cell",
    (False, True): "B reaches A's starting cell",
    (True, True): "Each reaches the other's starting cell",
}


def counted(number: int, noun: str) -> str:
    """Return "1 step" or "1,024 steps"; an astronomical number is rounded."""
    if number >= _LONGEST_EXACT:
        exponent, fraction = divmod(log10(number), 1)
        power = f"{exponent:.0f}".translate(_RAISED)
        return f"about {min(10**fraction, 9.9):.1f} × 10{power} {noun}s"
    return f"{number:,} {noun}{'s' * (number != 1)}"


def route_length(route: Route) -> str:
    if route.steps is None or route.cost is None:
        return "Gave up" if route.gave_up else "No route"
    cost = "" if is_plain(route.maze) else f", cost {route.cost:,.2f}".removesuffix(".00")
    return counted(route.steps, "step") + cost


def outcome(walk: Walk) -> tuple[str, str]:
    """Return a headline, and a sentence that explains it."""
    maze = walk.maze
    if walk.outcome == "meet":
        return f"They meet at {walk.cell} on step {walk.step:,}", "Both stand on one cell at once."
    if walk.outcome == "miss":
        arrival = _ARRIVALS[walk.trail_a[-1] == maze.goal, walk.trail_b[-1] == maze.start]
        return f"They miss on step {walk.step:,}", f"{arrival} before they ever share a cell."
    if walk.outcome == "loop":
        return "They loop for ever", "Each repeats its own lap, and they never share a cell."
    walls = {
        (False, False): "Both ends are walls.",
        (False, True): "The start is a wall.",
        (True, False): "The goal is a wall.",
        (True, True): "No route joins the start and the goal.",
    }
    return "The maze is blocked", walls[maze.is_open(maze.start), maze.is_open(maze.goal)]


def on_ends(maze: Maze) -> str:
    """Point out ends that are not the meeting puzzle's; otherwise return nothing."""
    if (maze.start, maze.goal) == ((0, 0), (maze.rows - 1, maze.cols - 1)):
        return ""
    return f"the ends are {maze.start} and {maze.goal}, not the classic puzzle's corners"


def move(trail: Trail, hand: Hand, step: int) -> str:
    """Explain why a walker went where it did on one step."""
    if step == 0:
        return f"at {trail[0]}, facing {_WAYS[trail.heading(0)]}"
    if trail[step] == trail[step - 1]:
        return "walled in, so it stays"
    turn = (trail.heading(step) - trail.heading(step - 1)) % 4
    reason = _REASONS[[each % 4 for each in TURNS[hand]].index(turn)]
    return reason.format(hand=hand, other="left" if hand == "right" else "right")
