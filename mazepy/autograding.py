"""`mazepy.check`, for a teacher's or a student's own tests. It loads the marker when called."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mazepy.errors import MazeError
from mazepy.files import check_path
from mazepy.messages import msg

if TYPE_CHECKING:
    from mazepy.marking.reports import CheckResult

File = str | os.PathLike[str]

# The least and the most of a program's seconds and megabytes, and of programs at once.
RANGES = {"timeout": (0.1, 86_400), "memory": (32, 1_048_576), "jobs": (1, 256)}


def check(
    program: File | Callable[..., Any],
    task: File | None = None,
    *,
    mazes: File | Sequence[File] = (),
    convention: Mapping[str, object] | None = None,
    timeout: float = 60,
    memory: int = 1024,
    trust: bool = False,
) -> CheckResult:
    """Check a program as `mazepy check` does, and return the fields of its JSON as attributes.

    A file is confined, unless you `trust` it. A function is called in this process. `task` is
    a task's name, or an assignment's file or link.
    """
    import random

    from mazepy.checking.conventions import Brief, checked_parts
    from mazepy.marking.functions import Function
    from mazepy.marking.marker import Marker, scheme_of, submission_at
    from mazepy.marking.reports import result_of
    from mazepy.marking.sandbox import Policy, confining

    for name, value in (("timeout", timeout), ("memory", memory)):
        check_range(name, value, name)
    if not isinstance(convention, Mapping | None):
        raise MazeError(msg("a convention is a dict of its parts, such as wall and call"))
    stated = checked_parts({part: str(value) for part, value in (convention or {}).items()})
    files = mazes if isinstance(mazes, Sequence) and not isinstance(mazes, str) else [mazes]
    scheme = scheme_of(None if task is None else _text(task), list(map(_text, files)))
    marker = Marker(scheme, Brief(scheme.assignment.task, stated), timeout)
    if callable(program) and marker.brief.task.kind == "mouse":
        raise MazeError(msg("a mouse is a whole program, so give the name of its file"))
    if callable(program):
        function = Function(program, marker.brief, scheme.assignment.forbidden)
        state = random.getstate()  # the checker seeds it for each maze
        try:
            return result_of(marker.mark_subject(function.name, function))
        finally:
            random.setstate(state)
    submission = submission_at(_text(program))
    policy = confining(Policy(memory, frozenset(submission.files()), trusted=trust))
    return result_of(marker._replace(policy=policy).mark(submission))


def check_range(name: str, value: float, spelt: str) -> None:
    least, most = RANGES[name]
    if not isinstance(value, int | float) or not least <= value <= most:
        problem = msg("{name} must be from {least} to {most:,}", name=spelt, least=least, most=most)
        raise MazeError(problem)


def _text(file: File) -> str:
    """A link must stay as it is, and `Path` would drop one of its slashes."""
    return file if isinstance(file, str) else str(check_path(file))
