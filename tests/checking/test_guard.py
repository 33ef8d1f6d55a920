"""Under a task, our own solvers and forbidden modules earn nothing, however they are reached."""

import heapq
import sys

import pytest

import mazepy
from mazepy.checking.conventions import Brief
from mazepy.checking.listings import listing
from mazepy.checking.program import Program
from mazepy.checking.tasks import TASKS, Task

MAZE = mazepy.loads("S.#\n#..\n#.G")
BFS = listing("bfs")


def outcome(source, task=TASKS["standard"], forbidden=()):
    """Return the words of the failure, or else the number of cells in the route."""
    program = Program(source, Brief(task), forbidden=forbidden)
    failure = program.load().failure or (answer := program.ask(MAZE)).failure
    return failure.detail if failure else len(answer.path)


def solver(route):
    return (
        f"import gc, importlib, pkgutil, sys\ndef solve(maze):\n    maze.rows\n    return {route}"
    )


@pytest.mark.parametrize(
    "source",
    [
        "from mazepy import solve as ours\ndef solve(maze): return ours(maze).path",
        solver("__import__('mazepy').solve(maze).path"),
        solver("importlib.import_module('maze' + 'py.search').solve(maze).path"),
        solver("pkgutil.resolve_name('mazepy:solve')(maze).path"),
        solver(
            "sys.modules[type(maze).__module__[:6]].solve_many(maze, [((0, 0), (2, 2))])[0].path"
        ),
        solver(
            "type(maze).cost.__globals__['__builtins__']['__import__']('mazepy').solve(maze).path"
        ),
        solver("sys.modules['mazepy.checking.tasks'].solve(maze).path"),
        solver(
            "[f for f in gc.get_referrers(vars(sys.modules['mazepy.search.solving'])) "
            "if type(f) is type(solve) and f.__name__ == 'solve'][0](maze).path"
        ),
        "from mazepy.checking.listings import listing\nexec(listing('bfs'))",
        "import mazepy\ndef bfs(grid, start, goal):\n"
        "    return mazepy.solve(mazepy.Maze.from_array(grid, start=start, goal=goal)).path",
        "import mazepy\n"
        "def solve(maze):\n    try: return mazepy.solve(maze).path\n"
        "    except BaseException: return [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]",
    ],
)
def test_our_solvers_work_only_where_no_task_is_named(source):
    assert outcome(source) == "RuntimeError: mazepy’s own solvers earn nothing in a task"
    assert outcome(source, Task()) == 5


def test_a_solver_cannot_be_imported_afresh(monkeypatch):
    monkeypatch.delitem(sys.modules, "mazepy.search.solvers")
    assert "earn nothing" in outcome(f"import mazepy.search.solvers\n{BFS}")


@pytest.mark.parametrize(
    "line",
    [
        "import heapq",
        "from _heapq import heappush",
        "import sys; sys.modules['heap' + 'q'].heappush",
        "import importlib; importlib.import_module('heapq')",
        "import importlib; importlib.import_module('not_installed.core')",
        "exec('import heapq', {})",
        "try:\n    import not_installed\nexcept ImportError:\n    pass",
    ],
)
def test_a_forbidden_module_is_refused(line):
    said = outcome(f"{line}\n{BFS}", forbidden=["heapq", "not_installed"])
    assert said.startswith("ImportError: the task forbids ")
    assert type(heapq) is type(sys)


def test_a_judge_does_not_supply_a_forbidden_name():
    source = "def search(grid, start, goal):\n    heappush([], 1)\n    deque()\n    return [start]"
    stated = {"call": "search(grid, start, goal)", "answer": "cells"}
    for forbidden, is_missing in (([], False), (["heapq"], True), (["collections"], True)):
        program = Program(source, Brief(TASKS["standard"], stated), forbidden=forbidden)
        program.load()
        assert bool(program.ask(MAZE).failure) == is_missing


def test_honest_uses_are_left_alone():
    honest = "from mazepy import Maze, generate, loads, solve as ours\nimport queue\n"
    honest += "queue.PriorityQueue().put(1); generate(5, 5, seed=1); loads('S.G')\n"
    solve = mazepy.solve
    assert outcome(honest + BFS, forbidden=["heapq"]) == 5
    assert mazepy.solve is solve
