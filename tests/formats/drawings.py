"""Pictures of mazes, as other programs draw them."""

import io
from itertools import product

import numpy as np

from mazepy import Maze
from mazepy.search import solve


def blocks(maze, size=10, margin=0, wall="black", floor="white", marks=False, line=None, thin=None):
    """Draw cells `size` pixels wide; with `thin`, every other row and column is that wide."""
    from PIL import Image, ImageDraw

    def at(index):
        return margin + (index + 1) // 2 * (thin or size) + index // 2 * size

    def box(row, col):
        return at(col), at(row), at(col + 1) - 1, at(row + 1) - 1

    image = Image.new("RGBA", (at(maze.cols) + margin, at(maze.rows) + margin), floor)
    pen = ImageDraw.Draw(image)
    for cell in product(range(maze.rows), range(maze.cols)):
        if not maze.is_open(cell):
            pen.rectangle(box(*cell), wall)
    if line:
        boxes = [box(*cell) for cell in solve(maze).path]
        pen.line([((a + c) / 2, (b + d) / 2) for a, b, c, d in boxes], line, max(size // 4, 1))
    if marks:
        pen.rectangle(box(*maze.start), "#00b000")
        pen.rectangle(box(*maze.goal), "red")
    return image


def strokes(maze, period=16, width=2, margin=10, outer=None):
    """Draw each wall as a line from post to post, with its ends cut square at their centres."""
    from PIL import Image, ImageDraw

    size = [side // 2 * period + 2 * margin for side in (maze.cols, maze.rows)]
    image = Image.new("RGBA", size, "white")
    for row, col in product(range(maze.rows), range(maze.cols)):
        if (row + col) % 2 and not maze.is_open((row, col)):
            ends = [margin + n // 2 * period for n in (col, row, col + 1, row + 1)]
            is_outer = row in (0, maze.rows - 1) or col in (0, maze.cols - 1)
            ImageDraw.Draw(image).line(ends, "black", outer if outer and is_outer else width)
    return image


def scaled(image, factor, smooth=True):
    from PIL import Image

    method = Image.Resampling.LANCZOS if smooth else Image.Resampling.NEAREST
    return image.resize([round(side * factor) for side in image.size], method)


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    (image.convert("RGB") if format in ("JPEG", "BMP") else image).save(file, format, **options)
    return file.getvalue()


def captioned(image, framed=False):
    from PIL import Image, ImageDraw

    page = Image.new("RGBA", (image.width + 100, image.height + 140), "white")
    page.paste(image, (45, 70))
    pen = ImageDraw.Draw(page)
    if framed:
        pen.rectangle((35, 60, image.width + 54, image.height + 79), outline="black")
    pen.text((50, 15), "Maze 12", "black", font_size=24)
    pen.text((20, page.height - 25), "(c) somebody", "black", font_size=12)
    return page


def ruled(image, size, colour):
    from PIL import ImageDraw

    pen = ImageDraw.Draw(image)
    for at in range(0, max(image.size), size):
        pen.line((at, 0, at, image.height), colour)
        pen.line((0, at, image.width, at), colour)
    return image


CLEAR = (0, 0, 0, 0)
# Each style draws a maze of rooms whose ends are its two openings.
STYLES = {
    "a pixel a cell": lambda m: saved(blocks(m, 1)),
    "a pixel a cell, with a margin": lambda m: saved(blocks(m, 1, 3).convert("1")),
    "a pixel a cell, solved": lambda m: saved(blocks(m, 1, line="red")),
    "two pixels": lambda m: saved(blocks(m, 2)),
    "three pixels, GIF": lambda m: saved(blocks(m, 3, 4), "GIF", interlace=True),
    "blocks, BMP": lambda m: saved(blocks(m, 12, 5), "BMP"),
    "blocks, WebP": lambda m: saved(blocks(m, 12, 5), "WEBP"),
    "blocks, JPEG": lambda m: saved(blocks(m, 9, 7), "JPEG", quality=40),
    "blocks, 1.5 pixels": lambda m: saved(scaled(blocks(m, 1), 1.5, smooth=False)),
    "blocks, 2.6 pixels": lambda m: saved(scaled(blocks(m, 1, 2), 2.6, smooth=False)),
    "blocks, 7.3 pixels": lambda m: saved(scaled(blocks(m, 1, 1), 7.3, smooth=False)),
    "blocks, smoothed": lambda m: saved(scaled(blocks(m, 10, 9), 0.63)),
    "blocks, blurred": lambda m: saved(scaled(blocks(m, 4, 4), 4.3)),
    "blocks, stretched": lambda m: saved(blocks(m, 1).resize((m.cols * 12, m.rows * 8), 0)),
    "blocks, transparent": lambda m: saved(blocks(m, 8, 8, floor=CLEAR)),
    "blocks, navy on cream": lambda m: saved(blocks(m, 8, 8, "navy", "#fff8dc")),
    "blocks, purple on yellow": lambda m: saved(blocks(m, 8, 0, "#440154", "#fde725")),
    "blocks, green hedges": lambda m: saved(blocks(m, 8, 3, "#228b22")),
    "blocks, grey": lambda m: saved(blocks(m, 8, 3, "#999999")),
    "blocks, solved in red": lambda m: saved(blocks(m, 12, 6, line="red")),
    "blocks, solved in blue, JPEG": lambda m: saved(blocks(m, 12, 6, line="blue"), "JPEG"),
    "blocks, captioned": lambda m: saved(captioned(blocks(m, 14))),
    "blocks, ruled in grey": lambda m: saved(ruled(blocks(m, 14), 14, "#c8c8c8")),
    "blocks, ruled in black": lambda m: saved(ruled(blocks(m, 14), 14, "black")),
    "thick walls": lambda m: saved(blocks(m, 4, 6, thin=12)),
    "lines, 2 in 16": lambda m: saved(blocks(m, 14, 1, thin=2)),
    "lines, 2 in 16, no margin": lambda m: saved(blocks(m, 14, thin=2)),
    "lines, 1 in 5": lambda m: saved(blocks(m, 4, 2, thin=1)),
    "lines, 1 in 20": lambda m: saved(blocks(m, 19, 8, thin=1)),
    "lines, 5 in 15": lambda m: saved(blocks(m, 10, 8, thin=5)),
    "lines, transparent": lambda m: saved(blocks(m, 14, 1, floor=CLEAR, thin=2)),
    "lines, white on nothing": lambda m: saved(blocks(m, 14, 1, "white", CLEAR, thin=2)),
    "lines, white on black": lambda m: saved(blocks(m, 14, 9, "white", "black", thin=2)),
    "lines, solved": lambda m: saved(blocks(m, 14, 1, thin=2, line="red")),
    "lines, solved, JPEG": lambda m: saved(blocks(m, 14, 5, thin=2, line="red"), "JPEG"),
    "lines, JPEG": lambda m: saved(blocks(m, 14, 5, thin=2), "JPEG", quality=30),
    "lines, shrunk": lambda m: saved(scaled(blocks(m, 14, 5, thin=2), 0.71)),
    "lines, enlarged": lambda m: saved(scaled(blocks(m, 14, 5, thin=2), 2.37)),
    "lines, enlarged, JPEG": lambda m: saved(scaled(blocks(m, 14, 5, thin=2), 1.3), "JPEG"),
    "lines, by a fraction": lambda m: saved(scaled(blocks(m, 14, 5, thin=2), 1.3, smooth=False)),
    "lines, hairline smoothed": lambda m: saved(scaled(strokes(m, 60, 4, 30), 0.27)),
    "lines, captioned": lambda m: saved(captioned(blocks(m, 18, thin=2))),
    "lines, framed": lambda m: saved(captioned(blocks(m, 18, thin=2), framed=True)),
    "strokes": lambda m: saved(strokes(m)),
    "strokes, heavy": lambda m: saved(strokes(m, 24, 7)),
    "strokes, heavy outer wall": lambda m: saved(strokes(m, 20, 1, outer=5)),
}

# Each tells whether a point, from -1 to 1 across and down, is inside the shape.
SHAPES = {
    "disc": lambda x, y: x * x + y * y <= 1,
    "heart": lambda x, y: (
        (1.3 * x * x + (v := 0.12 - 1.12 * y) ** 2 - 1) ** 3 <= 1.3 * x * x * v**3
    ),
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.1,
    "triangle": lambda x, y: abs(x) <= (y + 1.2) / 2,
    "cross": lambda x, y: min(abs(x), abs(y)) < 0.45,
    "corner": lambda x, y: x < 0 or y > 0,
}


def shaped_maze(rng, is_inside, side):
    """Return a maze that is open at its top and bottom, and the same with its outside blank."""
    places = product(range(1, 2 * side, 2), repeat=2)
    rooms = [(row, col) for row, col in places if is_inside(col / side - 1, row / side - 1)]
    top, left = (min(each) - 1 for each in zip(*rooms, strict=True))
    rooms = {(row - top, col - left) for row, col in rooms}
    rows, cols = (max(each) + 2 for each in zip(*rooms, strict=True))
    floor, outside = np.zeros((rows, cols), bool), np.ones((rows, cols), bool)
    trail = [min(rooms)]
    while trail:
        row, col = trail[-1]
        floor[row, col], outside[row - 1 : row + 2, col - 1 : col + 2] = True, False
        near = {(row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)} & rooms
        if ways := sorted(room for room in near if not floor[room]):
            trail.append(room := rng.choice(ways))
            floor[(room[0] + row) // 2, (room[1] + col) // 2] = True
        else:
            trail.pop()
    start = 0, rng.choice([col for col in range(1, cols, 2) if floor[1, col]])
    goal = rows - 1, rng.choice([col for col in range(1, cols, 2) if floor[-2, col]])
    floor[start] = floor[goal] = True
    return [Maze(rows, cols, cells.tobytes(), start, goal) for cells in (floor, floor | outside)]
