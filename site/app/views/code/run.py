"""A recorded run on the board, with the program's variables at each line; and a race of solvers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import get_args

from app.frames import Frame, FrameRequest, Key, Progress
from app.views.code import outcomes
from app.views.code.layers import COLOURS, Drawn, Returned, walkers
from app.views.code.state import CodeReport, Outcome, VariableChoices, VariableRow
from app.workers.fitting import judge_of
from mazepy.checking.conventions import Loaded
from mazepy.checking.racing import Race
from mazepy.checking.tasks import Moves, Task, steps_from
from mazepy.checking.tracing import Run
from mazepy.checking.tracing.recorder import MAX_OUTPUT
from mazepy.checking.tracing.recording import RunInspector, Style, Variable
from mazepy.checking.untrusted import unreadable
from mazepy.drawing.layers import Layer, Picture, Search
from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze
from mazepy.meeting import meet
from mazepy.messages import msg, paragraph, plural
from mazepy.narration import route_length
from mazepy.rooms import AnyMaze, RoomMaze, check_blocks
from mazepy.search import SOLVERS, Route, flood, route_from, solve, way_to
from mazepy.search.replay import Replay, replay
from mazepy.timeline import VISITED, Timeline

_STYLES: tuple[str, ...] = get_args(Style)
MOST_ROWS = 60
MOST_CALLS = 30
_FIRST_ITEMS, _LAST_ITEMS, _MOST_ITEMS = 4, 2, 500
_LAST_OUTPUT = 10_000  # characters
_LONGEST_LINE = 120  # characters of source in a caption
_COLOUR_SAMPLES = 8  # steps


class Variables:
    """A run's calls, variables and output at any step.

    `placed` may move a variable's marks. Those of other `styles` are drawn only on request.
    """

    def __init__(
        self,
        inspector: RunInspector,
        source: str,
        placed: Callable[[Variable], Variable] = lambda variable: variable,
        styles: tuple[str, ...] = _STYLES,
    ) -> None:
        self._styles = styles
        self._inspector, self._lines, self._placed = inspector, source.split("\n"), placed
        self._colours: dict[str, int] = {}
        # Give the colours out now, so that they do not depend on how the run is scrubbed.
        for sample in range(1, _COLOUR_SAMPLES + 1):
            step = inspector.length * sample // _COLOUR_SAMPLES
            for variable in map(placed, inspector.variables(step)):
                if variable.style:
                    self._colour(variable.name)

    def at(
        self, step: int, choices: VariableChoices, outcome: Outcome, is_over: bool
    ) -> tuple[CodeReport, list[Variable]]:
        """Return what the controls show, and the variables that are to be drawn."""
        stack = [] if is_over else self._inspector.stack(step)
        depth = max(0, min(choices.depth, len(stack) - 1))
        variables = list(map(self._placed, self._inspector.variables(step, depth)[:MOST_ROWS]))
        rows = [self._row(each) for each in variables]
        rows = [
            row._replace(is_shown=(row.style in self._styles) != (row.name in choices.toggled))
            for row in rows
        ]
        report = CodeReport(
            outcome,
            stack[depth].line if stack else None,
            tuple(outcomes.call(each.function, each.line) for each in stack[:MOST_CALLS]),
            tuple(rows),
            self._output(self._inspector.length if is_over else step),
        )
        pairs = zip(variables, rows, strict=True)
        return report, [variable for variable, row in pairs if variable.style and row.is_shown]

    def layers(self, variables: list[Variable], has_texts: bool = False) -> list[Layer]:
        """The largest go lowest. With `has_texts`, numbers keep out of the middle of a cell."""
        earlier: Counter[str | None] = Counter({"numbers": int(has_texts)})
        layers = []
        for variable in variables:
            layers.append(Drawn(variable, self._colour(variable.name), earlier[variable.style]))
            earlier[variable.style] += 1
        return [*sorted(layers, key=lambda layer: -len(layer.variable.marks))]

    def line_in_words(self, step: int) -> str:
        if (line := self._inspector.line(step)) is None:
            return ""
        text = self._lines[line - 1].strip()[:_LONGEST_LINE] if 0 < line <= len(self._lines) else ""
        return msg("Step {step:,}, line {line}: {text}", step=step, line=line, text=text)

    def _colour(self, name: str) -> int:
        """Colours go round in the order in which the variables come onto the board."""
        return self._colours.setdefault(name, len(self._colours) % COLOURS)

    def _row(self, variable: Variable) -> VariableRow:
        row, function = self._plain_row(variable), variable.caller
        if not function:
            return row
        return row._replace(brief=msg("in {function}: {value}", function=function, value=row.brief))

    def _plain_row(self, variable: Variable) -> VariableRow:
        name, shape, items, style, *_ = variable
        if shape and not items and name in self._colours:
            style = "shade"  # a queue keeps its box while it is empty
        colour = self._colour(name) if style else 0
        if shape is None:
            return VariableRow(name, items[0].text, None, colour, style)
        size = msg("{shape} of {length:,}", shape=shape, length=len(items))
        texts = [item.text for item in items[:_MOST_ITEMS]] + ["…"] * (len(items) > _MOST_ITEMS)
        if len(items) <= _FIRST_ITEMS + _LAST_ITEMS:
            ends, whole = texts, ""
        else:
            last = [item.text for item in items[-_LAST_ITEMS:]]
            ends, whole = [*texts[:_FIRST_ITEMS], "…", *last], ", ".join(texts)
        brief = msg("{size}: {items}", size=size, items=", ".join(ends)) if items else size
        return VariableRow(name, brief, whole, colour, style)

    def _output(self, step: int) -> str:
        output = self._inspector.output(step)
        shown = output if len(output) <= _LAST_OUTPUT else f"…{output[-_LAST_OUTPUT:]}"
        if len(output) < MAX_OUTPUT:
            return shown
        return msg("{output}\n(The rest was not kept.)", output=shown)


@dataclass(frozen=True, eq=False)
class RunQuestion:
    """With `beside_right`, a second pane shows a right answer."""

    maze: AnyMaze
    source: str
    run: Run
    task: Task
    beside_right: bool

    @property
    def titles(self) -> tuple[str, ...]:
        return (msg("Your program"), msg("A right answer")) if self.beside_right else ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells) / 4  # one search; the rest was done in the sandbox

    def answer(self, progress: Callable[[Progress], None]) -> RunAnswer:
        return RunAnswer(self)


class RunAnswer:
    def __init__(self, question: RunQuestion) -> None:
        self._question, self._run = question, question.run
        self._maze = question.maze
        task = judge_of(self._run.loaded, question.task, self._maze).task
        self._kind, self._moves = task.kind, task.moves
        self._playback = RunInspector(self._run.recording, self._maze)
        self._variables = Variables(self._playback, question.source)
        self._outcome = outcomes.of_answer(
            self._run.loaded, question.task, self._maze, self._run.answer, self._run.trails
        )

    @property
    def item(self) -> AnyMaze | Route[AnyMaze]:
        if self._kind == "solve" and self._run.answer.path:
            with suppress(MazeError):  # such as a step that only its own task allows
                return route_from(self._maze, self._run.answer.path, "solve")
        return self._maze

    def frame(self, request: FrameRequest) -> Frame:
        playback, choices = self._playback, request.options or VariableChoices()
        step = playback.length if request.step is None else min(request.step, playback.length)
        is_over = step == playback.length
        report, drawn = self._variables.at(step, choices, self._outcome, is_over)
        drawn = [each for each in drawn if not is_over or each.style in self._styles_at_the_end]
        titles = self._question.titles
        layers = (*self._variables.layers(drawn), *self._result(step))
        pictures = [Picture(titles[0], layers, self._focus(drawn, step))]
        if self._question.beside_right:
            pictures.append(self._right_answer)
        headline, detail = self._outcome.headline, self._outcome.detail
        caption = self._caption(step)
        return Frame(headline, detail, caption, playback.length, tuple(pictures), report=report)

    @property
    def _styles_at_the_end(self) -> tuple[str, ...]:
        """Leave out what would only crowd the answer."""
        if self._run.answer.failure or self._kind != "solve":
            return _STYLES
        is_compared = self._question.beside_right and self._run.answer.path
        return () if is_compared else tuple(style for style in _STYLES if style != "marker")

    def _result(self, step: int) -> list[Layer]:
        if self._kind == "walk":
            return [walkers(self._maze, self._run.trails, self._playback.walked(step))]
        if step < self._playback.length:
            return []
        tone = self._outcome.tone
        is_wrong = tone == "wrong" or (tone == "plain" and self._question.beside_right)
        return [Returned(self._run.answer.path, "goal" if is_wrong else "route")]

    def _focus(self, variables: list[Variable], step: int) -> Cell | None:
        if trails := self._run.trails:
            walked = self._playback.walked(step)
            return next(iter(trails[0][walked:] if walked is not None else ()), None)
        markers = (each.marks[0].cell for each in variables if each.style == "marker")
        return next((divmod(cell, self._maze.cols) for cell in markers), None)

    @cached_property
    def _right_answer(self) -> Picture:
        maze, title = check_blocks(self._maze, "check"), self._question.titles[1]
        if self._kind == "meets":
            walk = meet(maze)
            trails = [] if walk.outcome == "blocked" else [list(walk.trail_a), list(walk.trail_b)]
            title = msg("They meet") if walk.outcome == "meet" else msg("They do not meet")
            return Picture(title, (walkers(maze, trails),))
        path = _best_route(self._moves, maze)
        return Picture(title if path else msg("The right answer: no route"), (Returned(path),))

    def _caption(self, step: int) -> str:
        playback = self._playback
        if step < playback.length or not playback.length:
            return self._variables.line_in_words(step)
        advice = msg("Play or step through it line by line.")
        if playback.recording.is_whole:
            ran = plural("It ran {count:,} line.", "It ran {count:,} lines.", playback.length)
            return paragraph(ran, advice)
        cut = plural(
            "Only the first {count:,} line was recorded.",
            "Only the first {count:,} lines were recorded.",
            playback.length,
        )
        return paragraph(cut, advice)


def _best_route(moves: Moves, maze: Maze) -> Sequence[Cell]:
    if moves in ("four", "diagonal"):
        return solve(maze).path
    if not maze.is_open(maze.start):
        return []
    return way_to(flood(maze.start, partial(steps_from, moves, maze)), maze.goal)


# A race

_LEGEND = (
    Key("frontier", msg("frontier")),
    Key("visited", msg("visited")),
    Key("route", msg("route")),
)


@dataclass(frozen=True, eq=False)
class RaceQuestion:
    maze: AnyMaze
    loaded: Loaded
    race: Race
    task: Task
    rivals: tuple[str, ...]

    @property
    def titles(self) -> tuple[str, ...]:
        return msg("Your solver"), *(SOLVERS[name].title for name in self.rivals)

    @property
    def work(self) -> float:
        return sum(SOLVERS[name].budget or len(self.maze.cells) for name in self.rivals)

    def answer(self, progress: Callable[[Progress], None]) -> RaceAnswer:
        return RaceAnswer(self)


class RaceAnswer:
    def __init__(self, question: RaceQuestion) -> None:
        maze, race = question.maze, question.race
        if not all(0 <= at < len(maze.cells) for at in race.visits):
            raise unreadable()
        self.item, self._race, self._titles = maze, race, question.titles
        self._outcome = outcomes.of_answer(question.loaded, question.task, maze, race.answer, [])
        self._moves = judge_of(question.loaded, question.task, maze).task.moves
        self._timeline = Timeline(len(maze.cells))
        for at in race.visits:
            self._timeline.begin_step(at)
            self._timeline.mark(at, VISITED)
        self._replays = [replay(maze, name) for name in question.rivals]
        self._length = max(len(race.visits), *(each.length for each in self._replays))
        routes = [each.route for each in self._replays]
        work = [f"{race.explored:,}" if race.explored else "?"]
        work += [f"{route.explored:,}" for route in routes]
        results = [self._outcome.headline, *map(route_length, routes)]
        explored = msg("Rooms explored") if isinstance(maze, RoomMaze) else msg("Cells explored")
        heading = msg("Solver"), explored, msg("Result")
        self._scores = heading, *zip(self._titles, work, results, strict=True)

    def frame(self, request: FrameRequest) -> Frame:
        step = self._length if request.step is None else min(request.step, self._length)
        rivals = zip(self._titles[1:], self._replays, strict=True)
        pictures = self._own(step), *(self._rival(title, each, step) for title, each in rivals)
        caption: str = msg("Step {step:,}.", step=step)
        if self._moves in ("eight", "right-down"):
            caption = paragraph(caption, msg("The other solvers make the usual four moves."))
        if not self._race.explored:
            caption = msg("No search was found in your solver’s variables.")
        report = CodeReport(self._outcome, scores=self._scores)
        headline, detail = self._outcome.headline, self._outcome.detail
        return Frame(headline, detail, caption, self._length, pictures, _LEGEND, report)

    def _own(self, step: int) -> Picture:
        marks, at = bytes(self._timeline.seek(step)), self._timeline.head(step)
        if step >= len(self._race.visits):
            colour = "goal" if self._outcome.tone == "wrong" else "route"
            route = Returned(self._race.answer.path, colour)
            return Picture(self._titles[0], (Search(marks), route))
        head = None if at is None else divmod(at, self.item.cols)
        return Picture(self._titles[0], (Search(marks, head=head),), head)

    def _rival(self, title: str, rival: Replay, step: int) -> Picture:
        frame = rival.frame(min(step, rival.length))
        is_working = frame.head is not None and step < rival.length
        head = divmod(frame.head or 0, self.item.cols) if is_working else None
        return Picture(title, (Search(frame.marks, head=head),), head)
