"""Decides, once a run is over, which numbers in each variable are a cell, and how to read them.

A search grows over the floor from one of the maze's ends, each cell next to an earlier one. Each
part of a variable's values is tried with each kind of axes, and the one that grows best is taken.
A variable that holds too few cells for this is read as the others are, if it then is on the floor.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from mazepy.checking.tracing.items import EXACT_INDEX, INDEX, PAIR, Numbers, Value
from mazepy.checking.tracing.recording import NO_CELL, UNBOUND, Call, Item
from mazepy.maze import DIRECTIONS, WALL, Cell
from mazepy.rooms import AnyMaze, RoomMaze

_STRAYS_A_CELL = 0.1  # a stray is far from all earlier cells, as when a variable is reused
_FIRST_STRAYS = 4  # that are allowed on top of that share while a search begins
_WALLS_A_CELL = 3  # that a search may look at
_SHARE_OF_A_COUNTER = 0.75  # of its new values, that are one more than the last
_SHORTEST_SCAN = 7  # cells
_INDEXES = INDEX, EXACT_INDEX
_ENOUGH_CELLS = 8  # that a variable must hold, or half of the search if that is less
_COST_OF_A_WALL = 2  # in cells
_FEWEST_CELLS = 3
_NEARLY_ALL = 0.9
_MOST_SYMBOLS = 4  # in a copy of the maze: wall, floor, start and goal
_SAMPLE = 50  # entries, to tell whether they point at their neighbours

Splices = list[list[int]]
Sighting = tuple[int, Numbers]  # a step, and what was held at it


class Axes(NamedTuple):
    """How numbers name a cell. With a `width`, one number counts cells row by row."""

    is_swapped: bool = False  # (x, y)
    first: int = 0  # the number of the first row and column: 1 if one-based or padded
    width: int = 0

    def cell(self, numbers: Numbers) -> Cell:
        row, col = divmod(numbers[0], self.width) if self.width else numbers
        row, col = row - self.first, col - self.first
        return (col, row) if self.is_swapped else (row, col)


class Growth(NamedTuple):
    """`cells` has the step at which each was first held."""

    cells: dict[Cell, int]
    walls: int
    begins_at_an_end: bool


def _all_axes(maze: AnyMaze, count: int) -> list[Axes]:
    """Return the ways to read `count` numbers, the most usual first."""
    if isinstance(maze, RoomMaze):  # only our own form takes one
        return [Axes(width=0 if count == 2 else maze.cols)]
    if count == 2:
        return [Axes(is_swapped, first) for first in (0, 1) for is_swapped in (False, True)]
    paddings = (0, 0), (0, 1), (1, 1), (1, 2)  # the second is text with line ends
    return [Axes(False, first, maze.cols + extra) for first, extra in paddings]


def _growth(maze: AnyMaze, axes: Axes, first_held: dict[Numbers, int]) -> Growth | None:
    """Follow the numbers as a search, or return None if they are not one."""
    rows, cols, floor = maze.rows, maze.cols, maze.cells
    ends = maze.start, maze.goal
    reached, walls, strays = set(ends), 0, 0
    cells: dict[Cell, int] = {}
    for numbers, step in first_held.items():
        row, col = cell = axes.cell(numbers)
        if cell not in reached and reached.isdisjoint(_around(maze, cell)):
            strays += 1
            if strays > _FIRST_STRAYS + _STRAYS_A_CELL * len(cells):
                return None
        elif 0 <= row < rows and 0 <= col < cols and floor[row * cols + col]:
            reached.add(cell)
            cells[cell] = step
        elif row < 0 or col < 0:  # Python allows such an index, so a faulty search goes on there
            reached.add(cell)
        else:
            walls += 1
    if strays > _STRAYS_A_CELL * len(cells) or walls > _WALLS_A_CELL * len(cells):
        return None
    if len(cells) < _FEWEST_CELLS:
        return None
    return Growth(cells, walls + strays, axes.cell(next(iter(first_held))) in ends)


def _around(maze: AnyMaze, cell: Cell) -> Iterable[Cell]:
    if isinstance(maze, RoomMaze):
        return maze.tiling.around(cell) if cell in maze.tiling else ()
    return ((cell[0] + down, cell[1] + across) for down, across in DIRECTIONS)


def is_walk(cells: Iterable[Numbers]) -> bool:
    return all(abs(a[0] - b[0]) <= 1 >= abs(a[1] - b[1]) for a, b in pairwise(cells))


def _could_be_cells(maze: AnyMaze, held: Sequence[Numbers]) -> bool:
    """Rule out numbers that look like a search in any maze: moves, counters, a lone coordinate."""
    if len(held[0]) == 2:
        are_steps = all(abs(row) <= 1 >= abs(col) for row, col in held)
        has_an_end = maze.start in held or maze.goal in held
        return not are_steps or (has_an_end and min(map(min, held)) >= 0)
    gaps = [after[0] - before[0] for before, after in pairwise(held)]
    is_counter = len(set(gaps)) <= 1 or gaps.count(1) >= _SHARE_OF_A_COUNTER * len(gaps)
    is_counter = is_counter or (min(gaps) > 0 and len(held) >= _floor_count(maze))
    return not is_counter and max(held)[0] - min(held)[0] > max(maze.rows, maze.cols) + 1


def _floor_count(maze: AnyMaze) -> int:
    return len(maze.cells) - maze.cells.count(WALL)


def _scans(maze: AnyMaze, sightings: Sequence[Sighting]) -> Iterator[range]:
    """Yield the steps during which two numbers go through the grid, or its floor, line by line."""
    floor, (short, long) = _floor_count(maze), sorted((maze.rows, maze.cols))
    for way in 1, -1:
        for run in _rising(sorted((step, numbers[::way]) for step, numbers in sightings)):
            held = [numbers for _, numbers in run]
            if is_walk(held) or max(map(max, held)) > long + 1:
                continue
            # A scan that looks for the start or the goal may stop before the end.
            ends = [(a, b) for a, b in pairwise(held) if b != (a[0], a[1] + 1)]
            has_whole_lines = all(
                a[1] >= short - 2 and b == (a[0] + 1, held[0][1]) for a, b in ends
            )
            if len(held) >= floor or (has_whole_lines and held[0][1] <= 1):
                yield range(run[0][0], run[-1][0] + 1)


def _rising(sightings: list[Sighting]) -> Iterator[list[Sighting]]:
    run: list[Sighting] = []
    for sighting in sightings:
        if run and sighting[1] < run[-1][1]:
            if len(run) >= _SHORTEST_SCAN:
                yield run
            run = []
        if not run or sighting[1] != run[-1][1]:
            run.append(sighting)
    if len(run) >= _SHORTEST_SCAN:
        yield run


class CellReading(NamedTuple):
    part: str
    axes: Axes

    def cell(self, value: Value) -> Cell | None:
        for part, numbers in value.parts:
            if part == self.part and len(numbers) == (1 if self.axes.width else 2):
                return self.axes.cell(numbers)
        return None


@dataclass(eq=False)
class Holder:
    """A variable, over all calls of its function. With no function, the containers of one name."""

    function: str
    name: str
    held: list[tuple[int, int]] = field(default_factory=list)  # steps, and the values' numbers
    parts: dict[str, dict[Numbers, int]] = field(default_factory=dict)  # first steps, outside scans
    reading: CellReading | None = None
    growth: Growth | None = None  # None if it is read only as the others are

    @property
    def is_container(self) -> bool:
        return not self.function

    @property
    def is_two_variables(self) -> bool:
        return "," in self.name


class _Guess(NamedTuple):
    holder: Holder
    reading: CellReading
    growth: Growth

    @property
    def merit(self) -> tuple[bool, bool, int]:
        cells, walls, begins_at_an_end = self.growth
        return begins_at_an_end, self.holder.is_container, len(cells) - _COST_OF_A_WALL * walls


class Placing:
    """`containers` has the first name and the splices of each."""

    def __init__(
        self,
        maze: AnyMaze,
        values: list[Value],
        calls: list[Call],
        containers: list[tuple[str, Splices]],
        looks_for_scans: bool = True,
    ) -> None:
        self._maze, self._values, self._calls, self._containers = maze, values, calls, containers
        self._holders: dict[tuple[str, str], Holder] = {}
        self._scanning: set[int] = set()  # steps
        self.most_scans = 0  # of the whole grid, by one variable
        self.stored: dict[Cell, int] = {}  # the step at which a container first had each
        self._usual = Axes()
        self._gather()
        self.holders = list(self._holders.values())
        if looks_for_scans:
            self._set_scans_aside()
        self._find_parts()
        self._read_by_growth()
        self._read_as_the_others()

    def placed(self) -> tuple[list[Call], list[Item], list[Splices]]:
        """Return the calls, items and containers of a recording."""
        numbers = {Item(""): UNBOUND}
        placers = {holder: cache(self._placer(holder, numbers)) for holder in self.holders}
        calls = []
        for call in self._calls:
            variables = {}
            for name, (steps, references) in call.variables.items():
                holder = self._holders[call.function, name]
                if holder.reading or not holder.is_two_variables:
                    place = placers[holder]
                    variables[name] = steps, [place(at) if at > 0 else at for at in references]
            calls.append(call._replace(variables=variables))
        containers = []
        for name, splices in self._containers:
            place = placers[self._of_container(name)]
            containers.append([[*splice[:4], *map(place, splice[4:])] for splice in splices])
        return calls, list(numbers), containers

    def _holder(self, function: str, name: str) -> Holder:
        return self._holders.setdefault((function, name), Holder(function, name))

    def _of_container(self, name: str) -> Holder:
        return self._holder("", name.rpartition(".")[2])

    def _gather(self) -> None:
        for call in self._calls:
            for name, bindings in call.variables.items():
                held = self._holder(call.function, name).held
                held += [each for each in zip(*bindings, strict=True) if each[1] > UNBOUND]
        first_steps: dict[Holder, dict[int, int]] = defaultdict(dict)
        for name, splices in self._containers:
            steps = first_steps[self._of_container(name)]
            for step, _, _, _, *numbers in splices:
                for number in numbers:
                    if steps.setdefault(number, step) > step:
                        steps[number] = step
        for holder, steps in first_steps.items():
            holder.held = [(step, number) for number, step in steps.items()]
        for holder in self._holders.values():
            holder.held.sort(key=lambda each: each[0])

    def _set_scans_aside(self) -> None:
        """While a program reads, copies or prints the grid, what it holds says nothing."""
        pairs = {
            number: numbers
            for number, value in enumerate(self._values)
            for part, numbers in value.parts[:1]
            if len(numbers) == 2 and (part in (PAIR, *_INDEXES) or part.startswith("."))
        }
        for holder in self.holders:
            sightings = [(step, pairs[number]) for step, number in holder.held if number in pairs]
            found = list(_scans(self._maze, sightings))
            self._scanning.update(*found)
            self.most_scans = max(self.most_scans, len(found))

    def _find_parts(self) -> None:
        """Note the parts of each holder's values that could be cells."""
        for holder in self.holders:
            first_steps: dict[int, int] = {}
            for step, number in holder.held:
                if step not in self._scanning:
                    first_steps.setdefault(number, step)
            parts: dict[tuple[str, int], dict[Numbers, int]] = defaultdict(dict)
            for number, step in first_steps.items():
                for part, numbers in self._values[number].parts:
                    parts[part, len(numbers)].setdefault(numbers, step)
            for (part, _), first_held in parts.items():
                if _could_be_cells(self._maze, list(first_held)):
                    holder.parts[part] = first_held

    def _read_by_growth(self) -> None:
        guesses = [
            _Guess(holder, CellReading(part, axes), grown)
            for holder in self.holders
            for part, first_held in holder.parts.items()
            for axes in _all_axes(self._maze, len(next(iter(first_held))))
            if (grown := _growth(self._maze, axes, first_held))
        ]
        if not guesses:
            return
        guesses.sort(key=lambda guess: guess.merit, reverse=True)
        readings = (guess.reading for guess in guesses if guess.reading.part not in _INDEXES)
        self._usual = next((each.axes for each in readings if not each.axes.width), Axes())
        # The best guess shows where the search went. The others are ranked by agreeing with it.
        best, searched = guesses[0].reading.axes, guesses[0].growth.cells.keys()
        guesses.sort(
            key=lambda guess: (
                not guess.holder.is_container,
                -len(searched & guess.growth.cells.keys()),
                guess.reading.axes != self._expected(guess.reading.part),
            )
        )
        taken: set[tuple[str, str]] = set()  # a variable has one reading, and one partner at most
        for holder, reading, grown in guesses:
            names = {(holder.function, name) for name in holder.name.split(", ")}
            # Among pairs, a single number is more often a cost than a cell.
            is_odd = reading.axes.width and not best.width
            least = len(searched) / 2 if is_odd else min(_ENOUGH_CELLS, len(searched) / 2)
            if (
                taken.isdisjoint(names)
                and len(grown.cells) >= least
                and (reading.axes.first == best.first or grown.begins_at_an_end)
                and (holder.is_container or self._keeps_pace(grown))
            ):
                holder.reading, holder.growth = reading, grown
                taken |= names
                for cell, step in grown.cells.items() if holder.is_container else ():
                    self.stored[cell] = min(step, self.stored.get(cell, step))

    def _keeps_pace(self, grown: Growth) -> bool:
        """A current cell stays near the cells stored so far. A distance to the goal does not."""
        if not self.stored or min(self.stored.values()) > max(grown.cells.values()):
            return True
        stored = self.stored | dict.fromkeys((self._maze.start, self._maze.goal), 0)
        near = sum(
            any(stored.get(each, inf) <= step for each in (cell, *_around(self._maze, cell)))
            for cell, step in grown.cells.items()
        )
        return near >= _NEARLY_ALL * len(grown.cells)

    def _expected(self, part: str) -> Axes:
        """A table is usually indexed by row first, whatever order the program's cells are in."""
        return self._usual._replace(is_swapped=False) if part in _INDEXES else self._usual

    def _read_as_the_others(self) -> None:
        known = {each.reading.part for each in self.holders if each.reading}
        ends = {
            (row + first, col + first)[::way]
            for row, col in (self._maze.start, self._maze.goal)
            for first in (0, self._usual.first)
            for way in (1, -1)
        }
        for holder in self.holders:
            if holder.reading or holder.is_two_variables:
                continue
            entries = (self._values[at] for _, at in holder.held if self._values[at].is_in_table)
            if any(entry.parts[0][0] == EXACT_INDEX for entry in entries):
                holder.reading = CellReading(EXACT_INDEX, Axes())
                continue
            for part, first_held in holder.parts.items():
                is_plain = part == INDEX or (part.endswith(PAIR) and "." not in part)
                if (is_plain or part in known) and len(next(iter(first_held))) == 2:
                    cells = list(map(self._expected(part).cell, first_held))
                    if known and len(cells) == 1 and first_held.keys() & ends:
                        break  # the board shows the ends already
                    is_right = (
                        self._is_inside if cells[0] == self._maze.start else self._maze.is_open
                    )
                    if sum(map(is_right, cells)) >= _NEARLY_ALL * len(cells):
                        holder.reading = CellReading(part, self._expected(part))
                        break

    def _is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._maze.rows and 0 <= cell[1] < self._maze.cols

    def _index(self, reading: CellReading | None, value: Value) -> int:
        cell = reading.cell(value) if reading else None
        return cell[0] * self._maze.cols + cell[1] if cell and self._is_inside(cell) else NO_CELL

    def _placer(self, holder: Holder, numbers: dict[Item, int]) -> Callable[[int], int]:
        """Return a function from the number of a value to that of its item in `numbers`."""
        values, reading = self._values, holder.reading
        owner = self._holders.get((holder.function, holder.name.rpartition(".")[0]))
        if not holder.is_container and owner and owner.reading:
            reading = None  # `node` is on the board, so `node.position` need not be
        entries = [(step, number) for step, number in holder.held if values[number].maps_to]
        copied = {number for step, number in entries if step in self._scanning}
        if len({values[number].label for number in copied}) > _MOST_SYMBOLS:
            copied = set()
        own = [values[number] for _, number in entries if number not in copied]
        arrows = self._arrows(reading, own[:_SAMPLE]) if reading else None
        is_table = bool(own) and own[0].is_in_table
        # A table that is given one value only, such as 1 for "seen", is shaded.
        has_labels = not arrows and not (is_table and len({each.label for each in own}) == 1)

        def place(number: int) -> int:
            value = values[number]
            cell = NO_CELL if number in copied else self._index(reading, value)
            if cell != NO_CELL:
                target = self._index(arrows, values[value.maps_to])
                item = Item(value.text, cell, value.label * has_labels, target)
            else:
                item = Item("" if value.is_in_table else value.text)
            return numbers.setdefault(item, len(numbers))

        return place

    def _arrows(self, keys: CellReading, entries: list[Value]) -> CellReading | None:
        """Find the reading by which the entries lead from a cell to one beside it."""
        votes: dict[CellReading, int] = defaultdict(int)
        voters = 0
        for entry in entries:
            if (cell := keys.cell(entry)) and cell != self._maze.start:
                voters += 1
                for part, numbers in self._values[entry.maps_to].parts:
                    for axes in _all_axes(self._maze, len(numbers)):
                        is_alike = (axes.first, axes.width) == (keys.axes.first, keys.axes.width)
                        if is_alike and axes.cell(numbers) in _around(self._maze, cell):
                            votes[CellReading(part, axes)] += 1
        best = max(votes, key=lambda each: (votes[each], each.axes == keys.axes), default=None)
        return best if best and votes[best] >= _NEARLY_ALL * voters else None
