"""The Play view's controls: the score, hints, and keeping a game over a reload."""

import asyncio
import time
from contextlib import suppress

import js

from app.browser import dom
from app.browser.device import WebStore
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.browser.views.play_input import Input
from app.state.session import Action
from app.views.play import wording
from app.views.play.choices import FOG, OPPONENT, OPPONENTS
from app.views.play.game import from_text, storage_key
from app.views.play.guide import way_from
from app.views.play.player import Player, player_of
from app.workers.frames import MOST_QUICK_WORK
from app.workers.jobs import WorkerError
from mazepy.messages import msg
from mazepy.search import SOLVERS

MOST_CELLS_TO_CHECK = 1_100_000  # for a route, unasked; in a larger maze the first hint tells

_HINT_TASK = "hint"


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._met: Player | None = None  # the player that `_key` and `_check` belong to
        self._store = WebStore("sessionStorage")
        self._key = self._stored = ""
        self._check: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._stillness = js.matchMedia("(prefers-reduced-motion: reduce)")
        dom.add_options("opponent", ((name, SOLVERS[name].title) for name in OPPONENTS))
        Input(page, self._give_hint)
        page.on_click("play-hint", self._give_hint)
        page.on_click("play-undo", lambda: self._player.undo())
        page.on_click("play-again", self._start_again)
        page.on("fog", "change", self._switch_fog)
        page.on(
            "opponent", "change", lambda event: page.session.choose(OPPONENT, event.target.value)
        )

    @property
    def _player(self) -> Player:
        return player_of(self._session)

    def update(self) -> None:
        player = self._player
        if player is not self._met:
            self._meet(player)
        if player.advance(time.monotonic(), is_animated=not self._stillness.matches):
            self._page.changed()
        if self._timer:
            self._timer.cancel()
        if player.game.is_running:
            until_next_second = 1 - player.game.seconds % 1
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(until_next_second, self._page.changed)
        if (text := player.game.as_text()) != self._stored:
            self._stored = text
            self._store.put(self._key, text)
        # After a click on the tab, the arrow keys would go on to the next tab.
        if dom.by_id("tab-play").matches(":focus:not(:focus-visible)"):
            dom.by_id("board").focus(preventScroll=True)

    def render(self) -> None:
        player, settings = self._player, self._session.settings
        game, course = player.game, player.course
        dom.put_attribute(dom.root(), "data-arrived", player.has_arrived)
        dom.put_attribute(dom.by_id("play-arrows"), "data-diagonal", len(course.headings) > 4)
        dom.put_text("play-moves", wording.length(course.maze, game.moves, game.cost))
        dom.put_text("play-time", wording.clock_face(game.seconds))
        dom.put_text("play-caption", player.caption)
        dom.put("play-again", disabled=not game.has_begun)
        dom.put("play-undo", disabled=not player.can_undo)
        dom.put("play-hint", disabled=not player.can_hint)
        dom.put("fog", checked=settings[FOG])
        dom.put("opponent", value=settings[OPPONENT])

    def _meet(self, player: Player) -> None:
        """Go on with this tab's game in the maze, and find out whether it can be won."""
        self._offer_the_last_game()
        self._met, maze = player, player.course.maze
        self._key = storage_key(maze)
        if game := from_text(player.course, self._store.get(self._key) or ""):
            player.take_up(game)
        self._stored = player.game.as_text()
        self._page.tasks.cancel(_HINT_TASK)
        if self._check:
            self._check.cancel()
        if len(maze.cells) <= MOST_CELLS_TO_CHECK and not player.game.is_over:
            self._check = asyncio.ensure_future(self._check_for_a_route(player))

    def _offer_the_last_game(self) -> None:
        """Undo is for moves here, so a notice leads back to a game that a new maze cut short."""
        last, past = self._met, self._session.history.past
        is_cut_short = last and last.game.has_begun and not last.game.is_over
        if last and is_cut_short and past and past[-1].drawing.maze == last.course.maze:
            back = Action(msg("Go back to it"), self._session.undo)
            self._session.tell_briefly(msg("Your game in the last maze is kept."), back)

    async def _check_for_a_route(self, player: Player) -> None:
        with suppress(WorkerError):  # a hint would try again, and say what is wrong
            await self._find_the_way(player)
            self._page.changed()

    async def _find_the_way(self, player: Player) -> None:
        maze = player.course.maze
        while not (player.game.is_over or player.guide.knows(player.game.here)):
            if len(maze.cells) <= MOST_QUICK_WORK:
                player.guide.learn(way_from(maze, player.game.here))
            else:
                with self._page.pool.lease() as worker:
                    player.guide.learn(await worker.call(way_from, maze, player.game.here))

    def _give_hint(self) -> None:
        player = self._player

        async def find() -> None:
            if self._check:
                await asyncio.wait([self._check])  # rather than start a second worker
            await self._find_the_way(player)
            player.show_hint()

        if player.guide.knows(player.game.here):
            player.show_hint()
        else:
            self._page.tasks.run(_HINT_TASK, msg("Looking for a hint…"), find)

    def _start_again(self) -> None:
        self._player.start_again()
        self._page.tasks.cancel(_HINT_TASK)
        dom.by_id("board").focus(preventScroll=True)

    def _switch_fog(self, event: dom.Event) -> None:
        self._session.choose(FOG, event.target.checked)
        show_the_board()
