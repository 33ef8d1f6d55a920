import re
from xml.etree import ElementTree

import numpy as np
import pytest

from mazepy import MazeError, MazeWarning, generate, load, meet, solve
from mazepy.drawing.animation import rendering
from mazepy.drawing.animation.changes import Patch
from mazepy.drawing.animation.colours import GREEN, PALETTE, PURPLE, RED, ROUTE
from mazepy.drawing.animation.gif import GifWriter
from mazepy.drawing.animation.painting import Painter
from mazepy.drawing.animation.playbacks import SearchPlayback, Token, WalkPlayback
from mazepy.formats.animating import animate
from mazepy.search import SOLVERS
from mazepy.search.replay import replay
from tests.helpers import drawn

MAZE = generate(5, 7, "braid", seed=1)
COLOURS = np.array([list(colour) for colour in PALETTE], np.uint8)


def painter(*names, maze=MAZE):
    return Painter(
        [SearchPlayback(replay(maze, name), SOLVERS[name].title) for name in names], None
    )


def frames(path):
    from PIL import Image, ImageSequence

    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.mark.native
def test_another_decoder_reads_noise_and_long_runs_from_our_gif(tmp_path):
    rng = np.random.default_rng(1)
    for longest in (1, 3, 40, 5000):
        count = 60_000 // longest * 3
        pixels = rng.integers(0, len(PALETTE), count).repeat(rng.integers(1, longest + 1, count))
        pixels = np.resize(pixels, (200, 300)).astype(np.uint8)
        writer = GifWriter(300, 200)
        data = writer.opening + writer.frame(Patch(0, 0, pixels), 0, 5) + writer.closing
        (tmp_path / "a.gif").write_bytes(data)
        assert np.array_equal(frames(tmp_path / "a.gif")[0], COLOURS[pixels])


@pytest.mark.native
def test_a_race_has_a_frame_for_each_step_and_a_still_is_one_of_them(tmp_path):
    shares = []
    animate(MAZE, tmp_path / "a.gif", ["bfs", "greedy"], progress=shares.append)
    animate(MAZE, tmp_path / "a.png", ["bfs", "greedy"], step=4)
    seen, expected = frames(tmp_path / "a.gif"), painter("bfs", "greedy")
    assert len(seen) == len(shares) == solve(MAZE, "bfs").explored + 1
    assert shares[-1] == 1
    for step, frame in enumerate(seen):
        assert np.array_equal(frame, COLOURS[expected.paint(step)])
    assert np.array_equal(frames(tmp_path / "a.png")[0], seen[4])


def test_the_svgs_layers_add_up_to_each_frame(tmp_path):
    animate(MAZE, tmp_path / "a.svg", "dfs")
    expected, times = painter("dfs"), []
    picture = np.zeros((expected.height, expected.width), np.uint8)
    for element in ElementTree.parse(tmp_path / "a.svg").iter():
        if element.tag.endswith("animate"):
            assert np.array_equal(picture, expected.paint(len(times)))
            times.append(float(element.get("keyTimes").split(";")[1]))
        for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", element.get("d", "")):
            x, y, width, height = map(int, box)
            colour = PALETTE.index(bytes.fromhex(element.get("fill")[1:]))
            picture[y : y + height, x : x + width] = colour
    assert len(times) == solve(MAZE, "dfs").explored
    assert times == sorted(set(times))


@pytest.mark.parametrize("name", SOLVERS)
def test_a_search_ends_with_its_route_through_the_middle_of_its_cells(name):
    maze = drawn("S.... .#.#. ..#.. .#..G", diagonal=name == "astar")
    picture = painter(name, maze=maze).paint(10**9)
    start, goal = (np.argwhere(picture == colour).mean(axis=0) for colour in (GREEN, RED))
    pitch = (goal - start) / maze.goal
    on_route = {
        cell
        for cell in np.ndindex(maze.rows, maze.cols)
        if picture[tuple((start + pitch * cell).round().astype(int))] == ROUTE
    }
    assert on_route == set(solve(maze, name).path[1:-1])
    assert picture.max() < len(PALETTE)


def test_a_walk_ends_at_the_meeting():
    walk = meet(drawn("S#.# .... .#.# #..G"))
    playback = WalkPlayback(walk)
    assert [token.cell for token in playback.state(2).tokens] == [(2, 0), (2, 2)]
    assert playback.state(5).tokens == [((1, 2), PURPLE, "M")]
    assert playback.state(5).caption == "They meet at (1, 2) on step 5"
    walked = {divmod(int(at), 4) for at in np.flatnonzero(playback.state(2).tints)}
    assert walked == {*walk.trail_a[:3], *walk.trail_b[:3]}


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
    monkeypatch.setattr(rendering, "MOST_BYTES", 1000)
    with pytest.raises(MazeError, match="the file would be over"):
        animate(MAZE, tmp_path / "b.gif", walls="thin")
    assert not (tmp_path / "b.gif").exists()


@pytest.mark.native
@pytest.mark.parametrize(
    ("tiling", "size"), [("hex", (4, 5)), ("triangle", (3, 7)), ("round", (4,))]
)
def test_a_search_of_any_tiling_ends_with_its_route(tmp_path, tiling, size):
    from mazepy.drawing.animation.tiled import TiledBoard

    maze = generate(*size, seed=1, tiling=tiling)
    search, board = SearchPlayback(replay(maze, "bfs"), ""), TiledBoard(maze, 40)
    pixels = board.paint(*search.state(search.length)[:2])

    def shows_route(room):
        y, x = board.centre(Token(room, ROUTE))
        return ROUTE in pixels[y - 2 : y + 3, x - 2 : x + 3]

    assert set(filter(shows_route, maze.rooms())) == set(solve(maze).path)
    animate(meet(maze), tmp_path / "walk.gif", seconds=0.2)
    assert load(tmp_path / "walk.gif") == maze
