"""What every search is given, and what it hands back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazepy.search.grid import Grid
from mazepy.search.heuristics import Heuristic
from mazepy.search.trace import Trace

Progress = Callable[[int], object]


class Options(NamedTuple):
    """The same for every search, which ignores those that it has no use for."""

    budget: int | None = None
    progress: Progress | None = None
    trace: Trace | None = None  # where to log the search, when it is being watched
    heuristic: Heuristic = None
    weight: float = 1

    @property
    def is_tuned(self) -> bool:
        return self.heuristic is not None or self.weight != 1


class Found(NamedTuple):
    """A path of cell numbers, empty with no route, and the work that it took."""

    path: Sequence[int]
    explored: int
    routes: int | None = None
    gave_up: str | None = None  # why it stopped before it was sure
    shortest: bool | None = None  # None leaves this to the solver's standing promise


Search = Callable[[Grid, Options], Found]
