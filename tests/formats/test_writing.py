"""Writing: every data format reads back as the same maze, or says what it lost."""

import json
import os
import random
import re
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import pytest

from mazepy import Maze, MazeError, MazeWarning
from mazepy.drawing.palette import PALETTE
from mazepy.drawing.svg import notebook_svg
from mazepy.formats import dumps, link, render, save
from mazepy.guessing import load, loads, read
from mazepy.meeting import meet
from mazepy.search import solve
from tests.formats.samples import read_pixels, rooms_maze
from tests.helpers import ROOT, drawn, random_maze, tower

PLAIN = drawn("S#. ... .#G")
RICH = replace(drawn(".#5 .9. .#.", diagonal=True), start=(0, 1), goal=(1, 1))


def decoded(png):
    """Decode one of our PNGs with the standard library, checking each chunk on the way."""
    chunks, at = {}, 8
    while at < len(png):
        length = int.from_bytes(png[at : at + 4])
        chunk = png[at + 4 : at + 8 + length]
        assert zlib.crc32(chunk) == int.from_bytes(png[at + 8 + length : at + 12 + length])
        chunks[chunk[:4]], at = chunk[4:], at + 12 + length
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    indices = bytearray(zlib.decompress(chunks[b"IDAT"]))
    del indices[:: width + 1]
    rgba = bytearray(b"\xff" * 4 * width * height)
    for channel in range(3):
        rgba[channel::4] = indices.translate(chunks[b"PLTE"][channel::3].ljust(256))
    return bytes(rgba), width, height


def check_round_trip(item, formats=("text", "csv", "json", "map", "png")):
    maze = getattr(item, "maze", item)
    for format in formats:
        written = render(item, format)
        reading = read_pixels(*decoded(written.data)) if format == "png" else read(written.data)
        back, lost = reading.maze, " ".join(written.lost)
        assert not reading.warnings, written.data
        assert (back.rows, back.cols) == (maze.rows, maze.cols), written.data
        assert list(map(bool, back.cells)) == list(map(bool, maze.cells)), written.data
        assert (back.cells != maze.cells) == ("terrain" in lost)
        assert ((back.start, back.goal) != (maze.start, maze.goal)) == ("start" in lost)
        assert (back.diagonal != maze.diagonal) == ("diagonal" in lost)
        assert not lost or format == "map" or (item is not maze and format in ("text", "csv"))


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)])
def test_every_tiny_maze_reads_back(rows, cols):
    places = list(product(range(rows), range(cols)))
    for cells, start, goal in product(product((0, 1), repeat=rows * cols), places, places):
        maze = Maze(rows, cols, bytes(cells), start, goal)
        check_round_trip(maze)
        check_round_trip(solve(maze), ["text", "csv"])


@pytest.mark.parametrize("seed", range(4))
def test_random_mazes_routes_and_walks_read_back(seed):
    rng = random.Random(seed)
    for _ in range(25):
        size, walls = (rng.randint(1, 9), rng.randint(1, 9)), rng.choice([0, 0.1, 0.3, 0.6, 1])
        maze = random_maze(rng, *size, walls, rng.random() < 0.3, rng.random() < 0.3)
        for item in maze, solve(maze), meet(maze):
            check_round_trip(item)


@pytest.mark.parametrize(
    "picture",
    [
        "########## S...##..## ##..##..## ##.......G ##########",  # it looks doubled
        "....... .#####. .#S.G#. .#####. .......",  # it looks indented
        "#.#.# S.#.G #.#.#",  # it looks spaced
        "S...G ..... .....",  # its route looks like column labels
        ".S..G ..... .....",
        "##### #S.G# ##### ..... ##### #...# #####",  # it looks like two mazes
    ],
)
def test_mazes_that_look_like_something_else_read_back(picture):
    maze = drawn(picture)
    assert dumps(maze) == picture.replace(" ", "\n") + "\n"
    check_round_trip(maze)
    check_round_trip(solve(maze))


@pytest.mark.parametrize("rooms", [99, 250])
def test_a_png_with_small_tiles_reads_back(rooms):
    check_round_trip(solve(rooms_maze(1, 2, 2 * rooms)), ["png"])
    check_round_trip(random_maze(random.Random(1), 3, 4 * rooms, terrain=True), ["png"])


@pytest.mark.native
@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "csv", "json", "png"])
@pytest.mark.parametrize("values", [b"\0\0\0\1", bytes(range(10))], ids=["plain", "terrain"])
def test_the_largest_maze_reads_back(format, values):
    cells = random.Random(1).randbytes(4096**2).translate((values * 64)[:256])
    maze = Maze(4096, 4096, b"\1" + cells[1:-1] + b"\1", (0, 0), (4095, 4095))
    written = render(maze, format)
    assert (read(written.data).maze, written.lost) == (maze, ())


GOLDEN = [
    (PLAIN, "text", "S#.\n...\n.#G\n"),
    (PLAIN, "csv", "2,-1,0\n0,0,0\n0,-1,3\n"),
    (PLAIN, "map", "type octile\nheight 3\nwidth 3\nmap\n.@.\n...\n.@.\n"),
    (RICH, "text", "# mazepy 1 size=3x3 start=0,1 goal=1,1 costs diagonal\n.#5\n.9.\n.#.\n"),
    (
        RICH,
        "csv",
        "# mazepy 1 size=3x3 start=0,1 goal=1,1 csv costs diagonal\n0,-1,5\n0,9,0\n0,-1,0\n",
    ),
    (
        RICH,
        "json",
        '{\n  "format": "mazepy",\n  "version": 1,\n  "rows": 3,\n  "cols": 3,\n'
        '  "start": [0, 1],\n  "goal": [1, 1],\n  "diagonal": true,\n  "wall": 1,\n'
        '  "maze": [\n    [0,1,0],\n    [0,0,0],\n    [0,1,0]\n  ],\n'
        '  "costs": [\n    "105",\n    "191",\n    "101"\n  ]\n}\n',
    ),
]


@pytest.mark.parametrize(("maze", "format", "stored"), GOLDEN)
def test_version_1_stays_as_it_is(maze, format, stored):
    assert dumps(maze, format) == stored
    assert loads(stored) == maze


def test_the_png_palette_stays_as_it_is():
    assert len(set(PALETTE)) == len(PALETTE)
    assert zlib.crc32(b"".join(PALETTE)) == 0x343429AE


def test_a_route_and_a_walk_show_in_the_data_formats():
    route, walk = solve(PLAIN), meet(drawn("S#.# .... .#.# #..G"))
    assert dumps(route) == "☺█ \n→→↓\n █X\n"
    assert dumps(route, "csv") == "1,-1,0\n2,3,4\n0,-1,5\n"
    assert json.loads(dumps(route, "json"))["path"] == [list(cell) for cell in route.path]
    assert dumps(walk).splitlines()[1:] == ["S#.#", "aa*b", "a#b#", "#.bG"]
    assert json.loads(dumps(walk, "json"))["trail_b"] == [list(cell) for cell in walk.trail_b]


def test_svg_is_well_formed_and_has_no_styles():
    for item in RICH, solve(tower()), meet(tower()), replace(PLAIN, goal=(0, 0)):
        root = ElementTree.fromstring(dumps(item, "svg"))
        assert root.get("viewBox")
        assert not any("style" in each.tag or each.get("style") for each in root.iter())


def test_svg_numbers_the_cells_that_cost_more():
    root = ElementTree.fromstring(dumps(drawn("S5. #9G"), "svg"))
    assert [text.text for text in root.iterfind(".//{*}text")] == ["5", "9"]


def test_svg_draws_exactly_the_walls():
    maze = random_maze(random.Random(2), 7, 12)
    runs = re.findall(r"M(\d+) (\d+)H(\d+)v1", dumps(maze, "svg"))
    walls = {(int(y), x) for left, y, right in runs for x in range(int(left), int(right))}
    assert walls == {cell for cell in product(range(7), range(12)) if not maze.is_open(cell)}


def test_a_huge_maze_is_small_in_a_notebook():
    cells = random.Random(1).randbytes(2000**2).translate(bytes(range(2)) * 128)
    assert len(notebook_svg(Maze(2000, 2000, cells, (0, 0), (9, 9)))) < 200_000


def test_save_and_load(tmp_path):
    for name in "a.txt", "a.CSV", "a.json":
        save(RICH, tmp_path / name)
        assert load(tmp_path / name) == RICH
    with pytest.warns(MazeWarning, match="cannot keep") as caught:
        save(RICH, tmp_path / "a.map")
    assert [each.filename for each in caught] == [__file__] * 3
    assert len(list(tmp_path.iterdir())) == 4
    assert load(link.link(RICH, "https://example.org/")) == RICH


def test_bad_paths_and_arguments_are_maze_errors(tmp_path):
    for attempt, words in [
        (lambda: save(PLAIN, tmp_path / "a.doc"), r"\.txt"),
        (lambda: save(PLAIN, tmp_path / "missing" / "a.txt"), "cannot write"),
        (lambda: load(tmp_path / "missing.txt"), "cannot read"),
        (lambda: load(tmp_path), "cannot read"),
        (lambda: load("a\0b"), "null character"),
        (lambda: loads([[0]]), "not from list"),
        (lambda: dumps("S.G"), "not str"),
        (lambda: dumps(PLAIN, "png"), "not text"),
        (lambda: dumps(PLAIN, "doc"), "choose from"),
    ]:
        with pytest.raises(MazeError, match=words):
            attempt()


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(MazeError, match="no space left"):
        save(PLAIN, tmp_path / "a.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.native
def test_text_and_all_writing_need_neither_numpy_nor_pillow():
    program = (
        "import sys; from mazepy import formats, loads\n"
        "maze = loads('S.#\\n..G')\n"
        "for kind in formats.EXTENSIONS.values(): data = formats.render(maze, kind).data\n"
        "formats.picture_size(formats.render(maze, 'png').data)\n"
        "print(sorted({'numpy', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"
