import re
from xml.etree import ElementTree

import numpy as np
import pytest

from mazepy import MazeError, MazeWarning, animate, generate, load, meet, search_order, solve
from mazepy.drawing import moving
from mazepy.drawing.animation import Animation, search_track, walk_track
from mazepy.drawing.moving import GifWriter, gif_image
from mazepy.drawing.scene import COLOURS, contents_of
from mazepy.drawing.shapes import Group, Pixels, Text
from mazepy.search import SOLVERS
from mazepy.search.replay import replay
from tests.helpers import drawn

MAZE = generate(5, 7, "braid", seed=1)
TILED = [
    generate(*size, seed=1, tiling=tiling)
    for tiling, size in {"square": (3, 4), "hex": (4, 5), "triangle": (3, 7), "round": (4,)}.items()
]


def race(*names, maze=MAZE):
    tracks = [search_track(replay(maze, name), SOLVERS[name].title) for name in names]
    return Animation(contents_of(maze), tracks)


def painted(animation, step):
    words = GifWriter(animation).painted(animation.frame(step))
    return np.stack([words >> shift & 255 for shift in (16, 8, 0)], axis=2).astype(int)


def frames(path):
    from PIL import Image, ImageSequence

    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.mark.native
@pytest.mark.parametrize(("longest", "colours"), [(1, 256), (3, 2), (40, 33), (5000, 100)])
def test_another_decoder_reads_noise_and_long_runs_from_our_gif(tmp_path, longest, colours):
    rng, count = np.random.default_rng(1), 60_000 // longest * 3
    pixels = rng.integers(1, colours, count).repeat(rng.integers(1, longest + 1, count))
    pixels = np.resize(pixels, (200, 300)).astype(np.uint8)
    palette = rng.integers(0, 256, (colours, 3), np.uint8)
    image = gif_image(pixels, list(map(bytes, palette)), 0, 0, 5)
    (tmp_path / "a.gif").write_bytes(b"GIF89a\x2c\x01\xc8\0\0\0\0" + image + b";")
    assert np.array_equal(frames(tmp_path / "a.gif")[0], palette[pixels])


@pytest.mark.native
def test_a_race_has_a_frame_for_each_step_and_a_still_is_one_of_them(tmp_path):
    shares = []
    animate(MAZE, tmp_path / "a.gif", ["bfs", "greedy"], progress=shares.append)
    animate(MAZE, tmp_path / "a.png", ["bfs", "greedy"], step=4)
    seen, expected = frames(tmp_path / "a.gif"), race("bfs", "greedy")
    assert len(seen) == len(shares) == solve(MAZE, "bfs").explored + 1
    assert shares[-1] == 1
    for step, frame in enumerate(seen):
        assert np.array_equal(frame, painted(expected, step))
    assert np.array_equal(frames(tmp_path / "a.png")[0], seen[4])


@pytest.mark.parametrize("maze", [MAZE, TILED[1]], ids=["blocks", "hex"])
def test_an_svg_shows_at_each_time_that_steps_caption_and_visited_cells(tmp_path, maze):
    animate(maze, tmp_path / "a.svg", "dfs")
    order, pieces = search_order(maze, "dfs"), []
    for group in ElementTree.parse(tmp_path / "a.svg").getroot().findall("{*}g"):
        if (timing := group.find("{*}animate")) is not None:
            _, since, until = map(float, timing.get("keyTimes").split(";"))
            assert (group.get("visibility") == "hidden") == (until < 1)  # for a still viewer
            pieces += [(since, until, element) for element in group]
    times = sorted({since for since, _, _ in pieces})
    assert len(times) == len(order) + 1
    for step, time in enumerate(times):
        shown = [element for since, until, element in pieces if since <= time < until]
        assert [each.text.split()[0] for each in shown if each.text] == [str(step)]
        tints = [each.get("d") for each in shown if each.get("fill") == COLOURS["visited"][:7]]
        starts = re.findall(r"M([0-9.]+) ([0-9.]+)", "".join(tints))
        tiling = race("dfs", maze=maze).tiling
        cells = [tiling.nearest((float(x) + 0.01, float(y) + 0.01)) for x, y in starts]
        assert sorted(cells) == sorted(order[:step])


def colours_at_centres(animation, step):
    """Return the colours near the middle of each cell in the first pane."""
    picture, tiling = painted(animation, step), animation.tiling
    _, left, top, scale = next(p for p in animation.frame(step) if isinstance(p.shape, Pixels))
    found, reach = {}, scale // 4
    for cell in tiling:
        x, y = (round(scale * each) for each in tiling.centre(cell))
        near = picture[top + y - reach : top + y + reach, left + x - reach : left + x + reach]
        found[cell] = {f"#{r:02x}{g:02x}{b:02x}" for r, g, b in near.reshape(-1, 3).tolist()}
    return found


@pytest.mark.parametrize("name", SOLVERS)
def test_a_search_ends_with_its_route_through_the_middle_of_its_cells(name):
    maze = drawn("S.... .#.#. ..#.. .#..G", diagonal=name == "astar")
    found = colours_at_centres(race(name, maze=maze), 10**9)
    on_route = {cell for cell, colours in found.items() if COLOURS["route"] in colours}
    assert on_route == set(solve(maze, name).path[1:-1])


@pytest.mark.parametrize("maze", TILED, ids=lambda maze: maze.tiling.name)
def test_a_search_of_any_tiling_tints_what_it_visited_and_ends_with_its_route(tmp_path, maze):
    ends, order = {maze.start, maze.goal}, search_order(maze, "bfs")
    found = colours_at_centres(race("bfs", maze=maze), 10**9)
    on_route = {room for room, colours in found.items() if COLOURS["route"] in colours}
    path = set(solve(maze).path) - ends
    assert on_route <= path
    assert len(path - on_route) <= (maze.tiling.name == "round")  # it cuts a wide room's corner
    half = colours_at_centres(race("bfs", maze=maze), len(order) // 2)
    visited = {room for room, colours in half.items() if "#d1e3fc" in colours}
    assert visited - ends == set(order[: len(order) // 2]) - ends
    animate(meet(maze), tmp_path / "walk.gif", seconds=0.2)
    assert load(tmp_path / "walk.gif") == maze


def test_a_walk_ends_at_the_meeting():
    walk = meet(drawn("S#.# .... .#.# #..G"))
    animation = Animation(contents_of(walk.maze), [walk_track(walk)])

    def shown(step, kind):
        return [each.shape for each in animation.frame(step) if isinstance(each.shape, kind)]

    for step, cells in (2, [(2, 0), (2, 2)]), (5, [(1, 2), (1, 2)]):
        assert [(int(each.y), int(each.x)) for each in shown(step, Group)[-2:]] == cells
    assert shown(5, Text)[1].text == "They meet at (1, 2) on step 5"


@pytest.mark.parametrize("picture", ["S", "S#G", "#.G", "S" + "." * 1500])
def test_odd_mazes_are_drawn(tmp_path, picture):
    for item in (drawn(picture), meet(drawn(picture))):
        animate(item, tmp_path / "a.gif", seconds=0.2)
        assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "a.png"}, "one step may end in .png"),
        ({"path": "missing/a.gif"}, "cannot write"),
        ({"step": 999}, "no step 999"),
        ({"step": -1}, "whole number from 0"),
        ({"seconds": 0}, "up to 120 seconds"),
        ({"algorithm": []}, "from 1 to 10 solvers"),
        ({"algorithm": ["bfs", "best"]}, "no solver 'best'"),
        ({"item": solve(MAZE)}, "not Route"),
        ({"item": meet(MAZE), "algorithm": "bfs"}, "no solver"),
        ({"item": drawn(("." * 800 + " ") * 800), "algorithm": ["bfs"] * 2}, "1,280,000"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(tmp_path, options, message):
    options = {"item": MAZE, "path": "a.gif"} | options
    with pytest.raises(MazeError, match=message):
        animate(**options | {"path": tmp_path / options["path"]})
    assert list(tmp_path.iterdir()) == []


def test_the_size_limit_and_a_maze_without_rooms(tmp_path, monkeypatch):
    with pytest.warns(MazeWarning, match="not a lattice"):
        animate(drawn("S. .G"), tmp_path / "a.gif", walls="thin")
    monkeypatch.setattr(moving, "MOST_BYTES", 1000)
    with pytest.raises(MazeError, match="the file would be over"):
        animate(MAZE, tmp_path / "b.gif", walls="thin")
    assert not (tmp_path / "b.gif").exists()
