"""What goes in the address bar."""

from typing import NamedTuple

from app.settings import Settings, from_link
from mazepy.errors import MazeError
from mazepy.formats import link
from mazepy.maze import Maze

KEPT_IN_TAB = "too-large-for-a-link"


class Address(NamedTuple):
    """A fragment too long to share is `stowed` in the tab's history entry, for a reload."""

    fragment: str
    stowed: str = ""


class Addresser:
    """Writes addresses, without encoding the maze again when only a setting changed."""

    def __init__(self) -> None:
        self._maze: Maze | None = None
        self._encoded = ""

    def address(self, maze: Maze, settings: Settings) -> Address:
        if maze != self._maze:
            self._maze, self._encoded = maze, link.encode_maze(maze)
        fragment = link.seal(self._encoded, settings.to_link())
        return (
            Address(fragment)
            if len(fragment) <= link.LONGEST_PRACTICAL
            else Address(KEPT_IN_TAB, fragment)
        )


def resolve(address: Address) -> tuple[Maze, Settings]:
    if address.fragment == KEPT_IN_TAB and not address.stowed:
        raise MazeError("this address is of a maze too large for a link; ask for it as a file")
    maze, settings = link.decode(address.stowed or address.fragment)
    return maze, from_link(settings)
