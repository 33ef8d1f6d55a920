import random
from itertools import product

import pytest

from app import keys
from app.editor import edits
from app.editor.strokes import FINGER_REACH, MOUSE_REACH, Tool, begin_stroke, end_within
from app.state import history
from app.state.history import Drawing, Recipe
from app.state.session import Session
from app.state.settings import SPEED, Settings
from app.state.work import Document
from mazepy import MazeError, solve
from mazepy.drawing.geometry import Blocks
from mazepy.drawing.layers import Picture, describe
from mazepy.drawing.pane import Screen, Viewport, lay_out
from tests.helpers import drawn


def centre(cell):
    return cell[1] + 0.5, cell[0] + 0.5


def stroke_on(maze, tool, cell, carrying=None):
    return begin_stroke(maze, tool, centre(cell), carrying)


def stroked(picture, tool, first, *rest):
    stroke = stroke_on(drawn(picture), tool, first)
    for cell in rest:
        stroke.extend([centre(cell)])
    return stroke.finish()


def test_a_fast_drag_leaves_no_gap():
    rng, solid = random.Random(3), edits.inverted(edits.blank(20, 30))
    for _ in range(100):
        first, last = ((rng.randrange(20), rng.randrange(30)) for _ in range(2))
        stroke = stroke_on(solid, Tool("erase"), first)
        stroke.extend([centre(last)])
        maze = edits.with_end(edits.with_end(stroke.finish(), "start", first), "goal", last)
        assert solve(maze).steps + 1 == sum(maze.cells)
        assert solve(maze).steps == abs(first[0] - last[0]) + abs(first[1] - last[1])


@pytest.mark.parametrize(
    ("before", "tool", "cells", "after"),
    [
        ("S..G", Tool(), [(0, -5), (0, 9)], "S##G"),
        ("S..G ....", Tool(), [(-3, 1), (-1, 2)], "S..G ...."),
        ("S#.G", Tool(), [(0, 1)], "S..G"),
        ("S#.G", Tool(), [(0, 1), (0, 2)], "S##G"),
        ("S#.3G", Tool("terrain", cost=7), [(0, 1), (0, 3)], "S#77G"),
        ("S#3G", Tool("erase"), [(0, 0), (0, 3)], "S..G"),
        ("S.. ... ..G", Tool(shape="line"), [(1, 0), (0, 2), (1, 2)], "S.. ### ..G"),
        ("S... .... ...G", Tool(shape="rectangle"), [(2, 2), (0, 0)], "S##. #.#. ###G"),
        ("S### #### ###G", Tool("erase", "rectangle"), [(0, 0), (5, 2)], "S..# ...# ...G"),
    ],
)
def test_strokes(before, tool, cells, after):
    assert stroked(before, tool, *cells) == drawn(after)


def test_an_end_is_carried_over_open_cells_only():
    stroke = stroke_on(drawn("S.#G"), Tool(), (0, 0), "start")
    for cell in (0, 1), (0, 2), (0, 9):
        stroke.extend([centre(cell)])
    assert stroke.finish() == drawn(".S#G")


def test_whole_maze_edits():
    assert edits.cleared(drawn("S#4G")) == drawn("S..G")
    assert edits.inverted(drawn("S#4G")).cells == b"\0\1\0\0"
    assert edits.resized(drawn("S# .G"), 3, 3) == drawn("S#. ... ..G")
    assert edits.resized(drawn("S.# .#. .G."), 2, 2) == drawn("S. .G")
    with pytest.raises(MazeError, match="limit"):
        edits.resized(drawn("SG"), 10**9, 10**9)


def test_a_stroke_is_one_undo_step_and_no_change_is_none():
    session = Session(drawn("S...G"), Settings())
    for cells in ([(0, 1), (0, 2), (0, 3)], [(0, 0)]):
        session.press(centre(cells[0]))
        session.drag([*map(centre, cells)])
        session.release()
    session.undo()
    assert (session.maze, len(session.history.past)) == (drawn("S...G"), 0)
    session.redo()
    assert session.maze == drawn("S###G")


def test_undo_memory_is_bounded():
    past = history.History(Drawing(edits.blank(1, 1), Document()))
    for cols in range(2, 700):
        past.push(Drawing(edits.blank(1, cols), Document()))
    assert len(past.past) == history.MAX_STEPS
    for cols in range(4090, 4097):
        past.push(Drawing(edits.blank(4096, cols), Document()))
    assert 0 < sum(len(step.drawing.maze.cells) for step in past.past) <= history.MAX_BYTES


@pytest.mark.parametrize("ratio", [1, 1.25, 2.625])
@pytest.mark.parametrize("count", [1, 3])
def test_a_fitted_maze_is_whole_and_each_cell_is_where_it_is_drawn(ratio, count):
    for pane in lay_out(Screen(901, 533, ratio), count, Blocks(7, 12), Viewport()):
        assert pane.cell == int(pane.cell)
        for cell in product(range(7), range(12)):
            assert pane.holds(*pane.centre_of(cell))
            assert pane.cell_at(*pane.centre_of(cell)) == cell


def test_zoom_keeps_the_cell_under_the_pointer_and_pan_cannot_lose_the_maze():
    [pane] = lay_out(Screen(800, 800, 1), 1, Blocks(1024, 1024), Viewport())
    for _ in range(30):
        cell = pane.cell_at(300, 500)
        pane = pane.through(pane.zoomed(1.3, 300, 500))
        assert pane.cell_at(300, 500) == pytest.approx(cell, abs=1)
    assert pane.cell <= 120
    assert 0 in pane.through(pane.panned(1e9, 1e9)).window.rows
    assert 1000 in pane.through(pane.revealing((3, 1000))).window.cols


def test_the_keyboard_alone_can_edit():
    session = Session(drawn("S... .... ...G"), Settings())
    typed = "arrowright enter l arrowdown enter end enter f 7 pagedown home enter s"
    for key in typed.split():
        assert keys.press_editing_key(session, key)
    assert session.maze.cells == drawn(".#.. .### 7...").cells
    assert describe(session.maze, (2, 0), Picture()) == "Row 2, column 0: cost 7, start."
    assert not keys.press_editing_key(session, "tab")


def test_undo_takes_back_the_settings_that_came_with_a_maze_and_no_others():
    mine, theirs = Settings({"view": "meet", "hands": "rl"}), Settings({"solver": "greedy"})
    session = Session(drawn("S.G"), mine)
    session.open(drawn("S..G"), theirs, recipe=Recipe("prim", 7, 0))
    session.edit(drawn("S#.G"))
    session.choose(SPEED, "4")
    assert session.drawing.recipe is None
    session.undo()
    assert (session.settings, session.drawing.recipe.seed) == (theirs.changed(SPEED, "4"), 7)
    session.fields["cols"] = "99"
    session.undo()
    assert (session.maze, session.settings, session.typed_size()) == (
        drawn("S.G"),
        mine.changed(SPEED, "4"),
        (1, 3),
    )
    session.redo()
    assert (session.maze, session.settings) == (drawn("S..G"), theirs.changed(SPEED, "4"))


def test_inverting_twice_brings_terrain_back_even_with_an_edit_between():
    session = Session(drawn("S#47G"), Settings())
    session.invert()
    assert session.maze.cells == bytes([0, 1, 0, 0, 0])
    session.press(centre((0, 3)), Tool("erase"))
    session.release()
    session.invert()
    assert session.maze == drawn("S#4#G")


def test_a_press_beside_an_end_carries_it_only_if_it_moves():
    maze = edits.blank(101, 101)
    [pane] = lay_out(Screen(600, 600, 1), 1, Blocks(101, 101), Viewport())
    end = end_within(MOUSE_REACH, pane.centre_of((100, 99)), pane, maze, Tool())
    click = stroke_on(maze, Tool(), (100, 99), end).finish()
    assert (end, click.goal, click.is_open((100, 99))) == ("goal", (100, 100), False)
    x, y = pane.centre_of((0, 0))
    reaches = (MOUSE_REACH, FINGER_REACH)
    assert [end_within(each, (x + 9, y), pane, maze, Tool()) for each in reaches] == [None, "start"]


def test_a_wall_under_an_end_can_be_erased():
    maze = edits.inverted(drawn("S.G"))
    [pane] = lay_out(Screen(600, 600, 1), 1, Blocks(1, 3), Viewport())
    assert stroke_on(maze, Tool(), (0, 0), "start").finish().is_open((0, 0))
    assert end_within(MOUSE_REACH, pane.centre_of((0, 0)), pane, maze, Tool("erase")) is None
