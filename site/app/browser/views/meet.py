"""The Meet view's controls: each walker's hand."""

from app.browser import dom
from app.browser.page import Page, Panel
from app.views.meet.choices import HANDS


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._session = page.session
        page.on("hand-a", "change", lambda event: self._pick(a=event.target.value))
        page.on("hand-b", "change", lambda event: self._pick(b=event.target.value))

    def render(self) -> None:
        a, b = self._session.settings[HANDS]
        dom.put("hand-a", value=a)
        dom.put("hand-b", value=b)

    def _pick(self, a: dom.Element = None, b: dom.Element = None) -> None:
        old_a, old_b = self._session.settings[HANDS]
        self._session.choose(HANDS, (a or old_a, b or old_b))
