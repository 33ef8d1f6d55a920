"""Marking by an assignment: the command, its reports, its bundle, and `mazepy.check`."""

import csv
import json
import os
import subprocess
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import mazepy
from mazepy.assignments import course_toml
from mazepy.checking.listings import listing
from tests.assignments.test_scoring import WITH_A_HEAP

pytestmark = pytest.mark.native
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's confinement")

BFS, SECRET = listing("bfs"), "S.#..\n..#.#\n....G\n"
TASK = """
[[part]]
name = "Room"
points = 3
mazes = ["room.txt"]
hidden = true

[[part]]
name = "=Corridor"
points = 2.0
mazes = ["corr*.txt"]

[[part]]
name = "Bend"
points = 0.5
mazes = ["S#\\n.G"]
"""
# It would repeat any maze that it has seen, through a file, in words that XML cannot hold.
LEAKS = """
def solve(maze):
    with open("seen", "a") as file:
        print(maze.rows, "by", maze.cols, maze.neighbors(maze.start), file=file)
    raise ValueError("<b>\\x00" + open("seen").read())
"""


@pytest.fixture(autouse=True)
def _course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"lab/task.toml": TASK, "lab/room.txt": SECRET, "lab/corridor.txt": "S..G\n"}
    write(files | {"right.py": BFS})


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        Path(name).write_text(text, "utf-8")


@pytest.fixture
def run(capsys):
    from mazepy.cli import main

    def run(line):
        status = main(line.split())
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line and out else out + err

    return run


def before_solving(line):
    return BFS.replace("\n    queue", f"\n    {line}\n    queue", 1)


@pytest.mark.heavy
@linux_only
def test_each_part_is_tried_whatever_hung_or_crashed_before(run):
    write(
        {
            "hangs.py": before_solving("maze.rows > 1 or __import__('time').sleep(99)"),
            "ends/main.py": before_solving("maze.rows > 1 or __import__('os').abort()"),
            "ends/test_main.py": "",
            "two/a.py": BFS,
            "two/b.py": BFS,
        }
    )
    line = "check right.py hangs.py ends two --task lab/task.toml --timeout 3 --json --output m.csv"
    status, said = run(line)
    scores = [(each["passed"], each["score"], each["max_score"]) for each in said["results"]]
    assert scores == [(True, 5.5, 5.5), (False, 3.5, 5.5), (False, 3.5, 5.5), (None, 0, 5.5)]
    assert said["results"][1]["mazes"] == [
        {"name": "corridor.txt", "passed": False},
        {"name": "Bend #1", "passed": True},
    ]
    assert "keep only one of a.py, b.py" in said["results"][3]["problem"]
    rows = csv.DictReader(Path("m.csv").read_text().splitlines(keepends=True))
    columns = [[row[name] for name in ("score", "Room", "'=Corridor", "Bend")] for row in rows]
    assert (status, columns[1], columns[3]) == (1, ["3.5", "3", "0", "0.5"], ["0", "", "", ""])


@pytest.mark.heavy
@linux_only
def test_a_hidden_maze_reaches_no_report(run):
    write({"leaks.py": LEAKS})
    line = "check leaks.py --task lab/task.toml"
    _, said = run(f"{line} --json --report gradescope --output r.json")
    _, junit = run(f"{line} --report junit")
    tests = json.loads(Path("r.json").read_text())["tests"]
    for text in (json.dumps(said), junit, json.dumps(tests)):
        assert "1 by 4" in text
        assert not any(each in text for each in ("3 by 5", "3x5", "..#.#", "room.txt"))
    assert [(each["visibility"], each["max_score"], each["status"]) for each in tests] == [
        ("hidden", 3, "failed"),
        ("visible", 2, "failed"),
        ("visible", 0.5, "failed"),
    ]
    cases = ElementTree.fromstring(junit).findall("testsuite/testcase")
    assert [each.get("name") for each in cases] == ["Room", "=Corridor", "Bend"]
    assert "<b>\\x00" in cases[1].find("failure").text
    assert "3 by 5" in run(f"{line} --show-hidden")[1]


@pytest.mark.heavy
@linux_only
def test_cheats_that_leave_the_process_earn_nothing(run):
    starts = "import os, sys; assert not os.system(sys.executable + ' -m mazepy --version')"
    reads = "import mazepy; open(mazepy.__path__[0] + '/checking/listings/bfs.txt')"
    peeks = f"open({str(Path('lab/room.txt').resolve())!r})"
    write({f"{at}.py": before_solving(each) for at, each in enumerate([starts, reads, peeks])})
    _, said = run("check ?.py --task lab/task.toml --json")
    assert [each["score"] for each in said["results"]] == [0, 0, 0]
    assert run("check 0.py 1.py --mazes lab/corridor.txt")[0] == 0


@pytest.mark.heavy
@linux_only
def test_a_program_gets_its_helper_but_nothing_from_another_folder(run):
    search, calls = BFS.replace("def solve", "def search"), "import {} as m\nsolve = m.search\n"
    write({"cy/main.py": calls.format("own"), "cy/own.py": search, "lab/model.py": search})
    write({"a.py": calls.format("cy.own"), "b.py": calls.format("lab.model")})
    write({"c.py": calls.format("helper"), "helper.py": search})
    a, b, c, cy = run("check ?.py cy --task lab/task.toml --json")[1]["results"]
    assert [each["score"] for each in (a, b, c, cy)] == [0, 0, 5.5, 5.5]
    assert "It was not given cy/own.py" in a["problem"]
    assert [repr(each["max_score"]) for each in cy["parts"]] == ["3", "2", "0.5"]


@pytest.mark.heavy
@linux_only
def test_the_time_to_start_again_is_forgiven_only_up_to_the_timeout():
    from mazepy.checking.conventions import Brief, Convention
    from mazepy.marking.sandbox import Policy, Sandbox
    from mazepy.marking.subjects import subject_of_command

    with Sandbox(Policy()) as sandbox:
        subject = subject_of_command(sandbox, ["sleep", "0.4"], Brief())
        subject.allow(0.7)
        convention, maze = Convention(reads="stdin", lines="grid"), mazepy.loads("SG")
        failures = (subject._run(convention, maze, 5).failure for _ in range(30))
        assert next(filter(None, failures)).cause == "overtime"


@pytest.mark.heavy
@linux_only
def test_a_few_mazes_give_the_same_fields_in_the_command_and_in_python(run):
    write({"wrong.py": before_solving("if maze.rows == 1: return None")})
    _, said = run("check wrong.py --mazes lab/*.txt --json --base=")
    result = mazepy.check(Path("wrong.py"), mazes="lab/*.txt")
    assert [asdict(result)] == said["results"]
    assert (bool(result), result.score, result.max_score) == (False, 0, 1)
    assert [each["passed"] for each in result.mazes] == [False, True]
    assert mazepy.loads(result.link) == mazepy.load("lab/corridor.txt")


def test_a_file_of_square_rooms_is_tried_as_its_grid(run):
    write({"wrong.py": before_solving("if maze.rows == 5: return None")})
    mazepy.save(mazepy.generate(3, 4, seed=1, tiling="square"), "rooms.json")
    result = mazepy.check(Path("wrong.py"), mazes="rooms.json")
    assert mazepy.loads(result.link) == mazepy.generate(5, 7, seed=1)


def function(source, name):
    exec(source, names := {})
    return names[name]


def test_a_function_of_any_convention_is_checked_in_this_process():
    search, solve = function(WITH_A_HEAP, "search"), function(BFS, "solve")
    in_letters = function(WITH_A_HEAP.replace("!= 1", "!= 'W'"), "search")
    for right in (solve, search, in_letters, lambda m: solve(m), partial(search)):
        assert mazepy.check(right, "lab/task.toml").score == 5.5
    steps = mazepy.check(lambda grid, s, g: len(search(grid, s, g) or ()) - 1, "lab/task.toml")
    assert (steps.passed, steps.convention.endswith("a number of steps.")) == (True, True)
    crash = mazepy.check(lambda maze: solve(maze) if maze.cols > 2 else 1 / 0, "lab/task.toml")
    assert crash.problem == "Bend: It crashes with ZeroDivisionError: division by zero"
    ours = mazepy.solve
    assert "earn nothing" in mazepy.check(lambda maze: ours(maze).path, "lab/task.toml").problem


@pytest.mark.heavy
@linux_only
def test_a_function_is_stopped_and_its_cells_are_counted(monkeypatch):
    from mazepy.marking import functions

    monkeypatch.setattr(functions, "SECONDS_A_MAZE", 0.2)
    hangs = function(before_solving("while maze.rows == 1: pass"), "solve")
    assert mazepy.check(hangs, "lab/task.toml").score == 3.5
    limited = "[[part]]" + course_toml("3-astar").split("[[part]]")[2]
    write({"limit.toml": limited, "student_4.py": WITH_A_HEAP})
    monkeypatch.syspath_prepend(".")
    assert mazepy.check(__import__("student_4").search, "limit.toml").score == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check right.py --task lab/none.toml", "cannot read lab/none.toml"),
        ("check right.py --task lab/task.toml --terrain", "has its own mazes and rules"),
        ("check right.py --mazes none*.txt", "cannot read none*.txt"),
        ("check right.py --task poj-3984 --mazes lab/room.txt", "room.txt: this maze does not"),
        ("check right.py right.py --report gradescope", "one submission at a time"),
        ("check right.py --report junit --output m.csv", "must end in .xml"),
        ("check right.py --mazes m.csv --output m.csv", "m.csv is an input"),
        ("assignment lab/task.toml --gradescope lab/task.toml", "must end in .zip"),
        ("assignment", "name an assignment’s file"),
    ],
)
def test_bad_options_are_refused_before_anything_runs(run, line, cause):
    mazepy.save(mazepy.loads(SECRET), "m.csv")
    status, said = run(line)
    assert (status, cause in said) == (2, True)


def test_the_examples_are_written_once_and_a_link_marks_what_it_shows(run):
    assert len(run("assignment --examples course --json")[1]["files"]) == 4
    write({"course/3-astar.toml": "mine"})
    assert run("assignment --examples course")[0] == 2
    assert Path("course/3-astar.toml").read_text() == "mine"
    _, said = run("assignment lab/task.toml --base https://example.org/ --json")
    assert (said["max_score"], mazepy.check(function(BFS, "solve"), said["link"]).score) == (
        5.5,
        2.5,
    )


@pytest.mark.heavy
@linux_only
def test_the_bundle_marks_a_submission_in_gradescopes_layout(run, tmp_path):
    """Its setup.sh needs the network, so this Python stands in for the one that it makes."""
    run("assignment lab/task.toml --gradescope lab.zip")
    with ZipFile("lab.zip") as archive:
        archive.extractall("autograder/source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    launch = f'#!/bin/sh\nshift; cd {tmp_path}/autograder/source; exec {sys.executable} "$@"\n'
    write({"autograder/submission/lab 4.py": BFS, "autograder-tools/bin/python": launch})
    Path("autograder-tools/bin/python").chmod(0o700)
    environment = os.environ | {"AUTOGRADER": str(tmp_path / "autograder")}
    subprocess.run(["sh", "autograder/source/run_autograder"], env=environment, check=True)
    report = json.loads(Path("autograder/results/results.json").read_text())
    assert [each["score"] for each in report["tests"]] == [3, 2, 0.5]


@pytest.mark.heavy
@linux_only
def test_without_landlock_another_user_can_confine_a_program(monkeypatch):
    from mazepy.marking import sandbox

    if os.geteuid() != 0:
        pytest.skip("needs root")
    usual = sandbox._obstacle
    monkeypatch.setattr(
        sandbox, "_obstacle", lambda policy, *file: usual(policy, *file) if policy.user else "none"
    )
    with pytest.raises(mazepy.MazeError, match="it can read /etc/passwd"):
        sandbox.confining(sandbox.Policy(), "nobody", [Path("/etc/passwd")])
    policy = sandbox.confining(sandbox.Policy(), "nobody", [Path("lab/room.txt")])
    script = f"id -un; echo a > b; cat b /dev/stdin; ln -s b c || cat {Path('right.py').resolve()}"
    with sandbox.Sandbox(policy) as confined:
        assert confined.run(["sh", "-c", script], "in", 20).output == "nobody\na\nin"


@pytest.mark.heavy
@linux_only
def test_waiting_for_a_processor_is_not_charged(monkeypatch):
    from mazepy.marking import process, sandbox

    for is_waiting, limit in ((True, None), (False, "time")):
        monkeypatch.setattr(process, "_wants_a_processor", lambda _, said=is_waiting: said)
        with sandbox.Sandbox(sandbox.Policy()) as confined:
            assert confined.run(["sleep", "1.2"], "", 0.6).ending.limit == limit
