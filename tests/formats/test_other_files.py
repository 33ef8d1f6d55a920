"""SVG, NumPy arrays, PGM and micromouse files, and the limits on them."""

import random
from dataclasses import replace

import numpy as np
import pytest

from mazepy import Maze, MazeError, dumps, generate, loads, meet, read, solve
from mazepy.formats import render
from tests.formats.samples import rooms_maze, with_inner_ends
from tests.formats.styles import bits, npy, svg, svg_lines
from tests.helpers import drawn, random_maze

MAZE = rooms_maze(1, 4, 6)


def test_our_svg_reads_back_with_its_terrain_and_ends():
    rng = random.Random(1)
    for _ in range(20):
        maze = random_maze(rng, rng.randint(1, 9), rng.randint(1, 9), terrain=rng.random() < 0.5)
        for item in maze, solve(maze), meet(maze):
            assert loads(dumps(item, "svg")) == maze


def test_the_bitmap_in_a_huge_svg_reads_back():
    cells = random.Random(1).randbytes(1101**2).translate(bytes(range(8)) * 32)
    maze = Maze(1101, 1101, cells, (3, 4), (1000, 7))
    assert "<image" in (text := dumps(maze, "svg"))
    assert loads(text) == maze


@pytest.mark.parametrize("format", ["text", "svg", pytest.param("png", marks=pytest.mark.native)])
def test_our_thin_walls_read_back(format):
    for maze in MAZE, with_inner_ends(rooms_maze(2, 5, 4, openings=False)):
        for item in maze, solve(maze):
            reading = read(render(item, format, walls="thin").data)
            assert (reading.maze, reading.warnings) == (maze, ())


def test_a_shape_in_thin_text_reads_back_with_the_same_route():
    maze = generate(21, 21, seed=1, mask="circle")
    assert solve(loads(dumps(maze, walls="thin"))).steps == solve(maze).steps


@pytest.mark.native
def test_circles_mark_the_ends_of_an_svg_and_a_route_is_floor():
    maze = with_inner_ends(rooms_maze(2, 5, 4, openings=False))
    points = " ".join(f"{5 * col},{5 * row}" for row, col in solve(maze).path)
    extras = f'<polyline points="{points}" fill="none" stroke="blue"/>' + "".join(
        f'<circle cx="{5 * col}" cy="{5 * row}" r="3" stroke="none" fill="{colour}"/>'
        for (row, col), colour in ((maze.start, "green"), (maze.goal, "red"))
    )
    reading = read(svg_lines(maze).replace("</g>", f"{extras}</g>"))
    assert (reading.maze, reading.format, reading.warnings) == (maze, "SVG", ())


@pytest.mark.native
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: svg('<circle r="9"/><path d="M0 0L5 9L9 0z"/>'), "no maze"),
        (lambda: svg("<g>" * 40 + "</g>" * 40), "nested"),
        (lambda: svg("<g/>" * 500_000), "too large"),
        (lambda: svg(f'<path d="M0 0{"h1v1" * 300_000}"/>'), "too large"),
        (lambda: '<!DOCTYPE svg [<!ENTITY a "aaa">]>' + svg("&a;"), "entities"),
        (lambda: svg('<defs><g id="a"><use href="#a"/></g></defs><use href="#a"/>'), "no maze"),
        (lambda: svg_lines(MAZE)[:-30], "damaged"),
    ],
)
def test_an_svg_that_is_no_maze_or_past_a_limit_is_refused(make, words):
    with pytest.raises(MazeError, match=words):
        read(make())


@pytest.mark.parametrize("kind", [bool, np.int8, ">u2", float, str, "S1"])
def test_a_numpy_array_reads(kind):
    assert loads(npy(MAZE.to_array().astype(kind))) == MAZE
    assert loads(npy(np.asfortranarray(MAZE.to_array().astype(kind))[..., None])) == MAZE


def test_a_numpy_file_is_never_unpickled_or_trusted_for_its_size(monkeypatch):
    pickled, huge = npy([[{}, {}]]), npy([[0]]).replace(b"(1, 1), }      ", b"(4000, 4000), }")
    monkeypatch.delattr(np, "load")
    for data, words in [(pickled, "objects"), (huge, "cut off"), (npy(np.ones((2, 2, 2))), "two")]:
        with pytest.raises(MazeError, match=words):
            read(data)


def test_each_kind_of_netpbm_reads():
    walls, size = MAZE.to_array(), f"# by a robot\n{MAZE.cols} {MAZE.rows}\n"
    greys = 255 - 255 * walls.astype(np.uint8)
    for data in [
        f"P1\n{size}{''.join(map(str, walls.flat))}".encode(),
        f"P2\n{size}1\n{' '.join(map(str, 1 - walls.ravel()))}\n".encode(),
        f"P3\n{size}255\n{' '.join(map(str, greys.repeat(3)))}".encode(),
        f"P4\n{size}".encode() + np.packbits(walls, axis=1).tobytes(),
        f"P5\n{size}65535\n".encode() + greys.repeat(2).tobytes(),
        f"P6\n{size}255\n".encode() + greys.repeat(3).tobytes(),
    ]:
        assert loads(data) == MAZE
        with pytest.raises(MazeError, match="cut off"):
            read(data[:-9])


def test_a_binary_micromouse_file_runs_from_the_bottom_left():
    maze = rooms_maze(3, 16, 16, openings=False)
    cells = bytearray(maze.cells)
    for row, col in (15, 16), (17, 16), (16, 15), (16, 17):
        cells[row * 33 + col] = 1
    rooms = np.array(bits(replace(maze, cells=bytes(cells))), np.uint8)
    found = loads(rooms[::-1].T.tobytes())
    assert (found.cells, found.start) == (cells, (31, 1))


@pytest.mark.native
def test_a_legend_names_a_picture_s_colours():
    from tests.formats.drawings import blocks, saved

    image = blocks(drawn("##### #...# #.#.# #...# #####"), 10)
    for colour, left, top in ("blue", 10, 10), ("#ffa500", 30, 30), ("#cc66cc", 20, 10):
        image.paste(colour, (left, top, left + 10, top + 10))
    legend = {"start": "#0000FF", "goal": "#ffa000", 7: "#cc66cc"}
    reading = read(saved(image), legend=legend)
    assert (reading.maze, reading.warnings) == (drawn("##### #S7.# #.#.# #..G# #####"), ())
    assert reading.legend["goal"] == ["#ffa500"]
