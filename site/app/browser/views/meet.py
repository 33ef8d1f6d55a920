"""The Meet view's controls: the reading of the rule, and the mazes that come from a count."""

from dataclasses import dataclass

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.rule_fields import RuleFields
from app.state.settings import VIEW
from app.views.count.examples import Examples, Wish, open_in_meet
from app.views.meet import rule_in, with_rule
from app.workers.jobs import NEW_MAZE
from mazepy.maze import Maze
from mazepy.meeting import Rule
from mazepy.messages import Message, msg


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._examples = page.session.part(Examples)
        self._rule = RuleFields(page, "", self._choose)
        page.on_click("another", self._open_another)

    def render(self) -> None:
        self._rule.render(rule_in(self._session.settings))
        examples = self._examples
        dom.put("from-count", hidden=not examples.is_on_the_board(self._session))
        dom.put("another", disabled=examples.is_only_one)
        dom.put_text("from-count-text", _origin(examples.wish) if examples.wish else "")

    def _choose(self, rule: Rule) -> None:
        self._session.settings = with_rule(self._session.settings, rule)

    def _open_another(self) -> None:
        if self._examples.wish:
            watch_example(self._page, self._examples.wish)


def _origin(wish: Wish) -> Message:
    if wish.step is not None:
        return msg("Drawn at random from the mazes that meet on step {step}.", step=wish.step)
    if wish.cell is not None:
        return msg("Drawn at random from the mazes that meet at {cell}.", cell=wish.cell)
    return msg("Drawn at random from the mazes in which the walkers meet.")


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
