"""Which walls of a plan are drawn."""

from collections.abc import Sequence

from mazepy.maze import INVERTED, WITHOUT_COSTS, split_rows


def inked(plan: Sequence[bytes | bytearray]) -> list[bytes]:
    """Return 1 for each wall that touches an open room, and 0 elsewhere.

    The solid rooms round a shape so stay blank. The plan is read as one integer, a byte a cell.
    """
    width, cells = len(plan[0]), b"".join(plan)
    two_lines = bytes(width) + b"\0\1" * (width // 2) + b"\0"
    rooms = int.from_bytes(two_lines * (len(plan) // 2) + bytes(width))
    near = rooms & int.from_bytes(cells.translate(WITHOUT_COSTS))
    for stride in (1, width):
        near |= near << 8 * stride | near >> 8 * stride
    walls = int.from_bytes(cells.translate(INVERTED))
    return split_rows((near & walls).to_bytes(len(cells)), width)
