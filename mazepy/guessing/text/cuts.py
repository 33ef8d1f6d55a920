"""The ways to cut a region's lines into cells, and which blank margins belong to the maze."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf, log2
from typing import NamedTuple, cast

from mazepy.errors import MazeError, message_of
from mazepy.formats.sources import TOO_LARGE, Line, filled
from mazepy.formats.table import (
    BLANK,
    Leftover,
    Table,
    read_separated,
    split_cells,
    table_of_characters,
    table_of_values,
)
from mazepy.guessing.request import SURE, Candidate, Doubt, ReadRequest, legend_options, other_size
from mazepy.guessing.rooms import read_room_bits
from mazepy.guessing.text.code import split_row
from mazepy.guessing.text.drawings import read_thin_walls, read_underscores
from mazepy.guessing.text.regions import SAMPLE, Region, sample
from mazepy.guessing.vocabulary import MARKS, RARE_MARKS, is_blank_floor, is_cell, is_known
from mazepy.maze import MAX_SIDE, split_rows
from mazepy.messages import Message, msg

_WIDEST_CELL = 3
_TWO_PLAIN = re.compile(r"([ -~])\1|[ -~] | [ -~]")
_SPACED_DIGITS = re.compile("[0-9](?: [0-9])++")
_TWO_BITS_BY_CHANCE = 24  # rooms along two sides; fewer may close a maze by accident
_MOSTLY_CELLS = 0.8  # the share of the pieces between separators that look like cells
_MOSTLY_SPLIT, _MOSTLY_EVEN = 0.7, 0.6  # the shares of rows with a separator, and of one length
_FEW_SYMBOLS = 5  # with more, a blank between them is no floor
_MOST_DRAWN = 20  # symbols in a drawing with wide cells
_SAMPLED_CELLS = 1000
_LARGE = 10_000  # characters; so large a drawing of rooms is not tried as blocks too
_DEEP_INDENT = 4  # spaces
_SURE_WALL, _LONG_WALL = 14, 24  # cells of an outer wall; a long one may be of several symbols
_MOSTLY_WALL, _MOSTLY_DRAWN = 0.8, 0.85  # shares of the border
_MOST_ROWS_OPEN = 40  # a taller column is not all floor by chance
# Points.
OF_ROOMS = 3 * SURE  # for a reading as rooms, which seldom works by chance
_MOST_FOR_WIDTH = 3 * SURE
_SPACED, _WIDE = 6, 4  # against cells that are spaced out, or wide, before their evidence
_WIDE_BUT_TINY = 3  # of evidence that a line or two must have, to be tried as wide at all
_MARK_WIDTH = 6  # for a mark that is repeated within its cell, and against one in two cells
_UNALIGNED_MARKS = 3
_BY_AN_EDITOR = 4  # against a margin, or the lack of one, that may be an accident
_TRIMMED_AWAY = 10  # against a last column of blanks that is not in the file
_MARKS = "".join([*MARKS.values(), *RARE_MARKS.values()])


class _Cropped(NamedTuple):
    rows: list[str]
    formats: tuple[str, ...]
    weight: float = 0


def cuts(region: Region, request: ReadRequest) -> list[Candidate]:
    texts = [line.text for line in region.lines]
    if not any(map(str.strip, texts)):
        return []
    if region.is_matrix:
        candidates = list(_of_values(table_of_values(texts, split_row), (), request))
    else:
        candidates, is_certain = _separated(texts, request)
        if not is_certain:
            candidates += _drawn(region, request)
    for candidate in candidates:
        candidate.table.notes += region.notes
        candidate.formats = ("code", *candidate.formats) if region.is_code else candidate.formats
    return candidates


def with_room_bits(candidate: Candidate) -> list[Candidate]:
    """Return a candidate and, if its values can be the walls of rooms, that reading too."""
    if not (rooms := read_room_bits(candidate.table)):
        return [candidate]
    table, formats = candidate.table, candidate.formats
    other = Candidate(
        rooms, ("rooms", *formats), candidate.weight + min(OF_ROOMS, len(table.cells))
    )
    if set(table.counts) <= set("0123") and table.rows + table.cols < _TWO_BITS_BY_CHANCE:
        option = f"--format {formats[0] if formats else 'json'}:{table.rows}x{table.cols}"
        other.doubts.append(other_size(table.rows, table.cols, option))
    return [candidate, other]


def _separated(texts: list[str], request: ReadRequest) -> tuple[list[Candidate], bool]:
    """Return the tables of separated cells, and whether the text can be nothing else."""
    rows = [text for text in texts if text.strip(" ")]
    for separator in ";,\t| ":
        if _separates(separator, sample(rows)):
            found = _of_values(read_separated(rows, separator), ("csv",), request)
            return list(found), request.format not in ("text", "wide", "thin")
    for separator in ";,\t" + (" " if request.format == "csv" else ""):  # between unknown words
        widths = {len(split_cells(text, separator)) for text in rows[:SAMPLE]}
        if separator == " " or (len(widths) == 1 and min(widths) > 1):
            with suppress(MazeError):
                return list(_of_values(read_separated(rows, separator), ("csv",), request)), False
    return [], False


def _separates(separator: str, texts: list[str]) -> bool:
    """Tell whether what stands between the separators looks like cells."""
    rows = [split_cells(text, separator)[:SAMPLE] for text in texts]
    counts = Counter(cell.strip() for row in rows for cell in row)
    cells = {cell: count for cell, count in counts.items() if is_cell(cell)}
    if not cells or sum(cells.values()) < _MOSTLY_CELLS * counts.total():
        return False
    is_split = sum(len(row) > 1 for row in rows) > _MOSTLY_SPLIT * len(rows)
    if separator in ";,\t":
        return is_split
    if any(len(cell) > 1 and not cell.isdigit() for cell in cells):
        return is_split or separator == " "
    # A bar may be a wall, and a space may be floor.
    has_floor = not is_blank_floor(counts) or len(counts) > _FEW_SYMBOLS
    has_floor |= all(_SPACED_DIGITS.fullmatch(text.rstrip()) for text in texts)
    is_drawn = "_" in counts if separator == "|" else not {"|", "+"}.isdisjoint(counts)
    is_even = Counter(map(len, rows)).most_common(1)[0][1] > _MOSTLY_EVEN * len(rows)
    return is_split and is_even and has_floor and not is_drawn


def _of_values(table: Table, formats: tuple[str, ...], request: ReadRequest) -> Iterator[Candidate]:
    if BLANK not in table.counts:
        yield from with_room_bits(Candidate(table, (*formats, "trimmed", "verbatim")))
        return
    blank = chr(table.symbols.index(BLANK))
    rows = split_rows(table.cells.decode("latin-1"), table.cols)
    is_floor = _is_blank_floor(table.counts, request)
    for crop in _crops(rows, blank, request, is_floor=is_floor, is_stated=True):
        cells = "".join(crop.rows).encode("latin-1")
        cropped = replace(
            table, cols=len(crop.rows[0]), cells=cells, notes=[], roles={}, ends=[], leftovers=[]
        )
        gaps = [] if is_floor else [at for at, row in enumerate(crop.rows) if blank in row]
        candidate = Candidate(cropped, formats + crop.formats, crop.weight, _missing_cells(gaps))
        yield from with_room_bits(candidate)


def _is_blank_floor(counts: dict[str, int], request: ReadRequest) -> bool:
    floors = [symbol for symbol, role in request.roles.items() if role == "floor"]
    unnamed = {symbol: count for symbol, count in counts.items() if symbol not in request.roles}
    has_floor = not counts.keys().isdisjoint(floors) or counts.keys() >= {"0", "1"}
    return BLANK in request.roles or (is_blank_floor(unnamed) and not has_floor)


def _missing_cells(rows: list[int]) -> list[Doubt]:
    texts = (
        msg("row {row} has missing cells, which were taken as open", row=at + 1) for at in rows
    )
    return [Doubt(next(texts), legend_options([(BLANK, "wall")]))] if rows else []


def _drawn(region: Region, request: ReadRequest) -> list[Candidate]:
    """Cut a drawing: as rooms, and as cells of one, two or three characters."""
    rows = filled(region.lines)
    is_large = max(len(rows), *(len(line.text) for line in rows)) > MAX_SIDE
    try:
        rooms, unread = list(_of_rooms(region.lines)), []
    except MazeError as error:
        if is_large:
            raise
        rooms, unread = [], [Leftover(cast(Message, message_of(error)))]
    if rooms and request.allows("thin", "underscore") and region.size > _LARGE:
        return rooms
    candidates = list(_of_characters(region, request))
    if not candidates and not rooms and is_large:
        raise MazeError(TOO_LARGE)
    for candidate in candidates:
        is_of_lines = "|" in candidate.table.symbols and "#" not in candidate.table.symbols
        candidate.table.leftovers += unread if is_of_lines else []
    return rooms + candidates


def _of_rooms(lines: list[Line]) -> Iterator[Candidate]:
    drawn = [at for at, line in enumerate(lines) if line.text.strip()]
    for name, reader in (("thin", read_thin_walls), ("underscore", read_underscores)):
        if table := reader(lines[drawn[0] : drawn[-1] + 1]):
            yield Candidate(table, (name,), OF_ROOMS)


def _of_characters(region: Region, request: ReadRequest) -> Iterator[Candidate]:
    texts = [line.text.rstrip("\t") for line in region.lines]
    texts = [text.replace("[]", "##") if "[" in text else text for text in texts]
    if max(len(text.rstrip()) for text in texts) > _WIDEST_CELL * MAX_SIDE:
        return
    if not all(map(str.isascii, texts)) and _widths(texts) > 1:
        # Beside characters that are twice as wide, a cell is two plain ones.
        halved = [_TWO_PLAIN.sub(lambda two: two[0].strip()[:1] or BLANK, text) for text in texts]
        texts = halved if _widths(halved) == 1 else texts
    counts = Counter("".join(sample(texts)))
    is_floor = _is_blank_floor(counts, request)
    for crop in _crops(texts, BLANK, request, is_floor=is_floor, is_stated=region.is_enclosed):
        width = max(map(len, crop.rows))
        is_whole = is_floor or any(BLANK in row.strip() for row in crop.rows)
        gaps = [at for at, row in enumerate(crop.rows) if len(row) < width and not is_whole]
        for rows, weight in (crop.rows, 0), *_narrowed(crop.rows, request.format == "wide"):
            if max(len(rows), *map(len, rows)) <= MAX_SIDE:
                table, name = table_of_characters(rows), "text" if rows is crop.rows else "wide"
                if name == "wide":
                    table.notes.append(msg("each cell is more than one character wide"))
                formats, weight = (name, *crop.formats), weight + crop.weight
                yield from with_room_bits(Candidate(table, formats, weight, _missing_cells(gaps)))


def _widths(texts: list[str]) -> int:
    """Count the rows' different lengths, with their margins or without, whichever are fewer."""
    rows = [text for text in texts if text.strip()]
    return min(len(set(map(len, rows))), len({len(row.strip()) for row in rows}))


def _narrowed(rows: list[str], is_asked: bool) -> Iterator[tuple[list[str], float]]:
    """Yield one character a cell, and its points, where cells are spaced out or drawn wide.

    The points grow with how unlikely the pattern is by chance, in bits.
    """
    width = max(map(len, rows))
    is_tiny = len(rows) <= 2 or width <= 1 + _WIDEST_CELL
    least = -inf if is_asked else _WIDE_BUT_TINY if is_tiny else 0
    if width > 2 and not any(row[1::2].strip() for row in rows):
        narrow = [row.ljust(width)[::2] for row in rows]
        bits: float = sum(len(row) - row.count(BLANK) for row in narrow) - 1
        if bits > max(least, 1) or is_asked:
            yield narrow, min(2 * bits - _SPACED, _MOST_FOR_WIDTH)
    for size in range(2, _WIDEST_CELL + 1):
        is_also_tall = len(rows) >= 2 * size and rows[::size] == rows[size - 1 :: size]
        is_tried = is_asked or (width > 2 * size and not is_also_tall)
        if is_tried and _every(size, rows[:2], width) and (found := _every(size, rows, width)):
            cells, bits = found
            if bits > least:
                yield split_rows(cells, -(-width // size)), min(bits - _WIDE, _MOST_FOR_WIDTH)


def _every(size: int, rows: list[str], width: int) -> tuple[str, float] | None:
    """Collapse each `size` characters to one, if they agree but for marks and a dotted route."""
    flat = plain = "".join(row.ljust(width + -width % size) for row in rows)
    if len(symbols := set(flat[:_LARGE] + flat[-_LARGE:])) > _MOST_DRAWN:
        return None
    marks = [mark for mark in _MARKS if mark in flat and flat.count(mark) <= size]
    marks += [s for s in symbols.difference(marks) if not is_known(s) and flat.count(s) == 1]
    floor = next((floor for floor in " .·0" if floor in flat), BLANK)
    for mark in [*marks, *(".*" if floor == BLANK and symbols & set("#█") else "")]:
        plain = plain.replace(mark, floor)
    if any(plain[offset::size] != plain[::size] for offset in range(1, size)):
        return None
    narrow, first = flat[::size], plain[: _SAMPLED_CELLS * size : size]
    chance = sum((count / len(first)) ** size for count in Counter(first).values())
    bits = -log2(chance) * (len(first) - len(marks))
    for mark in marks:
        cells = {found.start() // size for found in re.finditer(re.escape(mark), flat)}
        bits += _MARK_WIDTH * ((flat.count(mark) - len(cells)) - (len(cells) - 1))
        for at in cells:
            narrow = narrow[:at] + mark + narrow[at + 1 :]
    is_aligned = len({flat.index(mark) % size for mark in marks}) < 2
    return narrow, bits if is_aligned else bits - _UNALIGNED_MARKS


def _crops(
    rows: list[str], blank: str, request: ReadRequest, *, is_floor: bool, is_stated: bool
) -> list[_Cropped]:
    """Return the likely ways to crop rows of one character a cell.

    Where `blank` is the floor, a margin is floor too, unless it lies outside a closed wall.
    A margin `is_stated` by separators or quotes. In plain text an editor may have changed it.
    """
    drawn = [at for at, row in enumerate(rows) if row.strip(blank)]
    if not drawn:
        return []
    top, bottom, lengths = drawn[0], drawn[-1] + 1, {len(rows[at]) for at in drawn}
    verbatim = [row.ljust(max(lengths), blank) for row in rows]
    if request.format == "verbatim":
        return [_Cropped(verbatim, ("verbatim",))]
    indent = min(len(rows[at]) - len(rows[at].lstrip(blank)) for at in drawn)
    width = max(len(rows[at].rstrip(blank)) for at in drawn)
    wall = _wall_length([verbatim[at][indent:width] for at in drawn], blank)
    is_walled = wall >= _SURE_WALL or (wall and not is_stated)
    trimmed = [
        row[indent:width]
        for row in rows[top:bottom]
        if row.strip(blank) or (is_floor and (len(row) >= width or not is_walled))
    ]
    if not is_floor or is_walled or request.format == "trimmed":
        return [_Cropped(trimmed, ("trimmed",))]
    full = max(lengths) if is_stated or len(lengths) == 1 else width
    while top and len(rows[top - 1]) == full:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) == full:
        bottom += 1
    usual = [row[:full] for row in verbatim[top:bottom]]
    found = [_Cropped(verbatim, ("verbatim",), -_BY_AN_EDITOR)] if usual != verbatim else []
    found.append(_Cropped(usual, () if found else ("verbatim",)))
    if not is_stated and indent >= _DEEP_INDENT:
        found.append(_Cropped(trimmed, ("trimmed",), _BY_AN_EDITOR))
    elif wall or (not is_stated and full > width):
        found.append(_Cropped(trimmed, ("trimmed",), -_BY_AN_EDITOR))
    is_trimmed = not is_stated and not any(row.endswith(blank) for row in rows)
    if is_trimmed and len(rows) <= _MOST_ROWS_OPEN and blank in "".join(usual):
        widths = {full + 1, max(full + 1, request.size[1] if request.size else 0)}
        found += [
            _Cropped([row.ljust(each) for row in usual], (), -_TRIMMED_AWAY) for each in widths
        ]
    return found


def _wall_length(rows: list[str], blank: str) -> int:
    """Return how many cells the outer wall has, or 0 if there is none."""
    if min(len(rows), len(rows[0])) <= 2:
        return 0
    corners = {rows[y][x] for y in (0, -1) for x in (0, -1)}
    is_spaced = len(corners) == 1 and not (rows[0][1::2] + rows[-1][1::2]).strip(blank)
    step = 2 if is_spaced else 1
    rim = rows[0][::step] + rows[-1][::step] + "".join(row[0] + row[-1] for row in rows[1:-1])
    symbol, count = Counter(rim).most_common(1)[0]
    is_closed = corners == {symbol} and count >= min(len(rim) - 2, _MOSTLY_WALL * len(rim))
    is_drawn = len(rim) >= _LONG_WALL and rim.count(blank) <= (1 - _MOSTLY_DRAWN) * len(rim)
    return len(rim) - rim.count(blank) if symbol != blank and (is_closed or is_drawn) else 0
