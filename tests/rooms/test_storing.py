import json
from dataclasses import replace

import pytest

import mazepy
from mazepy import MazeError, dumps, link, load, loads, meet, save, solve
from mazepy.formats.link import seal
from mazepy.rooms import TILINGS
from tests.rooms.test_generating import made
from tests.rooms.test_solving import random_mazes

# What this version wrote must open as the same maze for ever.
GOLDEN_LINKS = {
    "square": "#m2.4x5.0.19.square.Y2TEBGwsLEwsbAwsbCxsTAxANhAwAAA/crc=27d4f0bf",
    "hex": "#m2.4x5.0.19.hex.Y2TEBGw8LEwsHAwcXBxsTAwsLExAwAAA/crc=37851ca6",
    "triangle": "#m2.4x5.0.19.triangle.Y2TEBMxMEMDMAGExMDEyAAA/crc=69047c0f",
    "round": "#m2.4x24.72.0.round.Y2TADhjBAJc4piwjDqCKw3wWZkZmJizmizAyMbIxMjIzM7Ggi"
    "HMxMTExMCEIBgiLAQA/crc=802d9bc5",
}
GOLDEN_JSON = """\
{
  "format": "mazepy",
  "version": 2,
  "tiling": "hex",
  "rows": 2,
  "cols": 3,
  "start": [0, 0],
  "goal": [1, 2],
  "doors": [
    [2,20,12],
    [null,33,32]
  ]
}
"""
SMALL = made("hex", 2, 3, seed=1, mask=[[1, 1, 1], [0, 1, 1]])


@pytest.mark.parametrize("tiling", TILINGS)
def test_links_and_files_read_back_exactly(tiling, tmp_path):
    shaped = made(tiling, 9, 12, seed=1, mask="heart", braid=0.5)
    for maze in [made(tiling, 1, 1), shaped, *random_mazes(tiling, 5)]:
        assert load(link(maze, "https://example.org/mazes/", settings={"view": "meet"})) == maze
        for item in (maze, solve(maze), meet(maze)):
            save(item, tmp_path / "maze.json")
            assert load(tmp_path / "maze.json") == maze
        assert json.loads(dumps(solve(maze), "json"))["path"] == list(map(list, solve(maze).path))
        walk = meet(maze)
        trail = json.loads(dumps(walk, "json"))["trail_b"]
        assert trail == list(map(list, walk.trail_b[: len(trail)]))


def test_what_was_stored_opens_as_it_did():
    for tiling, address in GOLDEN_LINKS.items():
        assert loads(address) == made(tiling, 4, 5, seed=1, braid=0.5)
    assert (loads(GOLDEN_JSON), dumps(SMALL, "json")) == (SMALL, GOLDEN_JSON)


def test_the_ends_can_be_moved_while_reading():
    assert loads(GOLDEN_JSON, swap_ends=True, goal=(0, 1)) == replace(
        SMALL, start=SMALL.goal, goal=(0, 1)
    )
    with pytest.raises(MazeError, match=r"no room \(1, 0\)"):
        loads(GOLDEN_JSON, start=(1, 0))


@pytest.mark.parametrize("text", [GOLDEN_JSON.strip(), GOLDEN_LINKS["hex"]], ids=["json", "link"])
def test_nothing_that_is_cut_off_is_read_as_a_maze(text):
    for length in range(12, len(text)):
        with pytest.raises(MazeError):
            loads(text[:length])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tiling": "kite"}, "'kite' needs a newer mazepy"),
        ({"tiling": [1]}, "no tiling"),
        ({"version": 3}, "newer"),
        ({"version": 1}, "damaged"),
        ({"rows": 4000, "cols": 4000}, "too large"),
        ({"rows": "2"}, "whole numbers"),
        ({"start": 0}, "must be"),
        ({"doors": [[0, 0, 0]]}, "for each room"),
        ({"doors": [[0, 0, 0], [0, 0, 256]]}, "for each room"),
        ({"doors": [[0, 0, 0], "abc"]}, "for each room"),
        ({"doors": [[2, 0, 0], [0, 0, 0]]}, r"\(0, 0\) has a door that is not open"),
        ({"doors": ...}, "lacks doors"),
    ],
)
def test_a_bad_file_is_refused(change, message):
    fields = json.loads(GOLDEN_JSON) | change
    with pytest.raises(MazeError, match=message):
        loads(json.dumps({name: value for name, value in fields.items() if value is not ...}))


def test_a_bad_link_is_refused():
    body = GOLDEN_LINKS["hex"][1:].partition("/")[0]
    for old, new, message in [
        ("hex", "kite", "newer"),
        ("4x5", "4x6", "do not fit"),
        ("4x5", "4096x4096", "too large"),
        (".0.", ".99.", "no room"),
        ("m2", "m1", "damaged"),
    ]:
        with pytest.raises(MazeError, match=message):
            loads("#" + seal(body.replace(old, new, 1), {}))


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("format text, unlike json, needs", lambda path: dumps(SMALL)),
        ("format csv, unlike json, needs", lambda path: save(solve(SMALL), path / "a.csv")),
        ("format map, unlike json, needs", lambda path: save(meet(SMALL), path / "a.map")),
        ("save_many needs", lambda path: mazepy.save_many([SMALL], path / "a.npz")),
        ("invert needs", lambda path: loads(GOLDEN_JSON, invert=True)),
    ],
)
def test_what_needs_the_square_grid_says_so_and_writes_nothing(message, call, tmp_path):
    with pytest.raises(MazeError, match=f"{message} the square grid of blocks"):
        call(tmp_path)
    assert not list(tmp_path.iterdir())
