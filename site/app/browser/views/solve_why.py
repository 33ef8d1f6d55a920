"""The Solve view's explanation of a step: the reason, the frontier, and the listing."""

from collections.abc import Iterator

from app.browser import dom
from app.browser.page import Page, Panel
from app.views.solve.choices import SOLVER, WHY, suited, tuning
from app.views.solve.listing import LINES, lit_line
from app.views.solve.playback import Moment
from mazepy.maze import Cell
from mazepy.messages import msg, plural
from mazepy.search import SOLVERS, Solver
from mazepy.search.explanations import Figures, figure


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
        put_open("why", settings[WHY])
        if not settings[WHY]:
            return
        solver = SOLVERS[settings[SOLVER]]
        moment: Moment | None = frame.report.moment if frame else None
        reason = moment and moment.explanation.why
        dom.put_text("why-reason", reason or msg("Step or play to see why each cell comes next."))
        self._render_frontier(solver, moment)
        self._render_listing(settings[SOLVER], moment)

    def _render_frontier(self, solver: Solver, moment: Moment | None) -> None:
        dom.put("frontier", hidden=solver.frontier is None)
        waiting, cells = (
            (moment.explanation.waiting, moment.explanation.frontier) if moment else (0, ())
        )
        dom.put_text("frontier-title", _frontier_title(solver, waiting))
        for name in "hf":
            dom.put(f"frontier-{name}", hidden=name not in solver.shows)
        hovered = next((each for each in cells if each.cell == self._session.hovered), None)
        dom.fill("frontier-rows", (solver, cells), lambda: _rows(solver, cells))
        for row, each in zip(dom.by_id("frontier-rows").children, cells, strict=True):
            dom.put_attribute(row, "data-hovered", each is hovered)

    def _render_listing(self, name: str, moment: Moment | None) -> None:
        source = self._listings.sources.get(name, "")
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
        begin_program(self._session, self._listings.sources[solver])
        self._page.show("code")


def put_open(name: str, is_open: bool) -> None:
    """Open or close a `details`, but only when its setting has changed.

    The browser reports a click on it a moment later, and a frame in between must not undo that.
    """
    element = dom.by_id(name)
    if element.hasAttribute("data-chosen") != is_open:
        dom.put_attribute(element, "data-chosen", is_open)
        element.open = is_open


def _frontier_title(solver: Solver, waiting: int) -> str:
    if solver.frontier == "heap":
        return plural(
            "The heap: {count:,} cell",
            "The heap: {count:,} cells, lowest {figure} first",
            waiting,
            figure=solver.shows[-1],
        )
    if solver.frontier == "stack":
        return plural(
            "The stack: {count:,} cell", "The stack: {count:,} cells, newest first", waiting
        )
    return plural("The queue: {count:,} cell", "The queue: {count:,} cells, oldest first", waiting)


def _rows(solver: Solver, cells: tuple[Figures, ...]) -> Iterator[dom.Element]:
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
