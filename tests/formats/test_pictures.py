"""Pictures: the size in each header, and the grid in the pixels."""

import io
import random
import struct
from itertools import pairwise, product

import numpy as np
import pytest

from mazepy import Maze, MazeError
from mazepy.formats import picture_size, render
from mazepy.guessing import read
from mazepy.search import solve
from tests.formats.drawings import (
    SHAPES,
    STYLES,
    blocks,
    captioned,
    ruled,
    saved,
    scaled,
    shaped_maze,
)
from tests.formats.samples import read_pixels, rooms_maze, with_inner_ends
from tests.helpers import drawn, random_maze

MAZES = [rooms_maze(1, 8, 11), rooms_maze(2, 5, 5), rooms_maze(3, 20, 17)]


def rgba(greys):
    pixels = np.stack([greys] * 3 + [np.full_like(greys, 255)], axis=-1).astype(np.uint8)
    return pixels.tobytes(), greys.shape[1], greys.shape[0]


def enlarged(maze, sizes):
    """Return grey levels in which the rows and columns take turns at the two `sizes`."""
    greys = 255 - 255 * maze.to_array()
    for axis, count in enumerate(greys.shape):
        greys = np.repeat(greys, np.resize(sizes, count), axis)
    return greys


@pytest.mark.parametrize("sizes", [(1, 1), (2, 2), (9, 9), (2, 14), (1, 7)])
def test_the_grid_is_found_in_bare_pixels(sizes):
    for maze in [*MAZES, rooms_maze(4, 3, 3)]:
        reading = read_pixels(*rgba(np.pad(enlarged(maze, sizes), 5, constant_values=255)))
        assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.parametrize("size", [1, 3, 16])
def test_a_maze_with_no_outer_wall_keeps_its_open_edges(size):
    rng = random.Random(size)
    for rows in 1, 9, 14, 25:
        maze = random_maze(rng, rows, 30)
        found = read_pixels(*rgba(enlarged(maze, (size, size)))).maze
        assert (found.cols, found.cells) == (30, maze.cells)


def test_scattered_walls_are_not_taken_for_captions():
    field = drawn("......... ..#..#... ..#....## ......... .........")
    assert read_pixels(*rgba(enlarged(field, (5, 5)))).maze == field


def test_an_empty_hall_is_not_one_room():
    hall = drawn("######### " + "#.......# " * 7 + "#########")
    assert read_pixels(*rgba(enlarged(hall, (6, 6)))).maze.cells == hall.cells


def test_inverting_a_picture_swaps_dark_and_light():
    field = random_maze(random.Random(1), 14, 20)
    pixels = rgba(255 - enlarged(field, (4, 4)))
    assert "--invert" in read_pixels(*pixels).warnings[0]
    assert read_pixels(*pixels, invert=True).maze.cells == field.cells


@pytest.mark.parametrize(
    ("sizes", "margin", "paper"),
    [
        *product([(1, 1), (10, 10), (2, 14)], [0, 4, 10, 30], [0]),
        ((1, 1), 5, 255),
        ((9, 9), 5, 255),
    ],
)
@pytest.mark.heavy
def test_light_walls_are_not_read_inside_out(sizes, margin, paper):
    for maze in MAZES[0], rooms_maze(2, 10, 10, openings=False):
        greys = np.pad(255 - enlarged(maze, sizes), margin, constant_values=paper)
        reading = read_pixels(*rgba(greys))
        assert reading.maze == maze
        # Closed blocks in a margin of one cell are also a dark maze with a corridor all round.
        is_both = maze.start == (1, 1) and (sizes, margin) == ((10, 10), 10)
        assert ["--invert" in warning for warning in reading.warnings] == [True] * is_both


@pytest.mark.parametrize("margin", [0, 3, 6])
def test_dark_walls_stay_walls_however_many_openings_they_have(margin):
    for seed in range(20):
        walls = rooms_maze(seed, 3 + seed % 5, 6).to_array()
        walls[1 : 1 + seed % 4 * 2 : 2, 0] = 0
        maze = Maze.from_array(walls)
        greys = np.pad(enlarged(maze, (6, 6)), margin, constant_values=255)
        assert read_pixels(*rgba(greys)).maze.cells == maze.cells


def test_a_margin_that_may_be_cells_is_a_warning():
    field = random_maze(random.Random(1), 14, 20)
    reading = read_pixels(*rgba(np.pad(enlarged(field, (4, 4)), 4, constant_values=255)))
    assert (reading.maze.rows, reading.maze.cols) == (16, 22)
    assert "margin" in reading.warnings[0]


@pytest.mark.native
@pytest.mark.parametrize("options", [{"size": 12}, {"size": 14, "thin": 2}], ids=str)
def test_a_route_drawn_in_grey_is_not_a_wall(options):
    reading = read(saved(blocks(MAZES[0], margin=6, line="#555555", **options)))
    assert (reading.maze, reading.warnings) == (MAZES[0], ())


@pytest.mark.parametrize("size", [3, 9, 15])
def test_a_route_in_the_colour_of_the_walls_makes_no_finer_maze(size):
    maze = MAZES[0]
    thirds = np.array(list(maze.cells)).reshape(maze.rows, -1).repeat(3, 0).repeat(3, 1)
    for (y, x), (next_y, next_x) in map(sorted, pairwise(solve(maze).path)):
        thirds[3 * y + 1 : 3 * next_y + 2, 3 * x + 1 : 3 * next_x + 2] = 0
    greys = (255 * thirds).astype(np.uint8).repeat(size // 3, 0).repeat(size // 3, 1)
    with pytest.raises(MazeError, match="neither wall nor floor"):
        read_pixels(*rgba(greys))


@pytest.mark.native
def test_spots_of_other_colours_are_mentioned():
    image = blocks(MAZES[0], 10)
    image.paste("blue", (10, 10, 20, 20))
    assert "only green and red" in read(saved(image)).warnings[0]


@pytest.mark.parametrize("name", SHAPES)
def test_a_maze_of_any_shape_is_read_whole_with_its_openings_as_ends(name):
    rng = random.Random(name)
    for side, sizes in (9, (2, 12)), (14, (1, 7)), (11, (5, 5)):
        maze, drawing = shaped_maze(rng, SHAPES[name], side)
        greys = np.pad(enlarged(drawing, sizes), 7, constant_values=255)
        reading = read_pixels(*rgba(greys))
        assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.native
@pytest.mark.parametrize("name", ["disc", "heart"])
def test_a_shape_is_found_on_a_page_and_after_smoothing(name):
    maze, drawing = shaped_maze(random.Random(2), SHAPES[name], 13)
    image = blocks(drawing, 18, 4, "navy", thin=3)
    for data in saved(captioned(image, framed=True)), saved(scaled(image, 0.83), "JPEG"):
        reading = read(data)
        assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.native
@pytest.mark.parametrize(
    ("wall", "floor"),
    [("red", "white"), ("green", "red"), ("yellow", "blue"), ("pink", "white"), ("#333", "#555")],
)
def test_any_two_colours_are_wall_and_floor(wall, floor):
    for options in {"size": 9}, {"size": 14, "thin": 2, "margin": 9}:
        reading = read(saved(blocks(MAZES[0], wall=wall, floor=floor, **options)))
        assert (reading.maze, reading.warnings) == (MAZES[0], ())


@pytest.mark.native
@pytest.mark.parametrize("colour", ["red", "#36c", "orange"])
def test_coloured_walls_are_not_lost_beside_black_lines_or_words(colour):
    field = random_maze(random.Random(colour), 9, 14)
    pictures = [(field, ruled(blocks(field, 20, wall=colour), 20, "black"))]
    pictures += [(MAZES[1], captioned(blocks(MAZES[1], 12, wall=colour)))]
    for maze, image in pictures:
        assert read(saved(image)).maze.cells == maze.cells


@pytest.mark.parametrize(
    ("sizes", "margin"), [((2, 10), 13), ((2, 10), 24), ((8, 8), 12), ((8, 8), 16)]
)
def test_a_margin_as_dark_as_the_walls_is_cropped(sizes, margin):
    maze = rooms_maze(margin, 7, 9, openings=False)
    reading = read_pixels(*rgba(np.pad(enlarged(maze, sizes), margin)))
    assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.parametrize("name", ["heart", "triangle", "corner"])
def test_a_shape_on_solid_black_keeps_its_tips(name):
    for seed, side, sizes in (0, 9, (2, 12)), (5, 21, (2, 6)), (2, 11, (5, 5)):
        maze, _ = shaped_maze(random.Random(seed), SHAPES[name], side)
        walls = maze.to_array()
        walls[maze.start] = walls[maze.goal] = 1
        closed = Maze.from_array(walls)
        assert read_pixels(*rgba(np.pad(enlarged(closed, sizes), 17))).maze.cells == closed.cells


@pytest.mark.parametrize("sizes", [(2, 20), (20, 20)])
@pytest.mark.heavy
def test_a_stroke_that_is_neither_wall_nor_floor_leaves_no_answer(sizes):
    greys, room = enlarged(MAZES[0], sizes), sum(sizes) * 2 + sizes[0]
    for step in range(20):  # from corner to corner of the room at (5, 5)
        greys[room + step, room + step - 1 : room + step + 2] = 0
    with pytest.raises(MazeError, match=r"\(5, 5\) is neither wall nor floor"):
        read_pixels(*rgba(greys))
    height, width = greys.shape
    insisted = read(b"P5 %d %d 255 " % (width, height) + greys.astype("u1").tobytes(), format="pgm")
    assert insisted.maze == MAZES[0]
    assert "(5, 5)" in insisted.warnings[0]


def test_two_mazes_in_a_picture_leave_no_answer():
    mazes = [np.pad(enlarged(rooms_maze(n), (2, 9)), 8, constant_values=255) for n in (1, 2)]
    with pytest.raises(MazeError, match="more than one maze"):
        read_pixels(*rgba(np.hstack(mazes)))


def test_squared_paper_is_no_maze():
    y, x = np.mgrid[:305, :305]
    with pytest.raises(MazeError, match="no maze"):
        read_pixels(*rgba(255 * ((y % 50 > 4) & (x % 50 > 4))))


@pytest.mark.native
def test_letters_in_rooms_and_an_arrow_through_an_opening_are_floor():
    from PIL import ImageDraw

    image = blocks(MAZES[0], 26, 50, thin=2)
    pen, x = ImageDraw.Draw(image), 65 + MAZES[0].start[1] // 2 * 28
    pen.line((x, 15, x, 56), "black", 3)
    pen.polygon([(x - 5, 52), (x + 5, 52), (x, 60)], "black")
    pen.text((93, 93), "E", "black", font_size=18, anchor="mm")
    reading = read(saved(image))
    assert (reading.maze, reading.warnings) == (MAZES[0], ())


def test_pictures_with_no_grid_are_refused():
    y, x = np.mgrid[-100:100, -100:100]
    rings = 255 * (np.hypot(y, x) % 20 > 2)
    waves, logo = 128 + 127 * np.sin(x * y / 300), 255 * (abs(x) + abs(y) > 70)
    for greys, words in [(y * 0, "one colour"), *product([rings, waves, logo], ["no maze"])]:
        with pytest.raises(MazeError, match=words):
            read_pixels(*rgba(greys))
    with pytest.raises(MazeError, match="needs 16 bytes"):
        read_pixels(b"", 2, 2)


def test_a_header_alone_refuses_a_huge_picture():
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
    assert picture_size(header + struct.pack(">II", 300, 200)) == (300, 200)
    assert picture_size(b"BMW\n###") is None
    with pytest.raises(MazeError, match="too large"):
        read(header + struct.pack(">II", 50_000, 50_000))
    with pytest.raises(MazeError, match="cut off"):
        picture_size(header)


@pytest.mark.native
@pytest.mark.parametrize("name", STYLES)
@pytest.mark.heavy
def test_a_style_of_picture_reads(name):
    for maze in MAZES:
        reading = read(STYLES[name](maze))
        assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.native
@pytest.mark.parametrize(
    "options",
    [{"size": 1}, {}, {"line": "blue"}, {"size": 16, "line": "red"}, {"size": 14, "thin": 2}],
    ids=str,
)
def test_green_and_red_blocks_are_the_ends(options):
    maze = with_inner_ends(rooms_maze(4, openings=False))
    reading = read(saved(blocks(maze, margin=3, marks=True, **options)))
    assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.native
@pytest.mark.parametrize(
    ("format", "options"),
    [
        *[(format, {}) for format in ("PNG", "GIF", "BMP", "JPEG", "WEBP")],
        ("JPEG", {"progressive": True, "comment": "x" * 999}),
        ("WEBP", {"lossless": True}),
        ("WEBP", {"exif": b"Exif\0\0II*\0\x08\0\0\0\0\0"}),
    ],
)
def test_the_header_gives_the_size_and_a_cut_file_is_refused(format, options):
    image = blocks(MAZES[0], 13)
    data = saved(image, format, **options)
    assert picture_size(data) == image.size
    with pytest.raises(MazeError, match="damaged"):
        read(data[: len(data) // 2])


@pytest.mark.native
def test_sixteen_bits_of_grey_are_not_clipped():
    from PIL import Image

    greys = (enlarged(MAZES[0], (3, 3)) * 200 + 5000).astype(np.uint16)
    assert read(saved(Image.fromarray(greys))).maze == MAZES[0]


@pytest.mark.native
def test_our_png_reads_through_pillow_and_after_a_lossy_copy():
    from PIL import Image

    maze = with_inner_ends(rooms_maze(5, openings=False))
    data = render(solve(maze), "png").data
    assert read(data).format == "mazepy picture"
    assert read(saved(Image.open(io.BytesIO(data)), "JPEG")).maze == read(data).maze == maze
