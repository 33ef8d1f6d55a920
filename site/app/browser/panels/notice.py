"""The one message that the page shows at a time."""

import asyncio

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.session import Action, Notice
from mazepy.messages import msg

BRIEF_SECONDS = 4
OFFER_SECONDS = 12  # for a brief notice with a button

_NOT_STORED = Notice(
    "problem",
    msg("This browser’s storage is full or blocked, so your latest work is only in this tab."),
    Action(msg("Save it to a file"), lambda: dom.by_id("my-work").click()),
)


class NoticePanel(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        self._seen: Notice | None = None
        self._dismissed: set[str] = set()  # the works that the user knows are not stored
        page.on_click("notice-close", self._close)
        page.on_click("notice-action", self._act)

    @property
    def _shown(self) -> Notice | None:
        """The warning about storage comes back after any other notice, until it is dismissed."""
        is_untold = self._page.works.at_risk - self._dismissed
        return self._page.notice or (_NOT_STORED if is_untold else None)

    def update(self) -> None:
        notice = self._page.session.notice
        if notice and notice is not self._seen:
            loop = asyncio.get_running_loop()
            if notice.kind == "brief":
                loop.call_later(
                    OFFER_SECONDS if notice.action else BRIEF_SECONDS, self._expire, notice
                )
            else:  # on a phone it is at the top of the page, which may be out of sight
                loop.call_soon(lambda: dom.by_id("notice").scrollIntoView(block="nearest"))
        self._seen = notice

    def render(self) -> None:
        kind, text, action = self._shown or ("", "", None)
        dom.put_attribute(dom.by_id("notice"), "data-kind", kind)
        dom.put_text("notice-text", text)
        dom.put("notice-action", hidden=not action, textContent=action.label if action else "")
        dom.put("notice-close", hidden=kind in ("", "waiting") or (kind == "brief" and not action))

    def _close(self) -> None:
        if self._shown is _NOT_STORED:
            self._dismissed |= self._page.works.at_risk
        self._page.session.notice = None

    def _expire(self, notice: Notice) -> None:
        if self._page.session.notice is notice:
            self._close()
            self._page.changed()

    def _act(self) -> None:
        notice = self._shown
        self._close()
        if notice and notice.action:
            notice.action.run()
