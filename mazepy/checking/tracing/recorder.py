"""Follows a program with `sys.settrace`, and notes what each statement changed.

Comparing every container at every step would be too slow. A container is compared when its length
changes, when the last statement may have reached it, and after each call and return.
"""

import ast
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from types import FrameType, ModuleType
from typing import Any

from mazepy.checking.program import FILENAME, MODULE, Program
from mazepy.checking.tracing.containers import CONTAINERS, Watch, is_array
from mazepy.checking.tracing.items import Items
from mazepy.checking.tracing.recording import GLOBALS, NO_CELL, UNBOUND, Call, Recording, Series
from mazepy.checking.tracing.statements import (
    Statement,
    heap_names,
    imported_names,
    statements_by_line,
)
from mazepy.maze import Maze

MAX_STEPS = 100_000
MAX_SECONDS = 4
MAX_OUTPUT = 100_000  # characters
_MAX_SIZE = 8_000_000  # characters of JSON, roughly
_MAX_CONTAINER = 100_000  # entries; a longer one is shown as text
_CHARACTERS_A_NUMBER = 6
_SIMPLE = frozenset({int, float, bool, str, type(None)})
_NEVER = object()

Tracer = Callable[[FrameType, str, Any], Any]


class Output(io.TextIOBase):
    """Keeps the beginning of what a program prints."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0

    def write(self, text: str) -> int:
        if self.length < MAX_OUTPUT:
            self.parts.append(str.__getitem__(text, slice(MAX_OUTPUT - self.length)))
            self.length += len(self.parts[-1])
        return len(text)


class _Scope:
    """A frame that is under way: what its variables were at its last step."""

    def __init__(self, number: int, call: Call) -> None:
        self.number, self.call = number, call
        self.statement: Statement | None = None
        self.values: dict[str, Any] = {}
        self.watches: dict[str, Watch] = {}
        self.objects: dict[str, Any] = {}  # of the user's own classes, whose attributes are shown


class Recorder:
    def __init__(self, program: Program, maze: Maze, output: Output) -> None:
        self._program, self._maze, self._output = program, maze, output
        self._statements: dict[int, Statement] = {}
        self._heaps: set[str] = set()
        self._imported: set[str] = set()
        self._items = Items(maze)
        self._watches: dict[int, tuple[int, Watch]] = {}  # by the container's id
        self._calls = [Call("<module>", GLOBALS, 0, {})]
        self._stack = [_Scope(GLOBALS, self._calls[0])]
        self._lines: list[int] = []
        self._frames: list[int] = []
        self._printed, self._walked = Series([], []), Series([], [])
        self._numbers, self._deadline = 0, 0.0
        self._is_whole, self._is_raising = True, False
        self._last: Statement | None = None  # None after a call or a return

    @contextmanager
    def tracing(self) -> Iterator[None]:
        tree = ast.parse(self._program.source)
        self._statements, self._heaps = statements_by_line(tree), heap_names(tree)
        self._imported = imported_names(tree)
        self._deadline, earlier = monotonic() + MAX_SECONDS, sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def recording(self) -> Recording:
        containers = [watch.splices for _, watch in self._watches.values()]
        output = "".join(self._output.parts)
        return Recording(
            self._lines,
            self._frames,
            self._calls,
            self._items.table,
            containers,
            output,
            self._printed,
            self._walked,
            self._is_whole,
        )

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        code = frame.f_code
        if code.co_filename != FILENAME or code.co_name.startswith("<"):  # <lambda>, <genexpr>...
            return None
        caller = self._stack[-1]
        line = caller.statement.first_line if caller.statement else 0
        self._calls.append(Call(code.co_name, caller.number, line, {}))
        self._stack.append(_Scope(len(self._calls) - 1, self._calls[-1]))
        self._numbers += len(code.co_name) + 4
        self._last = None
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        scope = self._stack[-1]
        if event == "line":
            statement = self._statements.get(frame.f_lineno) or Statement(frame.f_lineno)
            if statement != scope.statement:
                scope.statement = statement
                self._step(frame, scope)
                self._last = statement
            self._is_raising = False
        elif event == "exception":
            self._is_raising = True
        elif event == "return":
            if len(self._stack) == 2 and self._program.kind != "walk" and not self._is_raising:
                self._step(frame, scope)  # to show what the very last statement did
            self._stack.pop()
            self._last = None
        return self._on_event

    def _step(self, frame: FrameType, scope: _Scope) -> None:
        step = len(self._lines)
        size = self._items.size + self._numbers * _CHARACTERS_A_NUMBER
        if step >= MAX_STEPS or size > _MAX_SIZE or monotonic() > self._deadline:
            self._is_whole = False
            sys.settrace(None)
            return
        last, module = self._last, self._stack[GLOBALS]
        self._scan(scope, frame.f_locals.copy(), step)
        if last is None or last.rebinds_globals or module.objects:
            self._scan(module, frame.f_globals.copy(), step)
        if last is None or last.touches:
            self._compare([*scope.watches.items(), *module.watches.items()], last, step)
            _extend(self._printed, step, self._output.length)
            if trails := self._program.trails:
                _extend(self._walked, step, len(trails[-1]) - 1)
        else:
            for watch in scope.watches.values():
                if watch.length != len(watch.container):  # reading a defaultdict can add to it
                    self._numbers += watch.update(step)
        self._lines.append(scope.statement.first_line if scope.statement else frame.f_lineno)
        self._frames.append(scope.number)
        self._numbers += 2

    def _compare(self, watches: list[tuple[str, Watch]], last: Statement | None, step: int) -> None:
        # What holds other containers can be changed through them, and they through it.
        reaches_all = (
            last is None
            or bool(self._stack[-1].objects or self._stack[GLOBALS].objects)
            or any(watch.is_nested for name, watch in watches if name in last.touches)
        )
        for name, watch in watches:
            is_reached = reaches_all or watch.is_nested or (last and name in last.touches)
            if is_reached or watch.length != len(watch.container):
                self._numbers += watch.update(step)

    def _scan(self, scope: _Scope, present: dict[str, Any], step: int) -> None:
        known = scope.values
        self._bind_changed(scope, present, step)
        if scope.objects:
            attributes = {
                f"{name}.{attribute}": value
                for name, instance in scope.objects.items()
                if name in present
                for attribute, value in vars(instance).items()
            }
            self._bind_changed(scope, attributes, step)
            present |= attributes
        if len(known) > len(present):
            for name in known.keys() - present.keys():
                self._bind(scope, name, _NEVER, step)
                del known[name]

    def _bind_changed(self, scope: _Scope, variables: dict[str, Any], step: int) -> None:
        known = scope.values
        for name, value in variables.items():
            if known.get(name, _NEVER) is not value:
                self._bind(scope, name, value, step)

    def _bind(self, scope: _Scope, name: str, value: Any, step: int) -> None:
        scope.values[name] = value
        if name in scope.watches or scope.objects:
            scope.watches.pop(name, None)
            scope.objects.pop(name, None)
        if not isinstance(name, str) or name.startswith(("__", ".")) or name in self._imported:
            return
        reference = self._reference(scope, name, value, step)
        if reference != UNBOUND or name in scope.call.variables:
            steps, references = scope.call.variables.setdefault(name, ([], []))
            self._numbers += 2 if steps else 2 + len(name)
            steps.append(step)
            references.append(reference)

    def _reference(self, scope: _Scope, name: str, value: Any, step: int) -> int:
        kind = type(value)
        if kind in _SIMPLE or (kind is tuple and self._is_one_value(value)):
            return self._items.of_value(value)
        if value is _NEVER or callable(value) or isinstance(value, ModuleType | Maze):
            return UNBOUND
        is_heap = name in self._heaps
        if kind.__module__ == "queue" and hasattr(value, "queue"):
            value, is_heap = value.queue, kind.__name__ == "PriorityQueue"
        if (isinstance(value, CONTAINERS) or is_array(value)) and len(value) <= _MAX_CONTAINER:
            if isinstance(value, tuple) and self._is_one_value(value):
                return self._items.of_value(value)
            if id(value) not in self._watches:
                watch = Watch(value, is_heap, self._maze, self._items)
                self._watches[id(value)] = len(self._watches), watch
            number, scope.watches[name] = self._watches[id(value)]
            self._numbers += scope.watches[name].update(step)
            return ~number
        if kind.__module__ == MODULE and hasattr(value, "__dict__") and "." not in name:
            scope.objects[name] = value
        return self._items.of_value(value)

    def _is_one_value(self, value: tuple[Any, ...]) -> bool:
        """Tell a cell, or an entry such as (priority, cell), from a sequence of cells."""
        return len(value) <= 2 or (len(value) <= 4 and self._items.cell(value[0]) == NO_CELL)


def _extend(series: Series, step: int, value: int) -> None:
    if value != (series.values[-1] if series.values else 0):
        series.steps.append(step)
        series.values.append(value)
