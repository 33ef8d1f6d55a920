"""The Code view's controls: the buttons, the options and the outcome."""

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.code_editor import Editor
from app.browser.views.code_inspector import Inspector
from app.browser.workers.sandbox import FramedSandbox
from app.state import counterexample
from app.views.code.choices import AGAINST, CHECK_FLAGS, ROLE, TASK
from app.views.code.runner import Runner
from app.views.code.state import CodeState, Outcome, Report
from app.views.solve.choices import MAX_RIVALS
from mazepy.checking.answers import kinds_defined
from mazepy.checking.program import RUN_SECONDS
from mazepy.checking.tracing.recorder import MAX_SECONDS, MAX_STEPS
from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.search import SOLVERS


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._state = page.session.part(CodeState)
        self._sandbox = FramedSandbox(on_ready=page.changed)
        self._runner = runner = Runner(page.session, self._sandbox, page.changed)
        self._editor = editor = Editor(page, on_replace=self._forget_run)
        self._inspector = Inspector(page)
        self._revealed: object = None
        page.on_click("code-run", lambda: runner.run(editor.source))
        page.on_click("code-check", lambda: runner.check(editor.source))
        page.on_click("code-race", lambda: runner.race(editor.source))
        page.on_click("code-stop", runner.stop)
        page.on_click("code-restore", lambda: counterexample.restore(page.session))
        page.on_click("code-more", lambda: dom.by_id("code-dialog").showModal())
        page.on("code-role", "change", lambda event: page.session.choose(ROLE, event.target.value))
        page.on(
            "code-task-text", "input", lambda event: page.session.choose(TASK, event.target.value)
        )
        page.on("code-flags", "change", self._toggle_flag)
        page.on("code-rivals", "change", self._toggle_rival)
        for name, solver in SOLVERS.items():
            box = dom.make("input", type="checkbox", id=f"against-{name}", value=name)
            dom.by_id("code-rivals").append(dom.make("label", box, solver.title, class_="check"))

    def update(self) -> None:
        self._editor.update()
        question, frame = self._state.question, self._page.frames.frame
        if frame and question is self._session.question and question is not self._revealed:
            self._revealed = question
            if frame.report.outcome.line is None:  # an error is best read in the editor
                _reveal_board()

    def render(self) -> None:
        frame = self._page.frames.frame
        report: Report | None = frame.report if frame else None
        outcome = self._outcome(report)
        if self._editor.source != self._state.source:  # the lines may have moved
            self._editor.render(None, "")
        elif report and report.line:
            self._editor.render(report.line, "current")
        else:
            self._editor.render(outcome.line, "wrong")
        self._inspector.render(report)
        self._render_outcome(outcome)
        self._render_buttons()
        self._render_options()

    def _outcome(self, report: Report | None) -> Outcome:
        state = self._state
        if state.doing:
            starting = "" if self._sandbox.is_ready else msg("Starting Python in a sandbox…")
            return Outcome("plain", state.doing.text, starting)
        if verdict := state.verdict_beside(self._session.maze):
            return state.dated(verdict, self._editor.source)
        if problem := self._page.frames.problem:
            return Outcome("wrong", msg("No answer"), problem)
        if report:
            is_counterexample = counterexample.displaced(self._session)
            outcome = report.outcome.on_counterexample() if is_counterexample else report.outcome
            return state.dated(outcome, self._editor.source)
        return Outcome("plain", msg("Working…"))

    def _render_outcome(self, outcome: Outcome) -> None:
        doing = self._state.doing
        dom.put_attribute(dom.by_id("code-result"), "data-tone", outcome.tone)
        dom.put_text("code-headline", outcome.headline)
        dom.put_text("code-detail", outcome.detail)
        dom.put_text("code-advice", outcome.advice)
        dom.fill(
            "code-trace", outcome.trace, lambda: (dom.make("li", each) for each in outcome.trace)
        )
        dom.put("code-progress", hidden=doing is None)
        fraction = str(doing.fraction) if doing and doing.fraction else None
        dom.put_attribute(dom.by_id("code-progress"), "value", fraction)

    def _render_buttons(self) -> None:
        state, defined = self._state, kinds_defined(self._editor.source)
        is_busy = state.doing is not None
        for name in ("code-run", "code-check", "code-race"):
            dom.put(name, disabled=is_busy)
        dom.put("code-stop", hidden=not is_busy)
        dom.put("code-more", hidden=is_busy)
        dom.put("code-race", hidden="meets" in defined or defined == {"walk"})
        dom.put("code-role", hidden=defined != {"walk"}, value=self._session.settings[ROLE])
        dom.put("code-restore", hidden=is_busy or not counterexample.displaced(self._session))

    def _render_options(self) -> None:
        settings = self._session.settings
        dom.put("code-task", textContent=settings[TASK], hidden=not settings[TASK].strip())
        dom.put("code-task-text", value=settings[TASK])
        for name, setting in CHECK_FLAGS.items():
            dom.put(f"check-{name}", checked=settings[setting])
        rivals = settings[AGAINST]
        for name in SOLVERS:
            dom.put(f"against-{name}", checked=name in rivals, disabled=rivals == (name,))
        limits = msg(
            "A run records its first {steps:,} lines, or {recorded} seconds. It then goes on to "
            "its result, and is stopped after {seconds} seconds in all.",
            steps=MAX_STEPS,
            recorded=MAX_SECONDS,
            seconds=RUN_SECONDS,
        )
        dom.put_text("code-limits", limits)

    def _forget_run(self, was_foreign: bool) -> None:
        """Another program has taken the editor's place."""
        self._runner.stop()
        if was_foreign:  # it must not be able to sway the verdict on the next
            self._sandbox.renew()
        self._state.question = self._state.outcome = None

    def _toggle_flag(self, event: dom.Event) -> None:
        self._session.choose(CHECK_FLAGS[event.target.value], event.target.checked)

    def _toggle_rival(self, event: dom.Event) -> None:
        name = event.target.value
        others = tuple(each for each in self._session.settings[AGAINST] if each != name)
        if event.target.checked and len(others) >= MAX_RIVALS:
            raise MazeError(msg("at most {most} solvers fit side by side", most=MAX_RIVALS + 1))
        self._session.choose(AGAINST, (*others, name) if event.target.checked else others)


def _reveal_board() -> None:
    """On a phone the board is below the editor: scroll until the buttons are at the top."""
    run = dom.by_id("code-run")
    if dom.by_id("board").getBoundingClientRect().top > run.getBoundingClientRect().bottom:
        run.parentElement.scrollIntoView()
