"""The Count view's controls: the size, the run, and its result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views import count_charts
from app.state.settings import VIEW
from app.views.count.choices import METHOD, SIZE
from app.views.count.counter import Counter, workers_for
from app.views.meet.choices import HANDS
from app.workers.tasks import NEW_MAZE
from mazepy.counting import plan
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, plural, sentence

_FIELDS = ("count-rows", "count-cols")


@dataclass
class _State:
    planned: object = None  # the choices that `counter`, or else `refusal`, is for
    counter: Counter | None = None
    refusal: str = ""


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session, self._state = page, page.session, page.session.part(_State)
        page.keep_fields(*_FIELDS)
        page.on("count-form", "input", lambda _: self._take_typed_size())
        page.on(
            "count-method", "input", lambda event: page.session.choose(METHOD, event.target.value)
        )
        page.on_submit("count-form", partial(self._on_counter, Counter.start))
        page.on_click("count-cancel", partial(self._on_counter, Counter.cancel))
        page.on_click("count-forget", partial(self._on_counter, Counter.forget))
        page.on("charts", "click", self._open_example)

    def update(self) -> None:
        page, state, session = self._page, self._state, self._session
        typed = [session.fields.get(name) for name in _FIELDS]
        choices = session.settings[SIZE], session.settings[METHOD], typed
        if choices == state.planned:
            return
        if state.counter:
            state.counter.cancel()
        state.planned, method = choices, session.settings[METHOD]
        try:
            planned = plan(*self._typed_size(), None if method == "auto" else method)
            state.counter = Counter(planned, page.pool, page.machine, page.store, page.changed)
            page.pool.warm_up(workers_for(planned, page.machine))
        except MazeError as error:
            state.counter, state.refusal = None, sentence(message_of(error))

    def render(self) -> None:
        settings, counter = self._session.settings, self._state.counter
        for name, side in zip(_FIELDS, settings[SIZE], strict=True):
            self._page.put_field(name, side)
        dom.put("count-method", value=settings[METHOD])
        is_running = counter is not None and counter.running
        is_paused = counter is not None and counter.is_paused
        dom.put("count-size", disabled=is_running)
        label = msg("Resume") if is_paused else msg("Count")
        label = msg("Try again") if counter and counter.failed else label
        dom.put("count-start", disabled=is_running or not counter, textContent=label)
        dom.put("count-cancel", disabled=not is_running)
        dom.put("count-forget", hidden=not is_paused)
        fraction = counter.fraction if counter else 0
        dom.put("count-progress", hidden=not (is_running or is_paused), value=fraction)
        dom.put_text("count-status", self._status(counter) if counter else "")
        dom.put_text("count-note", counter.note if counter else self._state.refusal)
        count_charts.render(counter.census if counter else None)

    def _status(self, counter: Counter) -> str:
        how = plural(
            "by the {method} method on {count} worker",
            "by the {method} method on {count} workers",
            workers_for(counter.plan, self._page.machine),
            method=counter.plan.method,
        )
        if counter.census:
            return msg("Counted in {seconds:,.2f} s, {how}.", seconds=counter.seconds, how=how)
        if counter.running and self._page.pool.is_starting:
            return msg("Starting a worker…")
        left, done = words.duration(counter.seconds_left), int(100 * counter.fraction)
        if counter.running or counter.fraction:
            return msg("{done}% done, {time} left, {how}.", done=done, time=left, how=how)
        return msg("This will take {time}, {how}.", time=left, how=how)

    def _typed_size(self) -> tuple[int, int]:
        session, (rows, cols) = self._session, self._session.settings[SIZE]
        return (
            session.number_in("count-rows", msg("rows"), rows),
            session.number_in("count-cols", msg("columns"), cols),
        )

    def _take_typed_size(self) -> None:
        """Make a size that can be read a setting. One that cannot stays in its fields."""
        with suppress(MazeError):
            self._session.choose(SIZE, self._typed_size())
            for name in _FIELDS:
                self._session.fields.pop(name, None)

    def _on_counter(self, action: Callable[[Counter], None]) -> None:
        self.update()  # the size may have changed within this frame
        if self._state.counter:
            action(self._state.counter)

    def _open_example(self, event: dom.Event) -> None:
        session, counter, wanted = self._session, self._state.counter, count_charts.clicked(event)
        if not (counter and wanted):
            return

        async def find() -> None:
            maze = await counter.example(*wanted)
            session.open(maze, session.settings.changed(VIEW, "meet").changed(HANDS, HANDS.default))
            session.entries += 1
            dom.by_id("tab-meet").focus()

        self._page.tasks.run(NEW_MAZE, msg("Finding such a maze…"), find)
