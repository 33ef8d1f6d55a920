"""What the lines round a maze say about it: its size, its ends, or that a row was left out."""

import re

from mazepy.formats.lines import Line
from mazepy.formats.table import BLANK, Ends
from mazepy.guessing.candidate import SURE, Candidate, Doubt
from mazepy.guessing.text.coordinates import ARRAY, ATCODER, PLOT, SCREEN, under
from mazepy.guessing.text.regions import NUMBERS, Region, is_solid
from mazepy.messages import msg

_NAMED_END = re.compile(
    r"\b(?:(start|entrance|entry|source|src)|goal|end|exit|finish|target|dest)\w{0,9}+"
    r"[^\w\n]{1,9}+(?:[a-z]{1,9} ?\()?(\d{1,9})[^\w\n]{1,9}+(\d{1,9})\b",
    re.IGNORECASE,
)
_MOST_READ = 2000  # lines on each side
_STATED_SIZE = 5.0


def read_captions(candidate: Candidate, region: Region, lines: list[Line]) -> None:
    first, after = region.span[0] - 1, region.span[-1]
    above, below = (
        [Line(number, text[:400]) for number, text in side if text.strip(" \t,;")]
        for side in (lines[:first][-_MOST_READ:], lines[after:][:_MOST_READ])
    )
    if above or below:
        candidate.table.notes.append(msg("the text round the maze was skipped"))
    header, footer = _numbers(above[::-1])[::-1], _numbers(below)
    words = [line for line in above + below if line not in header]
    shared = [
        Line(n, lines[n - 1].text[:200] + lines[n - 1].text[-200:]) for n in (first + 1, after)
    ]
    _take_numbers(candidate, header, footer)
    if not candidate.table.ends:
        _take_named_ends(candidate, words + (shared if region.is_code else []))
    if candidate.table.ends or (footer and not footer[0].text.strip("0 ")):
        words = [line for line in words if line not in footer]
    _check_words(candidate, region, words)


def _numbers(outwards: list[Line]) -> list[Line]:
    """Return the lines of a few numbers that stand next to the maze, but for a title."""
    found = [line for line in outwards[:8] if NUMBERS.fullmatch(line.text.strip(" \t,;"))]
    return found if found and found[0] in outwards[:2] else []


def _take_numbers(candidate: Candidate, header: list[Line], footer: list[Line]) -> None:
    table = candidate.table
    above, below = (
        [int(n) for _, text in side for n in re.findall("[0-9]+", text)]
        for side in (header, footer)
    )
    size = [table.rows, table.cols]
    rooms = [side // 2 for side in size] if table.has_rooms else size
    sizes = [sorted(size), sorted(rooms)]
    stated, ends = above[:2], above[2:] or below
    if above and (sorted((above * 2)[:2]) in sizes or (len(above) == 1 and above[0] in size)):
        candidate.weight += _STATED_SIZE * len(stated)
        table.notes.append(msg("line {line} gives the size", line=header[0].number))
    elif len(above) > 2 and sorted(above[-2:]) in sizes:
        ends = above[:-2] + [0] * 5
    elif len(above) == 4 and min(above[:2]) < 2:  # no size, so the two ends alone
        stated, ends = [], above
    elif len(above) == 1:
        skipped = msg("line {line} was skipped: it is not the size", line=header[0].number)
        candidate.doubts.append(Doubt(skipped))
    elif above:
        candidate.weight -= SURE / 2
        candidate.objection = msg(
            "line {line} gives the size as {first} by {second}, but the maze is {rows}x{cols}",
            line=header[0].number,
            first=above[0],
            second=above[1],
            rows=rooms[0],
            cols=rooms[1],
        )
        return
    if len(ends) == 4:
        _take_ends(candidate, stated, ends, is_in_cells=sorted(stated) == sorted(size))
    elif len(ends) > 2 or above[2:]:
        skipped = msg("numbers beside the maze were skipped, as giving no ends")
        candidate.doubts.append(Doubt(skipped, about="ends"))


def _take_ends(
    candidate: Candidate, size: list[int], ends: list[int], *, is_in_cells: bool
) -> None:
    """Under `H W` the ends are usually as at AtCoder, and under `W H` as on a screen."""
    table = candidate.table
    usual = [ATCODER] if size == [table.rows, table.cols] else []
    usual += [SCREEN] if size == [table.cols, table.rows] else []
    if "0" in table.symbols:  # AtCoder's grids are characters
        usual = usual[::-1] + ([ARRAY] if ATCODER in usual else [])
    usual = usual or [ARRAY, SCREEN]
    rarer = [ARRAY, PLOT, ATCODER, SCREEN]
    rarer.sort(key=lambda convention: convention.is_row_first != usual[0].is_row_first)
    given = Ends((ends[0], ends[1]), (ends[2], ends[3]), msg("the numbers beside the maze"))
    has_rooms, table.has_rooms = table.has_rooms, table.has_rooms and not is_in_cells
    table.ends, table.has_rooms = under(table, given, usual, rarer), has_rooms
    if not table.ends:
        candidate.objection = msg("the ends that are given beside the maze are outside it")


def _take_named_ends(candidate: Candidate, lines: list[Line]) -> None:
    """Take ends such as `start = (1, 0)`. They may well be another maze's, so they are in doubt."""
    named = {
        bool(match[1]): (int(match[2]), int(match[3]))
        for line in reversed(lines)
        if any(map(str.isalpha, set(line.text)))
        for match in _NAMED_END.finditer(line.text)
    }
    is_marked = not set(candidate.table.counts()).isdisjoint("SsA")
    if named and not is_marked:
        given = Ends(named.get(True), named.get(False), msg("the text beside the maze"))
        candidate.table.ends = under(candidate.table, given, [ARRAY, SCREEN], [])
        if not candidate.table.ends:
            skipped = msg("the text beside the maze seems to give an end, but it was skipped")
            candidate.doubts.append(Doubt(skipped, about="ends"))


def _check_words(candidate: Candidate, region: Region, words: list[Line]) -> None:
    """Nothing that might be a row is left out in silence."""
    table = candidate.table
    is_small = min(table.rows, table.cols) < 3 and not set(table.counts()) & set("Ss")
    if is_small and (len(words) > 2 or (table.rows == 1 and (words or region.is_code))):
        candidate.objection = msg("there is no maze here, only a few symbols among words")
    model = max((line.text[:400] for line in region.lines[:99]), key=len)
    drawn = set("".join(line.text[:400] for line in region.lines[:99]) + "SG") - set(' \t,;"')
    is_gap = {table.symbols[code] for code in table.cells[: table.cols]} == {BLANK}  # or a row?
    if is_gap and not region.is_code and words and words[0].number < region.span[0]:
        gap = msg(
            "this could also be a maze of {rows}x{cols} cells", rows=table.rows - 1, cols=table.cols
        )
        candidate.doubts.append(Doubt(gap, "--format trimmed"))
    for number, text in words:
        is_next = number in (region.span[0] - 1, region.span[-1] + 1)
        is_placed = (is_next or len(text) == len(model)) and not region.is_code
        if is_placed and _may_be_row(text, model, drawn):
            skipped = msg("line {line} was skipped, but may be a row", line=number)
            candidate.doubts.append(Doubt(skipped))
            return
        others = ("end", "goal", "exit", "finish") if number < region.span[0] else ("start",)
        if text.strip().lower() in others:
            skipped = msg("line {line} seems to name an end, but it was skipped", line=number)
            candidate.doubts.append(Doubt(skipped, about="ends"))


def _may_be_row(text: str, model: str, drawn: set[str]) -> bool:
    count, length = sum(map(text.count, drawn)), len(re.sub(r'[\s,;"]', "", text))
    is_long = count >= max(2, sum(map(model.count, drawn)) / 2) and count >= 0.4 * length
    return is_long or (count == length and not is_solid(model))
