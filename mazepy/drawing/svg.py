"""Drawing an SVG, for files, notebooks and printed worksheets.

It uses presentation attributes only, so that it can stand in a page with a content security policy.
"""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from mazepy.drawing.png import draw_thumbnail
from mazepy.drawing.scene import (
    GOAL_COLOUR,
    GROUND_COLOURS,
    LINE_COLOURS,
    MEETING_COLOUR,
    START_COLOUR,
    WALL_COLOUR,
    Item,
    Scene,
    scene_of,
)
from mazepy.maze import FLOOR, MAX_SIDE, Cell, Maze, has_terrain, split_rows
from mazepy.messages import msg

Box = tuple[float, float, float, float]  # left, top, width, height

MOST_VECTOR_CELLS = 1100**2  # past this, viewers choke on paths, and the cells become a bitmap
_MOST_NOTEBOOK_CELLS = 128**2
MOST_NUMBERED_CELLS = 64**2  # past this, a digit is too small to read on a page
DIAGONAL = "<metadata>mazepy 2 diagonal</metadata>"
_LINE_STYLES = {
    "route": 'stroke-width=".3"',
    "a": 'stroke-width=".36"',
    "b": 'stroke-width=".18" stroke-dasharray=".2 .3"',
}
# Each mark is drawn about the origin, one cell wide: its colour, its shape and its letter.
_MARKS = {
    "start": (
        START_COLOUR,
        '<circle r=".46"/>',
        "M.15-.16C.1-.29-.16-.28-.16-.12C-.16.02.16-.03.16.12C.16.28-.11.29-.16.15",
    ),
    "goal": (
        GOAL_COLOUR,
        '<rect x="-.43" y="-.43" width=".86" height=".86" rx=".1"/>',
        "M.16-.17C.02-.33-.2-.22-.2 0C-.2.26.08.3.19.16V.03H.04",
    ),
    "meeting": (
        MEETING_COLOUR,
        '<path d="M0-.5L.5 0L0 .5L-.5 0Z"/>',
        "M-.15.15V-.15L0 .05L.15-.15V.15",
    ),
}


def draw_svg(scene: Scene) -> str:
    is_huge = len(scene.maze.cells) > MOST_VECTOR_CELLS
    return _framed(scene, 720, _bitmap(scene, MAX_SIDE) if is_huge else _vectors(scene))


def paper_svg(scene: Scene) -> str:
    """Draw blocks to be worked on by hand: in a proper outer wall, and ruled if they are few."""
    maze = scene.maze
    if len(maze.cells) > MOST_NUMBERED_CELLS:
        return draw_svg(scene)
    wall = (
        f'<rect x="-.1" y="-.1" width="{maze.cols}.2" height="{maze.rows}.2" fill="none" '
        f'stroke="{WALL_COLOUR}" stroke-width=".2"/>'
    )
    return _framed(scene, 720, [wall, *_vectors(scene, is_ruled=True)])


def notebook_svg(item: Item) -> str:
    """Draw a maze, a route or a walk, in a few hundred kilobytes at most."""
    scene = scene_of(item)
    is_large = len(scene.maze.cells) > _MOST_NOTEBOOK_CELLS
    return _framed(scene, 480, _bitmap(scene, 512) if is_large else _vectors(scene))


def _framed(scene: Scene, side: int, body: list[str]) -> str:
    maze = scene.maze
    longer = max(maze.rows, maze.cols)
    mark_size = max(1, longer / 60) if longer > 100 else 1  # a mark must stay large enough to find
    box = -mark_size / 2, -mark_size / 2, maze.cols + mark_size, maze.rows + mark_size
    frame = (
        f'<rect width="{maze.cols}" height="{maze.rows}" fill="none" '
        f'stroke="{WALL_COLOUR}" stroke-width="{mark_size / 25:g}"/>'
    )
    title = msg(
        "A {rows} by {cols} maze, from {start} to {goal}",
        rows=maze.rows,
        cols=maze.cols,
        start=maze.start,
        goal=maze.goal,
    )
    body = [*unseen(maze), *body, frame, *marks(scene, mark_size)]
    return document(title, box, min(32, side / longer), body)


def unseen(maze: Maze) -> list[str]:
    """State what no shape shows. A file that has nothing of the kind stays at version 1."""
    return [DIAGONAL] if maze.diagonal else []


def document(title: str, box: Box, scale: float, body: Iterable[str]) -> str:
    """Wrap elements in an SVG with a white ground. `scale` is the pixels to a unit of `box`."""
    left, top, width, height = box
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img">',
        f"<title>{title}</title>",
        f'<path d="M{left:g} {top:g}h{width:g}v{height:g}h-{width:g}z" fill="#ffffff"/>',
        *body,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _bitmap(scene: Scene, side: int) -> list[str]:
    data = base64.b64encode(draw_thumbnail(scene, side)).decode()
    return [
        f'<image width="{scene.maze.cols}" height="{scene.maze.rows}" preserveAspectRatio="none" '
        f'image-rendering="optimizeSpeed" href="data:image/png;base64,{data}"/>'
    ]


def _vectors(scene: Scene, *, is_ruled: bool = False) -> list[str]:
    maze = scene.maze
    grounds = [
        f'<path d="{"".join(_runs(maze, cell))}" fill="{colour}"/>'
        for cell, colour in GROUND_COLOURS.items()
        if cell != FLOOR and cell in maze.cells
    ]
    if is_ruled or (has_terrain(maze) and len(maze.cells) <= MOST_NUMBERED_CELLS):
        return [*grounds, _ruling(maze), *strokes(scene), _costs(maze)]
    return grounds + strokes(scene)


def strokes(scene: Scene) -> list[str]:
    """Draw the route, or the walkers' trails."""
    return [
        f'<path d="{_polyline(line, scene.maze.cols)}" fill="none" stroke="{LINE_COLOURS[name]}" '
        f'{_LINE_STYLES[name]} stroke-linejoin="round"/>'
        for name, line in scene.lines.items()
    ]


def legend_svg(name: str) -> str:
    """Draw a sample of a line or of a mark, to stand beside its explanation."""
    if name in LINE_COLOURS:
        sample = f'<path d="M-1 0H1" stroke="{LINE_COLOURS[name]}" {_LINE_STYLES[name]}/>'
    else:
        sample = _mark(name, "scale(1)")
    return f'<svg viewBox="-1 -.5 2 1" aria-hidden="true">{sample}</svg>'


def _ruling(maze: Maze) -> str:
    across = "".join(f"M0 {y}H{maze.cols}" for y in range(1, maze.rows))
    down = "".join(f"M{x} 0V{maze.rows}" for x in range(1, maze.cols))
    return f'<path d="{across}{down}" stroke="{WALL_COLOUR}" opacity=".3" stroke-width=".03"/>'


def _costs(maze: Maze) -> str:
    """Number the dear cells, clear of a route: shades alone cannot be added up on paper."""
    digits = "".join(
        f'<text x="{at % maze.cols * 10 + 1}" y="{at // maze.cols * 10 + 3}.4">{cost}</text>'
        for at, cost in enumerate(maze.cells)
        if cost > FLOOR
    )
    font = 'font-family="sans-serif" font-size="3.6" font-weight="bold"'
    return f'<g transform="scale(.1)" {font} fill="{WALL_COLOUR}">{digits}</g>'


def _runs(maze: Maze, cell: int) -> Iterator[str]:
    """Yield a rectangle for each run of `cell`. Filled as one path, they show no seams."""
    run = re.compile(re.escape(bytes([cell])) + b"+")
    for y, row in enumerate(split_rows(maze.cells, maze.cols)):
        for left, right in map(re.Match.span, run.finditer(row)):
            yield f"M{left} {y}H{right}v1H{left}z"


def _polyline(line: Sequence[int], cols: int) -> str:
    """Return a path through the cells' centres, with one segment for each straight stretch."""
    steps = ((b % cols - a % cols, b // cols - a // cols) for a, b in pairwise(line))
    stretches = ((step, len(list(same))) for step, same in groupby(steps))
    segments = "".join(f"l{across * count} {down * count}" for (across, down), count in stretches)
    return f"M{line[0] % cols}.5 {line[0] // cols}.5{segments}"


def marks(scene: Scene, size: float) -> Iterator[str]:
    """Draw the ends and the meeting, each `size` cells wide."""
    places: dict[str, Cell | None] = {"start": scene.maze.start, "goal": scene.maze.goal}
    places["meeting"] = scene.meeting
    for name, cell in places.items():
        if cell is None:
            continue
        # Marks that share a cell stand side by side in it.
        sharing = [other for other in places if places[other] == cell]
        share = size / len(sharing)
        x = cell[1] + 0.5 + (sharing.index(name) - (len(sharing) - 1) / 2) * share
        yield _mark(name, f"translate({x:g} {cell[0]}.5) scale({share:g})")


def _mark(name: str, transform: str) -> str:
    colour, shape, letter = _MARKS[name]
    return (
        f'<g transform="{transform}" fill="{colour}">{shape}'
        f'<path d="{letter}" fill="none" stroke="#ffffff" stroke-width=".09" '
        'stroke-linecap="round" stroke-linejoin="round"/></g>'
    )
