"""Reading a file for the page. All but a short text is read in a worker."""

from dataclasses import asdict, replace

from app.importing.draft import Corrections, Picture, Seen
from mazepy.errors import MazeError, message_of
from mazepy.formats import check_length
from mazepy.formats.readers.pictures.files import Pixels
from mazepy.formats.table import Table
from mazepy.guessing.answers import guess
from mazepy.guessing.content import Source, source_of
from mazepy.guessing.decision import Guess
from mazepy.guessing.request import FORMATS, Request
from mazepy.maze import split_rows

_SHOWN_LINES, _SHOWN_CHARACTERS = 200, 300
_OF_TEXT = ("text", "wide", "csv", "verbatim", "trimmed", "thin", "underscore", "rooms", "code")
_OF_PICTURES = ("pixels",)
_SHOWN_PIXELS = 700  # on a side


def look_at_file(data: str | bytes, corrections: Corrections) -> Seen:
    """Raise MazeError for what no correction could open."""
    check_length(len(data))
    source = source_of(data)
    if isinstance(source, Pixels):
        return look_at_pixels(source, corrections)
    seen, found = _attempt(source, corrections)
    if isinstance(source, bytes):
        unplaced = tuple(each._replace(lines=()) for each in seen.leftovers)  # as rows are cropped
        return seen._replace(
            text=_as_text(found.candidate.table) if found else "", leftovers=unplaced
        )
    lines = source.split("\n", _SHOWN_LINES)[:_SHOWN_LINES]
    text = "\n".join(line[:_SHOWN_CHARACTERS] for line in lines)
    return seen._replace(text=text, formats=_titles(_OF_TEXT))


def look_at_pixels(pixels: Pixels, corrections: Corrections) -> Seen:
    seen, _ = _attempt(pixels, corrections)
    return seen._replace(picture=_reduced(pixels), formats=_titles(_OF_PICTURES))


def _attempt(source: Source, corrections: Corrections) -> tuple[Seen, Guess | None]:
    """Read with the corrections. A first attempt that finds no table at all is final."""
    try:
        found = guess(source, Request(**asdict(corrections)))
    except MazeError as refusal:
        if corrections == Corrections():
            raise
        return Seen(None, message_of(refusal)), None
    table = found.candidate.table
    seen = Seen(
        replace(found.reading, warnings=tuple(doubt.text for doubt in found.doubts)),
        found.problems[0] if found.problems else "",
        counts=table.counts,
        box=found.candidate.box,
        leftovers=tuple(table.leftovers) if found.problems else (),
        is_no_maze=bool(found.objection),
    )
    return seen, found


def _titles(formats: tuple[str, ...]) -> dict[str, str]:
    return {name: FORMATS[name] for name in formats}


def _as_text(table: Table) -> str:
    """Show the cells of a file that is not text."""
    rows = split_rows(table.cells[: _SHOWN_LINES * table.cols], table.cols)
    width = min(max(map(len, table.symbols)), 7)
    cells = [symbol[:width].rjust(width) for symbol in table.symbols]
    return "\n".join(" ".join(cells[code] for code in row[:99]) for row in rows)


def _reduced(pixels: Pixels) -> Picture:
    """Average each square of pixels, so that thin lines stay in sight."""
    import numpy as np

    rgba, width, height, _ = pixels
    step = min(-(-max(width, height) // _SHOWN_PIXELS), width, height)
    rows, cols = height // step, width // step
    whole = np.frombuffer(rgba, np.uint8).reshape(height, width, 4)[: rows * step, : cols * step]
    small = whole.reshape(rows, step, cols, step, 4).mean(axis=(1, 3), dtype=np.float32)
    return Picture(small.astype(np.uint8).tobytes(), cols, width, height)
