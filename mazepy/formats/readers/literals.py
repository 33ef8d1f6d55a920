"""Data that is written out in a program, in any language, as the lists and dicts that JSON gives.

Any pair of brackets is a list, or a dict if each of its items has a key. The names of calls and
types, as in `new Room(1, 0, 0, 1)`, are left out.
"""

import re
from typing import Any, NamedTuple

from mazepy.formats.limits import MAX_DEPTH

_TOKEN = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|-?\.?\w[\w.]*+|=>|\[\](?=\s*+[\[{])|\S""")
_WORDS = {"true": True, "false": False, "none": None, "null": None, "nil": None}
_INTEGER = re.compile("-?[0-9]{1,9}")
_KEY_SIGNS = (":", "=", "=>")


class Literal(NamedTuple):
    start: int
    end: int
    value: Any


class _Open:
    """A bracket that has not yet been closed."""

    def __init__(self, start: int) -> None:
        self.start, self.is_data = start, True
        self.items: list[list[Any]] = [[]]  # what stands between its commas
        self.keys: list[str] = []

    def value(self) -> Any:
        values = [item[-1] for item in self.items if item]
        has_keys = len(self.keys) == len(values) > 0
        return dict(zip(self.keys, values, strict=True)) if has_keys else values


def literals(text: str) -> list[Literal]:
    """Return each pair of brackets that holds only data. `text` has no comments."""
    found, stack = list[Literal](), [_Open(0)]
    for token in _TOKEN.finditer(text):
        sign, inner = token[0], stack[-1]
        if sign in ("[", "{", "("):
            stack.append(_Open(token.start()))
            stack[-1].is_data = len(stack) <= MAX_DEPTH
        elif sign in ("]", "}", ")") and len(stack) > 1:
            stack.pop()
            stack[-1].is_data &= inner.is_data
            if inner.is_data:
                found.append(Literal(inner.start, token.end(), inner.value()))
                stack[-1].items[-1].append(found[-1].value)
        elif sign == ",":
            inner.items.append([])
        elif sign in _KEY_SIGNS and inner.items[-1]:
            inner.keys.append(str(inner.items[-1].pop()).lstrip("."))
        elif len(sign) == 1 and not sign.isalnum():
            inner.is_data = False
        elif sign != "[]":  # which names a type of array
            inner.items[-1].append(_atom(sign))
    return found


def _atom(text: str) -> Any:
    if text[0] in "\"'":
        return text[1:-1]
    return int(text) if _INTEGER.fullmatch(text) else _WORDS.get(text.lower(), text)
