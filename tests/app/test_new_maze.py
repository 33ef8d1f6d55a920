"""The size and shape of a maze that the page generates, and watching it being made."""

from itertools import permutations

import pytest

from app.editor.edits import cleared
from app.state import counterexample
from app.state.history import MADE, Recipe
from app.state.settings import SPEED
from app.views import making
from app.views.new_maze import drawn_shape, mask_for, plan
from mazepy import MazeError, generate
from mazepy.drawing.geometry import Blocks
from mazepy.drawing.layers import Construction
from mazepy.generators.masks import extent
from mazepy.rooms import TILINGS, tiling_of
from mazepy.rooms.maze import with_ends
from tests.app.stand_ins import controller_for, layer
from tests.helpers import drawn
from tests.rooms.test_generating import made


@pytest.mark.parametrize(("old", "new"), list(permutations(TILINGS, 2)))
def test_another_tiling_has_about_as_many_rooms(old, new):
    session = controller_for(maze := made(old, 9, 20)).session
    assert plan(session, old, "prim", "") == maze.tiling
    tiling = plan(session, new, "prim", "")
    assert tiling.name == new
    assert len(list(tiling)) == pytest.approx(len(maze.rooms()), rel=0.3)


@pytest.mark.parametrize("name", TILINGS)
def test_a_counterexample_on_the_board_does_not_change_the_next_maze(name):
    session = controller_for(maze := made(name, 9, 20), view="code").session
    counterexample.show(session, drawn("S. .G"))
    assert plan(session, name, "prim", "") == maze.tiling


def test_a_contest_maze_that_a_mouse_failed_on_does_not_double_the_next_grid():
    session = controller_for(generate(9, 11), view="code").session
    counterexample.show(session, made("square", 5, 5))
    assert plan(session, "square", "prim", "") == Blocks(9, 11)


def test_a_typed_size_is_taken_in_the_board_s_unit_and_too_large_a_one_is_refused():
    session = controller_for(generate(9, 9)).session
    session.fields |= {"rows": "10", "cols": "13"}
    assert plan(session, "square", "caves", "") == Blocks(10, 13)
    assert plan(session, "square", "prim", "heart") == tiling_of("square", 5, 7)
    assert plan(session, "hex", "prim", "") == tiling_of("hex", 10, 13)
    assert plan(session, "round", "prim", "") == tiling_of("round", 10)
    session.fields |= {"rows": "400", "cols": "400"}
    with pytest.raises(MazeError, match="too many rooms"):
        plan(session, "hex", "prim", "")


@pytest.mark.parametrize("name", TILINGS)
@pytest.mark.parametrize("shape", ["heart", [b"\1" * 9] * 3])
def test_a_shape_keeps_its_size_when_made_again_and_its_recipe_travels_in_a_link(name, shape):
    session, sizes = controller_for(made(name, 6, 9)).session, []
    for _ in range(3):
        tiling = plan(session, name, "prim", shape)
        recipe = Recipe("prim", 1, 0, mask_for(shape, tiling))
        session.open_new(made(name, tiling.rows, tiling.cols, "prim", mask=recipe.mask), recipe)
        sizes.append(tiling)
    assert sizes[0] == sizes[2]
    assert session.shared_settings[MADE] == recipe


@pytest.mark.parametrize("name", TILINGS)
def test_a_drawing_is_what_its_walls_enclose(name):
    maze = cleared(made(name, 9, 12))
    room = 4, 4
    boxed = maze.with_doors([(room, other) for other in maze.neighbors(room)], is_open=False)
    down, across = extent(drawn_shape(boxed, None))
    x, y = (3 * at for at in maze.tiling.centre(room))
    assert down.start < y < down.stop <= down.start + 6
    assert across.start < x < across.stop <= across.start + 6


@pytest.mark.parametrize("tiling", [None, *TILINGS])
def test_a_generator_plays_back_until_the_maze_changes(tiling):
    maze = made(tiling, 5, 6, "prim", seed=4) if tiling else generate(9, 11, "prim", seed=4)
    rooms = len(maze.rooms()) if tiling else 30
    page = controller_for(drawn("SG"))
    session = page.session
    session.open(maze, recipe=Recipe("prim", 4, 0))
    page.update(0)
    making.toggle(session)
    page.update(0)
    assert [making.start_if_due(session) for _ in range(2)] == [True, False]
    assert (session.clock.playing, session.clock.length) == (True, rooms)
    assert not any(layer(page.pictures[0], Construction).cells)
    session.choose(SPEED, "4")
    session.seek(10)
    page.update(0)
    assert sum(layer(page.pictures[0], Construction).cells) == (10 if tiling else 19)
    assert page.scenes[0].shapes()
    session.seek(rooms)
    page.update(0)
    finished = layer(page.pictures[0], Construction)
    assert (finished.cells, finished.doors) == (maze.cells, getattr(maze, "doors", b""))
    session.edit(with_ends(maze, None, (2, 2)))
    page.update(0)
    assert layer(page.pictures[0], Construction) is None
