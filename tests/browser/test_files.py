"""Mazes into the page."""

import io
import struct

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazepy
from app.state.settings import Settings
from app.state.walls import as_new
from mazepy.formats import render
from tests.browser.tab import fragment
from tests.formats.drawings import blocks, saved
from tests.formats.samples import rooms_maze
from tests.helpers import CORPUS, ROOT, drawn, tower

DOUBTFUL = b"0,1,1\n0,0,1\n1,0,1\n"
INPUTS = ROOT / "tests" / "formats" / "inputs"
MARKUP = "<img src=x onerror=alert(1)>"


def hand_over(tab, kind, text="", file=None, copies=1, target="body"):
    """Paste or drop some text, or a file's bytes."""
    tab.page.locator(target).evaluate(
        """(target, [kind, text, bytes, copies]) => {
            const data = new DataTransfer();
            data.setData("text/plain", text);
            while (bytes && copies--) data.items.add(new File([new Uint8Array(bytes)], "given"));
            target.dispatchEvent(kind === "paste"
                ? new ClipboardEvent(kind, { clipboardData: data, bubbles: true })
                : new DragEvent(kind, { dataTransfer: data, bubbles: true }));
        }""",
        [kind, text, file and list(file), copies],
    )


def point_on(tab, canvas, down, across):
    """Return the place on the screen at these shares of a canvas's height and width."""
    box = tab[canvas].bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_a_doubtful_file_is_previewed_corrected_and_is_one_undo_step(tab):
    tab.open_file("grid.csv", DOUBTFUL)
    expect(tab["preview-doubts"]).to_have_text("'1' was taken as wall, but '0' may be.")
    expect(tab["preview-text"]).to_have_text(DOUBTFUL.decode())
    tab.page.keyboard.press("Escape")
    expect(tab["preview-dialog"]).to_be_hidden()
    assert tab.maze() == tower()

    tab.open_file("grid.csv", DOUBTFUL)
    tab["preview-swap"].click()
    expect(tab["preview-doubts"]).to_be_empty()
    tab["preview-open"].click()
    assert tab.maze() == drawn("#S. ##. .#G")

    tab.page.get_by_role("button", name="Adjust…").click()
    tab.page.locator("[data-symbol='0'][value=floor]:not(option)").check()
    tab.page.locator("select[data-symbol='1']").select_option("5")
    expect(tab["preview-open"]).to_be_enabled()
    tab.page.mouse.click(*point_on(tab, "preview-maze", 0.5, 0.5))
    expect(tab["preview-start-row"]).to_have_value("1")
    tab["preview-goal-col"].fill("7")
    tab["preview-goal-col"].blur()
    expect(tab["preview-doubts"]).to_contain_text("outside")
    expect(tab["preview-open"]).to_be_disabled()
    tab["preview-goal-col"].fill("1")
    tab["preview-goal-col"].blur()
    tab["preview-open"].click()
    assert tab.maze() == drawn(".55 .S5 5G5")
    tab["undo"].click()
    assert tab.maze() == tower()


def test_a_maze_with_a_tiling_opens_at_once_from_any_of_its_files(tab):
    for seed, (kind, tiling) in enumerate([("json", "hex"), ("svg", "triangle"), ("png", "hex")]):
        maze = mazepy.generate(4, 6, seed=seed, tiling=tiling)
        tab.open_file(f"maze.{kind}", render(maze, kind).data)
        expect(tab.page.get_by_text(f"Opened maze.{kind}").first).to_be_visible()
        expect(tab.page.get_by_role("button", name="Adjust…")).to_be_hidden()
        assert tab.maze() == maze
    tab.open_file("maze.num", render(mazepy.generate(5, 6, seed=1, tiling="square"), "num").data)
    expect(tab["notice"]).to_contain_text("5 × 6 rooms")
    expect(tab["notice"]).not_to_contain_text("cells")


def test_what_is_left_over_is_shown_and_opens_only_when_asked(tab):
    tab.open_file("cut.txt", b"4 3\nS..\n.#.\n..G\n")
    expect(tab["preview-doubts"]).to_contain_text("gives the size as 4 by 3")
    expect(tab["preview-text"].locator("mark")).to_have_text("4 3")
    expect(tab["preview-open"]).to_have_text("Open it anyway")
    assert tab.maze() == tower()
    tab["preview-swap-ends"].click()
    expect(tab["preview-start-row"]).to_have_value("2")
    tab["preview-open"].click()
    assert tab.maze() == drawn("G.. .#. ..S")


def test_a_picture_is_cropped_by_dragging_and_a_letter_is_refused(tab):
    tab["open-file"].set_input_files(INPUTS / "pictures" / "letter.png")
    expect(tab["notice"]).to_contain_text("no maze in this picture")
    assert tab.maze() == tower()

    maze, page = rooms_maze(1, 4, 4), Image.new("RGB", (260, 160), "white")
    page.paste(blocks(rooms_maze(2, 5, 5), 13), (110, 7))
    page.paste(blocks(maze, 9), (13, 20))
    tab.open_file("two.png", saved(page))
    expect(tab["preview-doubts"]).to_contain_text("more than one maze")
    tab.page.mouse.move(*point_on(tab, "preview-picture", 0.05, 0.02))
    tab.page.mouse.down()
    tab.page.mouse.move(*point_on(tab, "preview-picture", 0.8, 0.4), steps=3)
    tab.page.mouse.up()
    expect(tab["preview-rows"]).to_have_value("9")
    tab["preview-open"].click()
    assert tab.maze() == maze


def test_each_library_is_fetched_only_for_the_file_that_needs_it(tab):
    fetched = []
    tab.page.on("request", lambda request: fetched.append(request.url))
    for name, library in [
        ("text/last-row-spaces.txt", None),
        ("text/squares-gbk.txt", "charset_normalizer"),
        ("sheets/sheet.xlsx", "openpyxl"),
        ("pictures/lines.svg", "svgelements"),
        ("pictures/map-binary.pgm", None),
    ]:
        assert not library or library not in " ".join(fetched)
        tab["open-file"].set_input_files(path := INPUTS / name)
        expect(tab["notice"]).to_contain_text(f"Opened {path.name}")
        assert tab.maze() == mazepy.load(path)
        assert not library or library in " ".join(fetched)


def test_paste_and_drop(tab):
    hand_over(tab, "paste", "S.#\n..G\n")
    expect(tab["steps"]).to_have_text("3 steps")
    hand_over(tab, "paste", "S..#\n...G\n", target="#rows")
    expect(tab["steps"]).to_have_text("4 steps")
    for maze in drawn("S.G"), drawn("S...G"):
        tab["paste"].click()
        tab.page.keyboard.insert_text(f"Hi,\n\n{tab.url}{fragment(maze, view='meet')}\n\nAnn")
        tab["paste-open"].click()
        expect(tab["maze-size"]).to_have_text(f"1 × {maze.cols}")
    expect(tab["outcome"]).to_have_text("They meet at (0, 2) on step 2")
    hand_over(tab, "drop", file=b"S.G\n...\n", copies=2)
    expect(tab["notice"]).to_contain_text("1 more file was left out")
    expect(tab["outcome"]).to_have_text("They miss on step 2")
    expect(tab["maze-size"]).to_have_text("2 × 3")

    picture = io.BytesIO()
    Image.open(io.BytesIO(render(tower(), "png").data)).convert("RGB").save(picture, "JPEG")
    hand_over(tab, "paste", file=picture.getvalue())
    expect(tab["maze-size"]).to_have_text("50 × 9")
    assert tab.maze() == tower()


def test_a_failed_import_says_why_as_text_and_leaves_the_maze(tab):
    png = render(tower(), "png").data
    for data, cause in [
        (f"Dear diary,\n{MARKUP}\n".encode(), "line 1"),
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
    tab.open_file("grid.txt", b"S#.\n..G\n")
    expect(tab["notice-action"]).to_have_text("Adjust…")
    tab["solver"].select_option("astar")
    expect(tab["notice-action"]).to_be_hidden()


def test_a_notice_goes_with_its_maze_and_a_late_maze_replaces_nothing(tab):
    tab.open_file("grid.txt", b"S#.\n..G\n")
    expect(tab["notice-action"]).to_have_text("Adjust…")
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
        assert tab.maze() == as_new(mazepy.load(path), Settings())[0]
