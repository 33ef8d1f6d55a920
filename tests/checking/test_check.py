"""Check finds the usual mistakes, on the smallest maze, and says what they are."""

import random

import pytest

from mazepy import MazeError, Rule, solve
from mazepy.checking.answers import Answer, question, read_question
from mazepy.checking.check import Finding, check, verdict
from mazepy.checking.conventions import NATIVE, Brief, Loaded
from mazepy.checking.listings import listing
from mazepy.checking.program import Program
from mazepy.checking.tasks import Task
from mazepy.checking.trying import shrink
from mazepy.meeting import READINGS
from tests.checking.programs import BY_HAND, EXPLORER, by_hand, changed, checked, meets
from tests.helpers import drawn, random_maze

native = pytest.mark.native  # only because a whole pass takes seconds under Pyodide


@pytest.mark.parametrize(
    ("old", "new", "hint", "size", "words"),
    [
        ("popleft", "pop", "oldest", (2, 3), "takes 4 steps, but the shortest takes 2 steps"),
        (
            "r < maze.rows and 0 <= c < maze.cols",
            "r < maze.cols and 0 <= c < maze.rows",
            None,
            (1, 2),
            "IndexError",
        ),
        ("return path", "return [cell[::-1] for cell in path]", "pairs", (1, 2), "leaves the maze"),
        ("0 <= r", "0 < r", "top", (1, 2), "no route, but there is one of 1 step."),
        ("0 <= c", "0 < c", "first", (1, 2), "no route"),
        ("r < maze.rows", "r < maze.rows - 1", "bottom", (1, 2), "no route"),
        ("c < maze.cols", "c < maze.cols - 1", "last", (1, 2), "no route"),
        ("(row, col - 1), ", "", "left", (1, 2), "no route"),
        (
            "while queue",
            "while True",
            None,
            (1, 3),
            "line 7 with IndexError: pop from an empty",
        ),
        ("return path", "return path[::-1]", None, (1, 2), "The path is backwards"),
        ("return path", "return set(path)", None, (1, 1), "It returns {(0, 0)}, not a list"),
        ("return path", "return len(path) - 1", None, (1, 1), "It returns 0, not a list"),
        (" and maze.cells[r * maze.cols + c]", "", None, (1, 3), "goes into a wall"),
        ("    seen = {maze.start}\n", "    seen.add(maze.start)\n", None, (1, 1), "NameError"),
    ],
)
@pytest.mark.heavy
def test_the_usual_mistakes(old, new, hint, size, words):
    finding, said = checked(by_hand(old, new))
    assert not said.passed
    assert (finding.hint, (said.maze.rows, said.maze.cols)) == (hint, size)
    assert words in said.summary


def test_a_set_that_outlives_its_call_is_told_apart():
    source = by_hand("    seen = {maze.start}\n", "").replace("(maze):", "(maze, seen=set()):")
    finding, said = checked(source)
    assert finding.hint == "remembers"
    assert "global variable or a default argument" in said.advice


@pytest.mark.parametrize(
    ("body", "cause", "line"),
    [
        ("while True:\n        pass", "steps", 3),
        (
            "while True:\n     try:\n      while 1: pass\n     except BaseException: pass",
            "steps",
            4,
        ),
        (
            "try:\n        while 1: pass\n    except BaseException:\n        return [maze.start]",
            "steps",
            3,
        ),
        ("return [x for x in iter(int, 1) if x]", "steps", 2),
        ("return list(filter(lambda x: x, iter(int, 1)))", "steps", 2),
        ("return solve(maze)", "recursion", 2),
        ("raise SystemExit(0)", "error", 2),
        ("raise MemoryError", "memory", 2),
        ("return (", "syntax", 2),
    ],
)
@pytest.mark.heavy
def test_a_runaway_is_stopped_on_its_line(body, cause, line):
    finding, said = checked(f"def solve(maze):\n    {body}\n")
    failure = finding.loaded.failure or finding.answer.failure
    assert (failure.cause, failure.line) == (cause, line)
    assert f"line {line}" in said.summary


def test_an_error_shows_only_the_programs_own_frames():
    source = "def solve(maze):\n  return go(maze, 3)\ndef go(maze, n):\n"
    source += "  if n:\n    return go(maze, n - 1)\n  return maze.neighbors(5)"
    failure = checked(source)[0].answer.failure
    assert failure.places == [("solve", 2, 1), ("go", 5, 3), ("go", 6, 1)]
    assert failure.detail == "MazeError: the cell must be (row, column), not 5"


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def solve(maze): pass\ndef meets(maze): pass", "meets"),
        ("def walk(cell): pass\ndef solve(maze): pass", "solve"),
        ("from mazepy import solve\ndef walk(open_sides, memory): pass", "walk"),
    ],
)
def test_a_helper_or_an_import_does_not_decide_the_kind(source, kind):
    assert Program(source).load() == Loaded(NATIVE[kind])


def test_a_program_without_its_function():
    assert checked("x = 1")[1].status == "unclear"
    finding = check(Program(listing("meets"), Brief(kind="solve")), Task())
    assert verdict(finding, Task()).summary == "It defines no function called solve."


@native
@pytest.mark.heavy
def test_right_programs_pass():
    assert checked(BY_HAND)[1].passed
    assert checked(listing("meets"))[1].passed


@pytest.mark.slow
def test_other_right_programs_pass():
    assert checked(listing("astar"), terrain=True, moves="diagonal")[1].passed
    assert checked(listing("brute-force"), small=True)[1].passed
    finding, said = checked(listing("brute-force"))
    assert (said.status, finding.would_pass) == ("slow", Task(small=True))
    assert checked(EXPLORER)[1].passed


@native
@pytest.mark.heavy
def test_what_is_asked_for_changes_the_verdict():
    assert checked(listing("dfs"), shortest=False, small=True)[1].passed
    finding, said = checked(listing("bfs"), terrain=True)
    assert (finding.would_pass, len(said.maze.cells), max(said.maze.cells)) == (Task(), 4, 2)
    finding, said = checked(BY_HAND, moves="diagonal")
    assert (finding.would_pass, said.maze.cells, said.maze.diagonal) == (Task(), b"\1" * 4, True)


@native
def test_a_fault_that_needs_a_larger_maze_is_shrunk():
    finding, said = checked(by_hand("return path", "return path[:12]"))
    assert finding.right > 1000
    assert solve(said.maze).steps in (12, 13)
    assert len(said.maze.cells) <= 30


def test_shrinking_keeps_the_failure_and_ends_at_a_local_minimum():
    maze = drawn("S.#..9 .4#... ..#..G ..#...")
    smallest = shrink(maze, lambda each: solve(each).steps is None)
    assert smallest == drawn("S#G")


@native
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("if a == b:", "if a == b and a != maze.goal and b != maze.start:", Rule(tie="miss")),
        (
            "or b == maze.start:",
            "or b == maze.start or a == maze.start or b == maze.goal:",
            Rule(until="home"),
        ),
        ("(1, 0, -1, 2)", "(-1, 0, 1, 2)", Rule(hands=("left", "left"))),
        ("return True", "return tick < 3", None),
    ],
)
@pytest.mark.heavy
def test_the_verdict_on_a_meets_function_names_its_reading(old, new, rule):
    finding, said = checked(meets(old, new))
    assert not said.passed
    assert (READINGS[finding.reading] if finding.reading else None) == rule
    assert said.advice.startswith("It follows another reading") == (rule is not None)


@pytest.mark.heavy
def test_a_constant_follows_no_reading():
    finding, said = checked("def meets(maze): return True")
    assert (said.status, finding.reading) == ("failed", None)


def test_a_walker_fails_where_its_wall_misses_the_goal():
    said = checked(listing("walker"))[1]
    assert len(said.maze.cells) <= 12
    assert said.summary == "The walker has not reached the goal after 1,000 steps."
    blind = checked(changed(listing("walker"), "if side in open_sides", "if side"))[1]
    assert blind.summary == "It chooses 'right', but that side is not open."


def test_a_question_holds_the_whole_maze():
    maze = random_maze(random.Random(1), 3, 5, terrain=True, diagonal=True)
    assert read_question(question(maze)) == maze
    assert question(drawn("S#. .5G")) == "2 3 0 0 1 2 0\n1 0 1\n1 5 1\n"


@pytest.mark.parametrize(
    "forged",
    [
        Finding(Loaded(NATIVE["solve"]), 0, Answer([(0, 0)]), "1 1 0 0 0 0 0 1"),
        Finding(Loaded(NATIVE["solve"]), 0, Answer([]), "9999999 9999999 0 0 0 0 0 1"),
        Finding(Loaded(NATIVE["solve"]), 0, Answer([]), None),
        Finding(Loaded(NATIVE["meets"]), 0, Answer([]), "1 1 0 0 0 0 0 1", reading=64),
    ],
)
def test_a_finding_that_does_not_hold_up_is_refused(forged):
    with pytest.raises(MazeError, match="cannot be read"):
        verdict(forged, Task())


A_STAR = """
import heapq, math
def solve(maze):
    heap, paths = [(0, maze.start)], {{maze.start: [maze.start]}}
    while heap:
        cell = heapq.heappop(heap)[1]
        if cell == maze.goal:
            return paths[cell]
        for other in maze.neighbors(cell):
            if other not in paths or {lowers} and len(paths[cell]) + 1 < len(paths[other]):
                paths[other] = [*paths[cell], other]
                down, across = (abs(a - b) for a, b in zip(other, maze.goal))
                heapq.heappush(heap, (len(paths[other]) + {guess}, other))
"""


@native
@pytest.mark.parametrize(
    ("lowers", "guess", "passes"),
    [
        (True, "math.hypot(down, across)", True),
        (False, "math.hypot(down, across)", False),
        (False, "max(down, across)", False),
        (True, "1.1 * (down + across)", False),
        (True, "1.3 * math.hypot(down, across)", False),
    ],
)
@pytest.mark.heavy
def test_an_a_star_that_is_nearly_right_fails(lowers, guess, passes):
    finding, said = checked(A_STAR.format(lowers=lowers, guess=guess), most_side=40)
    assert (said.passed, finding.would_pass) == (
        passes,
        None if passes else Task(most_side=40, shortest=False),
    )


def test_a_program_may_ask_where_its_file_is():
    program = Program(f"assert __file__.endswith('.py')\n{BY_HAND}")
    assert program.load().failure is None
