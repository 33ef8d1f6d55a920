"""Paints shapes as SVG, and writes a maze as an SVG file.

It uses presentation attributes only, so that it can stand in a page with a content security policy.
"""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from mazepy.drawing.figures import MOST_VECTOR_CELLS, bitmap_figure, figure_of
from mazepy.drawing.paths import number
from mazepy.drawing.png import encode_png
from mazepy.drawing.scene import COLOURS, Contents, Item, contents_of
from mazepy.drawing.shapes import Bitmap, Figure, FigureShape, Group, Path, Text
from mazepy.maze import FLOOR
from mazepy.messages import msg
from mazepy.rooms import RoomMaze

DIAGONAL = "<metadata>mazepy 2 diagonal</metadata>"

_FILE_SIDE, _NOTEBOOK_SIDE = 720, 480  # pixels that the longer side aims for
_LARGEST_BLOCK, _LARGEST_ROOM = 32, 48  # pixels
_MOST_NOTEBOOK_CELLS, _NOTEBOOK_BITMAP_SIDE = 128**2, 512  # more cells become such a bitmap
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
        *svg_elements(figure.shapes),
        "</svg>\n",
    ]
    return "\n".join(parts)


def svg_elements(shapes: Iterable[FigureShape]) -> Iterator[str]:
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
                yield from svg_elements(inner)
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


def maze_svg(contents: Contents, figure: Figure, side: int = _FILE_SIDE) -> str:
    """Paint a maze's figure. A grid's file states what no shape shows, so that it reads back."""
    maze, rooms, largest = contents.maze, contents.rooms, _LARGEST_BLOCK
    notes = [DIAGONAL] if maze.diagonal else []
    if isinstance(maze, RoomMaze):
        title = msg("A maze of rooms with the {tiling} tiling", tiling=maze.tiling.name)
        largest = _LARGEST_ROOM
    elif rooms and len(maze.cells) <= MOST_VECTOR_CELLS:
        title = msg("A maze of {rows} by {cols} rooms", rows=rooms.rows, cols=rooms.cols)
        largest = _LARGEST_ROOM // 2
        notes.insert(
            0,
            f"<desc>{maze.rows} by {maze.cols} cells, from {maze.start} to {maze.goal}, "
            f"with the first room at {rooms.top, rooms.left}</desc>",
        )
    else:
        facts = {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goal": maze.goal}
        title = msg("A {rows} by {cols} maze, from {start} to {goal}", **facts)
    scale = min(largest, side / max(figure.width, figure.height))
    return paint_svg(figure, scale, [f"<title>{title}</title>", *notes])


def notebook_svg(item: Item) -> str | None:
    """Draw a maze, a route or a walk, in under a megabyte. Too many rooms get no picture."""
    contents = contents_of(item)
    cells = contents.maze.cells
    if isinstance(contents.maze, RoomMaze):
        if cells.count(FLOOR) > _MOST_NOTEBOOK_ROOMS:
            return None
    elif len(cells) > _MOST_NOTEBOOK_CELLS:
        return maze_svg(contents, bitmap_figure(contents, _NOTEBOOK_BITMAP_SIDE), _NOTEBOOK_SIDE)
    return maze_svg(contents, figure_of(contents), _NOTEBOOK_SIDE)
