"""A recording, played in any order, shows what a slow and obvious tracer saw."""

import json
import random
import sys
from collections import deque

import numpy  # noqa: F401 (now, so that no recording spends its time on it)
import pytest

from mazepy import MazeError, generate, meet, solve
from mazepy.checking.listings import listing
from mazepy.checking.program import Program
from mazepy.checking.tracing import Run, record, recorder
from mazepy.checking.tracing.items import Items
from mazepy.checking.tracing.recording import RunInspector
from mazepy.checking.untrusted import parse
from tests.checking.programs import BY_HAND, EXPLORER
from tests.helpers import drawn

MAZE = drawn("S..# .#.. ...G")
ALIASES = """\
from collections import defaultdict
total = 0
log = []

def solve(maze):
    global total
    grid = [[None] * maze.cols for _ in range(maze.rows)]
    row = grid[1]
    row[2] = 7
    grid[1][0] = 3
    cost = {(0, 0): 1}
    both = {"cost": cost}
    both["cost"][0, 0] = 2
    cost[0, 0] = 3
    push = log.append
    push((1, 2))
    counts = defaultdict(int)
    x = counts[2, 2]
    seen = {(0, 0), (0, 1)}
    seen ^= {(0, 1), (0, 2)}
    bump(cost)
    total = 5
    paths = [((0, 0), [(0, 0)])]
    paths[0][1].append((0, 1))
    del x
    return None

def bump(table):
    table[0, 0] += 1
"""


def played(source, maze=MAZE, **options):
    run = parse(Run, json.dumps(record(Program(source), maze, **options)))
    return run, RunInspector(run.recording, maze)


def slow_trace(source, maze):
    """Return the line and the texts of all the local variables, at every statement."""
    items, steps, names = Items(), [], {}

    def texts(name, value):
        if isinstance(value, dict):
            numbers = [items.of_entry(*pair) for pair in value.items()]
        elif name == "grid":
            numbers = map(items.of_row, value)
        elif isinstance(value, list | set | deque):
            numbers = map(items.of_value, sorted(value) if name == "heap" else value)
        else:
            numbers = [items.of_value(value)]
        found = [items.table[number].text for number in numbers]
        return sorted(found) if isinstance(value, set) else found

    def trace(frame, event, _):
        if frame.f_code.co_filename != "<oracle>" or frame.f_code.co_name.startswith("<"):
            return None
        if event == "line" and (not steps or steps[-1][:2] != (frame, frame.f_lineno)):
            variables = {name: names[name] for name in ("total", "log") if name in names}
            variables |= frame.f_locals
            shown = {
                name: texts(name, value)
                for name, value in variables.items()
                if name != "maze" and not callable(value)
            }
            steps.append((frame, frame.f_lineno, shown))
        return trace

    exec(compile(source, "<oracle>", "exec"), names)
    earlier = sys.gettrace()
    sys.settrace(trace)
    names["solve"](maze)
    sys.settrace(earlier)
    return [step[1:] for step in steps]


@pytest.mark.parametrize(
    "source",
    [*map(listing, ["bfs", "dfs", "astar", "brute-force", "wall-follower"]), BY_HAND, ALIASES],
    ids=["bfs", "dfs", "astar", "brute-force", "wall-follower", "by hand", "aliases"],
)
def test_every_step_in_any_order(source):
    expected, (_, playback) = slow_trace(source, MAZE), played(source)
    assert playback.length == len(expected) + 1 > 20
    for step in random.Random(1).sample(range(len(expected)), len(expected)):
        line, variables = expected[step]
        shown = {
            each.name: (sorted if each.shape == "set" else list)(item.text for item in each.items)
            for each in playback.variables(step)
        }
        assert playback.line(step) == line
        assert {name: shown.get(name) for name in variables} == variables


def styles(body):
    lines = "".join(f"    {line}\n" for line in body.split("; "))
    _, playback = played(f"import heapq, queue\nclass Box: pass\ndef solve(maze):\n{lines}")
    return {each.name: each for each in playback.variables(playback.length)}


@pytest.mark.parametrize(
    ("body", "style", "cells"),
    [
        ("x = (1, 2)", "marker", [6]),
        ("x = (2.5, (1, 2))", "marker", [6]),
        ("x = (9, 9)", None, []),
        ("x = [[0, 1], [2, 3]]", "shade", [1, 11]),
        ("x = ((0, 0), (0, 1), (0, 2))", "shade", [0, 1, 2]),
        ("x = {(2, 0)}; x.add((0, 0)); x.add((1, 0))", "shade", [8, 0, 4]),
        ("x = [(1, (0, 1)), (9, (0, 2))]; heapq.heappush(x, (5, (0, 0)))", "shade", [1, 0, 2]),
        ("x = queue.Queue(); x.put((1, 0)); x.put((0, 0))", "shade", [4, 0]),
        ("x = [(0, 1), (1, 0), (0, -1), (-1, 0)]", None, []),
        ("x = {(0, 2): 2.5, (1, 2): float('inf')}", "numbers", [2]),
        ("x = {(0, 0): None, (0, 1): (0, 0)}", "arrows", [0, 1]),
        ("x = [[False] * 4 for _ in range(3)]; x[2][1] = True", "shade", [9]),
        ("x = [[None] * 4 for _ in range(3)]; x[1][0] = 4; x[0][0] = 3", "numbers", [4, 0]),
        ("x = [[0] * 3 for _ in range(4)]", None, []),
        ("import numpy; x = numpy.full((3, 4), numpy.nan); x[1, 2] = 1", "shade", [6]),
        ("x = [[0] * 4 for _ in range(3)]; x[2][1] = x[2][2] = 1; x[2][1] = 0", "shade", [10]),
        ("import numpy; x = numpy.zeros((3, 4), bool); x[0, 2] = 1", "shade", [2]),
    ],
)
def test_how_a_variable_shows_on_the_board(body, style, cells):
    variable = styles(body)["x"]
    assert (variable.style, [item.cell for item in variable.marks]) == (
        style,
        cells,
    )


def test_the_attributes_of_the_programs_own_objects_are_variables():
    assert (
        styles("box = Box(); box.seen = []; box.seen.append((0, 2))")["box.seen"].style == "shade"
    )


def test_the_stack_and_the_output_follow_the_step():
    source = "print('hi')\ndef solve(maze):\n  go(2)\n  print('end')\n"
    source += "def go(n):\n  print(n)\n  if n:\n    go(n - 1)"
    _, playback = played(source)
    deepest = max(range(playback.length), key=lambda step: len(playback.stack(step)))
    frames = [frame[1:] for frame in playback.stack(deepest)]
    assert frames == [("go", 6), ("go", 8), ("go", 8), ("solve", 3)]
    assert [playback.variables(deepest, depth)[0].items[0].text for depth in range(3)] == [*"012"]
    outputs = [playback.output(step) for step in (0, deepest, playback.length)]
    assert outputs == ["hi\n", "hi\n2\n1\n", "hi\n2\n1\n0\nend\n"]


def test_the_top_level_runs_once():
    runs = []
    program = Program(f"note(1)\n{listing('bfs')}")
    program.given["note"] = runs.append
    assert record(program, MAZE).answer.path
    assert runs == [1]


def test_past_the_step_limit_the_result_still_comes(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_STEPS", 50)
    maze = generate(15, 15, seed=1)
    run, playback = played(listing("bfs"), maze)
    assert (playback.length, run.recording.is_whole) == (50, False)
    assert tuple(run.answer.path) == solve(maze).path


def test_awkward_values_and_floods_of_output_do_no_harm():
    source = """\
class Sulky:
    def __eq__(self, other): raise ValueError
    def __repr__(self): raise ValueError
def solve(maze):
    loop = []
    loop.append(loop)
    things = [Sulky(), 10**9999, float("nan"), "\\ud800" * 999]
    things[0] = Sulky()
    print("x" * 10**6)
    return [maze.start]
"""
    run, playback = played(source)
    assert run.answer[:3] == ([(0, 0)], False, None)
    assert len(playback.output(playback.length)) == recorder.MAX_OUTPUT


@pytest.mark.parametrize("role", ["a", "b", "both"])
def test_the_walker_listing_walks_as_the_puzzles_walkers_do(role):
    for seed in range(6):
        maze = generate(5, 7, "braid", seed=seed)
        walk, (run, playback) = meet(maze), played(listing("walker"), maze, role=role)
        assert run.trails == [list(walk.trail_a), list(walk.trail_b)]
        assert playback.walked(playback.length - 1) == walk.step - 1


def test_two_walkers_do_not_share_their_globals():
    run, _ = played(EXPLORER, drawn("S...... ######G"), role="both")
    assert run.answer.failure is None
    assert [len(set(trail)) for trail in run.trails] == [8, 8]


@pytest.mark.parametrize(
    "damage",
    [
        lambda made: made.frames.__setitem__(0, 99),
        lambda made: made.lines.pop(),
        lambda made: made.calls.append(made.calls[1]._replace(caller=len(made.calls))),
        lambda made: made.calls[1].variables.update(x=([0], [10**6])),
        lambda made: made.containers[0].append([0, 0, 0, 0, -1]),
        lambda made: made.containers[0].append([0, 9, 0, 0]),
        lambda made: made.items.append(made.items[0]._replace(target=12)),
    ],
)
def test_a_forged_recording_is_refused(damage):
    recording = record(Program(listing("bfs")), MAZE).recording
    RunInspector(recording, MAZE)
    damage(recording)
    with pytest.raises(MazeError, match="cannot be read"):
        RunInspector(recording, MAZE)
