"""Placing the start and the goal: as the user names them, as the file has them, or by rule."""

from dataclasses import replace
from itertools import product
from math import inf

from mazepy.errors import MazeError, message_of
from mazepy.formats.table import Ends, openings, rim, unmarked_ends
from mazepy.guessing.legends import Legend
from mazepy.guessing.request import Doubt, ReadRequest
from mazepy.maze import Cell, Maze, check_cell, with_named_ends
from mazepy.messages import msg
from mazepy.search import flat_distances

_CONTEST_SIDES = (33, 65)  # 16 and 32 rooms


def ends_options(start: Cell | None, goal: Cell | None) -> str:
    named = {"--start": start, "--goal": goal}
    return " ".join(f"{name} {cell[0]},{cell[1]}" for name, cell in named.items() if cell)


def given_ends(legend: Legend, request: ReadRequest) -> tuple[list[Cell], list[Cell]]:
    """Return the file's starts and goals. Coordinates replace marks, but not the user's."""
    ends = [_marks(legend, "start"), _marks(legend, "goal")]
    for coordinates in _coordinates(legend)[:1]:
        for at, end in enumerate(("start", "goal")):
            if (cell := coordinates.cells[at]) and not (ends[at] and end in request.roles.values()):
                ends[at] = [cell]
    return ends[0], ends[1]


def with_ends(maze: Maze, legend: Legend, request: ReadRequest, notes: list[str]) -> Maze:
    """Place both ends, and add to the notes and to the legend's doubts."""
    maze = _with_named(maze, legend, request)
    if request.start is not None and request.goal is not None:
        return maze
    if request.swap_ends:  # an end that the user has named stays as it is
        unswapped = replace(request, start=request.goal, goal=request.start, swap_ends=False)
        maze = _swapped(with_ends(_swapped(maze), legend, unswapped, notes))
        notes.append(msg("the ends were then swapped, as asked"))
        return maze
    starts, goals = given_ends(legend, request)
    if not starts and not goals:
        starts, goals = _by_rule(maze, legend, notes)
    elif (starts and request.start is None) or (goals and request.goal is None):
        notes.append(msg("the ends come from {source}", source=_source(legend)))
    if request.start is not None:
        starts = [maze.start]
    if request.goal is not None:
        goals = [maze.goal]
    if not starts or not goals:
        other = [_other_end(maze, (starts or goals)[0], legend, notes, is_start=not starts)]
        starts, goals = starts or other, goals or other
    maze = replace(maze, start=starts[0], goal=goals[0])
    if len(starts) > 1:
        several = msg("several starts are marked, and {cell} was taken", cell=starts[0])
        legend.doubts.append(Doubt(several, ends_options(starts[1], None)))
    if len(goals) > 1:
        maze = _with_nearest(maze, goals, legend, notes)
    is_guessed = "3" not in legend.candidate.table.roles | legend.candidate.key
    if legend.symbols("goal") == ["3"] and is_guessed and maze.goal in ((0, 0), (1, 1)):
        doubt = msg("'3' was taken as the goal, but it stands where a start usually does")
        legend.doubts.append(Doubt(doubt, "--swap-ends", "marks"))
    on_walls = [cell for cell in {maze.start, maze.goal} if not maze.is_open(cell)]
    notes += [msg("the end at {cell} is a wall", cell=cell) for cell in on_walls]
    return maze


def _with_named(maze: Maze, legend: Legend, request: ReadRequest) -> Maze:
    """Place the user's ends. If one is on a wall, the walls may have been misread."""
    for name, cell in ("start", request.start), ("goal", request.goal):
        if cell is not None:
            check_cell(name, cell, maze.rows, maze.cols)
    try:
        return with_named_ends(maze, request.start, request.goal)
    except MazeError as on_wall:
        for doubt in legend.doubts:
            if doubt.about in ("walls", "colours") and not request.settles(doubt.about):
                both = msg("{problem}: {why}", problem=message_of(on_wall), why=doubt.text)
                raise MazeError(both.with_aside(doubt.advice())) from None
        raise


def _swapped(maze: Maze) -> Maze:
    return replace(maze, start=maze.goal, goal=maze.start)


def _marks(legend: Legend, end: str) -> list[Cell]:
    table = legend.candidate.table
    return sorted(cell for symbol in legend.symbols(end) for cell in table.find(symbol))


def _coordinates(legend: Legend) -> list[Ends]:
    """Return the ways to read the file's coordinates that best agree with its marks and walls."""
    table, marked = legend.candidate.table, (*_marks(legend, "start"), *_marks(legend, "goal"))
    fitting = table.open_ends(legend.symbols("wall"))
    return [ends for ends in fitting if ends.cells == marked] or fitting or table.ends


def _source(legend: Legend) -> str:
    """Say where the file gives its ends, and doubt coordinates that could mean other cells."""
    table = legend.candidate.table
    if not table.ends:
        return msg("the marks in the file")
    ends, *others = _coordinates(legend)
    rivals = [e for e in others if e.cells != ends.cells and e.is_usual >= ends.is_usual]
    if not table.open_ends(legend.symbols("wall")):
        if "wall" not in table.roles.values():
            doubt = msg(
                "the ends were read from {source}, which puts one on a wall", source=ends.source
            )
            legend.doubts.append(Doubt(doubt, about="ends"))
    elif rivals or (ends != table.ends[0] and ends.cells[:1] != tuple(_marks(legend, "start"))):
        doubt = msg("the ends were guessed from {source}", source=ends.source)
        legend.doubts.append(Doubt(doubt, ends_options(*rivals[0].cells) if rivals else "", "ends"))
    return ends.source


def _by_rule(maze: Maze, legend: Legend, notes: list[str]) -> tuple[list[Cell], list[Cell]]:
    is_closed = not any(maze.cells[at] for at in rim(maze.rows, maze.cols))
    formats = legend.candidate.formats
    if is_closed and ("num" in formats or (_is_contest(maze) and "map" not in formats)):
        source = msg("the micromouse rules: from the bottom left to the centre")
        notes.append(msg("the ends come from {source}", source=source))
        return [(maze.rows - 2, 1)], list(product(_middle(maze.rows), _middle(maze.cols)))
    first, last, rule = unmarked_ends(maze)
    notes.append(msg("no ends are marked, so they are {rule}", rule=rule))
    return [first], [last]


def _middle(side: int) -> list[int]:
    """Return the place of the middle room along a side, or of the two in the middle."""
    return [side // 2] if side // 2 % 2 else [side // 2 - 1, side // 2 + 1]


def _is_contest(maze: Maze) -> bool:
    """Tell whether a maze has the size of a micromouse contest, and one hall at its centre."""
    side, middle = maze.rows, maze.rows // 2
    if side != maze.cols or side not in _CONTEST_SIDES:
        return False
    doors = [(middle - 1, middle), (middle + 1, middle), (middle, middle - 1), (middle, middle + 1)]
    posts = [(row, col) for row in range(0, side, 2) for col in range(0, side, 2)]
    has_hall = all(map(maze.is_open, doors))
    return has_hall and set(filter(maze.is_open, posts)) <= {(middle, middle)}


def _with_nearest(maze: Maze, goals: list[Cell], legend: Legend, notes: list[str]) -> Maze:
    """Take the nearest goal by route. Among rooms, as in a contest, several are usual."""
    costs = flat_distances(maze)
    (cost, goal), (_, other), *_ = sorted((costs[y * maze.cols + x], (y, x)) for y, x in goals)
    if cost < inf:
        notes.append(msg("the goal is the nearest by route of {count}", count=len(goals)))
    if legend.symbols("goal") and not legend.candidate.table.has_rooms:
        several = msg("several cells are marked as the goal, and the nearest was taken")
        legend.doubts.append(Doubt(several, ends_options(None, other)))
    return replace(maze, goal=goal)


def _other_end(maze: Maze, end: Cell, legend: Legend, notes: list[str], *, is_start: bool) -> Cell:
    """Choose one end where the file gives only the other."""
    if len(gaps := [cell for cell in openings(maze) if cell != end]) == 1:
        notes.append(msg("one end is not marked, so it is the opening in the border"))
        return gaps[0]
    first, last, _ = unmarked_ends(maze)
    if is_start and end == last != first:
        notes.append(msg("no start is marked, so it is the first open cell"))
        return first
    if is_start:
        cell = last if first == end else first
        doubt = msg("no start is marked, so {cell} was taken", cell=cell)
    else:
        cell = first if last == end else last
        doubt = msg("no goal is marked, so {cell} was taken", cell=cell)
    legend.doubts.append(Doubt(doubt, about="ends"))
    return cell
