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

from mazepy import Maze, MazeError, MazeWarning, Walk, animate, generate
from mazepy.drawing import figures
from mazepy.drawing.svg import notebook_svg
from mazepy.formats import dumps, link, render, save
from mazepy.formats.enclosure import enclose, enclosed_link
from mazepy.formats.losses import losses
from mazepy.formats.own_png import PALETTE
from mazepy.guessing import load, loads, read
from mazepy.meeting import meet
from mazepy.rooms import as_rooms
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


def check_round_trip(item, formats=("text", "csv", "json", "map", "png", "svg"), walls="blocks"):
    """The file reads back as the same maze, but for exactly the losses that were foretold."""
    maze = getattr(item, "maze", item)
    shown = {"has_route": bool(getattr(item, "path", ())), "has_trails": isinstance(item, Walk)}
    for format in formats:
        written = render(item, format, walls=walls)
        assert written.lost == losses(maze, format, walls, **shown)  # which the Save dialog shows
        reading = read_pixels(*decoded(written.data)) if format == "png" else read(written.data)
        back, lost = reading.maze, " ".join(written.lost)
        assert not reading.warnings, written.data
        assert (back.rows, back.cols) == (maze.rows, maze.cols), written.data
        assert list(map(bool, back.cells)) == list(map(bool, maze.cells)), written.data
        assert (back.cells != maze.cells) == ("terrain" in lost)
        assert ((back.start, back.goal) != (maze.start, maze.goal)) == ("start" in lost)
        assert (back.diagonal != maze.diagonal) == ("diagonal" in lost)
        if back != maze:
            assert format == "map" or (item is not maze and format in ("text", "csv"))


def of_rooms(rng):
    """A maze of rooms, with an outer wall on some sides, and perhaps holes, terrain and gaps."""
    down, across, most_cost = rng.randint(1, 5), rng.randint(1, 5), rng.choice([1, 1, 9])
    gaps = rng.choice([0, 0.08, 0.5])
    solid, shut = rng.choice([0, 0, 0.3]), rng.choice([0, 0.3, 0.7])
    grid = [[0] * (2 * across + 1) for _ in range(2 * down + 1)]
    for row, col in product(range(1, 2 * down, 2), range(1, 2 * across, 2)):
        grid[row][col] = 0 if rng.random() < solid else rng.randint(1, most_cost)
    for row, col in product(range(2 * down + 1), range(2 * across + 1)):
        sides = [(row - 1, col), (row + 1, col)] if col % 2 else [(row, col - 1), (row, col + 1)]
        rooms = [grid[y][x] for y, x in sides if 0 < y < 2 * down and 0 < x < 2 * across]
        if (row + col) % 2 and all(rooms):
            grid[row][col] = int(rng.random() > (shut if len(rooms) == 2 else 1 - gaps))
    top, left, bottom, right = rng.choice([[0] * 4, [1] * 4, rng.choices([0, 1], k=4)])
    grid = [line[left : len(line) - right] for line in grid[top : len(grid) - bottom]]
    return Maze(len(grid), len(grid[0]), b"".join(map(bytes, grid)), (0, 0), (0, 0))


def any_maze(rng):
    kind = rng.choice(["scattered", "rooms", "rooms", "rooms", "shaped"])
    if kind == "shaped":
        maze = generate(13, 15, seed=rng.randrange(99), mask=rng.choice(["heart", "circle"]))
    elif kind == "rooms":
        maze = of_rooms(rng)
    else:
        size, walls = (rng.randint(1, 9), rng.randint(1, 9)), rng.choice([0, 0.1, 0.3, 0.6, 1])
        maze = random_maze(rng, *size, walls, terrain=rng.random() < 0.3)
    cells = list(product(range(maze.rows), range(maze.cols)))
    floor = list(filter(maze.is_open, cells)) or cells
    ends = [floor[0], floor[-1]], rng.choices(floor, k=2), rng.choices(cells, k=2)
    start, goal = rng.choice([*ends, [rng.choice(cells)] * 2])
    return replace(maze, start=start, goal=goal, diagonal=rng.random() < 0.25)


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)])
@pytest.mark.heavy
def test_every_tiny_maze_reads_back(rows, cols):
    places = list(product(range(rows), range(cols)))
    for cells, start, goal in product(product((0, 1), repeat=rows * cols), places, places):
        maze = Maze(rows, cols, bytes(cells), start, goal)
        check_round_trip(maze)
        check_round_trip(solve(maze), ["text", "csv"])


@pytest.mark.parametrize("walls", ["blocks", "thin"])
@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.heavy
def test_every_kind_of_maze_reads_back_from_every_format(count, walls):
    """The same maze has the same answers, so this holds for `solve` and `meet` too."""
    rng = random.Random(walls)
    for _ in range(count):
        maze = any_maze(rng)
        for item in maze, solve(maze), meet(maze):
            check_round_trip(item, walls=walls)


@pytest.mark.parametrize("picture", ["S.. .## G..", "S.5 ##. G..", "S"])
def test_thin_text_keeps_the_walkers_outcome(picture):
    maze = drawn(picture)
    assert meet(loads(dumps(maze, walls="thin"))) == meet(maze)


def test_a_thin_png_keeps_ends_whose_marks_overlap():
    check_round_trip(drawn("..... .#G#. ...S."), ["png"], "thin")
    check_round_trip(meet(drawn(".#.#. ##.## ...S. ##G## .....")), ["png"], "thin")


def test_an_svg_that_is_a_bitmap_keeps_the_terrain_under_a_line(monkeypatch):
    monkeypatch.setattr(figures, "MOST_VECTOR_CELLS", 0)
    for item in solve(drawn("S5. #93 ..G", diagonal=True)), meet(RICH):
        assert "<image" in dumps(item, "svg")
        check_round_trip(item, ["svg"])


@pytest.mark.parametrize("name", ["a.gif", "a.svg", "a.png"])
def test_an_animation_opens_as_its_maze_unless_it_was_edited(tmp_path, name):
    large = random_maze(random.Random(1), 40, 40, terrain=True)  # its link spans blocks of a GIF
    for item in meet(RICH), large:
        animate(item, tmp_path / name, step=0)
        assert load(tmp_path / name) == getattr(item, "maze", item)
    data = (tmp_path / name).read_bytes()
    assert not enclosed_link(data[:99] + bytes([data[99] ^ 1]) + data[100:])
    assert not enclosed_link(data[:-30])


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


THIN = [
    (
        drawn("#S##### #.....# ###.#.# #...#.# #.##### #.....# #####G#"),
        "+S +--+--+\n|        |\n+--+  +  +\n|     |  |\n+  +--+--+\n|        |\n+--+--+G +\n",
    ),
    (
        drawn("S.5 ##. G..", diagonal=True),
        "# mazepy 2 size=3x3 start=0,0 goal=2,0 room=0,0 diagonal\n"
        "+  +--+\n|S   5|\n+--+  +\n|G    |\n+  +--+\n",
    ),
]


@pytest.mark.parametrize(("maze", "stored"), THIN)
def test_thin_text_stays_as_it_is(maze, stored):
    assert dumps(maze, walls="thin") == stored
    assert loads(stored) == loads(stored.replace("\n", "  \r\n")) == maze


def test_thin_text_that_is_damaged_or_newer_is_refused():
    stored = THIN[1][1]
    for old, new, words in [
        ("|G    |\n", "", "the rows differ"),
        ("|G    |", "|G  | |", "line 5: the walls do not line up"),
        ("|G    |", "|   G |", "line 5: G is not where the first line says"),
        ("mazepy 2", "mazepy 3", "newer mazepy"),
    ]:
        with pytest.raises(MazeError, match=words):
            loads(stored.replace(old, new))


def test_thin_text_of_release_1_1_opens_inside_its_outer_wall():
    stored = "+  +--+\n|S    |\n+  +--+\n|G    |\n+  +--+\n"
    assert loads(stored) == drawn("#.### #S..# #.### #G..# #.###")


def test_an_svg_of_version_2_stays_as_it_is():
    stored = (
        '<svg xmlns="http://www.w3.org/2000/svg">\n'
        "<title>A 1 by 3 maze, from (0, 0) to (0, 2)</title>\n"
        "<metadata>mazepy 2 diagonal</metadata>\n"
        '<path d="M1 0H2v1H1z" fill="#1f2937"/>\n<rect width="3" height="1"/></svg>\n'
    )
    assert loads(stored) == drawn("S#G", diagonal=True)


@pytest.mark.parametrize(
    ("picture", "stored"),
    [
        (
            b"GIF89a;",
            b"GIF89a!\xfe0mazepy 1 564acef2 #m1.3x3.0.8.b.voA/crc=a3c06a16\x00;",
        ),
        (
            b"<svg></svg>\n",
            b"<svg><metadata>mazepy 1 60d859c1 #m1.3x3.0.8.b.voA/crc=a3c06a16</metadata></svg>\n",
        ),
        (
            b"\x89PNG\r\n\x1a\n\x00\x00\x00\x00IEND\xaeB`\x82",
            b"\x89PNG\r\n\x1a\n\x00\x00\x000maZEmazepy 1 7a0709a4 "
            b"#m1.3x3.0.8.b.voA/crc=a3c06a16X!k\t\x00\x00\x00\x00IEND\xaeB`\x82",
        ),
    ],
)
def test_an_enclosed_maze_stays_as_it_is(picture, stored):
    assert enclose(picture, PLAIN) == stored
    assert loads(stored) == PLAIN


def test_the_png_palette_stays_as_it_is():
    assert len(set(PALETTE)) == len(PALETTE)
    assert zlib.crc32(b"".join(PALETTE[:82])) == 0x343429AE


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
    with pytest.raises(MazeWarning):  # the tests make it an error, which comes before the file
        save(RICH, tmp_path / "b.map")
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
def test_no_writer_needs_pillow_and_only_png_needs_numpy():
    program = (
        "import sys; from mazepy import formats, generate, loads\n"
        "maze = loads('S.#\\n..G')\n"
        "for kind in 'text', 'csv', 'json', 'map', 'svg': formats.render(maze, kind)\n"
        "assert 'numpy' not in sys.modules\n"
        "for each in maze, generate(2, tiling='round'): data = formats.render(each, 'png').data\n"
        "formats.picture_size(data)\n"
        "print(sorted({'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((1, 5), {}),
        ((4, 6), {"braid": 1}),
        ((12, 30), {"mask": "text:Hi"}),  # its shape leaves whole columns empty
        ((3, 200), {}),
        ((6, 6), {"algorithm": "micromouse"}),
    ],
)
@pytest.mark.native  # in the page, a canvas decodes pictures
def test_a_picture_of_square_rooms_that_lost_its_link_opens_as_their_grid(size, options):
    maze = generate(*size, seed=1, tiling="square", **options)
    for item in maze, solve(maze), meet(maze):
        png, svg = render(item, "png").data, dumps(item, "svg")
        assert loads(png) == loads(svg) == maze
        pasted = png[: png.index(b"maZE") - 4] + png[png.rindex(b"IEND") - 4 :]
        for copy in pasted, svg.replace("</svg>", "<g/></svg>"):
            assert not enclosed_link(copy)
            reading = read(copy)
            assert (as_rooms(reading.maze), reading.warnings) == (maze, ())


def test_a_picture_of_square_rooms_marks_the_room_of_the_meeting():
    walks = (meet(generate(5, 5, seed=seed, tiling="square")) for seed in range(50))
    walk = next(each for each in walks if each.cell)
    row, col = walk.cell
    assert f"translate({2 * col + 0.5} {2 * row + 0.5})" in dumps(walk, "svg")


def test_an_svg_keeps_its_link_when_its_line_endings_change():
    maze = generate(3, 4, seed=1, tiling="hex")
    svg = dumps(maze, "svg")
    assert loads(svg.replace("\n", "\r\n")) == loads(svg.strip()) == loads(svg + "\n") == maze
