"""Below the board: the call stack, the variables and the output; or a race's table."""

from collections.abc import Iterator, Sequence

from app.browser import dom
from app.browser.page import Page
from app.views.code.state import CodeState, Outcome, Report, Row
from app.words import worded
from mazepy.messages import msg

_NOTHING = Report(Outcome("plain", ""))


class Inspector:
    def __init__(self, page: Page) -> None:
        self._state = page.session.part(CodeState)
        self._written: object = None
        page.on("code-variables", "change", self._toggle)
        page.on("code-stack", "click", self._pick_frame)

    def render(self, report: Report | None) -> None:
        report, showing = report or _NOTHING, self._state.showing
        if self._written == (report, showing):
            return
        self._written = report, showing
        rows, scores = report.rows, report.scores
        dom.put("inspector-hint", hidden=bool(rows or scores or report.stack or report.output))
        # Elements are made anew only when they differ in number or kind, so the focus stays.
        dom.fill("code-stack", len(report.stack), lambda: _frames(len(report.stack)))
        chosen = min(showing.depth, len(report.stack) - 1)
        for depth, button in enumerate(dom.by_id("code-stack").children):
            button.textContent = worded(report.stack[depth])
            button.ariaPressed = str(depth == chosen).lower()
        layout = [
            (row.name, row.colour, bool(row.style), row.whole is None, bool(row.whole))
            for row in rows
        ]
        dom.fill("code-variables", layout, lambda: map(_row, rows))
        for row, element in zip(rows, dom.by_id("code-variables").children, strict=True):
            _write(row, element, row.name not in showing.hidden)
        dom.put("code-scores", hidden=not scores)
        dom.fill("code-score-rows", scores, lambda: map(_score, scores))
        dom.put("code-printed", hidden=not report.output)
        dom.put_text("code-output", report.output)

    def _toggle(self, event: dom.Event) -> None:
        showing = self._state.showing
        self._state.showing = showing._replace(hidden=showing.hidden ^ {event.target.value})

    def _pick_frame(self, event: dom.Event) -> None:
        if event.target.tagName == "BUTTON":
            self._state.showing = self._state.showing._replace(depth=int(event.target.value))


def _frames(count: int) -> Iterator[dom.Element]:
    return (dom.make("button", value=depth) for depth in range(count))


def _row(row: Row) -> dom.Element:
    name = dom.make("span", row.name, class_="name")
    if row.style:
        title = msg("Show {variable} on the board", variable=row.name)
        box = dom.make("input", type="checkbox", value=row.name, aria_label=title)
        name = dom.make("label", box, row.name, class_=f"name colour-{row.colour}", title=title)
    value = dom.make("span", class_="value")
    if row.whole:
        value = dom.make("details", dom.make("summary"), dom.make("p"))
    return dom.make("li", name, value, class_="simple" if row.whole is None else "container")


def _write(row: Row, element: dom.Element, is_shown: bool) -> None:
    value = element.lastChild
    if row.style:
        element.firstChild.firstChild.checked = is_shown
    if row.whole:
        value.firstChild.textContent, value.lastChild.textContent = worded(row.brief), row.whole
    else:
        value.textContent = value.title = worded(row.brief)


def _score(score: Sequence[str]) -> dom.Element:
    cells = (dom.make("td", text) for text in score[1:])
    return dom.make("tr", dom.make("th", score[0], scope="row"), *cells)
