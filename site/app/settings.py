"""The choices that travel in a link beside the maze."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mazepy.counting import METHODS
from mazepy.search import SOLVERS
from mazepy.walker import Hand

VIEWS = ("solve", "meet", "count")
SPEEDS = ("auto", "1", "4", "15", "60", "500", "5000", "50000", "500000")  # steps a second
MAX_RIVALS = 5

_HANDS: dict[str, tuple[Hand, Hand]] = {
    "rr": ("right", "right"),
    "rl": ("right", "left"),
    "lr": ("left", "right"),
    "ll": ("left", "left"),
}


class Settings(NamedTuple):
    view: str = "solve"
    solver: str = "bfs"
    rivals: tuple[str, ...] = ()  # the solvers shown beside `solver`
    heat: bool = False
    hands: tuple[Hand, Hand] = _HANDS["rr"]
    speed: str = "auto"
    size: tuple[int, int] = (5, 5)  # of the grids to count
    method: str = "auto"

    @property
    def solvers(self) -> tuple[str, ...]:
        """Every solver on the board, once."""
        return tuple(dict.fromkeys((self.solver, *self.rivals)))

    def to_link(self) -> dict[str, str]:
        """Spell the choices that differ from the defaults."""
        defaults = Settings()._spelled()
        return {name: text for name, text in self._spelled().items() if text != defaults[name]}

    def _spelled(self) -> dict[str, str]:
        return {
            "view": self.view,
            "solver": self.solver,
            "rivals": ".".join(self.rivals),
            "heat": str(int(self.heat)),
            "hands": "".join(hand[0] for hand in self.hands),
            "speed": self.speed,
            "size": "{}x{}".format(*self.size),
            "method": self.method,
        }


def from_link(given: Mapping[str, str]) -> Settings:
    """Read a link's settings. One that we do not know, from a later release, keeps its default."""
    defaults = Settings()._spelled()

    def one_of(name: str, choices: Collection[str]) -> str:
        return given[name] if given.get(name) in choices else defaults[name]

    rivals = dict.fromkeys(name for name in given.get("rivals", "").split(".") if name in SOLVERS)
    rows, _, cols = given.get("size", "").partition("x")
    is_size = all(side.isdecimal() and len(side) <= 4 for side in (rows, cols))
    return Settings(
        view=one_of("view", VIEWS),
        solver=one_of("solver", SOLVERS),
        rivals=tuple(rivals)[:MAX_RIVALS],
        heat=given.get("heat") == "1",
        hands=_HANDS[one_of("hands", _HANDS)],
        speed=one_of("speed", SPEEDS),
        size=(int(rows), int(cols)) if is_size else Settings().size,
        method=one_of("method", METHODS),
    )
