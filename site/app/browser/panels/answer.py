"""The answer beside the board, or why it has not come; and the controls of its playback."""

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.settings import EMBEDDED, SPEED, SPEEDS, VIEW
from mazepy.messages import msg, paragraph, sentence

_HEADLINES = {"solve": "steps", "meet": "outcome"}  # the ids that outside checks rely on


class ResultPanel(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        page.on_click("answer-cancel", page.frames.cancel)
        page.on_click("answer-retry", page.frames.retry)

    def render(self) -> None:
        session, frames = self._page.session, self._page.frames
        frame, problem, progress = frames.frame, frames.problem, frames.progress
        is_waiting = frame is None and not problem
        if frame:
            headline, detail = frame.headline, problem or frame.detail
        elif is_waiting:
            starting = msg("Starting a worker…") if self._page.pool.is_starting else ""
            headline, detail = msg("Working…"), progress.text if progress else starting
        else:
            headline, detail = msg("No answer"), problem
        shown = _HEADLINES.get(session.settings[VIEW], "headline")
        for name in ("headline", *_HEADLINES.values()):
            dom.put_text(name, headline if name == shown else "")
        dom.put_text("detail", detail)
        dom.put("result", ariaBusy=str(is_waiting or bool(session.stroke)).lower())
        dom.put("answer-waiting", hidden=not is_waiting or session.question is None)
        dom.put("answer-retry", hidden=not problem)
        fraction = str(progress.fraction) if progress else None
        dom.put_attribute(dom.by_id("answer-progress"), "value", fraction)


class PlaybackPanel(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        session = page.session
        rates = ((speed, msg("{steps:,}/s", steps=int(speed))) for speed in SPEEDS[1:])
        dom.add_options("speed", rates)
        page.on_click("play", session.toggle_playback)
        page.on_click("step-back", lambda: session.step(-1))
        page.on_click("step-on", lambda: session.step(1))
        page.on("scrub", "input", lambda event: session.seek(int(event.target.valueAsNumber)))
        page.on("speed", "change", lambda event: session.choose(SPEED, event.target.value))

    def render(self) -> None:
        session, frames = self._page.session, self._page.frames
        clock, frame = session.clock, frames.frame
        for name in ("play", "step-back", "step-on", "scrub"):
            dom.put(name, disabled=not (frame and frame.length))
        dom.put("play", ariaLabel=msg("Pause") if clock.playing else msg("Start the playback"))
        dom.put_attribute(dom.by_id("play"), "data-playing", clock.playing)
        dom.put("scrub", max=str(clock.length), value=str(clock.shown))
        dom.put("speed", value=session.settings[SPEED])
        caption = "" if frame is None else msg("Working…") if frames.is_behind else frame.caption
        if session.settings[EMBEDDED]:  # the result has no place of its own there
            if frame is None:
                caption = frames.problem or msg("Working…")
            elif frame.headline and clock.shown == clock.length:
                caption = paragraph(sentence(frame.headline), caption)
        # A screen reader hears each step taken by hand, but not sixty a second.
        dom.put("caption", ariaLive="off" if clock.playing else "polite", textContent=caption)
        legend = frame.legend if frame else ()
        dom.fill(
            "legend",
            legend,
            lambda: (dom.make("span", dom.make("i", class_=kind), text) for kind, text in legend),
        )
