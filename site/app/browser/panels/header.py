"""The tabs, the way to My work, and the theme."""

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.settings import EMBEDDED, VIEW, VIEWS
from mazepy.messages import msg

THEME_KEY = "mazepy.theme"  # scripts/theme.js reads it before the first paint


class Header(Panel):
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
