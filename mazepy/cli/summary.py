"""The results of many checks, as a table for a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

_FORMULA_OPENINGS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


class Result(NamedTuple):
    """`maze` is the smallest failing one as text, and `link` opens it in the page."""

    file: str
    passed: bool | None  # None if it was not understood
    problem: str | None
    maze: str | None
    link: str | None
    convention: str | None
    input: str | None  # that maze in the program's own form


def as_csv(results: Iterable[Result]) -> bytes:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(Result._fields)
    for file, passed, *texts in results:
        writer.writerow(
            [_as_text(file), "" if passed is None else str(passed).lower(), *map(_as_text, texts)]
        )
    return table.getvalue().encode(errors="backslashreplace")


def _as_text(text: str | None) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    text = text or ""
    is_risky = text.lstrip().startswith(_FORMULA_OPENINGS) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_risky else text
