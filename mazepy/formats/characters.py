"""Character grids: which characters are wall, which are floor, and which mark the ends."""

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft
from mazepy.formats.grid import FLOORS, GOAL_MARKS, START_MARKS, Grid
from mazepy.maze import FLOOR, MAX_COST, WALL

COSTS = {str(cost): cost for cost in range(FLOOR + 1, MAX_COST + 1)}

_WALLS = "#█▓■▇▉⬛🧱🟫"
_LINES = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))  # ASCII and box-drawing lines
# Walls only where none of the above is: beside those they are routes or ends.
_OTHER_WALLS = "%X@*xWw▒░=&$+TOo"
_ARROWS = "←↑→↓↖↗↘↙<^>v"
_ROUTES = "*+oOx•~:"


def read_characters(grid: Grid) -> Draft:
    walls = _walls(grid)
    symbols = {symbol: count for symbol, count in grid.counts.items() if symbol not in walls}
    start, goal = _marks(symbols, walls)
    rest = [symbol for symbol in symbols if symbol not in FLOORS + _ARROWS + start + goal + "1"]
    extras = [symbol for symbol in rest if symbol not in COSTS]
    # A grid with no wall in it is a maze only if nothing at all in it is doubtful.
    allowed = _ROUTES + START_MARKS + GOAL_MARKS + "X" if walls else ""
    if strange := [symbol for symbol in extras if symbol not in allowed]:
        raise grid.refusal(strange, "is not a wall, floor, or the mark of an end")
    if not walls and not (start and goal) and (start or goal or "." not in symbols):
        raise MazeError(f"there is no maze here: {grid.places[0]} has no walls, nor does any other")

    draft = grid.draft("character grid", COSTS | dict.fromkeys(walls, WALL))
    draft.starts, draft.goals = grid.find(start), grid.find(goal)
    draft.notes.insert(0, f"{_listed(walls)} is wall" if walls else "no cell is a wall")
    if len(extras) < len(rest):
        draft.notes.append("the digits are terrain costs")
    if extras:
        draft.warnings.append(f"cells marked {_listed(''.join(extras))} were taken as floor")
    if len(draft.goals) > 1:
        draft.ends_doubt = f"every {goal!r} was taken as a goal"
    return draft


def _listed(symbols: str) -> str:
    return " or ".join(map(repr, symbols[:6])) + " or the like" * (len(symbols) > 6)


def _walls(grid: Grid) -> str:
    """Return the characters that are walls in this grid."""
    counts = grid.counts
    usual, lines = ("".join(filter(counts.__contains__, each)) for each in (_WALLS, _LINES))
    if "_" in counts and "|" in counts and not usual:
        raise grid.refusal("_|", "draws an underscore maze, which mazepy does not read")
    enclosing = _enclosing(grid)
    if enclosing or usual:
        return enclosing + usual + _trees(grid, enclosing)
    if lines.strip("+-"):
        return lines
    if "☺" in counts:  # a solved drawing with no walls: its X is the goal
        return ""
    others = [symbol for symbol in _OTHER_WALLS if symbol in counts]
    if not others or (len(counts) == 1 and others[0].isalpha()):
        return ""
    # With no usual floor, the commonest character may well be the floor.
    by_count = grid.first_of(FLOORS) and "%" not in counts
    wall = max(others, key=counts.__getitem__) if by_count else others[0]
    return wall + _trees(grid, wall)


def _enclosing(grid: Grid) -> str:
    """Return an unusual character that is wall because it makes the border round the floor."""
    border = grid.border()
    symbol, count = border.most_common(1)[0]
    is_closed = min(grid.rows, grid.cols) > 2 and count >= 0.8 * border.total()
    is_unusual = symbol not in _WALLS + FLOORS + _ARROWS + "123456789"
    is_line = symbol in _LINES and symbol != "+"
    return symbol if is_closed and is_unusual and not is_line and grid.first_of(FLOORS) else ""


def _trees(grid: Grid, wall: str) -> str:
    """Return the other obstacle of a Moving AI map that has lost its header."""
    other = {"@": "T", "T": "@"}.get(wall, "")
    return other if grid.counts.get(other, 0) > 1 else ""


def _marks(symbols: dict[str, int], walls: str) -> tuple[str, str]:
    """Return the characters that mark the start and the goal; empty where there is none."""

    def first(usual: str, if_alone: str) -> str:
        found = [mark for mark in usual if mark in symbols]
        found += [mark for mark in if_alone if symbols.get(mark) == 1]
        return found[0] if found else ""

    start, goal = first(START_MARKS, "@"), first(GOAL_MARKS, "X$TD")
    is_pacman = start == "P" and symbols.get(".") == 1 and (" " in symbols or "-" in symbols)
    if is_pacman and ("%" in walls or not goal):
        return start, "."
    return start, goal
