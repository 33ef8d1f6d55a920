"""From lines to a rectangle: indents, blank lines, short rows, and cells drawn wide."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mazepy.errors import MazeError
from mazepy.formats.grid import FLOORS, GOAL_MARKS, START_MARKS, Grid
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line, trimmed
from mazepy.maze import MAX_SIDE, check_size, split_rows

_WIDEST_CELL = 3
_MARKS = START_MARKS + GOAL_MARKS
_SOLVED = re.compile("[█ ☺X←↑→↓↖↗↘↙\r\n]++")
_DRAWN_RUN = re.compile("[^ .]+")


def solved_grid(text: str) -> Grid | None:
    """Lay out the solved drawing of a maze with no outer wall. Every space in it is a cell."""
    if len(text) > (MAX_SIDE + 2) ** 2 or text.count("☺") != 1 or not _SOLVED.fullmatch(text):
        return None
    texts = text.strip("\r\n").splitlines()
    if len(set(map(len, texts))) > 1 or _is_walled(texts):
        return None
    check_size(len(texts), len(texts[0]))
    places = [f"row {at + 1}" for at in range(len(texts))]
    return Grid("".join(texts), len(texts[0]), places, ["every space is an open cell"])


def drawn_grid(lines: list[Line], stated: Sequence[int] = (), unit: str = "line") -> Grid:
    """Lay out a drawing. `stated` is the size that the file gives, in either order."""
    notes: list[str] = []
    warnings: list[str] = []
    lines = without_gaps([Line(number, text.rstrip("\t")) for number, text in lines], notes)
    texts = [text.rstrip().replace("[]", "##") for _, text in lines]
    width = max(map(len, texts))
    if len(texts) > MAX_SIDE or width > _WIDEST_CELL * MAX_SIDE:
        raise MazeError(TOO_LARGE)
    longest = max(len(text) for _, text in lines)
    fits = [
        n for n in stated if width <= n <= longest and sorted(stated) == sorted([len(texts), n])
    ]
    if fits:
        width = fits[0]
    elif longest > width and _is_open_rectangle([text for _, text in lines]):
        width = longest
        warnings.append("the spaces that end every row were taken as open cells")
    else:
        if longest > width:
            notes.append("spaces past the last column were left out")
        texts = _narrowed(_dedented(texts, notes), notes)
        width = max(map(len, texts))
    check_size(len(texts), width)
    places = [f"{unit} {number}" for number, _ in lines]
    short = [place for place, text in zip(places, texts, strict=True) if len(text) < width]
    if short and any(len(text) < longest for _, text in lines):
        # Where floor is a space, editors trim it from the ends of lines.
        spaced = [text for text in texts if " " in text]
        is_usual = spaced and (_is_floor_blank(texts) or max(map(len, spaced)) == width)
        report = notes if is_usual else warnings
        report.append(f"short rows were filled out with open cells, from {short[0]}")
    return Grid("".join(text.ljust(width) for text in texts), width, places, notes, warnings)


def enclosed_grid(lines: list[Line], unit: str = "line") -> Grid:
    """Lay out rows that stood in quotes or a frame, which show where their spaces end."""
    return drawn_grid(lines, [len(lines), max(len(text) for _, text in lines)], unit)


def without_gaps(lines: list[Line], notes: list[str]) -> list[Line]:
    """Drop the blank lines within a maze, unless they can be rows of open cells."""
    lines = trimmed(lines)
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise MazeError("there is no maze here: every cell is blank")
    if len(filled) == len(lines):
        return lines
    gaps = [(a, b) for a, b in pairwise(filled) if b.number > a.number + 1]
    if len(gaps) < max(2, len(filled) - 1):  # not merely double spacing
        top = filled[0].text.strip()
        for above, below in gaps:
            sides = [above.text.strip(), below.text.strip(), top]
            if (
                above != filled[0]
                and len(top) > 4
                and all(_is_solid(side, top[0]) for side in sides)
            ):
                raise MazeError(f"line {below.number}: a second maze begins; keep one to a file")
        texts = [text for _, text in filled]
        if _is_floor_blank(texts) and not _has_left_wall(texts):
            return lines
    notes.append("blank lines within the maze were skipped")
    return filled


def _is_solid(cells: str, symbol: str) -> bool:
    return symbol not in " .0" and cells.count(symbol) >= max(len(cells) - 2, 0.6 * len(cells))


def _is_floor_blank(texts: list[str]) -> bool:
    """Tell whether spaces are the floor, rather than padding or separators."""
    return not any(floor in text for floor in FLOORS.strip() for text in texts)


def _indent(texts: list[str]) -> int:
    return min(len(text) - len(text.lstrip()) for text in texts if text.strip())


def _has_left_wall(texts: list[str]) -> bool:
    indent = _indent(texts)
    return _is_wall("".join(text[indent : indent + 1] or " " for text in texts))


def _is_wall(side: str) -> bool:
    return _is_solid(side, Counter(side).most_common(1)[0][0])


def _is_walled(texts: list[str]) -> bool:
    """Tell whether walls run along the top, the bottom and the left, past any indent."""
    top, bottom = texts[0].strip(), texts[-1].strip()
    if min(len(texts), len(top)) < 5 or not bottom:
        return False
    return _is_wall(top) and _is_wall(bottom) and _has_left_wall(texts)


def _is_open_rectangle(texts: list[str]) -> bool:
    """Tell whether rows of one length have spaces for floor, and no wall to end them."""
    width = max(len(text.rstrip()) for text in texts)
    is_even = len(set(map(len, texts))) == 1 and len(texts) > 1
    is_blank = _is_floor_blank(texts) and any(" " in text[:width] for text in texts)
    return is_even and is_blank and not _is_wall("".join(text[width - 1] for text in texts))


def _dedented(texts: list[str], notes: list[str]) -> list[str]:
    """Remove an indent that all rows share, unless it can be a column of open cells."""
    indent = _indent(texts)
    if not indent or (indent < 4 and _is_floor_blank(texts) and not _has_left_wall(texts)):
        return texts
    notes.append("the indent that all rows share was removed")
    return [text[indent:] for text in texts]


def _narrowed(texts: list[str], notes: list[str]) -> list[str]:
    """Return one character a cell, where cells are spaced out or drawn two or three wide."""
    width = max(map(len, texts))
    if width >= 3 and not any(text[1::2].strip() for text in texts) and _is_spaced(texts):
        notes.append("the spaces between cells were removed")
        return [text[::2] for text in texts]
    if len(texts) < 3:
        return texts
    for size in range(_WIDEST_CELL, 1, -1):
        if width >= 3 * size and (narrow := _every(size, texts, width)):
            notes.append(f"each cell is drawn {size} characters wide")
            return narrow
    return texts


def _is_spaced(texts: list[str]) -> bool:
    return (len(texts) > 2 and _is_no_accident(texts)) or not _is_floor_blank(texts)


def _is_no_accident(texts: list[str]) -> bool:
    """A few scattered walls may keep to every other column by chance. Many do not."""
    columns = {run.start() for text in texts[:40] for run in _DRAWN_RUN.finditer(text, 0, 400)}
    return len(columns) >= 6 or (len(texts[0].strip()) > 3 and _has_left_wall(texts))


def _every(size: int, texts: list[str], width: int) -> list[str] | None:
    """Collapse each `size` characters to one, if they agree but for marks."""
    width += -width % size
    if _differs(texts[0].ljust(width), size) or texts[::size] == texts[size - 1 :: size]:
        return None  # the latter is a maze of wide corridors, as tall as they are wide
    flat = "".join(text.ljust(width) for text in texts)
    marks = [mark for mark in _MARKS if mark in flat]
    if (" " not in flat and len(texts) < 7) or _differs(flat, size) or not _is_no_accident(texts):
        return None
    narrow = flat[::size]
    for mark in marks:
        for offset in range(1, size):
            if (at := flat[offset::size].find(mark)) >= 0:
                narrow = narrow[:at] + mark + narrow[at + 1 :]
    return split_rows(narrow, width // size)


def _differs(flat: str, size: int) -> bool:
    is_blank_floor = " " in flat and ("#" in flat or "█" in flat)
    floor = "." if "." in flat and " " not in flat else " "
    for mark in _MARKS + ".*" * is_blank_floor:  # a route may be dotted on one side of its cells
        flat = flat.replace(mark, floor)
    return any(flat[offset::size] != flat[::size] for offset in range(1, size))
