"""What goes in the address bar."""

from functools import lru_cache
from typing import NamedTuple, Self

from app.state.settings import Settings
from mazepy.errors import MazeError
from mazepy.formats import link
from mazepy.messages import msg
from mazepy.rooms import AnyMaze

TOO_LARGE = "too-large-for-a-link"

encoded = lru_cache(maxsize=2)(link.encode_maze)  # slow, and most changes are to a setting


class Address(NamedTuple):
    """The fragment, and what the tab's history entry holds beside it, for Back and a reload."""

    fragment: str
    hidden: str = ""  # the real fragment, if it is too long to share
    entry: str = ""  # a name for the history entry
    documents: str = ""  # which works it shows: see `Controller.documents`

    @classmethod
    def of_entry(cls, fragment: str, state: object) -> Self:
        return cls(fragment, *(state.split(" ", 2) if isinstance(state, str) else ()))

    @property
    def state(self) -> str:
        return f"{self.hidden} {self.entry} {self.documents}"

    @property
    def whole(self) -> str:
        return self.hidden or self.fragment

    @property
    def lacks_its_maze(self) -> bool:
        """Tell whether this is a large maze's address, copied away from its history entry."""
        return self.fragment == TOO_LARGE and not self.hidden


def decoded(text: str) -> AnyMaze:
    """Read a maze as `encoded` spells it."""
    return link.decode(link.seal(text, {})).maze


def address_of(maze: AnyMaze, settings: Settings) -> Address:
    fragment = link.seal(encoded(maze), settings.texts)
    fits = len(fragment) <= link.LONGEST_PRACTICAL
    return Address(fragment) if fits else Address(TOO_LARGE, fragment)


def resolve(address: Address) -> tuple[AnyMaze, Settings]:
    if address.lacks_its_maze:
        raise MazeError(msg("this address is of a maze too large for a link; ask for it as a file"))
    maze, texts = link.decode(address.whole)
    return maze, Settings(texts)
