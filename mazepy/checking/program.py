"""Runs a user's Python in this process, within limits. Keeping it harmless is the caller's job."""

import ast
import operator
import random
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from itertools import groupby
from traceback import TracebackException, walk_stack, walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any

from mazepy.checking import walking
from mazepy.checking.answers import KINDS, Answer, Cause, Failure, Kind, Loaded, Place
from mazepy.checking.budget import TICK, Budget, with_ticks
from mazepy.checking.walking import MisstepError, Role
from mazepy.maze import Cell, Maze

FILENAME = "<program>"
MODULE = "program"  # not "__main__", so that the code under that guard is left out
SECONDS_A_MAZE = 5  # in a check
RUN_SECONDS = 8  # on a maze of the user's choosing
MAX_DEPTH = 3000  # calls
_LONGEST_DETAIL = 300
_MOST_PLACES = 20
_MOST_CELLS = 500_000


def tick_limit(maze: Maze) -> int:
    """Return the turns of loops and calls allowed in a check: enough for a quadratic solver."""
    return 500_000 + 10 * len(maze.cells) ** 2


class _WrongFormError(Exception):
    """The program returned the wrong sort of thing, which is the argument."""


class Program:
    """The source of a solver, a `meets` function or a walker. With no `kind`, the first defined."""

    def __init__(
        self,
        source: str | bytes,
        kind: Kind | None = None,
        depth: int = MAX_DEPTH,
        file: str = f"{MODULE}.py",
    ) -> None:
        self.source, self._wanted, self._depth, self._file = source, kind, depth, file
        self.kind: Kind = kind or "solve"
        self.trails: list[list[Cell]] = []  # of the walk that is under way, or was last
        self._code: CodeType | None = None
        self._modules: list[ModuleType] = []
        self._tick: Callable[[], bool] = lambda: True
        self._failure: Failure | None = None

    def load(self) -> Loaded:
        with self._limited(None, SECONDS_A_MAZE):
            if self._code is None:
                tree = with_ticks(ast.parse(self.source, FILENAME))
                self._code = compile(tree, FILENAME, "exec", dont_inherit=True, optimize=0)
            self._modules = []
            names = self._execute()
            wanted = [self._wanted] if self._wanted else KINDS
            if defined := [kind for kind in wanted if callable(names.get(kind))]:
                # `from mazepy import solve` does not make a program a solver.
                defined.sort(key=lambda kind: getattr(names[kind], "__module__", "") != MODULE)
                self.kind = defined[0]
            else:
                self._failure = self._failure or Failure("missing", self._wanted or "", [])
        return Loaded(self.kind, self._failure)

    def ask(self, maze: Maze) -> Answer:
        return self.answer(maze, tick_limit(maze), SECONDS_A_MAZE)

    def answer(self, maze: Maze, ticks: int | None, seconds: float, role: Role = "alone") -> Answer:
        """Call the program, which must have loaded."""
        path: list[Cell] = []
        meet = False
        with self._limited(ticks, seconds):
            if self.kind == "solve":
                path = _as_path(self._modules[0].solve(maze))
            elif self.kind == "meets":
                meet = _as_truth(self._modules[0].meets(maze))
            else:
                self.trails = [path] if role == "alone" else [path, []]
                walking.walk(maze, self._walkers(role), self.trails)
        return Answer(path, meet, self._failure)

    def _walkers(self, role: Role) -> list[walking.Choose]:
        """Each walker gets a module of its own, since it may remember things in globals."""
        self._modules = []
        parts = ["alone"] if role == "alone" else ["a", "b"]
        return [
            self._execute()["walk"] if role in (part, "both") else walking.right_hand
            for part in parts
        ]

    def _execute(self) -> dict[str, Any]:
        assert self._code is not None
        module = sys.modules[MODULE] = ModuleType(MODULE)  # dataclasses look their module up
        module.__file__ = self._file
        self._modules.append(module)
        setattr(module, TICK, self._tick)
        exec(self._code, vars(module))
        return vars(module)

    @contextmanager
    def _limited(self, ticks: int | None, seconds: float) -> Iterator[None]:
        """Run the block on a new budget, and leave in `_failure` whatever went wrong first."""
        self._failure, self._tick = None, Budget(ticks, seconds, self._stop).tick
        for module in self._modules:
            setattr(module, TICK, self._tick)
        random.seed(0)
        usual_depth = sys.getrecursionlimit()
        sys.setrecursionlimit(self._depth)
        try:
            yield
        except BaseException as error:
            self._failure = self._failure or _failure_of(error)
        finally:
            sys.setrecursionlimit(usual_depth)

    def _stop(self, cause: Cause, frame: FrameType) -> None:
        self._failure = Failure(cause, "", _places(list(walk_stack(frame))[::-1]))


def _as_path(returned: object) -> list[Cell]:
    if returned is None:
        return []
    if not isinstance(returned, Iterable) or isinstance(returned, str | bytes | Set | Mapping):
        raise _WrongFormError(returned)
    items = [item for _, item in zip(range(_MOST_CELLS), returned, strict=False)]
    try:
        path = [(operator.index(row), operator.index(col)) for row, col in items]
    except (TypeError, ValueError):
        raise _WrongFormError(returned if isinstance(returned, Sequence) else items) from None
    if any(abs(row) + abs(col) >= 2**31 for row, col in path):
        raise _WrongFormError(path)
    return path


def _as_truth(returned: Any) -> bool:
    is_number = getattr(returned, "ndim", 0) == 0 and hasattr(returned, "__int__")
    if not is_number or returned not in (True, False):
        raise _WrongFormError(returned)
    return bool(returned)


def _failure_of(error: BaseException) -> Failure:
    if isinstance(error, _WrongFormError):
        return Failure("form", _shown(error.args[0]), [])
    if isinstance(error, MisstepError):
        return Failure(error.cause, _shown(error.choice), [])
    places = _places(walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and not places:
        return Failure("syntax", error.msg, [Place("<module>", max(error.lineno or 1, 1))])
    if isinstance(error, RecursionError | MemoryError):
        return Failure("memory" if isinstance(error, MemoryError) else "recursion", "", places)
    summary = TracebackException.from_exception(error, limit=0)
    detail = "".join(summary.format_exception_only()).strip().removeprefix("mazepy.errors.")
    return Failure("error", detail[:_LONGEST_DETAIL], places)


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)[:_LONGEST_DETAIL]
    except BaseException:  # from a __repr__ of the user's, or an int too long to print
        return type(value).__name__


def _places(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    own = [
        (frame.f_code.co_name, line or frame.f_code.co_firstlineno)
        for frame, line in frames
        if frame.f_code.co_filename == FILENAME
    ]
    return [Place(*place, len(list(repeats))) for place, repeats in groupby(own)][-_MOST_PLACES:]
