"""Follows a program with `sys.settrace`, and notes what each statement changed.

Comparing the containers at every step would take twice as long. They are compared after a call, a
return, or a statement that may change one.
"""

import ast
import io
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import CO_OPTIMIZED
from itertools import combinations, pairwise
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from mazepy.checking.budget import clock
from mazepy.checking.outline import imported_names, nodes
from mazepy.checking.program import FILENAME, Program
from mazepy.checking.tracing.containers import CONTAINERS, Watch, is_array
from mazepy.checking.tracing.items import SCALARS, Items, fields, is_entry, is_own_class
from mazepy.checking.tracing.placing import Placing
from mazepy.checking.tracing.recording import GLOBALS, UNBOUND, Call, RunLog, Series
from mazepy.rooms import AnyMaze

MAX_STEPS = 100_000
MAX_SECONDS = 4
MAX_OUTPUT = 100_000  # characters
_MAX_SIZE = 8_000_000  # characters of JSON, roughly
_MAX_CONTAINER = 100_000  # entries; a longer one is shown as text
_STEPS_A_LOOK = 16  # at the clock
_CHARACTERS_A_NUMBER = 6
# A heap or a set calls these so often that they would be most of the steps.
_UNSTEPPED = frozenset({"__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__", "__hash__"})
_HEAP_FUNCTIONS = {"heappush", "heappop", "heapify"}
_NEVER = object()

Tracer = Callable[[FrameType, str, Any], Any]
Pair = tuple[str, str]  # the names of two variables


class Statement(NamedTuple):
    """`pairs` are its variables that the program uses side by side, like a row and a column."""

    first_line: int
    may_mutate: bool = False
    pairs: tuple[Pair, ...] = ()
    pairs_read: tuple[Pair, ...] = ()  # those that it does not assign to


def _statements_by_line(tree: ast.Module) -> dict[int, Statement]:
    """Map each line to its statement. For a compound statement, that is the header alone."""
    pairs = _pairs(tree)
    found: dict[int, Statement] = {}
    for node in nodes(tree, ast.stmt):
        parts = [
            part
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.expr | ast.withitem)
            for part in ast.walk(child)
        ]
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        mutates = isinstance(node, ast.AugAssign) or any(map(_may_mutate, parts))
        both = [pairs[two] for two in combinations(sorted(names), 2) if two in pairs]
        assigned = {
            part.id for part in parts if isinstance(part, ast.Name) and type(part.ctx) is ast.Store
        }
        last = max((getattr(part, "end_lineno", 0) for part in parts), default=node.lineno)
        for line in range(node.lineno, last + 1):
            earlier = found.get(line, Statement(node.lineno))
            found[line] = Statement(
                earlier.first_line,
                earlier.may_mutate or mutates,
                (*earlier.pairs, *both),
                (*earlier.pairs_read, *filter(assigned.isdisjoint, both)),
            )
    return found


def _heap_names(tree: ast.Module) -> set[str]:
    """Return the names of the lists that the program uses as heaps."""
    return {
        ast.unparse(node.args[0])
        for node in nodes(tree, ast.Call)
        if node.args and ast.unparse(node.func).rpartition(".")[2] in _HEAP_FUNCTIONS
    }


def _pairs(tree: ast.Module) -> dict[tuple[str, ...], Pair]:
    """Find the names in `(a, b)`, `f(a, b)` and `grid[a][b]`, keyed in alphabetical order."""
    rows = [node.elts for node in ast.walk(tree) if isinstance(node, ast.Tuple | ast.List)]
    rows += [node.args for node in nodes(tree, ast.Call)]
    rows += [
        [node.value.slice, node.slice]
        for node in nodes(tree, ast.Subscript)
        if isinstance(node.value, ast.Subscript)
    ]
    return {
        tuple(sorted((first.id, second.id))): (first.id, second.id)
        for row in reversed(rows)
        for first, second in pairwise(row)
        if isinstance(first, ast.Name) and isinstance(second, ast.Name)
    }


def _may_mutate(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) == "maze")
    return isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)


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
    """A call that is under way, with the values that its variables had at its last step."""

    def __init__(self, number: int, call: Call) -> None:
        self.number, self.call = number, call
        self.statement: Statement | None = None
        self.values: dict[str, Any] = {}
        self.watches: dict[str, Watch] = {}
        self.objects: dict[str, Any] = {}  # of the user's own classes, whose attributes are shown
        self.pairs: dict[Pair, tuple[int, int]] = {}  # two variables, also shown as one


class Recorder:
    _looks_for_scans = True

    def __init__(self, program: Program, maze: AnyMaze, output: Output, scale: int = 1) -> None:
        """`scale` multiplies the limits on steps and size, for a recording that is not sent."""
        self._most_steps, self._most_size = MAX_STEPS * scale, _MAX_SIZE * scale
        self._program, self._maze, self._output = program, maze, output
        self._statements: dict[int, Statement] = {}
        self._heaps: set[str] = set()
        self._imported: set[str] = set()
        self._items = Items()
        self._watches: dict[int, tuple[int, Watch]] = {}  # by the container's id
        self._calls = [Call("<module>", GLOBALS, 0, {})]
        self._stack = [_Scope(GLOBALS, self._calls[0])]
        self._lines: list[int] = []
        self._frames: list[int] = []
        self._printed, self._walked = Series([], []), Series([], [])
        self._numbers = 0  # in the log so far, to estimate its size
        self._deadline = 0.0
        self.is_whole, self._is_raising, self._has_ended = True, False, False
        self._last: Statement | None = None  # None after a call or a return

    @contextmanager
    def tracing(self) -> Iterator[None]:
        tree = ast.parse(self._program.source)
        self._statements, self._heaps = _statements_by_line(tree), _heap_names(tree)
        self._imported = imported_names(tree)
        self._deadline, earlier = clock() + MAX_SECONDS, sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def placing(self) -> Placing:
        containers = [(watch.name, watch.splices) for _, watch in self._watches.values()]
        return Placing(
            self._maze, self._items.table, self._calls, containers, self._looks_for_scans
        )

    def recording(self) -> RunLog:
        calls, items, containers = self.placing().placed()
        output = "".join(self._output.parts)
        return RunLog(
            self._lines,
            self._frames,
            calls,
            items,
            containers,
            output,
            self._printed,
            self._walked,
            self.is_whole,
        )

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        code = frame.f_code
        if code.co_filename != FILENAME:
            return None
        if code.co_name == "<module>" and len(self._stack) == 1:
            self._last = None
            return self._on_event
        is_class = not code.co_flags & CO_OPTIMIZED
        if is_class or code.co_name in _UNSTEPPED or code.co_name.startswith("<"):  # <lambda>...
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
            is_module = scope.number == GLOBALS
            is_outermost = is_module or (len(self._stack) == 2 and not self._stack[0].statement)
            if is_outermost and self._program.kind != "walk" and not self._is_raising:
                self._step(frame, scope)  # to show what the very last statement did
                self._has_ended = self.is_whole
            if is_module:
                scope.statement = None
            else:
                self._stack.pop()
            self._last = None
        return self._on_event

    def _step(self, frame: FrameType, scope: _Scope) -> None:
        if self._has_ended:  # not yet: a file may be run one statement at a time
            self._has_ended = False
            del self._lines[-1], self._frames[-1]
        step = len(self._lines)
        size = self._items.size + self._numbers * _CHARACTERS_A_NUMBER
        is_late = step % _STEPS_A_LOOK == 0 and clock() > self._deadline
        if step >= self._most_steps or size > self._most_size or is_late:
            self.is_whole = False
            sys.settrace(None)
            return
        last, module = self._last, self._stack[GLOBALS]
        self._scan(scope, frame.f_locals.copy(), step)
        if scope is not module:
            self._scan(module, frame.f_globals.copy(), step)
        if scope.pairs or (last and last.pairs) or (scope.statement and scope.statement.pairs):
            self._join_pairs(scope, last, step)
        if last is None or last.may_mutate:
            self._compare(dict.fromkeys([*scope.watches.values(), *module.watches.values()]), step)
            _extend(self._printed, step, self._output.length)
            if trails := self._program.trails:
                _extend(self._walked, step, len(trails[-1]) - 1)
        else:  # reading a defaultdict can add to it
            self._compare((each for each in scope.watches.values() if each.has_new_length), step)
        self._lines.append(scope.statement.first_line if scope.statement else frame.f_lineno)
        self._frames.append(scope.number)
        self._numbers += 2

    def _join_pairs(self, scope: _Scope, last: Statement | None, step: int) -> None:
        """Show two variables as one cell when a statement uses both. Until then, one may be old."""
        values = scope.values
        for pair, both in [*scope.pairs.items()]:
            if values.get(pair[0]) is not both[0] or values.get(pair[1]) is not both[1]:
                del scope.pairs[pair]
                self._note(scope, ", ".join(pair), UNBOUND, step)
        following = scope.statement.pairs_read if scope.statement else ()
        for pair in last.pairs + following if last else following:
            first, second = values.get(pair[0]), values.get(pair[1])
            if type(first) is int and type(second) is int and pair not in scope.pairs:
                scope.pairs[pair] = first, second
                self._note(scope, ", ".join(pair), self._items.of_value((first, second)), step)

    def _compare(self, watches: Iterable[Watch], step: int) -> None:
        for watch in watches:
            self._numbers += watch.update(step)

    def _scan(self, scope: _Scope, present: dict[str, Any], step: int) -> None:
        """Note the variables and fields that have a new value, or are gone."""
        known = scope.values
        self._bind_changed(scope, present, step)
        if scope.objects:
            attributes = {
                f"{name}.{attribute}": value
                for name, instance in scope.objects.items()
                if name in present
                for attribute, value in _attributes(instance)
            }
            changed = self._bind_changed(scope, attributes, step)
            for name in dict.fromkeys(each.partition(".")[0] for each in changed):
                self._note(scope, name, self._items.of_value(present[name]), step)
            present |= attributes
        if len(known) > len(present):
            for name in known.keys() - present.keys():
                self._bind(scope, name, _NEVER, step)
                del known[name]

    def _bind_changed(self, scope: _Scope, variables: dict[str, Any], step: int) -> list[str]:
        known, changed = scope.values, []
        for name, value in variables.items():
            if known.get(name, _NEVER) is not value:
                self._bind(scope, name, value, step)
                changed.append(name)
        return changed

    def _bind(self, scope: _Scope, name: str, value: Any, step: int) -> None:
        scope.values[name] = value
        if name in scope.watches or scope.objects:
            scope.watches.pop(name, None)
            scope.objects.pop(name, None)
        if not isinstance(name, str) or name.startswith(("__", ".")) or name in self._imported:
            return
        self._note(scope, name, self._reference(scope, name, value, step), step)

    def _note(self, scope: _Scope, name: str, reference: int, step: int) -> None:
        if reference != UNBOUND or name in scope.call.variables:
            steps, references = scope.call.variables.setdefault(name, ([], []))
            if steps and steps[-1] == step:
                references[-1] = reference
                return
            self._numbers += 2 if steps else 2 + len(name)
            steps.append(step)
            references.append(reference)

    def _reference(self, scope: _Scope, name: str, value: Any, step: int) -> int:
        """Return the number of the value's item, or `~number` for a container."""
        kind: type = type(value)
        if kind in SCALARS or (isinstance(value, tuple) and (len(value) <= 2 or is_entry(value))):
            return self._items.of_value(value)
        if value is _NEVER or callable(value) or isinstance(value, ModuleType | AnyMaze):
            return UNBOUND
        is_heap = name in self._heaps
        if kind.__module__ == "queue" and hasattr(value, "queue"):
            value, is_heap = value.queue, kind.__name__ == "PriorityQueue"
        if (isinstance(value, CONTAINERS) or is_array(value)) and len(value) <= _MAX_CONTAINER:
            if id(value) not in self._watches:
                watch = Watch(value, name, is_heap, self._maze, self._items)
                self._watches[id(value)] = len(self._watches), watch
            number, scope.watches[name] = self._watches[id(value)]
            self._numbers += scope.watches[name].update(step)
            return ~number
        if is_own_class(kind) and "." not in name:
            scope.objects[name] = value
        return self._items.of_value(value)


def _attributes(instance: Any) -> Iterator[tuple[str, Any]]:
    """Yield an object's fields, and the containers in those that are objects of another class."""
    for name, value in fields(instance).items():
        yield name, value
        kind: type = type(value)
        if kind not in SCALARS and kind is not type(instance) and is_own_class(kind):
            for inner, held in fields(value).items():
                if isinstance(held, list | set | dict | deque):
                    yield f"{name}.{inner}", held


def _extend(series: Series, step: int, value: int) -> None:
    if value != (series.values[-1] if series.values else 0):
        series.steps.append(step)
        series.values.append(value)
