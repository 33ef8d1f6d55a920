"""The Count view's controls, as one panel made of a part for each card."""

import asyncio

import js

from app.browser.device import InBuffers
from app.browser.page import Page, Panel
from app.browser.views.count.counting import Form, Result
from app.browser.views.count.diagnosing import Diagnosing
from app.browser.views.count.lists import KeptList, SizeTable
from app.browser.views.count.watching import Departure
from app.views.count.counter import Kept, Means
from app.views.count.counts import Counts


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        means = Means(page.pool, page.machine, Kept(page.store), page.changed, new_store=InBuffers)
        self._counts = Counts(page.session, means)
        self._departure = page.session.part(Departure)
        kinds = Form, Result, Diagnosing, SizeTable, KeptList
        self._parts = [kind(page, self._counts) for kind in kinds]
        page.on(js.window, "storage", lambda _: None)  # Another tab has counted: render again.

    def update(self) -> None:
        self._counts.update()
        if (scroll := self._departure.scroll) is not None:
            self._departure.scroll = None
            asyncio.get_running_loop().call_soon(js.scrollTo, 0, scroll)  # once it is rendered
        for part in self._parts:
            part.update()

    def render(self) -> None:
        for part in self._parts:
            part.render()
