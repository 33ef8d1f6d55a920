"""My work: the mazes and programs that the user made, kept in the browser until they are deleted.

Each work is a maze and link settings, under a key of its own. Every tab shares the store, so a
work is overwritten only by a document that has its latest revision. Any other makes a copy.
"""

import json
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol
from zlib import crc32

from app.state.address import decoded, encoded
from app.state.settings import CODE_NAME, Settings
from mazepy.formats import link
from mazepy.rooms import AnyMaze

VERSION = 1
PREFIX = "mazepy."
KEY = re.compile(r"(work|recent|code)\.[0-9a-z]{1,40}")  # release 1.1 made the last two kinds
DRAFT_NAME = "draft"  # of the one setting of an assignment, which holds its file
LONGEST_NAME = 80
_LAST_TIME = 10**12  # seconds; a browser's dates end soon after
_SPELLING = re.compile(r"[A-Za-z0-9_.-]*")

Kind = Literal["maze", "program", "assignment"]


class Store(Protocol):
    """Text that outlives the page, shared by all tabs. If it is full, it raises nothing."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> bool:
        """Keep a text, or with None drop it. Tell whether that worked."""

    def keys_from(self, prefix: str) -> list[str]: ...


class Work(NamedTuple):
    kind: Kind
    maze: str  # as a link spells it; a program may have none
    settings: Settings
    origin: str = ""  # the checksum of the link that a program was begun from
    name: str = ""  # empty until the user gives one
    time: float = 0  # of the last change, in seconds since 1970

    @property
    def revision(self) -> str:
        """A checksum of what the user makes: the maze or the texts, without other settings."""
        if self.kind == "maze":
            return checksum(self.maze)
        if self.kind == "assignment":
            return checksum(self.settings.texts.get(DRAFT_NAME, ""))
        return checksum(*(self.settings.texts.get(name, "") for name in link.TEXT_SETTINGS))

    def decoded_maze(self) -> AnyMaze:
        return decoded(self.maze)

    def as_json(self) -> dict[str, object]:
        return {"version": VERSION, **self._asdict(), "settings": dict(self.settings.texts)}


@dataclass(eq=False)
class Document:
    """A maze or a program that is open in this tab, through all its edits."""

    revision: str = ""  # of what was opened or last kept; empty if that is yet to be kept
    key: str = ""  # of its work; empty while it has only been looked at
    origin: str = ""
    last_seen: Work | None = None


def maze_work(maze: AnyMaze, settings: Settings) -> Work:
    return Work("maze", encoded(maze), settings.of_the_maze())


def program_work(maze: AnyMaze, settings: Settings, origin: str = "") -> Work:
    """Leave out a maze that is too large for a link, so that a program always takes little room."""
    text = encoded(maze) if len(encoded(maze)) <= link.LONGEST_PRACTICAL else ""
    walls = {name: settings.texts.get(name) if text else None for name in ("walls", "outer")}
    return Work("program", text, settings.of_the_program().updated(walls), origin)


def checksum(*texts: str) -> str:
    return f"{crc32('/'.join(texts).encode()):08x}"


class Works:
    """All the works in the store, and those of this tab that the store would not take."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.unsaved: dict[str, Work] = {}
        self._in_a_file: dict[str, Work] = {}

    @property
    def at_risk(self) -> set[str]:
        """The keys of the works that closing this tab would lose."""
        return {key for key, work in self.unsaved.items() if self._in_a_file.get(key) != work}

    def note_saved_to_a_file(self) -> None:
        self._in_a_file = dict(self.unsaved)

    def all(self) -> dict[str, Work]:
        """Return the works by key, the last changed first."""
        stored = (key.removeprefix(PREFIX) for key in self._store.keys_from(PREFIX))
        keys = {*filter(KEY.fullmatch, stored), *self.unsaved}
        found = [(key, work) for key in keys if (work := self.get(key))]
        return dict(sorted(found, key=lambda item: (item[1].time, item[0]), reverse=True))

    def get(self, key: str) -> Work | None:
        return self.unsaved.get(key) or _from_stored(self._store.get(PREFIX + key) or "")

    def keep(self, document: Document, work: Work) -> None:
        """Store the present state of a document, unless it has only been looked at."""
        last_seen, document.last_seen = document.last_seen, work
        is_edited = work.revision != document.revision
        if not is_edited and last_seen in (None, work):
            return
        stored = self.get(document.key)
        if stored and stored.revision in (document.revision, work.revision):
            when = time.time() if is_edited else stored.time
            document.key = self.put(document.key, work._replace(name=stored.name, time=when))
        elif is_edited:
            document.key = self.put(_new_key(), work._replace(time=time.time()))
        document.revision = work.revision

    def put(self, key: str, work: Work) -> str:
        """Store a work, or else hold it in this tab. Return the key that it then has."""
        if self._store.put(PREFIX + key, json.dumps(work.as_json())):
            self.unsaved.pop(key, None)
            return key
        if self._store.get(PREFIX + key):  # that older revision stays, and other tabs may edit it
            key = _new_key()
        self.unsaved[key] = work
        return key

    def rename(self, key: str, name: str) -> None:
        if work := self.get(key):
            self.put(key, work._replace(name=name.strip()[:LONGEST_NAME]))

    def delete(self, key: str) -> None:
        """Drop a work, and try again to store those that did not fit."""
        self.unsaved.pop(key, None)
        self._store.put(PREFIX + key, None)
        for waiting in list(self.unsaved.items()):
            self.put(*waiting)

    def merge(self, others: Mapping[str, Work]) -> int:
        """Add the works that are not here yet, overwriting none. Return how many those were."""
        here = set(map(_content, self.all().values()))
        new = {key: work for key, work in others.items() if _content(work) not in here}
        for key, work in new.items():
            is_taken = key in self.unsaved or self._store.get(PREFIX + key)
            self.put(_new_key() if is_taken else key, work)
        return len(new)


def _content(work: Work) -> tuple[str, ...]:
    """One program may answer two assignments, and is then two works."""
    return work.kind, work.revision, work.settings.texts.get("assignment", "")


def from_json(fields: Any) -> Work | None:
    """Return None for what is damaged, or from a later release."""
    match fields:
        case {
            "version": 1,
            "kind": "maze" | "program" | "assignment" as kind,
            "maze": str(maze),
            "settings": dict(settings),
            "origin": str(origin),
            "name": str(name),
            "time": int(when) | float(when),
        } if _fits_a_link(maze, origin, settings) and 0 <= when < _LAST_TIME:
            return Work(kind, maze, Settings(settings), origin, name[:LONGEST_NAME], when)
    return None


def _fits_a_link(maze: str, origin: str, settings: dict[str, Any]) -> bool:
    texts = maze, origin, *settings, *settings.values()
    return all(isinstance(text, str) and _SPELLING.fullmatch(text) for text in texts)


def _from_stored(text: str) -> Work | None:
    """Release 1.1's entries are read where they are, and take today's form when they change."""
    if recent := re.fullmatch(r"1 ([0-9]{1,12}) ([^/]+)/(.*)crc=\w+", text):
        settings = dict(re.findall(r"([a-z]+)=([^/]+)", recent[3]))
        return Work("maze", recent[2], Settings(settings), time=int(recent[1]))
    try:
        fields = json.loads(text)
    except ValueError:
        return None
    match fields:
        case {"version": 1, "time": int(when) | float(when), "source": str(source)}:
            return Work("program", "", Settings({CODE_NAME: link.pack_text(source)}), time=when)
    return from_json(fields)


def _new_key() -> str:
    """Keys sort in the order in which they were made."""
    return f"work.{time.time_ns() // 1000:014x}{os.urandom(3).hex()}"
