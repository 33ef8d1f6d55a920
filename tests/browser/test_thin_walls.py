"""Thin walls on the board, shapes, and a generator's playback."""

import io
from dataclasses import replace

from PIL import Image
from playwright.sync_api import expect

import mazepy
from mazepy.rooms import rooms_of
from tests.browser.tab import PHONE, fragment
from tests.helpers import drawn

OPEN = drawn("S...... .#.#.#. ....... .#.#.#. ......G")
WALL_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...new Uint32Array(data.buffer).entries()].filter(([, rgba]) => rgba == 0xff463228)
        .map(([at]) => at);
}"""


def open_rooms(maze):
    return sum(
        sum(maze.cells[row * maze.cols :][: maze.cols : 2]) for row in range(0, maze.rows, 2)
    )


def test_drawing_resizing_shapes_and_playback(tab):
    def drag(*places):
        first, *rest = (tab.point(OPEN, place, rooms=rooms_of(OPEN)) for place in places)
        with tab.pressed(first):
            for point in rest:
                tab.page.mouse.move(*point, steps=4)

    def generated(name):
        tab["generator"].select_option(name)
        tab["generate-start"].click()
        expect(tab["generated"]).to_contain_text(name.title())
        return tab.maze()

    tab.show(OPEN, walls="thin")
    expect(tab["maze-size"]).to_have_text("3 × 4 rooms")
    drag((0.6, 1.2), (1.5, 3), (0.7, 5))
    assert tab.maze() == drawn("S...... .#####. ....... .#.#.#. ......G")
    drag((1, 3), (1, 5))
    drag((4, 6), (4.3, 2.7))
    assert tab.maze() == drawn("S...... .###.#. ....... .#.#.#. ..G....")
    tab["cols"].fill("2")
    tab["resize"].click()
    assert tab.maze() == drawn("S.. .## ... .#. ..G")

    tab["generate-details"].evaluate("details => { details.open = true }")
    for name, value in (("rows", "6"), ("cols", "7"), ("seed", "3")):
        tab[name].fill(value)
    assert generated("prim") == mazepy.generate(11, 13, "prim", seed=3)
    tab["watch-making"].click()
    expect(tab["caption"]).to_contain_text("of 42.")
    tab["scrub"].fill("42")
    expect(tab["caption"]).to_have_text("The maze is finished.")
    tab["notice-action"].click()
    expect(tab["steps"]).not_to_have_text("Prim")

    tab["mask"].select_option("circle")
    assert generated("eller") == mazepy.generate(45, 45, "eller", seed=3, mask="circle")
    tab["mask"].select_option("text")
    tab["mask-text"].fill("HI")
    letters = generated("wilson")
    assert 0.3 < open_rooms(letters) / (rooms_of(letters).rows * rooms_of(letters).cols) < 0.9
    picture, file = Image.new("L", (90, 90), 255), io.BytesIO()
    picture.paste(0, (10, 30, 70, 60))
    picture.save(file, "PNG")
    tab["mask"].select_option("picture")
    tab["generator"].select_option("kruskal")
    tab["mask-file"].set_input_files({"name": "a.png", "mimeType": "", "buffer": file.getvalue()})
    expect(tab["generated"]).to_contain_text("Kruskal")
    rows, cols, _, _ = rooms_of(bar := tab.maze())
    assert abs(cols - 2 * rows) <= 1
    assert open_rooms(bar) >= rows * (cols - 1)

    tab["thin"].uncheck()
    expect(tab["maze-size"]).to_have_text(f"{bar.rows} × {bar.cols}")
    assert tab.shared()[1].texts["walls"] == "blocks"


def test_the_first_screen_draws_thin_walls_where_python_does(new_tab):
    heart = replace(mazepy.generate(21, 25, seed=1, mask="heart", braid=1), goal=(10, 12))
    walled = drawn("#S##### #5....# #.###.# #.#...# #####G#")
    first, ready = new_tab(**PHONE), new_tab(**PHONE).visit()
    first.page.route("**/pyodide*/**", lambda route: None)  # Python never arrives
    for maze in (heart, walled):
        first.page.goto("about:blank")
        first.page.goto(first.url + fragment(maze, walls="thin"), wait_until="commit")
        first.page.wait_for_selector("html[data-drawn]")
        ready.show(maze, walls="thin")
        before, after = (set(each["board"].evaluate(WALL_PIXELS)) for each in (first, ready))
        assert len(before ^ after) < 0.01 * len(after)
    first.page.unroute_all(behavior="ignoreErrors")
