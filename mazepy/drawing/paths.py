"""SVG path data, in which a `Path` keeps its lines: writing it, and taking it apart.

A curve is always a cubic Bézier curve, which every back end can paint.
"""

import re
from collections.abc import Iterator

Line = list[complex]  # points, as x + yj
Segment = tuple[str, list[float]]  # M, L, C or Z, and the x and y of each of its points

_CURVE_STEP = 3  # pixels of a curve that one straight line may stand for
_COMMAND = re.compile("([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)")


def number(value: float) -> str:
    """Write a length to a thousandth of the unit, and with no exponent."""
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def command(letter: str, *points: complex) -> str:
    return letter + " ".join([f"{number(each.real)} {number(each.imag)}" for each in points])


def rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"{command('M', complex(left, top))}h{number(width)}v{number(height)}H{number(left)}z"


def segments(data: str) -> Iterator[Segment]:
    """Yield a path's steps with absolute coordinates. Each step must have its own letter."""
    x = y = 0.0
    start = x, y
    for letter, rest in map(re.Match.groups, _COMMAND.finditer(data)):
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


def flattened(data: str, origin: complex, scale: float) -> Iterator[Line]:
    """Yield each unbroken part of a path, as pixels that straight lines may join."""
    line: Line = []
    for kind, values in segments(data):
        points = [origin + scale * each for each in map(complex, values[::2], values[1::2])]
        if kind == "M":
            yield from [line] if len(line) > 1 else []
            line = points
        elif kind == "C":
            line += _along_curve(line[-1], *points)
        else:
            line += points or line[:1]
    yield from [line] if len(line) > 1 else []


def _along_curve(begin: complex, first: complex, second: complex, end: complex) -> Line:
    steps = int((abs(first - begin) + abs(second - first) + abs(end - second)) / _CURVE_STEP) + 1
    shares = ((step / steps, 1 - step / steps) for step in range(1, steps + 1))
    return [u**3 * begin + 3 * u * t * (u * first + t * second) + t**3 * end for t, u in shares]
