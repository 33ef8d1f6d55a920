"""Thin walls as SVG. The unit is a cell, as for blocks, so a room is two units wide."""

import re
from collections.abc import Iterator

from mazepy.drawing.scene import GROUND_COLOURS, SHAPE_COLOUR, WALL_COLOUR, Scene
from mazepy.drawing.svg import (
    MOST_NUMBERED_CELLS,
    MOST_VECTOR_CELLS,
    document,
    draw_svg,
    marks,
    strokes,
)
from mazepy.drawing.thin.ink import inked
from mazepy.maze import FLOOR, WALL, Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import Rooms, plan, rooms_in_use

_RUN = re.compile(b"\1\1+")


def draw_thin_svg(scene: Scene, rooms: Rooms) -> str:
    maze = scene.maze
    if len(maze.cells) > MOST_VECTOR_CELLS:
        return draw_svg(scene)  # a bitmap, in which walls and rooms are a pixel each
    longer = 2 * max(rooms.rows, rooms.cols)
    mark_size = max(1.45, longer / 60)  # a mark must stay large enough to find
    margin = mark_size / 2
    left, top = rooms.left - 0.5, rooms.top - 0.5
    rows, cols = rooms_in_use(maze, rooms)
    corner = left + 2 * cols.start - margin, top + 2 * rows.start - margin
    box = *corner, 2 * (len(cols) + margin), 2 * (len(rows) + margin)
    cells = plan(maze, rooms)
    walls = (
        f'<path d="{"".join(_walls(inked(cells), left, top))}" fill="none" '
        f'stroke="{WALL_COLOUR}" stroke-width="{min(0.1 + longer / 400, 0.36):g}" '
        'stroke-linecap="square"/>'
    )
    body = [
        *_shape(cells, left, top),
        *_terrain(maze),
        walls,
        *strokes(scene),
        *marks(scene, mark_size),
    ]
    title = msg("A maze of {rows} by {cols} rooms", rows=rooms.rows, cols=rooms.cols)
    return document(title, box, min(24, 720 / longer), body)


def _walls(ink: list[bytes], left: float, top: float) -> Iterator[str]:
    """Yield a segment for each straight wall, and a dot for each post that stands alone."""
    flat, width = b"".join(ink), len(ink[0])
    for y in range(0, len(ink), 2):
        for first, end in map(re.Match.span, _RUN.finditer(ink[y])):
            yield f"M{left + first:g} {top + y:g}h{end - first - 1}"
        for post in re.finditer(b"(?<!\1)\1(?!\1)", ink[y]):
            if sum(line[post.start()] for line in ink[max(y - 1, 0) : y + 2]) == 1:
                yield f"M{left + post.start():g} {top + y:g}h0"
    for x in range(0, width, 2):
        for first, end in map(re.Match.span, _RUN.finditer(flat[x::width])):
            yield f"M{left + x:g} {top + first:g}v{end - first - 1}"


def _shape(cells: list[bytearray], left: float, top: float) -> Iterator[str]:
    """Tint the open rooms if some are solid, so that the shape stands out from its holes."""
    rows = [line[1::2] for line in cells[1::2]]
    if any(WALL in row for row in rows):
        strips = (
            f"M{left + 2 * first:g} {top + 2 * y:g}h{2 * (end - first)}v2H{left + 2 * first:g}z"
            for y, row in enumerate(rows)
            for first, end in map(re.Match.span, re.finditer(b"[^\0]+", row))
        )
        yield f'<path d="{"".join(strips)}" fill="{SHAPE_COLOUR}"/>'


def _terrain(maze: Maze) -> Iterator[str]:
    """Shade each dear room, and write its cost in a corner, clear of a route."""
    if not has_terrain(maze):
        return
    dear = [(*divmod(at, maze.cols), cost) for at, cost in enumerate(maze.cells) if cost > FLOOR]
    for shade in sorted({cost for _, _, cost in dear}):
        squares = (f"M{x - 0.5:g} {y - 0.5:g}h2v2h-2z" for y, x, cost in dear if cost == shade)
        yield f'<path d="{"".join(squares)}" fill="{GROUND_COLOURS[shade]}"/>'
    if len(maze.cells) <= 2 * MOST_NUMBERED_CELLS:
        digits = (f'<text x="{10 * x - 2}" y="{10 * y + 3}">{cost}</text>' for y, x, cost in dear)
        font = 'font-family="sans-serif" font-size="7" font-weight="bold"'
        yield f'<g transform="scale(.1)" {font} fill="{WALL_COLOUR}">{"".join(digits)}</g>'
