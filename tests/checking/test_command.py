"""`mazepy check`, with real processes."""

import csv
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mazepy import loads
from tests.checking.programs import BY_HAND, by_hand, checked
from tests.helpers import ROOT, unavailable

pytestmark = [pytest.mark.native, pytest.mark.heavy]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")

ANSWERS_ONCE = """
rows, cols, r, c, *goal, _ = map(int, input().split())
grid = [input().split() for _ in range(rows)]
routes = [[(r, c)]]
for *earlier, (r, c) in routes:
    if [r, c] == goal:
        raise SystemExit(print(len(earlier) + 1, *(n for cell in earlier for n in cell), r, c))
    for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
        if 0 <= y < rows and 0 <= x < cols and grid[y][x] == "1":
            grid[y][x] = "seen"
            routes.append([*earlier, (r, c), (y, x)])
print(0)
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    from mazepy.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*words, files=None):
        for name, source in (files or {}).items():
            Path(name).write_text(source, "utf-8")
        status = main(["check", *words, "--", *files] if files else ["check", *words])
        out, err = capsys.readouterr()
        return status, json.loads(out)["results"] if "--json" in words else out + err

    return run


def solver(body):
    return f"import os, select, sys, time\ndef solve(maze):\n    {body}\n"


def python(source):
    return shlex.join([sys.executable, "-S", "-c", source])


def test_a_class_of_programs_whatever_they_print_and_however_they_exit(run):
    noisy = by_hand(
        "    seen =", "    print('[[], false, null]'); os.write(1, b'\\xff\\n')\n    seen ="
    )
    files = {
        "queue.py": f"import os\n{noisy}\nif __name__ == '__main__':\n    input()",
        "stack.py": by_hand("popleft", "pop"),
        "=1+1.py": solver("raise ValueError('\\x1b[2J')"),
        "quits.py": solver("os._exit(0)"),
        "asks.py": "name = input()",
        "spins.py": solver("while True: print('x' * 99)"),
        "empty.py": "",
    }
    status, results = run("--json", "--small", "--output", "marks.csv", files=files)
    assert status == 1
    assert [each["file"] for each in results] == [*files]
    assert [each["passed"] for each in results] == [True, False, False, False, None, False, None]
    assert (results[0]["problem"], results[0]["maze"]) == (None, None)
    here = checked(files["stack.py"], small=True)[1]
    assert results[1]["problem"] == f"{here.summary} {here.advice}"
    assert loads(results[1]["maze"]) == loads(results[1]["link"]) == here.maze
    assert results[3]["problem"] == "It ends without an answer (exit status 0)."
    assert results[4]["convention"] is None
    assert "stopped on line 3" in results[5]["problem"]
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8").splitlines(keepends=True)))
    assert [row["file"] for row in rows[:3]] == ["queue.py", "stack.py", "'=1+1.py"]
    assert [row["passed"] for row in rows[:2]] == ["true", "false"]
    assert "\\x1b[2J" in run("=1+1.py")[1]
    assert sorted(path.name for path in Path().iterdir()) == sorted([*files, "marks.csv"])


@linux_only
def test_time_and_memory_are_limited(run):
    files = {
        "sleeps.py": solver("time.sleep(60)"),
        "eats.py": solver("held = b'x' * 300_000_000; time.sleep(60)"),
    }
    _, (sleeps, eats) = run("--json", "--timeout", "3", "--memory", "100", files=files)
    assert sleeps["problem"] == "It takes more than 3 seconds in all, and was stopped."
    assert eats["problem"].startswith("It runs out of memory.")


def test_the_manuals_c_program_passes_and_a_stack_in_it_does_not(run):
    if not (compiler := shutil.which("cc")):
        unavailable("no C compiler was found")
    source = re.search(r"```c\n(.*?)```", (ROOT / "docs/checking.md").read_text("utf-8"), re.S)[1]
    for name, text in {
        "bfs": source,
        "dfs": source.replace("queue[head++]", "queue[--tail]"),
    }.items():
        subprocess.run(
            [compiler, "-Wall", "-Werror", "-xc", "-o", name, "-"], input=text.encode(), check=True
        )
    status, (right, wrong) = run("--json", "--sides", "1-9", "--run", "./bfs", "--run", "./dfs")
    assert (status, right["passed"], wrong["file"]) == (1, True, "./dfs")
    assert "use --any-route" in wrong["problem"]


def test_commands_that_do_not_keep_to_the_form(run, monkeypatch):
    from mazepy.marking import subjects

    monkeypatch.setattr(subjects, "PATIENCE", 2)
    commands = {
        "print('Enter a maze:')": "It writes 'Enter a maze:', which is not an answer.",
        "print('2 0 0')": "It writes '2 0 0', which is not an answer.",
        "import sys; sys.exit('no luck')": "It ends without an answer (exit status 1, no luck).",
        "import sys; sys.stdin.read()": "It gives no answer at all: it must answer each maze",
    }
    _, results = run("--json", *(f"--run={python(source)}" for source in commands))
    for result, words in zip(results, commands.values(), strict=True):
        assert result["problem"].startswith(words)
    Path("once.py").write_text(ANSWERS_ONCE)
    once = shlex.join([sys.executable, "-S", "once.py"])
    assert "until its input ends" in run("--run", once)[1]
    always = python("for _ in range(9999): print(1, flush=True)")
    assert "It returns True, but" in run("--kind", "meets", "--run", always)[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "name a file"),
        (["missing.py"], "cannot read missing.py: no such file"),
        (["--run", "./missing"], "no such program"),
        (["a.py", "--timeout", "nan"], "--timeout must be from"),
        (["a.py", "--output", "a.py"], "must end in .csv"),
        (["a.py", "--output", "no/a.csv"], "cannot write no/a.csv"),
    ],
)
def test_bad_options_are_refused_before_anything_runs(run, words, cause):
    Path("a.py").write_text(BY_HAND)
    status, said = run(*words)
    assert (status, cause in said) == (2, True)


@linux_only
def test_one_submission_cannot_use_or_change_another(run):
    right = Path("right.py").resolve()
    files = {
        "copies.py": solver(
            f"maze.neighbors; open('wrong.py', 'w').write(open({str(right)!r}).read())"
        ),
        "imports.py": "from right import solve",
        "right.py": BY_HAND,
        "wrong.py": solver("return None"),
    }
    _, results = run("--json", "--small", "--jobs", "1", files=files)
    assert [each["file"] for each in results if each["passed"]] == ["right.py"]
    assert "PermissionError" in results[0]["problem"]
    assert Path("wrong.py").read_text() == files["wrong.py"]


def test_a_pattern_is_expanded_and_a_missing_tool_spoils_one_mark_only(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("a.py").write_text(solver("1 / 0"))
    Path("b.java").write_text("")
    _, (first, second) = run("--json", "--trust", "?.*")
    assert (first["file"], "ZeroDivisionError" in first["problem"]) == ("a.py", True)
    assert second["problem"] == "It was not checked: b.java needs javac, which is not on PATH."


def test_windows_commands_keep_backslashes_and_lose_quotes(monkeypatch):
    from mazepy.cli.marks import _command

    with monkeypatch.context() as patched:
        patched.setattr(shutil, "which", str)
        patched.setattr(sys, "platform", "win32")
        words = _command(r""""C:\Program Files\node.exe" O'Neil\#1.js""").words
    assert words == [r"C:\Program Files\node.exe", r"O'Neil\#1.js"]


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_keeps_the_marks_that_are_finished_in_any_order(tmp_path, stop):
    # With two jobs, d.py starts only when c.py has its mark, while b.py still hangs.
    hangs = solver("open(__file__ + '.started', 'w'); select.select([], [], [], 60)")
    files = {"b.py": hangs, "c.py": solver("1 / 0"), "d.py": hangs}
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    # A test run in the background inherits an order to ignore Ctrl-C.
    launch = "import signal; signal.signal(2, signal.default_int_handler)"
    launch += "; from mazepy.cli import main; raise SystemExit(main())"
    words = ["check", *files, "--jobs", "2", "--trust", "--output", "marks.csv"]
    with subprocess.Popen(
        [sys.executable, "-c", launch, *words],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as marker:
        while marker.poll() is None and not (tmp_path / "d.py.started").exists():
            time.sleep(0.05)
        marker.send_signal(stop)
        said = marker.communicate(timeout=30)[0]
    assert (marker.returncode, said.count("FAIL")) == (130, 1)
    assert "2 programs have no mark" in said
    rows = csv.DictReader((tmp_path / "marks.csv").read_text().splitlines(keepends=True))
    assert [row["file"] for row in rows] == ["c.py"]
