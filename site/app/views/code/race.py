"""The user's solver beside built-in ones, a cell at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from app.frames import Frame, FrameRequest, Key, Progress
from app.views.code import outcomes
from app.views.code.layers import Returned
from app.views.code.state import Report
from app.workers.fitting import judge_of
from mazepy.checking.conventions import Loaded
from mazepy.checking.racing import Race
from mazepy.checking.tasks import Task
from mazepy.checking.untrusted import unreadable
from mazepy.drawing.layers import Picture, Search
from mazepy.maze import Maze
from mazepy.messages import msg, paragraph
from mazepy.narration import route_length
from mazepy.search import SOLVERS
from mazepy.search.replay import Replay, replay
from mazepy.timeline import VISITED

_LEGEND = (
    Key("frontier", msg("frontier")),
    Key("visited", msg("visited")),
    Key("route", msg("route")),
)


@dataclass(frozen=True, eq=False)
class RaceQuestion:
    maze: Maze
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
        self._replays = [replay(maze, name) for name in question.rivals]
        self._length = max(len(race.visits), *(each.length for each in self._replays))
        routes = [each.route for each in self._replays]
        work = [f"{race.explored:,}" if race.explored else "?"]
        work += [f"{route.explored:,}" for route in routes]
        results = [self._outcome.headline, *map(route_length, routes)]
        self._scores = tuple(zip(self._titles, work, results, strict=True))

    def frame(self, request: FrameRequest) -> Frame:
        step = self._length if request.step is None else min(request.step, self._length)
        rivals = zip(self._titles[1:], self._replays, strict=True)
        pictures = self._own(step), *(self._rival(title, each, step) for title, each in rivals)
        caption: str = msg("Step {step:,}.", step=step)
        if self._moves in ("eight", "right-down"):
            caption = paragraph(caption, msg("The other solvers make the usual four moves."))
        if not self._race.explored:
            caption = msg("No search was found in your solver’s variables.")
        report = Report(self._outcome, scores=self._scores)
        headline, detail = self._outcome.headline, self._outcome.detail
        return Frame(headline, detail, caption, self._length, pictures, _LEGEND, report)

    def _own(self, step: int) -> Picture:
        marks, visits = bytearray(len(self.item.cells)), self._race.visits[:step]
        for at in visits:
            marks[at] = VISITED
        if step >= len(self._race.visits):
            colour = "goal" if self._outcome.tone == "wrong" else "route"
            route = Returned(self._race.answer.path, colour)
            return Picture(self._titles[0], (Search(bytes(marks)), route))
        head = divmod(visits[-1], self.item.cols) if visits else None
        return Picture(self._titles[0], (Search(bytes(marks), head=head),), head)

    def _rival(self, title: str, rival: Replay, step: int) -> Picture:
        frame = rival.frame(min(step, rival.length))
        is_working = frame.head is not None and step < rival.length
        head = divmod(frame.head or 0, self.item.cols) if is_working else None
        return Picture(title, (Search(frame.marks, head=head),), head)
