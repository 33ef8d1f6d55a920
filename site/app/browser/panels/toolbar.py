"""Brushes, shapes, undo and redo."""

from app.browser import dom
from app.browser.page import Page, Panel


class Toolbar(Panel):
    def __init__(self, page: Page) -> None:
        self._session = page.session
        page.on("toolbar", "change", lambda event: self._pick(event.target))
        page.on_click("undo", page.session.undo)
        page.on_click("redo", page.session.redo)

    def render(self) -> None:
        tool, history = self._session.tool, self._session.history
        dom.put(f"brush-{tool.brush}", checked=True)
        dom.put(f"shape-{tool.shape}", checked=True)
        dom.put("cost", value=str(tool.cost), hidden=tool.brush != "terrain")
        dom.put("undo", disabled=not history.past)
        dom.put("redo", disabled=not history.future)

    def _pick(self, field: dom.Element) -> None:
        tool = self._session.tool
        if field.name == "brush":
            shape = "free" if tool.shape == "pan" else tool.shape  # picking a brush means drawing
            self._session.pick(tool._replace(brush=field.value, shape=shape))
        elif field.name == "shape":
            self._session.pick(tool._replace(shape=field.value))
        elif field.name == "cost":
            self._session.pick(tool._replace(cost=int(field.value)))
