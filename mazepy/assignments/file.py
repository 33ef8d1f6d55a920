"""An assignment as a TOML file, and as a link, which holds that file without its hidden parts."""

import json
import re
import reprlib
import tomllib
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, get_args

from mazepy import formats, guessing
from mazepy.assignments import (
    OWN_TASK,
    PLAIN_MAZES_ONLY,
    Assignment,
    AssignmentPart,
    Generated,
    Limit,
    NamedMaze,
    for_students,
    mazes_of,
    total,
    under_rules,
)
from mazepy.checking import tasks
from mazepy.checking.tasks import TASKS, Task
from mazepy.checking.trials import trial_mazes, typical_trial
from mazepy.errors import MazeError, MazeWarning, message_of
from mazepy.formats import link as links
from mazepy.generators import GENERATORS
from mazepy.maze import Cell, Maze, of_drawing
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, as_grid
from mazepy.rooms.contest import arena, has_another_goal
from mazepy.rooms.maze import with_ends
from mazepy.search import SOLVERS

# Given a name or a pattern, it returns the name and the content of each file that matches.
Files = Callable[[str], Mapping[str, str | bytes]]

VERSION = 1
SETTING = "assignment"  # its name in a link
MOST_PARTS = 100
MOST_POINTS = 10_000
MOST_GENERATED = 500  # mazes in a part
MOST_CELLS = 4_000_000  # that are generated, in all parts together

_TIMES = 0.01, 1000  # the least and the most, in a limit
_LARGEST_DRAWN = 2500  # cells; a larger maze is written as a link
_MODULE = re.compile(r"[^\W\d]\w*(\.\w+)*")
_FILE_NAME = re.compile(r"[^\n]*\.py|\S+\.\w+")
_SIZE = re.compile(r"\s*([0-9]{1,4})\s*[xX×]\s*([0-9]{1,4})\s*")
_PART_HEADER = re.compile(r"\s*\[\[\s*part\s*\]\]")

_SWITCHES = ("shortest", "terrain", "square", "border", "walled_ends", "small")
# The other rules: for each key, its field of a task, and the value that each word stands for.
_CHOICES: dict[str, tuple[str, dict[str, str]]] = {
    "answer": ("asks", {"route": "route", "length": "length", "yes-no": "anything"}),
    **{
        name: (name, {word: word for word in get_args(kind)})
        for name, kind in (
            ("moves", tasks.Moves),
            ("ends", tasks.Ends),
            ("routes", tasks.Routes),
            ("length", tasks.Length),
        )
    },
}
_RULES = (*_CHOICES, *_SWITCHES, "sides")
_PART_RULES = tuple(rule for rule in _RULES if rule != "length")  # one convention serves all parts
_TOP = ("version", "title", "text", "starter", "task", "rules", "forbid", "withheld", "part")
_PART = ("name", "points", "hidden", "mazes", "generate", "trials", "limit", "rules")
_MAZE = ("file", "drawing", "name", "start", "goal", "diagonal")
_KINDS: dict[type, str] = {
    str: msg("text in quotes"),
    bool: msg("true or false"),
    int: msg("a whole number"),
    float: msg("a number"),
    list: msg("a list in square brackets"),
    dict: msg("a table"),
}


def _no_files(name: str) -> Mapping[str, str | bytes]:
    raise MazeError(msg("{file} was not given with the assignment", file=name))


def from_toml(text: str, files: Files = _no_files, name: str = "") -> Assignment:
    """Raise MazeError for the first mistake, with its place in the file called `name`."""
    text, name = text.removeprefix("\ufeff"), name or msg("the assignment")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise MazeError(msg("{file} is not TOML: {why}", file=name, why=str(error))) from None
    top = _Table(values, name, text.split("\n"))
    if top.get("version", int, VERSION) > VERSION:
        raise top.mistake("version", msg("this assignment needs a newer mazepy"))
    top.allow(_TOP)
    with top.at("task"):
        named = tasks.named_task(top.get("task", str, "standard"))
    task = _with_rules(_usual(named.name), top.table("rules", _RULES))
    starter = top.get("starter", str, "")
    if _FILE_NAME.fullmatch(starter):
        with top.at("starter"):
            content = next(iter(files(starter).values()))
        starter = content if isinstance(content, str) else content.decode("utf-8-sig", "replace")
    forbidden = top.get("forbid", list, [])
    if not all(isinstance(each, str) and _MODULE.fullmatch(each) for each in forbidden):
        raise top.mistake("forbid", msg('write the names of modules, as in ["networkx"]'))
    if forbidden and task.kind == "mouse":
        raise top.mistake("forbid", msg("modules cannot be forbidden to a micromouse"))
    withheld = top.number("withheld", float, 0, 0, MOST_POINTS * MOST_PARTS)
    parts = _parts(top, task, files)
    if not parts and not withheld:
        raise top.mistake("", msg("an assignment needs at least one [[part]]"))
    title, words = top.get("title", str, ""), top.get("text", str, "")
    return Assignment(title, words, starter, task, tuple(forbidden), parts, withheld)


def pack(assignment: Assignment) -> str:
    """Return the value of a link's `SETTING`. The hidden parts and the starter are not in it."""
    text = to_toml(for_students(assignment)._replace(starter=""), draws=False)
    if max(len(text), len(assignment.starter)) > links.LONGEST_TEXT:
        raise MazeError(msg("this assignment is too large for a link; hide its largest mazes"))
    return links.pack_text(text)


def unpack(packed: str) -> Assignment:
    if (text := links.unpack_text(packed)) is None:
        raise MazeError(msg("the assignment in this link is damaged"))
    return from_toml(text)


def link(assignment: Assignment, base: str = "") -> str:
    """Return the students' link, which opens on the first maze that is not hidden."""
    shown = (maze for part in for_students(assignment).parts for _, maze in mazes_of(part))
    maze = next(shown, None) or typical_trial(assignment.task) or of_drawing(["SG"])
    starter = {"code": assignment.starter} if assignment.starter else {}
    return links.link(maze, base, settings={"view": "code", SETTING: pack(assignment), **starter})


@dataclass
class _Table:
    """A TOML table that knows where it is in the file, so that it can say where a mistake is."""

    values: dict[str, Any]
    file: str
    lines: list[str]
    part: int = 0  # from 1; or 0, outside the parts
    keys: tuple[str, ...] = ()  # that lead to it from its part, or from the top

    def place(self, key: str) -> str:
        keys = [*self.keys, key] if key else self.keys
        places = [self.file]
        if line := self._line(keys):
            places.append(msg("line {line}", line=line))
        if self.part:
            places.append(msg("part {number}", number=self.part))
        return listed([*places, *([".".join(keys)] if keys else [])])

    def mistake(self, key: str, problem: str) -> MazeError:
        return MazeError(msg("{place}: {problem}", place=self.place(key), problem=problem))

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except MazeError as error:
            raise self.mistake(key, message_of(error)) from None

    def allow(self, keys: Collection[str]) -> "_Table":
        for key in self.values:
            if key in keys:
                continue
            if self.part and not self.keys and key in _TOP:
                raise self.mistake(key, msg("this key belongs above the first [[part]]"))
            choices = listed(get_close_matches(key, keys, 1, cutoff=0.7) or keys)
            raise self.mistake(key, msg("there is no such key; use {keys}", keys=choices))
        return self

    def get(self, key: str, kind: type, default: Any) -> Any:
        value = self.values.get(key, default)
        if key in self.values and type(value) not in ((int, float) if kind is float else (kind,)):
            problem = msg("write {kind}, not {given}", kind=_KINDS[kind], given=reprlib.repr(value))
            raise self.mistake(key, problem)
        return value

    def number(self, key: str, kind: type, default: float, least: float, most: float) -> Any:
        if not least <= (value := self.get(key, kind, default)) <= most:
            problem = msg("write a number from {least} to {most:,}", least=least, most=most)
            raise self.mistake(key, problem)
        return value

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        if (word := self.get(key, str, default)) not in choices:
            problem = msg("write one of {words}, not {given}", words=listed(choices), given=word)
            raise self.mistake(key, problem)
        return str(word)

    def table(self, key: str, keys: Collection[str], values: Any = None) -> "_Table":
        values = self.get(key, dict, {}) if values is None else values
        return replace(self, values=values, keys=(*self.keys, key)).allow(keys)

    def _line(self, keys: Collection[str]) -> int | None:
        """`tomllib` keeps no line numbers, so look for each key in turn after the part's header."""
        headers = [at for at, line in enumerate(self.lines) if _PART_HEADER.match(line)]
        found = headers[self.part - 1] if 0 < self.part <= len(headers) else None
        for key in keys:
            pattern = re.compile(rf"(^|[\[{{,.])\s*{re.escape(key)}\s*[=.\]]")
            later = range(found or 0, len(self.lines))
            found = next((at for at in later if pattern.search(self.lines[at])), found)
        return None if found is None else found + 1


def _usual(name: str) -> Task:
    """Return the rules that hold where the file states none."""
    return OWN_TASK if name in ("standard", OWN_TASK.name) else TASKS[name]


def _with_rules(task: Task, rules: _Table) -> Task:
    changed = {key: rules.get(key, bool, False) for key in _SWITCHES if key in rules.values}
    if changed.get("shortest") is False and task.asks == "length":
        changed["asks"] = "route"  # or else any large number would do
    for key, (field, words) in _CHOICES.items():
        if key in rules.values:
            changed[field] = words[rules.choice(key, words, "")]
    task = task._replace(**changed)
    if task.terrain and task.moves in ("eight", "right-down"):
        raise rules.mistake("", PLAIN_MAZES_ONLY)
    with rules.at("sides"):
        sides = rules.values.get("sides")
        return task if sides is None else tasks.with_sides(task, str(sides))


def _parts(top: _Table, task: Task, files: Files) -> tuple[AssignmentPart, ...]:
    entries = top.values.get("part", [])
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise top.mistake("part", msg("begin each part with [[part]], in double brackets"))
    if len(entries) > MOST_PARTS:
        raise top.mistake("part", msg("there may be at most {most} parts", most=MOST_PARTS))
    parts: list[AssignmentPart] = []
    cells = 0
    for number, values in enumerate(entries, 1):
        table = replace(top, values=values, part=number).allow(_PART)
        part = _part(table, _with_rules(task, table.table("rules", _PART_RULES)), files)
        if part.name in (each.name for each in parts):
            raise table.mistake("name", msg("an earlier part has this name"))
        if made := part.generated:
            cells += made.number * made.rows * made.cols
        with table.at("generate"):
            if cells > MOST_CELLS:
                raise MazeError(msg("at most {most:,} cells may be generated", most=MOST_CELLS))
            mazes = mazes_of(part)
        if part.trials == bool(mazes):
            raise table.mistake("", msg("a part needs mazes or generate, or else trials = true"))
        if part.trials and not trial_mazes(part.task, True):
            raise table.mistake("trials", msg("no maze keeps to all of these rules at once"))
        parts.append(part)
    return tuple(parts)


def _part(table: _Table, task: Task, files: Files) -> AssignmentPart:
    name = table.get("name", str, f"Part {table.part}").strip()
    if not name or not name.isprintable():
        raise table.mistake("name", msg("write a name that is not empty and fits on one line"))
    if "points" not in table.values:
        raise table.mistake("", msg("a part needs points, as in points = 2"))
    mazes: list[NamedMaze] = []
    for number, entry in enumerate(table.get("mazes", list, []), 1):
        mazes += _mazes(table, entry, f"{name} #{number}", task, files)
    hidden, trials = table.get("hidden", bool, False), table.get("trials", bool, False)
    generated = _recipe(table, hidden) if "generate" in table.values else None
    limit = _limit(table, task, trials) if "limit" in table.values else None
    points = total([table.number("points", float, 0, 0, MOST_POINTS)])
    return AssignmentPart(name, points, task, tuple(mazes), generated, trials, hidden, limit)


def _mazes(part: _Table, entry: Any, name: str, task: Task, files: Files) -> Iterator[NamedMaze]:
    if isinstance(entry, str):
        entry = {"drawing" if "\n" in entry or links.is_link(entry) else "file": entry}
    if not isinstance(entry, dict) or ("file" in entry) == ("drawing" in entry):
        raise part.mistake("mazes", msg("write each maze as a file’s name, a drawing or a link"))
    table = part.table("mazes", _MAZE, entry)
    file, drawing = table.get("file", str, ""), table.get("drawing", str, "")
    start, goal = (table.get(end, list, None) for end in ("start", "goal"))
    diagonal, given_name = table.get("diagonal", bool, False), table.get("name", str, "")
    with table.at(""):
        contents = files(file) if "file" in entry else {name: drawing}
        read = {
            each: read_maze(each, content, task, start, goal, diagonal)
            for each, content in contents.items()
        }
    for each, (maze, doubts) in read.items():
        for doubt in doubts:
            warnings.warn(f"{table.place('')}: {doubt}", MazeWarning, stacklevel=2)
        yield NamedMaze(given_name or each, maze)


def read_maze(
    name: str,
    content: str | bytes,
    task: Task,
    start: Cell | None = None,
    goal: Cell | None = None,
    diagonal: bool = False,
) -> tuple[Maze, list[str]]:
    """Return a teacher's maze, and the warnings from reading it. Each message names the maze."""
    maze: AnyMaze
    try:
        if isinstance(content, str) and links.is_link(content):  # guessing needs NumPy
            maze, doubts = with_ends(links.decode(content).maze, start, goal), []
        else:
            reading = guessing.read(content, start=start, goal=goal)
            maze, doubts = reading.maze, [f"{name}: {doubt}" for doubt in reading.warnings]
        if task.kind == "mouse" and has_another_goal(maze):
            doubts.append(
                msg("{place}: a mouse’s goal is the centre, and not this maze’s G", place=name)
            )
        blocks = arena(maze) if task.kind == "mouse" else as_grid(maze, "check")
        return under_rules(task, replace(blocks, diagonal=blocks.diagonal or diagonal)), doubts
    except MazeError as error:
        raise MazeError(msg("{place}: {problem}", place=name, problem=message_of(error))) from None


def _recipe(part: _Table, is_hidden: bool) -> Generated:
    table, usual = part.table("generate", ("count", "size", "algorithm", "seed")), Generated()
    size = _SIZE.fullmatch(table.get("size", str, f"{usual.rows}x{usual.cols}"))
    if not size or not all(1 <= int(side) <= tasks.MOST_SIDE for side in size.groups()):
        problem = msg('write a size such as "21x31", with sides to {most:,}', most=tasks.MOST_SIDE)
        raise table.mistake("size", problem)
    if is_hidden and "seed" not in table.values:
        raise table.mistake("", msg("a hidden part needs a seed that no student can guess"))
    return Generated(
        table.number("count", int, usual.number, 1, MOST_GENERATED),
        int(size[1]),
        int(size[2]),
        table.choice("algorithm", GENERATORS, usual.algorithm),
        table.get("seed", int, usual.seed),
    )


def _limit(part: _Table, task: Task, has_trials: bool) -> Limit:
    table, usual = part.table("limit", Limit._fields), Limit()
    if has_trials or task.kind != "solve" or task.moves in ("eight", "right-down"):
        problem = msg(
            "cells can be limited only in a search for a route, with four or diagonal moves, "
            "and not on the standard trials"
        )
        raise table.mistake("", problem)
    solvers = [name for name, solver in SOLVERS.items() if not solver.budget]
    solver = table.choice("solver", solvers, usual.solver)
    return Limit(solver, table.number("times", float, usual.times, *_TIMES))


def to_toml(assignment: Assignment, *, draws: bool = True) -> str:
    """Write one file that needs no other. Each maze is in it, as a drawing or as a link."""
    task, drawn = assignment.task, _drawn if draws else links.link
    top = {
        "version": VERSION,
        "title": assignment.title,
        "text": assignment.text,
        "starter": assignment.starter,
        "task": "" if task.name == OWN_TASK.name else task.name,
        "rules": _rules_of(task, _usual(task.name)),
        "forbid": assignment.forbidden,
        "withheld": assignment.withheld,
    }
    sections = [_lines(top)]
    for part in assignment.parts:
        made = part.generated
        values = {
            "hidden": part.hidden,
            "rules": _rules_of(part.task, task),
            "trials": part.trials,
            "generate": made
            and {
                "count": made.number,
                "size": f"{made.rows}x{made.cols}",
                "algorithm": made.algorithm,
                "seed": made.seed,
            },
            "limit": part.limit and part.limit._asdict(),
        }
        heading = f"[[part]]\nname = {_in_toml(part.name)}\npoints = {part.points}\n"
        sections.append(heading + _lines(values))
        for name, maze in part.mazes:
            sections.append("[[part.mazes]]\n" + _lines({"name": name, "drawing": drawn(maze)}))
    return "\n".join(sections)


def _rules_of(task: Task, usual: Task) -> dict[str, Any]:
    changed = tasks.changes(task, usual)
    rules = {key: changed[key] for key in _SWITCHES if key in changed}
    for key, (field, words) in _CHOICES.items():
        if field in changed or (field == "asks" and "shortest" in changed):
            rules[key] = next(word for word in words if words[word] == getattr(task, field))
    if changed.keys() & {"least_side", "most_side"}:
        rules["sides"] = f"{task.least_side}-{task.most_side}"
    return rules


def _drawn(maze: Maze) -> str:
    """Draw a maze as text if it reads back the same with no warning. Otherwise give its link."""
    if len(maze.cells) <= _LARGEST_DRAWN:
        with suppress(MazeError), warnings.catch_warnings(action="ignore"):
            reading = guessing.read(text := formats.dumps(maze))
            if reading.maze == maze and not reading.warnings:
                return text
    return links.link(maze)


def _lines(values: dict[str, Any]) -> str:
    return "".join(f"{key} = {_in_toml(value)}\n" for key, value in values.items() if value)


def _in_toml(value: Any) -> str:
    """Write a value as TOML. That is JSON, except for tables, blocks of text and DEL."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_in_toml(each)}" for key, each in value.items()) + " }"
    is_block = isinstance(value, str) and value.endswith("\n") and "'''" not in value
    if is_block and value.replace("\n", "").isprintable():
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
