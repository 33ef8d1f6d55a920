import base64
import random
import re
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

import mazepy
from mazepy import MazeError, MazeWarning, dumps, generate, meet, solve
from mazepy.formats import render
from mazepy.formats.own_png import read_own_pixels
from mazepy.rooms import plan, rooms_of
from tests.helpers import drawn

SMALL = drawn("S.... .###. .#..G")


def mazes():
    rng = random.Random(4)
    for seed in range(12):
        size = (2 * rng.randint(4, 12) - 1 for _ in range(2))
        yield generate(*size, rng.choice(["prim", "braid", "eller"]), seed=seed)


def cells_of(maze):
    return b"".join(plan(maze, rooms_of(maze)))


def test_text_has_an_outer_wall_with_gaps_and_shows_the_route():
    assert dumps(solve(SMALL), walls="thin").splitlines() == [
        "# mazepy 2 size=3x5 start=0,0 goal=2,4 room=0,0",
        "+  +--+--+",
        "|S  >  v |",
        "+  +--+  +",
        "|  |   G |",
        "+--+--+  +",
    ]


def test_text_shows_trails_solid_rooms_and_ends_that_coincide():
    assert dumps(meet(drawn("S...... ######. ##....G")), walls="thin").splitlines()[2::2] == [
        "|S  a  *  b |",
        "|##|      G |",
    ]
    assert "SG " in dumps(replace(SMALL, goal=(0, 0)), walls="thin")


@pytest.mark.parametrize("mask", [None, "heart", [[1, 1, 1], [1, 0, 1], [1, 1, 1]]])
def test_the_svg_draws_just_the_shut_doors_of_open_rooms(mask):
    maze = generate(17, 21, "braid", seed=1, mask=mask)
    cells = plan(maze, rooms_of(maze))
    paths = ElementTree.fromstring(dumps(maze, "svg", walls="thin")).findall("{*}path")
    (walls,) = (path.get("d") for path in paths if path.get("stroke"))
    inked = set()
    for x, y, way, length in re.findall(r"M(\S+) (\S+?)([hv])(\d+)", walls):
        row, col = int(float(y) + 0.5), int(float(x) + 0.5)
        inked |= {(row, col + n) if way == "h" else (row + n, col) for n in range(int(length) + 1)}
    shut = {
        (row + down, col + across)
        for row, col in product(range(1, 19, 2), range(1, 23, 2))
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if cells[row][col] and not cells[row + down][col + across]
    }
    assert {cell for cell in inked if sum(cell) % 2} == shut


def results_with_terrain():
    """Mazes with each kind of outer wall, shape and end, each alone, solved and walked."""
    rng = random.Random(2)
    masks = "heart", "circle", [[1, 1, 1], [1, 0, 1], [1, 1, 1]], [[0, 0, 0], [0, 1, 1], [0, 0, 0]]
    shaped = [generate(*size, seed=1, mask=mask) for size in ((15, 31), (20, 20)) for mask in masks]
    walled = drawn("#S##### #5....# #.###.# #.#..9# #####G#", diagonal=True)
    holed = drawn("S.... .###. .###. .###. ....G")
    half_walled = drawn("##### S...G .###.")
    long = [generate(5, cols, seed=1, braid=0.5) for cols in (151, 501, 901, 1801)]
    for maze in [*mazes(), *shaped, walled, holed, half_walled, drawn("S"), *long]:
        rooms = rooms_of(maze)
        cells = bytes(
            cell and rng.choice([1, 1, 7]) if rooms.is_room(divmod(at, maze.cols)) else cell
            for at, cell in enumerate(maze.cells)
        )
        maze = replace(maze, cells=cells)
        for item in (maze, solve(maze), meet(maze)):
            yield maze, item


def test_a_thin_svg_reads_back_cell_for_cell():
    for maze, item in results_with_terrain():
        assert mazepy.loads(dumps(item, "svg", walls="thin")) == maze


@pytest.mark.native
def test_a_thin_png_holds_its_maze_exactly():
    def read_back(item):
        data = render(item, "png", walls="thin").data
        return mazepy.loads(data)

    for maze, item in results_with_terrain():
        assert read_back(item) == maze
    assert read_back(replace(SMALL, goal=(1, 2))) == replace(SMALL, goal=(1, 2))
    assert read_back(replace(SMALL, goal=(1, 1))) == replace(SMALL, goal=(1, 1))  # as blocks
    assert read_own_pixels(np.full((50, 50, 4), 255, np.uint8)) is None


@pytest.mark.native
@pytest.mark.parametrize("rooms", [(12, 120), (13, 130), (2, 402), (3, 603)])
def test_thin_pngs_of_one_size_in_pixels_are_told_apart(rooms):
    maze = generate(*(2 * count - 1 for count in rooms), seed=1)
    assert mazepy.loads(render(maze, "png", walls="thin").data) == maze


def test_what_thin_walls_cannot_show_is_warned_of():
    caves = generate(9, 9, "caves", seed=1)
    with pytest.warns(MazeWarning, match="not a lattice of rooms"):
        assert dumps(caves, "svg", walls="thin") == dumps(caves, "svg")
    on_post = replace(SMALL, goal=(1, 1))
    assert "on a corner of a room" in render(on_post, "png", walls="thin").lost[0]
    assert ">5</text>" in dumps(drawn("S.5 ##. G.."), "svg", walls="thin")
    assert dumps(SMALL, "json", walls="thin") == dumps(SMALL, "json")
    with pytest.raises(MazeError, match="'blocks' or 'thin', not 'Thin'"):
        dumps(SMALL, walls="Thin")


# Version 1 of the thin-wall PNG. This file must open as this maze for ever.
GOLDEN = (
    "iVBORw0KGgoAAAANSUhEUgAAAJQAAACUCAMAAABC4vDmAAABWVBMVEUfKTf////78db568n35bz136/z2aLx05XvzYjt"
    "x3sSMXUlY+slY+wlY+0lY+4lY+8lY/AlY/ElY/IlY/MIRS8Qil8QimAQimEQimIQimMQimQQimUQimYQimdaKQS0Uwm0"
    "Uwq0Uwu0Uwy0Uw20Uw60Uw+0UxC0UxE+HXZ8Ou18Ou58Ou98OvB8OvF8OvJ8OvN8OvR8OvUHRS8Pil8PimAPimEPimIP"
    "imMPimQPimUPimYPimdoHBfROC/RODDRODHRODLRODPRODTRODXRODbRODcJRS8Ril8RimARimERimIRimMRimQRimUR"
    "imYRimfo7PHo7PL+/v7///3+//39//38//3//v3+/v39/v38/v3//f3+/f39/f38/f3//P3+/P39/P38/P3///z+//z9"
    "//z8//z//vz+/vz9/vz8/vz//fz+/fz9/fz8/fz//Pz+/Pz9/Pz8/PxCW6tKAAAA70lEQVR4nO3UMQ7CMBBE0VBwotSc"
    "gvvfBSoanHiMiLJW3q+sKMUrVrM8C7acDWgFlQaVBpUGlQaVBpUGlQaVBpUGlQaVtola3t0GWn4ICqqHug8EBVULtXaD"
    "goI6HvUZAKjpUFtvqOlQJW8Kag+1VpwEqAFU+76gZkCVX3SoPdRadBKgUlQ7KCioC6HCoKAugxr9Hwrqn0FBzY16dIOC"
    "gjoe1ZZCzYDaekNNhyp5U1B91Pd3qIlQjfuCgoI6GPVo7gHUPKh2UFBQF0KFQUGVQY0GBbWHOjOoNKg0qDSoNKg0qDSo"
    "NKg0qDSoNKi0kqgXsYAG7lgSqLkAAAAASUVORK5CYII="
)


@pytest.mark.native
def test_a_thin_png_as_it_was_first_written():
    assert mazepy.loads(base64.b64decode(GOLDEN)) == drawn("S#5 .#. ..G")
