"""A function of the caller's own, which is checked in this process.

The checker needs a program's source, so a short source is written that calls the function.
"""

import inspect
import keyword
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from mazepy.assignments.scoring import Racer
from mazepy.checking import budget
from mazepy.checking.answers import KINDS, Answer, Failure, failed
from mazepy.checking.conventions import Brief, Loaded
from mazepy.checking.program import SECONDS_A_MAZE, Program
from mazepy.checking.racing import race
from mazepy.checking.surroundings import Repair
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg

_GIVEN = "__function__"
_LONGEST_SYMBOL = 4  # characters
_SECONDS_TO_STOP = 0.1  # after which it is interrupted again, in case it caught the first time


class Function:
    """A `Subject`. Like `Outside`, it has so many seconds for each part."""

    def __init__(self, function: Callable[..., Any], brief: Brief, forbidden: Collection[str]):
        self._function, self._brief, self._forbidden = function, brief, forbidden
        name = getattr(function, "__name__", "")
        self.name = name if name.isidentifier() and not keyword.iskeyword(name) else "function"
        self._program = Program(_calling_source(self.name, function), brief, forbidden=forbidden)
        self._program.given[_GIVEN] = self._call
        self._seconds, self._deadline, self._is_stopped = 0.0, 0.0, False
        self.clock = budget.clock

    def allow(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, self.clock() + seconds

    def load(self, repair: Repair = "") -> Loaded:
        loaded = self._program.load(repair)
        return loaded._replace(failure=_without_lines(loaded.failure))

    def ask(self, maze: Maze) -> Answer:
        if self.clock() > self._deadline:
            return failed("overtime", f"{self._seconds:g}")
        self._is_stopped = False
        answer = self._program.ask(maze)
        if answer.failure and answer.failure.detail == KeyboardInterrupt.__name__:
            raise KeyboardInterrupt  # it is the user who wants to stop
        if self._is_stopped:
            return failed("silence")
        return answer._replace(failure=_without_lines(answer.failure))

    def racer(self) -> Racer | None:
        """Cells are counted by following lines, so the function's file is run again for that."""
        function, convention = self._function, self._program.load().convention
        is_in_a_file = getattr(function, "__globals__", {}).get(self.name) is function
        with suppress(OSError):
            if convention and is_in_a_file and (file := inspect.getsourcefile(function)):
                brief = Brief(self._brief.task, convention._asdict())
                source = Path(file).read_bytes()
                return partial(race, Program(source, brief, file=file, forbidden=self._forbidden))
        return None

    def _call(self, *arguments: Any, **named: Any) -> Any:
        with _interrupted_after(SECONDS_A_MAZE, self._stop):
            return self._function(*arguments, **named)

    def _stop(self, number: int, frame: FrameType | None) -> None:
        self._is_stopped = True
        raise budget.Spent


@contextmanager
def _interrupted_after(
    seconds: float, handler: Callable[[int, FrameType | None], None]
) -> Iterator[None]:
    """This timer counts processor time, and pytest's plugins use another. Windows has none."""
    if (
        not hasattr(signal, "SIGVTALRM")
        or threading.current_thread() is not threading.main_thread()
    ):
        yield
        return
    usual = signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _SECONDS_TO_STOP)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


def _without_lines(failure: Failure | None) -> Failure | None:
    """Drop the line numbers, which belong to the source that we wrote."""
    return failure and failure._replace(places=[])


def _calling_source(name: str, function: Callable[..., Any]) -> str:
    """Write a source that calls the function.

    The function's literals follow the `return`, where the search for a wall's symbol finds them.
    """
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise MazeError(msg("the parameters of {name} cannot be found", name=name)) from None
    plain = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    needed = [each.name for each in plain if each.default is each.empty]
    optional = [each.name for each in plain if each.name not in needed]
    if not plain:  # it takes *args
        needed = ["maze"]
    header = ", ".join([*needed, *(f"{each}=..." for each in optional)])
    passed = ", ".join([*needed, f"*(each for each in [{', '.join(optional)}] if each is not ...)"])
    lines = [f"def {name}({header}):", f"    return {_GIVEN}({passed})"]
    if len(needed) == 1 and name not in KINDS:  # it may take our own Maze
        lines.append(f"    {needed[0]}.neighbors")
    lines += [f"    {each}" for each in dict.fromkeys(_clues(function, set()))]
    return "\n".join(lines) + "\n"


def _clues(value: Any, seen: set[int], names: dict[str, Any] | None = None) -> Iterator[str]:
    """Yield expressions for the literals in a function, and in all that it names or holds."""
    if id(value) in seen:
        return
    seen.add(id(value))
    inner: list[Any] = []
    if type(value) in (str, int):
        yield from [f"_ == {value!r}"] if len(str(value)) <= _LONGEST_SYMBOL else []
    elif isinstance(value, tuple | frozenset):
        inner = sorted(value, key=repr) if isinstance(value, frozenset) else [*value]
    elif isinstance(value, partial):
        inner = [value.func, value.args, *value.keywords.values()]
    elif inspect.ismethod(value):
        inner = [value.__func__, *vars(type(value.__self__)).values()]
    elif isinstance(value, FunctionType) and names in (None, value.__globals__):
        names = value.__globals__
        inner = [
            value.__code__,
            value.__defaults__,
            *inspect.getclosurevars(value).nonlocals.values(),
        ]
    elif isinstance(value, CodeType):
        yield from ["numpy.shape"] if {"shape", "np", "numpy"} & set(value.co_names) else []
        inner = [*value.co_consts, *((names or {}).get(name) for name in value.co_names)]
    for each in inner:
        yield from _clues(each, seen, names)
