"""The Play view's controls: the score, hints, input, and keeping a game over a reload."""

import asyncio
import time
from collections.abc import Callable

import js

from app.browser import dom
from app.browser.canvas.board import key_of, point_of
from app.browser.device import WebStore
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.state.session import Action
from app.state.settings import VIEW
from app.views.play import FOG, OPPONENT, OPPONENTS, opponent_in, wording
from app.views.play.game import COMPASS
from app.views.play.gestures import HEADING_OF_KEY, Gesture
from app.views.play.player import Player, player_of, way_from
from app.views.solve.choices import can_solve
from app.workers.frames import MOST_QUICK_WORK
from app.workers.jobs import JobRunner
from mazepy.messages import msg
from mazepy.search import SOLVERS

MOST_CELLS_TO_CHECK = 1_100_000  # for a route, unasked; in a larger maze the first hint tells

_HINT_TASK = "hint"
_USES_ARROWS = "input:not([type=checkbox]), select, [role=tab]"


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._met: Player | None = None  # the player that `_stored` and `_check` belong to
        self._store = WebStore("sessionStorage")
        self._stored = ""
        self._check = JobRunner(page.changed)
        self._timer: asyncio.TimerHandle | None = None
        self._stillness = js.matchMedia("(prefers-reduced-motion: reduce)")
        GameInput(page, self._give_hint)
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
        if (text := player.slot.write(player.game)) != self._stored:
            self._stored = text
            self._store.put(player.slot.key, text)
        # After a click on the tab, the arrow keys would go on to the next tab.
        if dom.by_id("tab-play").matches(":focus:not(:focus-visible)"):
            dom.by_id("board").focus(preventScroll=True)

    def render(self) -> None:
        player, settings = self._player, self._session.settings
        game, course = player.game, player.course
        dom.put_attribute(dom.root(), "data-arrived", player.has_arrived)
        dom.put_attribute(dom.by_id("play-arrows"), "data-diagonal", len(course.headings) > 4)
        dom.put_attribute(dom.by_id("play-arrows"), "data-tiling", course.tiling.name)
        dom.put_text("play-moves", wording.length(course.maze, game.moves, game.cost))
        dom.put_text("play-time", wording.clock_face(game.seconds))
        dom.put_text("play-caption", player.caption)
        dom.put("play-again", disabled=not game.has_begun)
        dom.put("play-undo", disabled=not player.can_undo)
        dom.put("play-hint", disabled=not player.can_hint)
        dom.put("fog", checked=settings[FOG])
        names = [name for name in OPPONENTS if can_solve(name, course.maze)]
        dom.fill(
            "opponent",
            names,
            lambda: (dom.make("option", SOLVERS[name].title, value=name) for name in names),
        )
        dom.put("opponent", value=opponent_in(self._session))

    def _meet(self, player: Player) -> None:
        """Go on with this tab's game in the maze, and find out whether it can be won."""
        self._offer_the_last_game(player)
        self._met, maze = player, player.course.maze
        if game := player.slot.read(self._store.get(player.slot.key) or ""):
            player.take_up(game)
        self._stored = player.slot.write(player.game)
        self._page.tasks.cancel(_HINT_TASK)
        self._check.cancel()
        if len(maze.cells) <= MOST_CELLS_TO_CHECK and not player.game.is_over:
            # If this fails, a hint tries again, and says what is wrong.
            self._check.start(lambda: self._find_the_way(player), lambda error: None)

    def _offer_the_last_game(self, player: Player) -> None:
        """Undo is for moves here, so a notice leads back to a game that a new maze cut short."""
        last, past = self._met, self._session.history.past
        is_cut_short = last and last.game.is_running and last.slot.key != player.slot.key
        if last and is_cut_short and past and past[-1].drawing.maze == last.course.maze:
            back = Action(msg("Go back to it"), self._session.undo)
            self._session.tell_briefly(msg("Your game in the last maze is kept."), back)

    async def _find_the_way(self, player: Player) -> None:
        maze = player.course.maze
        while not (player.game.is_over or player.guide.knows(player.game.here)):
            if len(maze.cells) <= MOST_QUICK_WORK:
                player.guide.learn(way_from(maze, player.game.here))
            else:
                player.guide.learn(await self._page.pool.call(way_from, maze, player.game.here))

    def _give_hint(self) -> None:
        player = self._player

        async def find() -> None:
            await self._check.wait()  # rather than start a second worker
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


class GameInput:
    """The keys, buttons and pointer that move the player."""

    def __init__(self, page: Page, give_hint: Callable[[], None]) -> None:
        self._page, self._session, self._give_hint = page, page.session, give_hint
        self._gesture: Gesture | None = None
        self._on(js.document, "keydown", self._key)
        self._on("play-arrows", "click", self._arrow)
        self._on("board", "focus", lambda _: self._player.look_around())
        self._on("zoom-in", "click", lambda _: self._player.keep_in_view())
        self._on("board", "touchstart", self._claim_touch)
        self._on("board", "pointerdown", self._press)
        self._on("board", "pointermove", self._drag)
        page.on("board", "pointerup", self._release)
        page.on("board", "pointercancel", lambda _: self._cancel())

    @property
    def _player(self) -> Player:
        return player_of(self._session)

    def _on(
        self, target: str | dom.Element, kind: str, handler: Callable[[dom.Event], None]
    ) -> None:
        """Handle an event only during a game."""

        def handle(event: dom.Event) -> None:
            if self._session.settings[VIEW] == "play" and not self._player.has_arrived:
                handler(event)

        self._page.on(target, kind, handle)

    def _key(self, event: dom.Event) -> None:
        """Arrows work wherever they have no other use; letters only on the board or its buttons."""
        if dom.is_elsewhere(event) or event.altKey or not hasattr(event.target, "closest"):
            return
        key, code, player = key_of(event), str(getattr(event, "code", "")), self._player
        is_arrow = code.startswith("Arrow") and not event.target.closest(_USES_ARROWS)
        if event.ctrlKey or event.metaKey:
            if key != "z" or event.shiftKey:
                return
            player.undo()
        elif not (is_arrow or event.target.closest("#board, #play-bar")):
            return
        elif code in HEADING_OF_KEY:
            if not (event.repeat and player.is_moving):  # a held key must not run ahead of the eye
                player.move(HEADING_OF_KEY[code], glides=not event.shiftKey)
        elif key == "backspace":
            player.undo()
        elif key == "h":
            self._give_hint()
        elif key in (" ", "enter", "+", "=") and event.target.id == "board":
            player.look_around()
        else:
            return
        event.preventDefault()

    def _arrow(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._player.move(COMPASS[int(button.value)])

    def _claim_touch(self, event: dom.Event) -> None:
        """A swipe may begin beside the maze, where it would otherwise scroll the page."""
        if event.cancelable:
            event.preventDefault()

    def _press(self, event: dom.Event) -> None:
        self._cancel()  # a second finger means a pinch
        if event.isPrimary and event.button == 0:
            point = point_of(event, self._session.screen)
            self._gesture = Gesture(self._player, self._session.panes[0], point)

    def _drag(self, event: dom.Event) -> None:
        if self._gesture:
            events = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else ()
            for each in events or (event,):
                self._gesture.drag(self._session.panes[0], point_of(each, self._session.screen))

    def _release(self, _: dom.Event) -> None:
        if self._gesture:
            self._gesture.release(self._session.panes[0])
            self._gesture = None

    def _cancel(self) -> None:
        if self._gesture:
            self._gesture.cancel()
            self._gesture = None
