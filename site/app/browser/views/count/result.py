"""The result: where it came from, its charts, and the ways to the mazes behind it."""

from functools import lru_cache

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.count import charts
from app.browser.views.count.form import METHOD_NAMES
from app.browser.views.count.watching import watch_example
from app.views.count.counter import check_fits
from app.views.count.counts import Counts, plan_for
from app.views.count.examples import wish_for
from app.workers.pool import Machine
from mazepy.counting import Census
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg


class Result(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts = page, counts
        page.on("charts", "click", self._open_clicked)
        page.on_click("count-example", lambda: self._open(plays=True))
        page.on_click("count-longest", self._open_longest)

    def render(self) -> None:
        census, state = self._counts.shown, self._counts.state
        charts.render(census, is_shared=state.shared is not None)
        has_mazes = (
            census is not None and census.meeting > 0 and _is_drawable(census, self._page.machine)
        )
        has_charts = bool(census and census.by_step)
        dom.put("count-more", hidden=not has_mazes)
        dom.put("count-longest", hidden=not has_charts)
        is_running = state.chosen is not None and state.chosen.running
        dom.put("count-add-charts", hidden=has_charts, disabled=is_running)
        dom.put_text("count-check", self._check(census) if census else "")

    def _check(self, census: Census) -> str:
        """Set the result beside a shared one that differed, or beside the other method's."""
        if doubted := self._counts.state.doubted:
            return msg(
                "The link's result was wrong: it gave {meeting:,} meeting and {solvable:,} "
                "solvable, or other charts. This one was counted here.",
                meeting=doubted.meeting,
                solvable=doubted.solvable,
            )
        results = self._counts.results((census.rows, census.cols), census.rule)
        if not (other := next((each for each in results if each.method != census.method), None)):
            return ""
        return msg(
            "Counted here by {method}: {meeting:,} meeting and {solvable:,} solvable.",
            method=METHOD_NAMES[other.method],
            meeting=other.meeting,
            solvable=other.solvable,
        )

    def _open_clicked(self, event: dom.Event) -> None:
        if wanted := charts.clicked(event):
            self._open(*wanted, plays=False)

    def _open_longest(self) -> None:
        if (census := self._counts.shown) and census.by_step:
            self._open(max(census.by_step), plays=True)

    def _open(self, step: int | None = None, cell: Cell | None = None, *, plays: bool) -> None:
        census, chosen = self._counts.shown, self._counts.state.chosen
        if census and _is_drawable(census, self._page.machine):
            wish = wish_for(census, step, cell, chosen.finished if chosen else None)
            watch_example(self._page, wish, plays=plays)
        else:
            raise MazeError(msg("a tab cannot pick examples of this size; use the command line"))


@lru_cache(maxsize=1)
def _is_drawable(census: Census, machine: Machine) -> bool:
    """Drawing examples costs about as much as charts do."""
    try:
        check_fits(plan_for((census.rows, census.cols), census.rule, charts=True), machine)
    except MazeError:
        return False
    return True
