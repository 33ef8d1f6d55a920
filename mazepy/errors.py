"""What mazepy raises and warns."""


class MazeError(ValueError):
    """Bad input. The message names the cause, in words meant for the person who gave it."""


class MazeWarning(UserWarning):
    """Something had to be guessed while reading, or left out while writing."""
