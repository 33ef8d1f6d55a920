"""The page in Hebrew, Chinese and Japanese."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from app.editor.edits import blank
from app.state.settings import VIEWS
from tests.browser.platforms.test_offline import wait_until_cached
from tests.browser.tab import fragment
from tests.helpers import drawn

# Every text and label that is not code, a key or a name.
WORDS_ON_SCREEN = """() => {
    const walker = document.createTreeWalker(document.body), found = [];
    for (let node; (node = walker.nextNode()); ) {
        const element = node.parentElement;
        const exempt = "script, style, noscript, code, kbd, pre, [lang]:not(html), .cm-editor";
        if (element.closest(exempt)) continue;
        found.push(node.nodeType == Node.TEXT_NODE ? node.data : "", node.ariaLabel, node.title);
    }
    return found.filter(Boolean);
}"""
ENGLISH = re.compile(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")


def test_hebrew_follows_the_browser_in_every_view_and_the_board_keeps_its_direction(new_tab, host):
    maze = drawn("S#.# .... .#.# #..G")
    tab = new_tab(locale="he-IL").visit(fragment(maze))
    expect(tab.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(tab["steps"]).to_have_text(re.compile("6.? [\u05d0-\u05ea]+"))
    assert {name.split("-")[1] for name in host.requests if name.startswith("language-")} == {"he"}
    archives = [ZipFile(path) for path in host.folder.glob("*.zip")]
    assert [name for each in archives for name in each.namelist() if "/locales/" in name] == []
    assert tab["step-back"].bounding_box()["x"] < tab["step-on"].bounding_box()["x"]
    tab.drag(maze, (0, 2))
    assert not tab.maze().is_open((0, 2))

    # The keys that say E and Z, on a Hebrew keyboard.
    tab["board"].dispatch_event("keydown", {"key": "\u05e7", "code": "KeyE"})
    expect(tab["brush-erase"]).to_be_checked()
    tab["board"].dispatch_event("keydown", {"key": "\u05d6", "code": "KeyZ", "ctrlKey": True})
    assert tab.maze() == maze

    tab["step-on"].click()
    for view in (*VIEWS[1:], VIEWS[0]):
        tab[f"tab-{view}"].click()
        expect(tab["view"]).not_to_have_attribute("inert", "")
        tab.settle()
        assert [text for text in tab.page.evaluate(WORDS_ON_SCREEN) if ENGLISH.search(text)] == []
    tab["tab-count"].click()
    for name, value in ("count-rows", "3"), ("count-cols", "3"), ("diagnose-number", "29"):
        tab[name].fill(value)
    tab["diagnose-start"].click()
    expect(tab["diagnose-verdict"]).to_contain_text("29")
    assert [text for text in tab.page.evaluate(WORDS_ON_SCREEN) if ENGLISH.search(text)] == []
    tab["tab-meet"].click()
    expect(tab["outcome"]).to_contain_text("\u2068(1, 2)\u2069")
    tab.open_file("empty.txt", b"")
    expect(tab["notice"]).to_contain_text("empty.txt")
    assert not ENGLISH.search(tab["notice"].inner_text())


def test_a_language_from_the_menu_keeps_the_maze_and_works_offline_with_an_input_method(
    new_tab, host
):
    tab = new_tab(locale="zh-CN", service_workers="allow").visit(fragment(blank(3, 4), view="code"))
    html = tab.page.locator("html")
    expect(html).to_have_attribute("lang", "zh-Hans")
    tab["help"].click()
    with tab.page.expect_event("load"):
        tab["language"].select_option("ja")
    tab.ready()
    editor = tab["code-editor"].locator(".cm-content")
    editor.click()
    tab.page.keyboard.press("Control+End")
    device = tab.page.context.new_cdp_session(tab.page)
    for text in ("め", "めいろ"):
        device.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )
    device.send("Input.insertText", {"text": "迷路"})
    expect(editor).to_have_text(re.compile("[^めいろ]迷路$"))

    wait_until_cached(tab, [html.get_attribute("data-build")])
    expect(html).to_have_attribute("data-offline", "")
    assert tab.maze() == blank(3, 4)
    host.is_down = True
    device.send("Network.clearBrowserCache")
    tab.reload()
    expect(html).to_have_attribute("lang", "ja")
    expect(editor).to_contain_text("迷路")
    tab["tab-solve"].click()
    expect(tab["steps"]).to_have_text(re.compile("5 ?[\u3040-\u30ff\u4e00-\u9fff]+"))
    assert not [name for name in host.requests if name.startswith("language-he")]
    tab["help"].click()
    with tab.page.expect_event("load"):
        tab["language"].select_option("he")
    expect(tab.ready()["notice"]).to_contain_text("needs a connection once")
    expected = "fetching the script", "Failed to load resource"
    tab.errors[:] = [error for error in tab.errors if not any(each in error for each in expected)]
