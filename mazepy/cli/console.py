"""Standard output and standard error, whatever is at their other end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_IN_ASCII = str.maketrans("█☺↑←→↓↖↗↙↘X", "#S^<>v\\//\\G")


class OutputError(Exception):
    """Standard output is closed, full or gone."""


def say(text: str) -> None:
    """Print a line or more of the answer."""
    if sys.stdout is None:
        raise OutputError("cannot write the output: it is closed")
    if not _can_print(text):
        raise OutputError(f"cannot write the output: {sys.stdout.encoding} lacks a character of it")
    try:
        print(text.removesuffix("\n"), flush=True)
    except OSError as error:
        raise OutputError(f"cannot write the output: {error.strerror}") from error


def say_drawing(drawing: str) -> None:
    """Print the classic drawing; in ASCII, where the console lacks its characters."""
    say(drawing if _can_print(drawing) else drawing.translate(_IN_ASCII))


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def remark(text: str) -> None:
    """Print on standard error. A file's name or content cannot send the terminal commands."""
    harmless = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"mazepy: {harmless}", file=sys.stderr)


@contextmanager
def progress_bar(title: str, total: float = 1) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the work done. The bar shows on a terminal, for slow work."""
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(
        desc=title, total=total, bar_format=layout, disable=None, delay=0.5, leave=False
    ) as bar:

        def advance(done: float) -> None:
            bar.update(min(done, total) - bar.n)

        yield advance
