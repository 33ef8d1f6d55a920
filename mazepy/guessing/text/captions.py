"""What the lines round a maze say about it: its size, its ends, or that a row was left out."""

import re
from typing import NamedTuple

from mazepy.formats.sources import Line, filled
from mazepy.formats.table import BLANK, Ends, Leftover, Roles, Table
from mazepy.guessing.request import Candidate, Doubt, other_size
from mazepy.guessing.rooms import read_room_rows
from mazepy.guessing.text.regions import GLANCE, SAMPLE, Region, is_solid, numbers_in
from mazepy.guessing.vocabulary import MARKS, NAMES, role_named
from mazepy.maze import Cell
from mazepy.messages import msg

_NAMED_END = re.compile(
    r"(?<![a-z])(?:(start|entrance|entry|source|src)|goal|end|exit|finish|target|dest)\w{0,9}+"
    r"[^\w\n]{1,9}+(?:[a-z]{1,9} ?\()?(\d{1,9})[^\w\n]{1,9}+(\d{1,9})\b",
    re.IGNORECASE,
)
_SYMBOL = r"""["'`]?(-1|[^\s"'`=,;()\[\]{}])["'`]?"""
_WORD = r"""["']?([^\W\d]{2,20}+)["']?"""
_MEANS = r"(?: ?(?:=>?|:|->) ?| (?:-|is|are|means?|represents?|denotes?|for) (?:an? |the )?)"
_SYMBOL_IS = re.compile(rf"(?<![^\s,;({{]){_SYMBOL}(?:'?s)?{_MEANS}{_WORD}")
_WORD_IS = re.compile(rf"(?<!\w){_WORD} {{0,20}}+[=:] ?{_SYMBOL}(?![^\s,;)}}])")
_PAIR = re.compile(r"^[(\[]([0-9]++, ?[0-9]++)[)\]]$")  # alone on its line
_MOST_READ = 2000  # lines on each side
_MOST_HEADER_LINES = 8
_END_NUMBERS = 4  # two for each end
_MOSTLY_CELLS = 0.4  # the share of a skipped line's characters that makes it like a row
_STATED_SIZE = 5.0  # points for each of its numbers


class Numbering(NamedTuple):
    """A way in which people count cells."""

    name: str
    is_row_first: bool
    base: int

    def cell(self, pair: tuple[int, int], step: int) -> Cell:
        first, second = (step * (number - self.base) + step - 1 for number in pair)
        return (first, second) if self.is_row_first else (second, first)


ATCODER = Numbering(msg("rows and columns that count from one"), True, 1)
SCREEN = Numbering(msg("x and y that count from zero"), False, 0)
ARRAY = Numbering(msg("rows and columns that count from zero"), True, 0)
PLOT = Numbering(msg("x and y that count from one"), False, 1)


def take_ends(
    table: Table, given: Ends, usual: list[Numbering], rarer: list[Numbering], step: int = 0
) -> bool:
    """Give a table the ends under each numbering that puts them inside it, if any does."""
    step = step or (2 if table.has_rooms else 1)
    for way in dict.fromkeys(usual + rarer):
        cells = tuple(pair and way.cell(pair, step) for pair in given.cells)
        if all(0 <= row < table.rows and 0 <= col < table.cols for row, col in filter(None, cells)):
            source = msg("{place}, as {way}", place=given.source, way=way.name)
            table.ends.append(Ends(cells, source, way in usual))
    return bool(table.ends)


def read_captions(candidate: Candidate, region: Region, lines: list[Line]) -> None:
    """Give a candidate the size, the ends and the key that the lines round it state."""
    first, after = region.span[0] - 1, region.span[-1]
    above, below = (
        [
            Line(number, _PAIR.sub(r"\1", text[:GLANCE]))
            for number, text in side
            if text.strip(" \t,;")
        ]
        for side in (lines[:first][-_MOST_READ:], lines[after:][:_MOST_READ])
    )
    if above or below:
        candidate.table.notes.append(msg("the text round the maze was skipped"))
    header, footer = _numbers(above[::-1])[::-1], _numbers(below)
    words = [line for line in above + below if line not in header]
    _take_numbers(candidate, header, footer)
    shared = [lines[first].text, lines[after - 1].text] if region.is_code else []
    texts = [line.text for line in words] + [text[:GLANCE] + text[-GLANCE:] for text in shared]
    caption = "\n".join(texts)
    candidate.key = ({} if region.is_code else _ends_in_a_sentence(caption)) | key_in(caption)
    if not candidate.table.ends:
        _take_named_ends(candidate, texts)
    if candidate.table.ends:
        words = [line for line in words if line not in footer]
    _check_words(candidate, region, words)


def key_in(text: str) -> Roles:
    """Return what words such as `1 = wall` or `START = "*"` say, unless they contradict."""
    pairs = [(found[1], found[2]) for found in _SYMBOL_IS.finditer(text)]
    pairs += [(found[2], found[1]) for found in _WORD_IS.finditer(text)]
    said = {(symbol, role) for symbol, word in pairs if (role := role_named(word))}
    symbols = [symbol for symbol, _ in said]
    return {symbol: role for symbol, role in sorted(said) if symbols.count(symbol) == 1}


def _ends_in_a_sentence(text: str) -> Roles:
    """Read two capitals that take turns with the names of the ends, as in `Start (E), exit (S)`."""
    terms = [
        role_named(word) or word
        for word in re.findall(r"\w++", text)
        if role_named(word) in MARKS or (len(word) == 1 and word.isupper())
    ]
    for letters, ends in (terms[::2], terms[1::2]), (terms[1::2], terms[::2]):
        if len(terms) == 2 * len(MARKS) and set(ends) == MARKS.keys():
            return dict(zip(letters, ends, strict=True))
    return {}


def _numbers(outwards: list[Line]) -> list[Line]:
    """Return the lines of a few numbers that stand next to the maze, but for a title."""
    found = [line for line in outwards[:_MOST_HEADER_LINES] if numbers_in(line.text)]
    return found if found and found[0] in outwards[:2] else []


def _take_numbers(candidate: Candidate, header: list[Line], footer: list[Line]) -> None:
    """Read a size above the maze, and two ends above or below it."""
    above, below = ([n for _, text in side for n in numbers_in(text)] for side in (header, footer))
    if len(above) > 1 and (of_rooms := read_room_rows(candidate.table, above[:2])):
        candidate.table, candidate.formats = of_rooms, ("rooms", *candidate.formats)
        candidate.doubts.clear()
    table = candidate.table
    size = [table.rows, table.cols]
    rooms = [side // 2 for side in size] if table.has_rooms else size
    sizes = [sorted(size), sorted(rooms)]
    if not _is_size(above[:2], sizes) and _is_size(above[_END_NUMBERS:], sizes):
        above = above[_END_NUMBERS:] + above[:_END_NUMBERS]  # the ends came first
    count = 1 if len(above) in (1, 1 + _END_NUMBERS) and _is_size(above[:1], sizes) else 2
    stated, ends = above[:count], above[count:] or below
    if _is_size(stated, sizes) or (len(above) == 1 and above[0] in size):
        candidate.weight += _STATED_SIZE * len(stated)
        table.notes.append(msg("line {line} gives the size", line=header[0].number))
    elif len(above) > 2 and sorted(above[-2:]) in sizes:
        ends = []
    elif len(above) == _END_NUMBERS and min(stated) < 2:  # no size, so the two ends alone
        stated, ends = [], above
    elif len(above) == 1:
        skipped = msg("line {line} was skipped: it is not the size", line=header[0].number)
        candidate.doubts.append(Doubt(skipped, about="cut"))
    elif above:
        wrong = msg(
            "line {line} gives the size as {first} by {second}, but the maze is {rows}x{cols}",
            line=header[0].number,
            first=above[0],
            second=above[1],
            rows=rooms[0],
            cols=rooms[1],
        )
        table.leftovers.append(Leftover(wrong, lines=(header[0].number,)))
        candidate.remedies.append(candidate.option())
        return
    if len(ends) == _END_NUMBERS:
        pairs = tuple(zip(ends[::2], ends[1::2], strict=True))
        given = Ends(pairs, msg("the numbers beside the maze"))
        step = 1 if sorted(stated) == sorted(size) else 0
        if not take_ends(table, given, *_numberings(table, stated), step):
            outside = msg("the ends that are given beside the maze are outside it")
            table.leftovers.append(Leftover(outside, lines=((footer or header)[-1].number,)))
    elif len(ends) > 2 or above[2:]:
        skipped = msg("numbers beside the maze were skipped, as giving no ends")
        candidate.doubts.append(Doubt(skipped, about="ends"))


def _is_size(numbers: list[int], sizes: list[list[int]]) -> bool:
    """Tell whether the numbers are one of the sizes. A single number means a square."""
    return sorted(numbers * 2 if len(numbers) == 1 else numbers) in sizes


def _numberings(table: Table, size: list[int]) -> tuple[list[Numbering], list[Numbering]]:
    """Return the usual ways and the rarer. After `H W` it is AtCoder's; after `W H`, x and y."""
    usual = [ATCODER] if size == [table.rows, table.cols] else []
    usual += [SCREEN] if size == [table.cols, table.rows] else []
    if "0" in table.symbols:  # AtCoder's grids are characters
        usual = usual[::-1] + ([ARRAY] if ATCODER in usual else [])
    usual = usual or [ARRAY, SCREEN]
    rarer = [ARRAY, PLOT, ATCODER, SCREEN]
    return usual, sorted(rarer, key=lambda way: way.is_row_first != usual[0].is_row_first)


def _take_named_ends(candidate: Candidate, texts: list[str]) -> None:
    """Take ends such as `start = (1, 0)`. Either order of the numbers is usual there."""
    matches = [match for text in reversed(texts) for match in _NAMED_END.finditer(text)]
    named = {bool(match[1]): (int(match[2]), int(match[3])) for match in matches}
    if named and candidate.table.counts.keys().isdisjoint("SsA"):
        given = Ends((named.get(True), named.get(False)), msg("the text beside the maze"))
        if not take_ends(candidate.table, given, [ARRAY, SCREEN], []):
            skipped = msg("the text beside the maze seems to give an end, but it was skipped")
            candidate.doubts.append(Doubt(skipped, about="ends"))


def _check_words(candidate: Candidate, region: Region, words: list[Line]) -> None:
    """Report each skipped line that might be a row, or might name an end."""
    table, span = candidate.table, region.span
    is_marked = all(table.counts.keys() & set(marks) for marks in MARKS.values())
    is_lost = len(words) > 2 or (table.rows == 1 and (words or region.is_code))
    if table.side <= 2 and is_lost and not is_marked:
        candidate.objection = msg("there is no maze here, only a few symbols among words")
    if region.is_code or not words:
        return
    if set(table.rim[: table.cols]) == {BLANK} and words[0].number < span[0]:  # a gap, or a row?
        candidate.doubts.append(other_size(table.rows - 1, table.cols, "--format trimmed"))
    rows = [line.text[:GLANCE] for line in region.lines[:SAMPLE]]
    model, drawn = max(rows, key=len), set("".join(rows) + "SG") - set(' \t,;"')
    top, bottom = (filled(region.lines)[at] for at in (0, -1))
    is_open = not (is_solid(top.text) and is_solid(bottom.text))
    for number, text in words:
        is_placed = number in (top.number - 1, bottom.number + 1)
        is_placed |= is_open and (number in (span[0] - 1, span[-1] + 1) or len(text) == len(model))
        count, length = sum(map(text.count, drawn)), len(re.sub(r'[\s,;"]', "", text))
        is_long = (
            count >= max(2, sum(map(model.count, drawn)) / 2) and count >= _MOSTLY_CELLS * length
        )
        if is_placed and (is_long or (count == length and not is_solid(model))):
            skipped = msg("line {line} was skipped, but may be a row", line=number)
            if is_long and is_open:
                table.leftovers.append(Leftover(skipped, lines=(number,)))
                candidate.remedies += [candidate.option(number), candidate.option()]
            else:
                candidate.doubts.append(Doubt(skipped, candidate.option(number), "cut"))
            return
        if text.strip().lower() in NAMES["goal" if number < span[0] else "start"]:
            skipped = msg("line {line} seems to name an end, but it was skipped", line=number)
            candidate.doubts.append(Doubt(skipped, about="ends"))
