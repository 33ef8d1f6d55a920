"""The last step of every reading: invert, settle the start and the goal, and report."""

from dataclasses import replace
from itertools import groupby
from math import inf

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft, rim
from mazepy.formats.results import Reading
from mazepy.maze import FLOOR, INVERTED, WALL, Cell, Maze, check_cell, with_named_ends
from mazepy.search import flat_distances

_WIDEST_OPENING = 4


def finish(draft: Draft, start: Cell | None, goal: Cell | None, invert: bool) -> Reading:
    """Turn a draft into a reading. Ends that the user named win over those in the file."""
    doubt = ""
    if invert:
        _invert(draft)
    elif draft.wall_doubt:
        doubt = f"{draft.wall_doubt}; if that is wrong, use --invert"
        draft.warnings.append(doubt)
    maze = Maze(draft.rows, draft.cols, draft.cells, (0, 0), (0, 0), draft.diagonal)
    for name, cell in (("start", start), ("goal", goal)):
        if cell is not None:
            check_cell(name, cell, maze.rows, maze.cols)
    try:
        maze = with_named_ends(maze, start, goal)
    except MazeError as on_wall:
        raise MazeError(f"{on_wall}: {doubt}" if doubt else str(on_wall)) from None
    if start is None or goal is None:
        maze = _with_found_ends(
            maze, draft, named_start=start is not None, named_goal=goal is not None
        )
    return Reading(maze, draft.format, tuple(draft.notes), tuple(draft.warnings))


def unmarked_ends(maze: Maze) -> tuple[Cell, Cell, str]:
    """Return the start and goal of a maze that has no marks, and the rule that chose them."""
    openings = _openings(maze)
    if len(openings) == 2:
        return openings[0], openings[1], "the two openings in the border"
    size, wall = len(maze.cells), bytes([WALL])
    first, last = size - len(maze.cells.lstrip(wall)), len(maze.cells.rstrip(wall)) - 1
    if last < 0 or (first, last) == (0, size - 1):
        return (0, 0), (maze.rows - 1, maze.cols - 1), "the corners"
    return divmod(first, maze.cols), divmod(last, maze.cols), "the first and last open cells"


def _invert(draft: Draft) -> None:
    cells = bytearray(draft.cells.translate(INVERTED))
    for row, col in draft.starts + draft.goals if draft.marked else ():
        cells[row * draft.cols + col] = FLOOR
    draft.cells = bytes(cells)
    draft.notes.append("walls and floor were then swapped, as asked")


def _with_found_ends(maze: Maze, draft: Draft, *, named_start: bool, named_goal: bool) -> Maze:
    """Fill in each end that the user did not name."""
    options = " and ".join(["--start"] * (not named_start) + ["--goal"] * (not named_goal))
    if draft.ends_doubt:
        draft.warnings.append(f"{draft.ends_doubt}; if that is wrong, use {options}")
    if not draft.starts and not draft.goals:
        start, goal, rule = unmarked_ends(maze)
        draft.notes.append(f"no ends are marked, so they are {rule}")
        return replace(
            maze, start=maze.start if named_start else start, goal=maze.goal if named_goal else goal
        )
    draft.notes.append(f"the ends come from {draft.ends_from}")
    if not named_start:
        maze = replace(maze, start=_start(maze, draft))
    if not named_goal:
        maze = replace(maze, goal=_goal(maze, draft))
    for name, cell in (("start", maze.start), ("goal", maze.goal)):
        if not maze.is_open(cell):
            draft.notes.append(f"the {name} {cell} is a wall")
    return maze


def _start(maze: Maze, draft: Draft) -> Cell:
    if not draft.starts:
        return _missing_end(maze, draft, "start", other=draft.goals[0])
    if len(draft.starts) > 1:
        draft.warnings.append(
            f"{len(draft.starts)} starts are marked, and the first, {draft.starts[0]}, was taken; "
            "to choose another, use --start"
        )
    return draft.starts[0]


def _goal(maze: Maze, draft: Draft) -> Cell:
    if not draft.goals:
        return _missing_end(maze, draft, "goal", other=maze.start)
    if len(draft.goals) == 1:
        return draft.goals[0]
    costs = flat_distances(maze)
    cost, goal = min((costs[row * maze.cols + col], (row, col)) for row, col in draft.goals)
    which = "the nearest by route" if cost < inf else "the first, since none can be reached"
    draft.notes.append(f"of {len(draft.goals)} goals, the one taken is {which}")
    return goal


def _missing_end(maze: Maze, draft: Draft, name: str, other: Cell) -> Cell:
    """Choose one end where the file gives only the other."""
    openings = [cell for cell in _openings(maze) if cell != other]
    if len(openings) == 1:
        draft.notes.append(f"the {name} is not marked, so it is the opening in the border")
        return openings[0]
    first, last, _ = unmarked_ends(maze)
    usual, spare = (first, last) if name == "start" else (last, first)
    cell = spare if usual == other else usual
    draft.warnings.append(f"no {name} is marked, so {cell} was taken; to choose it, use --{name}")
    return cell


def _openings(maze: Maze) -> list[Cell]:
    """Return a cell of each gap in reading order, if the border is closed but for one or two."""
    border = rim(maze.rows, maze.cols)
    runs = groupby(border, lambda at: maze.cells[at] != WALL)
    gaps = [list(run) for is_open, run in runs if is_open]
    widths = [len(gap) for gap in gaps]
    if not 1 <= len(gaps) <= 2 or max(widths) > min(_WIDEST_OPENING, max(1, len(border) // 16)):
        return []
    return sorted(divmod(min(gap), maze.cols) for gap in gaps)
