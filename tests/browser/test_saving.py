"""Mazes out of the page."""

import re

from PIL import Image, ImageChops
from playwright.sync_api import expect

import mazepy
from mazepy.formats import EXTENSIONS, render
from tests.browser.tab import fragment
from tests.helpers import drawn, tower


def test_every_format_downloads_as_the_package_writes_it(tab):
    for extension in ".txt", ".csv", ".json", ".map", ".png", ".svg", ".pdf":
        name = EXTENSIONS[extension]
        tab["save"].click()
        tab["format"].select_option(extension)
        tab["with-answer"].set_checked(name == "svg")
        with tab.page.expect_download() as download:
            tab["download"].click()
        assert download.value.suggested_filename == f"maze-50x9{extension}"
        data = download.value.path().read_bytes()
        if name in ("png", "pdf"):  # zlib's output varies by build
            assert mazepy.read(data).maze == tower()
        else:
            assert data == render(mazepy.solve(tower()) if name == "svg" else tower(), name).data


def saved(tab, choice):
    tab["save"].click()
    tab["format"].select_option(choice)
    with tab.page.expect_download() as download:
        tab["download"].click()
    return download.value.path()


def test_losses_are_told_first_and_a_race_is_saved_still_and_moving(tab):
    tab.show(drawn("S9. .#. ..G"), solver="dfs", rivals="astar", step="2")
    tab["save"].click()
    tab["with-answer"].check()
    expect(tab["save-losses"]).to_contain_text("Terrain costs are left out")
    tab["format"].select_option(".json")
    expect(tab["save-losses"]).to_be_empty()
    tab["download"].click()
    expect(tab["notice"]).to_contain_text("is not the best one")

    board = saved(tab, "board.png")
    with Image.open(board) as picture:
        assert list(picture.size) == tab["board"].evaluate("board => [board.width, board.height]")
        assert picture.getpixel((0, 0)) == (255, 255, 255, 255)
        assert (0x25, 0x63, 0xEB, 255) in {colour for _, colour in picture.getcolors(10**6)}
    moving = saved(tab, "animation.gif")
    with Image.open(moving) as animation:
        assert animation.n_frames == int(tab["scrub"].get_attribute("max")) + 1
    tab["tab-meet"].click()
    assert "<animate" in saved(tab, "animation.svg").read_text()
    tab.show(drawn("S#. .#. ..G"), walls="thin")
    assert "+" in saved(tab, "thin.txt").read_text()

    tab["save"].click()
    tab["format"].select_option("board.png")
    expect(tab["save-losses"]).to_contain_text("a copy that was edited")
    tab.page.keyboard.press("Escape")
    for file in board, moving:
        tab.show(drawn("S.G"))
        tab["open-file"].set_input_files(file)
        expect(tab["notice"]).to_contain_text(file.name)
        expect(tab["notice"]).not_to_contain_text("Reading")
        assert mazepy.load(saved(tab, ".json")) == drawn("S9. .#. ..G")


def test_any_tiling_is_saved_exactly_and_squares_as_a_grid_too(tab):
    maze = mazepy.generate(4, seed=1, tiling="round")
    tab.show(maze)
    tab["save"].click()
    expect(tab["format"]).to_have_value(".png")
    expect(tab["grid-formats"]).to_have_attribute("disabled", "")
    tab["with-answer"].check()
    tab.page.keyboard.press("Escape")
    for choice in ".png", ".svg", ".pdf", ".json", "animation.gif", "animation.svg":
        assert mazepy.load(saved(tab, choice)) == maze

    grid = drawn("####### #S....# ###.#.# #...#.# #.##### #....G# #######")
    tab.open_file("walled.txt", mazepy.dumps(grid).encode())
    expect(tab["steps"]).to_contain_text("6 ")  # in rooms
    assert saved(tab, ".csv").read_text() == mazepy.dumps(mazepy.solve(grid), "csv")
    assert mazepy.load(saved(tab, "thin.txt")) == grid


def test_an_animation_is_captioned_in_the_readers_language(new_tab, tmp_path):
    maze = drawn("S.. .#. ..G")
    mazepy.animate(maze, tmp_path / "english.gif", "bfs")
    tab = new_tab(locale="he-IL").visit(fragment(maze))
    with (
        Image.open(saved(tab, "animation.gif")) as hebrew,
        Image.open(tmp_path / "english.gif") as english,
    ):
        _, top, _, bottom = ImageChops.difference(
            hebrew.convert("RGB"), english.convert("RGB")
        ).getbbox()
        assert 0 < top < 43 < bottom <= 72  # in both lines above the maze, and nowhere else
    assert re.search("<text[^>]*rtl[^>]*>[^<]*[א-ת]", saved(tab, "animation.svg").read_text())
