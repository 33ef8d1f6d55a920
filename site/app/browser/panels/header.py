"""What every view has round it: the header with its tabs, and the one notice."""

import asyncio

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.session import Action, Notice
from app.state.settings import EMBEDDED, VIEW, VIEWS
from mazepy.messages import msg

THEME_KEY = "mazepy.theme"  # scripts/theme.js reads it before the first paint
BRIEF_SECONDS = 4
OFFER_SECONDS = 12  # for a brief notice with a button

_NOT_STORED = Notice(
    "problem",
    msg("This browser’s storage is full or blocked, so your latest work is only in this tab."),
    Action(msg("Save it to a file"), lambda: dom.by_id("my-work").click()),
)


class Header(Panel):
    """The tabs, the way to My work, and the theme."""

    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        for view in VIEWS:
            page.on(f"tab-{view}", "click", lambda event: page.pick_tab(event.currentTarget.value))
        page.on("tabs", "keydown", self._arrow)
        page.on_click("my-work", lambda: page.tasks.run("work", msg("Loading…"), self._show_work))
        page.on_click("theme", self._switch_theme)
        page.on(js.matchMedia("(prefers-color-scheme: dark)"), "change", self._follow_system)

    def render(self) -> None:
        root, settings = dom.root(), self._session.settings
        dom.put_attribute(root, "data-theme", self._session.theme)
        dom.put_attribute(root, "data-embedded", settings[EMBEDDED])
        dom.put_attribute(root, "data-unsaved", bool(self._page.works.unsaved))
        dom.put_attribute(root, "data-view", shown := settings[VIEW])
        dom.put_attribute(dom.by_id("view"), "aria-labelledby", f"tab-{shown}")
        for view in VIEWS:
            is_shown = view == shown
            dom.put(
                f"tab-{view}", ariaSelected=str(is_shown).lower(), tabIndex=0 if is_shown else -1
            )

    async def _show_work(self) -> None:
        from app.browser.panels.my_work import dialog_of

        dialog_of(self._page).show()

    def _arrow(self, event: dom.Event) -> None:
        if shift := {"ArrowLeft": -1, "ArrowRight": 1}.get(event.key):
            shift = -shift if dom.root().dir == "rtl" else shift
            view = VIEWS[(VIEWS.index(self._session.settings[VIEW]) + shift) % len(VIEWS)]
            self._page.pick_tab(view)
            dom.by_id(f"tab-{view}").focus()

    def _switch_theme(self) -> None:
        self._session.theme = "light" if self._session.theme == "dark" else "dark"
        self._page.store.put(THEME_KEY, self._session.theme)

    def _follow_system(self, event: dom.Event) -> None:
        if self._page.store.get(THEME_KEY) is None:
            self._session.theme = "dark" if event.matches else "light"


class NoticePanel(Panel):
    """The page shows one message at a time."""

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
