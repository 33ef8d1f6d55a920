"""What a Python program finds around it: its input, its output and the names that judges import.

To confirm a hint, we can also repair a usual mistake. If the program then passes, it made it.
"""

import ast
import builtins
import io
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TextIO

from mazepy.checking.conventions import MAZE_FILE, Convention, arguments
from mazepy.maze import WALL, Maze

_MOST_PRINTED = 8_000_000  # characters; the answer comes last, so the earliest are dropped
# LeetCode imports these modules, and everything in those that have a star.
_JUDGES_IMPORT = "sys math* bisect* collections* functools* heapq* itertools* typing*"


class Printed(io.TextIOBase):
    """Keeps what a program prints, and passes it on."""

    def __init__(self, echo: TextIO) -> None:
        self._echo, self._text = echo, io.StringIO()

    @property
    def buffer(self) -> "Printed":
        return self

    def write(self, text: str | bytes) -> int:
        text = text.decode(errors="replace") if isinstance(text, bytes) else text
        if self._text.tell() > _MOST_PRINTED:
            self._text = io.StringIO()
        self._echo.write(text)
        return self._text.write(text)

    def close(self) -> None:
        """A program may close its output before we have read it."""

    def getvalue(self) -> str:
        return self._text.getvalue()


@cache
def judges_builtins() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for name in _JUDGES_IMPORT.split():
        module = names[name.rstrip("*")] = import_module(name.rstrip("*"))
        if name.endswith("*"):
            names |= {each: value for each, value in vars(module).items() if each[0] != "_"}
    return names | vars(builtins) | {"exit": sys.exit, "quit": sys.exit}


@contextmanager
def surroundings(names: dict[str, Any], reads: str, text: str) -> Iterator[Printed]:
    """Give a program `text` through what it `reads`. `names` are its builtins.

    Any file that it opens for reading holds the text. What it writes to a file counts as printed.
    """
    printed = Printed(sys.stdout)
    typed = f"{MAZE_FILE}\n" if reads == "file" else text
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
    read = os.read

    def open_file(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        if "r" not in mode:
            return printed
        if reads == "stdin" or file in (0, "/dev/stdin"):
            return stdin.buffer if "b" in mode else stdin
        return open(MAZE_FILE if reads == "file" else file, mode, *others, **options)  # noqa: PTH123

    names |= {"open": open_file, "input": lambda prompt="": input()}
    replacements: list[tuple[object, str, object]] = [
        (sys, "stdin", stdin),
        (sys, "stdout", printed),
        (sys, "argv", [*sys.argv[:1], MAZE_FILE] if reads == "file" else sys.argv[:1]),
        (os, "read", lambda file, size: read(file, size) if file else stdin.buffer.read()),
        (time, "sleep", _do_nothing),  # a pause is for a person to watch
    ]
    if reads:  # such a script starts a thread only to get a deeper stack, so it can run at once
        replacements += [
            (threading.Thread, "start", lambda thread: thread.run()),
            (threading.Thread, "join", _do_nothing),
            (threading, "stack_size", _do_nothing),
        ]
    with ExitStack() as stack:
        for owner, name, value in replacements:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        if reads == "file":
            stack.enter_context(chdir(stack.enter_context(TemporaryDirectory())))
            Path(MAZE_FILE).write_text(text, "utf-8")
        yield printed


def _do_nothing(*_: Any, **__: Any) -> None:
    pass


# Repairs

Repair = Literal[
    "",
    "oldest",  # `pop()` takes the oldest item, and not the newest
    "guarded",  # a negative index into the grid finds a wall, and not the far side
]


def _take_oldest(items: Any) -> Any:
    if isinstance(items, deque):
        return items.popleft()
    return items.pop(0) if isinstance(items, list) else items.pop()


REPAIR_NAMES = {"__oldest__": _take_oldest}  # the global names that a repaired program needs


def repaired(tree: ast.Module, repair: Repair) -> ast.Module:
    for node in ast.walk(tree) if repair == "oldest" else ():
        match node:
            case ast.Call(ast.Attribute(items, "pop"), []):
                node.func, node.args = ast.Name("__oldest__", ast.Load()), [items]
    return tree


class _Guarded(list[Any]):
    before_the_first: Any = None

    def __getitem__(self, at: Any) -> Any:
        is_negative = isinstance(at, int) and at < 0
        return self.before_the_first if is_negative else super().__getitem__(at)


def guarded(grid: Any, convention: Convention) -> Any:
    """Return a copy of the grid in which every negative index finds a wall."""
    if not isinstance(grid, list) or not grid:
        return grid
    one_wall = Maze(1, 1, bytes([WALL]), (0, 0), (0, 0))
    wall = arguments(convention._replace(start="", goal=""), one_wall)["grid"][0][0]
    beyond, *rows = map(_Guarded, [[wall] * len(grid[0]), *grid])
    for row in (beyond, *rows):
        row.before_the_first = wall
    whole = _Guarded(rows)
    whole.before_the_first = beyond
    return whole
