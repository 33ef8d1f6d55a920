"""What a visitor sees before Python has arrived, and how much must arrive."""

import gzip
import io
import random
from dataclasses import replace

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from builder.opening_mazes import opening_mazes
from mazepy import generate, loads, solve
from tests.browser.tab import DESKTOP, PHONE, fragment
from tests.helpers import random_maze

LANGUAGE_BYTES = 150_000  # room for a catalogue
MOST_BYTES = 5_500_000


def board(tab):
    return Image.open(io.BytesIO(tab["board"].screenshot())).convert("RGB")


def share_changed(before, after):
    changed = ImageChops.difference(before, after).convert("L").point(lambda level: level > 40)
    return changed.histogram()[1] / (before.width * before.height)


def without_python(tab, host, suffix):
    host.stalled = "*.wasm"
    tab.page.goto("about:blank")
    tab.page.goto(host.url + suffix, wait_until="commit")
    tab.page.wait_for_selector("html[data-drawn]")
    box, picture = tab["board"].bounding_box(), board(tab)
    assert tab.page.locator("html").get_attribute("data-ready") is None
    host.stalled = None
    return box, picture


def test_the_first_screen_decodes_and_places_a_link_as_python_does(new_tab, host):
    rng, early, late = random.Random(2), new_tab(), new_tab().visit()
    walled_in = [
        replace(maze, cells=b"\0" + maze.cells[1:], start=(0, 0))  # so that no route is drawn
        for maze in (
            random_maze(rng, 7, 13, 0.4),
            random_maze(rng, 35, 17, 0.3, terrain=True),
            random_maze(rng, 90, 150, 0.02, diagonal=True),  # which is deflated
        )
    ]
    for maze in (
        generate(11, 16, seed=1, tiling="square", mask="heart"),
        generate(9, 12, seed=1, tiling="hex"),
        generate(8, 19, seed=1, tiling="triangle"),
        generate(13, seed=1, tiling="round"),
    ):
        doors = [(maze.start, room) for room in maze.neighbors(maze.start)]
        walled_in.append(maze.with_doors(doors, is_open=False))
    settings = [{}, {"rivals": "astar.dfs"}, {"embed": "1"}, {}, {}, {"rivals": "dfs"}, {}]
    for maze, chosen in zip(walled_in, settings, strict=True):
        box, picture = without_python(early, host, fragment(maze, **chosen))
        late.show(maze, **chosen)
        expect(late["steps"]).to_have_text("No route")
        assert late["board"].bounding_box() == box
        assert share_changed(picture, board(late)) < 0.004, maze  # the panes' titles
    early.page.close()
    early.errors.clear()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_opening_maze_fills_the_board_and_stays_put(new_tab, host, device):
    early = new_tab(**device)
    box, picture = without_python(early, host, "")
    early.page.close()
    early.errors.clear()

    host.requests.clear()
    tab = new_tab(**device).visit()
    files = [(host.folder / (name or "index.html")).read_bytes() for name in host.first_files()]
    assert 4e6 < sum(len(gzip.compress(data, 6)) for data in files) < MOST_BYTES - LANGUAGE_BYTES
    tab.settle()
    assert tab["board"].bounding_box() == box
    assert 0 < share_changed(picture, board(tab)) < 0.03  # the route
    left, top, right, bottom = picture.convert("L").point(lambda level: level < 90).getbbox()
    assert (right - left) * (bottom - top) > 0.72 * picture.width * picture.height
    for name in ("play", "compare", "generate-now", "examples"):
        expect(tab[name]).to_be_in_viewport()

    tab["tab-meet"].click()
    expect(tab["outcome"]).to_have_text("They meet at (1, 2) on step 5")


def test_every_opening_route_winds_through_the_inside_and_the_solvers_differ():
    mazes = [loads(link) for link in opening_mazes().split()]
    assert len(mazes) > 10
    for maze in mazes:
        bfs, astar, dfs = (solve(maze, name) for name in ("bfs", "astar", "dfs"))
        assert bfs.explored > 1.35 * astar.explored
        inside = [0 < row < maze.rows - 1 and 0 < col < maze.cols - 1 for row, col in bfs.path]
        assert sum(inside) > 0.8 * len(inside) > 1.1 * max(maze.rows, maze.cols)
        assert dfs.steps > 1.3 * bfs.steps


def test_an_idle_page_warms_one_worker_which_does_the_first_count(new_tab):
    tab = new_tab(warm=True)
    with tab.page.expect_worker():
        tab.visit()
    tab["tab-count"].click()
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    assert len(tab.page.workers) == 1
