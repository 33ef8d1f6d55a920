"""The result beside the board, and the choices that it depends on."""

from app.browser import dom
from app.browser.page import Page
from app.settings import MAX_RIVALS
from app.show.solving import blank_table
from mazepy.errors import MazeError
from mazepy.search import SOLVERS
from mazepy.search.brute_force import DEFAULT_BUDGET


class AnswerPanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._table: tuple[tuple[str, ...], ...] = ()
        session = page.session
        dom.fill_options("solver", ((name, solver.title) for name, solver in SOLVERS.items()))
        for name, solver in SOLVERS.items():
            box = dom.make("input", type="checkbox", id=f"rival-{name}", value=name)
            dom.by_id("rivals").append(dom.make("label", box, solver.title, class_="check"))
        dom.put("compare", open=bool(session.settings.rivals))
        page.on("solver", "change", lambda event: session.choose(solver=event.target.value))
        page.on("rivals", "change", lambda event: self._toggle_rival(event.target.value))
        page.on("heat", "change", lambda event: self._toggle_heat(event.target.checked))
        page.on("hands", "change", lambda _: self._pick_hands())
        page.on_click("answer-cancel", page.projector.cancel)
        page.on_click("answer-retry", page.projector.retry)

    def render(self) -> None:
        settings, projector = self._page.session.settings, self._page.projector
        if settings.view == "count":
            return
        shot, problem = projector.shot, projector.problem
        is_waiting = shot is None and not problem
        work = f"Brute force has entered {projector.progress:,} cells." * bool(projector.progress)
        headline = shot.headline if shot else "Working…" if is_waiting else "No answer"
        dom.put("result", ariaBusy=str(is_waiting or bool(self._page.session.stroke)).lower())
        dom.put_text("steps", headline * (settings.view == "solve"))
        dom.put_text("outcome", headline * (settings.view == "meet"))
        dom.put_text("detail", problem or (shot.detail if shot else work))
        dom.put("answer-waiting", hidden=not is_waiting)
        dom.put("answer-retry", hidden=not problem)
        if projector.progress:
            dom.put("answer-progress", value=projector.progress / DEFAULT_BUDGET)
        else:
            dom.by_id("answer-progress").removeAttribute("value")
        self._render_table(shot.table if shot else blank_table(settings.solvers))
        self._render_choices()

    def _render_table(self, table: tuple[tuple[str, ...], ...]) -> None:
        if table != self._table:
            self._table = table
            rows = (
                dom.make(
                    "tr", dom.make("th", title, scope="row"), *(dom.make("td", x) for x in rest)
                )
                for title, *rest in table
            )
            dom.by_id("score-rows").replaceChildren(*rows)

    def _render_choices(self) -> None:
        settings = self._page.session.settings
        solver = SOLVERS[settings.solver]
        dom.put("solver", value=settings.solver)
        dom.put_text("solver-summary", f"{solver.summary} {solver.guarantee}")
        for name in SOLVERS:
            dom.put(
                f"rival-{name}", checked=name in settings.solvers, disabled=name == settings.solver
            )
        dom.put("heat", checked=settings.heat)
        dom.put("hand-a", value=settings.hands[0])
        dom.put("hand-b", value=settings.hands[1])

    def _toggle_rival(self, name: str) -> None:
        rivals = self._page.session.settings.solvers[1:]
        rivals = (
            tuple(each for each in rivals if each != name) if name in rivals else (*rivals, name)
        )
        if len(rivals) > MAX_RIVALS:
            raise MazeError(f"at most {MAX_RIVALS + 1} solvers fit side by side")
        self._page.session.choose(rivals=rivals)

    def _toggle_heat(self, heat: bool) -> None:
        self._page.session.choose(heat=heat)
        self._page.session.clock.rest()  # the heat map shows with the answer, not with a trace

    def _pick_hands(self) -> None:
        self._page.session.choose(hands=(dom.by_id("hand-a").value, dom.by_id("hand-b").value))
