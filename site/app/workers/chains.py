"""Lets a user's program free a long chain of objects, such as nodes that each hold a parent.

Python frees such a chain by recursion in C, and a few thousand links overflow a browser's stack.
So each object of the user's classes first waits in a list, from which they are freed in a loop.
"""

import builtins
import gc
from contextlib import suppress
from typing import Any

from mazepy.checking.program import FILENAME

_build_class = builtins.__build_class__
_waiting: list[object] = []
_is_freeing = _is_collecting = False


def free_in_a_loop(folders: str) -> None:
    """Call this once. It applies to the program, and to modules whose path begins `folders`."""

    def build_class(body: Any, *arguments: Any, **options: Any) -> Any:
        made = _build_class(body, *arguments, **options)
        is_the_users = body.__code__.co_filename.startswith((FILENAME, folders))
        if is_the_users and isinstance(made, type) and not hasattr(made, "__del__"):
            type.__setattr__(made, "__del__", _wait)
        return made

    vars(builtins)["__build_class__"] = build_class
    gc.callbacks.append(_note_collection)


def _note_collection(phase: str, _: object) -> None:
    """The collector gives up a whole chain at once, in any order. So take its links apart."""
    global _is_collecting
    _is_collecting = phase == "start"
    for dead in [] if _is_collecting else [*_waiting]:
        with suppress(AttributeError, TypeError):
            object.__setattr__(dead, "__dict__", {})
        for name in getattr(type(dead), "__slots__", ()):
            with suppress(AttributeError, TypeError):
                object.__delattr__(dead, name)


def _wait(dying: object) -> None:
    """Python calls this only once for an object, so it is freed when it leaves the list."""
    global _is_freeing
    if not (_is_freeing or _is_collecting):
        _is_freeing = True
        try:
            while _waiting:
                _waiting.pop()
        finally:
            _is_freeing = False
    _waiting.append(dying)
