"""Telling the formats apart by their content."""

import codecs
import re

from mazepy.errors import MazeError
from mazepy.formats import brackets, jsonfile, link, movingai, picture, stamp, table, thinwall
from mazepy.formats.characters import read_characters
from mazepy.formats.draft import Draft, draft_of
from mazepy.formats.grid import Grid
from mazepy.formats.header import Header, split_header
from mazepy.formats.layout import drawn_grid, enclosed_grid, solved_grid
from mazepy.formats.limits import MAX_LINE_LENGTH, TOO_LARGE
from mazepy.formats.lines import Line, split_lines, without_titles
from mazepy.formats.numbers import read_numbers
from mazepy.formats.wrapping import inside_frame, unquoted, without_labels

_OPENING = 1 << 16  # how much of a text is looked at to tell its format
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FILES = {
    b"%PDF": "a PDF; take a screenshot of the maze, and open that",
    b"PK\3\4": "a spreadsheet or an archive; save the maze in it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Office document; save the maze in it as CSV or text",
    b"\x1f\x8b": "compressed; unpack it first",
    b"II*\0": "a TIFF picture; save it as PNG",
    b"MM\0*": "a TIFF picture; save it as PNG",
    b"\x93NUMPY": "a NumPy array; use mazepy.Maze.from_array(numpy.load(...))",
}
_OTHER_TEXTS = {
    r"<(?:\?xml|svg|!doctype|html)": "SVG or HTML; save the maze as PNG, and open that",
    r"\{\\rtf": "rich text; save it as plain text",
    r"\W{0,9}cell\W{1,9}E\W{1,9}W\W{1,9}N\W{1,9}S\b": "pyamaze's list of each room's walls",
    r"version [\d.]{1,9}\s{1,9}\d{1,9}\s\S{1,999}\.map": (
        "a Moving AI scenario; open its .map, and give a line's y,x as --start and --goal"
    ),
    r"0 0(?: [01]){4}\s{1,9}(?:0 1|1 0)(?: [01]){4}\s{1,9}(?:0 2|2 0)(?: [01]){4}\s": (
        "a micromouse .num list of walls; use the maze's text drawing"
    ),
}


def read_any(data: str | bytes) -> Draft:
    if isinstance(data, bytes) and picture.header_size(data):
        from mazepy.formats.pixels import find_maze

        return find_maze(*picture.decode(data))
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\ufeff").rstrip("\x1a")
    opening = text.lstrip()[:_OPENING]
    if link.is_link(opening):
        return draft_of(link.decode(text).maze, "share link")
    for pattern, kind in _OTHER_TEXTS.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise MazeError(f"mazepy does not read this file: it is {kind}")
    if draft := jsonfile.read_json(text):
        return draft
    lines = split_lines(text)
    if grid := solved_grid(text):
        return read_characters(grid)
    return _read_lines(lines)


def _read_lines(lines: list[Line]) -> Draft:
    if draft := stamp.read_stamped(lines) or movingai.read_map(lines):
        return draft
    if code := brackets.split_code(lines):
        grid, titles = code
        draft = _read_grid(grid, Header())
    else:
        if max(len(line.text) for line in lines) > MAX_LINE_LENGTH:
            raise MazeError(TOO_LARGE)
        lines, titles = without_titles(lines)
        header, lines = split_header(unquoted(lines))
        lines, labels = without_labels(lines)
        draft = _read_body(header, lines)
        _check_labels(draft, labels, top=lines[0].number)
        titles = sorted(titles + labels)
    _report_titles(draft, titles)
    return draft


def _read_body(header: Header, lines: list[Line]) -> Draft:
    if rows := inside_frame(lines):
        grid = enclosed_grid(rows)
        grid.notes.append("the frame round the maze was skipped")
        return _read_grid(grid, header)
    if draft := thinwall.read_thin_walls(lines, header):
        return draft
    return _read_grid(table.table_grid(lines) or drawn_grid(lines, header.numbers[:2]), header)


def _read_grid(grid: Grid, header: Header) -> Draft:
    draft = read_numbers(grid, header.usual_ends(grid.rows, grid.cols)) or read_characters(grid)
    header.apply(draft)
    return draft


def _check_labels(draft: Draft, labels: list[Line], top: int) -> None:
    """Unmarked ends are taken from the top down, which a word outside the wall may contradict."""
    for number, text in labels:
        if re.search("end|goal|exit|finish" if number < top else "start", text.lower()):
            draft.ends_doubt = f"line {number} seems to name an end, but it was skipped"


def _report_titles(draft: Draft, titles: list[Line]) -> None:
    if not titles:
        return
    numbers = ", ".join(str(line.number) for line in titles[:5]) + "..." * (len(titles) > 5)
    draft.notes.append(f"text around the maze was skipped (line {numbers})")
    for number, text in titles:
        if len(text) == draft.cols and sum(map(text.count, "#%*@█")) > draft.cols / 2:
            draft.warnings.append(f"line {number} was skipped as a title, but may be a row")
        if re.search(r"\b(?:start|goal|end)\w{0,9}\W{1,9}\d{1,9}\W{1,9}\d", text[:400].lower()):
            draft.ends_doubt = f"line {number} seems to give an end, but it was skipped"


def _decode(data: bytes) -> str:
    for opening, kind in _OTHER_FILES.items():
        if data.startswith(opening):
            raise MazeError(f"mazepy does not read this file: it is {kind}")
    if len(data) in (256, 1024) and max(data) < 16 and data.strip():
        raise MazeError("mazepy does not read this file: it is a binary micromouse .maz")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        # Old maze drawings are in the DOS code page, where byte 219 is a full block.
        is_dos = b"\xdb\xdb" in data or b"\xc4\xc4" in data
        text = data.decode("cp437" if is_dos else "latin-1")
    if "\0" in text:
        raise MazeError("this file is neither text nor a PNG, GIF, BMP, JPEG or WebP picture")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:_OPENING:2].count(0), data[1:_OPENING:2].count(0)
    if bool(even) != bool(odd) and even + odd > min(len(data), _OPENING) // 8:
        return "utf-16-be" if even else "utf-16-le"
    return "utf-8"
