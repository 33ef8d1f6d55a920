"""What reading and writing return."""

from dataclasses import dataclass, field
from typing import Generic

from mazepy.errors import read_only
from mazepy.meeting import restore_fields
from mazepy.rooms.maze import Maze_co


@read_only
@dataclass(frozen=True, slots=True)
class Reading(Generic[Maze_co]):
    """A maze and how it was understood, in words for a person.

    `notes` say what was assumed. `warnings` are real guesses, and name the option that
    settles them where there is one. `legend` lists the symbols that were given each role.
    """

    maze: Maze_co
    format: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    legend: dict[str | int, list[str]] = field(default_factory=dict, compare=False)

    __setstate__ = restore_fields


@dataclass(frozen=True, slots=True)
class Written:
    """A file's bytes, and a sentence for each thing that its format could not keep."""

    data: bytes = field(repr=False)
    lost: tuple[str, ...] = ()
