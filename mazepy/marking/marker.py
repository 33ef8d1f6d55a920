"""What programs are marked by, and the marking of one submission on every part of it."""

import glob
import os
import threading
import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mazepy.assignments import Assignment, AssignmentPart, NamedMaze, scoring
from mazepy.assignments import file as assignment_file
from mazepy.assignments.scoring import Mark
from mazepy.checking import listings
from mazepy.checking.check import Verdict
from mazepy.checking.conventions import Brief
from mazepy.checking.tasks import Task, named_task
from mazepy.checking.trials import trial_mazes
from mazepy.errors import MazeError, MazeWarning
from mazepy.files import reason
from mazepy.formats import fetch
from mazepy.formats import link as links
from mazepy.formats.sources import read_file
from mazepy.marking.access import main_program, named_files
from mazepy.marking.functions import Function
from mazepy.marking.mice import MouseProcess
from mazepy.marking.reports import Marked
from mazepy.marking.sandbox import Policy, Sandbox
from mazepy.marking.subjects import (
    SUFFIXES,
    CompileError,
    MissingToolError,
    Outside,
    subject_of_command,
    subject_of_file,
)
from mazepy.messages import listed, msg, paragraph

_LISTINGS = Path(listings.__file__)


class Scheme(NamedTuple):
    """An assignment, and the `files` that it came from, which no program may read.

    A check with no assignment is marked as one part, worth one point, and not `has_parts`.
    """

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
    if not names and task.kind != "mouse" and not trial_mazes(task, True):
        raise MazeError(msg("no maze keeps to all of these rules at once"))
    mazes = tuple(_named_maze(task, name) for name in names)
    part = AssignmentPart(task.name or "check", 1, task, mazes, trials=not mazes)
    files = frozenset(Path(name) for name in names if not links.is_link(name))
    return Scheme(Assignment(task=task, parts=(part,)), files)


def matching(pattern: str, folder: Path = Path()) -> list[str]:
    """Expand `*.py`, as the shells of Windows do not. A name that matches nothing is kept."""
    if "\0" in pattern or os.path.lexists(folder / pattern):
        return [pattern]
    return sorted(glob.glob(pattern, root_dir=folder)) or [pattern]  # noqa: PTH207


def _named_maze(task: Task, name: str) -> NamedMaze:
    maze, doubts = assignment_file.read_maze(name, fetch(name), task)
    for doubt in doubts:
        warnings.warn(doubt, MazeWarning, stacklevel=2)
    return NamedMaze(name, maze)


class Submission(NamedTuple):
    """A `file`, or the `words` of a command, or the `problem` of a folder with no program."""

    name: str  # as it was given
    file: str = ""
    words: list[str] | None = None
    problem: str = ""

    def files(self) -> Collection[Path]:
        return [Path(self.file)] if self.file else named_files(self.words or []).values()


def submission_at(name: str) -> Submission:
    """Refuse a file that cannot be read. For a folder, take its main program."""
    if os.path.isdir(name):  # noqa: PTH112 - Path refuses a very long name
        try:
            return Submission(name, str(main_program(Path(name), (".py", *SUFFIXES))))
        except MazeError as error:
            return Submission(name, problem=str(error))
    try:
        Path(name).open("rb").close()
    except (OSError, ValueError) as error:
        raise MazeError(msg("cannot read {file}: {why}", file=name, why=reason(error))) from None
    return Submission(name, name)


class Marker(NamedTuple):
    """What all the submissions of one run share. `seconds` is for each part."""

    scheme: Scheme
    brief: Brief
    seconds: float
    policy: Policy = Policy()
    shows_hidden: bool = False

    def mark(
        self,
        submission: Submission,
        cancelled: threading.Event | None = None,
        advance: Callable[[float], object] = lambda _: None,
    ) -> Marked:
        """`advance` is told the share of the work that is done."""
        name, file, words, problem = submission
        if problem:
            return self._untried(name, _not_checked(problem))
        policy = self.policy._replace(private=self.policy.private | self.scheme.files)
        if self.brief.task.name:  # hide our solvers; in Python, a guard does that
            is_python = bool(file) and Path(file).suffix.lower() not in SUFFIXES
            policy = policy._replace(private=policy.private | {_LISTINGS}, with_mazepy=is_python)
        with Sandbox(policy, cancelled) as sandbox:
            try:
                if words is None:
                    forbidden = self.scheme.assignment.forbidden
                    subject = subject_of_file(sandbox, file, self.brief, forbidden)
                else:
                    subject = subject_of_command(sandbox, words, self.brief)
            except CompileError as error:
                said = msg("It does not compile: {error}", error=str(error))
                marked = self._untried(name, Verdict("failed", said))
            except MissingToolError as error:
                return self._untried(name, _not_checked(str(error)))
            else:
                with closing(subject):
                    marked = self.mark_subject(name, subject, advance)
        return marked._replace(
            marks=[_with_withheld(sandbox.withheld, each) for each in marked.marks]
        )

    def mark_subject(
        self,
        name: str,
        subject: Outside | MouseProcess | Function,
        advance: Callable[[float], object] = lambda _: None,
    ) -> Marked:
        """Hidden parts come last, so that a program cannot print their mazes in a visible part."""
        parts = self.scheme.assignment.parts
        done: dict[str, tuple[Mark, float]] = {}

        def progress(tried: int, total: int) -> None:
            advance((len(done) + tried / total) / len(parts))

        for part in sorted(parts, key=lambda part: part.hidden):
            subject.allow(self.seconds)
            began = subject.clock()
            try:
                tried = scoring.attempt(subject, part, subject.racer(), progress)
                mark = scoring.mark(part, tried, suggests_rules=not self.scheme.has_parts)
            except MazeError as error:  # one submission must not stop the marking of the others
                mark = scoring.unearned(part, _not_checked(str(error)))
            done[part.name] = self._shown(mark), subject.clock() - began
        marks, seconds = zip(*(done[part.name] for part in parts), strict=True)
        return Marked(name, list(marks), list(seconds), self.scheme.has_parts)

    def _untried(self, name: str, said: Verdict) -> Marked:
        """The program has seen no maze, so the reason can be given even for a hidden part."""
        parts = self.scheme.assignment.parts
        marks = [self._shown(scoring.unearned(each, said))._replace(verdict=said) for each in parts]
        return Marked(name, marks, [0.0] * len(marks), self.scheme.has_parts)

    def _shown(self, mark: Mark) -> Mark:
        return mark if self.shows_hidden else scoring.concealed(mark)


def _with_withheld(withheld: list[str], mark: Mark) -> Mark:
    """Name the helpers that were withheld, since an honest program can fail without them."""
    if mark.verdict.passed or not withheld:
        return mark
    words = msg(
        "It was not given {files}, which may be someone else’s work. A program and its own "
        "helpers can be checked together as a folder.",
        files=listed(withheld),
    )
    advice = paragraph(words, mark.verdict.advice)
    return mark._replace(verdict=mark.verdict._replace(advice=advice))


def _not_checked(why: str) -> Verdict:
    return Verdict("unclear", msg("It was not checked: {why}.", why=why))
