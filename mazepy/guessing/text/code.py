"""The arrays, strings and records in a program's source, or a printout, that may be a maze."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.sources import MAX_DEPTH, TOO_LARGE, Line, split_lines
from mazepy.guessing.documents import document_of
from mazepy.guessing.text.regions import GLANCE, SAMPLE, Region, plain_regions
from mazepy.guessing.vocabulary import is_cell
from mazepy.maze import MAX_SIDE
from mazepy.messages import msg

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_TOKEN = re.compile(
    r"""(?=[\[\]{}()"'`@#/])(?:"""
    r'(?P<long>"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|@"[^"]*+"|(?<!`)`(?!`)[^`]*+`)'
    rf"|(?P<string>{_STRING})"
    r"|(?P<comment>(?<!\S)(?://|#(?![,\]#.]))[^\n]*+|/\*(?:[^\n*]|\*(?!/))*+(?:\*/)?)"
    r"|(?P<bracket>[\[\]{}()]))"
)
# Between two rows may stand a comma, a comment, a call or an index, but no key or outer bracket.
_BETWEEN_ROWS = re.compile(r"""(?!.*,.*,)(?:\[\d*+\]|[^\[\]{}:"']){0,80}+""")
_WORDY = re.compile(r"([A-Za-z])(?!\1)([a-z])(?!\1|\2)[a-z]")
_DATA_TOKEN = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|-?\.?\w[\w.]*+|=>|\[\](?=\s*+[\[{])|\S""")
_WORDS = {"true": True, "false": False, "none": None, "null": None, "nil": None}
_INTEGER = re.compile("-?[0-9]{1,9}")
_KEY_SIGNS = (":", "=", "=>")
_MOST_TOKENS = 2_000_000
_MOST_LONG_STRINGS = 200
_MOST_PARSED = 500_000  # characters of a program that may hold records
_MOST_RUNS, _MOST_DOCUMENTS = 12, 2
_MOST_GROUPS = 8 * MAX_SIDE  # pairs of brackets
_LONGEST_ROW = 16 * MAX_SIDE  # characters
_MOSTLY_CELLS = 0.7  # the share of a bracket's items
_SHORTEST_ROWS = 0.7  # of the longest; if a quarter of the strings are shorter, they are no maze
_BESIDE = 3  # characters between one quoted cell and the quote of the next
_TRIPLE_QUOTES = ('"""', "'''")

Item = tuple[int, int, str]  # where a row starts and ends in the text, and the row


def code_regions(lines: list[Line]) -> list[Region]:
    text = "\n".join(line.text for line in lines)
    if not any(sign in text for sign in "[{(\"'`"):
        return []
    text, groups, strings, long_strings = _scan(text)
    regions = list(islice(_record_regions(text), _MOST_DOCUMENTS))
    for at, end, inside in long_strings:
        regions += _long_string_regions(text, at, end, inside)
    for items, is_matrix in ((groups, True), (strings, False)):
        runs = sorted(_runs(text, items), key=lambda run: run[0][0] - run[-1][1])[:_MOST_RUNS]
        regions += filter(None, (_region(text, run, is_matrix) for run in runs))
    return regions


def _record_regions(text: str) -> Iterator[Region]:
    """Yield the largest pieces of data that hold a record for each cell or room."""
    found = _literals(text) if len(text) < _MOST_PARSED else []
    for at, end, value in sorted(found, key=lambda each: each.start - each.end)[:_MOST_RUNS]:
        with suppress(MazeError):
            if (document := document_of(value)).has_records:
                span = _span(text, at, end)
                yield Region([Line(span[0], text[at:end])], span, is_code=True, document=document)


def _span(text: str, at: int, end: int) -> range:
    first = text.count("\n", 0, at) + 1
    return range(first, first + text.count("\n", at, end) + 1)


def split_row(row: str) -> list[str]:
    if "'" in row or '"' in row:  # NumPy prints no commas, and ' ' is a cell
        return re.findall(rf"{_STRING}|[^\s,]++", row[:_LONGEST_ROW])
    row = row.strip().removesuffix(",")
    return row.split("," if "," in row else None, MAX_SIDE + 1)


def _scan(text: str) -> tuple[str, list[Item], list[Item], list[Item]]:
    """Blank the comments; list the innermost brackets, the strings and the long strings."""
    pieces, groups, strings, long_strings = [], [], [], []
    done, opened, depth = 0, None, 0
    tokens = _TOKEN.finditer(text)
    for token in islice(tokens, _MOST_TOKENS):
        kind, at, end = token.lastgroup, *token.span()
        if kind == "comment":
            pieces += [text[done:at], " " * (end - at)]
            done = end
        elif kind == "long" or (kind == "string" and token[0].count("\\n") > 1):
            long_strings.append((at, end, token[0]))
        elif kind == "string":
            strings.append((at, end, token[0][1:-1].removesuffix("\\n")))
        elif token[0] in "[{(":
            opened, depth = at, depth + 1
        else:
            if opened is not None and strings and strings[-1][:2] == (opened + 1, at):
                strings[-1] = opened, end, strings[-1][2]  # a row in brackets of its own
            groups += [] if opened is None else [(opened, end)]
            opened, depth = None, max(depth - 1, 0)
    if next(tokens, None) or len(groups) > _MOST_GROUPS:
        raise MazeError(TOO_LARGE)
    text = "".join([*pieces, text[done:]])
    rows = [(at, end, text[at + 1 : end - 1]) for at, end in groups]
    rows = [row for row in rows if _is_row_of_cells(row[2])]
    if depth and rows and re.fullmatch(r"""[-\w\s,.'"#\[{(]*+""", text[rows[-1][1] :]):
        raise MazeError(msg("a bracket is never closed; the maze may be cut off"))
    strings = [item for item in strings if not is_cell(item[2][:GLANCE]) or _is_alone(text, item)]
    return text, rows, strings, long_strings[:_MOST_LONG_STRINGS]


def _is_row_of_cells(inside: str) -> bool:
    cells = split_row(inside[:GLANCE].replace(";", " ").replace("\n", " "))[:SAMPLE]
    return len(cells) > 1 and sum(map(is_cell, cells)) >= _MOSTLY_CELLS * len(cells)


def _is_alone(text: str, item: Item) -> bool:
    """Tell whether a string such as "0110" is a row of a drawing, and not one cell of a matrix."""
    at, end, row = item
    around = text[max(at - _BESIDE, 0) : at] + text[end : end + _BESIDE]
    is_drawn = set(row) <= set(" #SGE01") and not row.strip().isdigit()
    return len(row) > 1 and (is_drawn or not re.search("[\"']", around))


def _runs(text: str, items: list[Item]) -> Iterator[list[Item]]:
    """Group the rows that follow one another with nothing of note between them."""
    run: list[Item] = []
    for item in items:
        between = text[run[-1][1] : item[0]] if run else ""
        if between.strip(" \n,") == "...":
            raise MazeError(msg("'...' stands for rows that were left out; print them all"))
        is_assigned = "=" in between and "]" not in between
        if run and (is_assigned or not _BETWEEN_ROWS.fullmatch(" ".join(between.split()))):
            yield run
            run = []
        run.append(item)
    yield from [run] if run else []


def _region(text: str, run: list[Item], is_matrix: bool) -> Region | None:
    if is_matrix:  # a pair above or below longer rows is a size or an end
        long = [at for at, (_, _, row) in enumerate(run) if len(split_row(row[:GLANCE])) > 2]
        run = run[long[0] : long[-1] + 1] if len(long) > 1 else run
    span = _span(text, run[0][0], run[-1][1])
    rows = [row for _, _, row in run]
    if is_matrix and len(rows) == 1:  # MATLAB's rows, or a flat array laid out in lines
        rows = [row for row in re.split("[;\n]", rows[0], maxsplit=2 * MAX_SIDE) if row.strip()]
    widths = sorted(map(len, rows))
    if not is_matrix and (len(rows) < 2 or widths[len(rows) // 4] < _SHORTEST_ROWS * widths[-1]):
        return None
    if not is_matrix and sum(bool(_WORDY.search(row)) for row in rows[:SAMPLE]) > len(rows) / 2:
        return None  # they are words
    lines = [Line(span[0], row) for row in rows]
    return Region(lines, span, is_enclosed=True, is_matrix=is_matrix, is_code=True)


def _long_string_regions(text: str, at: int, end: int, literal: str) -> list[Region]:
    """The lines of a long string are read as a file is. Its quotes may stand on the rows."""
    closing = len(_TRIPLE_QUOTES[0]) if literal.startswith(_TRIPLE_QUOTES) else 1
    opening = closing + literal.startswith("@")
    inside = literal[opening:-closing].replace("\\\n", "").replace("\\n", "\n")
    head, _, rest = inside.partition("\n")
    column = at + opening - text.rfind("\n", 0, at) - 1
    if rest.startswith(" " * column):
        head = " " * column + head
    span = _span(text, at, end)
    inside = f"{head}\n{rest}" if head.strip() else rest
    lines = split_lines(re.sub(r"\n *+\Z", "", inside), span[0])
    return [replace(each, span=span, is_code=True) for each in plain_regions(lines, set(), set())]


class _Literal(NamedTuple):
    start: int
    end: int
    value: Any


class _Open:
    """A bracket that has not yet been closed."""

    def __init__(self, start: int) -> None:
        self.start, self.is_data = start, True
        self.items: list[list[Any]] = [[]]  # what stands between its commas
        self.keys: list[str] = []

    def value(self) -> Any:
        values = [item[-1] for item in self.items if item]
        has_keys = len(self.keys) == len(values) > 0
        return dict(zip(self.keys, values, strict=True)) if has_keys else values


def _literals(text: str) -> list[_Literal]:
    """Return each pair of brackets that holds only data, as the lists and dicts that JSON gives.

    Any language will do. A pair of brackets is a list, or a dict if each of its items has a key.
    The names of calls and types, as in `new Room(1, 0, 0, 1)`, are left out.
    """
    found, stack = list[_Literal](), [_Open(0)]
    for token in _DATA_TOKEN.finditer(text):
        sign, inner = token[0], stack[-1]
        if sign in ("[", "{", "("):
            stack.append(_Open(token.start()))
            stack[-1].is_data = len(stack) <= MAX_DEPTH
        elif sign in ("]", "}", ")") and len(stack) > 1:
            stack.pop()
            stack[-1].is_data &= inner.is_data
            if inner.is_data:
                found.append(_Literal(inner.start, token.end(), inner.value()))
                stack[-1].items[-1].append(found[-1].value)
        elif sign == ",":
            inner.items.append([])
        elif sign in _KEY_SIGNS and inner.items[-1]:
            inner.keys.append(str(inner.items[-1].pop()).lstrip("."))
        elif len(sign) == 1 and not sign.isalnum():
            inner.is_data = False
        elif sign != "[]":  # that names a type of array
            inner.items[-1].append(_atom(sign))
    return found


def _atom(text: str) -> Any:
    if text[0] in "\"'":
        return text[1:-1]
    return int(text) if _INTEGER.fullmatch(text) else _WORDS.get(text.lower(), text)
