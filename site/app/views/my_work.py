"""The list of all that the user made, counts included, and the one file that holds it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from app.state.history import MADE
from app.state.work import KEY, Work, Works, from_json
from app.views.count.counter import Kept, key_of
from mazepy.counting import Tally
from mazepy.errors import MazeError
from mazepy.messages import msg, paragraph, plural

FILE_NAME = "mazepy-work.json"
FORMAT = "mazepy-work"
FILE_VERSION = 1
LARGEST_FILE = 100 << 20  # bytes; a browser stores a tenth of that at most


class Groups(NamedTuple):
    programs: list[str]
    assignments: list[str]
    drawings: list[str]
    generated: list[str]  # and not edited since


def grouped(works: Mapping[str, Work]) -> Groups:
    groups = Groups([], [], [], [])
    for key, work in works.items():
        if work.kind == "program":
            groups.programs.append(key)
        elif work.kind == "assignment":
            groups.assignments.append(key)
        else:  # a name says that a maze matters, so it is not deleted with the generated ones
            is_generated = work.settings[MADE] and not work.name
            (groups.generated if is_generated else groups.drawings).append(key)
    return groups


def as_file(works: Works, kept: Kept) -> bytes:
    whole = {
        "format": FORMAT,
        "version": FILE_VERSION,
        "works": {key: work.as_json() for key, work in works.all().items()},
        "counts": [tally.dumps() for tally in kept.all().values()],
    }
    return json.dumps(whole, indent=1).encode()


def check_length(length: int) -> None:
    if length > LARGEST_FILE:
        raise MazeError(_not_ours())


def restore(data: bytes, works: Works, kept: Kept) -> str:
    """Add what a file has and this browser lacks. Return what happened, in words."""
    listed, checkpoints = _parts(data)
    read = {key: work for key in listed if KEY.fullmatch(key) and (work := _whole(listed[key]))}
    tallies = []
    for text in checkpoints:
        with suppress(MazeError):
            tallies.append(Tally.loads(str(text)))
    here = {key: tally.fraction for key, tally in kept.all().items()}
    further = [each for each in tallies if each.fraction > here.get(key_of(each.plan), 0)]
    saved = sum(map(kept.save, further))
    added = works.merge(read) + saved
    unread = len(listed) + len(checkpoints) - len(read) - len(tallies)
    news = plural("Added {count:,} item.", "Added {count:,} items.", added)
    damaged = plural(
        "{count:,} item in the file is damaged, or needs a newer mazepy.",
        "{count:,} items in the file are damaged, or need a newer mazepy.",
        unread,
    )
    return paragraph(
        news if added or unread or further else msg("All that the file holds is here already."),
        damaged if unread else "",
        msg("There was no room for the counts.") if saved < len(further) else "",
    )


def _whole(fields: object) -> Work | None:
    """Return the work only if its maze opens too."""
    work = from_json(fields)
    try:
        if work and (work.maze or work.kind == "maze"):
            work.decoded_maze()
    except MazeError:
        return None
    return work


def _parts(data: bytes) -> tuple[dict[str, object], list[object]]:
    try:
        whole = json.loads(data)
    except (ValueError, RecursionError):
        raise MazeError(_not_ours()) from None
    match whole:
        case {"format": "mazepy-work", "version": 1, "works": dict(works), "counts": list(counts)}:
            return works, counts
        case {"format": "mazepy-work", "version": int(version)} if version > FILE_VERSION:
            problem = msg(
                "this file has format {version}, which needs a newer mazepy", version=version
            )
            raise MazeError(problem)
    raise MazeError(_not_ours())


def _not_ours() -> str:
    return msg("this is not a whole file that was saved from My work")
