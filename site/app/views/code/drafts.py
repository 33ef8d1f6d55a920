"""The assignment that a teacher is making. It is always a valid one, and always in My work.

It is never in the page's address, from where its hidden parts could reach a student.
"""

import secrets
import warnings
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import PurePath
from typing import Any

from app.state.settings import Settings, whole_number
from app.state.work import DRAFT_NAME, Document, Work, Works
from app.views.code import rules
from app.views.code.choices import packed
from mazepy.assignments import (
    OWN_TASK,
    Assignment,
    AssignmentPart,
    Generated,
    Limit,
    NamedMaze,
    course_toml,
)
from mazepy.assignments.file import from_toml, to_toml
from mazepy.checking.listings import listing
from mazepy.checking.tasks import TASKS, Task, changes
from mazepy.errors import MazeError, message_of
from mazepy.formats.link import LONGEST_TEXT, unpack_text
from mazepy.messages import Message, msg
from mazepy.rooms import AnyMaze, check_blocks

MOST_GENERATED_CELLS = 250_000  # in a part; the page makes them again after each change
_SEEDS = 2**53
_WORDS = ("title", "text", "starter")


class Draft:
    def __init__(self, works: Works) -> None:
        self._works = works
        self.begin(blank())

    def begin(self, assignment: Assignment, key: str = "") -> None:
        """It is stored once it is changed or handed out, unless it is there already."""
        revision = _work(assignment).revision
        same = (each for each, work in self.stored().items() if work.revision == revision)
        self.document = Document(revision, key or next(same, ""))
        self.assignment = assignment
        self.earlier: list[Assignment] = []
        self._typed_in = ""

    def stored(self) -> dict[str, Work]:
        return {key: work for key, work in self._works.all().items() if work.kind == "assignment"}

    def resume(self, key: str) -> None:
        work = self._works.get(key)
        text = work and unpack_text(work.settings.texts.get(DRAFT_NAME, ""))
        if not text:
            raise MazeError(msg("this assignment is damaged, or was deleted"))
        self.begin(from_toml(text), key)

    def keep(self) -> None:
        if not self._works.get(self.document.key):
            self.document.revision = ""
        self._works.keep(self.document, _work(self.assignment))

    def undo(self) -> None:
        if self.earlier:
            self.assignment, self._typed_in = self.earlier.pop(), ""
            self.keep()

    def change(self, field: str, text: str) -> None:
        """Take what a field of the whole assignment holds. A rule is such a field."""
        old = self.assignment
        if field in _WORDS:
            words: dict[str, Any] = {field: text}
            self._take(old._replace(**words), typed_in=field)
        elif field == "forbid":
            self._take(old._replace(forbidden=tuple(text.replace(",", " ").split())))
        elif field == "task":
            self._take(_under(old, TASKS.get(text, OWN_TASK)))
        else:
            task = rules.with_rule(old.task, field, text)
            if not task.shortest and task.asks == "length":
                task = task._replace(asks="route")  # or else any large number would do
            self._take(_under(old, task))

    def add_part(self) -> None:
        old = self.assignment
        name = _unused("Part", [part.name for part in old.parts], len(old.parts) + 1)
        part = AssignmentPart(name, task=old.task, generated=_generated(old.task))
        self._take(old._replace(parts=(*old.parts, part)))

    def change_part(self, number: int, field: str, text: str, board: AnyMaze) -> None:
        """Take what a field of one part holds, or the press of one of its buttons."""
        parts = [*self.assignment.parts]
        if field == "remove":
            del parts[number]
        else:
            parts[number] = _changed(parts[number], field, text, board)
        self._take(self.assignment._replace(parts=tuple(parts)))

    def _take(self, assignment: Assignment, typed_in: str = "") -> None:
        """Refuse what a file could not hold. Typing in one field is one step to undo."""
        if assignment == self.assignment:
            return
        _work(assignment)
        if not typed_in:
            assignment = _checked(assignment)
        if not typed_in or typed_in != self._typed_in:
            self.earlier.append(self.assignment)
        self.assignment, self._typed_in = assignment, typed_in
        self.keep()


def blank() -> Assignment:
    return Assignment(starter=listing("exercise"), parts=(AssignmentPart("Part 1", trials=True),))


def example(name: str) -> Assignment:
    """Anyone can read the course, so its hidden parts get other mazes."""
    assignment = from_toml(course_toml(name))
    return assignment._replace(parts=tuple(map(_reseeded, assignment.parts)))


def read_file(name: str, contents: dict[str, bytes]) -> tuple[Assignment, list[str]]:
    """Return the assignment, and what was doubtful about its mazes. This is a job for a worker."""

    def files(pattern: str) -> dict[str, bytes]:
        wanted = PurePath(pattern).name  # a browser tells no file's folder
        found = {each: contents[each] for each in sorted(contents) if fnmatch(each, wanted)}
        if not found:
            raise MazeError(msg("open {file} together with the assignment", file=pattern))
        return found

    with warnings.catch_warnings(record=True, action="always") as doubts:
        assignment = from_toml(contents[name].decode(errors="replace"), files, name)
    return assignment, [str(each.message) for each in doubts or ()]


def fields_of(part: AssignmentPart) -> dict[str, str]:
    """Return what each of a part's fields shows."""
    made, limit = part.generated or Generated(), part.limit or Limit()
    return {
        "name": part.name,
        "points": f"{part.points:g}",
        "hidden": str(int(part.hidden)),
        "source": "trials" if part.trials else "generated" if part.generated else "own",
        **{name: str(value) for name, value in made._asdict().items()},
        "limited": str(int(part.limit is not None)),
        "solver": limit.solver,
        "times": f"{limit.times:g}",
    }


def _changed(part: AssignmentPart, field: str, text: str, board: AnyMaze) -> AssignmentPart:
    limit = part.limit or Limit()
    match field:
        case "name":
            return part._replace(name=text)
        case "points":
            return part._replace(points=_number(text))
        case "hidden":  # an earlier link may have told its seed
            return _reseeded(part._replace(hidden=text == "1"))
        case "limited":
            return part._replace(limit=limit if text == "1" else None)
        case "solver":
            return part._replace(limit=limit._replace(solver=text))
        case "times":
            return part._replace(limit=limit._replace(times=_number(text)))
        case "source" | "add" | "drop":
            return _with_mazes(part, text if field == "source" else field, text, board)
    return _with_recipe(part, field, text)


def _with_mazes(part: AssignmentPart, action: str, place: str, board: AnyMaze) -> AssignmentPart:
    """Give it another source of mazes; or add the board's; or drop the one at a `place`."""
    if action == "generated":
        return _reseeded(part._replace(trials=False, generated=_generated(part.task)))
    if action == "own":
        part = part._replace(trials=False, generated=None)
    if action == "add" or (action == "own" and not part.mazes):
        if any(board == each.maze for each in part.mazes):
            raise MazeError(msg("this part already has the board’s maze"))
        name = _unused("Maze", [each.name for each in part.mazes], len(part.mazes) + 1)
        return part._replace(mazes=(*part.mazes, NamedMaze(name, check_blocks(board, "check"))))
    if action == "drop":
        part = part._replace(mazes=part.mazes[: int(place)] + part.mazes[int(place) + 1 :])
    if action == "trials" or not (part.mazes or part.generated):
        return part._replace(trials=True, mazes=(), generated=None, limit=None)
    return part


def _with_recipe(part: AssignmentPart, field: str, text: str) -> AssignmentPart:
    value: Any = text if field == "algorithm" else whole_number(text)
    if value is None:
        raise MazeError(msg("write a whole number"))
    made = (part.generated or Generated())._replace(**{field: value})
    if made.number * made.rows * made.cols > MOST_GENERATED_CELLS:
        raise MazeError(msg("at most {most:,} cells may be generated", most=MOST_GENERATED_CELLS))
    return part._replace(generated=made)


def _under(assignment: Assignment, task: Task) -> Assignment:
    """Give it other rules. A part keeps the rules in which it differed."""
    parts = []
    for part in assignment.parts:
        its, mazes = task._replace(**changes(part.task, assignment.task)), part.mazes
        if part.task.moves == "diagonal" != its.moves:  # the old rule gave them diagonal steps
            mazes = tuple(NamedMaze(name, replace(maze, diagonal=False)) for name, maze in mazes)
        parts.append(part._replace(task=its, mazes=mazes))
    return assignment._replace(task=task, parts=tuple(parts))


def _generated(task: Task) -> Generated:
    side = max(min(Generated().rows, task.most_side), task.least_side)
    return Generated(rows=side, cols=side)


def _reseeded(part: AssignmentPart) -> AssignmentPart:
    if not (part.hidden and part.generated):
        return part
    return part._replace(generated=part.generated._replace(seed=secrets.randbelow(_SEEDS)))


def _checked(assignment: Assignment) -> Assignment:
    """Read it back as a file. A mistake's line is left out, as the teacher has seen no file."""
    try:
        return from_toml(to_toml(assignment, draws=False))
    except MazeError as error:
        problem = message_of(error)
        while isinstance(problem, Message) and "problem" in problem.values:
            problem = problem.values["problem"]
        raise MazeError(problem) from None


def _work(assignment: Assignment) -> Work:
    text = to_toml(assignment, draws=False)
    if len(text) > LONGEST_TEXT:
        raise MazeError(msg("this assignment is too large for the page; keep it as a file"))
    return Work("assignment", "", Settings({DRAFT_NAME: packed(text)}))


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        raise MazeError(msg("write a number")) from None
    return int(number) if number.is_integer() else number


def _unused(stem: str, names: list[str], number: int) -> str:
    return _unused(stem, names, number + 1) if f"{stem} {number}" in names else f"{stem} {number}"
