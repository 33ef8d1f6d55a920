"""The Solve view's controls: the solvers, the table of their work, and the reason for a step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields

from app.browser import dom
from app.browser.page import Page, Panel
from app.state.settings import Setting, Settings, Value
from app.state.walls import is_square
from app.views.solve import pointed
from app.views.solve.answer import Score, SolveReport, scored
from app.views.solve.choices import (
    HEAT,
    HEAT_FROM,
    HEURISTIC,
    MAX_RIVALS,
    MEASURES,
    SOLVER,
    WEIGHT,
    WEIGHTS,
    WHY,
    can_guess,
    is_weighted,
    solvers,
    suited,
    toggled_comparison,
    tuning,
    with_rival_toggled,
    with_solver,
)
from app.views.solve.playback import LINES, ExplainedStep, listing_for, lit_line
from mazepy.drawing.layers import describe
from mazepy.maze import Cell
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import RoomMaze
from mazepy.search import SOLVERS, Measures, Solver
from mazepy.search.explanations import Figures, figure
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
            else SolveReport(tuple(Score(SOLVERS[name].title) for name in scored(shown)))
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
        _put_open("measures", is_open)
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


# The explanation of a step: the reason, the frontier, and the listing


class Listings:
    """The listings' sources by name, once they have been fetched."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}
        self.are_asked_for = False


class Why(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._listings = page.session.part(Listings)
        self._lit: tuple[str, int | None] | None = None
        page.on("why", "toggle", lambda event: self._toggle(event.target.open))
        page.on("frontier-rows", "pointerover", self._point)
        page.on("frontier-rows", "pointerleave", self._point)
        page.on("frontier-rows", "click", self._reveal)
        page.on_click("edit-listing", lambda: page.tasks.run("code", msg("Opening…"), self._edit))

    def update(self) -> None:
        if self._session.settings[WHY] and not self._listings.are_asked_for:
            self._listings.are_asked_for = True
            self._page.tasks.run("listings", msg("Opening…"), self._load_listings, is_unasked=True)

    def render(self) -> None:
        settings, frame = (
            suited(self._session.settings, self._session.maze),
            self._page.frames.frame,
        )
        _put_open("why", settings[WHY])
        if not settings[WHY]:
            return
        solver = SOLVERS[settings[SOLVER]]
        moment: ExplainedStep | None = frame.report.moment if frame else None
        reason = moment and moment.explanation.why
        dom.put_text("why-reason", reason or msg("Step or play to see the reason for each choice."))
        self._render_frontier(solver, moment)
        self._render_listing(settings[SOLVER], moment)

    def _render_frontier(self, solver: Solver, moment: ExplainedStep | None) -> None:
        dom.put("frontier", hidden=solver.frontier is None)
        waiting, cells = (
            (moment.explanation.waiting, moment.explanation.frontier) if moment else (0, ())
        )
        dom.put_text("frontier-title", _frontier_title(solver, waiting))
        for name in "hf":
            dom.put(f"frontier-{name}", hidden=name not in solver.shows)
        hovered = next((each for each in cells if each.cell == self._session.hovered), None)
        dom.fill("frontier-rows", (solver, cells), lambda: _frontier_rows(solver, cells))
        for row, each in zip(dom.by_id("frontier-rows").children, cells, strict=True):
            dom.put_attribute(row, "data-hovered", each is hovered)

    def _source(self, name: str) -> str:
        return listing_for(self._session.maze, name, self._listings.sources.get(name, ""))

    def _render_listing(self, name: str, moment: ExplainedStep | None) -> None:
        source = self._source(name)
        dom.put("why-listing", hidden=not source)
        is_tuned = SOLVERS[name].takes_heuristic and tuning(self._session.settings) != (None, 1)
        dom.put("listing-note", hidden=not is_tuned)
        dom.fill("listing", source, lambda: (dom.make("div", line) for line in source.splitlines()))
        line = None
        if source and moment:
            line = lit_line(name, source, moment.step, moment.length, has_route=moment.has_route)
        if (source, line) != self._lit:
            self._lit, box = (source, line), dom.by_id("listing")
            for index, element in enumerate(box.children):
                dom.put_attribute(element, "aria-current", "true" if index == line else None)
                if index == line:
                    box.scrollTop = element.offsetTop - box.clientHeight / 4

    def _toggle(self, is_open: bool) -> None:
        session = self._session
        if is_open == session.settings[WHY]:  # it was rendering that opened or closed it
            return
        session.choose(WHY, is_open)
        if is_open and session.clock.step is None:
            session.seek(1)
        if is_open:  # on a phone, the board then stays at the top, with this just below it
            dom.by_id("why").scrollIntoView()

    def _point(self, event: dom.Event) -> None:
        """Outline the cell of the row under the pointer."""
        session = self._session
        session.hovered = cell = _cell_of(event)
        session.cursor, session.shows_cursor = cell or session.cursor, cell is not None

    def _reveal(self, event: dom.Event) -> None:
        self._point(event)
        if cell := self._session.hovered:
            self._session.pan(self._session.panes[0].revealing(cell))

    async def _load_listings(self) -> None:
        from mazepy.checking.listings import listing

        self._listings.sources = {name: listing(name) for name in LINES}

    async def _edit(self) -> None:
        from app.views.code.choices import begin_program

        solver = suited(self._session.settings, self._session.maze)[SOLVER]
        begin_program(self._session, self._source(solver))
        self._page.show("code")


def _put_open(name: str, is_open: bool) -> None:
    """Open or close a `details`, but only when its setting has changed.

    The browser reports a click on it a moment later, and a frame in between must not undo that.
    """
    element = dom.by_id(name)
    if element.hasAttribute("data-chosen") != is_open:
        dom.put_attribute(element, "data-chosen", is_open)
        element.open = is_open


def _frontier_title(solver: Solver, count: int) -> str:
    if solver.frontier == "heap":
        lowest = solver.shows[-1]
        return msg("In the heap: {count:,}, lowest {figure} first", count=count, figure=lowest)
    if solver.frontier == "stack":
        return msg("On the stack: {count:,}, newest first", count=count)
    return msg("In the queue: {count:,}, oldest first", count=count)


def _frontier_rows(solver: Solver, cells: tuple[Figures, ...]) -> Iterator[dom.Element]:
    for turn, each in enumerate(cells, 1):
        row, col = each.cell
        side = [dom.make("small", msg("from G"))] if each.from_goal else []
        yield dom.make(
            "tr",
            dom.make("td", dom.make("b", str(turn))),
            dom.make("th", dom.make("span", str(each.cell), dir="ltr"), *side, scope="row"),
            dom.make("td", dom.make("span", str(each.parent or ""), dir="ltr")),
            *(dom.make("td", figure(getattr(each, name))) for name in solver.shows),
            data_cell=f"{row},{col}",
        )


def _cell_of(event: dom.Event) -> Cell | None:
    if not (row := event.target.closest("tr")):
        return None
    down, across = map(int, row.dataset.cell.split(","))
    return down, across
