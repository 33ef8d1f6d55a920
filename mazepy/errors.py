"""What mazepy raises and warns."""


class MazeError(ValueError):
    """Bad input. The message names the cause, in words meant for the person who gave it."""


class MazeWarning(UserWarning):
    """Something had to be guessed while reading, or left out while writing."""


def check_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise MazeError(f"progress must be a function, not {progress!r}")
