"""Stops a program that runs too long, with no thread, signal or tracer.

The program is compiled with a call to `__tick__()` in every loop and function. Once its budget
is spent, every tick raises, so not even `except BaseException` in a loop keeps it going.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from operator import length_hint
from time import monotonic, process_time
from types import FrameType
from typing import TypeVar

from mazepy.checking.answers import Cause

TICK = "__tick__"
# Processor time, so that a busy machine changes no verdict. A browser does not measure it.
clock = monotonic if sys.platform == "emscripten" else process_time
_BATCH = 250  # ticks between looks at the clock

Body = TypeVar("Body", ast.For, ast.AsyncFor, ast.While, ast.FunctionDef, ast.AsyncFunctionDef)


class Spent(BaseException):
    """Not an Exception, so that a program's own `except Exception` lets it pass."""


class Budget:
    """So many ticks, or any number if None, within so many seconds."""

    def __init__(
        self, ticks: int | None, seconds: float, on_spent: Callable[[Cause, FrameType], object]
    ) -> None:
        self._ticks, self._deadline, self._on_spent = ticks, clock() + seconds, on_spent
        self._handed_out, self._current = 0, repeat(True, 0)
        # All but one tick in a batch run in C. After an exception, `chain` raises StopIteration.
        self.tick: Callable[[], bool] = chain.from_iterable(iter(self._batch, None)).__next__

    @property
    def used(self) -> int:
        return self._handed_out - length_hint(self._current)

    def spend(self) -> None:
        """Leave no further batch."""
        self._ticks = 0

    def _batch(self) -> Iterator[bool]:
        self._handed_out += _BATCH
        if self._ticks is not None and self._handed_out > self._ticks:
            self._on_spent("steps", sys._getframe(1))
            raise Spent
        if clock() > self._deadline:
            self._on_spent("time", sys._getframe(1))
            raise Spent
        self._current = repeat(True, _BATCH)
        return self._current


def with_ticks(tree: ast.Module) -> ast.Module:
    """Add the ticks. Each has the position of the code after it, so no line moves."""
    _Ticker().visit(tree)
    return ast.fix_missing_locations(tree)


def _tick(position: ast.AST) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(TICK, ast.Load()), [], []), position)


class _Ticker(ast.NodeTransformer):
    def _tick_in_body(self, node: Body) -> Body:
        self.generic_visit(node)
        running = (at for at, each in enumerate(node.body) if not _is_declaration(each))
        at = next(running, len(node.body))
        position = node.body[min(at, len(node.body) - 1)]
        node.body.insert(at, ast.copy_location(ast.Expr(_tick(position)), position))
        return node

    visit_For = visit_AsyncFor = visit_While = _tick_in_body  # noqa: N815
    visit_FunctionDef = visit_AsyncFunctionDef = _tick_in_body  # noqa: N815

    def visit_Lambda(self, node: ast.Lambda) -> ast.Lambda:
        self.generic_visit(node)
        both = ast.BoolOp(ast.And(), [_tick(node.body), node.body])
        node.body = ast.copy_location(both, node.body)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, _tick(node.target))
        return node


def _is_declaration(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Global | ast.Nonlocal)
