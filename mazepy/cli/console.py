"""The answer goes to standard output, and all else to standard error."""

import json
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from mazepy.messages import msg

QUIET_SECONDS = 0.5  # quicker work shows no progress

_IN_ASCII = str.maketrans("█☺↑←→↓↖↗↙↘X", "#S^<>v\\//\\G")


class OutputError(Exception):
    """Standard output is closed, full or gone."""


def say(text: str) -> None:
    """Print a line or more of the answer."""
    if sys.stdout is None:
        raise OutputError(msg("cannot write the output: it is closed"))
    if not _can_print(text):
        raise OutputError(
            msg(
                "cannot write the output: {encoding} lacks a character of it",
                encoding=sys.stdout.encoding,
            )
        )
    try:
        print(text.removesuffix("\n"), flush=True)
    except OSError as error:
        raise OutputError(msg("cannot write the output: {why}", why=error.strerror)) from error


def say_json(fields: Mapping[str, object]) -> None:
    say(json.dumps(fields))


def aligned(rows: Sequence[Sequence[int]]) -> str:
    width = max(len(str(extreme(row))) for row in rows for extreme in (min, max))
    return "\n".join(" ".join([f"{number:{width}}" for number in row]) for row in rows)


def say_drawing(drawing: str) -> None:
    """Print the classic drawing; in ASCII, where the console lacks its characters."""
    say(drawing if _can_print(drawing) else drawing.translate(_IN_ASCII))


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """Escape a user's text, so that it cannot send the terminal commands."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def remark(text: str) -> None:
    """Print on standard error."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"mazepy: {printable(text)}", file=sys.stderr)


def warn(text: str) -> None:
    remark(msg("warning: {text}", text=text))


@contextmanager
def progress_bar(title: str, total: float | None = 1) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the work done. The bar shows on a terminal, for slow work.

    Where the work has no known `total`, the time so far shows instead.
    """
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left" if total else "{desc} {elapsed}"
    bar = tqdm(
        desc=title, total=total, bar_format=layout, delay=QUIET_SECONDS, leave=False, miniters=0
    )
    finished = threading.Event()

    def advance(done: float) -> None:
        bar.update(min(done, total or done) - bar.n)

    def keep_time() -> None:
        while not finished.wait(QUIET_SECONDS):
            bar.update(0)

    if total is None:
        threading.Thread(target=keep_time, daemon=True).start()
    with bar:
        try:
            yield advance
        finally:
            finished.set()
