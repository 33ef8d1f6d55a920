"""Mazes of rooms in the page: old links, the two forms of a square maze, and every tiling."""

import json
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from app import keys
from app.editor import edits
from app.editor.strokes import FINGER_REACH, Tool, begin_stroke, end_within
from app.first_session import first_session
from app.state.address import Address, address_of, resolve
from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import MOST_ROOMS
from app.state.work import Works
from app.views.solve.playback import listing_for
from mazepy import MazeError, generate, link, meet, solve
from mazepy.checking.listings import listing
from mazepy.drawing.layers import describe
from mazepy.drawing.pane import Screen, Viewport, lay_out
from mazepy.formats.link import seal
from mazepy.rooms import TILINGS, RoomMaze, as_blocks, as_rooms, tiling_of
from mazepy.search import SOLVERS
from tests.app.stand_ins import Store, controller_for
from tests.helpers import drawn

RELEASED = "m1.9x11.0.98.b.__RH_8Rf61V7vEX_4A"  # a maze with loops, as release 1.1 spelt it
GRID = resolve(Address(seal(RELEASED, {})))[0]
OPEN = "S...... .#.#.#. ....... .#.#.#. ......G"
WALLED = "S...... .#####. ....... .#.#.#. ......G"


def tiled(name, rows=5, cols=7, **options):
    return generate(rows, None if name == "round" else cols, seed=3, tiling=name, **options)


# What release 1.1 stored


@pytest.mark.parametrize(
    ("settings", "headline", "is_in_rooms"),
    [
        ({}, "9 steps", True),
        ({"heat": "1", "rivals": "dfs"}, "9 steps", True),
        ({"step": "7"}, "18 steps", False),
        ({"solver": "greedy"}, "18 steps", False),
        ({"rivals": "jump-point"}, "18 steps", False),
        ({"view": "meet"}, "They miss on step 18", False),
    ],
)
def test_an_old_link_with_thin_walls_keeps_its_route_outcome_and_step(
    settings, headline, is_in_rooms
):
    page = controller_for(GRID, walls="thin", **settings)
    session = page.session
    assert (session.blocks, isinstance(session.maze, RoomMaze)) == (GRID, is_in_rooms)
    assert page.frames.frame.headline == headline
    assert session.shared_settings.texts == settings


def test_where_an_old_link_becomes_rooms_every_solver_takes_the_same_route():
    rng, converted = random.Random(2), set()
    for seed in range(25):
        rooms = generate(4, 5, seed=seed, braid=1, tiling="square")
        grid = as_blocks(replace(rooms, start=rng.choice(rooms.rooms())))
        for name in SOLVERS:
            maze = Session(grid, Settings({"walls": "thin", "solver": name})).maze
            if maze != grid:
                converted.add(name)
                doubled = [(2 * row, 2 * col) for row, col in solve(maze, name).path]
                assert doubled == list(solve(grid, name).path[::2])
    assert converted >= {"bfs", "dfs"}


@pytest.mark.parametrize(
    ("picture", "is_in_rooms"),
    [
        ("##### #S..# ###.# #G..# #####", True),
        ("#S### #...# ###.# #...# ###G#", False),
        ("#.### #S..# ###.# #G..# #####", False),
        ("S.5 ##. G..", False),
        ("S..# ##.# G..#", False),
    ],
    ids=["outer wall", "ends in doors", "a gap", "terrain", "an even side"],
)
def test_an_old_grid_is_never_changed_by_being_opened_and_shared_again(picture, is_in_rooms):
    session = Session(drawn(picture), Settings({"walls": "thin"}))
    again = Session(*resolve(address_of(session.maze, session.shared_settings)))
    assert (again.blocks, isinstance(again.maze, RoomMaze)) == (drawn(picture), is_in_rooms)


def test_an_old_work_opens_in_rooms_and_stays_one_work():
    fields = {"version": 1, "kind": "maze", "maze": RELEASED, "origin": "", "name": "Mine"}
    text = json.dumps(fields | {"settings": {"walls": "thin"}, "time": 5})
    store = Store({"mazepy.work.1": text})
    page = controller_for(drawn("SG"), store=store)
    page.open_work("work.1", page.works.get("work.1"))
    page.update(0)
    [work] = Works(store).all().values()
    assert (page.session.maze, work.name) == (as_rooms(GRID), "Mine")
    assert Session(work.decoded_maze(), work.settings).blocks == GRID


# Blocks and thin walls


def test_a_new_maze_of_rooms_is_thin_unless_blocks_were_chosen():
    session = Session(drawn("SG"), Settings())
    for maze in (generate(9, 9, "caves", seed=1), drawn("S.. .#. ..G")):
        session.open_new(maze)
        assert session.maze == maze
    session.open_new(GRID)
    assert session.maze == as_rooms(GRID)
    session.choose_walls(thin=False)
    session.open_new(other := generate(9, 9, seed=1))
    assert session.maze == other


def test_switching_is_one_undo_step_and_stores_nothing():
    store = Store()
    page = controller_for(as_rooms(GRID), store=store)
    page.session.pick(Tool("terrain"))
    page.update(0)
    assert (page.session.maze, store) == (GRID, {})
    page.session.undo()
    assert (page.session.maze, page.session.tool.brush) == (as_rooms(GRID), "wall")
    with pytest.raises(MazeError, match="terrain needs the square grid"):
        Session(tiled("hex"), Settings()).pick(Tool("terrain"))


def test_a_switch_that_moves_the_ends_overwrites_no_work_and_can_be_switched_back():
    grid, store = drawn("#S### #...# ###.# #...# ###G#"), Store()
    page = controller_for(edits.cleared(grid), store=store)
    page.session.edit(grid)
    page.update(0)
    page.session.choose_walls(thin=True)
    page.update(0)
    assert (page.session.maze.start, page.session.maze.goal) == ((0, 0), (1, 1))
    assert [work.decoded_maze() for work in Works(store).all().values()] == [grid]
    page.session.choose_walls(thin=False)
    assert page.session.maze == grid


def test_too_many_rooms_are_refused_by_name():
    side = int(MOST_ROOMS**0.5) + 1
    tiling, cells = tiling_of("triangle", side, side), b"\1".ljust(side * side, b"\0")
    maze = RoomMaze(tiling, cells, bytes(len(cells)), (0, 0), (0, 0))
    assert "too many rooms" in first_session(Address(link(maze)[1:]), GRID, Store()).notice.text


# Every tiling


@pytest.mark.parametrize("name", TILINGS)
def test_solve_and_meet_play_every_tiling(name):
    maze = tiled(name, braid=0.5)
    settings = {"solver": "astar", "heuristic": "octile", "rivals": "jump-point.bidirectional"}
    solving = controller_for(maze, heat="1", why="1", measures="1", **settings)
    meeting = controller_for(maze, view="meet")
    assert solving.frames.frame.headline == f"{solve(maze).steps} steps"
    assert meeting.session.clock.length == meet(maze).trail_a.steps
    for page in (solving, meeting):
        for step in (0, 3, 999):
            page.session.seek(step)
            page.update(0)
            assert not page.frames.problem
            assert all(scene.shapes() for scene in page.scenes)
    assert "A’s trail" in describe(maze, maze.start, meeting.pictures[0])


@pytest.mark.parametrize("name", TILINGS)
def test_a_walled_in_goal_has_no_route_and_the_nearest_room_is_named(name):
    maze = edits.cleared(tiled(name))
    maze = maze.with_doors([(maze.goal, room) for room in maze.neighbors(maze.goal)], False)
    frame = controller_for(maze).frames.frame
    assert frame.headline == "No route"
    assert any(str(room) in frame.detail for room in maze.tiling.around(maze.goal))


@pytest.mark.parametrize("name", TILINGS)
def test_resizing_keeps_the_walls_that_both_sizes_have(name):
    maze = tiled(name, 9, 12, mask="heart")
    session = Session(maze, Settings())
    for size in ({"rows": "12", "cols": "15"}, {"rows": "4", "cols": "5"}):
        session.fields.update(size)
        session.resize()
        kept = [room for room in maze.rooms() if room in session.maze.tiling]
        for room in kept:
            old, new = (set(each.neighbors(room)) & set(kept) for each in (maze, session.maze))
            assert old == new
    assert session.maze.rows == 4


@pytest.mark.parametrize("name", TILINGS)
@pytest.mark.parametrize("solver", ["bfs", "dfs", "dijkstra", "astar", "greedy", "brute-force"])
def test_the_listing_that_explains_a_search_takes_the_same_route(name, solver):
    maze = edits.cleared(tiled(name, 3, 4)) if name != "round" else tiled(name, 3, braid=1)
    for each in (maze, tiled(name, 4, 5, braid=1)):
        exec(listing_for(each, solver, listing(solver)), names := {})
        assert tuple(names["solve"](each)) == solve(each, solver).path


@pytest.mark.parametrize("name", TILINGS)
def test_an_end_that_makes_way_for_a_number_stays_in_its_room(name):
    for room in (maze := tiled(name, 4, 5)).rooms()[1:]:
        ends = {"start": maze.rooms()[0], "goal": room}
        [scene] = controller_for(replace(maze, **ends), heat="1").scenes
        [badge] = [each for each in scene.shapes() if getattr(each, "letter", "") == "G"]
        assert badge.centre != maze.tiling.centre(room)
        assert maze.tiling.nearest(badge.centre) == room


def test_changing_the_heuristic_can_keep_the_step():
    page = controller_for(GRID, solver="astar", step="5")
    page.session.keep_step()
    page.session.settings = page.session.settings.updated({"heuristic": "zero"})
    page.update(0)
    assert (page.session.question.heuristic, page.session.clock.step) == ("zero", 5)


# Editing


def traced(maze, tool, first, *rest):
    stroke = begin_stroke(maze, tool, first)
    for point in rest:
        stroke.extend([point])
    return stroke.finish()


@pytest.mark.parametrize(
    ("before", "tool", "points", "after"),
    [
        (OPEN, Tool(), [(1.1, 0.7), (1.7, 1.35), (2.3, 0.65), (3.05, 1.1)], WALLED),
        (OPEN, Tool(), [(0.92, 1), (3, 1)], WALLED),
        (OPEN, Tool(), [(1, 0.85), (1.1, 1), (3, 1)], WALLED),
        (OPEN, Tool(shape="line"), [(1.1, 1), (2, 2), (3, 1)], WALLED),
        (WALLED, Tool(), [(1.1, 1), (3, 1)], WALLED),
        (WALLED, Tool(), [(1.4, 1), (1.45, 1)], WALLED),
        (WALLED, Tool(), [(1.5, 1.15)], "S...... .#.###. ....... .#.#.#. ......G"),
        (WALLED, Tool(), [(1.1, 1), (3, 1), (3, 2)], "S...... .#####. .....#. .#.#.#. ......G"),
        (OPEN, Tool(), [(3, 3.2), (3, 2), (4.2, 2)], "S...... .#.#.#. ....... .#.#.## .....#G"),
        (OPEN, Tool(), [(-0.3, 1), (1, 1)], "S...... ##.#.#. ....... .#.#.#. ......G"),
        (WALLED, Tool("erase"), [(0.92, 1), (3, 1.2)], OPEN),
        (WALLED, Tool("erase"), [(2.5, 0.5), (2.5, 2)], "S...... .###.#. ....... .#.#.#. ......G"),
        (
            OPEN,
            Tool(shape="rectangle"),
            [(1, 1), (3, 2)],
            "S...... .#####. .#...#. .#####. ......G",
        ),
        ("S.G## ##### #####", Tool(), [(2, 0.5)], "S.G.. ##### #####"),
    ],
    ids=[
        *("shaky", "begun before a corner", "begun askew", "line", "along a wall", "a short drag"),
        *("click", "extending", "boxing the goal in", "begun outside", "erasing along"),
        *("erasing across", "rectangle", "growing a shape"),
    ],
)
def test_gestures(before, tool, points, after):
    assert as_blocks(traced(as_rooms(drawn(before)), tool, *points)) == drawn(after)


@pytest.mark.parametrize("name", TILINGS)
def test_a_shaky_drag_round_a_room_builds_just_its_walls_and_each_click_removes_one(name):
    rng, maze = random.Random(1), edits.cleared(tiled(name))
    for room in maze.rooms():
        sides = maze.tiling.outline(room)
        way = [point for side in sides for point in (side.begin, side.middle, side.end)]
        shaky = [(x + rng.uniform(-0.1, 0.1), y + rng.uniform(-0.1, 0.1)) for x, y in way]
        boxed = maze.with_doors([(room, other) for other in maze.neighbors(room)], False)
        assert traced(maze, Tool(), *shaky) == traced(boxed, Tool(), *shaky) == boxed
        for side in sides:
            boxed = traced(boxed, Tool(), side.middle)
        assert boxed == maze


@pytest.mark.parametrize("name", TILINGS)
def test_the_eraser_opens_just_the_doors_that_it_goes_through(name):
    maze = tiled(name)
    tiling, path = maze.tiling, solve(maze).path
    shut = replace(maze, doors=bytes(len(maze.doors)))
    doors = list(pairwise(path))
    way = [
        point
        for room, to in doors
        for point in (
            tiling.centre(room),
            tiling.outline(room)[tiling.around(room).index(to)].middle,
        )
    ]
    assert traced(shut, Tool("erase"), *way) == shut.with_doors(doors)


def test_on_a_phone_the_walls_of_an_ends_room_do_not_pick_it_up():
    maze = tiled("square", 13, 13)
    [pane] = lay_out(Screen(900, 900, 2.625), 1, maze.tiling, Viewport())
    walls = [pane.on_screen(side.middle) for side in maze.tiling.outline(maze.goal)]
    found = [end_within(FINGER_REACH, at, pane, maze, Tool()) for at in walls]
    assert found == [None] * 4
    assert end_within(FINGER_REACH, pane.centre_of(maze.goal), pane, maze, Tool()) == "goal"


@pytest.mark.parametrize("name", TILINGS)
def test_the_keys_alone_can_wall_a_room_in(name):
    page = controller_for(edits.cleared(tiled(name)))
    session = page.session
    for key in ("arrowup", "arrowdown", "arrowright"):
        keys.press_editing_key(session, key)
    for _ in session.maze.tiling.around(session.cursor):
        assert keys.press_editing_key(session, " ")
        assert keys.press_editing_key(session, "n")
    page.update(0)
    assert "walled in" in describe(session.maze, session.cursor, page.scenes[0].picture)
