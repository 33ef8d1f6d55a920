"""Thin walls as SVG. The unit is a cell, as for blocks, so a room is two units wide."""

from collections.abc import Iterator

from mazepy.drawing.scene import GROUND_COLOURS, SHAPE_COLOUR, WALL_COLOUR, Scene
from mazepy.drawing.svg import (
    MOST_NUMBERED_CELLS,
    MOST_VECTOR_CELLS,
    document,
    draw_svg,
    marks,
    strokes,
    unseen,
)
from mazepy.drawing.thin.ink import floor_path, has_solid_rooms, wall_path
from mazepy.maze import FLOOR, Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import Rooms, plan, rooms_in_use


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
        f'<path d="{wall_path(cells, left, top)}" fill="none" '
        f'stroke="{WALL_COLOUR}" stroke-width="{min(0.1 + longer / 400, 0.36):g}" '
        'stroke-linecap="square"/>'
    )
    body = [
        *_terrain(maze),
        walls,
        *strokes(scene),
        *marks(scene, mark_size),
    ]
    if has_solid_rooms(cells):  # a tint tells the shape from its holes
        body.insert(0, f'<path d="{floor_path(cells, left, top)}" fill="{SHAPE_COLOUR}"/>')
    title = msg("A maze of {rows} by {cols} rooms", rows=rooms.rows, cols=rooms.cols)
    for_reading_back = (
        f"<desc>{maze.rows} by {maze.cols} cells, from {maze.start} to {maze.goal}, "
        f"with the first room at {rooms.top, rooms.left}</desc>"
    )
    return document(title, box, min(24, 720 / longer), [for_reading_back, *unseen(maze), *body])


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
