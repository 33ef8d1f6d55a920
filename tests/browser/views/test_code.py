"""The Code view in the built page."""

import pytest
from playwright.sync_api import expect

from app.views.code.choices import CODE, TASK
from mazepy import link
from mazepy.checking.listings import listing
from tests.browser.tab import PHONE
from tests.checking.programs import BY_HAND, by_hand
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


def test_a_students_whole_job(new_tab, host, runtime):
    tab = new_tab().visit(link(MAZE))
    assert [name for name in host.requests if name.startswith(("editor", "sandbox"))] == []
    task = "Find a <b>shortest</b> route."
    tab.visit(link(MAZE, settings={"view": "code", "code": listing("exercise"), "task": task}))
    expect(tab["code-task"]).to_have_text(task)
    press(tab, "check", "the start is on the goal")

    write(tab, by_hand("0 <= r < maze.rows", "0 <= r < maze.rows - 1"))
    press(tab, "check", "leave out the bottom edge")
    write(tab, by_hand("popleft", "pop"))
    press(tab, "check", "A stack in place of a queue")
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
    tab["code-start"].select_option(index=11)
    expect(tab["code-editor"]).to_contain_text("# the very last words")


def test_runaways_are_stopped_and_the_next_run_works(new_tab, runtime):
    tab = new_tab(color_scheme="dark", **PHONE).visit(link(MAZE, settings={"view": "code"}))
    write(tab, "def solve(maze):\n  while True:\n    try: pass\n    except: pass")
    press(tab, "check", "does not finish, and was stopped on line 3")
    write(tab, "def solve(maze):\n  return sum(map(solve, [maze]))")
    press(tab, "run", "recursion goes too deep, and was stopped on line 2")
    write(tab, "def solve(maze):\n  return bytearray(1200 << 20)")
    press(tab, "run", "runs out of memory on line 2")
    write(tab, "import itertools\nsum(itertools.count())")
    tab["code-run"].click()
    tab["code-stop"].click()
    write(tab, "import numpy, statistics\ndef solve(maze):\n  print(maze.to_array().shape)")
    press(tab, "run", "It finds no route")
    expect(tab["code-output"]).to_have_text("(1, 1)")
    assert violations(tab, runtime) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_program_opened_as_a_maze_goes_to_the_editor_even_from_notepad(tab):
    tab.open_file("mine.py", "\ufeffdef solve(maze):\r\n    return None\r\n".encode())
    expect(tab["code-editor"]).to_contain_text("def solve(maze):")
    assert tab.shared()[1][CODE] == "def solve(maze):\n    return None\n"


@pytest.mark.parametrize("width", [700, 360])
def test_in_a_frame_all_fits_and_the_drawn_variables_are_the_legend(new_tab, width):
    settings = {"view": "code", "code": listing("dijkstra"), "task": "Go. " * 60, "embed": True}
    tab = new_tab(viewport={"width": width, "height": 450}).visit(link(MAZE, settings=settings))
    press(tab, "run", "12 steps")
    tab["scrub"].fill("60")
    expect(tab["caption"]).to_contain_text("Step 60")
    shown = tab["code-variables"].locator("li:visible")
    assert {"heap", "cost", "came_from", "cell"} <= set(shown.all_inner_texts())
    assert "g" not in shown.all_inner_texts()
    for part in (shown.first, tab["code-run"], tab["code-editor"], tab["board"], tab["scrub"]):
        expect(part).to_be_in_viewport(ratio=1)
    assert tab["code-editor"].bounding_box()["height"] > 60
