"""Which program the Code view shows, and which stored ones it offers."""

from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import WALLS
from app.state.work import Document, Work, Works
from app.views.code.choices import CODE, TASK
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
        """Take a listing or a stored program. One that has another task lends only its source."""
        work = self._works.get(name) or self.stored.get(name)
        if work is None:
            self._session.choose(CODE, listing(name))
        elif work.settings[TASK] == self._session.settings[TASK]:
            self._session.resume_program(name, work)
        else:
            self._session.choose(CODE, work.settings[CODE])

    def edit(self, source: str) -> None:
        """An edit that wipes out most of a program, as pasting another does, begins a new work."""
        session = self._session
        before, after = _lines(session.settings[CODE] or ""), _lines(source)
        if len(before - after) >= max(len(before) / 2, FEWEST_LINES_LOST):
            session.program.key = ""
        session.edit_program(session.settings.changed(CODE, source))

    def _is_an_answer(self, work: Work) -> bool:
        """It was begun from the same link, or has the same task."""
        task, origin = self._session.settings.texts.get(TASK.name), self._session.program.origin
        has_the_task = task and work.settings.texts.get(TASK.name) == task
        return bool(has_the_task or (origin and work.origin == origin))

    def _pick_a_program(self) -> None:
        session = self._session
        given = session.settings.of_the_program().changed(CODE, None).texts  # a link's options stay
        if not session.settings[TASK]:
            if self._last:
                session.settings = session.settings.updated(self._last[1].texts)
                session.program = self._last[0]
            elif self.stored:
                key, work = next(iter(self.stored.items()))
                if session.is_untouched and work.maze:
                    shown = session.settings.changed(WALLS, work.settings[WALLS])
                    session.open(work.decoded_maze(), shown)
                session.resume_program(key, work)
            session.settings = session.settings.updated(given)
        if session.settings[CODE] is None:
            session.choose(CODE, listing(FIRST_LISTING))


def _lines(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} - {""}
