"""Each back end paints the same picture, and any tiling is drawn from its outlines."""

import io
from itertools import pairwise
from math import hypot, pi

import pytest

import mazepy
from mazepy import MazeError, generate, meet, solve
from mazepy.drawing.paths import arc, segments
from mazepy.drawing.scene import COLOURS
from mazepy.drawing.tiled import tiled_figure, tiled_scene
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
        return Image.open(io.BytesIO(data)), 0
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


@pytest.mark.parametrize(("turn", "y"), [(pi, 10), (-pi, -10)])
def test_an_arc_stays_on_its_circle(turn, y):
    (_, first), _ = segments(arc((10, 0), (-10, 0), turn))
    assert first[4:] == [0, y]
    middle = ((10 + 3 * first[0] + 3 * first[2]) / 8, (3 * first[1] + 3 * first[3] + y) / 8)
    assert hypot(*middle) == pytest.approx(10, abs=0.002)


@pytest.mark.native
@pytest.mark.parametrize("format", ["png", "pdf"])
@pytest.mark.parametrize("name", SIZES)
def test_each_side_shows_a_wall_the_route_or_nothing(name, format):
    route = solve(tiled(name))
    maze, figure, (image, margin) = (
        route.maze,
        tiled_figure(tiled_scene(route)),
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


@pytest.mark.parametrize(
    "format", ["svg", *(pytest.param(each, marks=pytest.mark.native) for each in ("png", "pdf"))]
)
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
