"""The preview's two canvases: the source picture with its crop, and the maze that was read."""

from math import tau

import js

from app.browser import dom
from app.importing.draft import Box, Picture
from mazepy.drawing.scene import GOAL_COLOUR, GROUND_COLOURS, START_COLOUR
from mazepy.maze import Cell, Maze

_SIDE = 720  # pixels that a canvas aims for
_UNREAD_COLOUR = "#e0309a"  # unlike any ground, and unlike the ends
_CHANNELS = [
    bytes(bytes.fromhex(GROUND_COLOURS[cell][1:])[channel] for cell in sorted(GROUND_COLOURS))
    for channel in range(3)
]
_drawn: dict[str, object] = {}


def draw(picture: Picture | None, box: Box | None, maze: Maze | None, unread: list[Cell]) -> None:
    if picture and _drawn.get("picture") != (picture, box):
        _drawn["picture"] = picture, box
        _draw_picture(picture, box)
    dom.put("preview-maze", hidden=maze is None)
    if maze and _drawn.get("maze") is not maze:
        _drawn["maze"] = maze
        _draw_maze(maze, unread)


def place_at(event: dom.Event, rows: int, cols: int) -> Cell:
    """Return the row and column under the pointer, when its canvas is cut into so many."""
    frame = event.target.getBoundingClientRect()
    row = int((event.clientY - frame.top) / frame.height * rows)
    col = int((event.clientX - frame.left) / frame.width * cols)
    return min(max(row, 0), rows - 1), min(max(col, 0), cols - 1)


def _enlarged(name: str, rgba: bytes | bytearray, cols: int) -> dom.Element:
    """Fill a canvas with pixels, each as large as there is room for, and return its context."""
    rows = len(rgba) // 4 // cols
    small = js.OffscreenCanvas.new(cols, rows)
    image = js.ImageData.new(cols, rows)
    image.data.assign(rgba)
    small.getContext("2d").putImageData(image, 0, 0)
    canvas, scale = dom.by_id(name), max(_SIDE // max(rows, cols), 1)
    canvas.width, canvas.height = cols * scale, rows * scale
    context = canvas.getContext("2d")
    context.imageSmoothingEnabled = False
    context.drawImage(small, 0, 0, canvas.width, canvas.height)
    return context


def _draw_picture(picture: Picture, box: Box | None) -> None:
    context = _enlarged("preview-picture", picture.rgba, picture.cols)
    if box:
        width, height = context.canvas.width, context.canvas.height
        top, bottom = (y * height / picture.height for y in box[:2])
        left, right = (x * width / picture.width for x in box[2:])
        context.rect(0, 0, width, height)
        context.rect(left, top, right - left, bottom - top)
        context.fillStyle, context.strokeStyle, context.lineWidth = "#80808099", "#2563eb", 4
        context.fill("evenodd")
        context.strokeRect(left, top, right - left, bottom - top)


def _draw_maze(maze: Maze, unread: list[Cell]) -> None:
    """Outline the `unread` cells, where the source holds more than the maze shows."""
    step = -(-max(maze.rows, maze.cols) // (2 * _SIDE)) | 1  # an even one would see only posts
    rows = [
        maze.cells[at : at + maze.cols : step] for at in range(0, len(maze.cells), step * maze.cols)
    ]
    cells = b"".join(rows)
    rgba = bytearray(b"\xff") * (4 * len(cells))
    for channel, table in enumerate(_CHANNELS):
        rgba[channel::4] = cells.translate(table.ljust(256))
    context = _enlarged("preview-maze", rgba, len(rows[0]))
    size = context.canvas.width / maze.cols
    context.strokeStyle, context.lineWidth = _UNREAD_COLOUR, 4
    for row, col in unread:
        context.strokeRect(col * size, row * size, size, size)
    radius = max(0.42 * size, max(context.canvas.width, context.canvas.height) / 45)
    context.font, context.textAlign = f"bold {1.3 * radius}px sans-serif", "center"
    for (row, col), colour, letter in (
        (maze.goal, GOAL_COLOUR, "G"),
        (maze.start, START_COLOUR, "S"),
    ):
        x, y = (col + 0.5) * size, (row + 0.5) * size
        context.beginPath()
        context.arc(x, y, radius, 0, tau)
        context.fillStyle = colour
        context.fill()
        context.fillStyle = "#ffffff"
        context.fillText(letter, x, y + 0.47 * radius)
