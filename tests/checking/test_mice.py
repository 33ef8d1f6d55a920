"""Micromice: the commands of mms, its score, and the search for a maze in which a mouse fails."""

import json
import random
import shutil
from pathlib import Path

import pytest

from mazepy import MazeError, generate, loads
from mazepy.checking.check import check, verdict
from mazepy.checking.conventions import Brief
from mazepy.checking.listings import listing
from mazepy.checking.mice import contest_maze, is_mouse
from mazepy.checking.mms import Simulator
from mazepy.checking.python_mouse import PythonMouse, open_rooms, record_mouse
from mazepy.checking.tasks import TASKS
from mazepy.checking.tracing.recording import RunInspector
from mazepy.rooms.contest import arena, as_map

TASK = TASKS["micromouse"]
STAIRS = """\
+---+---+---+---+---+
|                   |
+   +---+---+---+   +
|                   |
+   +   +---+   +   +
|   |       |       |
+---+   +---+   +   +
|       |           |
+   +---+   +---+   +
|   |               |
+---+---+---+---+---+
"""
TO_THE_GOAL = "moveForward; turnRight; moveForward; turnLeft; moveForward; turnRight; moveForward"


def sample(name):
    return (Path(__file__).parent / "samples" / f"mouse_{name}.txt").read_text("utf-8")


def replies(commands, simulator=None):
    simulator = simulator or Simulator(loads(STAIRS))
    return " ".join(filter(None, map(simulator.obey, commands.split(";"))))


def trip(source, maze=None):
    return PythonMouse(source).ask(maze or loads(STAIRS))


def checked(source, task=TASK):
    return verdict(check(PythonMouse(source), task), task)


def test_every_sense_agrees_with_the_doors_of_the_rooms():
    """The oracle knows no blocks: it goes from edge to edge of the rooms, as mms does."""
    maze, rng = generate(4, 7, "braid", seed=3, tiling="square"), random.Random(1)
    steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    sides = ["Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft"]

    def can_stand(x, y):
        rooms = {(maze.rows - 1 - b // 2, a // 2) for a in (x - 1, x) for b in (y - 1, y)}
        one, *others = rooms
        return not others or (len(others) == 1 and others[0] in maze.neighbors(one))

    def free(heading, most):
        dx, dy = steps[heading % 8]
        blocked = (n for n in range(most) if not can_stand(x + dx * (n + 1), y + dy * (n + 1)))
        return next(blocked, most)

    simulator, x, y, heading, places = Simulator(maze, patience=1000), 1, 1, 0, set()
    for _ in range(1500):
        turn, most = rng.randrange(8), rng.randint(1, 4)
        is_wall = free(heading + turn, most) < most
        assert simulator.obey(f"wall{sides[turn]} {most}") == str(is_wall).lower()
        gone = free(heading, most)
        assert simulator.obey(f"moveForwardHalf {most}") == ("ack" if gone == most else "crash")
        x, y = x + gone * steps[heading][0], y + gone * steps[heading][1]
        name, turn = rng.choice([("Left45", -1), ("Right45", 1), ("Left90", -2), ("Right", 2)])
        assert simulator.obey(f"turn{name}") == "ack"
        heading = (heading + turn) % 8
        places.add((x, y))
        simulator.is_over = False
    assert len(places) > 30


def test_the_score_is_the_best_run_and_a_tenth_of_everything():
    simulator = Simulator(loads(STAIRS))
    stats = "getStat score; getStat best-run-turns; getStat total-distance"
    assert replies(f"mazeWidth; mazeHeight; {stats}", simulator) == "5 5 2000 -1 0"
    assert replies(f"{TO_THE_GOAL}; {stats}", simulator).endswith("ack 12.1 3 8")
    diagonal = "moveForwardHalf; turnRight45; moveForwardHalf 3"  # it costs 1 + 1 + 2.5
    said = replies(f"ackReset; {diagonal}; getStat current-run-effective-distance", simulator)
    assert said == "ack ack ack ack 18.5"  # with 15 for the reset
    made = simulator.answer().trip
    assert (made.runs, made.moves, made.turns, made.score) == (2, 4, 3, 11 + 3.05)


def test_a_move_into_a_wall_goes_up_to_it_and_is_charged_in_full():
    total = "getStat total-effective-distance"
    assert replies(f"turnRight; moveForward; {total}") == "ack crash 0"
    assert replies(f"moveForward 3; wallFront; {total}; wallRight") == "crash true 4 false"
    assert replies("moveForward 0; turnRight45; moveForwardHalf") == "crash ack crash"


def test_drawings_have_no_reply_and_the_first_wall_that_the_maze_lacks_is_kept():
    simulator = Simulator(loads(STAIRS))
    drawn = "setWall 0 0 e; setWall 0 1 e; clearWall 1 1 w; setColor 9 9 G; setText 1 0 a b c d e f"
    assert replies(f"{drawn}; moveForward; setWall 1 1 n; clearAllText", simulator) == "ack"
    assert [each.text for each in simulator.changes if each.sort == "Text"] == ["a b c d e ", ""]
    made = simulator.answer().trip
    assert (made.wrong_wall.move, made.wrong_wall.command, made.ignored) == (1, "setWall 1 1 n", "")


def test_a_mouse_that_never_ends_is_stopped_and_keeps_its_best():
    there = "".join(f"    API.{command.strip()}()\n" for command in TO_THE_GOAL.split(";"))
    waits = (
        f"import API\nwhile True:\n{there}    while not API.wasReset(): pass\n    API.ackReset()"
    )
    answer = trip(waits)
    assert (answer.failure, answer.trip.score, answer.trip.runs > 2) == (None, 12.1, True)
    stubborn = "import API\nwhile True:\n    try: API.turnLeft()\n    except BaseException: pass"
    assert trip(stubborn).cause == "idle"


def test_an_unknown_command_is_named_and_a_stray_print_does_no_harm():
    said = checked("print('wallFront'); input(); print('jump 3'); input()")
    assert "“jump 3”" in said.summary
    answer = trip(f"print('hello there')\n{listing('flood-fill')}")
    assert (answer.yes, answer.trip.ignored) == (True, "hello there")


@pytest.mark.heavy
def test_the_listing_passes_and_a_wall_follower_fails_in_a_small_maze():
    assert checked(listing("flood-fill")).passed
    said = checked(listing("left-wall"))
    assert (said.status, said.maze.rows, said.maze.cols) == ("failed", 13, 13)
    assert not trip(listing("left-wall"), loads(said.input)).yes


def test_a_wall_that_is_noted_on_the_wrong_side_is_pointed_out():
    said = checked(listing("flood-fill").replace("(-1, 0, 1)", "(1, 0, -1)"))
    assert not said.passed
    assert "After move 0 it notes" not in said.advice  # there, both sides have a wall
    assert "where the maze has none" in said.advice
    assert said.maze.rows < 33


@pytest.mark.heavy
def test_a_mouse_for_one_size_is_not_blamed_for_a_smaller_maze():
    said = checked(sample("flood_b"))
    assert (said.status, said.maze.rows) == ("failed", 33)
    assert said.maze.cells.count(0) < contest_maze(16, 0).cells.count(0) - 150
    assert not trip(sample("flood_b"), said.maze).yes


@pytest.mark.parametrize(
    ("source", "is_one"),
    [
        ("import API\n", True),
        ('std::cout << "wallFront" << std::endl;', True),
        ("if (!API.wallLeft()) {", True),
        ("import APIs\ndef wallFront(robot): ...", False),
    ],
)
def test_a_mouse_is_known_without_its_task(source, is_one):
    assert is_mouse(Brief(), source) == is_one
    assert not is_mouse(Brief(TASKS["standard"]), source)


def test_only_square_rooms_make_an_arena():
    rooms = generate(5, 6, seed=1, tiling="square")
    assert arena(rooms) == arena(generate(9, 11, seed=1)) == loads(as_map(arena(rooms)))
    for maze in (generate(5, 5, seed=1, tiling="hex"), generate(9, 9, "caves", seed=1)):
        with pytest.raises(MazeError, match="a micromouse maze has"):
            arena(maze)


@pytest.mark.parametrize("lines_from", [None, 0, 3])
def test_each_step_of_a_recording_has_the_variables_of_its_moment(lines_from):
    maze = contest_maze(6, 1)
    run = record_mouse(PythonMouse(listing("flood-fill")), maze, lines_from)
    assert run.answer == trip(listing("flood-fill"), maze)
    assert len(run.shown) == len(run.log.lines)
    inspector, checked_moves = RunInspector(run.log, open_rooms(maze)), []
    lines = listing("flood-fill").splitlines()
    for step, count in enumerate(run.shown[:-1]):
        if "moveForward" in lines[inspector.line(step) - 1]:
            moves = [each.at for each in run.changes[:count] if each.sort == "move"]
            row, col = divmod(moves[-1], maze.cols) if moves else maze.start
            [room] = (each for each in inspector.variables(step) if each.name == "room")
            assert room.items[0].text == str((col // 2, 5 - row // 2))
            checked_moves.append(len(moves))
    assert checked_moves == list(range(run.answer.trip.last.move))
    assert (run.lines[1] > run.lines[0] + 100) == (lines_from is not None)


IN_C = r"""
#include <stdio.h>
int ask(const char *command) {
    char reply[32];
    printf("%s\n", command);
    fflush(stdout);
    return scanf("%31s", reply) == 1 && reply[0] == 't';
}
int main(void) {
    for (;;) {
        if (!ask("wallLeft")) ask("turnLeft");
        while (ask("wallFront")) ask("turnRight");
        ask("moveForward");
    }
}
"""
OWN_API = "def go(word):\n    print(word, flush=True)\n    return input()\n"


@pytest.mark.native
@pytest.mark.heavy
def test_the_command_scores_mice_in_any_language(tmp_path, monkeypatch, capsys):
    from mazepy.cli import main

    monkeypatch.chdir(tmp_path)
    Path("own").mkdir()
    files = {
        "left.py": listing("left-wall"),
        "own/Main.py": f"import API\nfor word in {TO_THE_GOAL.split('; ')}: API.go(word)",
        "jumps.py": "print('jump', flush=True)\ninput()",
        "crashes.py": "import API\n\nAPI.moveForward()\n1 / 0",
        **({"left.c": IN_C} if shutil.which("cc") else {}),
    }
    for name, text in (files | {"own/API.py": OWN_API, "stairs.txt": STAIRS}).items():
        Path(name).write_text(text, "utf-8")
    assert main(["check", *files, "--task", "micromouse", "--json", "--mazes", "stairs.txt"]) == 1
    left, own, jumps, crashes, *in_c = json.loads(capsys.readouterr().out)["results"]
    expected = trip(listing("left-wall")).trip
    for each in (left, *in_c):
        [maze] = each["mazes"]
        assert each["passed"]
        assert (maze["moves"], maze["turns"], maze["score"]) == expected[1:4]
    assert own["mazes"] == [
        {"name": "stairs.txt", "passed": True, "moves": 4, "turns": 3, "score": 12.1, "runs": 1}
    ]
    assert "“jump”" in jumps["problem"]
    assert "line 4 with ZeroDivisionError" in crashes["problem"]
    assert (crashes["mazes"][0]["moves"], crashes["mazes"][0]["score"]) == (None, 2000)
