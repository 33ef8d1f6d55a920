"""Runs a program on one maze, and records it line by line.

`recorder` follows the run, with `containers` and `items` to describe its values. `placing` then
decides which values are cells, and `recording` holds the result and shows it at any step.
"""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any, NamedTuple, cast

from mazepy.checking import outline
from mazepy.checking.answers import Answer, question
from mazepy.checking.budget import Spent
from mazepy.checking.candidates import legends_of, role_of
from mazepy.checking.conventions import Convention, Loaded, of_arguments
from mazepy.checking.program import FILENAME, RUN_SECONDS, Program
from mazepy.checking.replies import pair_of, plain
from mazepy.checking.tracing.recorder import Output, Recorder
from mazepy.checking.tracing.recording import RunLog
from mazepy.checking.walking import Role
from mazepy.maze import Cell, Maze
from mazepy.rooms import AnyMaze

_SECONDS_FOR_A_DRIVER = 2  # to get as far as its first call


class Run(NamedTuple):
    """`trails` has one trail for each walker, A's first.

    A script that was run as it stands has its `own_maze`, as a question. The run is of that maze.
    """

    loaded: Loaded
    answer: Answer
    trails: list[list[Cell]]
    recording: RunLog
    own_maze: str | None = None


def record(
    program: Program,
    maze: AnyMaze,
    role: Role = "alone",
    ticks: int | None = None,
    prefers_its_own: bool = False,
) -> Run:
    """Past the recorder's limits, the program goes on unrecorded and still gives its answer.

    A script with its own maze runs unchanged if that maze is `maze`, if the user
    `prefers_its_own`, or if the script is not understood.
    """
    output, unheard = Output(), Output()
    with _printing_to(unheard):
        found = program.understand()
        own = _own_maze(program, found) if ticks is None else None
    with _printing_to(output):
        loaded = program.load()
    can_be_asked = loaded.convention is not None and not loaded.failure
    if own != maze and can_be_asked and not prefers_its_own:
        own = None
    maze = own or maze
    recorder = Recorder(program, maze, output)
    answer = Answer([], failure=loaded.failure if loaded.convention else None)
    with _printing_to(output):
        if own or loaded.convention is None:
            with recorder.tracing():
                answer = Answer([], failure=program.run_as_it_stands(RUN_SECONDS))
        elif can_be_asked:
            with recorder.tracing():
                answer = program.answer(cast(Maze, maze), ticks, RUN_SECONDS, role)
    if own and can_be_asked and not answer.failure:
        with _printing_to(unheard):
            answer = program.answer(own, None, RUN_SECONDS)
    return Run(loaded, answer, program.trails, recorder.recording(), question(own) if own else None)


@contextmanager
def _printing_to(output: Output) -> Iterator[None]:
    with redirect_stdout(cast(Any, output)), redirect_stderr(cast(Any, output)):
        yield


def _own_maze(program: Program, loaded: Loaded) -> Maze | None:
    """Return the maze that a script's own driver works on, if there is one."""
    convention = loaded.convention
    if convention and (loaded.failure or convention.reads or convention.form == "maze"):
        return None
    tree = ast.parse(program.source)
    if not outline.has_driver(tree):
        return None
    values = {role_of(name): value for name, value in reversed(outline.literals(tree).items())}
    if example := outline.example(tree):
        values["grid"] = example.grid
    if convention and convention.call:
        values |= _arguments_of_first_call(program, convention.call)
    if not outline.is_grid(grid := plain(values.get("grid"))):
        return None
    found = {"grid": grid}
    for end in ("start", "goal"):
        with suppress(LookupError, TypeError, ValueError):
            found[end] = pair_of(values.get(end) or (values[f"{end}[0]"], values[f"{end}[1]"]))
    with suppress(ValueError):  # such as an end that is outside
        return of_arguments(convention or Convention(**legends_of(grid)[0]._asdict()), found)
    return None


def _arguments_of_first_call(program: Program, call: str) -> dict[str, Any]:
    """Run the driver until it makes this call. Return its values by our names for them."""
    expected: dict[str, list[str]] = {}
    with suppress(SyntaxError):
        node = ast.parse(call.strip(), mode="eval").body
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            made_with = getattr(node.func.value, "args", [])
            expected = {"__init__": ["self", *_names(made_with)]} if made_with else {}
            expected[node.func.attr] = ["self", *_names(node.args)]
        elif isinstance(node, ast.Call):
            expected[ast.unparse(node.func)] = _names(node.args)
    values: dict[str, Any] = {}

    def watch(frame: FrameType, event: str, _: Any) -> None:
        code = frame.f_code
        if event == "call" and code.co_filename == FILENAME and code.co_name in expected:
            given = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
            values.update(zip(expected[code.co_name], given, strict=False))
            if code.co_name != "__init__":
                raise Spent

    sys.setprofile(watch)
    try:
        program.run_as_it_stands(_SECONDS_FOR_A_DRIVER)
    finally:
        sys.setprofile(None)
    return values


def _names(arguments: list[ast.expr]) -> list[str]:
    names = []
    for each in arguments:
        inner = outline.nodes(each, ast.Name)
        name = inner[-1].id if inner else ""
        names += [f"{name}[0]", f"{name}[1]"] if isinstance(each, ast.Starred) else [name]
    return names
