"""The Solve view's controls: the solvers, and the table of their work."""

from collections.abc import Callable, Iterator, Sequence

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.settings import Settings
from app.views.solve.answer import scored
from app.views.solve.choices import (
    HEAT,
    SOLVER,
    solvers,
    toggled_comparison,
    with_rival_toggled,
    with_solver,
)
from app.views.solve.verdict import Score
from mazepy.messages import paragraph
from mazepy.search import SOLVERS


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        dom.add_options("solver", ((name, solver.title) for name, solver in SOLVERS.items()))
        for name, solver in SOLVERS.items():
            box = dom.make("input", type="checkbox", id=f"rival-{name}", value=name)
            dom.by_id("rivals").append(dom.make("label", box, solver.title, class_="check"))
        page.on("solver", "change", lambda event: self._change(with_solver, event))
        page.on("rivals", "change", lambda event: self._change(with_rival_toggled, event))
        page.on_click("compare", self._toggle_comparison)
        page.on("heat", "change", lambda event: self._toggle_heat(event.target.checked))

    def render(self) -> None:
        settings, frame = self._session.settings, self._page.frames.frame
        first, shown = settings[SOLVER], solvers(settings)
        dom.put("solver", value=first)
        dom.put_text("solver-summary", paragraph(SOLVERS[first].summary, SOLVERS[first].guarantee))
        for name in SOLVERS:
            dom.put(f"rival-{name}", checked=name in shown, disabled=name == first)
        dom.put("compare", ariaPressed=str(len(shown) > 1).lower())
        dom.put("rivals", hidden=len(shown) == 1)
        dom.put("heat", checked=settings[HEAT])
        scores = frame.report if frame else [Score(SOLVERS[name].title) for name in scored(shown)]
        dom.fill("score-rows", scores, lambda: _rows(scores))

    def _change(self, change: Callable[[Settings, str], Settings], event: dom.Event) -> None:
        self._session.settings = change(self._session.settings, event.target.value)

    def _toggle_comparison(self) -> None:
        self._session.settings = toggled_comparison(self._session.settings)

    def _toggle_heat(self, heat: bool) -> None:
        self._session.choose(HEAT, heat)
        self._session.clock.rest()  # the heat map shows with the answer, not with a trace


def _rows(scores: Sequence[Score]) -> Iterator[dom.Element]:
    for solver, *cells in scores:
        figures = (dom.make("td", *(dom.make("div", line) for line in lines)) for lines in cells)
        yield dom.make("tr", dom.make("th", solver, scope="row"), *figures)
