"""What to count, and how far the count is."""

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.rule_fields import RuleFields
from app.views.count.choices import CHARTS, METHOD, READING, SIZE
from app.views.count.counter import Counter, planned_seconds
from app.views.count.counts import SIZE_FIELDS, Counts
from mazepy.messages import Message, msg

METHOD_NAMES = {"sweep": msg("the sweep"), "frontier": msg("the frontier method")}


class Form(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, session = page, counts, page.session
        self._rule = RuleFields(page, "count-", lambda rule: session.choose(READING, rule))
        page.keep_fields(*SIZE_FIELDS)
        for name in SIZE_FIELDS:
            page.on(name, "input", lambda _: counts.take_typed_size())
        page.on("count-method", "input", lambda event: session.choose(METHOD, event.target.value))
        page.on("count-charts", "input", lambda event: session.choose(CHARTS, event.target.checked))
        page.on_submit("count-form", self._start)
        page.on_click("count-add-charts", self._add_charts)
        page.on_click("count-cancel", counts.cancel)
        page.on_click("count-forget", counts.start_over)

    def render(self) -> None:
        settings, state = self._page.session.settings, self._counts.state
        counter = state.chosen
        for name, side in zip(SIZE_FIELDS, settings[SIZE], strict=True):
            self._page.put_field(name, side)
        dom.put("count-method", value=settings[METHOD])
        is_sweep = counter is not None and counter.plan.method == "sweep"
        dom.put("count-charts", checked=is_sweep or settings[CHARTS], disabled=is_sweep)
        self._rule.render(settings[READING])
        is_running = counter is not None and counter.running
        is_paused = counter is not None and counter.is_paused
        dom.put("count-start", disabled=is_running or not counter, textContent=_label(counter))
        dom.put("count-cancel", disabled=not self._counts.running)
        dom.put("count-forget", hidden=not (is_paused and counter and not counter.finished))
        fraction = counter.fraction if counter else 0
        dom.put("count-progress", hidden=not (is_running or is_paused), value=fraction)
        dom.put_text("count-status", self._status(counter) if counter else "")
        dom.put_text("count-note", counter.note if counter else state.refusal)

    def _status(self, counter: Counter) -> Message:
        method, left = METHOD_NAMES[counter.plan.method], words.duration(counter.seconds_left)
        done, kept = int(100 * counter.fraction), int(100 * counter.secured)
        if counter.running and self._page.pool.is_starting:
            return msg("Starting a worker…")
        if counter.running and done > kept + 1:
            return msg(
                "{done}% done, {time} left. Cancelling now would keep {kept}%.",
                done=done,
                time=left,
                kept=kept,
            )
        if counter.running:
            return msg("{done}% done, {time} left.", done=done, time=left)
        if counter.is_paused:
            return msg("Paused with {kept}% kept, and {time} left.", kept=kept, time=left)
        if counter.finished:
            seconds = counter.finished.seconds
            return msg("Counted in {seconds:,.2f} s, by {method}.", seconds=seconds, method=method)
        whole = words.duration(planned_seconds(counter.plan, self._page.machine))
        return msg("This will take {time}, by {method}.", time=whole, method=method)

    def _start(self) -> None:
        self._counts.update()  # the choices may have changed within this frame
        if self._counts.state.chosen:
            self._counts.start(self._counts.state.chosen)

    def _add_charts(self) -> None:
        self._page.session.choose(CHARTS, True)
        self._start()


def _label(counter: Counter | None) -> Message:
    if counter and counter.failed:
        return msg("Try again")
    if counter and counter.is_paused:
        return msg("Resume")
    return msg("Count again") if counter and counter.finished else msg("Count")
