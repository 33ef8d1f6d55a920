"""Turns a theme's colours into lookup tables from a cell's byte to its pixel."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazepy.maze import MAX_COST
from mazepy.search.marks import FILLED, FRONTIER, VISITED

Colour = Sequence[int]  # R, G, B, A
Palette = tuple[bytes, ...]  # for each of those four, the value at each byte

# The style sheet's custom properties that the canvas uses.
COLOUR_NAMES = (
    "wall floor terrain grid ink visited frontier filled route start goal trail-a trail-b "
    "heat-near heat-far cursor"
)
_CLEAR = bytes(4)


class Palettes(NamedTuple):
    cells: Palette
    heat: Palette
    marks: Palette  # for when the route is drawn as a line on top
    marks_and_route: Palette
    lanes: Palette


def palettes(colours: Mapping[str, str]) -> Palettes:
    """Build the tables from colours written as #rrggbb or #rrggbbaa."""
    rgba = {name: bytes.fromhex(text[1:].ljust(8, "f")) for name, text in colours.items()}
    costs = _ramp(rgba["floor"], rgba["terrain"], MAX_COST + 2)
    states = {FRONTIER: rgba["frontier"], VISITED: rgba["visited"], FILLED: rgba["filled"]}
    marks = [states.get(mark & 15, _CLEAR) for mark in range(256)]
    lanes = [rgba["trail-a"] if lane & 15 else rgba["trail-b"] for lane in range(1, 256)]
    return Palettes(
        cells=_palette([rgba["wall"], costs[0], *costs[3:]]),  # a cost of 2 must stand out
        heat=_palette([_CLEAR, *_ramp(rgba["heat-near"], rgba["heat-far"], 255)]),
        marks=_palette(marks),
        marks_and_route=_palette(marks[:16] + [rgba["route"]] * 240),
        lanes=_palette([_CLEAR, *lanes]),
    )


def _ramp(first: Colour, last: Colour, count: int) -> list[Colour]:
    pairs = list(zip(first, last, strict=True))
    return [[a + (b - a) * at // (count - 1) for a, b in pairs] for at in range(count)]


def _palette(colours: Sequence[Colour]) -> Palette:
    return tuple(bytes(channel).ljust(256, b"\0") for channel in zip(*colours, strict=True))
