"""Each back end paints the same picture, and any tiling is drawn from its outlines."""

import io
import random
from itertools import pairwise

import numpy as np
import pytest

import mazepy
from mazepy import MazeError, generate, meet, solve
from mazepy.drawing.figures import figure_of
from mazepy.drawing.paths import flattened, segments
from mazepy.drawing.raster import cover, indexed
from mazepy.drawing.scene import COLOURS, contents_of
from mazepy.drawing.shapes import Path
from mazepy.formats import render
from mazepy.formats.enclosure import enclosed_link
from tests.helpers import drawn

SIZES = {"square": (4, 5), "hex": (4, 5), "triangle": (4, 7), "round": (4,)}


def tiled(name, **options):
    return generate(*SIZES[name], seed=2, tiling=name, **options)


def picture(item, format):
    import pypdfium2
    from PIL import Image

    data = render(item, format).data
    if format == "png":
        return Image.open(io.BytesIO(data)).convert("RGB"), 0
    pixels_per_mm = 4
    image = pypdfium2.PdfDocument(data)[0].render(scale=pixels_per_mm * 25.4 / 72).to_pil()
    return image, 10 * pixels_per_mm


def test_relative_steps_become_absolute():
    assert list(segments("M1 2h3V.5l-1-.5zv1")) == [
        ("M", [1, 2]),
        ("L", [4, 2]),
        ("L", [4, 0.5]),
        ("L", [3, 0]),
        ("Z", []),
        ("L", [1, 3]),
    ]


def shares(path, side=24):
    found = np.zeros(side * side)
    places, covered = cover(path, 0, 1, (side, side))
    found[places] = covered
    return found.reshape(side, side)


@pytest.mark.parametrize("seed", range(6))
def test_the_raster_agrees_with_sampling_each_pixel(seed):
    rng = random.Random(seed)
    points = [complex(rng.randint(-4, 28), rng.randint(-4, 28)) for _ in range(3)]
    data = "M{0.real} {0.imag}L{1.real} {1.imag}L{2.real} {2.imag}".format(*points)
    ys, xs = (np.mgrid[:192, :192] + 0.5) / 8
    samples, width = xs + 1j * ys, rng.uniform(1.5, 6)
    seen = [(samples - a) / (b - a) for a, b in pairwise([*points, points[0]])]  # a is 0, and b 1
    is_inside = abs(sum(np.sign(each.imag) for each in seen)) == 3
    is_near = [
        abs(each - each.real.clip(0, 1)) * abs(b - a) < width / 2
        for each, (a, b) in zip(seen, pairwise(points), strict=False)
    ]
    for path, expected in (
        (Path(data, "ink"), is_inside),
        (Path(data, "ink", width), sum(is_near) > 0),
    ):
        error = abs(shares(path) - expected.reshape(24, 8, 24, 8).mean(axis=(1, 3)))
        assert (error.max() < 0.35, error.mean() < 0.01) == (True, True)


def test_dashes_go_on_round_a_corner_and_a_square_cap_is_square():
    dashed = shares(Path("M2 2.5h9.5v20", "ink", 1, dashes=(2, 4), cap="butt")) > 0.6
    assert np.argwhere(dashed).tolist()[:6] == [[2, 2], [2, 3], [2, 8], [2, 9], [5, 11], [6, 11]]
    assert shares(Path("M9 9h0", "ink", 4, cap="square")).sum() == 16


def test_a_curve_is_cut_into_short_lines_that_stay_on_it():
    (line,) = flattened("M10 0C10 5.523 5.523 10 0 10", 0, 10)
    assert [abs(point) for point in line] == pytest.approx([100] * len(line), abs=0.03)
    assert max(abs(b - a) for a, b in pairwise(line)) < 4


def test_of_too_many_colours_the_rare_ones_become_the_nearest():
    common = np.arange(255, dtype=np.uint32) << 16
    indices, palette = indexed(np.concatenate([common, common, [np.uint32(0x070101)]]))
    assert [palette[at] for at in indices] == [
        *[bytes([n, 0, 0]) for n in range(255)] * 2,
        b"\7\0\0",
    ]


@pytest.mark.native
@pytest.mark.parametrize(
    ("name", "format"),  # a PNG of square rooms is that of their grid, which is read back
    [(name, "pdf") for name in SIZES] + [(name, "png") for name in SIZES if name != "square"],
)
def test_each_side_shows_a_wall_the_route_or_nothing(name, format):
    route = solve(tiled(name))
    maze, figure, (image, margin) = (
        route.maze,
        figure_of(contents_of(route)),
        picture(route, format),
    )
    scale = (image.width - 2 * margin) / figure.width
    crossed = set(map(frozenset, pairwise(route.path)))
    for room in maze.rooms():
        for side, beyond in zip(maze.tiling.outline(room), maze.tiling.around(room), strict=True):
            if room in (maze.start, maze.goal) and not maze.is_open(beyond):
                continue  # it may be the gap
            points = side.points()
            near = points[(len(points) - 1) // 2], points[len(points) // 2]
            x, y = (sum(each) / 2 for each in zip(*near, strict=True))
            pixel = margin + (x - figure.left) * scale, margin + (y - figure.top) * scale
            is_door = beyond in maze.neighbors(room)
            expected = "route" if {room, beyond} in crossed else "floor" if is_door else "wall"
            assert f"#{bytes(image.getpixel(pixel)[:3]).hex()}" == COLOURS[expected]


@pytest.mark.parametrize("format", ["svg", "png", pytest.param("pdf", marks=pytest.mark.native)])
@pytest.mark.parametrize("name", SIZES)
def test_a_picture_of_any_tiling_opens_as_its_maze(name, format):
    maze = tiled(name, mask="heart" if name == "hex" else None)
    for item in maze, meet(maze):
        assert mazepy.loads(render(item, format).data) == maze


@pytest.mark.native
def test_a_grid_as_pdf_opens_as_its_maze_until_it_is_edited(tmp_path, monkeypatch):
    maze = drawn("S.3# .#9. ...G", diagonal=True)
    for most_vector_cells in (100, 0):  # with none allowed, the cells are a bitmap
        monkeypatch.setattr("mazepy.drawing.figures.MOST_VECTOR_CELLS", most_vector_cells)
        mazepy.save(solve(maze), tmp_path / "maze.pdf")
        assert mazepy.load(tmp_path / "maze.pdf") == maze
        image, _ = picture(maze, "pdf")
        top_right, bottom_left = (
            image.getpixel((40 + x * 144, 40 + y * 144)) for x, y in ((4, 1), (2, 3))
        )
        assert (top_right[0] < 64, bottom_left[0]) == (True, 255)
    data = (tmp_path / "maze.pdf").read_bytes()
    assert not enclosed_link(data.replace(b"(Maze)", b"(Haze)"))
    assert not enclosed_link(data[:-3])
    with pytest.raises(MazeError, match="not text"):
        mazepy.dumps(maze, "pdf")


@pytest.mark.parametrize("format", ["text", "csv", "map"])
def test_square_rooms_are_written_as_their_grid_and_no_others(format):
    rooms, grid = tiled("square"), generate(7, 9, seed=2)
    assert render(rooms, format, walls="thin") == render(grid, format, walls="thin")
    assert render(solve(rooms), format) == render(solve(grid), format)
    assert mazepy.loads(render(meet(rooms), format).data) == grid
    with pytest.raises(MazeError, match=f"the format {format}.*hex"):
        render(tiled("hex"), format)


def test_a_notebook_shows_rooms_and_their_trails():
    maze = tiled("round")
    assert COLOURS["trail-b"] not in maze._repr_svg_()
    assert COLOURS["trail-b"] in meet(maze)._repr_svg_()


@pytest.mark.native
def test_a_plot_shows_rooms_with_labels():
    ax = pytest.importorskip("matplotlib.figure").Figure().subplots()
    mazepy.plot(meet(tiled("hex")), ax).figure.savefig(io.BytesIO())
    assert ax.get_legend_handles_labels()[1][:4] == ["Walker A", "Walker B", "Start", "Goal"]
    assert ax.yaxis_inverted()
