"""The Solve view's controls: the solvers, the table of their work, and the maze's measures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.solve_why import Why, put_open
from app.state.settings import Setting, Settings, Value
from app.state.walls import is_square
from app.views.solve import pointed
from app.views.solve.answer import Report, scored
from app.views.solve.choices import (
    HEAT,
    HEAT_FROM,
    HEURISTIC,
    MAX_RIVALS,
    MEASURES,
    SOLVER,
    WEIGHT,
    WEIGHTS,
    can_guess,
    is_weighted,
    solvers,
    suited,
    toggled_comparison,
    tuning,
    with_rival_toggled,
    with_solver,
)
from app.views.solve.verdict import Score
from mazepy.drawing.layers import describe
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import RoomMaze
from mazepy.search import SOLVERS, Measures
from mazepy.search.heuristics import HEURISTICS, overestimation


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
        page.on_click("race-own", lambda: page.tasks.run("code", msg("Opening…"), self._race_own))
        page.on("heat", "change", lambda event: self._choose_heat(HEAT, event.target.checked))
        page.on(
            "heat-from", "change", lambda event: self._choose_heat(HEAT_FROM, event.target.value)
        )
        dom.add_options("heuristic", ((name, each.title) for name, each in HEURISTICS.items()))
        dom.add_options("weight", ((weight, weight) for weight in WEIGHTS))
        choose = page.session.choose
        page.on("heuristic", "change", lambda event: self._tune(HEURISTIC, event.target.value))
        page.on("weight", "change", lambda event: self._tune(WEIGHT, event.target.value))
        page.on("measures", "toggle", lambda event: choose(MEASURES, event.target.open))
        # A screen reader has the same words from the keyboard's cursor.
        dom.by_id("board").after(dom.make("p", id="pointed", data_for="solve", aria_hidden="true"))
        self._why = Why(page)

    @property
    def _settings(self) -> Settings:
        return suited(self._session.settings, self._session.maze)

    def update(self) -> None:
        self._why.update()

    def render(self) -> None:
        settings, frame, maze = self._settings, self._page.frames.frame, self._session.maze
        first, shown = settings[SOLVER], solvers(settings)
        dom.put("solver", value=first)
        self._render_guarantees()
        for option, (name, solver) in zip(
            dom.by_id("solver").options, SOLVERS.items(), strict=True
        ):
            is_barred = solver.needs_blocks and not is_square(maze)
            dom.put_attribute(option, "disabled", is_barred)
            dom.put(f"rival-{name}", checked=name in shown, disabled=name == first or is_barred)
        is_of_rooms = isinstance(maze, RoomMaze)
        dom.put_text("explored", msg("Rooms explored") if is_of_rooms else msg("Cells explored"))
        dom.put("compare", ariaPressed=str(len(shown) > 1).lower())
        for name in ("rivals", "race-own"):
            dom.put(name, hidden=len(shown) == 1)
        dom.put("heat", checked=settings[HEAT])
        dom.put("heat-from", hidden=not settings[HEAT], value=settings[HEAT_FROM])
        report = (
            frame.report
            if frame
            else Report(tuple(Score(SOLVERS[name].title) for name in scored(shown)))
        )
        dom.fill("score-rows", report.scores, lambda: _rows(report.scores))
        dom.put_text("scores-note", paragraph(*(SOLVERS[name].what_it_counts for name in shown)))
        self._render_measures(report.measures)
        self._render_pointed()
        self._why.render()

    def _render_guarantees(self) -> None:
        settings = self._settings
        solver, shown = SOLVERS[settings[SOLVER]], solvers(settings)
        has_weight = any(map(is_weighted, shown))
        loss = overestimation(self._session.maze, *tuning(settings)) if has_weight else None
        promise = "" if loss and is_weighted(settings[SOLVER]) else solver.guarantee
        dom.put_text("solver-summary", paragraph(solver.summary, promise))
        dom.put("tuning", hidden=not any(SOLVERS[name].takes_heuristic for name in shown))
        dom.put("heuristic", value=settings[HEURISTIC])
        for option in dom.by_id("heuristic").options:
            dom.put_attribute(option, "disabled", not can_guess(option.value, self._session.maze))
        dom.put("weight-field", hidden=not has_weight)
        dom.put("weight", value=settings[WEIGHT])
        dom.put_text("tuning-note", sentence(loss) if loss else "")

    def _render_measures(self, measures: Measures | None) -> None:
        is_open = self._session.settings[MEASURES]
        put_open("measures", is_open)
        for field in fields(Measures) if is_open else ():
            count = getattr(measures, field.name, None)
            unknown = msg("no route") if measures else "…"
            dom.put_text(f"measure-{field.name}", unknown if count is None else f"{count:,}")

    def _render_pointed(self) -> None:
        """Tell the figures of the cell under the mouse, in whichever half it is not in."""
        session, pictures = self._session, self._page.pictures
        has_figures = session.settings[HEAT] or session.clock.step is not None
        cell = pointed(session) if has_figures and pictures and not session.stroke else None
        facts = describe(session.maze, cell, pictures[0]) if cell else ""
        if facts and len(pictures) > 1:
            facts = msg(
                "{solver}: {facts}", solver=SOLVERS[self._settings[SOLVER]].title, facts=facts
            )
        dom.put_text("pointed", facts)
        if cell:
            is_low = session.panes[0].centre_of(cell)[1] > session.screen.height / 2
            dom.put_attribute(dom.by_id("pointed"), "data-high", is_low)

    async def _race_own(self) -> None:
        from app.views.code.choices import AGAINST

        self._session.choose(AGAINST, solvers(self._settings)[:MAX_RIVALS])
        self._page.show("code")

    def _change(self, change: Callable[[Settings, str], Settings], event: dom.Event) -> None:
        session, name = self._session, event.target.value
        session.settings = change(self._settings, name)
        if SOLVERS[name].needs_blocks:
            session.use_blocks(SOLVERS[name].title)

    def _tune(self, setting: Setting[str], value: str) -> None:
        """The playback stays at its step, so that the two searches can be compared there."""
        self._session.keep_step()
        self._session.choose(setting, value)

    def _toggle_comparison(self) -> None:
        self._session.settings = toggled_comparison(self._settings)

    def _choose_heat(self, setting: Setting[Value], value: Value) -> None:
        self._session.choose(setting, value)
        self._session.clock.rest()  # the heat map shows with the answer, not with a trace


def _rows(scores: Sequence[Score]) -> Iterator[dom.Element]:
    for solver, *cells in scores:
        figures = (dom.make("td", *(dom.make("div", line) for line in lines)) for lines in cells)
        yield dom.make("tr", dom.make("th", solver, scope="row"), *figures)
