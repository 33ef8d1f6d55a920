"""One recorded run of a program on one maze."""

from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple, cast

from mazepy.checking.answers import Answer, Kind
from mazepy.checking.program import RUN_SECONDS, Program
from mazepy.checking.tracing.recorder import Output, Recorder
from mazepy.checking.tracing.recording import Recording
from mazepy.checking.walking import Role
from mazepy.maze import Cell, Maze


class Run(NamedTuple):
    """`trails` has one trail for each walker, A's first."""

    kind: Kind
    answer: Answer
    trails: list[list[Cell]]
    recording: Recording


def record(program: Program, maze: Maze, role: Role = "alone", ticks: int | None = None) -> Run:
    """Past the recorder's limits, the program goes on unrecorded and still gives its answer."""
    output = Output()
    recorder = Recorder(program, maze, output)
    with redirect_stdout(cast(Any, output)), redirect_stderr(cast(Any, output)):
        kind, failure = program.load()
        if failure:
            answer = Answer([], failure=failure)
        else:
            with recorder.tracing():
                answer = program.answer(maze, ticks, RUN_SECONDS, role)
    return Run(kind, answer, program.trails, recorder.recording())
