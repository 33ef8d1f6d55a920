"""Paints shapes as SVG, and writes a grid maze as an SVG file that reads back.

It uses presentation attributes only, so that it can stand in a page with a content security policy.
"""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from mazepy.drawing.figures import MOST_VECTOR_CELLS, bitmap_figure, grid_figure
from mazepy.drawing.paths import number
from mazepy.drawing.png import encode_png
from mazepy.drawing.scene import COLOURS, Scene, scene_of
from mazepy.drawing.shapes import Bitmap, Figure, FigureShape, Group, Path, Text
from mazepy.drawing.tiled import TiledScene, tiled_figure, tiled_scene
from mazepy.maze import FLOOR, Maze
from mazepy.messages import msg
from mazepy.rooms import Rooms

DIAGONAL = "<metadata>mazepy 2 diagonal</metadata>"

_FILE_SIDE = 720  # pixels that the longer side aims for, like the next
_NOTEBOOK_SIDE = 480
_MOST_NOTEBOOK_CELLS = 128**2
_MOST_NOTEBOOK_ROOMS = 100**2
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"  # the first three have the same widths


def paint_svg(figure: Figure, scale: float, notes: Sequence[str] = ()) -> str:
    """Paint on a white ground, with `scale` pixels to a unit. `notes` are elements to put first."""
    left, top, width, height = map(number, figure[1:])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{figure.width * scale:.0f}" height="{figure.height * scale:.0f}" '
        f'font-family="{_FONT}" direction="ltr">',
        *notes,
        f'<rect width="{width}" height="{height}" x="{left}" y="{top}" fill="#ffffff"/>',
        *_elements(figure.shapes),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _elements(shapes: Iterable[FigureShape]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Path() if shape.data:
                yield _path(shape)
            case Text():
                yield _text(shape)
            case Bitmap(rows, palette, width, height):
                data = base64.b64encode(encode_png(rows, palette)).decode()
                yield (
                    f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
                    f'image-rendering="optimizeSpeed" href="data:image/png;base64,{data}"/>'
                )
            case Group(inner, x, y, scale):
                yield f'<g transform="translate({number(x)} {number(y)}) scale({scale:g})">'
                yield from _elements(inner)
                yield "</g>"


def _path(path: Path) -> str:
    colour = COLOURS[path.colour]
    if not path.width:
        return f'<path d="{path.data}" fill="{colour}"/>'
    style = f'stroke="{colour}" stroke-width="{number(path.width)}"'
    if path.dashes:
        style += f' stroke-dasharray="{" ".join(map(number, path.dashes))}"'
    if path.cap == "round":
        style += ' stroke-linejoin="round"'
    return f'<path d="{path.data}" fill="none" {style} stroke-linecap="{path.cap}"/>'


def _text(text: Text) -> str:
    style = f'font-size="{number(text.size)}" fill="{COLOURS[text.colour]}"'
    if text.is_bold:
        style += ' font-weight="bold"'
    if text.anchor != "start":
        style += f' text-anchor="{text.anchor}"'
    if text.is_right_to_left:
        style += ' direction="rtl"'
    return f'<text x="{number(text.x)}" y="{number(text.y)}" {style}>{escape(text.text)}</text>'


def draw_svg(scene: Scene, rooms: Rooms | None = None) -> str:
    """Draw thin walls between the `rooms`, or else blocks."""
    maze, figure = scene.maze, grid_figure(scene, rooms)
    if rooms is None or len(maze.cells) > MOST_VECTOR_CELLS:
        return _of_blocks(maze, figure, _FILE_SIDE)
    title = msg("A maze of {rows} by {cols} rooms", rows=rooms.rows, cols=rooms.cols)
    for_reading_back = (
        f"<desc>{maze.rows} by {maze.cols} cells, from {maze.start} to {maze.goal}, "
        f"with the first room at {rooms.top, rooms.left}</desc>"
    )
    scale = min(24, _FILE_SIDE / 2 / max(rooms.rows, rooms.cols))
    return paint_svg(figure, scale, [f"<title>{title}</title>", for_reading_back, *_unseen(maze)])


def draw_tiled_svg(scene: TiledScene, side: int = _FILE_SIDE) -> str:
    figure = tiled_figure(scene)
    title = msg("A maze of rooms with the {tiling} tiling", tiling=scene.maze.tiling.name)
    scale = min(48, side / max(figure.width, figure.height))
    return paint_svg(figure, scale, [f"<title>{title}</title>"])


def notebook_svg(item: object) -> str | None:
    """Draw a maze, a route or a walk, in under a megabyte. Too many rooms get no picture."""
    if tiled := tiled_scene(item):
        is_small = tiled.maze.cells.count(FLOOR) <= _MOST_NOTEBOOK_ROOMS
        return draw_tiled_svg(tiled, _NOTEBOOK_SIDE) if is_small else None
    scene = scene_of(item)
    is_large = len(scene.maze.cells) > _MOST_NOTEBOOK_CELLS
    figure = bitmap_figure(scene, 512) if is_large else grid_figure(scene)
    return _of_blocks(scene.maze, figure, _NOTEBOOK_SIDE)


def _of_blocks(maze: Maze, figure: Figure, side: int) -> str:
    title = msg(
        "A {rows} by {cols} maze, from {start} to {goal}",
        rows=maze.rows,
        cols=maze.cols,
        start=maze.start,
        goal=maze.goal,
    )
    scale = min(32, side / max(maze.rows, maze.cols))
    return paint_svg(figure, scale, [f"<title>{title}</title>", *_unseen(maze)])


def _unseen(maze: Maze) -> list[str]:
    """State what no shape shows. A file that has nothing of the kind stays at version 1."""
    return [DIAGONAL] if maze.diagonal else []
