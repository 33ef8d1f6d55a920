"""The answer in words beside the board, or why it has not come."""

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.settings import VIEW
from mazepy.messages import msg

_HEADLINES = {"solve": "steps", "meet": "outcome"}  # the ids that outside checks rely on


class Result(Panel):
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
