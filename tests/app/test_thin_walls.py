import random
from dataclasses import replace

import pytest

from app.board.construction import Construction
from app.editor import edits
from app.editor.reach import aimed_at
from app.editor.stroke import Tool
from app.editor.thin_stroke import ThinStroke
from app.editor.viewport import Screen, Viewport, lay_out
from app.state.history import Recipe
from app.state.settings import SPEED, Settings
from app.state.walls import WALLS, with_thin_walls
from app.views import making
from mazepy import generate
from mazepy.rooms import rooms_of
from tests.app.stand_ins import controller_for, layer
from tests.helpers import drawn

OPEN = "S...... .#.#.#. ....... .#.#.#. ......G"
WALLED = "S...... .#####. ....... .#.#.#. ......G"


def traced(maze, tool, *places):
    """Follow a pointer through places, given in cells."""
    rooms = rooms_of(maze)
    [pane] = lay_out(Screen(800, 600, 1), 1, maze.rows, maze.cols, Viewport(), rooms)
    first, *rest = (
        aimed_at(pane.centre_of(place), pane, tool, is_press=index == 0, is_carrying=False)
        for index, place in enumerate([places[0], *places] if places[1:] else places)
    )
    stroke = ThinStroke(maze, rooms, tool, first)
    for cell in rest:
        stroke.extend([cell])
    return stroke.finish()


@pytest.mark.parametrize(
    ("before", "tool", "places", "after"),
    [
        (OPEN, Tool(), [(0.4, 1.2), (1.7, 2.4), (0.3, 3.6), (1.2, 5.1)], WALLED),
        (OPEN, Tool(), [(0.7, 1.0), (1, 1.2), (1, 3), (1, 5)], WALLED),
        (OPEN, Tool(), [(1, 2.3), (1, 3), (1, 5)], WALLED),
        (OPEN, Tool(shape="line"), [(1, 1.2), (3, 3), (1, 5)], WALLED),
        (WALLED, Tool(), [(1, 1.2), (1, 5)], OPEN),
        (WALLED, Tool(), [(1.3, 2)], "S...... .#.###. ....... .#.#.#. ......G"),
        (WALLED, Tool(), [(1, 1.2), (1, 5), (3, 5)], "S...... .#####. .....#. .#.#.#. ......G"),
        (WALLED, Tool("erase"), [(0.6, 4), (2, 4)], "S...... .###.#. ....... .#.#.#. ......G"),
        (
            OPEN,
            Tool(shape="rectangle"),
            [(1, 1.1), (1, 1), (3, 5)],
            "S...... .#####. .#...#. .#####. ......G",
        ),
        (OPEN, Tool("terrain"), [(2.6, 0.4), (2, 4)], "S...... .#.#.#. 5.5.5.. .#.#.#. ......G"),
        ("S.G## ##### #####", Tool(), [(0, 3)], "S.G.. ##### #####"),
    ],
    ids=[
        *("shaky", "begun askew", "begun on a door", "line", "along a wall", "click", "extending"),
        *("erasing across", "rectangle", "terrain", "growing a shape"),
    ],
)
def test_gestures(before, tool, places, after):
    assert traced(drawn(before), tool, *places) == drawn(after)


def test_no_edit_leaves_the_lattice():
    rng = random.Random(1)
    walled = drawn("#S##### #.....# #.###.# #.#...# #####G#")
    for maze in [generate(13, 15, seed=1, mask="heart"), walled] * 12:
        offsets = rooms_of(maze)[2:]
        for _ in range(12):
            brush = rng.choice(["wall", "erase", "terrain"])
            tool = Tool(brush, rng.choice(["free", "line", "rectangle"]))
            places = [(rng.uniform(-2, 14), rng.uniform(-2, 16)) for _ in range(rng.randint(1, 4))]
            maze = traced(maze, tool, *places)
            assert rooms_of(maze)[2:] == offsets
        size = rng.randint(2, 9), rng.randint(2, 9)
        maze = edits.resized_in_rooms(maze, rooms_of(maze), *size)
        assert rooms_of(maze) == (*size, *offsets)
        assert rooms_of(edits.cleared(maze, rooms_of(maze))) == (*size, *offsets)


def test_resizing_and_clearing_keep_the_outer_wall():
    maze = drawn("##### #S#.# #.#.# #..G# #####")
    wider = drawn("####### #S#...# #.#.#.# #....G# #######")
    assert edits.resized_in_rooms(maze, rooms_of(maze), 2, 3) == wider
    assert edits.cleared(maze, rooms_of(maze)) == drawn("##### #S..# #.#.# #..G# #####")


def test_a_new_maze_of_rooms_is_thin_unless_blocks_were_chosen():
    rooms, caves = generate(9, 9, seed=1), generate(9, 9, "caves", seed=1)
    thin, blocks = with_thin_walls(Settings(), rooms), Settings({"walls": "blocks"})
    assert thin[WALLS] == "thin"
    assert with_thin_walls(thin, caves) == Settings()
    assert with_thin_walls(blocks, rooms) == blocks
    assert with_thin_walls(Settings(), drawn("S.. .#. ..G")) == Settings()


@pytest.mark.parametrize("walls", ["thin", "blocks"])
def test_a_generator_plays_back_until_the_maze_changes(walls):
    maze = generate(9, 11, "prim", seed=4)
    page = controller_for(drawn("SG"), walls=walls)
    session = page.session
    session.open(maze, recipe=Recipe("prim", 4, 0))
    page.update(0)
    making.toggle(session)
    page.update(0)
    assert [making.start_if_due(session) for _ in range(2)] == [True, False]
    assert (session.clock.playing, session.clock.length) == (True, 30)
    assert not any(layer(page.pictures[0], Construction).cells)
    session.choose(SPEED, "4")
    for step, open_cells in ((10, 19), (30, 59)):
        session.seek(step)
        page.update(0)
        assert sum(layer(page.pictures[0], Construction).cells) == open_cells
        assert page.scenes[0].shapes()
    session.edit(replace(maze, goal=(0, 2)))
    page.update(0)
    assert layer(page.pictures[0], Construction) is None
