"""A micromouse on the board: its maze, what it has drawn at each step, and a race of two."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import pi
from typing import NamedTuple, get_args

from app.frames import Frame, FrameRequest, Key, Progress
from app.views.code import outcomes
from app.views.code.run import Variables
from app.views.code.state import CodeReport, MouseMoment, VariableChoices
from mazepy.checking.mice import contest_maze
from mazepy.checking.mms import COLOURS, UNSOLVED_SCORE, Change
from mazepy.checking.python_mouse import MouseRun, open_rooms
from mazepy.checking.tracing.recording import NO_CELL, RunInspector, Style, Variable
from mazepy.checking.untrusted import unreadable
from mazepy.checking.walking import STEPS
from mazepy.drawing.geometry import move_to
from mazepy.drawing.layers import Picture, wall_stroke
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Badge, Labels, Path, Pixels, Shape
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg, paragraph, plural
from mazepy.rooms import AnyMaze, Point, Room, RoomMaze, as_rooms
from mazepy.rooms.contest import CONTEST_SIDE, arena, centre
from mazepy.timeline import Timeline

_PALETTE = (None, *(f"mouse-{number}" for number in range(len(COLOURS))))  # in the style sheet
_SMALLEST_TEXT = 13  # a room's side in CSS pixels, from which texts are shown
_LARGE_ROOM = 30  # CSS pixels; a text takes less of such a room
_TEXT_BYTES = 2  # of a text's number, in the timeline
_MOVES = ("move", "crash")
_KEYS = {
    "noted": Key("noted", msg("noted wall")),
    "unnoted": Key("unnoted", msg("wall not noted")),
    "wrong": Key("wrongly-noted", msg("noted, but not there")),
}


def in_rooms(maze: AnyMaze) -> RoomMaze:
    """Return a maze as a mouse has it, with the contest's start and goal."""
    if rooms := as_rooms(arena(maze)):
        return rooms
    raise MazeError(msg("a mouse needs a room in the bottom left corner, and one in the centre"))


def maze_for_a_mouse(board: AnyMaze, may_keep_size: bool) -> tuple[RoomMaze, str]:
    """Return the board's maze if it suits a mouse; or else another, and a note that says so."""
    try:
        rooms, own = in_rooms(board), board if isinstance(board, RoomMaze) else as_rooms(board)
    except MazeError:
        own = None
    if own:
        if own.start == rooms.start and own.goal in centre(own.rows, own.cols):
            return own, ""
        if may_keep_size or (own.rows, own.cols) == (CONTEST_SIDE, CONTEST_SIDE):
            return rooms, msg("The ends were moved: a mouse goes from bottom left to the centre.")
    return in_rooms(contest_maze(CONTEST_SIDE, 0)), msg("This contest maze was made for the mouse.")


class MouseLayer(NamedTuple):
    """A mouse, and all that it has drawn. Walls and places are cells of the arena."""

    colours: bytes  # by room
    texts: Mapping[int, str]  # by room
    noted: Sequence[Cell]
    unnoted: Sequence[Cell]
    wrong: Sequence[Cell]
    trail: str  # as path data
    place: Cell
    heading: int
    has_crashed: bool

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        yield Pixels(self.colours, _PALETTE)
        yield Path(self.trail, "mouse-trail", max(0.1, 2 * pane.pixel))
        yield wall_stroke(_walls(self.unnoted), pane)._replace(colour="unnoted")
        yield wall_stroke(_walls(self.noted), pane)._replace(colour="ink")
        yield Path(_walls(self.wrong), "problem", max(0.16, 3 * pane.pixel))
        if pane.cell >= _SMALLEST_TEXT * pane.ratio:
            yield Labels(self.texts, 0.48 if pane.cell < _LARGE_ROOM * pane.ratio else 0.36)
        radius, colour = max(0.24, 6 * pane.pixel), "problem" if self.has_crashed else "route"
        yield Badge(_point(self.place), radius, "", colour, self.heading * pi / 4 - pi / 2)

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        yield msg("{place} to the mouse", place=(cell[1], maze.rows - 1 - cell[0]))
        if text := self.texts.get(cell[0] * maze.cols + cell[1]):
            yield msg("text {text}", text=text)
        if cell == _room(self.place):
            yield msg("the mouse is here")


def _point(cell: Cell) -> Point:
    return cell[1] / 2, cell[0] / 2


def _room(cell: Cell) -> Room:
    return (cell[0] - 1) // 2, cell[1] // 2


def _walls(cells: Sequence[Cell]) -> str:
    return "".join([f"M{col // 2} {row // 2}{'v' if row % 2 else 'h'}1" for row, col in cells])


class _Replay:
    """A mouse's changes, on a timeline whose steps end at the given counts of changes.

    Its marks are the cells of the arena, with a wall or a colour, and then each room's text.
    """

    def __init__(self, maze: RoomMaze, changes: list[Change], shown: Sequence[int]) -> None:
        self.arena, self._maze, self._shown = arena(maze), maze, shown
        self.length = len(shown) - 1
        size, cols = len(self.arena.cells), self.arena.cols
        if not shown or not all(0 <= each.at < size for each in changes):
            raise unreadable()
        self._changes = changes
        self._acts = [at for at, each in enumerate(changes) if each.sort.islower()]
        self.moves = [at for at in self._acts if changes[at].sort in _MOVES]
        self._timeline = Timeline(size + _TEXT_BYTES * len(maze.cells))
        numbers = {"": 0}
        for step, (first, end) in enumerate(pairwise([0, *shown])):
            if step:
                self._timeline.begin_step(0)
            for change in changes[first:end]:
                self._record(change, numbers)
        self._texts = list(numbers)
        self.notes_walls = any(each.sort == "Wall" for each in changes)
        self._sides = [at for at in range(size) if sum(divmod(at, cols)) % 2]
        places = [self.arena.start, *(divmod(changes[at].at, cols) for at in self._acts)]
        self._trail = [
            "" if to == place or changes[at].sort == "reset" else _line(place, to)
            for at, (place, to) in zip(self._acts, pairwise(places), strict=True)
        ]

    def _record(self, change: Change, numbers: dict[str, int]) -> None:
        mark = self._timeline.mark
        if change.sort == "Wall":
            mark(change.at, bool(change.text))
        elif change.sort == "Color":
            mark(change.at, COLOURS.find(change.text) + 1 if change.text else 0)
        elif change.sort == "Text":
            row, col = _room(divmod(change.at, self.arena.cols))
            first = len(self.arena.cells) + _TEXT_BYTES * (row * self._maze.cols + col)
            is_full = len(numbers) == 256**_TEXT_BYTES
            number = numbers.setdefault(change.text, len(numbers)) if not is_full else 0
            for at, byte in enumerate(number.to_bytes(_TEXT_BYTES), first):
                mark(min(at, len(self._timeline.marks) - 1), byte)

    def moves_at(self, step: int) -> int:
        return bisect_left(self.moves, self._shown[step])

    def last_act(self, step: int) -> Change | None:
        count = bisect_left(self._acts, self._shown[step])
        return self._changes[self._acts[count - 1]] if count else None

    def rooms_visited(self, step: int) -> set[Room]:
        cells = (self._changes[at].at for at in self.moves[: self.moves_at(step)])
        return {self._maze.start, *(_room(divmod(at, self.arena.cols)) for at in cells)}

    def layer(self, step: int) -> MouseLayer:
        marks, (cells, cols) = self._timeline.seek(step), (self.arena.cells, self.arena.cols)
        rows = range(cols, len(cells) - cols, 2 * cols)
        colours = b"".join(marks[first + 1 : first + cols : 2] for first in rows)
        numbers = (
            int.from_bytes(marks[first : first + _TEXT_BYTES])
            for first in range(len(cells), len(marks), _TEXT_BYTES)
        )
        walls: dict[tuple[bool, bool], list[Cell]] = defaultdict(list)  # by noted, and by real
        for at in self._sides if self.notes_walls else ():
            row, col = divmod(at, cols)
            is_border = row in (0, self.arena.rows - 1) or col in (0, cols - 1)
            walls[bool(marks[at]) or is_border, not cells[at]].append((row, col))
        act = self.last_act(step)
        return MouseLayer(
            colours,
            {room: self._texts[number] for room, number in enumerate(numbers) if number},
            walls[True, True],
            walls[False, True],
            walls[True, False],
            "".join(dict.fromkeys(self._trail[: bisect_left(self._acts, self._shown[step])])),
            divmod(act.at, cols) if act else self.arena.start,
            act.heading % len(STEPS) if act else 0,
            act is not None and act.sort == "crash",
        )


def _line(cell: Cell, to: Cell) -> str:
    first, last = sorted(map(_point, (cell, to)))
    return f"{move_to(first)}L{last[0]} {last[1]}"


def _legend(*layers: MouseLayer) -> tuple[Key, ...]:
    return tuple(key for name, key in _KEYS.items() if any(getattr(each, name) for each in layers))


def _progress(replay: _Replay, step: int) -> str:
    moves, act = replay.moves_at(step), replay.last_act(step)
    made = plural("After {count:,} move.", "After {count:,} moves.", moves)
    if act is None or act.score == UNSOLVED_SCORE:
        return made
    return paragraph(made, msg("Its score is {score:g}.", score=act.score))


def step_after(run: MouseRun, moves: int) -> int:
    """Return the last step at which the mouse has made so many moves, and no more."""
    places = [at for at, each in enumerate(run.changes) if each.sort in _MOVES]
    end = places[moves] if moves < len(places) else len(run.changes)
    return max(bisect_right(run.shown, end) - 1, 0)


def step_of_fault(run: MouseRun) -> int | None:
    """Return the step that shows the first wall that it noted wrongly, or else its first crash."""
    trip = run.answer.trip
    incident = trip and (trip.wrong_wall or trip.crash)
    return step_after(run, incident.move) if incident else None


@dataclass(frozen=True, eq=False)
class MouseQuestion:
    maze: RoomMaze
    source: str
    run: MouseRun
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.run.changes)

    def answer(self, progress: Callable[[Progress], None]) -> MouseAnswer:
        return MouseAnswer(self)


class MouseAnswer:
    def __init__(self, question: MouseQuestion) -> None:
        self.item, self._run = question.maze, question.run
        self._replay = replay = _Replay(question.maze, self._run.changes, self._run.shown)
        self._outcome = outcomes.of_trip(self._run.answer, replay.arena)
        self._length, self._fault = replay.length, step_of_fault(self._run)
        self._inspector = RunInspector(self._run.log, open_rooms(replay.arena))
        placer = _VariablePlacer(question.maze, replay, self._inspector)
        # Shading would hide the mouse's own colours, so it then waits for its box to be ticked.
        has_drawn = any(each.sort in ("Color", "Text") for each in self._run.changes)
        styles = ("marker",) if has_drawn else get_args(Style)
        self._variables = Variables(self._inspector, question.source, placer.placed, styles)

    def frame(self, request: FrameRequest) -> Frame:
        run, choices = self._run, request.options or VariableChoices()
        step = self._length if request.step is None else min(request.step, self._length)
        layer, is_line = self._replay.layer(step), step in range(*run.lines)
        report, drawn = CodeReport(self._outcome), list[Variable]()
        if step < self._inspector.length:
            is_over = step == self._length
            report, drawn = self._variables.at(step, choices, self._outcome, is_over)
        moves = None if request.step is None else self._replay.moves_at(step)
        moment = MouseMoment(moves, is_line, run.lines[0] < run.lines[1], self._fault)
        variables = self._variables.layers(drawn, has_texts=bool(layer.texts))
        picture = Picture("", (layer, *variables), _room(layer.place))
        caption = _progress(self._replay, step)
        if request.step is None:
            caption = paragraph(caption, msg("Play it, or step through it move by move."))
        elif is_line:
            caption = paragraph(caption, self._variables.line_in_words(step))
        headline, detail = self._outcome.headline, self._outcome.detail
        report = report._replace(mouse=moment)
        return Frame(headline, detail, caption, self._length, (picture,), _legend(layer), report)


class _VariablePlacer:
    """Finds which way round a mouse's variables have the maze, and draws none that it cannot tell.

    A mouse may write (x, y) or (y, x), and count rows from the top or the bottom. A variable is
    the right way round if its rooms are where the mouse has been, or if its numbers jump only
    where there is a wall.
    """

    _SAMPLES = 16  # steps
    _SMALL_NUMBERS = 4  # a pair of smaller numbers is more often a turn or a heading
    _MOST_MISFITS = 0.2  # of the facts
    _CLEARLY_WORSE = 3  # times as many misfits

    def __init__(self, maze: RoomMaze, replay: _Replay, inspector: RunInspector) -> None:
        self._maze = maze
        pairs = [divmod(at, maze.rows) for at in range(len(maze.cells))]
        top = maze.rows - 1
        self._ways = [
            [(top - y, x) for x, y in pairs],
            [(top - x, y) for x, y in pairs],
            [(y, x) for x, y in pairs],
            [(x, y) for x, y in pairs],
        ]
        evidence: dict[tuple[str, str], Counter[int | None]] = defaultdict(Counter)
        tables, reaches = set(), Counter[str]()
        for sample in range(1, self._SAMPLES + 1) if inspector.length else ():
            step = (inspector.length - 1) * sample // self._SAMPLES
            visited = replay.rooms_visited(min(step, replay.length))
            near = {each for room in visited for each in (room, *maze.tiling.around(room))}
            for variable in inspector.variables(step):
                tables |= {variable.name} if variable.shape == "matrix" else set()
                far = (max(pairs[item.cell]) >= self._SMALL_NUMBERS for item in variable.marks)
                reaches.update({variable.name: sum(far)} if variable.marks else {})
                evidence["jumps", variable.name].update(self._fits_of_jumps(variable))
                for test, rooms in (("near", near), ("visited", visited)):
                    evidence[test, variable.name].update(self._fits_of_rooms(variable, rooms))
        self._chosen: dict[str, int] = {}
        for (_, name), facts in sorted(evidence.items()):  # so jumps come first
            if (way := self._winner(facts)) is not None:
                self._chosen.setdefault(name, way)
        self._not_rooms = {
            name for name, count in reaches.items() if not count
        } - self._chosen.keys()
        usual = {way for name, way in self._chosen.items() if name not in tables}
        self._usual = usual.pop() if len(usual) == 1 else None

    def _fits_of_rooms(self, variable: Variable, expected: set[Room]) -> Iterator[int | None]:
        """Yield None for each of its rooms, and each way by which that is an expected one."""
        for item in variable.marks:
            yield None
            yield from (way for way, rooms in enumerate(self._ways) if rooms[item.cell] in expected)

    def _fits_of_jumps(self, variable: Variable) -> Iterator[int | None]:
        """Yield None for each two neighbours whose numbers jump, and each way that has a wall."""
        numbers = {item.cell: int(item.label) for item in variable.marks if item.label.isdecimal()}
        rows = self._maze.rows
        for at, number in numbers.items():
            for other in (at + rows, at + 1) if (at + 1) % rows else (at + rows,):
                if abs(numbers.get(other, number) - number) > 1:
                    yield None
                    for way, rooms in enumerate(self._ways):
                        if rooms[other] not in self._maze.neighbors(rooms[at]):
                            yield way

    def _winner(self, fits: Counter[int | None]) -> int | None:
        """`fits[None]` is the number of facts, and each way has the number that fit it."""
        best, second, *_ = sorted(range(len(self._ways)), key=lambda way: -fits[way])
        misfits, next_misfits = fits[None] - fits[best], fits[None] - fits[second]
        is_clear = next_misfits >= self._CLEARLY_WORSE * (misfits + 1)
        return best if is_clear and misfits <= self._MOST_MISFITS * fits[None] else None

    def placed(self, variable: Variable) -> Variable:
        way = self._chosen.get(variable.name, None if variable.shape == "matrix" else self._usual)
        covers_all = variable.style == "shade" and len(variable.marks) == len(self._maze.cells)
        if way is None or covers_all or variable.name in self._not_rooms:
            return variable._replace(style=None, marks=[])
        tiling, rooms = self._maze.tiling, self._ways[way]

        def place(at: int) -> int:
            return tiling.place(rooms[at]) if at != NO_CELL and rooms[at] in tiling else NO_CELL

        marks = (
            item._replace(cell=place(item.cell), target=place(item.target))
            for item in variable.marks
        )
        kept = [item for item in marks if item.cell != NO_CELL]
        return variable._replace(marks=kept, style=variable.style if kept else None)


@dataclass(frozen=True, eq=False)
class MouseRaceQuestion:
    maze: RoomMaze
    runs: tuple[MouseRun, ...]
    titles: tuple[str, ...]

    @property
    def work(self) -> float:
        return sum(len(run.changes) for run in self.runs)

    def answer(self, progress: Callable[[Progress], None]) -> MouseRaceAnswer:
        return MouseRaceAnswer(self)


class MouseRaceAnswer:
    """At each step, each mouse makes one move."""

    def __init__(self, question: MouseRaceQuestion) -> None:
        self.item, self._titles = question.maze, question.titles
        self._replays = [_Replay(self.item, run.changes, run.shown) for run in question.runs]
        answers = [run.answer for run in question.runs]
        lengths = [replay.length for replay in self._replays]
        of_arrivers = [each for each, answer in zip(lengths, answers, strict=True) if answer.yes]
        self._length = max(of_arrivers or lengths)  # a lost mouse makes thousands of moves
        self._report = outcomes.of_mouse_race(self._titles, answers)

    def frame(self, request: FrameRequest) -> Frame:
        step = self._length if request.step is None else min(request.step, self._length)
        layers = [replay.layer(min(step, replay.length)) for replay in self._replays]
        pictures = tuple(
            Picture(title, (layer,), _room(layer.place))
            for title, layer in zip(self._titles, layers, strict=True)
        )
        _, headline, detail, *_ = self._report.outcome
        caption = plural("After {count:,} move.", "After {count:,} moves.", step)
        legend = _legend(*layers)
        return Frame(headline, detail, caption, self._length, pictures, legend, self._report)
