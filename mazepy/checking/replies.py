"""Reads an answer out of what a program returned, printed or left behind."""

import operator
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from mazepy.checking.answers import Answer, Failure, failed
from mazepy.checking.conventions import Convention, is_native, on_the_board, symbols_in, written
from mazepy.maze import DIRECTIONS, Cell, Maze

MOST_CELLS = 1_100_000  # in a route: a 1000x1000 maze has fewer
LONGEST_DETAIL = 300
_LARGEST_NUMBER = 2**31 - 1
_HUGE = 1e8  # a larger number stands for infinity
_MOST_PARTS = 6  # of a tuple or an object that may hold the answer
_DEEPEST = 3  # lists within lists
_REMEMBERED = 16  # printed texts, since an experiment reads each in many ways

_NUMBER = re.compile(r"(?<![\w.])-?\d{1,30}(?:\.\d+)?(?![\d.]*\d)|\binf\b", re.ASCII)
_PAIR = re.compile(
    r"[(\[<{]\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*[)\]>}]|^(\d{1,9})[ ,]+(\d{1,9})[ \r]*$", re.M
)
_COUNTED = re.compile(r"-?[0-9]{1,9}(?:\s+-?[0-9]{1,9})*+")
_YES_MOVES = re.compile(r"NO|YES\s+(\d{1,9})\s*([LRUD]*)")
_DENIAL = re.compile(
    r"\b(no(?!\.? of)|not|none|cannot|impossible|unreachable|unsolvable|fail\w*|false|trapped)\b"
    r"|n't",
    re.I,
)
_STEP_OF = {
    word: step
    for words, step in (
        ("u up n north ^ ↑", (-1, 0)),
        ("d down s south v ↓", (1, 0)),
        ("l left w west < ←", (0, -1)),
        ("r right e east > →", (0, 1)),
    )
    for word in words.split()
}
_DIRECTION_WORD = re.compile(r"\b(?:up|down|left|right|north|south|east|west)\b", re.I)
_DIRECTION_LETTERS = re.compile(r"\b(?:[UDLR]+|[NSEW]+|[udlr]+)\b|[↑↓←→]+|(?<!\S)[<>^v]+(?!\S)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_POSITION_FIELDS = ("position", "pos", "cell", "point", "state", "location", "loc", "coords")
_COORDINATE_FIELDS = (("row", "col"), ("row", "column"), ("r", "c"), ("x", "y"), ("i", "j"))
_PARENT_FIELDS = ("parent", "prev", "previous", "came_from")


class Reply(NamedTuple):
    """`held` has the values that may be the answer. Each key is the first word of a `place`."""

    held: dict[str, Any]
    failure: Failure | None = None
    work: int = 0  # how far it got, in turns of loops


class WrongFormError(Exception):
    """The value, which is the argument, is not of the kind that the convention names."""


def read(convention: Convention, maze: Maze, reply: Reply) -> Answer:
    if reply.failure:
        return Answer([], failure=reply.failure)
    is_ours = is_native(convention)
    value = reply.held["result"] if is_ours else value_at(convention, maze, reply)
    reader = _in_our_form if is_ours else _READERS[convention.answer]
    try:
        return reader(value, convention, maze)
    except (WrongFormError, ValueError, TypeError, OverflowError):
        return failed("form", shown(value))


def cells_shown(convention: Convention, maze: Maze, reply: Reply) -> set[Cell]:
    """Return all the cells in an answer, whether or not they make a route."""
    value = value_at(convention, maze, reply)
    if isinstance(value, str) and convention.answer in ("cells", "backwards"):
        return {cell for walk in _walks(value) for cell in walk}
    answer = read(convention, maze, reply)
    return {*answer.path, *chain(*answer.others)}


def shown(value: object) -> str:
    try:
        return reprlib.repr(value)[:LONGEST_DETAIL]
    except BaseException:  # from a __repr__ of the user's, or an int too long to print
        return type(value).__name__


def plain(value: Any, depth: int = _DEEPEST) -> Any:
    """Turn arrays, deques, generators and the like into lists. This may run the user's code."""
    if value is None or isinstance(value, str | int | float | Mapping):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, bytes | Set) or not depth:
        return value
    return [
        item if type(item) in (int, str) or _is_pair(item) else plain(item, depth - 1)
        for item in islice(value, MOST_CELLS)
    ]


def places(held: dict[str, Any]) -> Iterator[str]:
    """Yield each place that might hold an answer, the likeliest first."""
    for name, value in held.items():
        if name == "printed" and value.strip():
            count = min(len(_text_lines(value)), _MOST_PARTS)
            lines = [*range(-1, -count - 1, -1), *range(count)] if count > 1 else []
            yield from (name, *(f"{name}[{at}]" for at in lines))
        elif name != "printed" and value is not None:
            yield from _within(name, value, depth=2)


def _within(place: str, value: Any, depth: int) -> Iterator[str]:
    yield place
    parts: dict[str, Any] = {}
    if isinstance(value, Mapping):
        parts = {f".{key}": each for key, each in value.items() if str(key).isidentifier()}
        yield f"{place}[goal]"
    elif isinstance(value, list | tuple) and value:
        is_table = all(isinstance(row, list) and len(row) == len(value[0]) for row in value)
        if is_table:
            yield f"{place}[goal]"
        # Two lists of one length, such as moves and cells, look like a table too.
        if len(value) <= (2 if is_table else _MOST_PARTS) and not all(map(_is_pair, value)):
            parts = {f"[{at}]": each for at, each in enumerate(value)}
    elif hasattr(value, "__dict__"):
        parts = {f".{name}": each for name, each in vars(value).items()}
    for step, part in parts.items() if depth else ():
        yield from _within(place + step, part, depth - 1)


def value_at(convention: Convention, maze: Maze, reply: Reply) -> Any:
    """Return the value at the convention's place, or None if there is no such place."""
    name, *steps = re.findall(r"-?\w+", convention.place) or [""]
    value, goal = reply.held.get(name), written(convention, maze.goal)
    if name == "printed" and isinstance(value, str):
        value = _text_lines(value) if steps else _COLOUR_CODE.sub("", value)
    try:
        for step in steps:
            if step == "goal" and isinstance(value, Mapping | list):
                value = value[goal] if isinstance(value, Mapping) else value[goal[0]][goal[1]]
            elif step.lstrip("-").isdecimal():
                value = value[int(step)]  # type: ignore[index]
            else:
                value = value[step] if isinstance(value, Mapping) else getattr(value, step)
    except (LookupError, TypeError, AttributeError):
        return None
    return plain(value) if steps else value


@lru_cache(maxsize=_REMEMBERED)
def _text_lines(text: str) -> list[str]:
    return [line for line in _COLOUR_CODE.sub("", text).splitlines() if line.strip()]


def _is_pair(item: Any) -> bool:
    return type(item) is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int


def means_no_route(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_DENIAL.search(value)) or value.strip() == "-1"
    if isinstance(value, list | tuple) and len(value) == 1:
        return means_no_route(value[0])
    return value is None or (isinstance(value, int | float) and (value <= 0 or value > _HUGE))


def _in_our_form(value: Any, convention: Convention, maze: Maze) -> Answer:
    """`solve` and `meets` have one form of answer each, and any other is a mistake."""
    if convention.answer == "boolean" and value is not None and not isinstance(value, str):
        return _boolean(value, convention, maze)
    if convention.answer == "cells" and (value is None or isinstance(value, list)):
        return Answer(_pairs(value or []))
    raise WrongFormError(value)


def _pairs(items: Iterable[Any]) -> list[Cell]:
    pairs = [item if _is_pair(item) else pair_of(item) for item in items]
    if pairs and max(map(abs, chain.from_iterable(pairs))) > _LARGEST_NUMBER:
        raise WrongFormError(pairs)
    return pairs


def _cells(value: Any, convention: Convention, maze: Maze) -> Answer:
    if means_no_route(value):
        return Answer([])
    is_backwards = convention.answer == "backwards"
    if isinstance(value, str):
        pairs = _printed_route(value, convention, maze)
    elif isinstance(value, Mapping):  # each cell with the one before it
        pairs = _followed(written(convention, maze.goal), lambda cell: value.get(cell, None))
        pairs = pairs if pairs[0] in value or maze.start == maze.goal else []
    elif isinstance(value, list | tuple):
        pairs = list(value)
    else:  # the last node, which knows the one before it
        parent = next((name for name in _PARENT_FIELDS if hasattr(value, name)), "")
        pairs = _followed(value, lambda node: getattr(node, parent, None))
    path = on_the_board(convention, _pairs(pairs[::-1] if is_backwards else pairs))
    first = [maze.start] if convention.omits in ("start", "both") else []
    last = [maze.goal] if convention.omits in ("goal", "both") else []
    if path:
        return Answer(first + path + last)
    if convention.omits and maze.start == maze.goal:
        return Answer([maze.start])
    return Answer(
        first + last if first and last and maze.goal in maze.neighbors(maze.start) else []
    )


def _followed(last: Any, before: Callable[[Any], Any]) -> list[Any]:
    """Follow the links back from `last`, until an item has none or links to itself."""
    items = [last]
    while (earlier := before(items[-1])) is not None and earlier is not items[-1]:
        if len(items) == MOST_CELLS:
            raise WrongFormError(last)
        if isinstance(earlier, tuple) and earlier == items[-1]:
            break
        items.append(earlier)
    return items


def pair_of(item: Any) -> Cell:
    """Read a cell from two numbers, or from an object that holds them."""
    if not isinstance(item, list | tuple):
        holders = [getattr(item, name) for name in _POSITION_FIELDS if hasattr(item, name)]
        holders += [
            (getattr(item, first), getattr(item, second))
            for first, second in _COORDINATE_FIELDS
            if hasattr(item, first) and hasattr(item, second)
        ]
        item = holders[0] if holders else None
    first, second = item
    return operator.index(first), operator.index(second)


def _printed_route(text: str, convention: Convention, maze: Maze) -> list[Cell]:
    """Find the route among the other cells that a program prints.

    It is the longest walk from end to end. If there is none, the route is broken, and it is all
    that follows its first cell. A route that omits an end is simply the longest walk.
    """
    walks = _walks(text)
    ends = [written(convention, maze.start), written(convention, maze.goal)]
    if not convention.omits:
        walks = [walk for walk in walks if len(walk) > 1 and {walk[0], walk[-1]} == {*ends}]
    if walks:
        return max(reversed(walks), key=len)
    cells, first = [*chain(*_walks(text))], ends[convention.answer == "backwards"]
    return cells[max((at for at, cell in enumerate(cells) if cell == first), default=0) :]


@lru_cache(maxsize=_REMEMBERED)
def _walks(text: str) -> list[list[Cell]]:
    """Cut the printed cells wherever they jump, or come back to a cell."""
    walks: list[dict[Cell, None]] = []
    for match in _PAIR.finditer(text):
        row, col = (int(each) for each in match.groups() if each)
        last = next(reversed(walks[-1])) if walks else None
        if (
            last is None
            or (row - last[0], col - last[1]) not in DIRECTIONS
            or (row, col) in walks[-1]
        ):
            walks.append({})
        walks[-1][row, col] = None
    return [list(walk) for walk in walks]


def _directions(value: Any, convention: Convention, maze: Maze) -> Answer:
    if means_no_route(value):
        return Answer([])
    if isinstance(value, str):
        lines = reversed(value.splitlines())
        by_line = ["".join(_DIRECTION_LETTERS.findall(line)) for line in lines]
        letters = max(by_line, key=len, default="")
        value = _DIRECTION_WORD.findall(value) or letters
    elif not isinstance(value, list | tuple):
        raise WrongFormError(value)
    path = [maze.start]
    for move in value:
        if isinstance(move, str):
            step = _STEP_OF.get(move.lower())
        else:
            step = pair_of(move)[:: -1 if convention.order == "x-y" else 1]  # type: ignore[assignment]
        if step is None or step not in DIRECTIONS:
            raise WrongFormError(value)
        path.append((path[-1][0] + step[0], path[-1][1] + step[1]))
    return Answer(path if value or maze.start == maze.goal else [])


def _every_route(value: Any, convention: Convention, maze: Maze) -> Answer:
    if means_no_route(value):
        return Answer([])
    routes = _DIRECTION_LETTERS.findall(value) if isinstance(value, str) else value
    if not isinstance(routes, list | tuple) or not all(isinstance(each, str) for each in routes):
        raise WrongFormError(value)
    first, *others = [_directions(list(each), convention, maze).path for each in routes] or [[]]
    return Answer(first, others=others)


def _yes_moves(value: Any, convention: Convention, maze: Maze) -> Answer:
    match = _YES_MOVES.fullmatch(value.strip()) if isinstance(value, str) else None
    if match is None:
        raise WrongFormError(value)
    if match[1] is None:
        return Answer([])
    path = _directions(list(match[2]), convention, maze).path or [maze.start]
    return Answer(path, length=int(match[1]))


def _counted_cells(value: Any, convention: Convention, maze: Maze) -> Answer:
    if not isinstance(value, str) or not _COUNTED.fullmatch(value.strip()):
        raise WrongFormError(value)
    count, *numbers = map(int, value.split())
    if len(numbers) != 2 * count:
        raise WrongFormError(value)
    return Answer(list(zip(numbers[::2], numbers[1::2], strict=True)))


def table_of(value: Any, convention: Convention, maze: Maze) -> list[list[str]]:
    """Return the symbols of a grid that has the maze's shape. In a text, take the last one."""
    ring = convention.ring == "yes"
    height, width = maze.rows + 2 * ring, maze.cols + 2 * ring
    if isinstance(value, str):
        rows = (_symbols_of(line, width) for line in reversed(value.splitlines()))
        value = [*islice(filter(None, rows), height)][::-1]
    is_table = isinstance(value, list | tuple) and len(value) == height
    if not is_table or any(len(row) != width for row in value):
        return []
    inner = [row[ring : width - ring] for row in value[ring : height - ring]]
    return symbols_in(inner)


def _symbols_of(line: str, width: int) -> list[str]:
    """A row may be printed as characters, as characters with spaces, as words or as a list."""
    spaced = [*line[::2]] if not line[1::2].strip() else []
    words = [word.strip("'\"") for word in re.findall(r"'.'|[^\s,\[\]|]+", line)]
    return next((row for row in (spaced, words, [*line]) if len(row) == width), [])


def _marked(value: Any, convention: Convention, maze: Maze) -> Answer:
    """Put the marked cells in order, by the shortest way through them."""
    table = table_of(value, convention, maze)
    if not table and not isinstance(value, str) and value and not means_no_route(value):
        raise WrongFormError(value)
    marked = {
        (row, col)
        for row, symbols in enumerate(table)
        for col, symbol in enumerate(symbols)
        if symbol == convention.mark
    }
    if not table or not (marked or (maze.is_open(maze.start) and maze.is_open(maze.goal))):
        return Answer([])
    cells = marked | {maze.start, maze.goal}
    for steps in (DIRECTIONS[:4], DIRECTIONS) if marked else (DIRECTIONS[:4],):
        if path := _way_through(cells, steps, maze):
            return Answer(path, others=[sorted(cells.difference(path))])
    return Answer([], others=[sorted(marked - {maze.start, maze.goal})])


def _way_through(cells: set[Cell], steps: tuple[Cell, ...], maze: Maze) -> list[Cell]:
    """This cannot use `search.flood`: the guard refuses that while an answer is being read."""
    following: dict[Cell, Cell | None] = {maze.goal: None}
    queue = [maze.goal]
    for row, col in queue:
        for down, across in steps:
            if (cell := (row + down, col + across)) in cells and cell not in following:
                following[cell] = row, col
                queue.append(cell)
    return _followed(maze.start, following.get) if maze.start in following else []


def _length(value: Any, convention: Convention, maze: Maze) -> Answer:
    if isinstance(value, str):
        numbers = [] if _DENIAL.search(value) else _NUMBER.findall(_PAIR.sub("", value))
        value = float(numbers[-1]) if numbers else None
    if value is None or value is False or value == []:
        return Answer([])
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        raise WrongFormError(value)
    return Answer([], length=max(-_LARGEST_NUMBER, min(value, _LARGEST_NUMBER)))


def _boolean(value: Any, convention: Convention, maze: Maze) -> Answer:
    if isinstance(value, str):
        with suppress(ValueError):
            return _boolean(int(value), convention, maze)
        if len(_text_lines(value)) > 1 or re.search(r"\d", value):  # more than a yes or no
            raise WrongFormError(value)
        return Answer([], yes=bool(value.strip()) and not _DENIAL.search(value))
    if value is not None and (not isinstance(value, int) or value not in (0, 1)):
        raise WrongFormError(value)
    return Answer([], yes=bool(value))


_READERS: dict[str, Callable[[Any, Convention, Maze], Answer]] = {
    "cells": _cells,
    "backwards": _cells,
    "directions": _directions,
    "marked": _marked,
    "every-route": _every_route,
    "yes-moves": _yes_moves,
    "counted-cells": _counted_cells,
    "steps": _length,
    "count": _length,
    "boolean": _boolean,
}
