"""The marks that programs earn, with each attempt sent through JSON as the page sends it."""

import json
from functools import partial

import pytest

from mazepy import MazeError
from mazepy.assignments import course_toml, doubts, scoring
from mazepy.assignments.file import from_toml
from mazepy.checking.conventions import Brief
from mazepy.checking.listings import listing
from mazepy.checking.program import Program
from mazepy.checking.racing import race
from mazepy.checking.untrusted import parse

BFS, ASTAR = listing("bfs"), listing("astar")
WITH_A_HEAP = """
import heapq

def search(grid, start, goal):
    heap, closed = [(0, 0, start, [start])], set()
    while heap:
        _, g, cell, path = heapq.heappop(heap)
        if cell == goal:
            return path
        if cell in closed:
            continue
        closed.add(cell)
        for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            r, c = cell[0] + r, cell[1] + c
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1:
                h = abs(r - goal[0]) + abs(c - goal[1])
                heapq.heappush(heap, (g + 1 + h, g + 1, (r, c), path + [(r, c)]))
    return None
"""
MANHATTAN = "abs(r - goal[0]) + abs(c - goal[1])"
WITH_COSTS = (
    WITH_A_HEAP.replace("!= 1", "!= 0").replace("g + 1", "g + grid[r][c]").replace(MANHATTAN, "0")
)
CORNERS_ONLY = WITH_A_HEAP.replace(
    ", start, goal):", "):\n    start, goal = (0, 0), (len(grid) - 1, len(grid[0]) - 1)"
).replace("return path", "return g")
# It searches where no line is followed, and then only walks along the route that it has found.
UNSEEN_SEARCH = f"""
scope = {{}}
exec({BFS.replace("maze.neighbors(", "type(maze).__mro__[-2].neighbors(maze, ")!r}, scope)

def solve(maze):
    route, seen, stack = scope["solve"](maze), set(), [maze.start]
    while route and stack:
        cell = stack.pop()
        seen.add(cell)
        stack += [each for each in maze.neighbors(cell) if each in route and each not in seen]
    return route
"""


def marks(text, source, only=slice(None)):
    assignment = from_toml(text)
    program = Program(source, Brief(assignment.task), forbidden=assignment.forbidden)
    attempts = [
        (part, json.dumps(scoring.attempt(program, part, partial(race, program))))
        for part in assignment.parts[only]
    ]
    return [scoring.mark(part, parse(scoring.Attempt, sent)) for part, sent in attempts]


def parts(*mazes, top=""):
    return top + "".join(f"\n[[part]]\npoints = 1\nmazes = {json.dumps(each)}" for each in mazes)


@pytest.mark.heavy
@pytest.mark.native
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("1-breadth-first", BFS),
        ("2-dijkstra", listing("dijkstra")),
        ("3-astar", ASTAR),
        ("4-meeting", listing("meets")),
    ],
    ids=range(4),
)
def test_a_right_answer_gets_the_courses_full_marks_and_the_starter_none(name, source):
    text = course_toml(name)
    assert sum(mark.score for mark in marks(text, source)) == 10
    assert sum(mark.score for mark in marks(text, from_toml(text).starter)) == 0
    assert not any(map(doubts, from_toml(text).parts))


@pytest.mark.heavy
@pytest.mark.native  # under Pyodide, a count depends on how busy the machine is
@pytest.mark.parametrize(
    ("source", "outcome"),
    [
        (WITH_A_HEAP, "passed"),
        (
            WITH_A_HEAP.replace(MANHATTAN, "((r - goal[0]) ** 2 + (c - goal[1]) ** 2) ** 0.5"),
            "passed",
        ),
        (WITH_A_HEAP.replace(MANHATTAN, "0"), "failed"),
        (BFS, "failed"),
        (UNSEEN_SEARCH, "unclear"),
        (f"scope = {{}}\nexec({ASTAR!r}, scope)\nsolve = scope['solve']", "passed"),
    ],
    ids=["manhattan", "euclid", "no estimate", "breadth-first", "unseen search", "in a helper"],
)
def test_only_a_search_with_an_estimate_keeps_to_the_limit(source, outcome):
    [mark] = marks(course_toml("3-astar"), source, slice(1, 2))
    assert (mark.verdict.status, set(mark.mazes)) == (outcome, {True})


def test_costs_in_a_grid_earn_dijkstras_marks_and_breadth_first_does_not():
    text = course_toml("2-dijkstra")
    assert [mark.score for mark in marks(text, WITH_COSTS, slice(2))] == [2, 5]
    assert [mark.score for mark in marks(text, BFS, slice(2))] == [2, 0]


def test_every_part_and_maze_is_tried_whatever_came_before():
    source = BFS.replace(
        "\n    queue", "\n    while maze.cols == 2: pass\n    1 / (maze.cols - 3)\n    queue", 1
    )
    first, second = marks(parts(["SG\n", "S.G\n", "S..G\n"], ["S...G\n"]), source)
    assert (first.score, first.mazes, second.score) == (0, (False, False, True), 1)
    assert "does not finish" in first.verdict.summary


def test_a_program_that_cannot_be_told_the_ends_does_not_pass_by_luck():
    corners, same_length = marks(parts(["S..\n..G"], ["..S\nG.."]), CORNERS_ONLY)
    assert (corners.score, same_length.score) == (1, 0)
    assert "takes no start and goal" in same_length.verdict.summary


def test_an_answer_must_give_what_the_rules_ask_for():
    yes_or_no = WITH_A_HEAP.replace("return path", "return True").replace("None", "False")
    length = WITH_A_HEAP.replace("return path", "return g")
    for rules, expected in {
        "": [0, 1, 1],
        'answer = "route"': [0, 0, 1],
        "shortest = false": [0, 0, 1],
        'answer = "yes-no"': [1, 1, 1],
    }.items():
        text = parts(["S..\n#.G"], top=f"rules = {{ {rules} }}")
        assert [marks(text, each)[0].score for each in (yes_or_no, length, BFS)] == expected


def test_a_mazes_own_diagonal_steps_count():
    text = '[[part]]\npoints = 1\nmazes = [{ drawing = "S..\\n...\\n..G", diagonal = true }]'
    assert [marks(text, each)[0].score for each in (ASTAR, WITH_A_HEAP)] == [1, 0]


def test_an_attempt_that_leaves_out_a_maze_is_refused():
    [part] = from_toml(parts(["SG\n", "S.G\n"])).parts
    tried = scoring.attempt(Program(BFS), part)
    with pytest.raises(MazeError, match="interfered"):
        scoring.mark(part, tried._replace(runs=tried.runs[:1]))


def test_a_search_too_short_to_be_found_does_not_spoil_the_count():
    text = parts(["S#.\n#.G", "....S....\n.........\n........G"]) + "\nlimit = {}"
    assert [marks(text, each)[0].verdict.status for each in (ASTAR, BFS)] == ["passed", "failed"]


def test_a_count_that_leaves_out_the_route_is_not_believed():
    [part] = from_toml(parts(["S......\n" + ".......\n" * 5 + "......G"]) + "\nlimit = {}").parts
    program = Program(BFS)
    finding, [run] = scoring.attempt(program, part, partial(race, program))
    forged = scoring.Attempt(finding, [run._replace(explored=2, visits=[0, 48])])
    assert scoring.mark(part, forged).verdict.status == "unclear"
