"""What the Play view says. Of the maze it tells only what can be seen from where one stands."""

from functools import lru_cache

from app.views.play.game import COMPASS, Course, Game, Heading
from mazepy.drawing.geometry import offset
from mazepy.maze import FLOOR, Cell, Maze, has_terrain
from mazepy.messages import listed, msg, paragraph, plural
from mazepy.rooms import AnyMaze

_NAMES = (
    *(msg("up"), msg("to the left"), msg("to the right"), msg("down")),
    *(msg("up and left"), msg("up and right"), msg("down and left"), msg("down and right")),
)
_HEADINGS = dict(zip(COMPASS, _NAMES, strict=True))


@lru_cache(maxsize=1)  # it scans every cell, and is asked in every frame
def _has_terrain(maze: AnyMaze) -> bool:
    return isinstance(maze, Maze) and has_terrain(maze)


def has_costs(maze: AnyMaze) -> bool:
    """Tell whether some moves cost more than others."""
    return maze.diagonal or _has_terrain(maze)


def task(maze: AnyMaze, *, is_cut_off: bool) -> tuple[str, str]:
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


def length(maze: AnyMaze, moves: int, cost: float) -> str:
    counted = plural("{count:,} move", "{count:,} moves", moves)
    if not has_costs(maze):
        return counted
    rounded = f"{cost:,.2f}".removesuffix(".00")
    return msg("{steps}, cost {cost}", steps=counted, cost=rounded)


def clock_face(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def blocked(course: Course, heading: Heading) -> str:
    return msg("There is no way {heading}.", heading=_HEADINGS[course.nearest_heading(heading)])


def hint(game: Game, onto: Cell) -> str:
    return msg("Hint: go {heading}.", heading=_heading(game, onto))


def _heading(game: Game, onto: Cell) -> str:
    return _HEADINGS[game.course.nearest_heading(game.course.ways_from(game.here)[onto])]


def situation(game: Game) -> str:
    """Say all that a player who cannot see the board needs for the next move."""
    return paragraph(msg("Move {number:,}.", number=game.moves), ways(game), bearing(game))


def ways(game: Game) -> str:
    cells = game.course.maze.neighbors(game.here)
    if not cells:
        return msg("You are walled in.")
    names = listed(_way(game, cell) for cell in cells)
    if len(cells) == 1 and game.moves:
        return msg("Dead end. You can go {ways}.", ways=names)
    return msg("You can go {ways}.", ways=names)


def _way(game: Game, onto: Cell) -> str:
    remarks = []
    if game.moves and onto == game.cells[-2]:
        remarks.append(msg("the way back"))
    elif game.visits[onto]:
        remarks.append(msg("been there"))
    if (cost := game.course.maze.cost(onto)) > FLOOR:
        remarks.append(msg("cost {cost}", cost=cost))
    if not remarks:
        return _heading(game, onto)
    return msg("{heading} ({remarks})", heading=_heading(game, onto), remarks=listed(remarks))


def bearing(game: Game) -> str:
    """Say how far off the goal is in a straight line: in rows and columns, or in rings' widths."""
    tiling, here, goal = game.course.tiling, game.here, game.course.maze.goal
    way = complex(goal[1] - here[1], goal[0] - here[0])
    way = way if tiling.has_columns else offset(tiling, here, goal)
    legs = [
        msg("{distance:,} {heading}", distance=abs(far), heading=_HEADINGS[axis * far / abs(far)])
        for axis, far in ((1j, round(way.imag)), (1, round(way.real)))
        if far
    ]
    return msg("The goal lies {offsets}.", offsets=listed(legs)) if legs else ""
