"""Excel workbooks: the values, the fills and the borders of each sheet."""

import colorsys
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl import load_workbook
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from mazepy.errors import MazeError
from mazepy.formats.sources import MAX_BYTES, MAX_SHEET_CELLS, Line, check_xml, quoted
from mazepy.formats.table import Leftover
from mazepy.maze import DIRECTIONS, MAX_SIDE, Cell, check_size
from mazepy.messages import msg

# A theme's colours, in the order in which cells number them, and what Office usually has.
_THEME = {"lt1": "ffffff", "dk1": "000000", "lt2": "e7e6e6", "dk2": "44546a", "accent1": "4472c4"}
_THEME |= {"accent2": "ed7d31", "accent3": "a5a5a5", "accent4": "ffc000", "accent5": "5b9bd5"}
_THEME |= {"accent6": "70ad47", "hlink": "0563c1", "folHlink": "954f72"}
_SYSTEM_COLOURS = {64: "000000", 65: "ffffff"}  # the indexes of the ink and the paper
_SIDES = {"top": (0, 1), "left": (1, 0), "right": (1, 2), "bottom": (2, 1)}
_DIMENSION = re.compile(rb'dimension ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_SMALL_PART = 1 << 20  # bytes; such a sheet is quick to measure, and its stated size may be wrong
_MOST_PARTS = 1000
_MOST_SHEETS = 8
_TOO_LARGE = msg(
    "this sheet is too large: the limit is {limit:,} cells, and {side} on a side",
    limit=MAX_SHEET_CELLS,
    side=MAX_SIDE,
)


class SheetText(NamedTuple):
    lines: list[Line]  # with tabs between the cells
    notes: list[str]
    unknown: list[Leftover]  # formulas that were saved with no value


def read_sheets(data: bytes) -> Iterator[SheetText]:
    """Yield each visible sheet that has cells."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
            with warnings.catch_warnings(action="ignore"):
                book = load_workbook(
                    io.BytesIO(data), read_only=True, data_only=True, keep_links=False
                )
            pages: list[Any] = [page for page in book.worksheets if page.sheet_state == "visible"]
            for page in pages[:_MOST_SHEETS]:
                with warnings.catch_warnings(action="ignore"):
                    sheet = _sheet(page, archive.read(page._worksheet_path))
                if len(book.worksheets) > 1:
                    sheet.notes.append(
                        msg("only the sheet {name} was read", name=quoted(page.title))
                    )
                if sheet.lines:
                    yield sheet
                elif sheet.unknown:
                    raise MazeError(sheet.unknown[0].text)
    except (MazeError, MemoryError):
        raise
    except Exception:  # zipfile and openpyxl raise many kinds for a bad file
        raise MazeError(msg("this workbook is damaged or cut off")) from None


def _check_archive(archive: zipfile.ZipFile) -> None:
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
            xml, is_sheet = archive.read(part), part.filename.startswith("xl/worksheets/")
            if is_sheet and _is_oversized(xml):
                continue  # it is refused if its turn comes
            is_large = is_sheet and len(xml) >= _SMALL_PART
            if is_large and (
                xml.count(b"</c>") > MAX_SHEET_CELLS or xml.count(b"</row>") > MAX_SIDE
            ):
                raise MazeError(_TOO_LARGE)
            check_xml(xml, 3 * MAX_SHEET_CELLS)


def _is_oversized(xml: bytes) -> bool:
    """Tell from the size that a sheet states, without parsing it."""
    if len(xml) < _SMALL_PART or not (stated := _DIMENSION.search(xml, 0, _SMALL_PART)):
        return False
    _, _, cols, rows = _bounds(stated[1].decode())
    return max(rows, cols) > MAX_SIDE or rows * cols > MAX_SHEET_CELLS


def _bounds(reference: str) -> tuple[int, ...]:
    """Return the left, top, right and bottom of a range such as A1:C9, counted from one."""
    return tuple(bound or 0 for bound in range_boundaries(reference))


def _sheet(page: Any, xml: bytes) -> SheetText:
    if _is_oversized(xml):
        raise MazeError(_TOO_LARGE)
    rows, borders = _cells(page)
    merged, formulas = _merged_and_unknown(xml)
    _spread(merged, rows, borders)
    width = max((at + 1 for row in rows for at, text in enumerate(row) if text), default=0)
    height = max((at + 1 for at, row in enumerate(rows) if any(row)), default=0)
    unknown = [
        Leftover(
            msg(
                "the formula in {cell} has no value; open the workbook, and save it again",
                cell=name,
            ),
            lines=(row,),
        )
        for name, (row, col) in formulas.items()
        if (row <= height + 1 and col <= width + 1) or not width
    ]
    notes: list[str] = []
    if walled := with_borders_as_walls(rows, borders):
        rows = walled
        notes.append(msg("the cells' borders were taken as walls"))
    width = max(map(len, rows), default=0)
    texts = ["\t".join(row + [""] * (width - len(row))) for row in rows]
    lines = [Line(*pair) for pair in enumerate(texts, 1)]
    return SheetText(lines if any(map(any, rows)) else [], notes, unknown)


def _cells(page: Any) -> tuple[list[list[str]], set[Cell]]:
    """Return the cells, and the places of their borders in a grid twice as fine.

    A cell with no value stands for its fill, as "#rrggbb", unless that is white.
    """
    page.reset_dimensions()
    rows: list[list[str]] = []
    borders, count, palettes = set[Cell](), 0, _palettes(page.parent)
    for row in page.iter_rows():
        count += len(row)
        if count > MAX_SHEET_CELLS or len(rows) >= MAX_SIDE:
            raise MazeError(_TOO_LARGE)
        for col, cell in enumerate(row):
            for side, (y, x) in _SIDES.items():
                if getattr(getattr(cell.border, side, None), "style", None):
                    borders.add((2 * len(rows) + y, 2 * col + x))
        values = [" ".join(str("" if c.value is None else c.value).split()) for c in row]
        rows.append([v or _colour(c.fill, palettes) for v, c in zip(values, row, strict=True)])
    return rows, borders


def _merged_and_unknown(xml: bytes) -> tuple[list[tuple[int, ...]], dict[str, Cell]]:
    """Return the merged ranges, and the formulas with no value. openpyxl streams neither."""
    merged, formulas = list[tuple[int, ...]](), dict[str, Cell]()
    if not re.search(rb"[<:](?:f[ />]|mergeCell )", xml):
        return merged, formulas
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            merged.append(_bounds(element.get("ref", "")))
        elif tag == "c":
            value = element.findtext("{*}v")
            has_value = value or (value == "" and element.get("t") == "str")
            if element.find("{*}f") is not None and not has_value:
                name = element.get("r", "A1")
                formulas[name] = coordinate_to_tuple(name)
            element.clear()
    return merged, formulas


def _spread(merged: list[tuple[int, ...]], rows: list[list[str]], borders: set[Cell]) -> None:
    """Give each cell of a merged range what its first cell holds, and no inner borders."""
    area = 0
    for left, top, right, bottom in merged:
        if not (0 < top <= bottom <= MAX_SIDE and 0 < left <= right <= MAX_SIDE):
            continue  # a title across the whole sheet
        area += (bottom - top + 1) * (right - left + 1)
        if max(area, bottom * right) > MAX_SHEET_CELLS:
            raise MazeError(_TOO_LARGE)
        rows += [[] for _ in range(len(rows), bottom)]
        for row in rows[top - 1 : bottom]:
            row += [""] * (right - len(row))
            row[left - 1 : right] = [rows[top - 1][left - 1]] * (right - left + 1)
        borders -= set(product(range(2 * top - 1, 2 * bottom), range(2 * left - 1, 2 * right)))


def _palettes(book: Any) -> dict[str, dict[int, str]]:
    """Return the colours that a fill may name by number: the theme's, and the indexed ones."""
    theme = dict(_THEME)
    if book.loaded_theme:
        for slot in fromstring(book.loaded_theme).iterfind("{*}themeElements/{*}clrScheme/*"):
            name = slot.tag.rpartition("}")[2]
            code = slot[0].get("lastClr", slot[0].get("val", "")) if len(slot) else ""
            if name in theme and re.fullmatch("[0-9A-Fa-f]{6}", code):
                theme[name] = code
    indexed = dict(enumerate(COLOR_INDEX)) | dict(enumerate(book._colors)) | _SYSTEM_COLOURS
    return {"theme": dict(enumerate(theme.values())), "indexed": indexed}


def _colour(fill: Any, palettes: dict[str, dict[int, str]]) -> str:
    if getattr(fill, "stop", None):  # a gradient
        colour = fill.stop[0].color
    elif getattr(fill, "patternType", None):
        colour = fill.fgColor
    else:
        return ""
    code = colour.rgb if colour.type == "rgb" else palettes.get(colour.type, {}).get(colour.value)
    rgb = bytes.fromhex((code or "000000")[-6:])  # an automatic colour is that of the ink
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in rgb))
    light += colour.tint * (1 - light if colour.tint > 0 else light)
    shade = bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, light, saturation))
    return "" if min(shade) == 255 else f"#{shade.hex()}"


_LEAST_CLOSED = 0.75  # of the outer wall
_MOST_RULED = 0.9  # of the inner sides; more is a ruled table


def with_borders_as_walls(rows: list[list[str]], borders: set[Cell]) -> list[list[str]] | None:
    """Return the rooms and their walls as cells, or None if the borders draw no maze.

    `borders` are places in a grid in which the sheet's cell (r, c) is (2r + 1, 2c + 1).
    """
    if not borders:
        return None
    ys, xs = (
        range(min(each) // 2 * 2, (max(each) + 1) // 2 * 2 + 1)
        for each in zip(*borders, strict=True)
    )
    written = {
        (2 * r + 1, 2 * c + 1): text
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text
    }
    inner = {(y, x) for y, x in borders if ys[0] < y < ys[-1] and xs[0] < x < xs[-1]}
    touched = {(y + down, x + across) for y, x in written for down, across in DIRECTIONS[:4]}
    height, width = len(ys) // 2, len(xs) // 2
    sides = 2 * height * width - height - width
    is_closed = len(borders) - len(inner) >= _LEAST_CLOSED * 2 * (height + width)
    if (
        not is_closed
        or len(inner - touched) < max(sides / 8, 1)
        or len(inner) > _MOST_RULED * sides
    ):
        return None
    check_size(len(ys), len(xs))
    cells = [["#" if (y, x) in borders or y % 2 == x % 2 == 0 else "" for x in xs] for y in ys]
    for (y, x), text in written.items():  # a word beside an opening marks that
        row, col = min(max(y, ys[0]), ys[-1]), min(max(x, xs[0]), xs[-1])
        if abs(y - row) + abs(x - col) < 2 and not cells[row - ys[0]][col - xs[0]]:
            cells[row - ys[0]][col - xs[0]] = text
    return cells
