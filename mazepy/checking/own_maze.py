"""Finds the maze that a script's own driver works on, so that it can go on the board."""

import ast
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from mazepy.checking import outline
from mazepy.checking.budget import Spent
from mazepy.checking.candidates import legends_of, role_of
from mazepy.checking.conventions import Convention, Loaded, of_arguments
from mazepy.checking.program import FILENAME, Program
from mazepy.checking.replies import pair_of, plain
from mazepy.maze import Maze

_SECONDS = 2


def own_maze(program: Program, loaded: Loaded) -> Maze | None:
    """Return None if the program has no maze, or no driver that uses one."""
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
        program.run_as_it_stands(_SECONDS)
    finally:
        sys.setprofile(None)
    return values


def _names(arguments: list[ast.expr]) -> list[str]:
    names = []
    for each in arguments:
        inner = [node.id for node in ast.walk(each) if isinstance(node, ast.Name)]
        name = inner[-1] if inner else ""
        names += [f"{name}[0]", f"{name}[1]"] if isinstance(each, ast.Starred) else [name]
    return names
