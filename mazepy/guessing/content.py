"""Telling from a file's content which readers may have something to say."""

import re
from dataclasses import replace

from mazepy.errors import MazeError
from mazepy.formats import Reading, link
from mazepy.formats.enclosure import enclosed_link
from mazepy.formats.readers import jsonfile, own_svg
from mazepy.formats.readers.pixels import SourcePicture, decode_picture, picture_size
from mazepy.formats.readers.text import read_bare, read_map, read_stamped
from mazepy.formats.sources import Line, decode, normalised, split_lines
from mazepy.formats.table import NUMBER_MATRIX, table_of_maze
from mazepy.guessing import rooms
from mazepy.guessing.documents import document_of, read_records, records_in
from mazepy.guessing.request import Candidate, ReadRequest
from mazepy.guessing.text import (
    document_candidates,
    record_candidates,
    text_candidates,
)
from mazepy.guessing.text.captions import key_in
from mazepy.guessing.text.cuts import with_room_bits
from mazepy.maze import Maze
from mazepy.messages import Message, msg
from mazepy.rooms import RoomMaze

_OPENING = 1 << 16  # how much of a text is looked at to tell its format
_MOST_KEY = 1000  # characters at each end of JSON, in which it may explain its symbols
_LINK = re.compile(r"#m[0-9]{1,4}\.[0-9]{1,9}x[0-9]{1,9}\.[^#]*?/crc=[0-9a-f]{8}")
_LINE_BREAKS = re.compile(r"[\r\n][> ]*+")  # with the signs of a quoted mail
_NPY, _ZIP = b"\x93NUMPY", b"PK\3\4"
_SCENARIO = re.compile(r"version [\d.]{1,9}\s{1,9}\d{1,9}\s\S{1,999}\.map")
_SVG = re.compile(r"\s*+(?=<).*?<svg[\s>]", re.DOTALL)
_OTHER_FILES = {
    b"%PDF": msg("it is a PDF; take a screenshot of the maze, and open that"),
    b"\xd0\xcf\x11\xe0": msg("it is an old Office document; save it as .xlsx, CSV or text"),
    b"\x1f\x8b": msg("it is compressed; unpack it first"),
    b"\x80": msg("it is a Python pickle, which could run code; save the maze as .npy or JSON"),
    **dict.fromkeys([b"II*\0", b"MM\0*"], msg("it is a TIFF picture; save it as PNG")),
}
_OTHER_TEXTS = {
    r"(?:<\?xml[^>]*+>\s*+)?<map\b": msg("it is a Tiled map; export its layer as CSV"),
    r"<(?:\?xml|!doctype|html)": msg("it is a web page or XML; copy the maze out of it"),
    r'\{\s*+"cells":[^}]{0,99}?"cell_type": ?"(?:code|markdown)"': msg(
        "it is a notebook; copy the maze out of it"
    ),
    r"\{\\rtf": msg("it is rich text; save it as plain text"),
}


Source = str | bytes | SourcePicture


def source_of(data: str | bytes) -> Source:
    """Return a file as text or as pixels. Only arrays, workbooks and .maz files stay bytes."""
    if address := enclosed_link(data):
        return address
    if isinstance(data, bytes):
        if picture_size(data):
            return SourcePicture(*decode_picture(data))
        if data.startswith((_NPY, _ZIP)) or rooms.read_maz(data):
            return data
        for opening, reason in _OTHER_FILES.items():
            if data.startswith(opening):
                raise MazeError(_unread(reason))
    text = normalised(data if isinstance(data, str) else decode(data))
    if _SVG.match(text, 0, _OPENING) and not own_svg.is_own(text):
        from mazepy.formats.readers.svg import paint_svg

        return paint_svg(text)
    return text


def rooms_in(source: Source) -> Reading[RoomMaze] | None:
    """Read a maze with a tiling. Only our own link or JSON holds one, so nothing is guessed."""
    maze, kind = None, msg("JSON")
    if not isinstance(source, str) or _SVG.match(source, 0, _OPENING):
        return None  # an SVG that comes here was edited, so its link may tell of another maze
    if address := link_in(source):
        maze, kind = link.decode(address).maze, msg("share link")
    elif '"tiling"' in source:
        maze = jsonfile.read_json(source)
    return Reading(maze, kind) if isinstance(maze, RoomMaze) else None


def candidates_in(source: Source, request: ReadRequest) -> list[Candidate]:
    """Return the tables that a source may hold. One that declares its format has just one."""
    if isinstance(source, str):
        return _in_text(source, request)
    if isinstance(source, SourcePicture):
        from mazepy.guessing.pictures import picture_candidates

        return picture_candidates(source, request)
    if table := rooms.read_maz(source):
        return [Candidate(table, ("rooms",))]
    if source.startswith(_NPY):
        from mazepy.formats.readers.arrays import read_npy

        return with_room_bits(Candidate(read_npy(source), ("npy",)))
    return _in_workbook(source, request)


def _in_text(text: str, request: ReadRequest) -> list[Candidate]:
    opening = text.lstrip()[:_OPENING]
    if not opening:
        raise MazeError(msg("there is no maze here: the input is empty"))
    if request.lines:
        return text_candidates(split_lines(text), request)
    if _SVG.match(text, 0, _OPENING):
        return [Candidate(own_svg.read_own_svg(text), ("svg",))]
    if (address := link_in(text)) and isinstance(maze := link.decode(address).maze, Maze):
        return [Candidate(table_of_maze(maze, msg("share link")), ("link",))]
    _refuse_by_name(opening)
    if request.allows("json", "rooms") and (value := jsonfile.read_json(text)) is not None:
        candidates = document_candidates(document_of(value), request, "json")
        key = key_in(text[:_MOST_KEY] + text[-_MOST_KEY:])
        return [replace(each, key=key) for each in candidates]
    lines = split_lines(text)
    if table := read_stamped(lines):
        return [Candidate(table, ("csv", "text") if "0" in table.symbols else ("text", "csv"))]
    if table := read_bare(text):
        formats = "csv" if table.kind is NUMBER_MATRIX else "text", "verbatim"
        if request.fits(candidate := Candidate(table, formats)):
            return [candidate]
    return _in_lines(lines, request)


def _in_lines(lines: list[Line], request: ReadRequest) -> list[Candidate]:
    if request.lines:
        return text_candidates(lines, request)
    if request.allows("map") and (table := read_map(lines)):
        return [Candidate(table, ("map",))]
    if request.allows("rooms") and (table := rooms.read_room_list(lines)):
        return [Candidate(table, ("rooms", "num") if rooms.is_num(lines) else ("rooms",))]
    if request.allows("csv", "rooms") and (found := records_in(lines)):
        candidates = record_candidates(read_records(found)[0])
        return [replace(each, formats=(*each.formats, "csv")) for each in candidates]
    return text_candidates(lines, request)


def _in_workbook(workbook: bytes, request: ReadRequest) -> list[Candidate]:
    """Read the first visible sheet that holds more than words, as if it had been pasted."""
    from mazepy.formats.readers.xlsx import read_sheets

    request = replace(request, format="") if request.format == "xlsx" else request
    refusal = MazeError(msg("there is no maze here: every cell is blank"))
    for sheet in read_sheets(workbook):
        try:
            candidates = _in_lines(sheet.lines, request)
        except MazeError as error:
            refusal = MazeError(sheet.unknown[0].text) if sheet.unknown else error
            continue
        for each in candidates:
            each.formats, each.table.kind = ("xlsx", *each.formats), msg("Excel sheet")
            each.table.notes += sheet.notes
            rows = each.span or range(1, len(sheet.lines) + 1)
            each.table.leftovers += [
                cell for cell in sheet.unknown if rows.start - 1 <= cell.lines[0] <= rows.stop
            ]
        return candidates
    raise refusal


def link_in(text: str) -> str:
    """Return the share link that a text is, or that a message holds; else an empty string."""
    is_message = "m" in text and "#m" in text and not text.lstrip().startswith(("{", "["))
    if is_message and (found := _LINK.search(_LINE_BREAKS.sub("", text[: 2 * link.MAX_LENGTH]))):
        return found[0]
    return text if link.is_link(text[:_OPENING]) else ""


def _refuse_by_name(opening: str) -> None:
    for pattern, reason in _OTHER_TEXTS.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise MazeError(_unread(reason))
    if _SCENARIO.match(opening):
        reason = msg("it is a Moving AI scenario; open its .map, and allow diagonal steps")
        advice = msg("give a line's y,x as --start and --goal, with --diagonal")
        raise MazeError(_unread(reason).with_aside(advice))


def _unread(reason: Message) -> Message:
    return msg("mazepy does not read this file: {reason}", reason=reason)
