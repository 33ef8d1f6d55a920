"""The tables that a text may hold: each region of it, cut in each way that suits the region."""

from math import log2

from mazepy.errors import MazeError
from mazepy.formats.lines import Line, filled, quoted
from mazepy.formats.readers.jsonfile import Document
from mazepy.formats.readers.rooms import read_room_flags
from mazepy.formats.table import Ends, table_of_values
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.request import Request
from mazepy.guessing.text.captions import read_captions
from mazepy.guessing.text.code import code_regions
from mazepy.guessing.text.coordinates import placed_ends
from mazepy.guessing.text.cuts import cuts, with_room_bits
from mazepy.guessing.text.regions import Region, plain_regions
from mazepy.messages import msg

_MOST_REGIONS = 6
_HALF_THE_SIZE = 4  # points against a region, each time that it halves the largest


def text_candidates(lines: list[Line], request: Request) -> list[Candidate]:
    regions = code_regions(lines)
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
        number, text = filled(lines)[0]
        raise MazeError(
            msg(
                "there is no maze here: line {line}, {text}, is no row of cells",
                line=number,
                text=quoted(text),
            )
        )
    return candidates


def document_candidates(document: Document, request: Request) -> list[Candidate]:
    """Tabulate JSON, whose rows are strings, arrays of cells, or rooms."""
    rows, first = document.rows, document.rows[0]
    if isinstance(first, str):
        lines = [Line(number, text) for number, text in enumerate(rows, 1)]
        candidates = cuts(Region(lines, range(1, len(rows) + 1), is_enclosed=True), request)
    elif isinstance(first, dict) or (first and isinstance(first[0], dict | list)):
        candidates = [Candidate(read_room_flags(rows), ("rooms",))]
    else:
        candidates = list(with_room_bits(Candidate(table_of_values(rows, lambda row: row), ())))
    for candidate in candidates:
        table, candidate.formats = candidate.table, ("json", *candidate.formats)
        table.kind, table.diagonal, table.costs = msg("JSON"), document.diagonal, document.costs
        table.roles |= document.roles
        if document.start or document.goal:
            given = Ends(document.start, document.goal, msg("the coordinates in the file"))
            table.ends = placed_ends(table, given, may_be_swapped=not document.is_row_first)
            if not table.ends:
                candidate.weight -= 10
                candidate.objection = msg("the ends that this JSON gives are outside the maze")
        elif document.unread_key:
            skipped = msg("{key} was skipped, as giving no end", key=quoted(document.unread_key))
            candidate.doubts.append(Doubt(skipped, about="ends"))
    return candidates


def sheet_candidates(
    values: list[list[str]], fills: list[list[str]], others: int, request: Request
) -> list[Candidate]:
    """Tabulate a workbook's sheet as the text that copying it would give.

    A cell with no value stands for its fill.
    """
    pairs = [list(zip(*row, strict=True)) for row in zip(values, fills, strict=True)]
    cells = [[" ".join(value.split()) or fill for value, fill in row] for row in pairs]
    width = max(map(len, cells))
    texts = ("\t".join(row + [""] * (width - len(row))) for row in cells)
    candidates = text_candidates([Line(*pair) for pair in enumerate(texts, 1)], request)
    for candidate in candidates:
        candidate.formats, candidate.table.kind = ("xlsx", *candidate.formats), msg("Excel sheet")
        if others:
            candidate.table.notes.append(msg("only the first sheet with cells in it was read"))
    return candidates
