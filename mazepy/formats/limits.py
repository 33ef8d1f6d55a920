"""How much input is accepted. Each limit is checked before the work that it bounds."""

from mazepy.errors import MazeError
from mazepy.maze import MAX_SIDE
from mazepy.messages import msg

MAX_BYTES = 64 * 2**20  # the largest maze takes 50 million bytes as a -1/0 matrix
MAX_PIXELS = 25_000_000
MAX_PICTURE_SIDE = 8 * MAX_SIDE
MAX_LINES = 32 * MAX_SIDE  # leaves room for blank lines, and for rows that wrap
MAX_LINE_LENGTH = 32 * MAX_SIDE  # numpy.savetxt takes 26 characters a cell
MAX_DEPTH = 32  # of JSON and of XML
MAX_JSON_ARRAYS = 1_000_000
MAX_SHAPES = 100_000  # of another program's SVG; four numbers in a path count as one
MAX_SHEET_CELLS = 2**20

TOO_LARGE = msg("this maze is too large: the limit is {side}x{side} cells", side=MAX_SIDE)


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise MazeError(
            msg("this input is too large: the limit is {limit} MiB", limit=MAX_BYTES >> 20)
        )


def check_pixels(width: int, height: int) -> None:
    size = msg("{width} by {height} pixels", width=width, height=height)
    if width < 1 or height < 1:
        raise MazeError(msg("this picture is empty: it is {size}", size=size))
    if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        too_large = msg(
            "this picture is too large: it is {size}, "
            "and the limit is {pixels:,} pixels, or {side:,} on a side",
            size=size,
            pixels=MAX_PIXELS,
            side=MAX_PICTURE_SIDE,
        )
        raise MazeError(too_large)
