"""A convention: how a maze goes into a program, and where and in what form its answer comes out."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from mazepy.checking.answers import Failure, Kind, question
from mazepy.checking.tasks import TASKS, UNNAMED, Asks, Task, changes
from mazepy.errors import MazeError
from mazepy.maze import FLOOR, INVERTED, MAX_COST, WALL, Cell, Maze, bordered, split_rows
from mazepy.messages import listed, msg, sentence

Stated = Mapping[str, str]  # the parts of a convention that the user has chosen

MAZE_FILE = "maze.txt"
LONGEST_PART = 500  # characters


class Convention(NamedTuple):
    """Every part is text, so that it can stand in a menu, an option or a link.

    `call`, `sets` and `lines` may use the names that `arguments` returns.
    """

    call: str = ""  # a Python expression; with none, the program is run from its top
    sets: str = ""  # global variables that are replaced, as in "maze=grid; N=side"
    reads: str = ""  # where it finds the maze as text
    lines: str = "grid"  # what that text holds, with "/" between lines
    form: str = "numbers"
    wall: str = "1"
    floor: str = "0"
    start: str = ""  # the mark that the grid has there, if any
    goal: str = ""
    order: str = "row-col"
    origin: str = "0"  # the number of the first row
    ring: str = "no"  # whether the grid is given inside a ring of wall
    place: str = "result"  # or "printed", an argument or "self"; then any "[0]" or ".name"
    answer: str = "cells"
    omits: str = ""  # the ends that a list of cells leaves out
    mark: str = ""  # of the route, in a marked matrix


class Brief(NamedTuple):
    """What the user says of a program: its task, parts of its convention, and its function."""

    task: Task = Task()
    stated: dict[str, str] = {}  # noqa: RUF012 (it is never changed)
    kind: Kind | None = None


class Loaded(NamedTuple):
    """What starting a program showed. With no `convention` it was not understood.

    It then has the conventions that were `tried`, and the `failure` of the one that ran longest.
    """

    convention: Convention | None
    failure: Failure | None = None
    tried: list[Convention] = []  # noqa: RUF012 (it is never changed)


NATIVE: dict[Kind, Convention] = {
    "meets": Convention("meets(maze)", form="maze", answer="boolean"),
    "solve": Convention("solve(maze)", form="maze"),
    "walk": Convention("walk(open_sides, memory)", form="maze"),
}
# A program in any language that answers one maze after another.
_STREAM = Convention(reads="stdin", form="maze", place="printed", answer="counted-cells")
STREAMS: dict[Kind, Convention] = {"solve": _STREAM, "meets": _STREAM._replace(answer="boolean")}
MOUSE = Convention(reads="stdin", lines="mms", form="maze", place="printed")

# The parts that have a fixed set of values, each with its words.
CHOICES: dict[str, dict[str, str]] = {
    "reads": {"": msg("nothing"), "stdin": msg("standard input"), "file": msg("a file")},
    "form": {
        "numbers": msg("rows of numbers"),
        "letters": msg("rows of characters"),
        "strings": msg("a string for each row"),
        "text": msg("one string"),
        "commas": msg("rows with commas"),
        "array": msg("a NumPy array"),
        "maze": msg("mazepy’s own form"),
    },
    "order": {"row-col": msg("cells as (row, column)"), "x-y": msg("cells as (x, y)")},
    "origin": {"0": msg("rows counted from 0"), "1": msg("rows counted from 1")},
    "ring": {"no": msg("no added wall"), "yes": msg("a ring of wall round it")},
    "answer": {
        "cells": msg("the cells of a route"),
        "backwards": msg("the cells of a route, from the goal back"),
        "directions": msg("directions"),
        "marked": msg("a marked grid"),
        "every-route": msg("every route, as directions"),
        "yes-moves": msg("YES, a length and directions, or NO"),
        "counted-cells": msg("a count and then the cells"),
        "steps": msg("a number of steps"),
        "count": msg("a number of cells"),
        "boolean": msg("yes or no"),
    },
    "omits": {
        "": msg("with both ends"),
        "start": msg("without the start"),
        "goal": msg("without the goal"),
        "both": msg("without the ends"),
    },
}

_SCRIPT = Convention(reads="stdin", form="strings", place="printed")
# The judges' input forms, each with the answer that its judge expects.
JUDGES = {
    "baekjoon-2178": _SCRIPT._replace(
        lines="rows cols / grid", wall="0", floor="1", answer="count"
    ),
    "abc007-c": _SCRIPT._replace(
        lines="rows cols / start / goal / grid", wall="#", floor=".", origin="1", answer="steps"
    ),
    "cses-1193": _SCRIPT._replace(
        lines="rows cols / grid", wall="#", floor=".", start="A", goal="B", answer="yes-moves"
    ),
    "poj-3984": _SCRIPT._replace(form="numbers"),
}
LEETCODE_METHOD = "shortestPathBinaryMatrix"

_GIVES: dict[str, Asks] = {"steps": "length", "count": "length", "boolean": "anything"}
_SEPARATORS = {"numbers": " ", "letters": " ", "array": " ", "commas": ","}
_MOST_SIDE_FOR_EVERY_ROUTE = 5  # an open 6x6 room has over a million


def checked_parts(stated: Stated) -> dict[str, str]:
    """Refuse a part that does not exist, or a value that it cannot have."""
    for part, value in stated.items():
        if part not in Convention._fields:
            problem = msg(
                "a convention has no part called {part}; its parts are {parts}",
                part=repr(part),
                parts=listed(Convention._fields),
            )
            raise MazeError(problem)
        if part in CHOICES and value not in CHOICES[part]:
            problem = msg(
                "{name} must be one of {choices}, not {given}",
                name=part,
                choices=listed(map(repr, CHOICES[part])),
                given=repr(value),
            )
            raise MazeError(problem)
        if len(value) > LONGEST_PART or (part in ("wall", "floor") and not value):
            raise MazeError(
                msg("{part} must have 1 to {most} characters", part=part, most=LONGEST_PART)
            )
    return dict(stated)


def gives(convention: Convention) -> Asks:
    return _GIVES.get(convention.answer, "route")


def is_native(convention: Convention) -> bool:
    return convention in NATIVE.values()


def takes_one_maze(convention: Convention) -> bool:
    """Tell whether the program must be started again for each maze."""
    return convention.form != "maze" and bool(convention.sets or not convention.call)


def settings(convention: Convention) -> dict[str, str]:
    """Return each variable that is replaced, with the expression for its value."""
    pairs = (each.partition("=") for each in convention.sets.split(";") if each.strip())
    return {name.strip(): value.strip() for name, _, value in pairs}


def names_used(convention: Convention) -> set[str]:
    """Return the names of the values that the program is given."""
    texts = [convention.call, *settings(convention).values()]
    texts += [convention.lines] if convention.reads else []
    return set(re.findall(r"(?<![\w.])[a-z]+\b(?![(=])", " ".join(texts)))


def knows_its_ends(convention: Convention) -> bool:
    used = names_used(convention)
    return all(end in used or getattr(convention, end) for end in ("start", "goal"))


def task_for(asked: Task, convention: Convention) -> Task:
    """Return the rules that hold: those asked for, within what the convention can express.

    Unless a task is named, a judge's input form or LeetCode's method selects its own.
    """
    task = asked
    if convention == MOUSE:
        return task if task.kind == "mouse" else TASKS["micromouse"]
    if not asked.name and (name := _judge_of(convention)):
        task = TASKS[name]._replace(**changes(asked))
    if convention.form == "maze":
        kinds = [kind for kind, ours in (*NATIVE.items(), *STREAMS.items()) if ours == convention]
        return task._replace(kind=kinds[0]) if kinds and task.name in UNNAMED else task
    if task.name in UNNAMED:  # a named task is not narrowed to suit a program
        task = task if knows_its_ends(convention) else task._replace(ends="corners", border=False)
        task = task._replace(square=task.square or "side" in names_used(convention))
    if task.kind == "meets":  # the walkers need two different corners
        task = task._replace(least_side=max(task.least_side, min(task.most_side, 2)))
    if convention.start or convention.goal:  # a mark cannot share a cell with a wall or a mark
        task = task._replace(walled_ends=False)
        if task.ends == "corners":
            task = task._replace(least_side=max(task.least_side, 2))
        else:
            task = task._replace(ends="apart")
    if convention.answer == "every-route":
        task = task._replace(most_side=min(task.most_side, _MOST_SIDE_FOR_EVERY_ROUTE))
    return task


def as_its_judge_reads(convention: Convention, asked: Task) -> Convention:
    """Let the task, and not the program, say what a number counts and how a route is printed."""
    task = task_for(asked, convention)
    if gives(convention) == "length" and task.length != "either":
        return convention._replace(answer="count" if task.length == "cells" else "steps")
    return JUDGES.get(task.name, convention) if _judge_of(convention) == task.name else convention


def _judge_of(convention: Convention) -> str | None:
    if LEETCODE_METHOD in convention.call:
        return "leetcode-1091"
    if convention.answer == "every-route":
        return "rat-in-a-maze"
    for name, form in JUDGES.items():
        order = convention.order if "start" in form.lines else form.order
        with_its_answer = convention._replace(
            place=form.place, answer=form.answer, omits="", order=order
        )
        if with_its_answer == form and gives(convention) == gives(form):
            return name
    return None


def written(convention: Convention, cell: Cell) -> Cell:
    """Return a cell as the program knows it."""
    shift = int(convention.origin) + (convention.ring == "yes")
    row, col = cell[0] + shift, cell[1] + shift
    return (col, row) if convention.order == "x-y" else (row, col)


def on_the_board(convention: Convention, pairs: list[Cell]) -> list[Cell]:
    """Undo `written`."""
    shift, _ = written(convention, (0, 0))
    if convention.order == "x-y":
        return [(row - shift, col - shift) for col, row in pairs]
    return [(row - shift, col - shift) for row, col in pairs] if shift else pairs


def arguments(convention: Convention, maze: Maze) -> dict[str, Any]:
    """Return new values for the program to use. `blank` and `found` are for it to fill in."""
    rows = [] if convention.form == "maze" else _drawn(convention, maze)
    return {
        "maze": maze,
        "grid": _grid(convention, rows),
        "start": written(convention, maze.start),
        "goal": written(convention, maze.goal),
        "rows": maze.rows,
        "cols": maze.cols,
        "side": maze.rows,
        "file": MAZE_FILE,
        "blank": [[0] * len(row) for row in rows] if "blank" in convention.call else [],
        "found": [],
    }


def as_text(convention: Convention, maze: Maze) -> str:
    """Return what the program finds on its standard input, or in its file."""
    if convention.form == "maze":
        return question(maze)
    words = {
        "grid": "\n".join(_lines(convention, _drawn(convention, maze))),
        "start": "{} {}".format(*written(convention, maze.start)),
        "goal": "{} {}".format(*written(convention, maze.goal)),
        "rows": maze.rows,
        "cols": maze.cols,
        "side": maze.rows,
    }
    lines = (line.split() for line in convention.lines.split("/"))
    return "".join(" ".join(str(words.get(each, each)) for each in line) + "\n" for line in lines)


def to_paste(convention: Convention, maze: Maze) -> str:
    """Return the input for a maze as the program's author would type it."""
    if convention.reads:
        return as_text(convention, maze)
    if convention.form == "maze":
        return ""
    is_array, used = convention.form == "array", names_used(convention)
    values = arguments(convention._replace(form="numbers") if is_array else convention, maze)
    shown = {name: repr(value) for name, value in values.items() if name in used}
    if "grid" in shown and convention.form != "text":
        shown["grid"] = "[\n" + "".join(f"    {row!r},\n" for row in values["grid"]) + "]"
        shown["grid"] = f"numpy.array({shown['grid']})" if is_array else shown["grid"]
    lines = [f"{name} = {value}" for name, value in (*shown.items(), *settings(convention).items())]
    lines = [line for line in lines if len(set(line.split(" = "))) > 1]
    return "\n".join([*lines, *([f"print({convention.call})"] if convention.call else [])]) + "\n"


def of_arguments(convention: Convention, values: dict[str, Any]) -> Maze:
    """Undo `arguments`, for a program's own maze. An end is marked, given, or a corner."""
    rows = symbols_in(rows_of(values["grid"]))
    if convention.ring == "yes":
        rows = [row[1:-1] for row in rows[1:-1]]
    symbols, cols = [symbol for row in rows for symbol in row], len(rows[0])
    if convention.wall in symbols:
        cells = bytes(symbol == convention.wall for symbol in symbols).translate(INVERTED)
    else:  # any symbol that is not floor is a wall
        cells = bytes(
            each in (convention.floor, convention.start, convention.goal) for each in symbols
        )
    ends = {"start": (0, 0), "goal": (len(rows) - 1, cols - 1)}
    for name in ends:
        if (mark := getattr(convention, name)) in symbols:
            ends[name] = divmod(symbols.index(mark), cols)
        elif name in values:
            [ends[name]] = on_the_board(convention, [values[name]])
    return Maze(len(rows), cols, cells, ends["start"], ends["goal"])


def rows_of(grid: Any) -> Any:
    return grid.strip("\n").split("\n") if isinstance(grid, str) else grid


def symbols_in(rows: Iterable[Iterable[Any]]) -> list[list[str]]:
    """Return a program's grid as text. True and 1.0 are both "1"."""
    return [[_symbol(each) for each in row] for row in rows]


def _symbol(value: Any) -> str:
    return str(int(value)) if isinstance(value, bool | float) and value in (0, 1) else str(value)


def _drawn(convention: Convention, maze: Maze) -> list[list[Any]]:
    """A cell that costs more than 1 is written as its cost."""
    spelled = _as_number if convention.form in ("numbers", "array") else str
    legend = [spelled(str(cost)) for cost in range(MAX_COST + 1)]
    legend[WALL], legend[FLOOR] = spelled(convention.wall), spelled(convention.floor)
    ring = convention.ring == "yes"
    cells = bordered(maze) if ring else maze.cells
    rows = split_rows([legend[cell] for cell in cells], maze.cols + 2 * ring)
    for mark, (row, col) in ((convention.start, maze.start), (convention.goal, maze.goal)):
        if mark:
            rows[row + ring][col + ring] = spelled(mark)
    return rows


def _as_number(symbol: str) -> int | str:
    """A grid of numbers may still have letters for its ends."""
    return int(symbol) if symbol.removeprefix("-").isdecimal() else symbol


def _lines(convention: Convention, rows: list[list[Any]]) -> list[str]:
    return [_SEPARATORS.get(convention.form, "").join(map(str, row)) for row in rows]


def _grid(convention: Convention, rows: list[list[Any]]) -> Any:
    if convention.form == "array":
        import numpy as np

        return np.array(rows)
    if convention.form in ("strings", "commas"):
        return _lines(convention, rows)
    return "\n".join(_lines(convention, rows)) if convention.form == "text" else rows


def in_words(convention: Convention) -> str:
    """Say a convention in one sentence."""
    if convention == MOUSE:
        return msg("Runs it as a micromouse, with the commands of mms.")
    if is_native(convention):
        return sentence(msg("calls {call}", call=convention.call))
    answer = CHOICES["answer"][convention.answer]
    if convention.answer == "marked":
        answer = msg("a grid with {mark} on the route", mark=_quoted(convention.mark))
    elif convention.omits:
        answer = listed([answer, CHOICES["omits"][convention.omits]])
    places = {"result": msg("its result"), "printed": msg("what it prints")}
    whole = msg(
        "{how}, with {details}; reads {place} as {answer}",
        how=how_it_is_started(convention),
        details=listed(_details(convention)),
        place=places.get(convention.place, convention.place),
        answer=answer,
    )
    return sentence(whole)


def how_it_is_started(convention: Convention) -> str:
    clauses = [msg("calls {call}", call=convention.call) if convention.call else msg("runs it")]
    if convention.sets:
        clauses.append(msg("after setting {variables}", variables=convention.sets))
    if convention.reads:
        source = CHOICES["reads"][convention.reads]
        lines = msg("the maze") if convention.form == "maze" else f"“{convention.lines}”"
        clauses.append(msg("giving it {lines} through {source}", lines=lines, source=source))
    return listed(clauses)


def _details(convention: Convention) -> list[str]:
    if convention.form == "maze":
        return [CHOICES["form"]["maze"]]
    details: list[str] = [msg("{symbol} as wall", symbol=_quoted(convention.wall))]
    if convention.start:
        details.append(msg("{symbol} as start", symbol=_quoted(convention.start)))
    if convention.goal:
        details.append(msg("{symbol} as goal", symbol=_quoted(convention.goal)))
    usual = Convention()
    unusual = [
        part
        for part in ("form", "order", "origin", "ring")
        if getattr(convention, part) != getattr(usual, part)
    ]
    return details + [CHOICES[part][getattr(convention, part)] for part in unusual]


def _quoted(symbol: str) -> str:
    return repr(_as_number(symbol))
