"""A recorded run on the board: the program's own variables at each line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from app.frames import Frame, FrameRequest, Progress
from app.views.code import outcomes
from app.views.code.layers import COLOURS, Drawn, Returned, walkers
from app.views.code.state import Report, Row, Showing
from app.workers.fitting import judge_of
from mazepy.checking.tasks import Moves, Task, steps_from
from mazepy.checking.tracing import Run
from mazepy.checking.tracing.recorder import MAX_OUTPUT
from mazepy.checking.tracing.recording import RunInspector, Style, Variable
from mazepy.drawing.layers import Layer, Picture
from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze
from mazepy.meeting import meet
from mazepy.messages import msg, paragraph, plural
from mazepy.search import Route, route_from, solve

_STYLES: tuple[str, ...] = get_args(Style)
MOST_ROWS = 60
MOST_CALLS = 30
_FIRST_ITEMS, _LAST_ITEMS, _MOST_ITEMS = 4, 2, 500
_LAST_OUTPUT = 10_000  # characters


@dataclass(frozen=True, eq=False)
class RunQuestion:
    """With `beside_right`, a second pane shows a right answer."""

    maze: Maze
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
        self._lines = question.source.split("\n")
        self._outcome = outcomes.of_answer(
            self._run.loaded, question.task, self._maze, self._run.answer, self._run.trails
        )
        self._colours: dict[str, int] = {}
        # Give the colours out now, so that they do not depend on how the run is scrubbed.
        for eighth in range(1, 9):
            for variable in self._playback.variables(self._playback.length * eighth // 8):
                if variable.style:
                    self._colour(variable.name)

    @property
    def item(self) -> Maze | Route:
        if self._kind == "solve" and self._run.answer.path:
            with suppress(MazeError):  # such as a step that only its own task allows
                return route_from(self._maze, self._run.answer.path, "solve")
        return self._maze

    def frame(self, request: FrameRequest) -> Frame:
        playback, showing = self._playback, request.options or Showing()
        step = playback.length if request.step is None else min(request.step, playback.length)
        stack = playback.stack(step) if step < playback.length else []
        depth = max(0, min(showing.depth, len(stack) - 1))
        variables = playback.variables(step, depth)[:MOST_ROWS]
        styles = _STYLES if step < playback.length else self._styles_at_the_end
        drawn = [each for each in variables if each.style in styles]
        drawn = [each for each in drawn if each.name not in showing.hidden]
        report = Report(
            self._outcome,
            stack[depth].line if stack else None,
            tuple(outcomes.call(each.function, each.line) for each in stack[:MOST_CALLS]),
            tuple(map(self._row, variables)),
            self._output(step),
        )
        titles = self._question.titles
        layers = (*self._layers(drawn), *self._result(step))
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

    def _colour(self, name: str) -> int:
        """Colours go round in the order in which the variables come onto the board."""
        return self._colours.setdefault(name, len(self._colours) % COLOURS)

    def _row(self, variable: Variable) -> Row:
        row, function = self._plain_row(variable), variable.caller
        if not function:
            return row
        return row._replace(brief=msg("in {function}: {value}", function=function, value=row.brief))

    def _plain_row(self, variable: Variable) -> Row:
        name, shape, items, style, *_ = variable
        if shape and not items and name in self._colours:
            style = "shade"  # a queue keeps its box while it is empty
        colour = self._colour(name) if style else 0
        if shape is None:
            return Row(name, items[0].text, None, colour, style)
        size = msg("{shape} of {length:,}", shape=shape, length=len(items))
        texts = [item.text for item in items[:_MOST_ITEMS]] + ["…"] * (len(items) > _MOST_ITEMS)
        if len(items) <= _FIRST_ITEMS + _LAST_ITEMS:
            ends, whole = texts, ""
        else:
            last = [item.text for item in items[-_LAST_ITEMS:]]
            ends, whole = [*texts[:_FIRST_ITEMS], "…", *last], ", ".join(texts)
        brief = msg("{size}: {items}", size=size, items=", ".join(ends)) if items else size
        return Row(name, brief, whole, colour, style)

    def _layers(self, variables: list[Variable]) -> list[Layer]:
        """The largest go lowest, so that a frontier shows over the cells that were visited."""
        earlier: Counter[str | None] = Counter()
        layers = []
        for variable in variables:
            layers.append(Drawn(variable, self._colour(variable.name), earlier[variable.style]))
            earlier[variable.style] += 1
        return [*sorted(layers, key=lambda layer: -len(layer.variable.marks))]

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
        maze, title = self._maze, self._question.titles[1]
        if self._kind == "meets":
            walk = meet(maze)
            trails = [] if walk.outcome == "blocked" else [list(walk.trail_a), list(walk.trail_b)]
            title = msg("They meet") if walk.outcome == "meet" else msg("They do not meet")
            return Picture(title, (walkers(maze, trails),))
        path = _best_route(self._moves, maze)
        return Picture(title if path else msg("The right answer: no route"), (Returned(path),))

    def _output(self, step: int) -> str:
        output = self._playback.output(step)
        shown = output if len(output) <= _LAST_OUTPUT else f"…{output[-_LAST_OUTPUT:]}"
        if len(output) < MAX_OUTPUT:
            return shown
        return msg("{output}\n(The rest was not kept.)", output=shown)

    def _caption(self, step: int) -> str:
        playback = self._playback
        if (line := playback.line(step)) is not None:
            text = self._lines[line - 1].strip()[:120] if 0 < line <= len(self._lines) else ""
            return msg("Step {step:,}, line {line}: {text}", step=step, line=line, text=text)
        if not playback.length:
            return ""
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
    came_from: dict[Cell, Cell | None] = {maze.start: None}
    queue = [maze.start] if maze.is_open(maze.start) else []
    for cell in queue:
        reached = [each for each in steps_from(moves, maze, cell) if each not in came_from]
        came_from |= dict.fromkeys(reached, cell)
        queue += reached
    route = [maze.goal] if maze.goal in queue else []
    while route and (earlier := came_from[route[-1]]):
        route.append(earlier)
    return route[::-1]
