"""Mazes into the page."""

import io
import struct

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazepy
from mazepy.formats import render
from tests.browser.tab import fragment
from tests.helpers import CORPUS, drawn, tower

MARKUP = "<img src=x onerror=alert(1)>"


def hand_over(tab, kind, text="", file=None):
    """Paste or drop some text, or a file's bytes."""
    tab.page.evaluate(
        """([kind, text, bytes]) => {
            const data = new DataTransfer();
            data.setData("text/plain", text);
            if (bytes) data.items.add(new File([new Uint8Array(bytes)], "given"));
            document.body.dispatchEvent(kind === "paste"
                ? new ClipboardEvent(kind, { clipboardData: data, bubbles: true })
                : new DragEvent(kind, { dataTransfer: data, bubbles: true }));
        }""",
        [kind, text, file and list(file)],
    )


def test_an_import_is_explained_can_be_swapped_and_is_one_undo_step(tab):
    tab.open_file("grid.csv", b"0,1,1\n0,0,1\n1,0,1\n")
    expect(tab["notice"]).to_contain_text("1 is wall")
    expect(tab["notice"]).not_to_contain_text("--invert")
    assert tab.maze() == drawn("S## ..# #G#")
    tab.page.get_by_role("button", name="Swap walls and floor").click()
    expect(tab["notice"]).to_contain_text("swapped")
    assert tab.maze() == drawn("#S. ##. .#G")
    tab["undo"].click()
    assert tab.maze() == tower()


def test_paste_and_drop(tab):
    hand_over(tab, "paste", "S.#\n..G\n")
    expect(tab["steps"]).to_have_text("3 steps")
    hand_over(tab, "paste", tab.url + fragment(drawn("S...G"), view="meet"))
    expect(tab["outcome"]).to_have_text("They meet at (0, 2) on step 2")
    hand_over(tab, "drop", file=b"S.G\n...\n")
    expect(tab["outcome"]).to_have_text("They meet at (1, 1) on step 2")
    expect(tab["maze-size"]).to_have_text("2 × 3")

    picture = io.BytesIO()
    Image.open(io.BytesIO(render(tower(), "png").data)).convert("RGB").save(picture, "JPEG")
    hand_over(tab, "paste", file=picture.getvalue())
    expect(tab["maze-size"]).to_have_text("50 × 9")
    assert tab.maze() == tower()


def test_a_failed_import_says_why_as_text_and_leaves_the_maze(tab):
    png = render(tower(), "png").data
    for data, cause in [
        (f"Dear diary,\n{MARKUP}\n".encode(), "line 2"),
        (b"", "empty"),
        (png[:60], "damaged"),
        (png[:16] + struct.pack(">II", 60000, 60000) + png[24:], "limit"),
        (b"[" * 100_000, "nest"),
    ]:
        tab.open_file(f"{MARKUP}.txt", data)
        expect(tab["notice"]).to_contain_text(f"Could not open {MARKUP}.txt")
        expect(tab["notice"]).to_contain_text(cause)
        expect(tab["notice"].locator("img")).to_have_count(0)
        tab["notice-close"].click()
    assert tab.maze() == tower()


def test_a_notice_makes_way_for_the_table_of_solvers(tab):
    tab.open_file("grid.csv", b"0,1,1\n0,0,1\n1,0,1\n")
    expect(tab["notice-action"]).to_be_visible()
    tab["solver"].select_option("astar")
    expect(tab["notice-action"]).to_be_hidden()


def test_a_notice_goes_with_its_maze_and_a_late_maze_replaces_nothing(tab):
    tab.open_file("grid.csv", b"0,1,1\n0,0,1\n1,0,1\n")
    expect(tab["notice-action"]).to_have_text("Swap walls and floor")
    tab.open_example("marsh")
    expect(tab["notice-action"]).to_be_hidden()

    tab.generate(3000, 3000)
    expect(tab["notice"]).to_contain_text("Generating")
    tab.open_example("meeting-4x4")
    expect(tab["notice"]).to_contain_text("dropped for this one")
    expect(tab["maze-size"]).to_have_text("4 × 4")


@pytest.mark.skipif(not CORPUS.exists(), reason="no folder of public mazes")
def test_the_browser_reads_public_pictures_as_pillow_does(tab):
    for path in sorted(CORPUS.glob("image-*/*")):
        tab["open-file"].set_input_files(path)
        expect(tab["notice"]).to_contain_text(f"Opened {path.name}")
        assert tab.maze() == mazepy.read(path.read_bytes()).maze
