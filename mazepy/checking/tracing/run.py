"""One recorded run of a program on one maze."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple, cast

from mazepy.checking.answers import Answer, question
from mazepy.checking.conventions import Loaded
from mazepy.checking.own_maze import own_maze
from mazepy.checking.program import RUN_SECONDS, Program
from mazepy.checking.tracing.recorder import Output, Recorder
from mazepy.checking.tracing.recording import Recording
from mazepy.checking.walking import Role
from mazepy.maze import Cell, Maze


class Run(NamedTuple):
    """`trails` has one trail for each walker, A's first.

    A script that was run as it stands has its `own_maze`, as a question. The run is of that maze.
    """

    loaded: Loaded
    answer: Answer
    trails: list[list[Cell]]
    recording: Recording
    own_maze: str | None = None


def record(
    program: Program,
    maze: Maze,
    role: Role = "alone",
    ticks: int | None = None,
    prefers_its_own: bool = False,
) -> Run:
    """Past the recorder's limits, the program goes on unrecorded and still gives its answer.

    A script with a maze and a driver runs as it stands if that is the `maze`, if it
    `prefers_its_own`, or if it is not understood.
    """
    output, unheard = Output(), Output()
    with _printing_to(unheard):
        program.load()  # the first time, this tries the program on other mazes
    with _printing_to(output):
        loaded = program.load()
    can_be_asked = loaded.convention is not None and not loaded.failure
    with _printing_to(unheard):
        own = own_maze(program, loaded) if ticks is None else None
    is_its_own = own is not None and (own == maze or prefers_its_own or not can_be_asked)
    maze = own if own and is_its_own else maze
    recorder = Recorder(program, maze, output)
    answer = Answer([], failure=loaded.failure if loaded.convention else None)
    with _printing_to(output):
        if is_its_own or loaded.convention is None:
            with recorder.tracing():
                answer = Answer([], failure=program.run_as_it_stands(RUN_SECONDS))
        elif can_be_asked:
            with recorder.tracing():
                answer = program.answer(maze, ticks, RUN_SECONDS, role)
    if is_its_own and can_be_asked and not answer.failure:
        with _printing_to(unheard):
            answer = program.answer(maze, None, RUN_SECONDS)
    return Run(
        loaded, answer, program.trails, recorder.recording(), question(maze) if is_its_own else None
    )


@contextmanager
def _printing_to(output: Output) -> Iterator[None]:
    with redirect_stdout(cast(Any, output)), redirect_stderr(cast(Any, output)):
        yield
