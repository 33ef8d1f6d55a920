"""The `mazepy` command."""

import os
import warnings
from collections.abc import Sequence

from mazepy.cli import console
from mazepy.cli.arguments import build_parser
from mazepy.errors import MazeError, MazeWarning
from mazepy.messages import msg

BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports death by SIGINT
CLOSED_PIPE = 141  # and by SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        arguments = build_parser().parse_args(argv)
        with warnings.catch_warnings(action="always", category=MazeWarning):
            warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
            return arguments.run(arguments) or 0
    except MazeError as error:
        console.remark(msg("error: {cause}", cause=str(error)))
        return BAD_INPUT
    except MemoryError:
        console.remark(msg("error: out of memory"))
        return BAD_INPUT
    except KeyboardInterrupt:
        console.remark(msg("interrupted"))
        return INTERRUPTED
    except console.OutputError as error:
        # Python flushes once more as it exits; let that go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error.__cause__, BrokenPipeError):
            return CLOSED_PIPE
        console.remark(msg("error: {cause}", cause=str(error)))
        return BAD_INPUT
