"""The mazes that a check tries, and the shrinking of one that fails."""

from hashlib import sha256
from itertools import pairwise
from math import sqrt

import pytest

from mazepy import meet, solve
from mazepy.checking import hard_mazes
from mazepy.checking.answers import Answer, failed, question
from mazepy.checking.conventions import NATIVE
from mazepy.checking.judging import Judge
from mazepy.checking.tasks import TASKS, Task, allows, count_shortest, steps_from
from mazepy.checking.trials import large_mazes, trial_mazes
from mazepy.checking.trying import shrink, try_all
from mazepy.maze import DIRECTIONS, has_terrain
from mazepy.meeting import READINGS
from tests.helpers import drawn

native = pytest.mark.native

NARROWED = {
    "default": Task(),
    "corners": Task(ends="corners"),
    "apart": Task(ends="apart"),
    "square": Task(square=True),
    "border": Task(border=True),
    "promised": Task(routes="promised"),
    "diagonal": Task(moves="diagonal"),
    "eight": Task(moves="eight"),
    "right-down": Task(moves="right-down"),
    "terrain": Task(terrain=True),
    "small": Task(small=True),
    "ten": Task(least_side=10, most_side=10),
    "forty": Task(least_side=40, most_side=40, ends="corners"),
    "walk": Task(kind="walk"),
    "meets": Task(kind="meets"),
}
EVERY_TASK = NARROWED | {name: task for name, task in TASKS.items() if task.kind != "mouse"}


def up_to(side, task):
    return task._replace(most_side=min(side, task.most_side))


def widest_wave(maze):
    wave, earlier, widest = {maze.start}, set(), 0
    while wave:
        widest = max(widest, len(wave))
        wave, earlier = {near for cell in wave for near in maze.neighbors(cell)} - earlier, wave
    return widest


def must_step(maze, step):
    path = solve(maze).path
    return any((b[0] - a[0], b[1] - a[1]) == step for a, b in pairwise(path))


@native  # only for speed
@pytest.mark.heavy
@pytest.mark.parametrize("task", EVERY_TASK.values(), ids=EVERY_TASK)
def test_even_the_few_mazes_are_within_the_task_and_of_every_sort(task):
    mazes = trial_mazes(task, few=True)
    assert 200 <= len(set(mazes)) == len(mazes) <= 300
    assert set(mazes) <= set(trial_mazes(task))
    assert all(allows(task, maze) for maze in [*mazes, *large_mazes(up_to(40, task))])
    blocked = sum(not count_shortest(task.moves, maze) for maze in mazes)
    if task.routes == "maybe" and task.kind != "walk":
        assert len(mazes) / 12 < blocked < len(mazes) / 2
    else:
        assert not blocked
    assert sum(maze.start == maze.goal for maze in mazes) < 10
    if task.moves == "four" and not task.small:
        for step in ((-1, 0), (0, -1)):
            assert any(must_step(maze, step) for maze in mazes)
    if task.walled_ends:
        for ends in ((True, False), (False, True)):
            assert any(
                (maze.is_open(maze.start), maze.is_open(maze.goal)) == ends for maze in mazes
            )
    assert {maze.diagonal for maze in mazes} == {False, task.moves == "diagonal"}
    assert set(map(has_terrain, mazes)) == {False, task.terrain}


@pytest.mark.parametrize("step", DIRECTIONS)
def test_each_of_eight_moves_is_needed_from_corner_to_corner(step):
    def is_needed(maze):
        reached = [maze.start]
        for row, col in reached:
            around = set(steps_from("eight", maze, (row, col))) - {(row + step[0], col + step[1])}
            reached += around - set(reached)
        return maze.goal not in reached and count_shortest("eight", maze)

    assert any(map(is_needed, trial_mazes(TASKS["leetcode-1091"], few=True)))


def test_the_mazes_are_the_same_in_every_python():
    text = "".join(map(question, trial_mazes(Task(terrain=True, moves="diagonal"), few=True)))
    assert sha256(text.encode()).hexdigest()[:12] == "0dd1ab966ece"


def test_rules_that_contradict_each_other_leave_no_maze():
    task = Task(border=True, ends="corners", most_side=20)
    assert trial_mazes(task) == list(large_mazes(task)) == []


def test_brute_force_gets_diagonals_only_in_tiny_mazes():
    task = Task(small=True, moves="diagonal")
    assert max(len(maze.cells) for maze in trial_mazes(task) if maze.diagonal) == 9
    assert not list(large_mazes(task))


@native  # only for speed
@pytest.mark.parametrize(
    ("name", "length", "frontier"),
    [("default", 32_767, 4000), ("baekjoon-2178", 4096, 255), ("abc007-c", 1024, 63)],
)
def test_large_mazes_reach_the_limits(name, length, frontier):
    task = EVERY_TASK[name]
    mazes, side = list(large_mazes(task)), task.most_side
    scales = [max(maze.rows, maze.cols).bit_length() for maze in mazes]
    assert scales == sorted(scales)
    thin = max(task.least_side, 1 + 2 * task.border)
    assert {(thin, side), (side, thin), (side, side)} <= {(maze.rows, maze.cols) for maze in mazes}
    assert sum(mazes[-1].cells) == (side - 2 * task.border) ** 2
    assert any((solve(maze).steps or 0) > length for maze in mazes[-4:])
    trees = [maze for maze in mazes if maze.rows < side and sum(maze.cells) < len(maze.cells) / 2]
    assert max(map(widest_wave, trees)) > frontier


@pytest.mark.parametrize(("diagonals", "straights"), [(7, 10), (17, 24), (41, 58)])
def test_a_close_race_is_decided_by_the_price_of_a_diagonal(diagonals, straights):
    maze = hard_mazes.close_race(diagonals, straights)
    around_the_edge = 2 * (maze.rows - 1)
    gain = max(straights - diagonals * sqrt(2), 0)
    assert solve(maze).cost == pytest.approx(around_the_edge - gain)
    assert solve(maze, "bfs").steps == around_the_edge - straights + diagonals


def test_large_walks_end_late_both_ways():
    walks = [meet(maze) for maze in large_mazes(up_to(50, TASKS["meeting"]))]
    assert max(walk.step for walk in walks if walk.outcome == "meet") > 1000
    assert max(walk.step for walk in walks if walk.outcome == "miss") > 400


@native  # only for speed
def test_the_few_mazes_tell_the_books_reading_from_the_others():
    mazes = trial_mazes(TASKS["meeting"], few=True)
    book = [meet(maze).outcome == "meet" for maze in mazes]

    def agrees(rule):
        return all(
            (meet(maze, rule=rule).outcome == "meet") == meets
            for maze, meets in zip(mazes, book, strict=True)
        )

    assert list(filter(agrees, READINGS)) == [READINGS[0]]


@native
@pytest.mark.heavy
@pytest.mark.parametrize("name", ["default", "corners", "leetcode-1091"])
def test_the_few_mazes_catch_what_random_ones_do(name):
    from tests.checking.mutants import automatic, brute_force_mazes, first_failure, planted

    task = up_to(14, EVERY_TASK[name])
    tried, others = trial_mazes(task, few=True), brute_force_mazes(task, 200)
    mutants = automatic(task, 8, seed=2) + planted(task, 24, seed=2)
    passed = [mutant for mutant in mutants if not first_failure(mutant, task, tried)]
    assert 0 < len(passed) < len(mutants)
    assert [mutant.change for mutant in passed if first_failure(mutant, task, others)] == []


@native
@pytest.mark.parametrize("tie", ["0", "count", "-count", "h", "(h, -count)", "near[::-1]"])
def test_an_a_star_that_does_not_push_a_cell_again_is_caught(tie):
    from tests.checking import solvers
    from tests.checking.mutants import Mutant, first_failure

    parts = solvers.ON_A_MAZE, solvers.ESTIMATE, solvers.SEARCHES["A*"], solvers.ANSWERS["route"]
    right = "".join(parts).replace("HEURISTIC", "down + across").replace("TIE", tie) + solvers.SOLVE
    wrong = right.replace("heappush(", "is_new and heappush(")
    mazes = trial_mazes(Task(), few=True)
    assert not first_failure(Mutant("", right, "route"), Task(), mazes)
    assert first_failure(Mutant("", wrong, "route"), Task(), mazes)


class Timed:
    """A solver whose time is a formula of the maze. After five seconds it is stopped."""

    def __init__(self, seconds, cause="time", longest=10_000):
        self.seconds, self.cause, self.longest, self.now = seconds, cause, longest, 0

    def clock(self):
        return self.now

    def ask(self, maze):
        path = list(solve(maze).path or [])
        self.now += (taken := self.seconds(maze, path))
        return failed(self.cause) if taken > 5 else Answer(path[: self.longest])


@native
def test_a_program_that_never_ends_at_some_size_is_told_from_a_slow_one():
    def tried(*timing, **more):
        task = Task(least_side=8, most_side=70, ends="corners")
        return try_all(Timed(*timing, **more), Judge(task, NATIVE["solve"]))

    def in_a_room(maze, _):
        return 9 * (min(maze.rows, maze.cols) > 15 and sum(maze.cells) > 0.9 * len(maze.cells))

    for cause in ("time", "memory"):
        assert tried(lambda _, path: 9 * (len(path) > 255), cause).wrong.maze.rows == 24
    assert tried(in_a_room, longest=600).wrong.maze.rows == 37
    for right in (tried(in_a_room), tried(lambda maze, _: (len(maze.cells) / 700) ** 4)):
        assert (right.wrong, bool(right.too_slow_for)) == (None, True)


@pytest.mark.parametrize("name", ["default", "square", "border", "leetcode-1091", "abc007-c"])
def test_shrinking_finds_the_least_size_in_few_calls(name):
    task, calls = EVERY_TASK[name], []

    def still_fails(maze):
        calls.append(maze)
        return min(maze.rows, maze.cols) > 36 and allows(task, maze)

    *_, room = large_mazes(up_to(100, task))
    smallest = shrink(room, still_fails)
    assert (smallest.rows, smallest.cols) == (37, 37)
    assert len(calls) < 80


@pytest.mark.parametrize(
    ("task", "picture", "expected"),
    [
        (Task(), "S.#..9 .4#... ..#..G ..#...", "S#G"),
        (Task(square=True, ends="corners"), "S..#. .#.#. ...#. #.#.. ..#.G", "S# #G"),
        (Task(border=True), "###### #S.#.# #..#G# ######", "##### #S#G# #####"),
        (TASKS["leetcode-1091"]._replace(least_side=2), "#... .#.. ..#. ...G", "#. .G"),
    ],
)
def test_shrinking_stays_within_the_task(task, picture, expected):
    def still_fails(maze):
        return allows(task, maze) and not count_shortest(task.moves, maze)

    assert shrink(drawn(picture), still_fails) == drawn(expected)
