"""What goes in the address bar."""

from functools import lru_cache
from typing import NamedTuple

from app.state.settings import Settings
from mazepy.errors import MazeError
from mazepy.formats import link
from mazepy.maze import Maze
from mazepy.messages import msg

TOO_LARGE = "too-large-for-a-link"

_encoded = lru_cache(maxsize=1)(link.encode_maze)  # slow, and most changes are to a setting


class Address(NamedTuple):
    """A fragment too long to share is `hidden` in the tab's history entry, for a reload."""

    fragment: str
    hidden: str = ""

    @property
    def whole(self) -> str:
        return self.hidden or self.fragment

    @property
    def lacks_its_maze(self) -> bool:
        """Tell whether this is a large maze's address, copied away from its history entry."""
        return self.fragment == TOO_LARGE and not self.hidden


def address_of(maze: Maze, settings: Settings) -> Address:
    fragment = link.seal(_encoded(maze), settings.texts)
    fits = len(fragment) <= link.LONGEST_PRACTICAL
    return Address(fragment) if fits else Address(TOO_LARGE, fragment)


def resolve(address: Address) -> tuple[Maze, Settings]:
    if address.lacks_its_maze:
        raise MazeError(msg("this address is of a maze too large for a link; ask for it as a file"))
    maze, texts = link.decode(address.whole)
    return maze, Settings(texts)
