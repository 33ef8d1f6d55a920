"""Moving AI benchmark maps."""

import re

from mazepy.errors import MazeError
from mazepy.formats.lines import Line, filled
from mazepy.formats.table import Table, table_of_characters
from mazepy.maze import check_size
from mazepy.messages import msg

_SIDE = re.compile(r"(?:map)?(height|width)[ \t=:]{1,9}([0-9]{1,12})")
_PASSABLE = ".GS"
_BLOCKED = "@OTW#"


def read_map(lines: list[Line]) -> Table | None:
    """Return None unless the lines begin with a map's header."""
    lines = filled(lines)
    opening = [line.text[:100].strip().lower() for line in lines[:20]]
    top = next((at for at, text in enumerate(opening) if text in ("map", "mapdata")), 0)
    sides = {side[1]: int(side[2]) for side in map(_SIDE.fullmatch, opening[:top]) if side}
    if len(sides) < 2:
        return None
    rows, cols = check_size(sides["height"], sides["width"])
    body = [line.text.strip() for line in lines[top + 1 :]]
    if [at for at, text in enumerate(body) if len(text) == cols] != list(range(rows)):
        differs = msg(
            "the header says {rows} rows of {cols} cells, but the rows differ", rows=rows, cols=cols
        )
        raise MazeError(differs)
    table = table_of_characters(body[:rows], msg("Moving AI map"))
    table.check_symbols(_PASSABLE + _BLOCKED, lines[top + 1].number)
    if len(body) > rows:
        table.notes.append(msg("the text after the map was skipped"))
    return table.fixed(_BLOCKED)
