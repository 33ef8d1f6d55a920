"""SVG path data, in which a `Path` keeps its lines: writing it, and taking it apart.

A curve is always a cubic Bézier curve, which every back end can paint.
"""

import re
from collections.abc import Iterable, Iterator
from math import ceil, cos, pi, sin, tan, tau

Point = tuple[float, float]  # x and y
Segment = tuple[str, list[float]]  # M, L, C or Z, and the x and y of each of its points

_COMMAND = re.compile("([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)")


def number(value: float) -> str:
    """Write a length to a thousandth of the unit, and with no exponent."""
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def command(letter: str, *points: Point) -> str:
    return letter + " ".join([f"{number(x)} {number(y)}" for x, y in points])


def polyline(points: Iterable[Point]) -> str:
    return "".join([command("L" if at else "M", point) for at, point in enumerate(points)])


def rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"{command('M', (left, top))}h{number(width)}v{number(height)}H{number(left)}z"


def circle(radius: float) -> str:
    return f"{command('M', (radius, 0))}{arc((0, 0), radius, 0, tau)}z"


def arc(centre: Point, radius: float, first: float, last: float) -> str:
    """Go on round a centre from one angle to another. Angles grow from the x axis towards y."""
    pieces = max(ceil(abs(last - first) / (pi / 2)), 1)
    turn = (last - first) / pieces
    handle = 4 / 3 * tan(turn / 4) * radius  # with this, the curve's middle is on the circle

    def point(angle: float, along_tangent: float) -> Point:
        x = centre[0] + radius * cos(angle) - along_tangent * sin(angle)
        return x, centre[1] + radius * sin(angle) + along_tangent * cos(angle)

    angles = (first + piece * turn for piece in range(pieces))
    return "".join(
        command("C", point(angle, handle), point(angle + turn, -handle), point(angle + turn, 0))
        for angle in angles
    )


def segments(data: str) -> Iterator[Segment]:
    """Yield a path's steps with absolute coordinates. Each step must have its own letter."""
    x = y = 0.0
    start = x, y
    for letter, rest in _COMMAND.findall(data):
        kind, values = letter.upper(), list(map(float, _NUMBER.findall(rest)))
        is_relative = letter != kind
        if kind == "H":
            kind, values = "L", [values[0], 0 if is_relative else y]
        elif kind == "V":
            kind, values = "L", [0 if is_relative else x, values[0]]
        if is_relative:
            values = [value + (y if at % 2 else x) for at, value in enumerate(values)]
        x, y = start if kind == "Z" else values[-2:]
        if kind == "M":
            start = x, y
        yield kind, values
