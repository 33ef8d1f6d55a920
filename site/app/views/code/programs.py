"""Which program the Code view shows, which stored ones it offers, and the files that it opens."""

import re
from collections.abc import Iterable

from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import OUTER_WALL
from app.state.work import Document, Work, Works
from app.views.code.calling import is_a_mouse
from app.views.code.choices import (
    ASSIGNMENT,
    CODE,
    FILE_NAME,
    FILES,
    MAIN_FILE,
    STATED,
    TASK,
    as_json,
    begin_program,
)
from mazepy.checking.listings import TITLES, listing
from mazepy.errors import MazeError
from mazepy.formats.link import LONGEST_TEXT
from mazepy.messages import msg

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
        """Make sure that there is a program: without a task, the last one shown or stored."""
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
        """Open a listing or a stored program. If that has another task, take only its code."""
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
        """Tell whether a work was begun from the same link, or has the same task."""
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


def mice_to_race(
    programs: list[tuple[str, Work]], chosen: dict[str, str]
) -> list[tuple[str, dict[str, str]]]:
    """Return each mouse's title and files: the listings, stored `programs`, and the `chosen`."""
    mice: list[tuple[str, dict[str, str]]] = [
        (TITLES[name], {MAIN_FILE: listing(name)}) for name in ("flood-fill", "left-wall")
    ]
    for title, work in programs:
        settings = work.settings
        if is_a_mouse(settings, source := settings[CODE] or ""):
            mice.append((title, {**settings[FILES], MAIN_FILE: source}))
    is_listed = any(files == chosen for _, files in mice)
    return mice if is_listed else [*mice, (msg("The mouse that was chosen earlier"), chosen)]


def _task_of(settings: Settings) -> str | None:
    return settings.texts.get(ASSIGNMENT.name) or settings.texts.get(TASK.name)


def _lines(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} - {""}


TOO_LONG = msg("a program can have up to {most:,} characters", most=LONGEST_TEXT)

_DEFINITION = re.compile(r"^def \w+\(", re.MULTILINE)


def take_files(session: Session, given: dict[str, str]) -> None:
    """A module that nothing imports is a new program. The other files go beside the program."""
    source, beside = session.settings[CODE] or "", session.settings[FILES]
    modules = [name for name in given if name.lower().endswith(".py")]
    programs = [name for name in modules or given if modules or _DEFINITION.search(given[name])]
    programs = [name for name in programs if not _is_used(name, _others(given, name))]
    programs = [name for name in programs if not _is_used(name, [source, *beside.values()])]
    main = max(programs, key=lambda name: _likeness(name, given), default=None)
    if main:
        source = given[main]
        beside = _needed(beside, [*given.values()])
    files = beside | {name: text for name, text in given.items() if name != main}
    if len(source) > LONGEST_TEXT:
        raise MazeError(TOO_LONG)
    if len(as_json(files)) > LONGEST_TEXT:
        raise MazeError(
            msg("a program’s files can have up to {most:,} characters in all", most=LONGEST_TEXT)
        )
    for name in files:
        if not FILE_NAME.fullmatch(name):
            raise MazeError(msg("give {file} a shorter or plainer name", file=name))
    if main:
        begin_program(session, source, files)
    else:
        session.choose(FILES, files)


def remove_file(session: Session, name: str) -> None:
    files = session.settings[FILES]
    session.choose(FILES, {each: text for each, text in files.items() if each != name})


def _is_used(name: str, sources: Iterable[str]) -> bool:
    """Tell whether a source imports this module, or names this file of data."""
    pattern = re.escape(name)
    if name.endswith(".py"):
        module = re.escape(name.removesuffix(".py"))
        pattern = rf"^[ \t]*(from +{module} +import|import +([\w. ]+, *)*{module}\b)"
    return any(re.search(pattern, source, re.MULTILINE) for source in sources)


def _others(files: dict[str, str], name: str) -> list[str]:
    return [text for other, text in files.items() if other != name]


def _likeness(name: str, files: dict[str, str]) -> tuple[int, int]:
    """The program is the file that uses the most others, or else the longest."""
    return sum(_is_used(other, [files[name]]) for other in files), len(files[name])


def _needed(files: dict[str, str], sources: list[str]) -> dict[str, str]:
    """Return the files that the sources use, directly or through one another."""
    used = {name: text for name, text in files.items() if _is_used(name, sources)}
    rest = {name: text for name, text in files.items() if name not in used}
    return used and used | _needed(rest, [*used.values()])
