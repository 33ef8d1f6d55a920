"""From the Count view to a walk in the Meet view."""

from dataclasses import dataclass

import js

from app.browser import dom
from app.browser.page import Page
from app.state.settings import VIEW
from app.views.count.examples import Examples, Wish, open_in_meet
from app.workers.jobs import NEW_MAZE
from mazepy.maze import Maze
from mazepy.meeting import Rule
from mazepy.messages import msg


@dataclass
class Departure:
    """How far down the Count view the user was on leaving it, until they are back."""

    scroll: float | None = None


def watch(page: Page, maze: Maze, rule: Rule, *, plays: bool) -> None:
    if page.session.settings[VIEW] != "meet":
        page.session.part(Departure).scroll = js.scrollY
        dom.by_id("tab-meet").focus()
    open_in_meet(page.session, maze, rule)
    if plays:
        page.session.ask(page.view.question(page.session))  # which starts a new playback
        page.session.toggle_playback()


def watch_example(page: Page, wish: Wish, *, plays: bool = False) -> None:
    def report(fraction: float) -> None:
        page.tasks.report(NEW_MAZE, msg("Finding such a maze… {done}%", done=int(100 * fraction)))

    async def find() -> None:
        maze = await page.session.part(Examples).next_maze(wish, page.pool, report)
        watch(page, maze, wish.plan.rule, plays=plays)

    page.tasks.run(NEW_MAZE, msg("Finding such a maze…"), find)
