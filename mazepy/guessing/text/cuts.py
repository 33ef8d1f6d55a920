"""The ways to cut a region's lines into cells."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import log2
from typing import cast

from mazepy.errors import MazeError, message_of
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line, filled
from mazepy.formats.readers.rooms import read_room_bits
from mazepy.formats.readers.separated import read_separated, split_cells
from mazepy.formats.readers.thinwall import read_thin_walls
from mazepy.formats.readers.underscore import read_underscores
from mazepy.formats.table import BLANK, Table, table_of_characters, table_of_values
from mazepy.guessing.candidate import SURE, Candidate
from mazepy.guessing.request import Request
from mazepy.guessing.text.code import split_row
from mazepy.guessing.text.margins import Layout, layouts
from mazepy.guessing.text.regions import Region
from mazepy.guessing.vocabulary import MARKS, RARE_MARKS, is_blank_floor, is_cell, leaning
from mazepy.maze import MAX_SIDE, split_rows
from mazepy.messages import Message, msg

_WIDEST_CELL = 3
_SPACED_DIGITS = re.compile("[0-9](?: [0-9])++")
_OF_ROOMS = 2 * SURE  # a strict reader of rooms accepts little by chance
_MARKS = "".join([*MARKS.values(), *RARE_MARKS.values()])


def cuts(region: Region, request: Request) -> list[Candidate]:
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
        candidate.formats += ("code",) if region.is_code else ()
    return candidates


def with_room_bits(candidate: Candidate) -> Iterator[Candidate]:
    """Yield a candidate and, if its values can be the walls of rooms, that reading too."""
    yield candidate
    if rooms := read_room_bits(candidate.table):
        weight = candidate.weight + min(_OF_ROOMS, len(candidate.table.cells))
        yield Candidate(rooms, ("rooms", *candidate.formats), weight)


def _separated(texts: list[str], request: Request) -> tuple[list[Candidate], bool]:
    """Return the tables of separated cells, and whether the text can be nothing else."""
    rows = [text for text in texts if text.strip(" ")]
    sample = [text[:400] for text in rows[:: len(rows) // 20 + 1]]
    for separator in ";,\t| ":
        if _separates(separator, sample):
            found = _of_values(read_separated(rows, separator), ("csv",), request)
            return list(found), request.format not in ("text", "wide", "thin")
    for separator in ";,\t ":  # cells that are words of no known meaning
        widths = {len(split_cells(text, separator)) for text in rows[:20]}
        is_even = len(widths) == 1 and min(widths) > 1 and separator != " "
        if is_even or (separator == " " and request.format == "csv"):
            with suppress(MazeError):
                return list(_of_values(read_separated(rows, separator), ("csv",), request)), False
    return [], False


def _separates(separator: str, sample: list[str]) -> bool:
    """Tell whether what stands between the separators looks like cells."""
    rows = [split_cells(text, separator)[:30] for text in sample]
    cells = [cell.strip() for row in rows for cell in row]
    if not cells or sum(map(is_cell, cells)) < 0.8 * len(cells):
        return False
    is_split = sum(len(row) > 1 for row in rows) > 0.7 * len(rows)
    if separator in ";,\t":
        return is_split
    # A bar may be a wall, a space may be floor, and a run of digits may be a run of cells.
    if any(len(cell) > 1 and not cell.isdigit() and is_cell(cell) for cell in cells):
        return is_split or separator == " "
    counts = Counter(cells)
    is_packed = any(cell.isdigit() and len(cell) > 1 and len(set(cell)) == 1 for cell in counts)
    is_packed &= set("".join(counts)) <= set("0123" + _MARKS)
    has_floor = not is_blank_floor(counts) or len(counts) > 5
    has_floor |= all(_SPACED_DIGITS.fullmatch(text.rstrip()) for text in sample)
    is_drawn = "_" in counts if separator == "|" else not {"|", "+"}.isdisjoint(counts)
    is_even = Counter(map(len, rows)).most_common(1)[0][1] > 0.6 * len(rows)
    return is_split and is_even and has_floor and not is_drawn and not is_packed


def _of_values(table: Table, formats: tuple[str, ...], request: Request) -> Iterator[Candidate]:
    if table.roles:
        yield Candidate(table, formats)
        return
    rows = split_rows(table.cells.decode("latin-1"), table.cols)
    is_floor = _is_blank_floor(table.counts(), request)
    for layout in layouts(rows, "\0", is_floor=is_floor, is_stated=True, wanted=request.format):
        cells = "".join(layout.rows).encode("latin-1")
        cropped = replace(table, cols=len(layout.rows[0]), cells=cells, notes=[], roles={})
        yield from with_room_bits(_candidate(cropped, formats, layout))


def _is_blank_floor(counts: dict[str, int], request: Request) -> bool:
    floors = [symbol for symbol, role in request.roles.items() if role == "floor"]
    unnamed = {symbol: count for symbol, count in counts.items() if symbol not in request.roles}
    return BLANK in request.roles or (is_blank_floor(unnamed) and not set(floors) & set(counts))


def _candidate(table: Table, formats: tuple[str, ...], layout: Layout) -> Candidate:
    table.notes += layout.notes
    return Candidate(table, formats + layout.formats, layout.weight, list(layout.doubts))


def _drawn(region: Region, request: Request) -> list[Candidate]:
    """Cut a drawing: as rooms, and as cells of one, two or three characters."""
    rows = filled(region.lines)
    is_large = max(len(rows), *(len(line.text) for line in rows)) > MAX_SIDE
    try:
        rooms, objection = list(_of_rooms(region.lines)), None
    except MazeError as error:
        if is_large:
            raise
        rooms, objection = [], cast(Message, message_of(error))
    if rooms and request.allows("thin", "underscore") and region.size > 10_000:
        return rooms
    candidates = list(_of_characters(region, request))
    if not candidates and not rooms and is_large:
        raise MazeError(TOO_LARGE)
    for candidate in candidates:
        is_of_lines = "|" in candidate.table.symbols and "#" not in candidate.table.symbols
        candidate.objection = objection if is_of_lines else None
    return rooms + candidates


def _of_rooms(lines: list[Line]) -> Iterator[Candidate]:
    drawn = [at for at, line in enumerate(lines) if line.text.strip()]
    for name, reader in (("thin", read_thin_walls), ("underscore", read_underscores)):
        if table := reader(lines[drawn[0] : drawn[-1] + 1]):
            yield Candidate(table, (name,), _OF_ROOMS)


def _of_characters(region: Region, request: Request) -> Iterator[Candidate]:
    texts = [line.text.rstrip("\t").replace("[]", "##") for line in region.lines]
    if max(len(text.rstrip()) for text in texts) > _WIDEST_CELL * MAX_SIDE:
        return
    if not all(map(str.isascii, texts)):  # two spaces may stand beside characters that are wide
        halved = [text.replace("  ", " ") for text in texts]
        texts = halved if _widths(halved) == 1 < _widths(texts) else texts
    counts = Counter("".join(text[:400] for text in texts[:: len(texts) // 99 + 1]))
    is_floor, wanted = _is_blank_floor(counts, request), request.format
    for layout in layouts(
        texts, BLANK, is_floor=is_floor, is_stated=region.is_enclosed, wanted=wanted
    ):
        for name, rows, weight in [("text", layout.rows, 0.0), *_narrowed(layout.rows, request)]:
            if max(len(rows), *map(len, rows)) <= MAX_SIDE:
                candidate = _candidate(table_of_characters(rows), (name,), layout)
                candidate.weight += weight
                if name == "wide":
                    candidate.table.notes.append(msg("each cell is more than one character wide"))
                yield from with_room_bits(candidate)


def _widths(texts: list[str]) -> int:
    return len({len(text.strip()) for text in texts if text.strip()})


def _narrowed(rows: list[str], request: Request) -> Iterator[tuple[str, list[str], float]]:
    """Yield one character a cell, where cells are spaced out or drawn two or three wide.

    The evidence is how unlikely the pattern is by chance, in bits.
    """
    width, is_asked = max(map(len, rows)), request.format == "wide"
    if width >= 3 and not any(row[1::2].strip() for row in rows):
        bits: float = sum(len(row) - row.count(BLANK) for row in rows) - 1
        if bits > 3 or is_asked:
            yield "wide", [row.ljust(width)[::2] for row in rows], min(2 * bits - 6, 3 * SURE)
    for size in range(2, _WIDEST_CELL + 1):
        is_scaled = len(rows) >= 2 * size and rows[::size] == rows[size - 1 :: size]
        if (is_asked or (width > 2 * size and not is_scaled)) and (
            found := _every(size, rows, width)
        ):
            narrow, bits = found
            if bits > 3 or is_asked:
                yield "wide", split_rows(narrow, -(-width // size)), min(bits - 4, 3 * SURE)


def _every(size: int, rows: list[str], width: int) -> tuple[str, float] | None:
    """Collapse each `size` characters to one, if they agree but for marks and a dotted route."""
    width += -width % size
    for texts in (rows[:2], rows):
        flat = plain = "".join(text.ljust(width) for text in texts)
        if len(symbols := set(flat[:99_999] + flat[-99_999:])) > 20:
            return None
        marks = [mark for mark in _MARKS if mark in flat and flat.count(mark) <= size]
        marks += [
            s for s in symbols if leaning(s) is None and flat.count(s) == 1 and s not in marks
        ]
        floor = next((floor for floor in " .·0" if floor in flat), BLANK)
        for mark in [*marks, *(".*" if floor == BLANK and symbols & set("#█") else "")]:
            plain = plain.replace(mark, floor)
        if any(plain[offset::size] != plain[::size] for offset in range(1, size)):
            return None
    narrow, sample = flat[::size], plain[: 999 * size : size]
    chance = sum((count / len(sample)) ** size for count in Counter(sample).values())
    bits = -log2(chance) * (len(sample) - len(marks))
    for mark in marks:
        cells = {found.start() // size for found in re.finditer(re.escape(mark), flat)}
        bits += 6 * (flat.count(mark) - len(cells)) - 6 * (len(cells) - 1)
        for at in cells:
            narrow = narrow[:at] + mark + narrow[at + 1 :]
    return narrow, bits
