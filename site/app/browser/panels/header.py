"""The tabs, the theme and the help."""

import js

from app.browser import dom
from app.browser.page import Page
from app.settings import VIEWS

THEME_KEY = "mazepy.theme"  # boot.js reads it before the first paint


class Header:
    def __init__(self, page: Page) -> None:
        self._session = page.session
        self._store = dom.LocalStore()
        for view in VIEWS:
            page.on(f"tab-{view}", "click", lambda event: self._pick(event.currentTarget.value))
        page.on("tabs", "keydown", self._arrow)
        page.on_click("theme", self._switch_theme)
        page.on(js.matchMedia("(prefers-color-scheme: dark)"), "change", self._follow_system)
        page.on_click("help", lambda: dom.by_id("help-dialog").showModal())

    def render(self) -> None:
        shown = self._session.settings.view
        if dom.by_id("app").dataset.view == shown:
            return
        dom.by_id("app").dataset.view = shown
        dom.by_id("view").setAttribute("aria-labelledby", f"tab-{shown}")
        for view in VIEWS:
            is_shown = view == shown
            dom.put(f"tab-{view}", ariaSelected=str(is_shown).lower(), tabIndex=is_shown - 1)

    def _pick(self, view: str) -> None:
        self._session.choose(view=view)
        self._session.clock.playing = False

    def _arrow(self, event: dom.Event) -> None:
        if shift := {"ArrowLeft": -1, "ArrowRight": 1}.get(event.key):
            view = VIEWS[(VIEWS.index(self._session.settings.view) + shift) % len(VIEWS)]
            self._pick(view)
            dom.by_id(f"tab-{view}").focus()

    def _switch_theme(self) -> None:
        root = js.document.documentElement.dataset
        root.theme = "light" if root.theme == "dark" else "dark"
        self._store.put(THEME_KEY, root.theme)

    def _follow_system(self, event: dom.Event) -> None:
        if self._store.get(THEME_KEY) is None:
            js.document.documentElement.dataset.theme = "dark" if event.matches else "light"
