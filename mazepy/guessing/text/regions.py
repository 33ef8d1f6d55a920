"""The runs of lines that may be a maze, without the words, numbers and labels round them."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, product, takewhile
from string import ascii_uppercase

from mazepy.errors import MazeError
from mazepy.formats.sources import MAX_LINE_LENGTH, TOO_LARGE, Line, filled
from mazepy.guessing.documents import MazeData
from mazepy.guessing.vocabulary import MARKS, is_cell, is_cell_run, is_known, leaning
from mazepy.messages import msg

_NUMBERS = re.compile(r"(?:0|[1-9][0-9]{0,5})(?:[ \t,;x×]{1,9}(?:0|[1-9][0-9]{0,5})){0,5}")
_MARKS = "".join(MARKS.values())
_PADDING = ' \t,;"'
_WORD = re.compile(r"[^\W\d_]++")
_STATEMENT = re.compile(r"[=:]|//|^# |^\w[ \t-]++[^\W\d]{4,}+$")  # or as `S  start`
_HEX = re.compile(r"(?:#[0-9a-f]{6}|0x|[0-9A-F\W])++|(?:0x|[0-9a-f\W])++")
_RULER = re.compile(r"={3,}+|-{3,}+|`{3}|'{3}|\"{3}|//.*+|/\*++|\*/|sep=.|[-:| ]++")
_QUOTE = re.compile("(?:> ?)++")
_QUOTE_OR_COMMENT = re.compile(r"(?:> ?)++| *+/{2,3}+ ?| ++\* ")
_CLOSING_BRACES = re.compile(r"\s*+\}[\s});]*+")
_POINTER = re.compile(f"[ v^↑↓{_MARKS}]*+")
_ROW_NUMBER = re.compile(r'\s*+"?([0-9]{1,4})(?:\.0)?"?(?:[,;\t]| ?[:|] ?| )')
_FRAME = re.compile(r"\+-{3,}+\+")
_FRAMED_ROW = re.compile(r"\|[^-|]*+\||\|.*[#█].*\|")  # with no thin walls, or with blocks
_COLUMN_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_MOST_CAPTIONS = 8  # lines at each end of a run
_MOST_RUNS = 12
GLANCE = 400  # characters of a line that are enough to judge it
SAMPLE = 40  # lines, or cells of a row, that are enough to judge a text
_NEIGHBOURS = 8  # rows with which a possible caption is compared
_COMMON_SHARE, _COMMON_COUNT = 1 / 7, 8  # a character as common as both is a cell, and no letter
_WORD_LETTERS = 3  # different ones
_WORDY = 0.25  # the share of a line that is words
_SHORTEST_WALL, _NEARLY_ALL = 5, 0.8  # an outer wall's length, and the share that is one symbol
_WIDEST_NUMBER = 3  # characters of a cell
_LIKELY_LABELS = 5  # so many numbers in order are hardly cells
_UNLIKELY_LABELS = 3  # points against fewer


@dataclass(slots=True)
class Region:
    lines: list[Line]
    span: range  # the numbers of its lines in the file, with any labels
    is_enclosed: bool = False  # by quotes or a frame, which show where its spaces end
    is_matrix: bool = False  # each line is what stood in one pair of brackets
    is_code: bool = False
    document: MazeData | None = None  # what its one line holds, if that is records
    weight: float = 0
    notes: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(line.text) + 1 for line in self.lines)


def plain_regions(lines: list[Line], taken: set[int], stated: set[str]) -> list[Region]:
    """Return the regions among the lines that are neither prose nor `taken` as a program's."""
    lines = _without_leaders(lines, _QUOTE if taken else _QUOTE_OR_COMMENT)
    counts = Counter("".join(sample([line.text for line in lines])))
    least = max(_COMMON_COUNT, _COMMON_SHARE * (counts.total() - counts[" "]))
    symbols = stated.union(char for char, count in counts.items() if count >= least)
    usual = "".join(symbols & counts.keys()) + _PADDING
    blocks: list[list[Line]] = [[]]
    for line in lines:
        is_prose = (text := line.text[:GLANCE]).strip(usual) and _is_prose(text, symbols)
        if line.number not in taken and (not is_prose or _is_in_walls(line.text, blocks[-1])):
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    blocks.sort(key=lambda block: -sum(len(line.text) for line in block))
    regions = []
    for part in (p for block in blocks[:_MOST_RUNS] if block for p in _parts(block)[:_MOST_RUNS]):
        regions += regions_of_rows(rows := _without_captions(part))
        head, *body = filled(rows) or [Line(0, "")]
        if len(body) > 1 and len(body) in (size := numbers_in(head.text)[:2]) and min(size) > 1:
            regions += regions_of_rows(
                rows[rows.index(head) + 1 :]
            )  # the first row may be the size
    return regions


def regions_of_rows(lines: list[Line]) -> list[Region]:
    """Return lines that are a maze's rows, with and without what may be their labels."""
    if any(len(line.text) > MAX_LINE_LENGTH for line in lines):
        raise MazeError(TOO_LARGE)
    if not any(line.text.strip().strip(_PADDING) for line in lines):
        return []
    region = _single_spaced(lines)
    region = _inside_frame(region) or region
    if not (labelled := _without_labels(region)):
        return [region]
    return [labelled] if labelled.weight > 0 else [labelled, region]


def sample(texts: list[str]) -> list[str]:
    """Return the beginnings of a few lines, spread over the whole text."""
    return [text[:GLANCE] for text in texts[:: len(texts) // SAMPLE + 1]]


def numbers_in(text: str) -> list[int]:
    """Return the numbers of a line that holds a few, and nothing else."""
    is_numbers = _NUMBERS.fullmatch(text.strip(_PADDING))
    return [int(number) for number in re.findall("[0-9]+", text)] if is_numbers else []


def _without_leaders(lines: list[Line], leader: re.Pattern[str]) -> list[Line]:
    """Remove the sign of a quoted mail, or of a comment, where several lines begin with it."""
    plain: list[Line] = []
    has_block_comment = any(line.text.lstrip().startswith("/*") for line in lines)
    for sign, run in groupby(lines, lambda line: (found := leader.match(line.text)) and found[0]):
        rows = list(run)
        if sign and len(rows) > 2 and ("*" not in sign or has_block_comment):
            rows = [Line(number, text.removeprefix(sign)) for number, text in rows]
        plain += rows
    return plain


def _is_prose(text: str, symbols: set[str]) -> bool:
    """Tell whether a line is largely words, or explains a word, or is one word."""
    if _CLOSING_BRACES.fullmatch(text):
        return True
    words = [word for word in _WORD.findall(text) if len(set(word)) >= _WORD_LETTERS]
    if not (words := [word for word in words if not is_cell_run(word, symbols)]):
        return False
    letters = sum(len(word) for word in words if not is_cell(word) and word.lower() not in symbols)
    is_wordy = letters > _WORDY * (len(text) - sum(map(text.count, _PADDING)))
    is_statement = text.strip() in words or _STATEMENT.search(text)
    return bool(is_wordy or is_statement) and not _HEX.fullmatch(text)


def _is_in_walls(text: str, rows: list[Line]) -> bool:
    """Tell whether a line with a word in it is as long as the row above, and has the same walls."""
    above = rows[-1].text if rows else ""
    return len(text) == len(above) > 2 and text[0] == text[-1] == above[0] == above[-1]


def is_solid(text: str) -> bool:
    """Tell whether a line is an outer wall: one symbol or a row of posts, but for its openings."""
    text = text[:GLANCE].strip()
    if len(text) < _SHORTEST_WALL or text[0] != text[-1] or leaning(text[0]) < 0:
        return False
    cells = text[::2] if text[1] in " ,;\t" and len(set(text[1::2])) == 1 else text
    wall = "+-" if text[0] == "+" else text[0]
    return sum(map(cells.count, wall)) >= min(len(cells) - 2, _NEARLY_ALL * len(cells)) > 1


def _parts(block: list[Line]) -> list[list[Line]]:
    """Split a block at each gap that follows a walled maze, or that has other symbols below it.

    A gap is blank lines, or the numbers that stand above each maze of a contest's input.
    """
    rows = filled(block)
    width = max((len(row.text) for row in rows), default=0)
    drawn = [row for row in rows if len(row.text) == width or not _is_heading(row.text[:GLANCE])]
    rows = drawn if 2 * len(drawn) > len(rows) else rows
    gaps = [at for at, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1]
    cuts, first = [0], 0
    for at in gaps if len(gaps) < len(rows) / 2 else ():
        top, bottom, below = rows[first].text, rows[at - 1].text, rows[at].text
        is_ended = is_solid(top) and is_solid(bottom)
        is_ended &= is_solid(below) or len(below) != len(bottom)
        is_unlike = " " not in bottom and set(below).isdisjoint(bottom) and len(top) == len(bottom)
        if at - first > 2 and (is_ended or is_unlike):
            cuts.append(rows[at].number - block[0].number)
            first = at
    return [block[a:b] for a, b in pairwise([*cuts, len(block)])]


def _is_heading(text: str) -> bool:
    """Tell whether a line is a few numbers, with no blank cells as a spreadsheet's row has."""
    return bool(numbers_in(text)) and not re.search(r"^[,;\t]|[,;\t]{2}[0-9]", text)


def _without_captions(block: list[Line]) -> list[Line]:
    """Leave out lines at either end that are not like the rows. Blank lines beside rows stay."""
    rows = [line for line in block if line.text.strip(_PADDING)]
    texts = [text for _, text in rows[-SAMPLE:] if not _RULER.fullmatch(text.strip())] or [""]
    drawn = [text for text in texts if not numbers_in(text[:GLANCE].replace("-1", "1"))]
    model = max(drawn, key=len, default=texts[-1])
    first, last = block[0].number, block[-1].number
    for is_top in (True, False):
        for _ in range(min(_MOST_CAPTIONS, len(rows) - 1)):
            outer, *inner = (rows if is_top else rows[::-1])[: 1 + _NEIGHBOURS]
            if not _is_caption(outer.text, [line.text[:GLANCE] for line in inner], model):
                break
            rows.pop(0 if is_top else -1)
            first, last = (outer.number + 1, last) if is_top else (first, outer.number - 1)
    return [line for line in block if first <= line.number <= last]


def _is_caption(text: str, inner: list[str], model: str) -> bool:
    """Tell whether an outermost line is unlike the `inner` ones. `model` is a typical row."""
    bare, others = text.strip(_PADDING), set("".join(inner))
    if numbers_in(text):
        return not _is_shaped_like(text, model)
    if len(text) == len(model) and set(text) <= others:
        return False
    if _RULER.fullmatch(text.strip()):  # unless it is the top or bottom of thin walls
        return not ("|" in inner[0] and set(bare) <= set("- ") and len(text) > len(model) / 2)
    separator = _separator(model)
    if separator and separator in inner[0] and text.count(separator) == model.count(separator):
        return False
    strangers = set(filter(str.isalnum, bare)) - others - set(_MARKS)
    if len(strangers) >= _WORD_LETTERS and is_solid(inner[0]) and not _HEX.fullmatch(text):
        return True
    if len(text) == len(model) or _POINTER.fullmatch(text):
        return False
    is_narrow = len(text.strip()) < len(model.strip()) - 2 and "_" not in text
    is_narrow &= len(bare) < _SHORTEST_WALL or not set(bare) <= others
    is_foreign = others.isdisjoint(bare.replace(" ", "")) and not all(map(is_known, bare))
    return is_foreign or (is_narrow and is_solid(inner[0]) and not is_solid(text))


def _separator(row: str) -> str:
    return next((each for each in ";,\t" if each in row.strip(" ")), "")


def _is_shaped_like(numbers: str, model: str) -> bool:
    """Tell whether a line of a few numbers could be a row, beside one that is."""
    if separator := _separator(model):
        bare = [text.strip(_PADDING).count(separator) for text in (numbers, model)]
        return numbers.count(separator) == model.count(separator) or bare[0] == bare[1] > 0
    cells, model_cells = numbers.split(), model.split()
    if len(numbers.rstrip()) == len(model.rstrip()) and len(cells) == 1:
        return True
    is_drawn = set(numbers) <= set("1 ") or set(numbers) <= set("0 ")  # one digit is the wall
    if len(numbers) == len(model) and is_drawn and set(model) <= set(numbers + " " + _MARKS):
        return True
    is_spaced = len(cells) == len(model_cells) and max(map(len, model_cells)) <= _WIDEST_NUMBER
    return is_spaced and any(map(str.isdigit, model))


def _single_spaced(lines: list[Line]) -> Region:
    """Drop a blank line after every row, unless such lines may be rows of floor."""
    rows = filled(lines)
    region = Region(lines, range(lines[0].number, lines[-1].number + 1))
    if len(rows) > 2 and all(b.number == a.number + 2 for a, b in pairwise(rows)):
        is_blank_floor = " " in rows[0].text.strip() or rows[0].text.startswith(" ")
        between = [line.text for line in lines if rows[0] < line < rows[-1]][::2]
        if is_solid(rows[0].text) or not (is_blank_floor or any(between)):
            region.lines = rows
            region.notes.append(msg("the blank lines between the rows were skipped"))
    return region


def _inside_frame(region: Region) -> Region | None:
    """Return the rows of a grid of blocks that is printed in a box of `+`, `-` and `|`."""
    lines = filled(region.lines)
    top, *rows, bottom = [text.strip() for _, text in lines] if len(lines) > 2 else ["", ""]
    if len(rows) < 2 or top != bottom or not _FRAME.fullmatch(top):
        return None
    if not all(len(row) == len(top) and _FRAMED_ROW.fullmatch(row) for row in rows):
        return None
    inside = [Line(line.number, row[1:-1]) for line, row in zip(lines[1:], rows, strict=False)]
    note = msg("the frame round the maze was skipped")
    return replace(region, lines=inside, is_enclosed=True, notes=[note])


def _without_labels(region: Region) -> Region | None:
    """Return the region without a line that counts its columns, or numbers that count its rows."""
    lines = [line for line in region.lines if line.text.strip(_PADDING)] or region.lines
    labels = re.findall(r"[0-9]++|[A-Z]++(?![0-9])", lines[0].text.upper())  # or col1, col2...
    labels = list(labels[0]) if len(labels) == 1 else labels
    counting = [str(number) for number in range(len(labels) + 1)]
    runs = [counting[:-1], counting[1:], _COLUMN_LETTERS[: len(labels)]]
    runs += [[label[-1] for label in run] for run in runs[:2]]
    has_heading = len(labels) > 1 and len(lines) > 1 and labels in runs
    body = lines[1:] if has_heading else lines
    found = list(takewhile(bool, (_ROW_NUMBER.match(line.text) for line in body)))
    numbers = [int(match[1]) for match in found if match]
    is_counted = len(body) >= (2 if has_heading else _LIKELY_LABELS - 1) and len(numbers) == len(
        body
    )
    if is_counted := is_counted and numbers in ([*range(n, n + len(body))] for n in (0, 1)):
        pairs = zip(body, found, strict=True)
        body = [Line(line.number, line.text[match.end() :]) for line, match in pairs if match]
    elif has_heading:  # a row of separators alone may be floor
        body = [line for line in region.lines if line.number > lines[0].number]
        body = body[1:] if body[0].text.startswith(("|-", "|:", "| -")) else body  # Markdown's
    else:
        return None
    count = len(labels if has_heading else body)
    is_sure = (has_heading and is_counted) or count >= 2 * _LIKELY_LABELS
    weight = 1 if is_sure else 0 if count >= _LIKELY_LABELS else -_UNLIKELY_LABELS
    note = msg("the labels of the rows or columns were skipped")
    return replace(region, lines=body, weight=weight, notes=[note])
