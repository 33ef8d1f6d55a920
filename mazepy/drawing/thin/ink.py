"""Which walls of a plan are drawn, and SVG path data for them, in which a cell is the unit."""

import re
from collections.abc import Sequence

from mazepy.maze import INVERTED, WALL, WITHOUT_COSTS, split_rows

Plan = Sequence[bytes | bytearray]

_WALL_RUN = re.compile(b"\1\1+")
_LONE_POST = re.compile(b"(?<!\1)\1(?!\1)")
_OPEN_RUN = re.compile(b"[^\0]+")


def inked(plan: Plan) -> list[bytes]:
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


def wall_path(plan: Plan, left: float, top: float) -> str:
    """Draw each straight wall as one segment, and a post that stands alone as a dot."""
    ink, width, parts = inked(plan), len(plan[0]), []
    for y in range(0, len(ink), 2):
        for first, end in map(re.Match.span, _WALL_RUN.finditer(ink[y])):
            parts.append(f"M{left + first:g} {top + y:g}h{end - first - 1}")
        for x in map(re.Match.start, _LONE_POST.finditer(ink[y])):
            if not ((y and ink[y - 1][x]) or (y + 1 < len(ink) and ink[y + 1][x])):
                parts.append(f"M{left + x:g} {top + y:g}h0")
    flat = b"".join(ink)
    for x in range(0, width, 2):
        for first, end in map(re.Match.span, _WALL_RUN.finditer(flat[x::width])):
            parts.append(f"M{left + x:g} {top + first:g}v{end - first - 1}")
    return "".join(parts)


def floor_path(plan: Plan, left: float, top: float) -> str:
    """Cover the open rooms, from wall to wall."""
    return "".join(
        [
            f"M{left + 2 * first:g} {top + 2 * y:g}h{2 * (end - first)}v2h{2 * (first - end)}z"
            for y, line in enumerate(plan[1::2])
            for first, end in map(re.Match.span, _OPEN_RUN.finditer(line[1::2]))
        ]
    )


def has_solid_rooms(plan: Plan) -> bool:
    return any(WALL in line[1::2] for line in plan[1::2])
