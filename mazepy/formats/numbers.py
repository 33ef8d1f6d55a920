"""Number matrices: which number is wall, and which mark the ends."""

from collections.abc import Sequence
from itertools import pairwise

from mazepy.formats.characters import COSTS
from mazepy.formats.draft import Draft, rim
from mazepy.formats.grid import GOAL_MARKS, LARGE, MINUS_ONE, START_MARKS, Grid
from mazepy.formats.header import Ends
from mazepy.maze import WALL, Cell, Maze
from mazepy.search import solve

_FORMAT = "number matrix"
_NUMBERS = "0123456789" + MINUS_ONE + LARGE
_SMALL_BORDER = 100  # a border of fewer cells can look closed by chance


def read_numbers(grid: Grid, ends: Sequence[Ends] = (), wall: str = "") -> Draft | None:
    """Read a grid of numbers; return None for a grid of other characters.

    `ends` are the places where the file may have its ends, and `wall` is the wall if it says.
    """
    others = {symbol for symbol in grid.counts if symbol not in _NUMBERS}
    is_drawing = "." in others and not grid.first_of("1" + MINUS_ONE)
    if not grid.first_of(_NUMBERS) or is_drawing or others - set(" ." + START_MARKS + GOAL_MARKS):
        numbers = sum(grid.counts.get(symbol, 0) for symbol in "01" + MINUS_ONE)
        if MINUS_ONE in grid.counts or ("1" in grid.counts and numbers > 0.8 * len(grid.text)):
            strange = others - set(" " + START_MARKS + GOAL_MARKS)
            raise grid.refusal(strange, "is not a number, or the mark of an end")
        return None
    if route := _route_ends(grid):
        draft = grid.draft(_FORMAT, {MINUS_ONE: WALL})
        draft.notes.insert(0, "-1 is wall, and the other numbers count the cells of a route")
        draft.starts, draft.goals, draft.ends_from = [route[0]], [route[1]], "the numbered route"
        return draft
    start, goal, doubt = _marks(grid)
    if doubt and not grid.first_of("01 ." + MINUS_ONE):
        raise grid.refusal(grid.counts, "is not 0, 1, -1, or the mark of an end")
    if MINUS_ONE in grid.counts:
        draft = _read_classic(grid, start + goal)
    else:
        draft = _read_binary(grid, start + goal, ends, wall)
    draft.starts, draft.goals, draft.ends_doubt = grid.find(start), grid.find(goal), doubt
    return draft


def _route_ends(grid: Grid) -> Ends | None:
    """Return the ends of a route whose cells are numbered 1, 2, 3..., if that is what is here."""
    counts = grid.counts
    length = sum(counts.get(symbol, 0) for symbol in "123456789" + LARGE)
    digits = "123456789"[:length]
    if length < (1 if MINUS_ONE in counts else 4) or any(counts.get(d) != 1 for d in digits):
        return None
    cells = [grid.find(digit)[0] for digit in digits]
    if any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in pairwise(cells)):
        return None
    if length <= 9:
        return cells[0], cells[-1]
    return (cells[0], divmod(grid.greatest_at, grid.cols)) if grid.greatest == length else None


def _marks(grid: Grid) -> tuple[str, str, str]:
    """Return the symbols of the start and the goal, and a doubt if they are unusual."""
    start, goal = grid.first_of(START_MARKS), grid.first_of(GOAL_MARKS)
    digits = [digit for digit in COSTS if digit in grid.counts]
    if start or goal:
        return start, goal, ""
    if digits == ["2", "3"] and grid.counts["2"] == 1 and grid.counts["3"] <= 9:
        return "2", "3", ""
    if MINUS_ONE in grid.counts and grid.counts.get("1") == 1:
        digits.insert(0, "1")
    if not 1 <= len(digits) <= 2 or any(grid.counts[digit] > 1 for digit in digits):
        return "", "", ""
    if len(digits) == 2:
        return digits[0], digits[1], f"{digits[0]} was taken as the start, {digits[1]} as the goal"
    if digits == ["2"]:
        return "2", "", "2 was taken as the start"
    return "", digits[0], f"{digits[0]} was taken as the goal"


def _read_classic(grid: Grid, marks: str) -> Draft:
    if LARGE in grid.counts:
        raise grid.refusal([LARGE], "is neither a cost from 1 to 9 nor a step of one route")
    costs = {digit: cost for digit, cost in COSTS.items() if digit not in marks}
    draft = grid.draft(_FORMAT, costs | {MINUS_ONE: WALL})
    draft.notes.insert(0, "-1 is wall")
    if grid.first_of("".join(costs)):
        draft.warnings.append("the numbers from 1 to 9 were taken as terrain costs")
    elif "0" in grid.counts and "1" in grid.counts and "1" not in marks:
        draft.warnings.append("both 0 and 1 were taken as floor")
    return draft


def _read_binary(grid: Grid, marks: str, ends: Sequence[Ends], wall: str) -> Draft:
    """Read a matrix of 0 and one other number, usually 1."""
    present = [symbol for symbol in _NUMBERS[1:] if symbol in grid.counts and symbol not in marks]
    one = present[0] if present else "1"
    letters = [s for s in grid.counts if s in START_MARKS + GOAL_MARKS and s not in marks]
    is_lone = one != "1" and ("0" not in grid.counts or grid.counts[one] < 2)
    if strange := present[1:] + letters or [one] * (is_lone or grid.least != grid.greatest):
        raise grid.refusal(strange, "is not 0, 1, -1, or the mark of an end (one 2 and one 3)")
    doubt = ""
    if wall:
        reason = "as the file says"
    elif "0" not in grid.counts and grid.first_of(" ."):
        wall, reason = one, "since the rest is blank"
    elif not present and " " in grid.counts and not grid.warnings:
        wall, reason = "0", "since the rest is blank"
    else:
        wall, reason, is_sure = _decide_wall(grid, one, ends)
        doubt = "" if is_sure else reason
    name = str(grid.greatest) if wall == LARGE else wall
    draft = grid.draft(_FORMAT, {wall: WALL})
    if doubt:
        draft.wall_doubt = f"{name} was taken as wall, {reason}"
    draft.notes.insert(0, f"{name} is wall" if doubt else f"{name} is wall, {reason}")
    return draft


def _decide_wall(grid: Grid, one: str, ends: Sequence[Ends]) -> tuple[str, str, bool]:
    """Return the wall's symbol, the reason, and whether that reason is decisive."""
    wall, is_sure = _wall_by_border(grid, one)
    other = "0" if wall == one else one

    def symbol(cell: Cell) -> str:
        return grid.text[cell[0] * grid.cols + cell[1]]

    def is_inner(cell: Cell) -> bool:
        return 0 < cell[0] < grid.rows - 1 and 0 < cell[1] < grid.cols - 1

    under_ends = [{symbol(cell) for cell in pair} for pair in ends]
    if {other} in under_ends:
        return wall, f"since the ends are on {other if other != LARGE else 'the other'}", True
    if {wall} in under_ends and not (is_sure and any(map(is_inner, ends[0]))):
        return other, "since the ends are on the other number", not (is_sure and wall == one)
    if is_sure:
        return wall, "since the border is made of it", True
    if wall == "0":
        return wall, "since it makes most of the border", False
    return wall, "though neither the border nor the ends settle it", False


def _wall_by_border(grid: Grid, one: str) -> tuple[str, bool]:
    """Return the likelier wall, and whether a closed border proves it."""
    rows, cols, border = grid.rows, grid.cols, grid.border()
    length = border.total()
    if min(rows, cols) < 3:
        return one, False
    corners = {grid.text[at] for at in (0, cols - 1, -cols, -1)}
    if border[one] >= max(length - 2, 6) and "0" not in corners:
        return one, True
    # Zeros all round are also what an open field with a few obstacles looks like.
    density = (grid.counts.get(one, 0) - border[one]) / ((rows - 2) * (cols - 2))
    if min(rows, cols) < 5 or one in corners or density < 1 / 3:
        return one, False
    if length >= _SMALL_BORDER:
        return "0" if border["0"] >= 0.9 * length else one, border["0"] >= length - 2
    gaps = [divmod(at, cols) for at in rim(rows, cols) if grid.text[at] != "0"]
    if len(gaps) > 2 or (len(gaps) == 1 and length < 30):
        return one, False
    if len(gaps) < 2:
        return "0", density >= 0.45 and length > 16
    cells = grid.draft(_FORMAT, {"0": WALL}).cells
    is_joined = solve(Maze(rows, cols, cells, gaps[0], gaps[1])).steps is not None
    return "0" if is_joined else one, is_joined and length > 16
