"""What the Play view says. Of the maze it tells only what can be seen from where one stands."""

from functools import lru_cache
from math import ceil

from app.views.play.course import Heading, Walk
from app.views.play.game import Game
from mazepy.maze import DIRECTIONS, FLOOR, Maze, has_terrain, is_plain
from mazepy.messages import listed, msg, paragraph, plural

_NAMES = (
    *(msg("up"), msg("to the left"), msg("to the right"), msg("down")),
    *(msg("up and left"), msg("up and right"), msg("down and left"), msg("down and right")),
)
_HEADINGS = dict(zip(DIRECTIONS, _NAMES, strict=True))

# These scan every cell, and are asked in every frame.
_has_terrain, _is_plain = lru_cache(1)(has_terrain), lru_cache(1)(is_plain)


def task(maze: Maze, *, is_cut_off: bool) -> tuple[str, str]:
    """Return the headline and the detail for a game in progress."""
    mend = msg("Move an end in the Solve view, or pick another maze.")
    if not (maze.is_open(maze.start) and maze.is_open(maze.goal)):
        return msg("An end is inside a wall"), mend
    if maze.start == maze.goal:
        return msg("The start is the goal"), mend
    if is_cut_off:
        return msg("No route"), msg("Walls cut the goal off, but you may still look around.")
    how = msg("Swipe, drag the dot, or use the arrow keys.")
    terrain = msg("Brown ground costs more.") if _has_terrain(maze) else ""
    return msg("Find the way to G"), paragraph(how, terrain)


def length(maze: Maze, moves: int, cost: float) -> str:
    counted = plural("{count:,} move", "{count:,} moves", moves)
    if _is_plain(maze):
        return counted
    rounded = f"{cost:,.2f}".removesuffix(".00")
    return msg("{steps}, cost {cost}", steps=counted, cost=rounded)


def clock_face(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def blocked(heading: Heading) -> str:
    return msg("There is no way {heading}.", heading=_HEADINGS[heading])


def hint(heading: Heading) -> str:
    return msg("Hint: go {heading}.", heading=_HEADINGS[heading])


def situation(game: Game) -> str:
    """Say all that a player who cannot see the board needs for the next move."""
    return paragraph(msg("Move {number:,}.", number=game.moves), ways(game), bearing(game))


def ways(game: Game) -> str:
    moves = game.course.moves_from(game.here)
    if not moves:
        return msg("You are walled in.")
    names = listed(_way(game, heading, move) for heading, move in moves.items())
    if len(moves) == 1 and game.steps:
        return msg("Dead end. You can go {ways}.", ways=names)
    return msg("You can go {ways}.", ways=names)


def _way(game: Game, heading: Heading, move: Walk) -> str:
    remarks = []
    if game.steps and move[0] == game.cells[-2]:
        remarks.append(msg("the way back"))
    elif game.visits[move[-1]]:
        remarks.append(msg("been there"))
    if (cost := game.course.maze.cost(move[-1])) > FLOOR:
        remarks.append(msg("cost {cost}", cost=cost))
    if not remarks:
        return _HEADINGS[heading]
    return msg("{heading} ({remarks})", heading=_HEADINGS[heading], remarks=listed(remarks))


def bearing(game: Game) -> str:
    """Say how far off the goal is, in moves as the crow flies."""
    (row, col), (goal_row, goal_col) = game.here, game.course.maze.goal
    offsets = {(1, 0): goal_row - row, (0, 1): goal_col - col}
    legs = [
        msg(
            "{distance:,} {heading}",
            distance=ceil(abs(offset) / game.course.stride),
            heading=_HEADINGS[(down, across) if offset > 0 else (-down, -across)],
        )
        for (down, across), offset in offsets.items()
        if offset
    ]
    return msg("The goal lies {offsets}.", offsets=listed(legs)) if legs else ""
