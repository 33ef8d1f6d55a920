"""Moving AI benchmark maps."""

import re

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft
from mazepy.formats.grid import Grid
from mazepy.formats.lines import Line
from mazepy.maze import WALL, check_size

_SIDE = re.compile(r"(?:map)?(height|width)[ \t=:]{1,9}([0-9]{1,12})")
_PASSABLE = ".GS"
_BLOCKED = "@OTW#"


def read_map(lines: list[Line]) -> Draft | None:
    """Return None unless the lines begin with a map's header."""
    lines = [line for line in lines if line.text.strip()]
    opening = [line.text[:100].strip().lower() for line in lines[:20]]
    top = next((at for at, text in enumerate(opening) if text in ("map", "mapdata")), 0)
    sides = {side[1]: int(side[2]) for side in map(_SIDE.fullmatch, opening[:top]) if side}
    if len(sides) < 2:
        return None
    rows, cols = check_size(sides["height"], sides["width"])
    body = [Line(number, text.strip()) for number, text in lines[top + 1 :]]
    for number, text in body[:rows]:
        if len(text) != cols:
            raise MazeError(f"line {number} has {len(text)} cells, but the header says {cols}")
    if len(body) < rows or any(len(text) == cols for _, text in body[rows:]):
        raise MazeError(f"the map has {len(body)} rows, but its header says {rows}")
    places = [f"line {number}" for number, _ in body[:rows]]
    grid = Grid("".join(text for _, text in body[:rows]), cols, places)
    if strange := [symbol for symbol in grid.counts if symbol not in _PASSABLE + _BLOCKED]:
        raise grid.refusal(strange, "is not a terrain of Moving AI maps")
    draft = grid.draft("Moving AI map", dict.fromkeys(_BLOCKED, WALL))
    draft.notes.append("'@', 'O', 'T' and 'W' are walls; '.', 'G' and 'S' are floor")
    if len(body) > rows:
        draft.notes.append(f"the text after the map was skipped (line {body[rows].number})")
    return draft
