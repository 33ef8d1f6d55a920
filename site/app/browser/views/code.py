"""The Code view's buttons and outcome; and below the board, the calls, variables and output."""

from collections.abc import Iterator, Sequence

from app.browser import device, dom
from app.browser.page import Page, Panel
from app.browser.sandbox import FramedSandbox
from app.browser.views.code_editor import Editor, TaskPanel
from app.browser.views.code_options import OptionsDialog
from app.state import counterexample
from app.views.code import calling, rules
from app.views.code.choices import ASSIGNMENT, ROLE
from app.views.code.runner import Runner
from app.views.code.state import CodeReport, CodeState, MouseMoment, Outcome, VariableRow
from app.words import worded
from mazepy.checking.answers import kinds_defined
from mazepy.checking.conventions import MOUSE, in_words, is_native
from mazepy.errors import MazeError
from mazepy.messages import msg, paragraph

_NO_MOUSE = MouseMoment(None, False, False, None)
LONGEST_INPUT_SHOWN = 5000  # characters; Copy takes all of it


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._state = page.session.part(CodeState)
        self._sandbox = FramedSandbox(on_ready=page.changed)
        self._runner = runner = Runner(page.session, self._sandbox, page.pool, page.changed)
        self._editor = editor = Editor(page, on_replace=self._forget_run)
        self._inspector = Inspector(page)
        self._options = OptionsDialog(page, lambda: runner.run(editor.source), editor.append)
        self._task = TaskPanel(page, lambda number: runner.show_part(editor.source, number))
        self._revealed: object = None
        page.on_click("code-run", lambda: runner.run(editor.source))
        page.on_click("code-check", lambda: runner.check(editor.source))
        page.on_click("code-race", lambda: runner.race(editor.source))
        page.on_click("code-stop", runner.stop)
        page.on_click("code-restore", runner.restore_maze)
        page.on_click("code-on-mine", lambda: runner.run_on_my_maze(editor.source))
        page.on_click("code-on-own", lambda: runner.run_on_its_own_maze(editor.source))
        page.on_click("code-loosen", lambda: runner.check_under_other_rules(editor.source))
        page.on_click(
            "code-input-copy", lambda: page.tasks.run("link", msg("Copying…"), self._copy)
        )
        page.on_click("code-by-line", lambda: runner.step_by(self._mouse.moves, is_by_line=True))
        page.on_click("code-by-move", lambda: runner.step_by(self._mouse.moves, is_by_line=False))
        page.on_click("code-fault", lambda: page.session.seek(self._mouse.fault or 0))
        page.on("code-role", "change", lambda event: page.session.choose(ROLE, event.target.value))

    @property
    def _mouse(self) -> MouseMoment:
        frame = self._page.frames.frame
        return (frame and frame.report and frame.report.mouse) or _NO_MOUSE

    def update(self) -> None:
        self._editor.update()
        question, frame = self._state.question, self._page.frames.frame
        if frame and question is self._session.question and question is not self._revealed:
            self._revealed = question
            if frame.report.outcome.line is None:  # an error is best read in the editor
                _reveal_board()

    def render(self) -> None:
        frame = self._page.frames.frame
        report: CodeReport | None = frame.report if frame else None
        options = calling.options(self._session.settings)
        is_current = self._state.is_of(self._editor.source, options)
        outcome = self._outcome(report, options)
        if self._editor.source != self._state.source:  # the lines may have moved
            self._editor.render(None, "")
        elif report and report.line:
            self._editor.render(report.line, "current")
        else:
            self._editor.render(outcome.line, "wrong")
        self._inspector.render(report)
        self._render_outcome(outcome)
        self._render_calling(options == self._state.options)
        self._render_offers(is_current)
        self._render_buttons()
        self._options.render(self._editor.source)
        self._task.render(is_current)

    def _outcome(self, report: CodeReport | None, options: object) -> Outcome:
        state = self._state
        if state.doing:
            starting = "" if self._sandbox.is_ready else msg("Starting Python in a sandbox…")
            return Outcome("plain", state.doing.text, starting)
        if verdict := state.verdict_beside(self._session.maze):
            return state.dated(verdict, self._editor.source, options)
        if problem := self._page.frames.problem:
            return Outcome("wrong", msg("No answer"), problem)
        if report:
            is_counterexample = counterexample.displaced(self._session)
            outcome = report.outcome.on_counterexample() if is_counterexample else report.outcome
            if outcome.headline:
                outcome = outcome._replace(advice=paragraph(state.note, outcome.advice))
            return state.dated(outcome, self._editor.source, options)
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

    def _render_calling(self, has_same_options: bool) -> None:
        """Say how the program is called and what it is held to, unless those are as usual."""
        state, settings = self._state, self._session.settings
        found = state.loaded.convention if state.loaded and has_same_options else None
        words = in_words(found) if found and found != MOUSE and not is_native(found) else ""
        if calling.stated(settings) and not words:
            words = msg("You have said how to call it.")
        task = "" if settings[ASSIGNMENT] else rules.in_words(rules.asked(settings))
        words, task = ("", "") if state.doing else (words, task)
        dom.put_text("code-convention-words", words)
        dom.put_text("code-rules-words", task and msg("Task: {rules}.", rules=task))
        labels = {
            "code-correct": msg("Correct it") if words and not settings[ASSIGNMENT] else "",
            "code-rules-change": task and msg("Change it"),
        }
        for name, label in labels.items():  # a hidden one adds nothing to the result's text
            dom.put(name, textContent=label, hidden=not label)

    def _render_offers(self, is_current: bool) -> None:
        state, session = self._state, self._session
        has_verdict = state.verdict_beside(session.maze) is not None
        is_unclear = is_current and state.loaded is not None and state.loaded.convention is None
        is_placed, is_its_own = session.drawing is state.placed, session.maze == state.own_maze
        is_failing = counterexample.displaced(session)
        can_be_asked = state.loaded is not None and state.loaded.convention is not None
        offers_mine = is_placed and is_its_own and can_be_asked
        mouse = self._mouse
        is_mouse = is_current and mouse is not _NO_MOUSE
        offers = {
            "code-fault": is_mouse and mouse.fault is not None,
            "code-by-line": is_mouse and not mouse.is_by_line,
            "code-by-move": is_mouse and mouse.has_lines,
            "code-loosen": is_current and has_verdict and state.would_pass,
            "code-explain": is_unclear and not session.settings[ASSIGNMENT],
            "code-adapt": is_unclear and "def adapter(" not in state.source,
            "code-on-mine": offers_mine,
            "code-on-own": state.own_maze and not (is_its_own or is_failing),
            "code-restore": (is_placed or is_failing) and not offers_mine,
        }
        for name, is_offered in offers.items():
            dom.put(name, hidden=not is_offered or state.doing is not None)
        text = state.failing_input if has_verdict else ""
        cut = "…" * (len(text) > LONGEST_INPUT_SHOWN)
        dom.put_text("code-input-text", text[:LONGEST_INPUT_SHOWN] + cut)
        dom.put("code-input", hidden=not text)

    def _render_buttons(self) -> None:
        state, defined = self._state, kinds_defined(self._editor.source)
        is_busy = state.doing is not None
        for name in ("code-run", "code-check", "code-race"):
            dom.put(name, disabled=is_busy)
        dom.put("code-stop", hidden=not is_busy)
        dom.put("code-more", hidden=is_busy)
        if calling.is_a_mouse(self._session.settings, self._editor.source):
            defined = {"mouse"}
        dom.put("code-race", hidden="meets" in defined or defined == {"walk"})
        dom.put("code-role", hidden=defined != {"walk"}, value=self._session.settings[ROLE])

    def _forget_run(self, was_foreign: bool) -> None:
        """Another program has taken the editor's place."""
        self._runner.stop()
        if was_foreign:  # it must not be able to sway the verdict on the next
            self._sandbox.renew()
        self._state.begin("", None)
        self._state.own_maze = None

    async def _copy(self) -> None:
        if not await device.copy_text(self._state.failing_input):
            raise MazeError(msg("the browser would not copy; select the text instead"))
        self._session.tell_briefly(msg("Input copied."))


def _reveal_board() -> None:
    """On a phone the board is below the editor: scroll until the buttons are at the top."""
    run = dom.by_id("code-run")
    if dom.by_id("board").getBoundingClientRect().top > run.getBoundingClientRect().bottom:
        run.parentElement.scrollIntoView()


_NOTHING = CodeReport(Outcome("plain", ""))


class Inspector:
    def __init__(self, page: Page) -> None:
        self._state = page.session.part(CodeState)
        self._written: object = None
        page.on("code-variables", "change", self._toggle)
        page.on("code-stack", "click", self._pick_frame)

    def render(self, report: CodeReport | None) -> None:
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
            _write(row, element)
        dom.put("code-scores", hidden=not scores)
        heading = scores[0] if scores else ()
        cells = (dom.make("th", each, scope="col") for each in heading)
        dom.fill("code-score-heading", heading, lambda: cells)
        dom.fill("code-score-rows", scores, lambda: map(_score, scores[1:]))
        dom.put("code-printed", hidden=not report.output)
        dom.put_text("code-output", report.output)

    def _toggle(self, event: dom.Event) -> None:
        showing = self._state.showing
        self._state.showing = showing._replace(toggled=showing.toggled ^ {event.target.value})

    def _pick_frame(self, event: dom.Event) -> None:
        if event.target.tagName == "BUTTON":
            self._state.showing = self._state.showing._replace(depth=int(event.target.value))


def _frames(count: int) -> Iterator[dom.Element]:
    return (dom.make("button", value=depth) for depth in range(count))


def _row(row: VariableRow) -> dom.Element:
    name = dom.make("span", row.name, class_="name")
    if row.style:
        title = msg("Show {variable} on the board", variable=row.name)
        box = dom.make("input", type="checkbox", value=row.name, aria_label=title)
        name = dom.make("label", box, row.name, class_=f"name colour-{row.colour}", title=title)
    value = dom.make("span", class_="value")
    if row.whole:
        value = dom.make("details", dom.make("summary"), dom.make("p"))
    return dom.make("li", name, value, class_="simple" if row.whole is None else "container")


def _write(row: VariableRow, element: dom.Element) -> None:
    value = element.lastChild
    if row.style:
        element.firstChild.firstChild.checked = row.is_shown
    if row.whole:
        value.firstChild.textContent, value.lastChild.textContent = worded(row.brief), row.whole
    else:
        value.textContent = value.title = worded(row.brief)


def _score(score: Sequence[str]) -> dom.Element:
    cells = (dom.make("td", text) for text in score[1:])
    return dom.make("tr", dom.make("th", score[0], scope="row"), *cells)
