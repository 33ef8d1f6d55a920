"""Reads JSON that a user's program could have forged, into values of a declared type."""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from mazepy.errors import MazeError
from mazepy.messages import msg

T = TypeVar("T")
Reader = Callable[[Any], Any]

MAX_REPLY = 16_000_000  # characters
_MAX_DEPTH = 12
_INTEGERS = range(-(2**31), 2**31)
_LARGEST_FLOAT = 2**53
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def unreadable() -> MazeError:
    return MazeError(msg("the program interfered with its checker, whose reply cannot be read"))


def parse(kind: type[T], text: str) -> T:
    """Return the value of type `kind` that `json.dumps` wrote as `text`, or raise MazeError.

    The type may be made of named tuples, tuples, lists, dicts, literals, None, str and numbers.
    """
    if len(text) > MAX_REPLY or not text.isascii() or not _is_shallow(text.encode()):
        raise unreadable()
    try:
        return cast(T, _reader(cast(Any, kind))(json.loads(text)))
    except ValueError:
        raise unreadable() from None


def _is_shallow(text: bytes) -> bool:
    """Under Pyodide, deep nesting makes `json` crash, and not raise RecursionError."""
    outside_strings = text.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2]
    brackets = b"".join(outside_strings).translate(_AS_SQUARE, _NOT_BRACKETS)
    for _ in range(_MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return not brackets


@cache
def _reader(kind: Any) -> Reader:
    if kind in _PLAIN:
        return _PLAIN[kind]
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return lambda data: _only_if(data in arguments, data)
    if origin in (Union, UnionType):
        (present,) = (_reader(each) for each in arguments if each is not NoneType)
        return lambda data: None if data is None else present(data)
    if origin is list:
        item = _reader(arguments[0])
        return lambda data: list(map(item, _exactly(list, data)))
    if origin is dict:
        value = _reader(arguments[1])
        return lambda data: {_text(key): value(each) for key, each in _exactly(dict, data).items()}
    fields = [_reader(each) for each in arguments or get_type_hints(kind).values()]
    make = tuple if origin is tuple else kind._make
    return lambda data: make(
        [field(each) for field, each in zip(fields, _exactly(list, data), strict=True)]
    )


def _only_if(is_right: bool, data: T) -> T:
    if not is_right:
        raise ValueError
    return data


def _exactly(kind: type, data: Any) -> Any:
    return _only_if(type(data) is kind, data)


def _text(data: Any) -> str:
    """Replace lone surrogates, which no file or console accepts."""
    text: str = _exactly(str, data)
    return text if text.isascii() else text.encode(errors="replace").decode()


_PLAIN: dict[Any, Reader] = {
    bool: lambda data: _exactly(bool, data),
    int: lambda data: _only_if(type(data) is int and data in _INTEGERS, data),
    float: lambda data: _only_if(type(data) in (int, float) and abs(data) <= _LARGEST_FLOAT, data),
    str: _text,
}
