"""Which of several files is the program, and which are its helpers and its data."""

import re
from collections.abc import Iterable

from app.state.session import Session
from app.views.code.choices import CODE, FILE_NAME, FILES, as_json, begin_program
from mazepy.errors import MazeError
from mazepy.formats.link import LONGEST_TEXT
from mazepy.messages import msg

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
