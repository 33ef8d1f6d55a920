"""Excel workbooks: the values, the fills and the borders of each sheet."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.styles.colors import COLOR_INDEX

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_BYTES, MAX_SHEET_CELLS, TOO_LARGE
from mazepy.formats.lines import Line
from mazepy.formats.readers.borders import with_borders_as_walls
from mazepy.formats.readers.markup import check_xml
from mazepy.maze import MAX_SIDE, Cell
from mazepy.messages import msg

# Office's usual theme. A workbook's own would change the hues, but seldom which is the darker.
_THEME = ["ffffff", "000000", "e7e6e6", "44546a", "4472c4", "ed7d31", "a5a5a5", "ffc000"]
_THEME += ["5b9bd5", "70ad47"]
_SIDES = {"top": (0, 1), "left": (1, 0), "right": (1, 2), "bottom": (2, 1)}
_MOST_PARTS = 1000
_MOST_SHEETS = 8


def read_sheets(data: bytes) -> Iterator[tuple[list[Line], list[str]]]:
    """Yield each sheet that has cells, with tabs between them, and notes on it."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for page in book.worksheets[:_MOST_SHEETS]:
            with warnings.catch_warnings(action="ignore"):
                rows, borders = _cells(page)
            notes: list[str] = []
            if len(book.worksheets) > 1:
                notes.append(msg("only the first sheet with cells in it was read"))
            if walled := with_borders_as_walls(rows, borders):
                rows = walled
                notes.append(msg("the cells' borders were taken as walls"))
            if any(map(any, rows)):
                width = max(map(len, rows))
                texts = ("\t".join(row + [""] * (width - len(row))) for row in rows)
                yield [Line(*pair) for pair in enumerate(texts, 1)], notes
    except (MazeError, MemoryError):
        raise
    except Exception:  # zipfile and openpyxl raise many kinds for a bad file
        raise MazeError(msg("this workbook is damaged or cut off")) from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise MazeError(msg("this is an archive or a document, and not an .xlsx workbook"))
        # zipfile inflates no more than the size that a part states.
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MAX_BYTES:
            too_large = msg(
                "this workbook is too large: the limit is {limit} MiB when unpacked",
                limit=MAX_BYTES >> 20,
            )
            raise MazeError(too_large)
        for part in parts:
            if part.filename.endswith((".xml", ".rels")):
                check_xml(archive.read(part), 3 * MAX_SHEET_CELLS)


def _cells(page: Any) -> tuple[list[list[str]], set[Cell]]:
    """Return the cells, and the places of their borders in a grid twice as fine.

    A cell with no value stands for its fill, as "#rrggbb", unless that is white.
    """
    page.reset_dimensions()  # the size that a sheet states may be wrong
    rows: list[list[str]] = []
    borders, count = set[Cell](), 0
    for row in page.iter_rows():
        count += len(row)
        if count > MAX_SHEET_CELLS:
            too_large = msg(
                "this sheet is too large: the limit is {limit:,} cells", limit=MAX_SHEET_CELLS
            )
            raise MazeError(too_large)
        if len(rows) >= MAX_SIDE:
            raise MazeError(TOO_LARGE)
        for col, cell in enumerate(row):
            for side, (y, x) in _SIDES.items():
                if getattr(getattr(cell.border, side, None), "style", None):
                    borders.add((2 * len(rows) + y, 2 * col + x))
        values = [" ".join(str("" if c.value is None else c.value).split()) for c in row]
        rows.append([value or _colour(cell.fill) for value, cell in zip(values, row, strict=True)])
    return rows, borders


def _colour(fill: Any) -> str:
    if getattr(fill, "patternType", None) is None:
        return ""
    colour = fill.fgColor
    if colour.type == "theme":
        code = _THEME[colour.theme % len(_THEME)]
    else:
        code = colour.rgb if colour.type == "rgb" else COLOR_INDEX[colour.indexed % 64]
    towards = 255 if colour.tint > 0 else 0
    shade = bytes(round(c + (towards - c) * abs(colour.tint)) for c in bytes.fromhex(code[-6:]))
    return "" if min(shade) == 255 else f"#{shade.hex()}"
