"""The help dialog, with the choice of language; and the news that the page works offline."""

import js

from app.browser import dom
from app.browser.page import Page, Panel
from mazepy.messages import msg

LANGUAGE_KEY = "mazepy.language"  # scripts/language.js reads it before the first paint


class Help(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        for each in js.mazepyLanguage.languages:
            dom.by_id("language").append(
                dom.make("option", each.name, value=each.tag, lang=each.tag)
            )
        page.on_click("help", lambda: dom.by_id("help-dialog").showModal())
        page.on("language", "change", lambda event: self._reload_in(event.target.value))
        page.on(js.window, "mazepy:offline", lambda event: self._tell_offline(event.detail))
        if name := dom.root().getAttribute("data-untranslated"):
            missing = msg("{language} did not load. It needs a connection once.", language=name)
            page.session.warn(missing)

    def render(self) -> None:
        dom.put("language", value=dom.root().lang)

    def _reload_in(self, tag: str) -> None:
        """The address keeps the maze and the view; and the language, if nothing can be stored."""
        query = "" if self._page.store.put(LANGUAGE_KEY, tag) else f"?lang={tag}"
        js.history.replaceState(
            js.history.state, "", js.location.pathname + query + js.location.hash
        )
        js.location.reload()

    def _tell_offline(self, is_first_visit: bool) -> None:
        if is_first_visit and not self._page.notice:
            self._page.session.tell_briefly(msg("mazepy is now ready for use offline."))
