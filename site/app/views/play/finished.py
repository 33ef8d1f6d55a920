"""The board at the goal: the player's route beside a best one, and a race against a solver."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isclose

from app.frames import Frame, FrameRequest, Key, Progress
from app.views.play import wording
from app.views.play.course import Course, cells_along, steps_along
from app.views.play.layers import Line, Token
from mazepy.drawing.layers import Picture, Search
from mazepy.maze import Maze, is_plain
from mazepy.messages import msg, paragraph, plural
from mazepy.search import SOLVERS, route_cells, solve
from mazepy.search.replay import Replay, replay

MOST_CELLS_TO_RACE = 4_200_000  # a solver's trace takes up to 100 bytes a cell


@dataclass(frozen=True)
class FinishedQuestion:
    maze: Maze
    steps: str
    seconds: int
    hints: int
    opponent: str
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> FinishedAnswer:
        return FinishedAnswer(self)


class FinishedAnswer:
    """In each step of the race, the player enters one cell and the solver explores one."""

    def __init__(self, game: FinishedQuestion) -> None:
        self._game, self._maze, self._course = game, game.maze, Course(game.maze)
        self._cells = cells_along(game.maze.start, game.steps)
        self._solver = SOLVERS[game.opponent].title
        self._can_race = len(game.maze.cells) <= MOST_CELLS_TO_RACE
        self.item = solve(game.maze)

    def frame(self, request: FrameRequest) -> Frame:
        length = max(len(self._game.steps), self._search.length) if self._can_race else 0
        yours = Key("player", msg("your route"))
        if request.step is None or not length:
            best = msg("shortest route") if is_plain(self._maze) else msg("cheapest route")
            picture, caption = self._routes(), self._invitation()
            legend = (yours, Key("best", best))
        else:
            step = min(request.step, length)
            picture, caption = self._race(step), self._standing(step)
            legend = (yours, Key("visited", self._solver))
        return Frame(*self._verdict, caption, length, (picture,), legend)

    @cached_property
    def _search(self) -> Replay:
        return replay(self._maze, self._game.opponent)

    def _routes(self) -> Picture:
        start = self._maze.start
        best = Line(start, steps_along(route_cells(self.item)), "route", side=1, is_dotted=True)
        return Picture(layers=(Line(start, self._game.steps, "player", side=-1), best))

    def _race(self, step: int) -> Picture:
        frame = self._search.frame(min(step, self._search.length))
        head = None if frame.head is None else divmod(frame.head, self._maze.cols)
        trail = Line(self._maze.start, self._game.steps[:step], "player", side=-1)
        here = self._cells[min(step, len(self._game.steps))]
        return Picture(layers=(Search(frame.marks, head=head), trail, Token(here)), focus=here)

    @cached_property
    def _verdict(self) -> tuple[str, str]:
        game, course, goal = self._game, self._course, self._maze.goal
        cost, best_cost = course.cost(self._cells), self.item.cost or 0
        yours = wording.length(self._maze, course.count_moves(len(game.steps), goal), cost)
        best = wording.length(self._maze, course.count_moves(self.item.steps or 0, goal), best_cost)
        if isclose(cost, best_cost):
            shortest = msg("No route is shorter.")
            rank = shortest if is_plain(self._maze) else msg("No route is cheaper.")
        else:
            shortest = msg("The shortest route takes {length}.", length=best)
            cheapest = msg("The cheapest route takes {length}.", length=best)
            rank = shortest if is_plain(self._maze) else cheapest
        time = wording.clock_face(game.seconds)
        helped = plural(
            "Your time is {time}, with {count:,} hint.",
            "Your time is {time}, with {count:,} hints.",
            game.hints,
            time=time,
        )
        alone = msg("Your time is {time}, without a hint.", time=time)
        detail = paragraph(rank, helped if game.hints else alone)
        return msg("Solved in {length}", length=yours), detail

    def _invitation(self) -> str:
        if not self._can_race:
            return msg("There are too many cells for a race against a solver.")
        return msg("Press play to watch your race against {solver}.", solver=self._solver)

    def _standing(self, step: int) -> str:
        yours, theirs, solver = len(self._game.steps), self._search.length, self._solver
        if step >= theirs and self._search.route.steps is None:
            return msg("Step {step:,}. {solver} gave up, so you win.", step=step, solver=solver)
        if step < min(yours, theirs):
            return msg("Step {step:,}. In each, you enter a cell and it explores one.", step=step)
        if yours == theirs:
            return msg("A tie: you both arrive on step {step:,}.", step=yours)
        if yours < theirs:
            return msg(
                "You win: you arrive on step {yours:,}, and {solver} on step {theirs:,}.",
                yours=yours,
                solver=solver,
                theirs=theirs,
            )
        return msg(
            "{solver} wins: it arrives on step {theirs:,}, and you on step {yours:,}.",
            solver=solver,
            theirs=theirs,
            yours=yours,
        )
