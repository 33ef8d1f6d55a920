"""The card for someone who got a different number."""

from dataclasses import dataclass

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.views.count.watching import watch
from app.views.code.choices import CODE, begin_program
from app.views.count.choices import QUESTION, GivenCount
from app.views.count.counts import Counts
from mazepy import narration
from mazepy.checking.answers import kinds_defined
from mazepy.checking.listings import TITLES, listing
from mazepy.counting.diagnosis import Diagnosis, diagnose, read_number
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.meeting import Rule, meet
from mazepy.messages import msg, plural, sentence

TASK, FIELD = "diagnosis", "diagnose-number"
QUICK_CELLS = 25  # a link's question about a larger size waits for the button


@dataclass
class _State:
    question: GivenCount | None = None
    found: Diagnosis | None = None
    problem: str = ""


class Diagnosing(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, self._state = page, counts, page.session.part(_State)
        page.keep_fields(FIELD)
        page.on_submit("diagnose-form", self._ask)
        page.on("diagnose-readings", "click", self._watch)
        page.on_click("diagnose-code", self._open_code)

    def update(self) -> None:
        """Take up a question that came with the address, as after a reload."""
        session = self._page.session
        if (question := session.settings[QUESTION]) == self._state.question:
            return
        self._take(question)
        if question:
            rows, cols, number = question
            session.fields[FIELD] = str(number)
            if rows * cols <= QUICK_CELLS:
                self._answer(question, is_unasked=True)

    def render(self) -> None:
        found = self._state.found
        self._page.put_field(FIELD, "")
        dom.put_text("diagnose-problem", self._state.problem)
        dom.fill("diagnose-verdict", found, lambda: [found.verdict()] if found else [])
        dom.fill("diagnose-readings", found, lambda: _readings(found) if found else [])
        dom.put("diagnose-advice", hidden=found is None or found.fits)

    def _ask(self) -> None:
        session = self._page.session
        try:
            question = *self._counts.typed_size(), read_number(session.fields.get(FIELD, ""))
        except MazeError as error:
            session.choose(QUESTION, None)
            self._take(None, sentence(message_of(error)))
        else:
            session.choose(QUESTION, question)
            self._take(question)
            self._answer(question)

    def _take(self, question: GivenCount | None, problem: str = "") -> None:
        self._page.tasks.cancel(TASK)
        self._state.question, self._state.found, self._state.problem = question, None, problem

    def _answer(self, question: GivenCount, *, is_unasked: bool = False) -> None:
        page, state = self._page, self._state

        def report(fraction: float) -> None:
            page.tasks.report(TASK, msg("Trying every reading… {done}%", done=int(100 * fraction)))

        async def work() -> None:
            try:
                with page.pool.lease() as worker:
                    state.found = await worker.call(diagnose, *question, progress=report)
            except MazeError as error:
                state.problem = sentence(message_of(error))

        page.tasks.run(TASK, msg("Trying every reading…"), work, is_unasked=is_unasked)

    def _open_code(self) -> None:
        """Go to the user's last `meets`, or to the listing; but leave a program of theirs there."""
        session = self._page.session
        if session.settings[CODE] in (None, *map(listing, TITLES)):
            for key, work in self._page.works.all().items():
                if "meets" in kinds_defined(work.settings[CODE] or ""):
                    session.resume_program(key, work)
                    break
            else:
                begin_program(session, listing("meets"))
        dom.by_id("tab-code").click()

    def _watch(self, event: dom.Event) -> None:
        if self._state.found and (button := event.target.closest("button")):
            rule, maze = self._state.found.others[int(button.value)]
            watch(self._page, maze, rule, plays=True)


def _readings(found: Diagnosis) -> list[dom.Element]:
    """Fold away the readings that only add settings which make no difference at this size."""
    items = {rule: _reading(place, rule, maze) for place, (rule, maze) in enumerate(found.others)}
    shown = [items.pop(rule) for rule in found.plainest]
    folded = list(items.values())
    if not folded:
        return shown
    more = plural("{count} more reading", "{count} more readings", len(folded))
    return [*shown, dom.make("details", dom.make("summary", more), *folded)]


def _reading(place: int, rule: Rule, maze: Maze) -> dom.Element:
    facts = {"rows": maze.rows, "cols": maze.cols}
    if meet(maze, rule=rule).outcome == "meet":
        parting = msg("In a {rows} × {cols} maze they meet this way, but not by the book.", **facts)
    else:
        parting = msg("In a {rows} × {cols} maze they meet by the book, but not this way.", **facts)
    text = dom.make("p", narration.reading(rule), " ", dom.make("span", parting, class_="note"))
    return dom.make("div", text, dom.make("button", msg("Watch it"), value=place), class_="reading")
