"""The board under mouse, touch, pen and keyboard."""

import pytest
from playwright.sync_api import expect

import mazepy
from app.editor.edits import blank
from tests.browser.tab import PHONE
from tests.helpers import drawn

GRID = blank(5, 7)


def test_strokes_by_mouse(tab):
    tab.show(GRID)
    tab.drag(GRID, (1, 0), (1, 5))  # one jump of the pointer
    with tab.pressed(tab.point(GRID, (3, 5))):
        x, y = tab.point(GRID, (3, 6))
        tab.page.mouse.move(x + 400, y)  # released off the board
    tab.page.mouse.move(*tab.point(GRID, (4, 2)))
    tab.drag(GRID, (1, 2), button="right")
    tab.drag(GRID, (4, 6), (4, 0))
    assert tab.maze() == drawn("S...... ##.###. ....... .....## G......")
    for _ in range(4):
        tab.page.keyboard.press("Control+z")
    assert tab.maze() == GRID


def test_the_route_follows_a_stroke_before_it_ends(tab):
    tab.show(GRID)
    with tab.pressed(tab.point(GRID, (2, 0))):
        tab.page.mouse.move(*tab.point(GRID, (2, 6)))
        expect(tab["steps"]).to_have_text("No route")


def test_shapes_terrain_and_whole_maze_edits(tab):
    tab.show(GRID)
    tab["shape-rectangle"].check()
    tab.drag(GRID, (1, 1), (4, 6), (3, 3))
    tab["shape-line"].check()
    tab["brush-terrain"].check()
    tab["cost"].select_option("9")
    tab.drag(GRID, (2, 0), (0, 6), (2, 6))
    tab["diagonal"].check()
    assert tab.maze() == drawn("S...... .###... 9#9#999 .###... ......G", diagonal=True)
    expect(tab["detail"]).to_contain_text("cheapest")

    tab["rows"].fill("9999")
    tab["resize"].click()
    expect(tab["notice"]).to_contain_text("limit is 4096")
    tab["rows"].fill("2")
    tab["resize"].click()
    tab["invert"].click()
    assert tab.maze().cells == drawn("####### #...###").cells
    expect(tab["detail"]).to_contain_text("start")
    tab["clear"].click()
    assert tab.maze() == drawn("S...... ......G", diagonal=True)


@pytest.mark.parametrize("ratio", [1, 1.5, 2.625])
def test_cells_are_sharp_and_where_the_pointer_finds_them(new_tab, ratio):
    tab, maze = new_tab(device_scale_factor=ratio).visit(), blank(41, 61)
    tab.show(maze)
    tab.drag(maze, (30, 40))
    assert tab.maze().cells.index(0) == 30 * 61 + 40
    row = tab["board"].evaluate(
        """(canvas, [x, y]) => {
            const box = canvas.getBoundingClientRect();
            const [left, top] = [x - box.x, y - box.y].map((at) => at * devicePixelRatio);
            const pixels = canvas.getContext("2d").getImageData(left - 30, top, 61, 1).data;
            const reds = pixels.filter((_, index) => index % 4 == 0);
            return [canvas.width - box.width * devicePixelRatio, ...reds];
        }""",
        tab.point(maze, (30, 40)),
    )
    width_error, *reds = row
    assert abs(width_error) <= 1
    assert reds[30] == 0x28
    assert len(set(reds)) == 4  # wall and floor, each bare and under a grid line: nothing blurred


def test_touch_and_pen(new_tab):
    tab = new_tab(**PHONE).visit()
    tab.show(GRID)
    device = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *cells):
        points = [dict(zip("xy", tab.point(GRID, cell), strict=True)) for cell in cells]
        device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", (1, 1))
    touch("Move", (1, 5))
    touch("End")
    for kind, cell in (("Pressed", (3, 0)), ("Moved", (3, 2)), ("Released", (3, 2))):
        x, y = tab.point(GRID, cell)
        pen = {"x": x, "y": y, "button": "left", "pointerType": "pen", "force": 0.5}
        device.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", **pen})
    drawing, fitted = drawn("S...... .#####. ....... ###.... ......G"), tab.picture()
    assert tab.maze() == drawing

    touch("Start", (2, 2))
    touch("Start", (2, 2), (2, 4))
    touch("Move", (2, 1), (2, 5))
    touch("End")
    assert tab.maze() == drawing
    assert tab.picture() != fitted
    tab["zoom-fit"].tap()
    assert tab.picture() == fitted


def test_the_wheel_zooms_on_the_cell_under_the_pointer(tab):
    maze = blank(50, 50)
    tab.show(maze)
    tab.page.mouse.move(*tab.point(maze, (20, 25)))
    fitted = tab.picture()
    for _ in range(4):
        tab.page.mouse.wheel(0, -120)
    assert tab.picture() != fitted
    tab.page.mouse.down()
    tab.page.mouse.up()
    assert tab.maze().cells.index(0) == 20 * 50 + 25


def test_keyboard_and_screen_reader(tab):
    tab.show(GRID)
    keyboard = tab.page.keyboard
    tab["zoom-fit"].focus()
    keyboard.press("Tab")
    expect(tab["cursor-status"]).to_have_text("Row 0, column 0: open, start, on the route.")
    for key in ("ArrowRight", "Space"):
        keyboard.press(key)
    expect(tab["cursor-status"]).to_have_text("Row 0, column 1: wall.")
    for key in ("ArrowDown", "Shift+ArrowRight", "ArrowDown", "g", ".", "."):
        keyboard.press(key)
    assert tab.maze() == drawn("S#..... .##.... ..G.... ....... .......")
    expect(tab.page.get_by_role("status").filter(has=tab["steps"])).to_contain_text("4 steps")
    expect(tab["caption"]).to_contain_text("Step 1:")
    keyboard.press("?")
    expect(tab["help-dialog"]).to_be_visible()
    keyboard.press("Escape")
    tab["undo"].focus()
    for _ in range(4):  # back to the tower, where it is disabled
        keyboard.press("Enter")
        tab.settle()
    expect(tab["redo"]).to_be_focused()
    tab["tab-solve"].press("ArrowRight")
    expect(tab["tab-meet"]).to_have_attribute("aria-selected", "true")


def test_a_step_in_the_same_frame_as_an_edit_is_shown(tab):
    tab.show(GRID)
    tab["board"].evaluate("""board => {
        for (const key of ["ArrowRight", " ", ".", "."])
            board.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }""")
    expect(tab["caption"]).to_contain_text("Step 1:")


def test_a_million_cells_are_made_solved_played_and_kept_over_a_reload(tab):
    maze = mazepy.generate(1023, 1023, "eller", seed=1)
    steps = f"{mazepy.solve(maze).steps:,} steps"
    tab.generate(1023, 1023, "eller")
    expect(tab["steps"]).to_have_text(steps)
    expect(tab["too-large"]).to_be_visible()
    tab["scrub"].fill("100000")
    expect(tab["caption"]).to_contain_text("Step 100,000")

    tab["copy-link"].click()
    expect(tab["notice"]).to_contain_text("too large for a link")
    tab["notice-action"].click()
    with tab.page.expect_download() as download:
        tab["download"].click()
    assert mazepy.load(download.value.path()) == maze

    tab.reload()
    expect(tab["steps"]).to_have_text(steps)
    assert tab.maze() == maze
