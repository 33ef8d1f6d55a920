"""Which program the Code view shows, and which stored ones it offers."""

from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import OUTER_WALL
from app.state.work import Document, Work, Works
from app.views.code.choices import ASSIGNMENT, CODE, FILES, STATED, TASK, begin_program
from mazepy.checking.listings import listing

FIRST_LISTING = "bfs"
FEWEST_LINES_LOST = 3  # in one edit, for it to count as replacing a program


class Programs:
    def __init__(self, session: Session, works: Works) -> None:
        self._session, self._works = session, works
        self._last: tuple[Document, Settings] | None = None  # the program that was last shown
        self.stored: dict[str, Work] = {}
        self._read_at: object = None

    def read(self) -> None:
        self.stored = {
            key: work for key, work in self._works.all().items() if work.kind == "program"
        }

    def update(self) -> None:
        """See that there is a program. Without a task, it is the last one shown or stored."""
        session = self._session
        if (state := (session.program, session.program.key)) != self._read_at:
            self._read_at = state
            self.read()
        if session.settings[CODE] is None:
            self._pick_a_program()
        self._last = session.program, session.settings.of_the_program()

    @property
    def answer(self) -> str | None:
        """The key of the latest work on this assignment, while the editor holds no work."""
        session = self._session
        if session.program.key:
            return None
        answers = (key for key, work in self.stored.items() if self._is_an_answer(work))
        latest = next(answers, None)
        is_shown = latest and self.stored[latest].settings[CODE] == session.settings[CODE]
        return None if is_shown else latest

    def open_answer(self) -> None:
        if (key := self.answer) and (work := self._works.get(key)):
            self._session.resume_program(key, work)

    def start_from(self, name: str) -> None:
        """Take a listing or a stored program. One that has another task lends only itself."""
        work = self._works.get(name) or self.stored.get(name)
        if work is None:
            begin_program(self._session, listing(name))
        elif _task_of(work.settings) == _task_of(self._session.settings):
            self._session.resume_program(name, work)
        else:
            begin_program(self._session, work.settings[CODE] or "", work.settings[FILES])
            self._session.choose(STATED, work.settings[STATED])

    def leave_assignment(self) -> None:
        """The answer stays in My work, with its assignment."""
        self._session.settings = self._session.settings.changed(ASSIGNMENT, "").changed(CODE, None)
        begin_program(self._session, listing(FIRST_LISTING))

    def edit(self, source: str) -> bool:
        """Tell whether the edit wipes out most of the program, as pasting another does.

        That begins a new work, which is not called as the last one was.
        """
        session, settings = self._session, self._session.settings
        before, after = _lines(settings[CODE] or ""), _lines(source)
        is_another = len(before - after) >= max(len(before) / 2, FEWEST_LINES_LOST)
        if is_another:
            session.program.key = ""
        if is_another := is_another or not before & after:
            settings = settings.changed(STATED, {})
        session.edit_program(settings.changed(CODE, source))
        return is_another

    def _is_an_answer(self, work: Work) -> bool:
        """It was begun from the same link, or has the same task."""
        task, origin = _task_of(self._session.settings), self._session.program.origin
        has_the_task = task and _task_of(work.settings) == task
        is_from_here = origin and work.origin == origin and not self._session.settings[ASSIGNMENT]
        return bool(has_the_task or is_from_here)

    def _pick_a_program(self) -> None:
        session = self._session
        given = session.settings.of_the_program().changed(CODE, None).texts  # a link's options stay
        if not _task_of(session.settings):
            if self._last:
                session.settings = session.settings.updated(self._last[1].texts)
                session.program = self._last[0]
            elif self.stored:
                key, work = next(iter(self.stored.items()))
                if session.is_untouched and work.maze:
                    shown = session.settings.changed(OUTER_WALL, work.settings[OUTER_WALL])
                    session.open(work.decoded_maze(), shown)
                session.resume_program(key, work)
            session.settings = session.settings.updated(given)
        if session.settings[CODE] is None:
            first = "exercise" if session.settings[ASSIGNMENT] else FIRST_LISTING
            session.choose(CODE, listing(first))


def _task_of(settings: Settings) -> str | None:
    return settings.texts.get(ASSIGNMENT.name) or settings.texts.get(TASK.name)


def _lines(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} - {""}
