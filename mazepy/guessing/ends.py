"""Placing the start and the goal: as the user names them, as the file has them, or by rule."""

from dataclasses import dataclass, field, replace
from math import inf

from mazepy.errors import MazeError, message_of
from mazepy.formats.ends import openings, rim, unmarked_ends
from mazepy.formats.table import Ends, Roles, Table
from mazepy.guessing.candidate import Doubt
from mazepy.guessing.request import Request
from mazepy.maze import Cell, Maze, check_cell, with_named_ends
from mazepy.messages import msg
from mazepy.search import flat_distances

_CONTEST_SIDES = (33, 65)  # 16 and 32 rooms


def marked_ends(table: Table, roles: Roles, maze: Maze) -> tuple[Cell | None, Cell | None]:
    """Return the first start and the first goal that the file gives."""
    if ends := _coordinates(table, maze, (None, None)):
        return ends.start, ends.goal
    start, goal = (next(iter(_marks(table, roles, end)), None) for end in ("start", "goal"))
    return start, goal


def _marks(table: Table, roles: Roles, end: str) -> list[Cell]:
    return sorted(cell for symbol in roles if roles[symbol] == end for cell in table.find(symbol))


def _fitting(table: Table, maze: Maze) -> list[Ends]:
    return [ends for ends in table.ends if all(map(maze.is_open, filter(None, ends[:2])))]


def _coordinates(table: Table, maze: Maze, marked: tuple[Cell | None, ...]) -> Ends | None:
    """Choose the way of reading the file's coordinates that agrees with its marks and walls."""
    fitting = _fitting(table, maze)
    return next(iter([ends for ends in fitting if ends[:2] == marked] + fitting + table.ends), None)


@dataclass(slots=True)
class Ending:
    """Places the ends of one reading, and keeps what there is to say about them."""

    table: Table
    roles: Roles
    request: Request
    wall_doubt: Doubt | None
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def placed(self, maze: Maze) -> Maze:
        start, goal = self.request.start, self.request.goal
        maze = maze if start is None and goal is None else self._with_named(maze)
        if start is not None and goal is not None:
            return maze
        starts, goals = self._in_file(maze)
        if not starts and not goals:
            first, last, rule = unmarked_ends(maze)
            self.notes.append(msg("no ends are marked, so they are {rule}", rule=rule))
            starts, goals = [first], [last]
        start = self._start(maze, starts, goals) if start is None else maze.start
        goal = self._goal(maze, start, goals) if goal is None else maze.goal
        maze = replace(maze, start=start, goal=goal)
        for cell in {maze.start, maze.goal}:
            if not maze.is_open(cell):
                self.notes.append(msg("the end at {cell} is a wall", cell=cell))
        return maze

    def _with_named(self, maze: Maze) -> Maze:
        for name, cell in (("start", self.request.start), ("goal", self.request.goal)):
            if cell is not None:
                check_cell(name, cell, maze.rows, maze.cols)
        try:
            return with_named_ends(maze, self.request.start, self.request.goal)
        except MazeError as on_wall:
            if (doubt := self.wall_doubt) is None:
                raise
            both = msg("{problem}: {why}", problem=message_of(on_wall), why=doubt.text)
            raise MazeError(both.with_aside(doubt.advice) if doubt.advice else both) from None

    def _in_file(self, maze: Maze) -> tuple[list[Cell], list[Cell]]:
        starts, goals = (_marks(self.table, self.roles, end) for end in ("start", "goal"))
        source: str = msg("the marks in the file")
        if ends := _coordinates(self.table, maze, (*starts, *goals)):
            self._check_coordinates(maze, ends, is_marked=ends[:2] == (*starts, *goals))
            stated, source = self.request.roles.values(), ends.source
            if ends.start and not (starts and "start" in stated):
                starts = [ends.start]
            if ends.goal and not (goals and "goal" in stated):
                goals = [ends.goal]
        elif not starts and not goals and self._is_contest(maze):
            centre = (maze.rows // 2 - 1, maze.rows // 2 + 1)
            starts, goals = [(maze.rows - 2, 1)], [(row, col) for row in centre for col in centre]
            source = msg("the micromouse rules: from the bottom left to the centre")
        elif len(goals) > 1 and not self.table.has_rooms and self.request.goal is None:
            several = msg("several cells are marked as the goal, and the nearest was taken")
            self.doubts.append(Doubt(several, "--goal"))
        if starts or goals:
            self.notes.append(msg("the ends come from {source}", source=source))
        return starts, goals

    def _check_coordinates(self, maze: Maze, ends: Ends, *, is_marked: bool) -> None:
        fitting = _fitting(self.table, maze)
        rivals = {each[:2] for each in fitting if each.is_usual or not ends.is_usual} - {ends[:2]}
        if not fitting and "wall" not in self.table.roles.values():
            doubt = msg(
                "the ends were read from {source}, which puts one on a wall", source=ends.source
            )
        elif fitting and not is_marked and (rivals or ends != self.table.ends[0]):
            doubt = msg("the ends were guessed from {source}", source=ends.source)
        else:
            return
        self.doubts.append(Doubt(doubt, about="ends"))

    def _is_contest(self, maze: Maze) -> bool:
        """Tell a micromouse maze: closed, of a contest's size, with one hall at its centre."""
        side, middle = maze.rows, maze.rows // 2
        is_exact = "wall" in self.table.roles.values() and not self.table.has_rooms
        if side != maze.cols or side not in _CONTEST_SIDES or is_exact:
            return False
        doors = [(middle - 1, middle), (middle + 1, middle), (middle, middle - 1)]
        posts = [(row, col) for row in range(0, side, 2) for col in range(0, side, 2)]
        is_closed = not any(maze.cells[at] for at in rim(side, side))
        has_hall = all(map(maze.is_open, [*doors, (middle, middle + 1)]))
        return is_closed and has_hall and set(filter(maze.is_open, posts)) <= {(middle, middle)}

    def _start(self, maze: Maze, starts: list[Cell], goals: list[Cell]) -> Cell:
        if len(starts) > 1:
            several = msg("several starts are marked, and {cell} was taken", cell=starts[0])
            self.doubts.append(Doubt(several, "--start"))
        return starts[0] if starts else self._missing(maze, goals[0], is_start=True)

    def _goal(self, maze: Maze, start: Cell, goals: list[Cell]) -> Cell:
        if len(goals) <= 1:
            return goals[0] if goals else self._missing(maze, start, is_start=False)
        costs = flat_distances(replace(maze, start=start))
        cost, goal = min((costs[row * maze.cols + col], (row, col)) for row, col in goals)
        if cost < inf:
            self.notes.append(msg("the goal is the nearest by route of {count}", count=len(goals)))
        return goal

    def _missing(self, maze: Maze, other: Cell, *, is_start: bool) -> Cell:
        """Choose one end where the file gives only the other."""
        if len(gaps := [cell for cell in openings(maze) if cell != other]) == 1:
            self.notes.append(msg("one end is not marked, so it is the opening in the border"))
            return gaps[0]
        first, last, _ = unmarked_ends(maze)
        usual, spare = (first, last) if is_start else (last, first)
        cell = spare if usual == other else usual
        if is_start:
            doubt = Doubt(msg("no start is marked, so {cell} was taken", cell=cell), "--start")
        else:
            doubt = Doubt(msg("no goal is marked, so {cell} was taken", cell=cell), "--goal")
        self.doubts.append(doubt)
        return cell
