"""The Code view in the built page."""

import pytest
from playwright.sync_api import expect

from app.views.code.choices import CODE, FILES, OTHER_MOUSE, STATED, TASK
from mazepy import generate, link
from mazepy.assignments.file import from_toml, unpack
from mazepy.checking.listings import TITLES, listing
from tests.browser.tab import PHONE
from tests.checking.programs import BY_HAND, by_hand
from tests.checking.test_conventions import EXPECTED, sample
from tests.helpers import drawn

MAZE = drawn("S...#.... .##.#.##. .#....#.. .#.##.#.# ...#....G")


def write(tab, source):
    tab["code-editor"].locator(".cm-content").click()
    tab.page.keyboard.press("ControlOrMeta+a")
    tab.page.keyboard.insert_text(source)


def press(tab, button, words):
    tab[f"code-{button}"].click()
    tab.settle()
    expect(tab["code-stop"]).to_be_hidden()
    expect(tab["code-result"]).to_contain_text(words)


def violations(tab, runtime):
    tab.page.evaluate((runtime / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = tab.page.evaluate(
        "axe.run({ preload: false, iframes: false }).then((run) => run.violations)"
    )
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


def test_a_students_whole_job(new_tab, runtime):
    tab, task = new_tab(), "Find a <b>shortest</b> route."
    tab.visit(link(MAZE, settings={"view": "code", "code": listing("exercise"), "task": task}))
    expect(tab["code-task"]).to_have_text(task)
    press(tab, "check", "the start is on the goal")

    write(tab, by_hand("0 <= r < maze.rows", "0 <= r < maze.rows - 1"))
    press(tab, "check", "leaves out the bottom edge")
    write(tab, by_hand("popleft", "pop"))
    press(tab, "check", "It uses a stack where it needs a queue")
    expect(tab["maze-size"]).to_have_text("2 × 3")
    write(tab, by_hand("while queue", "while True"))
    press(tab, "check", "line 7 with IndexError")
    expect(tab.page.locator(".cm-line.wrong")).to_contain_text("queue.popleft()")
    assert violations(tab, runtime) == []
    write(tab, BY_HAND)
    expect(tab["code-result"]).to_contain_text("The code has changed since.")
    press(tab, "check", "It passes on all")
    maze, settings = tab.shared()
    assert (maze, settings[CODE], settings[TASK]) == (MAZE, BY_HAND, task)

    press(tab, "run", "12 steps")
    tab["scrub"].fill("40")
    line = tab.page.locator(".cm-line.current")
    expect(tab["caption"]).to_contain_text("Step 40,")
    lit, picture = line.text_content().strip(), tab.picture()
    expect(tab["caption"]).to_contain_text(lit)
    tab["step-on"].click()
    expect(line).not_to_have_text(lit)
    tab["step-back"].click()
    assert tab.picture() == picture
    tab.page.get_by_label("Show seen on the board").last.uncheck()
    assert tab.picture() != picture
    assert violations(tab, runtime) == []
    press(tab, "race", "12 steps")
    expect(tab["code-score-rows"].locator("tr")).to_have_count(4)

    with tab.page.expect_download() as download:
        tab["code-save"].click()
    assert download.value.path().read_text() == BY_HAND
    tab["code-editor"].locator(".cm-content").click()
    tab.page.keyboard.type("# the very last words", delay=20)
    expect(tab.reload()["code-editor"]).to_contain_text("# the very last words")
    windows = "\ufeff# é\r\ndef walk(open_sides, memory):\r\n    return 'stay'\r\n".encode()
    tab["code-open"].set_input_files({"name": "w.py", "mimeType": "", "buffer": windows})
    expect(tab["code-role"]).to_be_visible()
    assert tab.shared()[1][CODE].startswith("# é\ndef walk")
    tab["code-start"].focus()
    tab["code-start"].select_option(index=len(TITLES) + 1)
    expect(tab["code-editor"]).to_contain_text("# the very last words")


def test_runaways_are_stopped_and_the_next_run_works(new_tab, runtime):
    tab = new_tab(color_scheme="dark", **PHONE).visit(link(MAZE, settings={"view": "code"}))
    write(tab, "def solve(maze):\n  while True:\n    try: pass\n    except: pass")
    press(tab, "check", "does not finish, and was stopped on line 3")
    write(tab, "def solve(maze):\n  return sum(map(solve, [maze]))")
    press(tab, "run", "recursion goes too deep, and was stopped on line 2")
    write(tab, "def solve(maze):\n  return bytearray(1200 << 20)")
    press(tab, "run", "runs out of memory on line 2")
    chain = "  global last\n  for _ in range(6000):\n    node = Node(); node.up, last = last, node"
    write(tab, f"class Node: pass\nlast = None\ndef solve(maze):\n  maze.start\n{chain}\n")
    press(tab, "run", "It finds no route")
    write(tab, "import gc\ndef solve(maze):\n  gc.collect(), maze.start")
    press(tab, "run", "It finds no route")
    write(tab, "import itertools\nsum(itertools.count())")
    tab["code-run"].click()
    tab["code-stop"].click()
    write(tab, "import numpy, statistics\ndef solve(maze):\n  print(maze.to_array().shape)")
    press(tab, "run", "It finds no route")
    rows, cols = tab["maze-size"].text_content().split(" × ")
    expect(tab["code-output"]).to_have_text(f"({rows}, {cols})")
    assert violations(tab, runtime) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_program_opened_as_a_maze_goes_to_the_editor_even_from_notepad(tab):
    tab.open_file("mine.py", "\ufeffdef solve(maze):\r\n    return None\r\n".encode())
    expect(tab["code-editor"]).to_contain_text("def solve(maze):")
    assert tab.shared()[1][CODE] == "def solve(maze):\n    return None\n"


@pytest.mark.parametrize("width", [700, 360])
def test_in_a_frame_all_fits_with_values_prints_and_a_long_task(new_tab, width):
    code = listing("dijkstra").replace("(maze):\n", "(maze):\n    print('begun')\n", 1)
    settings = {"view": "code", "code": code, "task": "Go. " * 60, "embed": True}
    tab = new_tab(viewport={"width": width, "height": 450}).visit(link(MAZE, settings=settings))
    press(tab, "run", "12 steps")
    tab["scrub"].fill("60")
    expect(tab["caption"]).to_contain_text("Step 60")
    expect(tab["code-variables"].locator(".container").first).to_contain_text("heap of")
    expect(tab["code-output"]).to_have_text("begun")
    for name in ("code-output", "code-run", "code-editor", "board", "scrub", "code-task-more"):
        expect(tab[name]).to_be_in_viewport(ratio=1)
    assert tab["code-editor"].bounding_box()["height"] > 60


def files(**texts):
    return [
        {"name": f"{name}.py", "mimeType": "", "buffer": text.encode()}
        for name, text in texts.items()
    ]


def test_programs_as_people_write_them(new_tab, runtime):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.visit(link(MAZE, settings={"view": "code"}))
    main = "from steps import *\ndef go(grid):\n    return None\n"
    tab["code-open"].set_input_files(files(main=main, steps="x = 1"))
    expect(tab["code-files"]).to_contain_text("steps.py")
    press(tab, "run", "neither passed nor failed")
    assert tab.shared()[1][FILES] == {"steps.py": "x = 1"}
    tab["code-adapt"].click()
    expect(tab["code-editor"]).to_contain_text("def adapter(grid, start, goal):")

    write(tab, "def solve(maze):\n    print(hash('maze'))")
    press(tab, "run", "It finds no route")
    expect(tab["code-output"]).to_have_text("1045159737")  # the same in each new sandbox

    write(tab, sample("min_steps.py"))
    press(tab, "run", "reads its result as a number of steps")
    tab["code-correct"].click()
    assert violations(tab, runtime) == []
    tab["calling-answer"].select_option(label="a number of cells")
    tab["calling-run"].click()
    expect(tab["code-result"]).to_contain_text("It answers 12, but the shortest route has 13 cells")
    assert tab.shared()[1][STATED] == {"answer": "count"}

    write(tab, sample("lc1091.py"))
    press(tab, "run", "This maze was made to fit the program")
    expect(tab["code-variables"].locator("label").first).to_be_visible()
    press(tab, "check", "It has the form of leetcode-1091")
    tab["code-input-copy"].click()
    expect(tab["notice-text"]).to_have_text("Input copied.")
    assert "shortestPathBinaryMatrix(grid)" in tab.page.evaluate("navigator.clipboard.readText()")
    tab["code-restore"].click()
    assert tab.maze() == MAZE


@pytest.mark.slow
def test_every_sample_runs_is_drawn_and_gets_its_verdict(new_tab):
    tab = new_tab().visit(link(MAZE, settings={"view": "code"}))
    for row in EXPECTED:
        write(tab, sample(row["file"]))
        press(tab, "run", "")
        tab["scrub"].fill(str(int(tab["scrub"].get_attribute("max")) // 2))
        expect(tab["code-variables"].locator("label").first, row["file"]).to_be_visible()
        press(tab, "check", "Passed" if row["verdict"] == "pass" else "Fails on this")
        if tab["code-restore"].is_visible():
            tab["code-restore"].click()


def test_a_teacher_makes_an_assignment_and_a_student_answers_it(new_tab, runtime):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.visit(link(MAZE, settings={"view": "code"}))
    tab["code-more"].click()
    tab["code-teach"].click()
    tab["teacher-title"].fill("Lab 4")
    parts = tab["teacher-parts"].locator("fieldset")
    parts.first.get_by_label("Mazes to try").select_option("own")
    tab["teacher-add"].click()
    parts.nth(1).get_by_label("Hidden from students").check()
    assert violations(tab, runtime) == []
    assert "draft" not in tab.page.url
    tab.reload()["my-work"].click()
    tab["work-assignments"].get_by_text("Lab 4").click()
    with tab.page.expect_download() as download:
        tab["teacher-save"].click()
    saved = from_toml(download.value.path().read_text("utf-8"))
    assert (saved.parts[0].mazes[0].maze, saved.parts[1].hidden) == (MAZE, True)
    tab["teacher-start"].select_option("3-astar")
    tab.settle()
    with tab.page.expect_download() as loaded:
        tab["teacher-save"].click()  # which must wait for it
    assert from_toml(loaded.value.path().read_text("utf-8")).title == "A* search"
    tab["teacher-open"].set_input_files(download.value.path())
    expect(tab["teacher-title"]).to_have_value("Lab 4")
    tab["teacher-link"].click()
    expect(tab["teacher-status"]).to_contain_text("Link copied")
    address = tab.page.evaluate("navigator.clipboard.readText()")

    tab = new_tab().visit(address[address.index("#") :])
    assert unpack(tab.shared()[1].texts["assignment"]).parts == saved.parts[:1]
    expect(tab["code-parts"]).to_contain_text("+ 1 point in hidden parts")
    expect(tab["code-listings"].locator("option")).to_have_count(0)
    press(tab, "check", "Points: 0 of 1")
    write(tab, sample("bfs_path.py"))
    press(tab, "check", "Points: 1 of 1")
    expect(tab["code-parts"]).to_contain_text("✓ Part 1")
    assert violations(tab, runtime) == []
    tab["my-work"].click()
    expect(tab["work-programs"]).to_contain_text("Lab 4")


def test_a_mouse_is_stepped_raced_and_sent_and_a_solver_runs_on_hexagons(new_tab, runtime):
    maze = generate(6, 6, "micromouse", seed=3, tiling="square")
    tab = new_tab().visit(link(maze, settings={"view": "code", "code": listing("flood-fill")}))
    press(tab, "run", "It first arrives after")
    tab["scrub"].fill("4")
    expect(tab["caption"]).to_have_text("After 4 moves.")
    press(tab, "by-line", "It first arrives after")
    tab["step-back"].click()
    expect(tab["caption"]).to_contain_text("After 4 moves. Step")
    assert violations(tab, runtime) == []
    tab["code-more"].click()
    tab["code-other-mouse"].select_option(label="Micromouse: flood fill")
    tab.page.keyboard.press("Escape")
    assert tab.shared()[1][OTHER_MOUSE] == {"Main.py": listing("flood-fill")}
    press(tab, "race", "A tie")

    hexagons = generate(5, 6, "braid", seed=1, tiling="hex")
    tab.show(hexagons, view="code")
    tab["code-start"].select_option("astar")
    press(tab, "run", "This is a shortest route.")
    assert tab.maze() == hexagons
