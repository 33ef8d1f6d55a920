"""Brushes, shapes, undo and redo."""

from app.browser import dom
from app.browser.page import Page
from app.editor.stroke import Tool


class Toolbar:
    def __init__(self, page: Page) -> None:
        self._session = page.session
        self._fields = dom.by_id("toolbar").elements
        page.on("toolbar", "change", lambda _: self._pick())
        page.on_click("undo", page.session.undo)
        page.on_click("redo", page.session.redo)

    def render(self) -> None:
        tool, history = self._session.tool, self._session.history
        dom.put(f"brush-{tool.brush}", checked=True)
        dom.put(f"shape-{tool.shape}", checked=True)
        dom.put("cost", value=str(tool.cost), hidden=tool.brush != "terrain")
        dom.put("undo", disabled=not history.past)
        dom.put("redo", disabled=not history.future)

    def _pick(self) -> None:
        brush, shape, cost = (self._fields.namedItem(name).value for name in Tool._fields)
        if shape == "pan" and brush != self._session.tool.brush:  # who picks a brush means to draw
            shape = "free"
        self._session.tool = Tool(brush, shape, int(cost))
