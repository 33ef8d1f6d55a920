"""Above the editor: a task's text, or an assignment with its parts and the progress on them."""

from collections.abc import Callable, Iterator, Sequence

from app.browser import dom
from app.browser.page import Page
from app.views.code import calling
from app.views.code.choices import ASSIGNMENT, TASK
from app.views.code.state import CodeState
from mazepy.assignments import Assignment, Part
from mazepy.errors import MazeError, message_of
from mazepy.messages import listed, msg, paragraph, plural, sentence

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


def _part(number: int, part: Part, status: str) -> dom.Element:
    sign, look, title = _LOOKS[status]
    points = dom.make("small", _points(part.points))
    return dom.make("button", sign + part.name, points, value=number, class_=look, title=title)


def _points(points: float) -> str:
    if points != int(points):
        return msg("{points:g} points", points=points)
    return plural("{count:,} point", "{count:,} points", int(points))
