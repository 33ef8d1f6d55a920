"""What reading and writing return."""

from dataclasses import dataclass, field

from mazepy.maze import Maze


@dataclass(frozen=True, slots=True)
class Reading:
    """A maze and how it was understood, in words for a person.

    `notes` say what was assumed. `warnings` are real guesses, and name the option that
    settles them where there is one.
    """

    maze: Maze
    format: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Written:
    """A file's bytes, and a sentence for each thing that its format could not keep."""

    data: bytes = field(repr=False)
    lost: tuple[str, ...] = ()
