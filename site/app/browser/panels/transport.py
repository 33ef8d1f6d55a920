"""Play, step, scrub and speed."""

from app.browser import dom
from app.browser.page import Page
from app.settings import SPEEDS


class Transport:
    def __init__(self, page: Page) -> None:
        self._page = page
        session = page.session
        dom.fill_options("speed", ((speed, f"{int(speed):,}/s") for speed in SPEEDS[1:]))
        page.on_click("play", lambda: session.clock.toggle())
        page.on_click("step-back", lambda: session.clock.nudge(-1))
        page.on_click("step-on", lambda: session.clock.nudge(1))
        page.on("scrub", "input", lambda event: session.clock.seek(int(event.target.valueAsNumber)))
        page.on("speed", "change", lambda event: session.choose(speed=event.target.value))

    def render(self) -> None:
        clock, projector = self._page.session.clock, self._page.projector
        shot = projector.shot
        for name in ("play", "step-back", "step-on", "scrub"):
            dom.put(name, disabled=not (shot and shot.length))
        dom.put("play", ariaLabel="Pause" if clock.playing else "Play")
        dom.put("scrub", max=str(clock.length), value=str(clock.shown))
        dom.put("speed", value=self._page.session.settings.speed)
        caption = "" if shot is None else "Working…" if projector.is_behind else shot.caption
        # A screen reader hears each step taken by hand, but not sixty a second.
        dom.put("caption", ariaLive="off" if clock.playing else "polite", textContent=caption)
        has_heat = bool(shot and shot.pictures[0].heat)
        dom.put("key-heat", hidden=not has_heat)
        dom.put("key-search", hidden=has_heat or clock.step is None)
        dom.put("key-filled", hidden="dead-end-filling" not in self._page.session.settings.solvers)
