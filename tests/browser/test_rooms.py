"""Mazes of rooms on the board: by mouse and by finger, and what the canvas shows of them."""

from playwright.sync_api import expect

import mazepy
from app.editor.edits import cleared
from mazepy.drawing.pane import Screen, Viewport, lay_out
from tests.browser.tab import PHONE, fragment

COLOURS_AT = """(canvas, points) => points.map(
    ([x, y]) => canvas.getContext("2d").getImageData(x, y, 1, 1).data.join()
)"""


def pane_of(tab, maze):
    screen = Screen(*tab["board"].evaluate("c => [c.width, c.height, devicePixelRatio]"))
    return lay_out(screen, 1, maze.tiling, Viewport())[0]


def in_window(tab, maze, *points):
    box, pane = tab["board"].bounding_box(), pane_of(tab, maze)
    on_board = map(pane.on_screen, points)
    return [(box["x"] + x / pane.ratio, box["y"] + y / pane.ratio) for x, y in on_board]


def test_a_round_maze_is_edited_resized_kept_and_played_back(new_tab):
    maze = mazepy.generate(6, seed=1, tiling="round")
    tab = new_tab().visit(fragment(maze))
    expect(tab["steps"]).to_have_text(f"{mazepy.solve(maze).steps} steps")
    expect(tab["maze-size"]).to_have_text("6 rings")
    expect(tab["brush-terrain"]).to_be_disabled()

    # Going back must clear the rooms that were painted, as if they never had been.
    centres = [pane_of(tab, maze).centre_of(room) for room in maze.rooms()]
    pictures = []
    for step in ("20", "60", "20"):
        tab["scrub"].fill(step)
        tab.settle()
        pictures.append(tab["board"].evaluate(COLOURS_AT, centres))
    assert pictures[0] == pictures[2] != pictures[1]

    corners = [side.begin for side in maze.tiling.outline(maze.goal)]
    first, *rest = in_window(tab, maze, *corners, corners[0])
    with tab.pressed(first):
        for point in rest:
            tab.page.mouse.move(*point, steps=3)
    expect(tab["steps"]).to_have_text("No route")
    boxed = maze.with_doors([(maze.goal, room) for room in maze.neighbors(maze.goal)], False)
    assert tab.maze() == tab.reload().maze() == boxed

    tab["rows"].fill("8")
    tab["resize"].click()
    expect(tab["maze-size"]).to_have_text("8 rings")
    tab["my-work"].click()
    expect(tab.page.locator("dialog[open]")).to_contain_text("8 rings")


def test_a_finger_edits_the_walls_round_an_end_and_the_queue_shows_with_the_board(new_tab):
    maze = cleared(mazepy.generate(11, 13, seed=1, tiling="square"))
    tab = new_tab(**PHONE).visit(fragment(maze))
    device = tab.page.context.new_cdp_session(tab.page)

    def touch(*points):
        for index, (x, y) in enumerate(in_window(tab, maze, *points)):
            event = {"type": "touchMove" if index else "touchStart"}
            device.send("Input.dispatchTouchEvent", event | {"touchPoints": [{"x": x, "y": y}]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch((12.5, 10.1))
    assert tab.maze().neighbors(maze.goal) == [(10, 11)]
    touch((12, 11.2), (12.1, 10.5), (12, 10), (12.5, 10), (13.1, 10))  # from outside the frame
    assert (tab.maze().goal, tab.maze().neighbors(maze.goal)) == (maze.goal, [])

    tab["why"].locator("summary").tap()
    tab["step-on"].tap()
    for name in ("board", "step-on", "frontier-rows"):
        expect(tab[name]).to_be_in_viewport(ratio=0.99)

    before = tab.maze()
    tab["thin"].uncheck()
    expect(tab["maze-size"]).to_have_text("21 × 25")
    tab["thin"].check()
    assert tab.maze() == before
