"""What mazepy raises and warns."""

from mazepy.messages import msg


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
