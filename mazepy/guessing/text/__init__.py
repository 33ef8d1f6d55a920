"""The tables that a text may hold: each region of it, cut in each way that suits the region."""

from math import log2

from mazepy.errors import MazeError
from mazepy.formats.sources import Line, filled, quoted
from mazepy.formats.table import BLANK, Ends, Leftover, Table, table_of_values
from mazepy.guessing.documents import MazeData, read_records
from mazepy.guessing.request import Candidate, Doubt, ReadRequest
from mazepy.guessing.text.captions import ARRAY, ATCODER, PLOT, SCREEN, read_captions, take_ends
from mazepy.guessing.text.code import code_regions
from mazepy.guessing.text.cuts import OF_ROOMS, cuts, with_room_bits
from mazepy.guessing.text.regions import Region, plain_regions, regions_of_rows
from mazepy.guessing.vocabulary import leaning
from mazepy.messages import msg

_MOST_REGIONS = 6
_HALF_THE_SIZE = 4  # points against a region that is half as large as the largest


def text_candidates(lines: list[Line], request: ReadRequest) -> list[Candidate]:
    regions = code_regions(lines)
    if wanted := request.lines:
        regions = [each for each in regions if each.span[0] in wanted and each.span[-1] in wanted]
        regions = regions or regions_of_rows([line for line in lines if line.number in wanted])
    else:
        taken = {number for region in regions for number in region.span}
        regions += plain_regions(lines, taken, set(request.roles))
    regions = sorted(regions, key=lambda region: -region.size)[:_MOST_REGIONS]
    candidates: list[Candidate] = []
    for region in regions:
        try:
            found = (
                _in_program(region.document, request) if region.document else cuts(region, request)
            )
        except MazeError:
            if candidates or region.weight < 0 or region.document:
                continue
            raise
        for candidate in found:
            candidate.weight += region.weight + _HALF_THE_SIZE * log2(region.size / regions[0].size)
            candidate.span = region.span
            read_captions(candidate, region, lines)
        candidates += found
    if not candidates:
        (first, text), last = filled(lines)[0], filled(lines)[-1].number
        refusal = msg(
            "there is no maze here: line {line}, {text}, is no row of cells",
            line=first,
            text=quoted(text),
        )
        option = f"--format text:{first}-{last}"
        raise MazeError(refusal.with_aside(msg("to read it anyway, use {options}", options=option)))
    return candidates


def _in_program(document: MazeData, request: ReadRequest) -> list[Candidate]:
    """A program has many lists of records, so only those that are whole can be its maze."""
    candidates = document_candidates(document, request, "code")
    for candidate in candidates:
        candidate.weight += OF_ROOMS if candidate.table.has_rooms else 0
    return [each for each in candidates if not each.table.leftovers and each.table.side > 2]


def document_candidates(document: MazeData, request: ReadRequest, name: str) -> list[Candidate]:
    """Return the tables of rows that are strings, arrays or records. `name` is the format."""
    rows, base = document.rows, 0
    if isinstance(rows[0], str):
        lines = [Line(number, text) for number, text in enumerate(rows, 1)]
        candidates = cuts(Region(lines, range(1, len(rows) + 1), is_enclosed=True), request)
    elif document.has_records:
        table, base = read_records(rows, document.size, filter(None, document.ends))
        candidates = record_candidates(table)
    else:
        candidates = with_room_bits(Candidate(table_of_values(rows, lambda row: row), ()))
    for candidate in candidates:
        table, candidate.formats = candidate.table, (name, *candidate.formats)
        table.kind = msg("JSON") if name == "json" else table.kind
        table.diagonal, table.costs = document.diagonal, document.costs
        table.roles |= document.roles
        if document.mazes > 1:
            first = msg(
                "the file holds {count} mazes, and the first was read", count=document.mazes
            )
            candidate.doubts.append(Doubt(first))
        if any(document.ends):
            given = Ends(document.ends, msg("the coordinates in the file"))
            usual, rarer = (ATCODER, PLOT) if base == 1 else (ARRAY, SCREEN)
            if not take_ends(table, given, [usual], [] if document.is_row_first else [rarer]):
                outside = msg("the ends that this JSON gives are outside the maze")
                table.leftovers.append(Leftover(outside))
        elif document.unread_key:
            skipped = msg("{key} was skipped, as giving no end", key=quoted(document.unread_key))
            candidate.doubts.append(Doubt(skipped, about="ends"))
    return candidates


def record_candidates(table: Table) -> list[Candidate]:
    """If only the walls have records, the other cells are floor; and the other way round."""
    if table.has_rooms:
        return [Candidate(table, ("rooms",))]
    leanings = [leaning(symbol) for symbol in table.counts if symbol != BLANK]
    if BLANK in table.counts and min(leanings, default=0) < 0:
        if max(leanings) > 0:
            missing = table.find(BLANK)
            text = msg("there is no record for {cell}; the file may be cut off", cell=missing[0])
            table.leftovers.append(Leftover(text, tuple(missing)))
        else:
            table.roles[BLANK] = "wall"
    return with_room_bits(Candidate(table, ()))
