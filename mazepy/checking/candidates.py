"""The ways in which a maze might go into a program, the likeliest first.

The program's names and literals suggest them, and an experiment decides between them.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations, product
from typing import Any, NamedTuple

from mazepy.checking import outline
from mazepy.checking.answers import KINDS
from mazepy.checking.conventions import (
    JUDGES,
    LEETCODE_METHOD,
    Convention,
    Stated,
    names_used,
    rows_of,
    symbols_in,
)
from mazepy.checking.outline import EntryPoint
from mazepy.checking.tasks import Task

_MOST_ENTRIES = 8
_MOST_CALLS = 4  # of one entry
_MOST_LEGENDS = 24
_FEW_LEGENDS = 6  # for the less usual ways in
_MOST_PARAMETERS = 9
_FITS, _UNKNOWN, _DOUBTFUL, _IMPOSSIBLE = 2, 0, -1, -2  # how well a value suits a parameter

_START = r"s|st|start\w*?|src|source|origin|begin|init\w*?|from|entr\w+?|cur\w*?"
_GOAL = r"e|g|t|d|f|end\w*?|goal\w*?|d[e]?st\w*?|target\w*?|fin\w*?|exit\w*?|to|stop"
_FIRST, _SECOND = "r|row|x|i", "c|col|column|y|j"
# What a name suggests, tried in this order on the name in lower case and without underscores.
_ROLES = {
    "rows": r"(n|num|max)?(rows?|h)(size|count)?|r|.*(rows|height).*",
    "cols": r"(n|num|max)?(col|column|w)(size|count)?|c|.*(cols|columns|width).*",
    "size": r"n|m|(maze|grid|board)?(size|dims?|side|shape)",
    "file": r".*file.*|fname",
    "start[0]": rf"({_START})({_FIRST})|({_FIRST})({_START}|0|1)?",
    "start[1]": rf"({_START})({_SECOND})|({_SECOND})({_START}|0|1)?",
    "goal[0]": rf"({_GOAL})({_FIRST})|({_FIRST})({_GOAL}|2)",
    "goal[1]": rf"({_GOAL})({_SECOND})|({_SECOND})({_GOAL}|2)",
    "start": rf"({_START})|pos\w*|node|cell",
    "grid": r".*(maze|grid|mat|board|map|graph|lab|field|level|world|arr|table).*|a",
    "goal": _GOAL,
}
# Parameters that say nothing about the maze, each with the values that it may be given.
_EXTRAS = {
    r".*(visit|seen|used|explored).*|vis": ("blank", "set()", "[]"),
    r"sol\w*|res\w*|out\w*|ans\w*": ("blank", "found"),
    r".*(path|route|moves|trail).*": ("found", "''", "blank"),
    r"depth|steps?|count|cost|dist\w*|length": ("0", "1"),
}
_HEURISTIC = re.compile(r"heur|manhattan|^h$|^h_", re.I)
_ENDS = (
    ("start", "goal"),
    ("start[0]", "start[1]", "goal[0]", "goal[1]"),
    ("start[0]", "start[1]"),
    ("goal[0]", "goal[1]"),
    ("start",),
    ("goal",),
    (),
)
_SIZES = ((), ("rows", "cols"), ("cols", "rows"), ("side",), ("(rows, cols)",))
_HEADERS = ("rows cols / ", "", "side / ", "cols rows / ", "rows / cols / ", "1 / rows cols / ")
_LAYOUTS = (
    "start / goal / grid",
    "grid / start / goal",
    "start goal / grid",
    "grid / start goal",
)

_QUOTED = re.compile(r"""(?<!\w)(['"])([^\n'"\\]{1,4})\1""")
_SYMBOL_NUMBER = re.compile(r"(?:[=!]=\s*|= (?:\d, )*(?=\d$))([2-9])\b", re.M)
_USES_NUMPY = re.compile(r"numpy|\.shape\b")
_WALLS, _FLOORS = "#█XW+*%@1x■0O", ". 0O1_-o"
_PLAIN_WALLS = "#█XW+"  # the others often mark something else
_STARTS, _GOALS = "SAsOP@R", "EGBeXgFTD$"
_ASKS_FOR_WIDTH = re.compile(r"len\(\s*[\w.]+\[|\.shape\b")
_READS_INPUT = re.compile(r"\binput\b|\bstdin\b|open\(0\)")
_READS_FILE = re.compile(r"argv|argparse|(?<![\w.])open\(|read_text|loadtxt|genfromtxt")
_READS_A_FILE_BY_NAME = re.compile(r"\barg[sv]\s*\[\s*\d")


class Candidates(NamedTuple):
    """Candidates that call the same function, or that run the whole file."""

    ways: list[Convention]
    is_helper: bool = False  # whether that is a function that another one calls


class Symbols(NamedTuple):
    form: str
    wall: str
    floor: str
    start: str = ""
    goal: str = ""


def required(source: str, task: Task, is_script: bool) -> Convention | None:
    """Return the convention that the task's judge, or LeetCode's method, requires."""
    if method := re.search(rf"^([ \t]*)def {LEETCODE_METHOD}\(", source, re.M):
        owner = "Solution()." if method[1] else ""
        return Convention(f"{owner}{LEETCODE_METHOD}(grid)", answer="count")
    return JUDGES.get(task.name) if is_script or _READS_INPUT.search(source) else None


def for_any_language(source: str, task: Task, stated: Stated) -> Iterator[Candidates]:
    """Yield groups of candidates for a program that is run, and prints its answer."""
    if task.kind == "solve":
        yield from (Candidates([form]) for form in JUDGES.values())
    legends = _legends(source, None, task, in_text=True)
    if _READS_A_FILE_BY_NAME.search(source) or stated.get("reads") == "file":
        yield Candidates(_as_text(Convention(reads="file", place="printed"), legends))
    if source or stated:  # with no source to suggest the symbols, this would take too long
        yield Candidates(_as_text(Convention(reads="stdin", place="printed"), legends))


def for_python(source: str, tree: ast.Module, task: Task, stated: Stated) -> Iterator[Candidates]:
    """Yield the judges' forms, then calls, and then other ways to run the whole file."""
    entries, example = outline.entries(tree), outline.example(tree)
    reads_input, reads_file = _READS_INPUT.search(source), _READS_FILE.search(source)
    script = Convention(place="printed")
    with_helpers = f"{source}\n{outline.helpers_source(tree)}"
    text_legends = _legends(with_helpers, None, task, in_text=True)
    legends = _legends(with_helpers, example.grid if example else None, task, in_text=False)
    size = "rows" if _ASKS_FOR_WIDTH.search(with_helpers) else "side"
    needed = outline.without_driver(tree, set())[1]

    def calling(call: str, sets: str) -> list[Convention]:
        way = Convention(call, sets)
        used = names_used(way)
        if "maze" in used:
            return [way._replace(form="maze")]
        if "file" in used:
            return _as_text(way._replace(reads="file"), text_legends)
        return _as_values(way, legends)

    settings = _settings(tree, size, needed)
    if stated.get("call"):
        yield Candidates([each for sets in settings for each in calling(stated["call"], sets)])
        return
    if reads_input and task.kind == "solve":
        yield from (Candidates([form]) for form in JUDGES.values())
    for entry in entries[:_MOST_ENTRIES] if "call" not in stated else ():
        takes_ours = len(entry.parameters) == 1 and not entry.owner and entry.name not in KINDS
        group = (
            calling(f"{entry.name}(maze)", "") if takes_ours and outline.asks_a_maze(tree) else []
        )
        for sets in settings:
            for call in _calls(entry, tree, "=grid" in sets, size, bool(reads_file)):
                group += calling(call, sets)
        yield Candidates(group, entry.is_helper)
    if reads_input or stated.get("reads"):
        yield Candidates(_as_text(script._replace(reads="stdin"), text_legends))
    if reads_file:
        yield Candidates(_as_text(script._replace(reads="file"), text_legends))
    with_a_grid = [sets for sets in _settings(tree, size, None) if "=grid" in sets]
    yield Candidates(
        [each for sets in with_a_grid for each in _as_values(script._replace(sets=sets), legends)]
    )


def _as_values(way: Convention, legends: list[Symbols]) -> list[Convention]:
    """Vary the symbols, and how cells are numbered. With no ends given, try a ring of wall."""
    used = names_used(way)
    ways = [way._replace(**legend._asdict()) for legend in legends]
    if used & {"start", "goal"}:
        others = [each._replace(origin="1") for each in ways[:_FEW_LEGENDS]]
        return ways + [each._replace(order="x-y") for each in ways] + others
    return ways + [each._replace(ring="yes") for each in ways if not each.start]


def _as_text(way: Convention, legends: list[Symbols]) -> list[Convention]:
    headers = _HEADERS if way.reads == "stdin" else ("", "rows cols / ", "side / ", "cols rows / ")
    found = [
        way._replace(lines=header + "grid", **legend._asdict())
        for header, legend in product(headers, legends)
    ]
    unmarked = [legend for legend in legends if not legend.start + legend.goal][:_FEW_LEGENDS]
    for layout, header, legend, origin in product(_LAYOUTS, filter(None, headers), unmarked, "01"):
        order = "x-y" if header.startswith("cols") else "row-col"
        found.append(
            way._replace(lines=header + layout, order=order, origin=origin, **legend._asdict())
        )
    return found


def role_of(name: str) -> str:
    simple = name.removeprefix("self.").lower().replace("_", "")
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, simple)), "")


def _calls(
    entry: EntryPoint, tree: ast.Module, has_grid: bool, size: str, reads_file: bool
) -> Iterator[str]:
    """Yield calls of an entry, in the order of how well its parameters' names fit them."""
    wanted_optional = [name for name in entry.optional[:2] if role_of(name) in ("start", "goal")]
    if entry.optional[: len(wanted_optional)] == wanted_optional:
        entry = entry._replace(parameters=entry.parameters + wanted_optional)
    names = entry.owner_parameters + entry.parameters
    if len(names) > _MOST_PARAMETERS:
        return
    extras = {name: _extra(name, tree) for name in names[1:] if role_of(name) != "file"}
    roles = [role_of(name) for name in names if not extras.get(name)]
    holders = [("grid",), *([("file",)] if reads_file else []), *([()] if has_grid else [])]
    orders = {
        tuple(size if role == "side" else role for role in chain(*groups)): None
        for parts in product(holders, _ENDS, _SIZES)
        if sum(map(len, parts)) == len(roles)
        for groups in permutations(parts)
    }
    fitting = sorted(orders, key=lambda order: -sum(map(_fit, order, roles)))
    best = [order for order in fitting[:_MOST_CALLS] if _IMPOSSIBLE not in map(_fit, order, roles)]
    points = ["{}", "list({})", *(f"{name}(*{{}})" for name in outline.point_classes(tree)[:2])]
    for order in best:
        for point in points if {"start", "goal"} & set(order) else points[:1]:
            given = (point.format(role) if role in ("start", "goal") else role for role in order)
            choices = [extras.get(name) or (next(given),) for name in names]
            yield from (_call(entry, list(each)) for each in islice(product(*choices), _MOST_CALLS))


def _fit(role: str, suggested: str) -> int:
    """Score a value for a parameter, given the role that the parameter's name suggests."""
    if {role, suggested} in ({"rows", "cols"}, {"start", "goal"}):
        return _IMPOSSIBLE
    if suggested == "size":
        return _FITS if (role,) in _SIZES or role in ("rows", "cols") else _UNKNOWN
    is_coordinate = (suggested, role[-3:]) in (("rows", "[0]"), ("cols", "[1]"))  # as `r` may be
    return _FITS if role == suggested or is_coordinate else _DOUBTFUL if suggested else _UNKNOWN


def _extra(name: str, tree: ast.Module) -> tuple[str, ...]:
    if _HEURISTIC.search(name):
        own = [entry.name for entry in outline.entries(tree) if _HEURISTIC.search(entry.name)]
        return tuple(sorted(own, key=lambda each: "manhattan" not in each.lower())[:1])
    fits = (values for pattern, values in _EXTRAS.items() if re.fullmatch(pattern, name, re.I))
    return next(fits, ())


def _call(entry: EntryPoint, values: list[str]) -> str:
    made_with = len(entry.owner_parameters)
    owner, given = f"{entry.owner}({', '.join(values[:made_with])})", values[made_with:]
    call = f"{entry.name}({', '.join([owner, *given] if entry.takes_owner else given)})"
    call = f"{owner}.{call}" if entry.owner and not entry.takes_owner else call
    return re.sub(r"(start|goal)\[0\], \1\[1\]", r"*\1", call)


def _settings(tree: ast.Module, size: str, needed: set[str] | None) -> list[str]:
    """Return ways to replace the variables that describe the program's own maze.

    If the functions' `needed` names are given, replace only those. That includes a name that the
    driver would read from its input.
    """
    values, example = outline.literals(tree), outline.example(tree)
    roles = {name: role_of(name) for name, value in values.items() if _suits(role_of(name), value)}
    if example and example.name.removeprefix("self.").isidentifier():
        roles[example.name] = "grid"
    if needed is not None:
        computed = {
            name
            for node in outline.top_level(tree)
            if not _READS_INPUT.search(ast.unparse(node)) and not isinstance(node, ast.For)
            for name in (
                outline.bound(node) if not isinstance(node, outline.Definition) else [node.name]
            )
        }
        unset = {name: role_of(name) for name in sorted(needed - computed - set(dir(builtins)))}
        needed = needed | outline.fields_read(tree)
        roles = {name: role for name, role in (unset | roles).items() if name in needed and role}
    sizes = [name for name, role in roles.items() if role == "size"]
    missing = [role for role in ("rows", "cols") if role not in roles.values()]
    ways = (
        [missing, missing[::-1]] if len(sizes) > 1 else [[size] if len(missing) == 2 else missing]
    )
    settings = (roles | dict(zip(sizes, way, strict=False)) for way in ways)
    return [
        "; ".join(f"{name}={role}" for name, role in each.items() if role not in ("size", "file"))
        for each in settings
    ]


def _suits(role: str, value: Any) -> bool:
    if role in ("start", "goal"):
        return isinstance(value, tuple | list) and [*map(type, value)] == [int, int]
    if role in ("rows", "cols", "size"):
        return type(value) is int and value > 1
    return role.endswith("]") and type(value) is int


def _legends(source: str, example: Any, task: Task, in_text: bool) -> list[Symbols]:
    """Return the symbols of the program's own maze, then those that its literals suggest."""
    quoted = list(dict.fromkeys("".join(text for _, text in _QUOTED.findall(source))))

    def among(usual: str) -> list[str]:
        return [symbol for symbol in usual if symbol in quoted]

    unusual = [each for each in quoted if each not in _WALLS + _FLOORS and each.isprintable()]
    numbers = list(dict.fromkeys(_SYMBOL_NUMBER.findall(source)))[:3]
    marks = list(product(among(_STARTS)[:2], among(_GOALS)[:3]))
    marks = [*marks, ("", ""), *(("", goal) for goal in among(_GOALS)[:2])]
    walls = list(dict.fromkeys([*among(_PLAIN_WALLS), "#", *among(_WALLS), *unusual]))
    drawn = [
        (wall, floor, start, goal)
        for wall in walls[:4]
        for floor in [*among(_FLOORS), "."][:3]
        for start, goal in marks
        if len({wall, floor, start or None, goal}) == 4
    ]
    counted = [
        (wall, floor, start, goal)
        for start, goal in [*marks, *permutations(numbers, 2), *(("", each) for each in numbers)]
        for wall, floor in (("1", "0"), ("0", "1"), ("-1", "0"))
    ]
    counted += [(wall, "0", "", "") for wall in numbers]
    counted.sort(key=lambda symbols: bool(symbols[3]))
    arrays = ["array"] if _USES_NUMPY.search(source) and not in_text else []
    by_number = (
        ["numbers", "strings", *(["commas"] if "," in quoted else [])]
        if in_text
        else ["numbers", *arrays]
    )
    by_letter = ["strings", "letters"] if in_text else ["letters", "strings", "text"]
    if not in_text and re.search(r"\.split(lines)?\(", source):
        by_letter = by_letter[::-1]
    numeric = [Symbols(form, *symbols) for symbols in counted for form in by_number]
    lettered = [Symbols(form, *symbols) for symbols in drawn for form in by_letter]
    share = _MOST_LEGENDS // 2
    likely = [lettered, numeric] if among("#█W.") else [numeric, lettered]
    found = [*legends_of(example, arrays), *likely[0][:_MOST_LEGENDS], *likely[1][:share]]
    if task.terrain:  # the other numbers are costs
        found = [each._replace(floor="1") for each in found if each.wall != "1"]
    return list(dict.fromkeys(found))


def legends_of(grid: Any, arrays: Sequence[str] = ()) -> list[Symbols]:
    """Return the ways to read a program's own maze."""
    if grid is None:
        return []
    rows = rows_of(grid)
    counts = Counter(chain(*symbols_in(rows)))
    (wall, _), (floor, _), *rest = sorted(counts.most_common(), key=lambda pair: pair[1] == 1)
    wall, floor = sorted((wall, floor), key=lambda symbol: (_WALLS + symbol[0]).index(symbol[0]))
    once = sorted(
        (symbol for symbol, count in rest if count == 1), key=lambda symbol: symbol not in _STARTS
    )
    marks = list(permutations(["", *once] if len(once) == 1 else once, 2))
    if isinstance(grid, str):
        forms = ["text", "strings", "letters"]
    elif isinstance(rows[0], str):
        forms = ["strings", "letters"]
    else:
        forms = (
            [*arrays, "numbers"] if any(isinstance(each, int) for each in rows[0]) else ["letters"]
        )
    sides = [(wall, floor), (floor, wall)]
    return [
        Symbols(form, *side, *ends)
        for ends in [*marks, ("", "")]
        for side in sides
        for form in forms
    ]
