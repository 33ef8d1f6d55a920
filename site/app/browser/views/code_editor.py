"""The editor, where its text comes from and goes, and the task or assignment above it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib.util import decode_source
from typing import Any

import js
from pyodide.code import run_js
from pyodide.ffi import JsException, create_proxy

from app.browser import device, dom, files
from app.browser.page import Page
from app.state.session import Action
from app.state.work import Document
from app.views.code import calling
from app.views.code.choices import ASSIGNMENT, CODE, FILES, TASK
from app.views.code.programs import TOO_LONG, Programs, remove_file, take_files
from app.views.code.state import CodeState
from app.views.titles import titles
from mazepy.assignments import Assignment, AssignmentPart
from mazepy.checking.listings import TITLES, listing
from mazepy.errors import MazeError, message_of
from mazepy.formats.link import LONGEST_TEXT
from mazepy.messages import listed, msg, paragraph, plural, sentence


class Editor:
    """Shows the session's program. `source` is its text."""

    def __init__(self, page: Page, on_replace: Callable[[bool], None]) -> None:
        """`on_replace` is told whether the program that has gone may be someone else's."""
        self._page, self._session, self._on_replace = page, page.session, on_replace
        self._programs = Programs(page.session, page.works)
        self._programs.update()
        self._take_program()
        self._view: Any = None
        self._shown: Document | None = None
        self._lit: object = None
        page.on(js.window, "storage", lambda _: self._programs.read())
        page.on("code-start", "focus", lambda _: self._programs.read())
        page.on("code-start", "change", lambda event: self._programs.start_from(event.target.value))
        page.on_click("code-answer-open", self._programs.open_answer)
        page.on("code-open", "change", self._picked)
        page.on("code-files", "click", self._remove_file)
        page.on_click("code-leave", self._programs.leave_assignment)
        page.on_click("code-save", lambda: device.download("maze_program.py", self.source.encode()))
        # Caught early: the page would read a dropped file as a maze.
        dom.by_id("code-editor").addEventListener("drop", create_proxy(self._dropped), True)
        page.tasks.run(
            "editor", msg("Loading the editor…"), self._load, is_unasked=True, needs="code"
        )

    def update(self) -> None:
        self._programs.update()
        if self._document is not self._session.program:
            self._on_replace(self._is_foreign)
            self._take_program()
            self._page.changed()

    def render(self, line: int | None, how: str) -> None:
        stored = self._programs.stored
        dom.fill("code-mine", stored, lambda: (_option(*each) for each in titles(stored).items()))
        files, is_assigned = self._session.settings[FILES], self._session.settings[ASSIGNMENT]
        dom.fill("code-files", [*files], lambda: map(_file, files))
        dom.put("code-files", hidden=not files)
        dom.put("code-start", hidden=bool(is_assigned and not stored))
        dom.put("code-mine", hidden=not stored)
        offered = {} if is_assigned else TITLES
        dom.fill("code-listings", offered, lambda: (_option(*each) for each in offered.items()))
        dom.put("code-listings", hidden=not offered)
        dom.put("code-start", value=_listing_names().get(self.source, "") if offered else "")
        dom.put("code-answer", hidden=self._programs.answer is None)
        if self._view is None:
            return
        if self._shown is not self._document:
            self._shown, self._lit = self._document, None
            self._view.open(self.source)
        if self._lit != (line, how):
            self._lit = line, how
            self._view.light(line or 0, how)

    def append(self, lines: str) -> None:
        if self._view:
            self._view.append("\n" * (2 if self.source.endswith("\n") else 3) + lines)

    def _take_program(self) -> None:
        self._document, source = self._session.program, self._session.settings[CODE] or ""
        self.source, self._is_foreign = source, source not in _listing_names()

    async def _load(self) -> None:
        await files.fetch("editor.js")  # which, unlike import(), says what went wrong
        module = await run_js("(url) => import(url)")(files.url_of("editor.js"))
        self._shown = self._document
        self._view = module.createEditor(
            dom.by_id("code-editor"),
            text=self.source,
            longest=LONGEST_TEXT,
            onChange=create_proxy(self._typed),
            onRun=create_proxy(lambda: dom.by_id("code-run").click()),
        )

    def _typed(self, text: str | None = None) -> None:
        """With no text, a change was refused as too long."""
        if text is None:
            self._session.warn(sentence(TOO_LONG))
        elif self._shown is self._session.program:
            self.source = text
            if self._programs.edit(text):
                state = self._session.part(CodeState)
                state.own_maze = state.loaded = None
            self._page.keep_work()
        self._page.changed()

    def _picked(self, event: dom.Event) -> None:
        self._open([*event.target.files])
        event.target.value = ""  # so that the same file can be picked again

    def _dropped(self, event: dom.Event) -> None:
        event.preventDefault()
        event.stopPropagation()
        dom.by_id("app").classList.remove("dropping")
        self._open([*event.dataTransfer.files])
        self._page.changed()

    def _open(self, given: list[dom.Element]) -> None:
        if given:
            label = msg("Reading {file}…", file=given[0].name)
            self._page.tasks.run("code", label, partial(open_program, self._page, given))

    def _remove_file(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            session, files = self._session, self._session.settings[FILES]
            remove_file(session, button.value)
            undo = Action(msg("Undo"), partial(session.choose, FILES, files))
            session.tell(msg("Removed {file}.", file=button.value), undo)


async def open_program(page: Page, given: list[dom.Element]) -> None:
    """Show a Python file in the Code view, or put files beside the program that is there."""
    if any(file.name.lower().endswith(".toml") for file in given):
        from app.browser.panels.teacher import teacher_of

        await teacher_of(page).open_files(given)
        return
    texts = {}
    for file in given:
        if file.size > 4 * LONGEST_TEXT:
            raise MazeError(TOO_LONG)
        try:
            texts[file.name] = decode_source((await file.arrayBuffer()).to_bytes())
        except (JsException, SyntaxError, ValueError, LookupError):
            raise MazeError(msg("{file} is not text in UTF-8", file=file.name)) from None
    take_files(page.session, texts)
    page.show("code")
    page.session.tell_briefly(msg("Opened {file}.", file=listed(texts)))


@cache
def _listing_names() -> dict[str, str]:
    return {listing(name): name for name in TITLES}


def _file(name: str) -> dom.Element:
    label = msg("Remove {file}", file=name)
    remove = dom.make("button", "×", value=name, class_="quiet", aria_label=label, title=label)
    return dom.make("li", dom.make("span", name), remove)


def _option(value: str, title: str) -> dom.Element:
    return dom.make("option", title, value=value)


# For each status of a part: its sign, its class and its words.
_LOOKS = {
    "": ("", "", msg("Not checked yet")),
    "passed": ("✓ ", "passed", msg("Passed")),
    "failed": ("✗ ", "failed", msg("Failed")),
    "slow": ("✗ ", "failed", msg("Too slow")),
    "unclear": ("? ", "", msg("Not judged")),
}


class TaskPanel:
    def __init__(self, page: Page, show_part: Callable[[int], None]) -> None:
        self._session, self._show_part = page.session, show_part
        self._state = page.session.part(CodeState)
        self._is_expanded, self._measured = False, object()
        page.on_click("code-task-more", self._toggle)
        page.on("code-parts", "click", self._clicked)

    def render(self, is_current: bool) -> None:
        """`is_current` says whether the marks are of the program as it now is."""
        settings = self._session.settings
        try:
            assignment = calling.assignment_of(settings) or Assignment(text=settings[TASK])
        except MazeError as error:
            assignment = Assignment(text=sentence(message_of(error)))
        text = assignment.text.strip()
        if assignment.forbidden:
            forbidden = msg("You may not import {modules}.", modules=listed(assignment.forbidden))
            text = paragraph(text, forbidden)
        dom.put("code-brief", hidden=not (text or assignment.title or assignment.points))
        dom.put_text("code-title", assignment.title)
        dom.put_text("code-task", text)
        statuses = [each.verdict.status for each in self._state.marks if is_current]
        shown = settings[ASSIGNMENT], statuses
        dom.fill("code-parts", shown, lambda: _parts(assignment, statuses))
        if (layout := (text, self._session.screen, self._is_expanded)) != self._measured:
            self._measured = layout
            self._render_more()

    def _render_more(self) -> None:
        text, more = dom.by_id("code-task"), dom.by_id("code-task-more")
        more.ariaExpanded = str(self._is_expanded).lower()
        dom.put(
            "code-task-more",
            textContent=msg("Show less") if self._is_expanded else msg("Show all"),
            hidden=not self._is_expanded and text.scrollHeight <= text.clientHeight + 1,
        )

    def _toggle(self) -> None:
        self._is_expanded = not self._is_expanded

    def _clicked(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._show_part(int(button.value))


def _parts(assignment: Assignment, statuses: Sequence[str]) -> Iterator[dom.Element]:
    for number, part in enumerate(assignment.parts):
        yield dom.make(
            "li", _part(number, part, statuses[number] if number < len(statuses) else "")
        )
    if points := assignment.withheld:
        yield dom.make("li", msg("+ {points} in hidden parts", points=_points(points)))


def _part(number: int, part: AssignmentPart, status: str) -> dom.Element:
    sign, look, title = _LOOKS[status]
    points = dom.make("small", _points(part.points))
    return dom.make("button", sign + part.name, points, value=number, class_=look, title=title)


def _points(points: float) -> str:
    if points != int(points):
        return msg("{points:g} points", points=points)
    return plural("{count:,} point", "{count:,} points", int(points))
