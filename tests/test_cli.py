"""The command line: in this process where it can be, and as a real one where that matters."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from itertools import product
from pathlib import Path

import pytest

import mazepy
from mazepy.cli import main
from tests.helpers import EXAMPLES, drawn, tower

pytestmark = pytest.mark.native
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")

TOWER = str(EXAMPLES / "tower-50x9.txt")
MEETING = str(EXAMPLES / "meeting-4x4.txt")
COMMAND = [sys.executable, "-m", "mazepy"]


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*words, stdin="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            returned = main([str(word) for word in words])
        except SystemExit as exit:
            returned = exit.code
        printed = capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return run


@pytest.mark.parametrize(("tiling", "size"), [("hex", (9, 12)), ("round", (7,))])
def test_a_maze_of_rooms_goes_through_the_commands(run, tmp_path, tiling, size):
    maze, file = mazepy.generate(*size, seed=4, tiling=tiling), tmp_path / "maze.json"
    words = "generate", "x".join(map(str, size)), "--tiling", tiling, "--seed", 4
    run(*words, "--output", file)
    text, route = run(*words).out, mazepy.solve(maze)
    assert mazepy.load(file) == mazepy.loads(text) == mazepy.load(run("link", file).out) == maze
    said = f"{route.steps} steps\nBreadth-first explored {route.explored} rooms.\n"
    assert run("solve", "-", stdin=text).out == said
    answer = json.loads(run("solve", file, "--json").out)
    assert (answer["tiling"], answer["steps"]) == (tiling, route.steps)
    assert json.loads(run("meet", file, "--json").out)["step"] == mazepy.meet(maze).step
    run("convert", file, file, "--swap-ends")
    assert mazepy.load(file).start == maze.goal
    for refused in [("solve", file, "--show", "drawing"), (*words, "--output", tmp_path / "a.txt")]:
        assert "needs the square grid" in run(*refused, status=2).err


def test_solve_answers_in_json(run):
    answer = json.loads(run("solve", TOWER, "--json").out)
    path = answer.pop("path")
    assert (len(path), path[0], path[-1]) == (78, [1, 1], [48, 1])
    assert answer == {
        "rows": 50,
        "cols": 9,
        "start": [1, 1],
        "goal": [48, 1],
        "steps": 77,
        "cost": 77,
        "algorithm": "bfs",
        "explored": 209,
        "routes": None,
        "shortest": True,
        "gave_up": False,
        "reason": None,
        "warnings": [],
    }


@pytest.mark.parametrize(
    ("form", "text"),
    [("steps", "3\n"), ("matrix", " 1 -1  0\n 2  3  4\n"), ("drawing", "☺█ \n→→X\n")],
)
def test_solve_has_the_three_classic_outputs(run, form, text):
    assert run("solve", "-", "--show", form, stdin="0,-1,0\n0,0,0\n").out == text


def test_no_route_is_an_answer(run):
    assert "No route" in run("solve", "-", stdin="S#.\n.#G\n").out
    assert json.loads(run("solve", "-", "--json", stdin="S#.\n.#G\n").out)["steps"] is None


def test_brute_force_reports_its_work_and_keeps_to_a_budget(run):
    assert "completed 1 route" in run("solve", MEETING, "--algorithm", "brute-force").out
    printed = run("solve", TOWER, "--algorithm", "brute-force", "--budget", 10, "--json")
    assert json.loads(printed.out)["gave_up"]


def test_the_maze_options_apply(run):
    options = "--start", "0,0", "--goal", "1,1", "--invert", "--diagonal", "--json"
    answer = json.loads(run("solve", "-", *options, stdin="##.\n##.\n...\n").out)
    assert (answer["steps"], answer["cost"]) == (1, pytest.approx(2**0.5))


def test_what_was_assumed_goes_to_standard_error(run):
    printed = run("solve", "-", "--json", stdin="0 1 0\n0 1 0\n0 0 0\n")
    assert "warning" in printed.err
    assert "--invert" in printed.err
    assert json.loads(printed.out)["steps"] == 4


def test_meet(run):
    printed = run("meet", MEETING, "--json")
    assert json.loads(printed.out).items() >= {"outcome": "meet", "step": 5, "cell": [1, 2]}.items()
    assert "puzzle's corners" not in printed.err
    assert "A: (0,0) (1,0) (2,0) (1,0) (1,1) (1,2)" in run("meet", MEETING).out
    assert "puzzle's corners" in run("meet", TOWER, "--hands", "left,right").err


def test_the_version(run):
    assert run("--version").out == f"mazepy {mazepy.__version__}\n"


def test_count(run):
    census = json.loads(run("count", "2x2", "--json").out)
    assert census == {
        "rows": 2,
        "cols": 2,
        "method": "sweep",
        "grids": 16,
        "solvable": 3,
        "meeting": 2,
        "by_step": {"1": 2},
        "by_cell": [[0, 1], [1, 0]],
    }
    printed = run("count", "4x4", "--method", "frontier")
    assert ("2,312" in printed.out, printed.err) == (True, "")


def test_a_generated_maze_can_be_made_again_and_solved(run):
    printed = run("generate", "9x14", "--algorithm", "prim")
    seed = printed.err.split()[-1]
    assert run("generate", "9x14", "--algorithm", "prim", "--seed", seed).out == printed.out
    assert int(run("solve", "-", "--show", "steps", stdin=printed.out).out) > 0


def test_a_link_opens_in_every_command(run):
    address = run("link", TOWER, "--base", "https://example.org/m/").out.strip()
    assert address == mazepy.link(tower(), "https://example.org/m/")
    assert run("solve", address, "--show", "steps").out == "77\n"


@pytest.mark.parametrize("extension", [".txt", ".csv", ".json", ".png"])
def test_convert_and_output_write_files_that_read_back(run, tmp_path, extension):
    target = tmp_path / f"maze{extension}"
    for words in (["convert", TOWER], ["solve", TOWER, "--output"]):
        run(*words, target)
        assert mazepy.read(target.read_bytes()).maze == tower()


def test_convert_says_what_a_format_cannot_keep(run, tmp_path):
    assert "warning" in run("convert", TOWER, tmp_path / "maze.map").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solve", "nowhere.txt"], "cannot read nowhere.txt"),
        (["solve", "\x1b[2J"], r"\x1b[2J"),
        (["solve", "-"], "empty"),
        (["solve", TOWER, "--start", "0,0"], "start (0, 0) is a wall"),
        (["solve", TOWER, "--goal", "50,1"], "goal (50, 1) is outside"),
        (["solve", TOWER, "--start", "one"], "ROW,COLUMN"),
        (["solve", TOWER, "--algorithm", "magic"], "bfs"),
        (["solve", TOWER, "--budget", "0"], "budget"),
        (["solve", mazepy.link(drawn("S. .G"), "https://example.org/")[:-3]], "cut off"),
        (["meet", TOWER, "--hands", "both"], "two hands"),
        (["count", "5"], "ROWSxCOLS"),
        (["count", "0x5"], "at least one row"),
        (["count", "7x7", "--method", "sweep"], "36"),
        (["count", "40x40"], "limit"),
        (["count", "3x3", "--jobs", "0"], "jobs"),
        (["generate", "5000x5"], "4096"),
        (["generate", "4x5", "--algorithm", "meeting"], "odd"),
        (["solve", TOWER, "--output", ""], ".csv"),
        (["convert", TOWER, "maze.doc"], ".csv"),
        (["convert", TOWER, "no/such/folder/maze.txt"], "cannot write"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, words, cause):
    printed = run(*words, status=2)
    assert (printed.out, cause in printed.err) == ("", True), printed.err


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_arrows_gets_ascii(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*COMMAND, "solve", MEETING], env=environment, capture_output=True)
    assert (done.returncode, done.stdout.splitlines()[:2]) == (0, [b"S# #", b">>v "])


@posix
def test_a_closed_pipe_ends_quietly():
    words = [*COMMAND, "generate", "600x600", "--algorithm", "random", "--seed", "1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_output_says_so():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "count", "2x2"], stdout=full, stderr=subprocess.PIPE)
    assert done.stderr == b"mazepy: error: cannot write the output: No space left on device\n"
    assert done.returncode == 2


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.heavy
def test_ctrl_c_leaves_a_checkpoint_and_no_traceback(tmp_path, jobs):
    from mazepy.counting import Tally

    checkpoint = tmp_path / "count.txt"
    words = [*COMMAND, "count", "6x6", "--method=sweep", "--jobs", jobs, "--checkpoint", checkpoint]
    with subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (checkpoint.exists() and Tally.loads(checkpoint.read_text()).fraction):
            assert process.poll() is None
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        assert (process.stderr.read(), process.wait()) == (b"mazepy: interrupted\n", 130)
    assert 0 < Tally.loads(checkpoint.read_text()).fraction < 1


@posix
def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen([*COMMAND, "count", "6x6", "--method=sweep"], stderr=terminal) as process:
        os.close(terminal)
        shown = os.read(screen, 4096)
        process.kill()
    os.close(screen)
    assert b"Counting 6x6" in shown


def test_an_input_is_never_overwritten_by_less_than_it_held(run, tmp_path):
    file = tmp_path / "t.txt"
    mazepy.save(drawn("S5. .#. ..G"), file)
    before = file.read_bytes()
    (tmp_path / "same.txt").hardlink_to(file)
    for command, output in ("solve", file), ("meet", tmp_path / "same.txt"):
        assert "is the input" in run(command, file, "--output", output, status=2).err
    assert file.read_bytes() == before
    run("convert", file, file)  # which loses nothing
    assert mazepy.load(file) == drawn("S5. .#. ..G")
    assert "is the input" in run("generate", "9x9", "--mask", file, "--output", file, status=2).err


def test_an_input_is_overwritten_only_if_it_holds_just_what_we_would_write(run, tmp_path):
    from PIL import Image

    maze = mazepy.generate(5, 5, seed=1)
    mazepy.save(maze, tmp_path / "scan.png")
    with Image.open(tmp_path / "scan.png") as picture:
        picture.copy().save(tmp_path / "scan.png", dpi=(300, 300))
    records = "row,col,value,note\n0,0,0,a\n0,1,1,b\n1,0,0,c\n1,1,0,d\n"
    for name, more in {
        "scan.png": None,
        "records.csv": records,
        "titled.json": mazepy.dumps(maze, "json").replace("{", '{"title": "Mine",'),
        "signed.svg": mazepy.dumps(maze, "svg").replace("</svg>", "<text>Mine</text></svg>"),
        "caption.txt": "Level one\nS.#\n..G\n",
        "solved.txt": mazepy.dumps(mazepy.solve(maze)),
    }.items():
        file = tmp_path / name
        if more:
            file.write_text(more, "utf-8")
        before = file.read_bytes()
        assert "is the input" in run("convert", file, file, status=2).err
        assert "is the input" in run("meet", file, "--output", file, status=2).err
        assert file.read_bytes() == before
    for name, walls in product(["m.txt", "m.csv", "m.json", "m.png", "m.svg"], ["thin", "blocks"]):
        mazepy.save(maze, file := tmp_path / name, walls=walls)
        for start in maze.goal, maze.start:
            run("convert", file, file, "--swap-ends", "--walls", walls)
            assert mazepy.load(file).start == start
        for _ in range(2):
            run("solve", file, "--output", file)
        assert mazepy.load(file) == maze


@pytest.mark.parametrize(
    ("output", "cause"), [("x.jpg", "cannot tell the format"), ("no/x.txt", "no such file")]
)
def test_a_bad_output_is_refused_before_any_work(run, tmp_path, monkeypatch, output, cause):
    monkeypatch.chdir(tmp_path)
    for command in ("generate", "0x0"), ("solve", "absent"), ("meet", "absent"):
        assert cause in run(*command, "--output", output, status=2).err
    assert list(tmp_path.iterdir()) == []


@posix
def test_an_answer_needs_no_standard_error():
    command = [*COMMAND, "count", "6x6", "--json"]
    done = subprocess.run(["sh", "-c", '"$@" 2>&-', "sh", *command], capture_output=True)
    assert json.loads(done.stdout)["meeting"] == 799_951_108


def test_work_of_unknown_length_shows_its_time_on_a_terminal(monkeypatch):
    from mazepy.cli import console

    class Terminal(io.StringIO):
        written = threading.Event()

        def isatty(self):
            return True

        def write(self, text):
            if "Generating 00:" in text:
                self.written.set()
            return len(text)

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(console, "QUIET_SECONDS", 0.01)
    with console.progress_bar("Generating", None):
        assert Terminal.written.wait(60)
