"""What programs are marked by: an assignment's file or link, a named task, or a few mazes."""

import glob
import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from mazepy import guessing
from mazepy.assignments import file as assignment_file
from mazepy.assignments.parts import Assignment, NamedMaze, Part, under_rules
from mazepy.checking.tasks import Task, named_task
from mazepy.checking.trials import trial_mazes
from mazepy.errors import MazeError, MazeWarning, message_of
from mazepy.formats import fetch
from mazepy.formats import link as links
from mazepy.formats.sources import read_file
from mazepy.messages import msg
from mazepy.rooms import check_blocks


class Scheme(NamedTuple):
    """With no assignment, there is one part, worth one point. No program may read the `files`."""

    assignment: Assignment
    files: frozenset[Path] = frozenset()
    has_parts: bool = False


def scheme_of(
    task: str | None, mazes: Sequence[str] = (), with_rules: Callable[[Task], Task] = lambda x: x
) -> Scheme:
    """`task` is a name, a file or a link. `with_rules` changes the rules of a name."""
    if task is None or not (Path(task).suffix or links.is_link(task)):
        return _of_task(with_rules(Task() if task is None else named_task(task)), mazes)
    scheme = of_assignment(task)
    if mazes or with_rules(scheme.assignment.task) != scheme.assignment.task:
        raise MazeError(msg("an assignment has its own mazes and rules; change them in its file"))
    return scheme


def of_assignment(name: str) -> Scheme:
    """Read a file, or a link, which has only the parts that are not hidden."""
    if links.is_link(name):
        if not (packed := links.decode(name).settings.get(assignment_file.SETTING)):
            raise MazeError(msg("this link holds no assignment"))
        if not (assignment := assignment_file.unpack(packed)).parts:
            raise MazeError(msg("every part of this assignment is hidden"))
        return Scheme(assignment, has_parts=True)
    folder, files = Path(name).parent, {Path(name)}

    def contents(pattern: str) -> dict[str, bytes]:
        names = matching(pattern, folder)
        files.update(folder / each for each in names)
        return {each: read_file(folder / each) for each in names}

    try:
        text = read_file(name).decode()
    except UnicodeDecodeError:
        raise MazeError(msg("{file} is not TOML: save it as UTF-8", file=name)) from None
    assignment = assignment_file.from_toml(text, contents, name)
    return Scheme(assignment, frozenset(files), has_parts=True)


def _of_task(task: Task, patterns: Sequence[str]) -> Scheme:
    """Mark by the mazes in these files, or else by the task's trials."""
    names = [name for pattern in patterns for name in matching(pattern)]
    if not names and not trial_mazes(task, True):
        raise MazeError(msg("no maze keeps to all of these rules at once"))
    mazes = tuple(_named_maze(task, name) for name in names)
    part = Part(task.name or "check", 1, task, mazes, trials=not mazes)
    files = frozenset(Path(name) for name in names if not links.is_link(name))
    return Scheme(Assignment(task=task, parts=(part,)), files)


def matching(pattern: str, folder: Path = Path()) -> list[str]:
    """Expand `*.py`, as the shells of Windows do not. A name that matches nothing is kept."""
    if "\0" in pattern or os.path.lexists(folder / pattern):
        return [pattern]
    return sorted(glob.glob(pattern, root_dir=folder)) or [pattern]  # noqa: PTH207


def _named_maze(task: Task, name: str) -> NamedMaze:
    content = fetch(name)
    try:
        reading = guessing.read(content)
        maze = under_rules(task, check_blocks(reading.maze, "check"))
    except MazeError as error:
        raise MazeError(msg("{place}: {problem}", place=name, problem=message_of(error))) from None
    for doubt in reading.warnings:
        warnings.warn(f"{name}: {doubt}", MazeWarning, stacklevel=2)
    return NamedMaze(name, maze)
