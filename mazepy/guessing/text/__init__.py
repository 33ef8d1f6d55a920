"""The tables that a text may hold: each region of it, cut in each way that suits the region."""

from math import log2
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.lines import Line, filled, quoted
from mazepy.formats.readers.jsonfile import Document
from mazepy.formats.readers.records import read_records
from mazepy.formats.results import TEXT_SKIPPED
from mazepy.formats.table import Ends, Leftover, table_of_values
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.request import Request
from mazepy.guessing.text.captions import ARRAY, SCREEN, read_captions, take_ends
from mazepy.guessing.text.code import code_regions
from mazepy.guessing.text.cuts import cuts, with_room_bits
from mazepy.guessing.text.regions import Region, plain_regions, regions_of_rows
from mazepy.messages import msg

_MOST_REGIONS = 6
_HALF_THE_SIZE = 4  # points against a region, each time that it halves the largest


def text_candidates(lines: list[Line], request: Request) -> list[Candidate]:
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
            found = cuts(region, request)
        except MazeError:
            if candidates or region.weight < 0:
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


def document_candidates(document: Document, request: Request) -> list[Candidate]:
    """Tabulate JSON, whose rows are strings, arrays of cells, or rooms."""
    rows, first = document.rows, document.rows[0]
    if isinstance(first, str):
        lines = [Line(number, text) for number, text in enumerate(rows, 1)]
        candidates = cuts(Region(lines, range(1, len(rows) + 1), is_enclosed=True), request)
    elif isinstance(first, dict) or (first and isinstance(first[0], dict | list)):
        candidates = record_candidates(rows)
    else:
        candidates = with_room_bits(Candidate(table_of_values(rows, lambda row: row), ()))
    for candidate in candidates:
        table, candidate.formats = candidate.table, ("json", *candidate.formats)
        table.kind, table.diagonal, table.costs = msg("JSON"), document.diagonal, document.costs
        table.roles |= document.roles
        table.notes += [TEXT_SKIPPED] if document.has_more else []
        if any(document.ends):
            given = Ends(document.ends, msg("the coordinates in the file"))
            if not take_ends(table, given, [ARRAY], [] if document.is_row_first else [SCREEN]):
                candidate.weight -= 10
                outside = msg("the ends that this JSON gives are outside the maze")
                table.leftovers.append(Leftover(outside))
        elif document.unread_key:
            skipped = msg("{key} was skipped, as giving no end", key=quoted(document.unread_key))
            candidate.doubts.append(Doubt(skipped, about="ends"))
    return candidates


def record_candidates(rows: list[Any]) -> list[Candidate]:
    table = read_records(rows)
    return (
        [Candidate(table, ("rooms",))] if table.has_rooms else with_room_bits(Candidate(table, ()))
    )


def sheet_candidates(workbook: bytes, request: Request) -> list[Candidate]:
    """Tabulate the first sheet that holds more than words, as the text that copying it gives."""
    from mazepy.formats.readers.xlsx import read_sheets

    refusal = MazeError(msg("there is no maze here: every cell is blank"))
    for lines, notes in read_sheets(workbook):
        try:
            candidates = text_candidates(lines, request)
        except MazeError as error:
            refusal = error
            continue
        for each in candidates:
            each.formats, each.table.kind = ("xlsx", *each.formats), msg("Excel sheet")
            each.table.notes += notes
        return candidates
    raise refusal
