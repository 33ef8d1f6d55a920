"""How much input is accepted. Each limit is checked before the work that it bounds."""

from mazepy.errors import MazeError
from mazepy.maze import MAX_SIDE

MAX_BYTES = 64 * 2**20  # the largest maze takes 50 million bytes as a -1/0 matrix
MAX_PIXELS = 25_000_000
MAX_PICTURE_SIDE = 8 * MAX_SIDE
MAX_LINES = 32 * MAX_SIDE  # leaves room for blank lines, and for rows that wrap
MAX_LINE_LENGTH = 32 * MAX_SIDE  # numpy.savetxt takes 26 characters a cell
MAX_JSON_DEPTH = 32
MAX_JSON_ARRAYS = 1_000_000

TOO_LARGE = f"this maze is too large: the limit is {MAX_SIDE}x{MAX_SIDE} cells"


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise MazeError(f"this input is too large: the limit is {MAX_BYTES >> 20} MiB")


def check_pixels(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise MazeError(f"this picture is empty: it is {width} by {height} pixels")
    if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        raise MazeError(
            f"this picture is too large: it is {width} by {height} pixels, "
            f"and the limit is {MAX_PIXELS:,} pixels, or {MAX_PICTURE_SIDE:,} on a side"
        )
