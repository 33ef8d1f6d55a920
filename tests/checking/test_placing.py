"""However a program writes its cells, the board shows the same search, and a race counts it."""

import json
import random
from collections import deque
from pathlib import Path
from textwrap import indent

import pytest

from mazepy import Maze, generate, solve
from mazepy.checking.listings import listing
from mazepy.checking.program import FILENAME, Program
from mazepy.checking.racing import race
from mazepy.checking.tracing import record
from mazepy.checking.tracing.recorder import Output, Recorder
from mazepy.checking.tracing.recording import RunInspector, RunLog
from mazepy.checking.untrusted import parse
from tests.helpers import drawn

# One breadth-first search. Each form says how an entry is written, and how it is read back.
SEARCH = """\
from collections import deque, namedtuple
Point = namedtuple("Point", "y x")
class Node:
    def __init__(self, cost, position, parent=None):
        self.cost, self.position, self.parent = cost, position, parent
class Fields:
    __slots__ = "x", "y", "cost"
    def __init__(self, x, y, cost):
        self.x, self.y, self.cost = x, y, cost
MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
W = len(grid[0])
nr, nc = start
cost, entry, path = 0, None, []
queue = deque([{write}])
grid[nr][nc] = 2
while queue:
    entry = queue.popleft()
    {read}
    cost += 1
    for dr, dc in MOVES:
        nr = r + dr
        nc = c + dc
        if 0 <= nr < len(grid) and 0 <= nc < W and grid[nr][nc] == 0:
            grid[nr][nc] = 2
            queue.append({write})
"""
FORMS = {
    "pair": ("(nr, nc)", "r, c = entry"),
    "list": ("[nr, nc]", "r, c = entry"),
    "(x, y)": ("(nc, nr)", "c, r = entry"),
    "one-based": ("(nr + 1, nc + 1)", "r, c = entry[0] - 1, entry[1] - 1"),
    "distance last": ("(nr, nc, cost)", "r, c, cost = entry"),
    "cost first": ("(cost, nr, nc)", "cost, r, c = entry"),
    "moves": ("((nr, nc), 'R' * cost)", "(r, c), moves = entry"),
    "whole path": ("path + [(nr, nc)]", "path = entry; r, c = path[-1]"),
    "flat": ("nr * W + nc", "r, c = divmod(entry, W)"),
    "padded flat": ("(nr + 1) * (W + 2) + nc + 1", "r, c = divmod(entry - W - 3, W + 2)"),
    "named tuple": ("Point(nr, nc)", "r, c = entry"),
    "dict": ("dict(cost=cost, r=nr, c=nc)", "r, c = entry['r'], entry['c']"),
    "node": ("Node(cost, (nr, nc), entry)", "r, c = entry.position"),
    "two fields": ("Fields(nc, nr, cost)", "r, c = entry.y, entry.x"),
    "counted node": ("(cost, 0, Node(cost, [nr, nc]))", "r, c = entry[2].position"),
}


def scattered(seed, walls=0.2, start=(2, 1)):
    chance = random.Random(seed)
    while True:
        cells = bytes(chance.random() > walls for _ in range(7 * 9))
        if solve(maze := Maze(7, 9, cells, start, (5, 8))).path:
            return maze


def played(source, maze):
    """Run a script that is given `grid`, with 1 as wall, and `start`."""
    grid = [[int(not maze.is_open((r, c))) for c in range(maze.cols)] for r in range(maze.rows)]
    names = {"__name__": "__main__", "grid": grid, "start": maze.start}
    recorder = Recorder(Program(source), maze, Output())
    with recorder.tracing():
        exec(compile(source, FILENAME, "exec"), names)
    return RunInspector(parse(RunLog, json.dumps(recorder.recording())), maze)


def shown(playback, step):
    return {each.name: each for each in playback.variables(step)}


def turns(maze):
    """Yield the current cell, the frontier and the cells seen, as each cell leaves the queue."""
    queue, seen = deque([maze.start]), [maze.start]
    while queue:
        cell = queue.popleft()
        yield [cell], list(queue), list(seen)
        fresh = [each for each in maze.neighbors(cell) if each not in seen]
        queue += fresh
        seen += fresh


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("maze", [scattered(1), scattered(2, 0, (0, 0))], ids=["walls", "open"])
@pytest.mark.heavy
def test_each_form_of_cell_draws_the_same_search(form, maze):
    write, read = FORMS[form]
    source = SEARCH.format(write=write, read=read)
    playback, line = played(source, maze), source.split("\n").index("    cost += 1") + 1
    steps = [step for step in range(playback.length) if playback.line(step) == line]
    for step, (current, frontier, seen) in zip(steps, turns(maze), strict=True):
        cells = {
            name: [divmod(mark.cell, maze.cols) for mark in variable.marks]
            for name, variable in shown(playback, step).items()
            if variable.style
        }
        assert [cells.pop(name)[-1:] for name in ("entry", "r, c", "c, r") if name in cells] in (
            [current],
            [current] * 2,
        )
        assert (cells.pop("queue", []), cells.pop("grid")) == (frontier, seen)
        assert cells.keys() <= {"nr, nc", "nc, nr", "path"}


def test_two_variables_are_never_drawn_with_one_of_them_out_of_date():
    maze = scattered(1)
    playback = played(SEARCH.format(write="(nr, nc)", read="r, c = entry"), maze)
    moves = set()
    for step in range(playback.length):
        now = shown(playback, step)
        if {"r, c", "nr, nc"} <= now.keys():
            (r, c), (nr, nc) = (eval(now[name].items[0].text) for name in ("r, c", "nr, nc"))
            if playback.line(step) in (22, 23):  # before and after nc catches up with nr
                assert (nr, nc) == tuple(int(now[name].items[0].text) for name in ("nr", "nc"))
            if playback.line(step) == 23:
                moves.add((nr - r, nc - c))
            assert playback.line(step) != 22 or shown(playback, step - 1)["nr"] == now["nr"]
    assert moves == {(-1, 0), (0, -1), (0, 1), (1, 0)}


def test_the_grid_and_copies_of_it_are_not_drawn():
    source = """\
copy = [[0] * len(grid[0]) for _ in grid]
floor, kinds = set(), {}
for r in range(len(grid)):
    for c in range(len(grid[0])):
        copy[r][c] = grid[r][c]
        kinds[r, c] = "#" if grid[r][c] else "."
        if not grid[r][c]:
            floor.add((r, c))
text = ["".join(map(str, row)) for row in grid]
text[3] = text[3][:4] + "*" + text[3][5:]
"""
    playback = played(source, scattered(1))
    end = shown(playback, playback.length)
    assert {name: len(each.marks) for name, each in end.items() if each.style} == {
        "start": 1,
        "text": 1,
    }
    assert end["text"].marks[0].cell == 3 * 9 + 4
    assert len(end["copy"].items) == 7


def test_an_object_shows_its_fields_as_they_are_now():
    source = "class N: pass\nn = N()\nn.at, n.g = (1, 2), 5\nall = [(0, n)]\ndel n\nall[0][1].g = 4"
    playback = played(source, scattered(1))
    assert shown(playback, 3)["n"].items[0].text == "N(at=(1, 2), g=5)"
    assert "n.g" not in shown(playback, 3)
    assert shown(playback, playback.length)["all"].items[0].text == "(0, N(at=(1, 2), g=4))"


def test_a_callers_variable_is_not_the_new_calls():
    source = "def go(n):\n  half = n / 2\n  if n: go(n - 1)\ndef main():\n  x = 1\n  go(1)\nmain()"
    playback = played(source, scattered(1))
    step = next(step for step in range(playback.length) if len(playback.stack(step)) == 4)
    assert [frame.function for frame in playback.stack(step)] == ["go", "go", "main", "<module>"]
    assert [(each.name, each.caller) for each in playback.variables(step)[:2]] == [
        ("n", ""),
        ("x", "main"),
    ]


def test_the_distance_to_the_goal_is_not_a_cell():
    maze = scattered(2, 0, (0, 0))
    read = "r, c = entry; down, across = 5 - r, 8 - c"
    playback = played(SEARCH.format(write="(nr, nc)", read=read), maze)
    names = {name for step in range(playback.length) for name in shown(playback, step)}
    assert {name for name in names if "," in name} == {"r, c", "nr, nc"}


@pytest.mark.parametrize(
    ("name", "current", "frontier", "visited"),
    [
        ("2178", "x, y", "q", "dist"),
        ("enemy_ai", "x, y", "frontier", "previous"),
        ("labyrinth", "p", "q", "cells"),
        ("maze", "i, j", "frontier", "parent"),
    ],
)
def test_a_program_as_people_write_it_is_drawn_and_raced(name, current, frontier, visited):
    maze = drawn("S...#.. .#.#... .....#. #.#.... ....##G")
    program = Program((Path(__file__).parent / "samples" / f"{name}.py.txt").read_text("utf-8"))
    playback = RunInspector(record(program, maze).recording, maze)
    seen = {name: set() for name in (current, frontier, visited)}
    for step in range(playback.length // 3, playback.length):
        for each in playback.variables(step):
            seen.get(each.name, set()).update(divmod(mark.cell, 7) for mark in each.marks)
    assert {(3, 4), (3, 5)} <= seen[current] & seen[frontier] & seen[visited]
    assert all(map(maze.is_open, seen[frontier] | seen[visited]))
    result = race(program, maze)
    assert (result.visits[0], result.is_sure) == (0, True)
    # Only enemy_ai stops as soon as it sees the goal. The rest explore all the floor.
    assert result.explored == (23 if name == "enemy_ai" else maze.cells.count(1))


@pytest.mark.parametrize("size", [(5, None, "round"), (5, 6, "hex"), (5, 8, "triangle")], ids=str)
def test_a_search_over_rooms_is_drawn(size):
    rows, cols, tiling = size
    maze = generate(rows, cols, tiling=tiling, seed=1)
    playback = RunInspector(record(Program(listing("bfs")), maze).recording, maze)
    now = shown(playback, playback.length // 2)
    styles = {name: now[name].style for name in ("cell", "came_from")}
    assert (styles, "maze" in now) == ({"cell": "marker", "came_from": "arrows"}, False)
    for mark in now["came_from"].marks[1:]:
        assert divmod(mark.target, maze.cols) in maze.neighbors(divmod(mark.cell, maze.cols))


PREPARATIONS = {
    "copy": "grid = [list(maze.cells[r * maze.cols :][: maze.cols]) for r in range(maze.rows)]",
    "graph": """\
graph = {}
for row in range(maze.rows):
    for col in range(maze.cols):
        if maze.is_open((row, col)):
            graph[row, col] = []
            for near in maze.neighbors((row, col)):
                graph[row, col].append(near)""",
    "look for the goal": """\
for cell in [(r, c) for r in range(maze.rows) for c in range(maze.cols)]:
    if cell == maze.goal:
        break""",
}


@pytest.mark.parametrize("name", ["bfs", "astar"])
@pytest.mark.parametrize("preparation", PREPARATIONS)
@pytest.mark.parametrize("start", [(0, 0), (2, 1)])
def test_reading_the_whole_grid_first_changes_no_count(name, preparation, start):
    maze = scattered(3, 0.1, start)
    head, body = listing(name).split('"""\n', 1)
    source = f'{head}"""\n{indent(PREPARATIONS[preparation], "    ")}\n{body}'
    if preparation == "graph":
        source = source.replace("in maze.neighbors(cell)", "in graph[cell]")
    result = race(Program(source), maze)
    assert (result.explored, result.is_sure) == (solve(maze, name).explored, True)


def test_a_search_whose_cells_are_not_found_earns_no_count():
    source = """\
def solve(maze):
    queue, parent = [str(maze.start)], {str(maze.start): None}
    for name in queue:
        for near in map(str, maze.neighbors(eval(name))):
            if near not in parent:
                parent[near] = name
                queue.append(near)
    route = [maze.goal]
    while route[-1] != maze.start:
        route.append(eval(parent[str(route[-1])]))
    return route[::-1]
"""
    result = race(Program(source), scattered(1))
    assert result.answer.path
    assert not result.is_sure
