"""What a format cannot keep, told without writing anything."""

from mazepy.formats.ends import unmarked_ends
from mazepy.maze import Maze, has_terrain
from mazepy.messages import msg


def losses(
    maze: Maze, format: str, *, has_route: bool = False, has_trails: bool = False
) -> tuple[str, ...]:
    """Return a clause for each thing that would be missing from the file."""
    is_hidden = (has_route or has_trails) and has_terrain(maze)
    if format in ("text", "txt", "csv") and is_hidden:
        return (msg("terrain costs are left out, since a cell shows either its cost or a path"),)
    if format != "map":
        return ()
    ends = msg(
        "a Moving AI map cannot keep the start {start} and the goal {goal}",
        start=maze.start,
        goal=maze.goal,
    )
    lost = {
        ends: unmarked_ends(maze)[:2] != (maze.start, maze.goal),
        msg("a Moving AI map cannot keep terrain costs"): has_terrain(maze),
        msg("a Moving AI map cannot keep the choice of diagonal steps"): maze.diagonal,
        msg("a Moving AI map cannot keep the route"): has_route,
        msg("a Moving AI map cannot keep the walkers' trails"): has_trails,
    }
    return tuple(loss for loss, is_lost in lost.items() if is_lost)


def unread_parts(maze: Maze, format: str) -> tuple[str, ...]:
    """Return what a drawing does not show, which matters only if it is opened again."""
    if format == "svg" and maze.diagonal:
        return (msg("an SVG cannot keep the choice of diagonal steps"),)
    return ()
