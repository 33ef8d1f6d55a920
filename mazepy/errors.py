"""What mazepy raises and warns."""

from dataclasses import FrozenInstanceError
from typing import TypeVar

from mazepy.messages import msg

Class = TypeVar("Class", bound=type)


class MazeError(ValueError):
    """Bad input. The message names the cause, in words meant for the person who gave it."""


class MazeWarning(UserWarning):
    """Something had to be guessed while reading, or left out while writing."""


def message_of(error: BaseException) -> str:
    """Return the `Message` that an error was raised with; `str(error)` is only its English."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)


def check_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise MazeError(msg("progress must be a function, not {given}", given=repr(progress)))


def read_only(cls: Class) -> Class:
    """Make a frozen dataclass with slots refuse every change with a clear error.

    Without this, setting a name that is not a field gives a confusing TypeError about `super`.
    As with any frozen dataclass, a subclass may still set attributes of its own.
    """

    def check(self: object, name: str) -> None:
        if type(self) is cls or name in vars(cls)["__slots__"]:
            raise FrozenInstanceError(
                msg("{name} cannot be changed: a {kind} is read-only", name=name, kind=cls.__name__)
            )

    def assign(self: object, name: str, value: object) -> None:
        check(self, name)
        object.__setattr__(self, name, value)

    def delete(self: object, name: str) -> None:
        check(self, name)
        object.__delattr__(self, name)

    for method, function in (("__setattr__", assign), ("__delattr__", delete)):
        setattr(cls, method, function)
    return cls
