"""Nothing that the user made is lost: to undo, Back, a reload, a second tab or a full store."""

import random

from playwright.sync_api import expect

from app.editor.edits import blank
from app.state.address import TOO_LARGE, Address, resolve
from app.views.code.choices import CODE
from mazepy import link
from mazepy.checking.listings import listing
from tests.browser.views.test_code import MAZE, press, violations, write
from tests.checking.programs import BY_HAND
from tests.helpers import drawn, random_maze, tower

CLIPBOARD = ["clipboard-read", "clipboard-write"]
FILL_THE_STORE = """() => {
    for (let size = 1 << 22, n = 0; size > 1000; ) {
        try { localStorage[`other${n++}`] = "x".repeat(size) } catch { size >>= 1 }
    }
}"""


def assignment(task):
    return link(MAZE, settings={"view": "code", "code": f"# {task}\n", "task": task})


def listed(tab):
    """The titles in My work, which stays open."""
    if not tab["work-dialog"].is_visible():
        tab["my-work"].click()
    expect(tab["work-dialog"]).to_be_visible()
    tab.settle()
    return tab["work-groups"].locator("bdi").all_inner_texts()


def append(tab, text):
    tab["code-editor"].locator(".cm-content").click()
    tab.page.keyboard.press("ControlOrMeta+End")
    tab.page.keyboard.type(text)


def click(tab, name):
    tab.page.get_by_role("button", name=name).first.click()


def test_answers_outlast_undo_other_links_a_failed_check_and_a_second_tab(new_tab, runtime):
    tab = new_tab(permissions=CLIPBOARD).visit(assignment("Lab 1"))
    editor, keyboard = tab["code-editor"], tab.page.keyboard
    write(tab, "def solve(maze):\n    return None  # mine")
    press(tab, "check", "Fails on this")
    tab["copy-link"].click()
    expect(tab["notice"]).to_contain_text("not the failing one")
    assert resolve(Address(tab.page.evaluate("navigator.clipboard.readText()")))[0] == MAZE
    write(tab, BY_HAND)
    press(tab, "run", "where the check had failed")
    expect(tab["code-result"]).to_have_attribute("data-tone", "plain")

    tab.visit(assignment("Lab 2"))
    expect(editor).to_contain_text("# Lab 2")
    expect(tab["code-answer"]).to_be_hidden()
    tab.page.go_back()
    expect(editor).to_contain_text("popleft")
    for _ in range(2):
        editor.locator(".cm-content").click()
        keyboard.press("ControlOrMeta+z")
        assert tab.shared()[1][CODE] == BY_HAND
        tab["code-start"].select_option("dfs")
        assert tab.shared()[1][CODE] == listing("dfs")
        tab["code-start"].select_option(label="Lab 1")

    other = new_tab(beside=tab).visit(assignment("Lab 1"))
    other["code-answer-open"].click()
    expect(other["code-editor"]).to_contain_text("popleft")
    append(other, "# the other tab")
    assert listed(other) == ["Lab 1"]
    append(tab, "# the very last words, typed faster than the address can follow")
    expect(tab.reload()["code-editor"]).to_contain_text("can follow")
    append(tab, "!")
    assert listed(tab) == ["Lab 1 (2)", "Lab 1"]
    assert violations(tab, runtime) == []
    tab["work-programs"].locator("[name=open]").last.click()
    expect(editor).to_contain_text("# the other tab")


def test_mazes_outlast_back_a_reload_their_tab_and_their_browser(tab, new_tab):
    tab.generate(501, 501, seed=7)
    expect(tab["generated"]).to_contain_text("seed 7")
    large = tab.maze()
    tab["paste"].click()
    tab["paste-text"].fill(link(blank(3, 40)))
    tab["paste-form"].evaluate("form => form.requestSubmit()")
    expect(tab["maze-size"]).to_have_text("3 × 40")
    expect(tab["undo"]).to_be_disabled()
    tab.page.go_back()
    assert (tab.maze(), tab.page.url.partition("#")[2]) == (large, TOO_LARGE)
    tab.page.evaluate("location.replace(location.href)")
    assert tab.maze() == large
    tab["undo"].click()
    assert tab.maze() == tower()
    tab["redo"].click()
    expect(tab.reload()["generated"]).to_contain_text("seed 7")

    tab.page.go_forward()
    expect(tab["maze-size"]).to_have_text("3 × 40")
    points = [tab.point(blank(3, 40), (1, col)) for col in range(40)]
    for point in points:
        tab.page.mouse.click(*point)
    walled = drawn(f"S{'.' * 39} {'#' * 40} {'.' * 39}G")
    assert tab.reload().maze() == walled
    tab["diagonal"].check()
    tab.open_example("trap")
    tab.generate(5, 5, "prim", seed=1)
    expect(tab["generated"]).to_contain_text("seed 1")
    titles = listed(tab)
    assert [title.partition(", ")[2] for title in titles] == ["", "seed 1", "seed 7"]
    click(tab, "Rename Drawing")
    tab.page.keyboard.type("<b>Wall</b>\n")
    tab["work-clear"].click()
    assert listed(tab) == ["<b>Wall</b>"]
    tab["work-undelete"].click()
    with tab.page.expect_download() as saved:
        tab["work-save"].click()

    elsewhere = new_tab().visit()
    assert listed(elsewhere) == []
    elsewhere["work-restore"].set_input_files(saved.value.path())
    expect(elsewhere["work-status"]).to_have_text("Added 3 items.")
    assert listed(elsewhere) == ["<b>Wall</b>", *titles[1:]]
    click(elsewhere, "seed 7")
    expect(elsewhere["generated"]).to_contain_text("seed 7")
    assert elsewhere.maze() == large

    elsewhere.page.evaluate(FILL_THE_STORE)
    huge, questions = random_maze(random.Random(1), 1024, 1024, 0.5), []
    elsewhere.open_file("huge.txt", link(huge).encode())
    expect(elsewhere["maze-size"]).to_have_text("1024 × 1024")
    elsewhere["invert"].click()
    expect(elsewhere["notice"]).to_contain_text("storage is full")
    elsewhere["notice-action"].click()
    expect(elsewhere["work-drawings"]).to_contain_text("Not stored")
    assert len(listed(elsewhere)) == 4
    elsewhere["open-file"].set_input_files(saved.value.path())
    expect(elsewhere["work-status"]).to_contain_text("here already")
    elsewhere.page.on("dialog", lambda asked: (asked.accept(), questions.append(asked.type)))
    expect(elsewhere.reload()["notice"]).to_contain_text("storage is full")
    assert questions == ["beforeunload"]
