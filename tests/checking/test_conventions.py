"""Programs in the forms that people write are understood, and then judged by their task."""

import csv
import random
import shutil
from itertools import count
from pathlib import Path

import pytest

from mazepy import MazeError
from mazepy.checking.candidates import Candidates
from mazepy.checking.conventions import (
    JUDGES,
    Brief,
    Convention,
    arguments,
    checked_parts,
    of_arguments,
    to_paste,
)
from mazepy.checking.experiment import find
from mazepy.checking.program import Program
from mazepy.checking.replies import Reply, read
from mazepy.checking.tasks import TASKS, Task, least_cost
from mazepy.checking.tracing import record
from tests.checking.programs import changed, checked
from tests.helpers import drawn, random_maze, unavailable

SAMPLES = Path(__file__).parent / "samples"
with (SAMPLES / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = [row for row in csv.DictReader(table, delimiter="\t") if row["file"].endswith(".py")]
# Enough to tell a right reading from a wrong one, and quick.
FEW = Task(most_side=4, least_side=4)

# Each program below wraps this search, which gives the cells from start to goal, or [].
SEARCH = """
def search(is_open, height, width, start, goal):
    paths = [[start]]
    seen = {start}
    for path in paths:
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for to in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= to[0] < height and 0 <= to[1] < width and is_open(*to) and to not in seen:
                seen.add(to)
                paths.append(path + [to])
    return []

def over(grid, wall, start=(0, 0), goal=None):
    height, width = len(grid), len(grid[0])
    goal = goal or (height - 1, width - 1)
    if grid[start[0]][start[1]] == wall:
        return []
    return search(lambda r, c: grid[r][c] != wall, height, width, tuple(start), tuple(goal))
"""
FORMS = {
    "a length with the cells explored": (
        "def bfs(start, end, board):\n  path = over(board, 0, start, end)\n"
        "  return (len(path) or None), 99",
        {"call": "bfs(start, goal, grid)", "wall": "0", "place": "result[0]", "answer": "count"},
    ),
    "a route from the goal back, without the start": (
        "def astar(array, start, goal):\n  path = over(array, 1, start, goal)\n"
        "  return path[:0:-1] if path else False",
        {"answer": "backwards", "omits": "start"},
    ),
    "an exception for no route": (
        "def solve(maze, start, end):\n  if not (path := over(maze, -1, start, end)):\n"
        "    raise ValueError('no way')\n  return {'cost': len(path), 'path': path}",
        {"wall": "-1", "place": "result.path", "answer": "cells"},
    ),
    "a class that is given the grid": (
        "class Solver:\n  def __init__(self, maze): self.maze = maze\n"
        "  def find(self, src, dst): self.route = over(self.maze, 'W', src, dst)",
        {"call": "Solver(grid).find(start, goal)", "wall": "W", "place": "self.route"},
    ),
    "points, and the last node": (
        "class Point:\n  def __init__(self, x, y): self.x, self.y, self.parent = x, y, None\n"
        "def bfs(mat, src, dest):\n  node = None\n"
        "  for cell in over(mat, 0, (src.x, src.y), (dest.x, dest.y)):\n"
        "    node, parent = Point(*cell), node\n    node.parent = parent\n  return node",
        {"call": "bfs(grid, Point(*start), Point(*goal))", "answer": "backwards"},
    ),
    "global variables and a printed route": (
        "ROWS, COLS = 2, 3\nmaze = [[0, 1, 0], [0, 0, 0]]\nstart = (0, 0)\nend = (0, 2)\n"
        "def go():\n  path = search(lambda r, c: not maze[r][c], ROWS, COLS, start, end)\n"
        "  print('From', start, 'to', end)\n  print('->'.join(map(str, path)) or 'No path')\ngo()",
        {"call": "go()", "place": "printed", "answer": "cells"},
    ),
    "a script with no function of its own": (
        "lab = ['S.#', '..E', '#..']\nat = lambda x: divmod(''.join(lab).index(x), len(lab[0]))\n"
        "path = over(lab, '#', at('S'), at('E'))\n"
        "print(f'Steps: {len(path) - 1}' if path else 'Trapped')\nprint('Done in 0.1 s')",
        {"call": "", "sets": "lab=grid", "start": "S", "goal": "E", "answer": "steps"},
    ),
    "one size, and a printed matrix": (
        "N = 4\ndef solveMaze(maze):\n"
        "  path = search(lambda r, c: maze[r][c], N, N, (0, 0), (N - 1, N - 1))\n"
        "  for i in range(N if path else 0): print(*(int((i, j) in path) for j in range(N)))\n"
        "  return bool(path)",
        {"sets": "N=rows", "wall": "0", "answer": "marked", "mark": "1"},
    ),
    "words for directions, from a file": (
        "def solve(filename):\n  rows = open(filename).read().splitlines()\n"
        "  at = lambda x: divmod(''.join(rows).index(x), len(rows[0]))\n"
        "  path = over(rows, '#', at('A'), at('B'))\n"
        "  words = {(1, 0): 'down', (-1, 0): 'up', (0, 1): 'right', (0, -1): 'left'}\n"
        "  return [words[b[0] - a[0], b[1] - a[1]] for a, b in zip(path, path[1:])] or None",
        {"call": "solve(file)", "reads": "file", "answer": "directions"},
    ),
    "ends on standard input, after the grid": (
        "import sys\nn, m, *rest = map(int, sys.stdin.buffer.read().split())\n"
        "*cells, a, b, c, d = rest\nrows = [cells[i * m : i * m + m] for i in range(n)]\n"
        "print(len(over(rows, 1, (a - 1, b - 1), (c - 1, d - 1))) - 1)",
        {"lines": "rows cols / grid / start / goal", "origin": "1", "answer": "steps"},
    ),
    "a ring of wall": (
        "def maze_path(mg):\n  return over(mg, 1, (1, 1), (len(mg) - 2, len(mg[0]) - 2))",
        {"ring": "yes", "answer": "cells"},
    ),
    "a goal that is marked, and a start that is given": (
        "def find(grid, x, y):\n"
        "  [goal] = [(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == 9]\n"
        "  return len(over(grid, 0, (x, y), goal)) - 1",
        {"call": "find(grid, *start)", "goal": "9", "wall": "0"},
    ),
    "our maze, under another name": (
        "def bfs(maze):\n  return search(lambda *cell: maze.is_open(cell), maze.rows, maze.cols,"
        " maze.start, maze.goal)",
        {"call": "bfs(maze)", "form": "maze"},
    ),
    "moves and cells, left in a field": (
        "class Maze:\n  def __init__(self, grid): self.grid = grid\n  def solve(self):\n"
        "    path = over(self.grid, 1)\n    self.solution = ['?'] * len(path), path",
        {"place": "self.solution[1]"},
    ),
    "a problem object": (
        "class Problem:\n  def __init__(self, grid, start, goal): self.all = grid, 1, start, goal\n"
        "  def parts(self): return self.all\ndef bfs(problem): return over(*problem.parts())",
        {"call": "bfs(Problem(grid, start, goal))"},
    ),
    "a maze in a field": (
        "class Lab:\n  def __init__(self): self.maze = [[0, 1, 1], [0, 0, 0]]\n"
        "  def solve(self): return over(self.maze, 1)",
        {"call": "Lab().solve()", "sets": "self.maze=grid"},
    ),
    "rows counted from 1, and both sizes as a pair": (
        "def bfs(grid, shape, start, end):\n"
        "  path = search(lambda r, c: not grid[r][c], *shape,"
        " *((r - 1, c - 1) for r, c in (start, end)))\n"
        "  return [(r + 1, c + 1) for r, c in path]",
        {"call": "bfs(grid, (rows, cols), start, goal)", "origin": "1"},
    ),
    "named symbols and sizes": (
        "WALL = 7\nMAZE_HEIGHT, MAZE_WIDTH = 28, 28\ndef bfs(grid, start, end):\n"
        "  return search(lambda r, c: grid[r][c] != WALL, MAZE_HEIGHT, MAZE_WIDTH, start, end)",
        {"sets": "MAZE_HEIGHT=rows; MAZE_WIDTH=cols", "wall": "7"},
    ),
    "a route, though another function says only yes or no": (
        "def find(grid, start, end): return over(grid, 1, start, end)\n"
        "def has_path(grid, start, end): return bool(find(grid, start, end))",
        {"call": "find(grid, start, goal)"},
    ),
    "a length with every cell visited": (
        "def bfs(grid):\n  cells = [*product(range(len(grid)), range(len(grid[0])))]\n"
        "  return len(over(grid, 1)) - 1, cells",
        {"place": "result[0]", "answer": "steps"},
    ),
    "a text that it would misread under a judge's form": (
        "words = sys.stdin.read().split()\nn, m, a, b, c, d = map(int, words[:6])\n"
        "wall = lambda r, c: words[6 + r * m + c :][:1] == ['1']\n"
        "print(len(search(lambda r, c: not wall(r, c), n, m, (a - 1, b - 1), (c - 1, d - 1))) - 1)",
        {"form": "numbers", "wall": "1", "origin": "1"},
    ),
    "a plain grid, under our name": (
        "import not_installed\ndef solve(maze):\n  return over(maze, 1)",
        {"call": "solve(grid)"},
    ),
}


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text("utf-8")


@pytest.mark.heavy
@pytest.mark.native
@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_each_sample_gets_its_verdict(row):
    said = checked(sample(row["file"]))[1]
    assert said.status == {"pass": "passed", "fail": "failed"}[row["verdict"]]
    assert said.task.name == row["task"]


@pytest.mark.heavy
@pytest.mark.parametrize(("source", "parts"), FORMS.values(), ids=FORMS)
def test_other_forms_are_understood_and_pass(source, parts):
    finding, said = checked(SEARCH + source, FEW)
    assert said.convention, said.advice
    found = finding.loaded.convention._asdict()
    assert {part: found[part] for part in parts} == parts
    assert said.passed, said.summary


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("2178.py", "dist[0][0] = 1", "dist[0][0] = 2", "but the shortest route has"),
        ("2178.py", "[M - 1])", "[M - 1] - 1)", "but the shortest route has"),
        ("labyrinth.py", "reversed(out)", "out", "tep"),
        ("labyrinth.py", "print(len(out))", "print(len(out) + 1)", "gives the length as"),
        (
            "binary_matrix.py",
            "        return -1\n        line",
            "        return 0\n        line",
            "-1",
        ),
        ("binary_matrix.py", "(0, 0, 1)", "(0, 0, 0)", "shortest route has"),
        ("labyrinth.py", '"".join(reversed(out))', '""', "path ends"),
        ("2178.py", "nx < N", "nx <= N", "IndexError"),
        ("bfs_path.py", "return path[::-1]", "return path[::-1][::2], len(path)", "path ends"),
        ("bfs_path.py", "path[::-1]", "path[::-1] if len(path) < 7 else path[:0:-1]", "path ends"),
        ("rat.py", "while spot:", "for spot in [*back]:", "route"),
    ],
)
def test_a_mistake_is_not_excused_as_a_convention(name, old, new, words):
    said = checked(changed(sample(name), old, new))[1]
    assert (said.status, words in said.summary) == ("failed", True), said.summary


@pytest.mark.parametrize("shown", ["path[::-1]", "path[1:]", "[cell[::-1] for cell in path]"])
def test_a_judge_says_how_a_route_is_printed(shown):
    source = f"path = over([input().split() for _ in range(5)], '1')\nprint(*{shown}, sep='\\n')"
    said = checked(SEARCH + source)[1]
    assert (said.status, said.task.name) == ("failed", "poj-3984")


@pytest.mark.parametrize(
    "start",
    [
        "threading.stack_size(2**27); threading.Thread(target=main).start()",
        "sys.stdin = open('input.txt'); main()",
        "sys.stdin = io.StringIO(os.read(0, 10**6).decode()); main()",
    ],
)
def test_a_judges_script_may_start_in_any_usual_way(start):
    source = "import io, os, threading\ndef main():\n  rows = sys.stdin.read().split()[2:]\n"
    source += f"  time.sleep(1)\n  print(len(over(rows, '0')))\nimport time\n{start}"
    assert Program(SEARCH + source).load().convention == JUDGES["baekjoon-2178"]


def test_a_helper_module_may_name_the_wall(tmp_path, monkeypatch):
    (tmp_path / "symbols_of_a_maze.py").write_text("WALL = 'X'")
    monkeypatch.syspath_prepend(tmp_path)
    source = "from symbols_of_a_maze import WALL\ndef bfs(grid): return over(grid, WALL)"
    assert Program(SEARCH + source).load().convention.wall == "X"


@pytest.mark.heavy
@pytest.mark.native
def test_in_c_a_named_file_holds_the_maze_and_a_lone_function_is_not_understood(tmp_path, capsys):
    from mazepy.cli import main

    if not shutil.which("cc"):
        unavailable("no C compiler was found")
    (whole := tmp_path / "whole.c").write_text(
        '#include <stdio.h>\nint main() { int n, m; freopen("input.txt", "r", stdin);\n'
        '#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif\n'
        'scanf("%d %d", &n, &m); printf("%d", n + m - 1); }'
    )
    assert main(["check", str(whole), "--task", "baekjoon-2178", "--sides", "2"]) == 0
    (lone := tmp_path / "lone.c").write_text("int steps(int **grid) { return -1; }")
    main(["check", str(lone)])
    assert "only a whole program" in capsys.readouterr().out


def test_a_number_of_steps_is_no_denial():
    source = "def bfs(grid): print('No. of steps:', len(over(grid, 1)) - 1)"
    assert Program(SEARCH + source).load().convention.place == "printed"


def test_a_script_is_told_that_it_uses_a_stack():
    said = checked(changed(sample("2178.py"), "popleft", "pop"), most_side=5)[1]
    assert "a stack where it needs a queue" in said.advice


def test_a_wrong_length_is_not_read_as_a_right_boolean():
    said = checked(SEARCH + "def f(grid): return 5 * len(over(grid, 1))", FEW)[1]
    assert said.status == "unclear"
    assert "“f(grid)”" in said.advice


# It says yes or no, and has a route and the cells visited to show.
SHOWS = """
def solve_maze(grid, start, goal):
    seen, path = [], []
    def go(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or (r, c) in seen:
            return False
        seen.append((r, c))
        path.append((r, c))
        if (r, c) == goal or any(go(r + a, c + b) for a, b in {moves}):
            return True
        path.pop()
    def draw(cells, walls):
        for r, row in enumerate(grid):
            print(*("*" if (r, c) in cells else walls and row[c] for c in range(len(row))))
    found = bool(go(*start))
    {shows}
    return found
"""
MOVES = [((1, 0), (0, 1), (-1, 0), (0, -1)), ((0, 1), (1, 0), (0, -1), (-1, 0))]


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("shows", "answer", "passes"),
    [
        ("found and print('Path:', path)", "cells", True),
        ("print('Visited:', seen); found and draw(path, walls=1)", "marked", True),
        ("found and print('Path:', path[::2]); print('Explored', len(seen))", "cells", False),
        ("found and print(*path[1::2], sep='\\n')", "cells", False),
        ("found and print('Path:', seen)", "cells", False),
        ("found and draw(path[::2], walls=1)", "marked", False),
        ("found and draw(seen, walls=0)", "marked", False),
        ("found = found, seen if found else None", "cells", False),
        ("print('From', start, 'to', goal)", "boolean", True),
        ("print(*seen, sep='\\n')", "boolean", True),
        ("found and print('Visited:', seen)", "boolean", True),
        ("draw(seen, walls=0)", "boolean", True),
        ("found and (print('Cells explored:'), draw(seen, walls=0))", "boolean", True),
        ("found and draw(seen, walls=1)", "boolean", True),
        ("found = found, seen", "boolean", True),
    ],
)
def test_beside_a_yes_a_route_is_judged_but_the_cells_visited_are_not(shows, answer, passes):
    first, second = (SHOWS.format(moves=moves, shows=shows) for moves in MOVES)
    finding, said = checked(first, least_side=3, most_side=3, shortest=False)
    assert (finding.loaded.convention.answer, said.passed) == (answer, passes), said.summary
    assert Program(second).understand().convention.answer == answer


@pytest.mark.heavy
def test_a_program_that_shows_only_the_cells_visited_has_not_failed():
    source = SHOWS.format(moves=MOVES[0], shows="found and draw(seen, walls=1); return")
    assert checked(source, FEW)[1].status == "unclear"


def test_a_task_may_ask_for_more_than_a_boolean():
    source = SEARCH + "def f(grid): return bool(over(grid, 0))"
    assert checked(source, FEW)[1].passed
    assert "asks for the length" in checked(source, TASKS["baekjoon-2178"])[1].summary


def test_every_route_of_a_rat():
    source = """
class Solution:
    def findPath(self, m, n):
        def go(r, c, seen):
            if not (0 <= r < n and 0 <= c < n and m[r][c]) or (r, c) in seen:
                return []
            if r == c == n - 1:
                return [""]
            ways = zip("DLRU", (r + 1, r, r, r - 1), (c, c - 1, c + 1, c))
            return [way + rest for way, *to in ways for rest in go(*to, seen | {(r, c)})]
        return go(0, 0, set())
"""
    said = checked(source, most_side=3)[1]
    assert (said.status, said.task.name) == ("passed", "rat-in-a-maze")
    said = checked(changed(source, "set())", "set())[:2]"), most_side=3)[1]
    assert "It lists 2 routes" in said.summary


def test_the_meeting_task_takes_a_grid_in_a_ring_and_names_its_reading():
    source = """
W, H = 5, 5
def step(maze, r, c, d):
    for turn in (1, 0, 3, 2):
        down, across = [(-1, 0), (0, 1), (1, 0), (0, -1)][(d + turn) % 4]
        if maze[r + down][c + across] == 1:
            return r + down, c + across, (d + turn) % 4
    return r, c, d
def check(maze):
    a, b = (1, 1, 2), (H, W, 0)
    for _ in range(4 * W * H if maze[1][1] and maze[H][W] else 0):
        a, b = step(maze, *a), step(maze, *b)
        if a[:2] == b[:2]:
            return True
        if a[:2] == (H, W) or b[:2] == (1, 1):
            return False
    return False
print(sum(check(each) for each in every_grid()))
"""
    task = TASKS["meeting"]._replace(most_side=4)
    finding, said = checked(source, task)
    assert (said.passed, finding.loaded.convention.ring) == (True, "yes"), said.summary
    said = checked(
        changed(source, "== (1, 1):", "== (1, 1) or (1, 1) == a[:2] or b[:2] == (H, W):"), task
    )[1]
    assert "another reading" in said.advice


@pytest.mark.heavy
def test_a_correction_is_obeyed():
    source = (
        SEARCH + "def f(cells, ends, mode): return over(cells, 7, *ends) if mode == 'go' else 0"
    )
    assert checked(source, FEW)[1].status == "unclear"
    stated = {"call": "f(grid, (start, goal), 'go')", "wall": "7"}
    assert checked(source, FEW, stated)[1].passed
    assert checked(source, FEW, stated | {"answer": "backwards"})[1].status == "failed"


@pytest.mark.heavy
@pytest.mark.parametrize("answer", ["path", "len(path) - 1"])
def test_a_wall_that_cannot_be_guessed_is_no_failure(answer):
    source = SEARCH + f"def f(grid):\n  path = over(grid, 255)\n  return {answer}"
    assert checked(source, FEW)[1].status == "unclear"
    assert checked(source, FEW, {"wall": "255"})[1].passed
    assert checked(source, FEW, {"wall": "1"})[1].status == "failed"


def test_a_call_may_use_a_comprehension_and_a_variable_that_it_changes():
    source = SEARCH + "best = 0\ndef f(rows):\n  global best\n  best = over(rows, True)"
    call = "f([[grid[r][c] == 1 for c in range(cols)] for r in range(rows)]) or best"
    assert checked(source, FEW, {"call": call})[1].passed


def test_a_printed_route_may_come_back_through_its_start():
    convention, maze = Convention(place="printed"), drawn("GS. #..")
    reply = Reply({"printed": "(0, 1) (1, 1) (1, 2) (0, 2) (0, 1) (0, 0)"})
    assert read(convention, maze, reply).path == [(0, 1), (0, 0)]


@pytest.mark.parametrize("stated", [{"colour": "red"}, {"order": "yx"}, {"wall": ""}])
def test_a_part_that_cannot_be_is_refused(stated):
    with pytest.raises(MazeError):
        checked_parts(stated)


def test_the_failing_input_can_be_pasted(capsys):
    source = sample("assignment2.py").partition("result =")[0]
    said = checked(source, FEW)[1]
    with pytest.raises(KeyError):
        exec(source + said.input, {})
    maze = drawn("S.# #.G")
    assert to_paste(JUDGES["cses-1193"], maze) == "2 3\nA.#\n#.B\n"
    assert to_paste(JUDGES["abc007-c"], maze) == "2 3\n1 1\n2 3\n..#\n#..\n"


@pytest.mark.parametrize(
    "convention",
    [
        Convention("f(grid, start, goal)", order="x-y", origin="1"),
        Convention("f(grid)", form="text", wall="#", floor=" ", start="A", goal="B"),
        Convention("f(grid, start, goal)", wall="0", floor="1", ring="yes"),
    ],
)
def test_arguments_hold_the_whole_maze(convention):
    rng = random.Random(1)
    for maze in (random_maze(rng, 3, 5) for _ in range(50)):
        if maze.start != maze.goal and maze.is_open(maze.start) and maze.is_open(maze.goal):
            assert of_arguments(convention, arguments(convention, maze)) == maze


def test_a_script_with_its_own_maze_runs_as_it_stands():
    board, program = drawn("S. #G"), Program(sample("assignment2.py"), Brief())
    run = record(program, board, prefers_its_own=True)
    assert run.own_maze.startswith("5 6 0 0 4 5 0\n1 1 0 1 1 1\n")
    assert run.recording.output.startswith("Path found:")
    assert (run.answer.path[-1], run.recording.lines[0]) == ((4, 5), 2)
    run = record(program, board)
    assert (run.own_maze, run.answer.path, run.recording.output) == (
        None,
        [(0, 0), (0, 1), (1, 1)],
        "",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("input()", "Nobody types"),
        ("heappush([(1, Node())], (1, Node()))", "Put a counter between them"),
        ("[0] * 2**62 if 2**62 < sys.maxsize else [0] * 2**30", "huge list"),
    ],
)
def test_what_python_leaves_unexplained_is_explained(line, words):
    source = (
        f"class Node: pass\ndef bfs(grid, start, goal):\n    for row in grid:\n        {line}\n"
    )
    said = checked(source)[1]
    assert (words in said.advice, "line 4" in said.advice) == (True, True), said.advice


def test_a_poor_fit_is_not_taken_once_time_has_run_out():
    def one_too_many(convention, maze):
        return Reply({"result": (least_cost("four", maze) or -3) + 2})

    def found(seconds):
        groups, clock = [Candidates([Convention("f(grid)")])], count().__next__
        return find(groups, one_too_many, Task(), {}, clock=clock, seconds=seconds).convention

    assert found(seconds=100).answer in ("steps", "count")
    assert found(seconds=2) is None
