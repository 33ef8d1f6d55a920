"""Opening the mazes behind a count in the Meet view, one after another."""

from collections.abc import Callable
from typing import NamedTuple

from app.state.session import Session
from app.state.settings import VIEW
from app.views.meet import rule_in, with_rule
from app.workers.jobs import Pool
from mazepy.counting import Census, Plan, Tally, plan
from mazepy.counting.samples import draw
from mazepy.maze import Cell, Maze
from mazepy.meeting import Rule

BATCH = 24  # mazes drawn at a time, since many cost little more than one


class Wish(NamedTuple):
    """Which meetings to draw from, and where a sweep should look for them."""

    plan: Plan
    step: int | None = None
    cell: Cell | None = None
    chunks: tuple[int, ...] | None = None


def wish_for(census: Census, step: int | None, cell: Cell | None, tally: Tally | None) -> Wish:
    """If drawing needs a long sweep, sweep only a chunk that is known to have such a maze."""
    planned = plan(census.rows, census.cols, rule=census.rule, workers=1)
    if planned.method == "sweep" and planned.chunks > 1 and tally and tally.plan.method == "sweep":
        known_step = min(census.by_step or [0]) if step is None and cell is None else step
        if (chunk := tally.chunk_with(step=known_step, cell=cell)) is not None:
            return Wish(tally.plan, step, cell, (chunk,))
    return Wish(planned, step, cell)


class Examples:
    """The session's last wish, the maze that it opened, and more that are already drawn."""

    def __init__(self) -> None:
        self.wish: Wish | None = None
        self.is_only_one = False
        self._opened: Maze | None = None
        self._spare: list[Maze] = []

    def is_on_the_board(self, session: Session) -> bool:
        if self.wish is None or session.maze != self._opened:
            return False
        return rule_in(session.settings) == self.wish.plan.rule

    async def next_maze(self, wish: Wish, pool: Pool, progress: Callable[[float], None]) -> Maze:
        """Return a maze that differs from the last, unless all that were drawn are the same."""
        last = self._opened if wish == self.wish else None
        spare = [maze for maze in self._spare if maze != last] if wish == self.wish else []
        if not spare:
            arguments = wish.plan, BATCH, wish.step, wish.cell, None, wish.chunks
            drawn = await pool.call(draw, *arguments, progress=progress)
            self.is_only_one = len(set(drawn)) == 1
            spare = [maze for maze in drawn if maze != last] or drawn
        self.wish, self._opened, self._spare = wish, spare[0], spare[1:]
        return spare[0]


def open_in_meet(session: Session, maze: Maze, rule: Rule) -> None:
    """From the Count view this is like following a link: Back returns, and Undo does not."""
    settings = with_rule(session.settings.changed(VIEW, "meet"), rule)
    if session.settings[VIEW] == "meet":
        session.open(maze, settings)
    else:
        program = session.program
        session.visit(maze, settings)
        session.program = program
