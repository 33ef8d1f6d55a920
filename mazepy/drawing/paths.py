"""SVG path data, in which a `Path` keeps its lines: writing it, and taking it apart.

A curve is always a cubic Bézier curve, which every back end can paint.
"""

import re
from cmath import exp
from collections.abc import Iterable, Iterator
from math import ceil, pi, tan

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
    right, left = (radius, 0), (-radius, 0)
    return f"{command('M', right)}{arc(right, left, pi)}{arc(left, right, pi)}z"


def arc(begin: Point, end: Point, turn: float) -> str:
    """Go on from `begin` to `end`, turning by so many radians: clockwise if they are positive."""
    here, pieces = complex(*begin), ceil(abs(turn) / (pi / 2))
    radius = (complex(*end) - here) / (exp(1j * turn) - 1)  # from the centre to `here`
    centre, curves = here - radius, []
    handle = 4j / 3 * tan(turn / pieces / 4)  # with this, a curve's middle is on the circle
    for _ in range(pieces):
        turned = radius * exp(1j * turn / pieces)
        points = centre + radius * (1 + handle), centre + turned * (1 - handle), centre + turned
        curves.append(command("C", *((point.real, point.imag) for point in points)))
        radius = turned
    return "".join(curves)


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
