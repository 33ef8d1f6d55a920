"""The Code view without a browser. The sandbox's Python side runs in this process."""

import asyncio
import json
import sys
from dataclasses import replace

import pytest

from app.frames import FrameRequest
from app.state import counterexample
from app.state.address import address_of
from app.state.session import Session
from app.state.settings import Settings
from app.state.work import Works
from app.views import code
from app.views.code import calling, rules
from app.views.code.choices import AGAINST, CODE, FILES, OTHER_MOUSE, ROLE, STATED, TASK
from app.views.code.drafts import Draft, read_file
from app.views.code.programs import Programs, remove_file, take_files
from app.views.code.rules import RULES
from app.views.code.runner import Runner
from app.views.code.state import CodeState, VariableChoices
from app.views.titles import titles
from app.workers.fitting import fitted, judge_of, misfit
from app.workers.sandbox import serve
from mazepy import Maze, MazeError, generate, link, solve
from mazepy.assignments import Assignment, AssignmentPart, Generated, NamedMaze
from mazepy.assignments.file import link as assignment_link
from mazepy.assignments.file import to_toml
from mazepy.checking.conventions import Convention, Loaded
from mazepy.checking.listings import listing
from mazepy.checking.tasks import TASKS, Task
from mazepy.drawing.layers import Scene
from mazepy.drawing.pane import Screen
from mazepy.drawing.shapes import Labels, Path, Pixels
from mazepy.formats.link import decode, pack_text
from tests.app.stand_ins import Store
from tests.checking.programs import BY_HAND, by_hand
from tests.checking.test_conventions import sample
from tests.helpers import drawn

pytestmark = pytest.mark.native
MAZE = drawn("S..#. .#... ...#G")


class Here:
    is_ready = True
    tamper = staticmethod(lambda reply: reply)

    async def call(self, request, note):
        streams = sys.stdin, sys.stdout, sys.stderr
        try:
            return self.tamper(serve(json.dumps(request), note))
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams


class View:
    def __init__(self, maze=MAZE):
        self.session, self.sandbox = Session(maze, Settings({"view": "code"})), Here()
        self.session.screen = Screen(800, 600, 1)
        self.state = self.session.part(CodeState)
        self.runner = Runner(self.session, self.sandbox, None, lambda: None)

    def press(self, button, source):
        async def pressed():
            getattr(self.runner, button)(source)
            await self.runner.jobs.wait()

        asyncio.run(pressed())
        return self

    def frame(self, step=None, **showing):
        self.session.ask(code.question(self.session))
        return self.session.question.answer(None).frame(
            FrameRequest(step, None, VariableChoices(**showing))
        )

    def shapes(self, frame, kind):
        scene = Scene(self.session.panes[0], self.session.maze, frame.pictures[0])
        return [shape for shape in scene.shapes() if isinstance(shape, kind)]


def test_the_board_shows_each_variable_in_its_colour_until_it_is_hidden():
    view = View().press("run", listing("dijkstra"))
    frame = view.frame(60)
    rows = {row.name: row for row in frame.report.rows}
    styles = {
        "heap": "shade",
        "cost": "numbers",
        "came_from": "arrows",
        "cell": "marker",
        "g": None,
    }
    assert {name: rows[name].style for name in styles} == styles
    assert len({row.colour for row in rows.values() if row.style}) == 6
    assert listing("dijkstra").split("\n")[frame.report.line - 1].strip() in frame.caption

    def colours(frame):
        lines = [shape.colour for shape in view.shapes(frame, Path | Labels)]
        return {*lines, *(shape.palette[1] for shape in view.shapes(frame, Pixels))}

    gone = colours(frame) - colours(view.frame(60, toggled=frozenset({"heap", "cost"})))
    assert gone == {f"shade-{rows['heap'].colour}", f"variable-{rows['cost'].colour}"}
    assert view.shapes(frame, Labels)[-1].texts[1] == "1"


def test_a_run_belongs_to_its_maze():
    view = View().press("run", BY_HAND)
    assert view.frame().report.outcome[:3] == ("right", "6 steps", "This is a shortest route.")
    view.session.edit(drawn("S..#. .#.#. ...#G"))
    assert view.frame().length == 0
    view.session.undo()
    assert view.frame().length > 0


def test_an_error_ends_on_its_own_line_with_its_variables():
    source = "def solve(maze):\n    return at([(0, 1)], 3)\ndef at(cells, k):\n    return cells[k]"
    view = View().press("run", source)
    report = view.frame().report
    assert (report.outcome.line, report.outcome.trace) == (4, ("at, line 4", "solve, line 2"))
    assert [(row.name, row.brief) for row in report.rows] == [
        ("cells", "list of 1: (0, 1)"),
        ("k", "3"),
    ]


@pytest.mark.heavy
def test_a_failed_check_shows_its_maze_beside_a_right_answer_and_a_pass_brings_ours_back():
    view = View().press("check", by_hand("popleft", "pop"))
    assert view.state.outcome.headline == "Fails on this 2 × 3 maze"
    own, right = (picture.layers[-1].path for picture in view.frame().pictures)
    assert (len(own), len(right)) == (5, 3)
    view.press("check", listing("exercise"))
    assert len(view.session.maze.cells) == 1
    view.session.settings = view.session.settings.updated({"small": "1"})
    view.press("check", BY_HAND)
    assert (view.state.outcome.headline, view.session.maze) == ("Passed", MAZE)


@pytest.mark.heavy
def test_a_failing_maze_is_taken_back_by_one_undo():
    ours = generate(7, 9, seed=1)
    view = View(ours)
    view.press("check", by_hand("popleft", "pop"))
    view.press("check", by_hand("while queue", "while True"))
    session, failing = view.session, view.session.maze
    assert (session.typed_size(), session.own_drawing.maze) == ((7, 9), ours)
    assert view.state.verdict_beside(failing).tone == "wrong"

    session.undo()
    assert (session.maze, session.settings.texts) == (ours, {"view": "code"})
    assert view.state.verdict_beside(ours) is None

    session.redo()
    session.edit(MAZE)  # which makes the board ours again
    assert not counterexample.displaced(session)


def test_an_outcome_says_when_the_code_has_changed_and_its_route_can_be_saved():
    view = View().press("run", BY_HAND)
    outcome = view.frame().report.outcome
    assert view.state.dated(outcome, BY_HAND, view.state.options) == outcome
    assert view.state.dated(outcome, "", view.state.options).tone == "plain"
    assert view.state.dated(outcome, "", view.state.options).advice == "The code has changed since."
    assert view.session.question.answer(None).item.steps == 6


@pytest.mark.parametrize("name", ["bfs", "astar", "dfs"])
def test_a_listing_ties_with_its_fast_twin(name):
    view = View(generate(11, 15, "braid", seed=3))
    view.session.choose(AGAINST, (name,))
    view.press("race", listing(name))
    _, own, twin = view.frame().report.scores
    assert own[1:] == twin[1:]
    assert own[1] == str(solve(view.session.maze, name).explored)
    heads = [[picture.focus for picture in view.frame(step).pictures] for step in (1, 9, 20)]
    assert [own for own, _ in heads] == [twin for _, twin in heads] != [None] * 3


@pytest.mark.parametrize(
    ("role", "headline"), [("alone", "10 steps"), ("b", "They meet at (1, 2) on step 5")]
)
def test_a_walker_alone_and_as_b(role, headline):
    view = View(drawn("S#.# .... .#.# #..G"))
    view.session.choose(ROLE, role)
    frame = view.press("run", listing("walker")).frame()
    assert frame.headline == headline
    assert view.frame(0).pictures[0].layers[-1].poses[0][0] == (0, 0)


@pytest.mark.parametrize("button", ["run", "check", "race"])
@pytest.mark.heavy
def test_a_forged_reply_is_refused_in_words(button):
    view = View()
    view.sandbox.tamper = lambda reply: reply.replace("[", "[[", 1)
    assert "cannot be read" in view.press(button, listing("exercise")).state.outcome.detail


def test_a_solver_that_never_asks_for_neighbours_explores_what_it_looks_at():
    scores = View(drawn("S.#. ..#G")).press("race", BY_HAND).frame().report.scores
    assert scores[1] == ("Your solver", "4", "No route")


def test_a_race_cannot_mark_cells_outside_the_maze():
    view = View()
    view.sandbox.tamper = lambda reply: reply.replace("],true],", ",999],true],")
    with pytest.raises(MazeError, match="cannot be read"):
        view.press("race", listing("bfs")).frame()


def test_a_huge_maze_is_refused():
    view = View(Maze(600, 600, b"\1" * 360_000, (0, 0), (0, 1))).press("run", BY_HAND)
    assert view.state.outcome.detail == "Code runs on mazes of up to 262,144 cells."


def test_code_and_task_come_out_of_a_link():
    address = link(MAZE, settings={"code": "a\r\nb", "task": "מבוך"})
    settings = Settings(decode(address).settings)
    assert (settings[CODE], settings[TASK]) == ("a\nb", "מבוך")
    assert Settings().changed(CODE, "")[CODE] == ""
    assert Settings({"code": "damaged"})[CODE] is None


# Programs as people write them


def said(view):
    outcome = view.state.outcome or view.frame().report.outcome
    return view.state.dated(outcome, view.state.source, calling.options(view.session.settings))


def test_a_maze_that_the_program_cannot_be_told_is_changed_and_one_undo_brings_it_back():
    ours = replace(drawn("..S#. .#... .G.#."), diagonal=True)
    view = View(ours).press("run", sample("binary_matrix.py"))
    maze = view.session.maze
    assert (maze.rows, maze.cols, maze.start, maze.goal) == (3, 3, (0, 0), (2, 2))
    assert said(view)[:2] == ("right", "It answers 4")
    assert view.press("race", sample("binary_matrix.py")).session.maze == maze
    view.session.undo()
    assert view.session.maze == ours


@pytest.mark.parametrize("name", [name for name in TASKS if TASKS[name].kind == "solve"])
def test_any_maze_can_be_made_to_fit_any_task(name):
    for seed in range(4):
        maze = replace(generate(3 + 9 * seed, 11, "random", seed=seed), start=(1, 1))
        judge = judge_of(Loaded(Convention("f(grid)")), TASKS[name], maze)
        assert misfit(judge, maze)
        assert misfit(judge, fitted(judge, maze)) is None


def test_the_right_answer_makes_the_moves_of_the_task():
    view = View(drawn("S#. #.# .#G"))
    view.session.choose(RULES, Task(moves="eight"))
    counterexample.show(view.session, drawn("S#. #.G"))
    frame = view.press("run", BY_HAND).frame()
    assert frame.pictures[1].layers[0].path == [(0, 0), (1, 1), (1, 2)]


def test_no_answer_is_wrong_on_a_maze_that_the_task_rules_out():
    view = View(drawn("S#G"))
    source = by_hand("while queue", "while True")
    assert said(view.press("run", source)).headline == "Error"
    view.session.choose(RULES, Task(routes="promised"))
    assert said(view.press("run", source))[:2] == ("plain", "Not judged")


@pytest.mark.heavy
def test_the_rules_that_it_would_pass_are_asked_for_and_the_pass_goes_with_them():
    view, source = View(), sample("lab4.py")
    view.session.choose(RULES, Task(most_side=6))
    view.press("check", source)
    assert "print(" in view.state.failing_input
    view.press("check_under_other_rules", source)
    assert view.session.settings.texts["rules"] == "auto.shortest_0.sides_1-6"
    assert said(view).headline == "Passed"
    view.session.choose(RULES, Task())
    assert said(view)[:2] == ("plain", "")


@pytest.mark.parametrize(
    ("texts", "task"),
    [
        ({"terrain": "1", "diagonals": "1"}, Task(terrain=True, moves="diagonal")),
        ({"anyroute": "1", "small": "1"}, Task(shortest=False, small=True)),
        ({"rules": "auto.walled_ends_1.moves_hex.sides_0.x"}, Task(walled_ends=True)),
        (
            {"rules": "leetcode-1091.moves_right-down.sides_2-9"},
            TASKS["leetcode-1091"]._replace(moves="right-down", least_side=2, most_side=9),
        ),
    ],
)
def test_rules_come_out_of_a_link(texts, task):
    assert rules.asked(Settings(texts)) == task
    assert rules.asked(rules.asking_for(Settings(texts), task)) == task


def test_a_script_brings_its_own_maze_and_can_then_run_on_ours():
    view, source = View(), sample("assignment2.py")
    own = view.press("run", source).session.maze
    assert own != MAZE
    assert view.frame().report.output
    assert view.press("run_on_my_maze", source).press("run", source).session.maze == MAZE
    assert said(view).headline == "6 steps"
    assert view.press("run_on_its_own_maze", source).session.maze == own


def test_a_correction_is_obeyed_and_does_not_stick_to_the_next_program():
    view, source = View(), sample("min_steps.py")
    session, programs = view.session, Programs(view.session, Works(Store()))
    session.choose(CODE, source)
    assert said(view.press("run", source)).tone == "right"
    session.choose(STATED, {"answer": "count"})
    assert said(view.press("run", source)).headline == "Wrong answer"
    programs.edit(source + "# more\n")
    assert Settings(decode(address_of(MAZE, session.settings).whole).settings)[STATED]
    programs.edit(sample("lab4.py"))
    assert session.settings[STATED] == {}


def test_an_adapter_makes_a_program_understood():
    view = View()
    source = sample("bfs_path.py").replace("(maze, start, end):", "(job):")
    source = source.replace("    rows,", "    maze, start, end = job['all']\n    rows,", 1)
    assert said(view.press("run", source)).headline == "Not understood"
    head, _, _ = calling.adapter(view.state.loaded).rpartition("return ")
    call = "return bfs({'all': (grid, start, goal)})"
    view.session.choose(STATED, calling.ADAPTER_PARTS)
    assert said(view.press("run", f"{source}\n{head}{call}")).headline == "6 steps"


def test_files_go_beside_the_program_and_no_module_is_stale():
    view = View()
    session, main = view.session, "import tools\ndef solve(maze):\n    print(tools.word())\n"
    tools = "def word():\n    return open('word.txt').read()\n"
    take_files(session, {"tools.py": tools, "main.py": main, "word.txt": "one"})
    assert (session.settings[CODE], [*session.settings[FILES]]) == (main, ["tools.py", "word.txt"])
    assert view.press("run", main).frame().report.output == "one\n"
    take_files(session, {"tools.py": "def word():\n    return 'two'\n"})
    assert view.press("run", main).frame().report.output == "two\n"
    remove_file(session, "tools.py")
    assert "No module named 'tools'" in " ".join(said(view.press("run", main))[:4])
    take_files(session, {"other.py": BY_HAND})
    assert (session.settings[CODE], session.settings[FILES]) == (BY_HAND, {})


@pytest.mark.parametrize("text", ["[" * 5000, '{"a": {"b": "c"}}', '{"../a": "", "b": 1}', "7"])
def test_files_that_a_link_cannot_mean_are_left_out(text):
    assert Settings({"files": pack_text(text)})[FILES] == {}


# Assignments


def test_in_an_assignment_run_calls_a_grid_program_as_check_does():
    source = """
def shortest_path(grid, start, end):
    queue = [[start]]
    for path in queue:
        r, c = path[-1]
        if (r, c) == end:
            return path
        for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == 0:
                if (y, x) not in path:
                    queue.append([*path, (y, x)])
"""
    part = AssignmentPart("One", 1, mazes=(NamedMaze("A", MAZE),))
    view = View()
    texts = decode(assignment_link(Assignment("Lab", parts=(part,)))).settings
    view.session.settings = Settings(texts)
    assert view.press("run", source).state.loaded.convention.wall == "1"


def test_a_teachers_draft_is_kept_at_each_change_and_is_always_valid():
    works = Works(Store())
    draft = Draft(works)
    draft.change("title", "Lab 4")
    draft.change_part(0, "source", "own", MAZE)
    draft.add_part()
    draft.change_part(1, "hidden", "1", MAZE)
    made = draft.assignment
    assert made.parts[1].generated.seed != Generated().seed
    with pytest.raises(MazeError, match=r"^this maze does not keep to the rule 'square'$"):
        draft.change("square", "1")
    for field, text in (("name", "Part 1"), ("points", "-1"), ("rows", "99999"), ("seed", "")):
        with pytest.raises(MazeError):
            draft.change_part(1, field, text, MAZE)
    draft.change_part(0, "remove", "", MAZE)
    draft.undo()

    [(key, work)] = works.all().items()
    assert titles({key: work}) == {key: "Lab 4"}
    again = Draft(works)
    again.resume(key)
    assert again.assignment == made
    assert read_file("a.toml", {"a.toml": to_toml(made).encode()}) == (made, [])


def test_a_stored_draft_opens_for_ever():
    text = 'version = 1\ntitle = "Lab"\n\n[[part]]\nname = "All"\npoints = 2\ntrials = true\n'
    fields = {"version": 1, "kind": "assignment", "maze": "", "origin": "", "name": "", "time": 1}
    store = Store()
    store.put("mazepy.work.a", json.dumps({**fields, "settings": {"draft": pack_text(text)}}))
    draft = Draft(Works(store))
    draft.resume("work.a")
    assert draft.assignment == Assignment("Lab", parts=(AssignmentPart("All", 2, trials=True),))


def test_a_student_earns_the_visible_parts_and_is_shown_a_maze_that_fails():
    corridor, room = NamedMaze("a", drawn("S.G")), NamedMaze("b", drawn("S.G ..."))
    parts = [
        AssignmentPart("Corridor", 2, mazes=(corridor,)),
        AssignmentPart("Room", 3, mazes=(room,)),
    ]
    parts.append(AssignmentPart("Secret", 5, mazes=(NamedMaze("c", MAZE),), hidden=True))
    assignment = Assignment("Lab 4", forbidden=("heapq",), parts=tuple(parts))
    maze, texts = decode(assignment_link(assignment))
    view, works = View(maze), Works(Store())
    view.session.settings = Settings(texts)
    Programs(view.session, works).update()
    assert view.session.settings[CODE] == listing("exercise")
    assert titles({"a": view.session.program_work}) == {"a": "Lab 4"}

    outcome = said(view.press("check", sample("lab4.py")))
    assert (outcome.headline, outcome.detail[:5]) == ("Points: 2 of 5", "Room:")
    assert view.session.maze == room.maze
    assert said(view.press("check", BY_HAND))[:2] == ("right", "Points: 5 of 5")
    assert "forbids heapq" in said(view.press("check", listing("dijkstra"))).detail


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle", "round"])
def test_a_solver_that_moves_by_neighbors_runs_on_rooms(tiling):
    maze = generate(6, None if tiling == "round" else 7, "braid", seed=1, tiling=tiling)
    for name in ("astar", "bfs"):
        view = View(maze).press("run", listing(name))
        assert view.session.maze == maze
        assert view.frame().report.outcome[:2] == ("right", f"{solve(maze).steps} steps")
    frame = view.frame(view.frame().length // 2)
    styles = {row.name: row.style for row in frame.report.rows}
    assert (styles["queue"], styles["came_from"], "maze" in styles) == ("shade", "arrows", False)
    assert view.shapes(frame, Path)
    assert view.press("race", listing("bfs")).frame().report.scores[1][1].isdecimal()
    through_walls = "def solve(maze):\n    maze.neighbors\n    return [maze.start, maze.goal]"
    assert "goes through no door" in view.press("run", through_walls).frame().detail


def test_a_solver_that_takes_a_grid_gets_blocks_or_is_told_why_not():
    view = View(generate(4, 5, seed=1, tiling="square")).press("run", BY_HAND)
    assert (view.session.maze, view.frame().report.outcome.tone) == (
        generate(7, 9, seed=1),
        "right",
    )
    hexagons = generate(4, 5, seed=1, tiling="hex")
    view = View(hexagons).press("run", BY_HAND)
    assert "takes a grid of blocks" in view.state.outcome.detail
    assert view.session.maze == hexagons
    lab = Assignment("Lab", parts=(AssignmentPart("One", 1, mazes=(NamedMaze("A", MAZE),)),))
    view.session.settings = Settings(decode(assignment_link(lab)).settings)
    assert "assignment needs" in view.press("run", listing("bfs")).state.outcome.detail


CONTEST = generate(6, 6, "micromouse", seed=3, tiling="square")


def test_a_mouse_is_stepped_by_move_and_by_line_either_way():
    view = View(CONTEST).press("run", listing("flood-fill"))
    assert view.frame().headline.startswith("Score ")
    mice = [view.frame(step).pictures[0].layers[0] for step in (9, 0, 3, 9)]
    assert mice[0] == mice[3]
    assert (mice[1].place, mice[1].texts, mice[1].colours.count(0)) == ((11, 1), {30: "4"}, 35)
    assert len(mice[2].texts) == 4
    assert len(mice[1].noted) < len(mice[2].noted) < len(mice[0].noted)

    async def by_line():
        view.runner.step_by(3, is_by_line=True)
        await view.runner.jobs.wait()

    asyncio.run(by_line())
    step = view.session.clock.wanted
    assert view.frame(step).pictures[0].layers[0] == mice[2]
    assert "API.moveForward()" in view.frame(step).caption
    assert view.frame(step - 1).report.mouse.is_by_line
    assert view.frame(step + 1).report.mouse.moves == 4


@pytest.mark.parametrize("written", ["x, y", "y, x", "5 - y, x"])
def test_a_mouses_variables_are_drawn_the_right_way_round(written):
    noting = f"x, y = room; seen.add(({written})); turn(side - heading)"
    source = "seen = set()\n" + listing("flood-fill").replace("turn(side - heading)", noting)
    frame = View(CONTEST).press("run", source).frame(7, toggled=frozenset({"seen", "distance"}))
    mouse, *layers = frame.pictures[0].layers
    drawn = {layer.variable.name: layer.variable.marks for layer in layers}
    assert {item.cell for item in drawn["seen"]} == set(mouse.texts)
    assert {item.cell: item.label for item in drawn["distance"]}[30] != "0"


def test_a_mouse_gets_a_contest_maze_and_a_failed_check_opens_on_its_wrong_wall():
    view = View().press("run", listing("left-wall"))
    assert (view.session.maze.rows, view.frame().headline) == (16, "Not there")
    view.session.undo()
    assert view.session.maze == MAZE
    view.press("check", listing("flood-fill").replace("(-1, 0, 1)", "(1, 0, -1)"))
    assert view.state.outcome.headline == "Fails on this 6 × 6 maze"
    step = view.session.clock.wanted
    assert f"After move {step} it notes a wall" in view.state.outcome.advice
    wrong = [view.frame(each).pictures[0].layers[0].wrong for each in (step - 1, step)]
    assert list(map(len, wrong)) == [0, 1]


def test_two_mice_race_and_travel_in_one_link():
    view = View(CONTEST)
    view.session.choose(OTHER_MOUSE, {"Main.py": "import walls", "walls.py": listing("left-wall")})
    frame = view.press("race", listing("flood-fill")).frame()
    assert (frame.headline, frame.report.scores[2][1]) == ("Your mouse wins", "2000")
    maze, texts = decode(address_of(view.session.maze, view.session.shared_settings).fragment)
    assert (maze, Settings(texts)[OTHER_MOUSE]) == (CONTEST, view.session.settings[OTHER_MOUSE])
