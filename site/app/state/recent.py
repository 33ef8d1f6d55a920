"""The mazes last worked on, kept in the browser so that a drawing outlives its tab.

Each has a key of its own, so two tabs never overwrite each other's. An entry is a version, a time
in seconds since 1970, and a link's fragment, with spaces between.
"""

from typing import NamedTuple

from app.state.settings import whole_number
from app.state.storage import Store

PREFIX = "mazepy.recent."
VERSION = 1
MOST_ENTRIES = 12
MOST_CHARACTERS = 2_000_000  # in all, which leaves the store room for counts and programs


class Entry(NamedTuple):
    time: int
    key: str
    fragment: str


def entries(store: Store) -> list[Entry]:
    """Return what is kept, newest first."""
    found = []
    for key in store.keys_from(PREFIX):
        version, time, fragment = [*(store.get(key) or "").split(" ", 2), "", ""][:3]
        if version == str(VERSION) and (seconds := whole_number(time)) is not None:
            found.append(Entry(seconds, key.removeprefix(PREFIX), fragment))
    return sorted(found, reverse=True)


def keep(store: Store, entry: Entry) -> bool:
    """Store an entry, and drop copies of its maze and the oldest others. Tell whether it fitted."""
    if len(entry.fragment) > MOST_CHARACTERS:
        return False
    others = [other for other in entries(store) if other.key != entry.key]
    time = max(entry.time, others[0].time + 1) if others else entry.time  # so that it comes first
    if not store.put(PREFIX + entry.key, f"{VERSION} {time} {entry.fragment}"):
        return False
    count, characters = 1, len(entry.fragment)
    for other in others:
        fits = count < MOST_ENTRIES and characters + len(other.fragment) <= MOST_CHARACTERS
        if fits and _maze_part(other) != _maze_part(entry):
            count, characters = count + 1, characters + len(other.fragment)
        else:
            forget(store, other.key)
    return True


def forget(store: Store, key: str) -> None:
    store.put(PREFIX + key, None)


def _maze_part(entry: Entry) -> str:
    return entry.fragment.partition("/")[0]
