"""What a Python program's text tells without being run: its functions, its driver, its own maze.

The driver is the code at the top level that sets up an example and calls the functions.
"""

import ast
import os
import re
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mazepy.checking.answers import KINDS, Kind
from mazepy.checking.conventions import rows_of

Node = TypeVar("Node", bound=ast.AST)
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

_NATIVE_PARAMETERS = {"meets": 1, "solve": 1, "walk": 2}
_MAZE_ATTRIBUTES = {"start", "goal", "neighbors", "is_open", "cost", "rows", "cols", "cells"}
_SOLVER_NAME = re.compile(
    r"solve|search|path|route|bfs|dfs|star|dijk|short|find|escape|dist|step|reach|meet|maze", re.I
)
_PLAIN_NAME = re.compile(r"solve|bfs|a_?star|dijk|short", re.I)
_OTHER_NAME = re.compile(
    r"_*(print|draw|show|plot|display|gener|is_?valid|is_?safe|read|test)", re.I
)
_INEXACT_NAME = re.compile(r"dfs|depth|greedy|random", re.I)
_LEAST_SIDE = 2  # of a literal that may be a maze
_LONGEST_MOVE = 3  # numbers, as in (down, across, cost)
_MOST_SYMBOLS = 8  # that a maze is drawn with


class EntryPoint(NamedTuple):
    """A function or a method, with the parameters that have no default."""

    name: str
    parameters: list[str]
    optional: list[str]
    owner: str = ""  # its class
    owner_parameters: list[str] = []  # noqa: RUF012 (it is never changed)
    is_helper: bool = False  # whether another function, which takes arguments, calls it
    takes_owner: bool = False  # whether it is a function whose first argument is such an object


class OwnGrid(NamedTuple):
    """A maze in the source, with the variable that it is assigned to, if any."""

    grid: Any
    name: str


def nodes(tree: ast.AST, kind: type[Node]) -> list[Node]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def imported_names(tree: ast.AST) -> set[str]:
    return {alias.asname or alias.name for alias in nodes(tree, ast.alias)}


def global_names(tree: ast.AST) -> set[str]:
    return {name for node in nodes(tree, ast.Global) for name in node.names}


def native_kinds(tree: ast.Module) -> list[Kind]:
    """Return the kinds whose function the program defines, with a fitting number of parameters."""
    fits = {
        node.name: len(_parameters(node)[0]) <= _NATIVE_PARAMETERS[node.name] <= len(node.args.args)
        or bool(node.args.vararg)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name in KINDS
    }
    assigned = {
        name for node in tree.body if not isinstance(node, Definition) for name in bound(node)
    }
    imported = imported_names(tree)
    own = [kind for kind in KINDS if fits.get(kind) or kind in assigned - imported]
    return own or [kind for kind in KINDS if kind in imported]


def asks_a_maze(tree: ast.Module) -> bool:
    """Tell whether the program asks one of its parameters for what our `Maze` has."""
    parameters = {node.arg for node in nodes(tree, ast.arg)} - {"self"}
    return not _MAZE_ATTRIBUTES.isdisjoint(_asked_of(parameters, tree))


def _asked_of(names: Collection[str], tree: ast.AST) -> set[str]:
    return {node.attr for node in nodes(tree, ast.Attribute) if ast.unparse(node.value) in names}


def helpers_source(tree: ast.Module) -> str:
    """Return the text of the single-file modules that it imports."""
    names = {node.module for node in nodes(tree, ast.ImportFrom)}
    names |= {node.name for node in nodes(tree, ast.alias)}
    own = sorted(name for name in names if name and name not in sys.stdlib_module_names)
    files = (Path(folder, f"{name}.py") for name in own for folder in sys.path)
    return "\n".join(
        file.read_text("utf-8", "replace") for file in files if os.access(file, os.R_OK)
    )


def entries(tree: ast.Module) -> list[EntryPoint]:
    """Return what might be the solver. An outer function comes before its helpers."""
    found: list[tuple[EntryPoint, ast.FunctionDef]] = []
    for node in top_level(tree):
        if isinstance(node, ast.FunctionDef):
            found.append((_as_entry(node, tree), node))
        elif isinstance(node, ast.ClassDef):
            found += [
                (EntryPoint(each.name, *_parameters(each, True), node.name, fields(node)), each)
                for each in _methods(node).values()
                if not each.name.startswith("__")
            ]
    callers = [
        (entry.name, _mentioned(node))
        for entry, node in found
        if (entry.parameters or entry.owner) and entry.name != "main" and not _is_other(entry)
    ]
    last_first = [
        entry._replace(
            is_helper=any(entry.name in used for name, used in callers if name != entry.name)
        )
        for entry, _ in reversed(found)
    ]
    return sorted(last_first, key=_unlikeliness)


def _as_entry(function: ast.FunctionDef, tree: ast.Module) -> EntryPoint:
    """If it calls a method of one of the classes on its first argument, that is such an object."""
    entry = EntryPoint(function.name, *_parameters(function))
    asked = _asked_of(entry.parameters[:1], function)
    for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        if asked & _methods(owner).keys():
            return entry._replace(
                parameters=entry.parameters[1:],
                owner=owner.name,
                owner_parameters=fields(owner),
                takes_owner=True,
            )
    return entry


def _unlikeliness(entry: EntryPoint) -> tuple[bool, ...]:
    likely, inexact, plain = (
        bool(pattern.search(entry.name)) for pattern in (_SOLVER_NAME, _INEXACT_NAME, _PLAIN_NAME)
    )
    return _is_other(entry), entry.is_helper, not likely, inexact, not plain


def _is_other(entry: EntryPoint) -> bool:
    return bool(_OTHER_NAME.match(entry.name))


def fields(owner: ast.ClassDef) -> list[str]:
    """Return what a class must be given to make an object."""
    if init := _methods(owner).get("__init__"):
        required, optional = _parameters(init, True)
        return required or (["x", "y"] if optional[:2] == ["x", "y"] else [])
    declared = [node for node in owner.body if isinstance(node, ast.AnnAssign) and not node.value]
    return [ast.unparse(node.target) for node in declared]


def _methods(owner: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in owner.body if isinstance(node, ast.FunctionDef)}


def fields_read(tree: ast.Module) -> set[str]:
    attributes = nodes(tree, ast.Attribute)
    return {f"self.{node.attr}" for node in attributes if isinstance(node.ctx, ast.Load)}


def point_classes(tree: ast.Module) -> list[str]:
    """Return the classes that are made from two numbers, as a cell may have to be."""
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    names = [node.name for node in classes if len(fields(node)) == 2]
    tuples = [node for node in tree.body if isinstance(node, ast.Assign)]
    return names + [
        ast.unparse(node.targets[0]) for node in tuples if "namedtuple" in _mentioned(node)
    ]


def top_level(tree: ast.Module) -> list[ast.stmt]:
    """Return the module's statements, with those under `if __name__ == "__main__":`."""
    return [
        each
        for node in tree.body
        for each in (node.body if _is_main_guard(node) else [node])  # type: ignore[attr-defined]
    ]


def without_driver(tree: ast.Module, given: set[str]) -> tuple[list[ast.stmt], set[str]]:
    """Return the statements that the functions need, and the global names that those use.

    The names that are `given` get their values from us, so they need no statement.
    """
    statements = top_level(tree)
    own = {node.name for node in statements if isinstance(node, Definition)}
    needed = {name for node in statements if isinstance(node, Definition) for name in _free(node)}
    kept = []
    for node in reversed(statements):
        is_setting = (  # such as sys.setrecursionlimit(...)
            isinstance(node, ast.Expr) and ast.unparse(node).startswith(("sys.set", "sys.path"))
        )
        is_wanted = bool((_changed(node) & needed) - given - own)
        if isinstance(node, Definition | ast.Import | ast.ImportFrom) or is_setting or is_wanted:
            kept.append(node)
            needed |= _free(node)
    return kept[::-1], needed


def literals(tree: ast.Module) -> dict[str, Any]:
    """Return the first literal value that the driver gives to each variable."""
    found: dict[str, Any] = {}
    for node in driver_assignments(tree):
        with suppress(ValueError, TypeError, SyntaxError):
            value = ast.literal_eval(node.value)
            for target in node.targets:
                is_several = isinstance(target, ast.Tuple)
                names = target.elts if isinstance(target, ast.Tuple) else [target]
                for name, each in zip(names, value if is_several else [value], strict=True):
                    found.setdefault(ast.unparse(name), each)
    return found


def driver_assignments(tree: ast.Module) -> list[ast.Assign]:
    """Return those at the top level, in `main`, and in an `__init__` that is given nothing."""
    statements = top_level(tree)
    for node in top_level(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "main":
            statements += node.body
        elif isinstance(node, ast.ClassDef) and not fields(node):
            statements += getattr(_methods(node).get("__init__"), "body", [])
    return [node for node in statements if isinstance(node, ast.Assign)]


def example(tree: ast.Module) -> OwnGrid | None:
    """Return the first literal that looks like a maze, and is assigned or passed to a call."""
    named = [
        (value, ast.unparse(node.targets[0]))
        for node in nodes(tree, ast.Assign)
        for value in ast.walk(node.value)
    ]
    passed = [(value, "") for call in nodes(tree, ast.Call) for value in call.args]
    for node, name in named + passed:
        if isinstance(node, ast.List | ast.Tuple | ast.Constant):
            with suppress(ValueError, TypeError, SyntaxError):
                if is_grid(grid := ast.literal_eval(node)):
                    return OwnGrid(grid, name)
    return None


def is_grid(value: Any) -> bool:
    """Tell a maze from a table of moves, a blank table and other text."""
    rows = rows_of(value)
    if not isinstance(rows, list | tuple) or len(rows) < _LEAST_SIDE:
        return False
    if not all(isinstance(row, list | tuple | str) and len(row) == len(rows[0]) for row in rows):
        return False
    symbols = [each for row in rows for each in row]
    if not all(isinstance(each, int | float) or len(str(each)) == 1 for each in symbols):
        return False
    is_moves = len(rows[0]) <= _LONGEST_MOVE and -1 in symbols and 1 in symbols
    return len(rows[0]) > _LEAST_SIDE and 1 < len(set(symbols)) <= _MOST_SYMBOLS and not is_moves


def bound(node: ast.AST) -> set[str]:
    names = {each.id for each in nodes(node, ast.Name) if not isinstance(each.ctx, ast.Load)}
    return names | {name.partition(".")[0] for name in imported_names(node)}


def _changed(node: ast.stmt) -> set[str]:
    """Return the names that a statement binds, stores into, or calls a method of."""
    holders: list[ast.expr] = []
    for each in ast.walk(node):
        if isinstance(each, ast.Subscript | ast.Attribute) and isinstance(each.ctx, ast.Store):
            holders.append(each)
        elif isinstance(each, ast.Expr) and isinstance(each.value, ast.Call):
            method = each.value.func
            if isinstance(method, ast.Attribute) and method.attr in ("append", "add", "extend"):
                holders.append(method)
    return bound(node) | {re.split(r"\W", ast.unparse(each))[0] for each in holders}


def _free(node: ast.AST) -> set[str]:
    """Return the names that a statement takes from the module."""
    if isinstance(node, ast.ClassDef):
        parts: Iterable[ast.AST] = [*node.body, *node.bases, *node.decorator_list]
        return {name for each in parts for name in _free(each)}
    used = _names(node)
    parameters = {each.arg for each in nodes(node, ast.arg)}
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return used - parameters  # of a lambda
    return (used - bound(node) - parameters) | global_names(node) | _names(node.args)


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in nodes(node, ast.Name)}


def _mentioned(node: ast.AST) -> set[str]:
    return _names(node) | {each.attr for each in nodes(node, ast.Attribute)}


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in _mentioned(node.test)


def _parameters(node: ast.FunctionDef, is_method: bool = False) -> tuple[list[str], list[str]]:
    """Return those that are required, and those that have a default."""
    names = [each.arg for each in node.args.posonlyargs + node.args.args]
    required = len(names) - len(node.args.defaults)
    has_self = is_method and "staticmethod" not in map(ast.unparse, node.decorator_list)
    return names[has_self:required], names[required:]


def drop_assignments(tree: ast.Module, names: set[str]) -> None:
    """Take out the driver's first assignment to each of these, whose values come from outside.

    A field such as `self.maze` takes its value from a global variable called "self.maze".
    """
    waiting = set(names)
    for node in driver_assignments(tree):
        targets = {name for each in node.targets for name in bound(each)}
        if not targets and (field := ast.unparse(node.targets[0])) in waiting:
            node.value = ast.copy_location(ast.Name(field, ast.Load()), node.value)
        elif targets and targets <= waiting:
            waiting -= targets
            node.targets, node.value = [ast.Name("__unused__", ast.Store())], ast.Constant(None)


@lru_cache(maxsize=4)
def lines_that_raise(source: str) -> set[int]:
    return {node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Raise)}


def has_driver(tree: ast.Module) -> bool:
    """Tell whether running the file does more than define things."""
    own = {node.name for node in tree.body if isinstance(node, Definition)} | {"print"}
    return any(
        _mentioned(node) & own for node in top_level(tree) if not isinstance(node, Definition)
    )
