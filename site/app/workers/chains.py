"""Lets a user's program free a long chain of objects, such as nodes that each hold a parent.

Python frees such a chain by recursion in C, and a few thousand links overflow a browser's stack.
So each object of the user's classes first waits in a list, from which they are freed in a loop.
"""

import builtins
from typing import Any

from mazepy.checking.program import FILENAME

_build_class = builtins.__build_class__
_waiting: list[object] = []
_is_freeing = False


def free_in_a_loop(folders: str) -> None:
    """Call this once. It applies to the program, and to modules whose path begins `folders`."""

    def build_class(body: Any, *arguments: Any, **options: Any) -> Any:
        made = _build_class(body, *arguments, **options)
        is_the_users = body.__code__.co_filename.startswith((FILENAME, folders))
        if is_the_users and isinstance(made, type) and not hasattr(made, "__del__"):
            type.__setattr__(made, "__del__", _wait)
        return made

    builtins.__build_class__ = build_class


def _wait(dying: object) -> None:
    """Python calls this only once for an object, so it is freed when it leaves the list."""
    global _is_freeing
    if not _is_freeing:
        _is_freeing = True
        try:
            while _waiting:
                _waiting.pop()
        finally:
            _is_freeing = False
    _waiting.append(dying)
