"""The tilings by name. Links and files number sides as these do, so an order must never change."""

import reprlib

from mazepy.errors import MazeError
from mazepy.messages import listed, msg
from mazepy.rooms.tiling import Tiling
from mazepy.rooms.tilings.hex import Hex
from mazepy.rooms.tilings.round import Round
from mazepy.rooms.tilings.square import Square
from mazepy.rooms.tilings.triangle import Triangle

_ALL: tuple[type[Tiling], ...] = (Square, Hex, Triangle, Round)
TILINGS = {tiling.name: tiling for tiling in _ALL}


def tiling_of(name: str, rows: int, cols: int | None = None) -> Tiling:
    """Return a tiling by its name and size, or refuse them."""
    if not isinstance(name, str) or name not in TILINGS:
        problem = msg(
            "there is no tiling {given}; choose from {names}",
            given=repr(name),
            names=listed(TILINGS),
        )
        raise MazeError(problem)
    return TILINGS[name].of_size(rows, cols)


def stored_tiling(name: str, rows: int, cols: int) -> Tiling:
    """Return the tiling that a link or a file names."""
    if isinstance(name, str) and name not in TILINGS:
        raise MazeError(msg("the tiling {given} needs a newer mazepy", given=reprlib.repr(name)))
    return tiling_of(name, rows, cols)
