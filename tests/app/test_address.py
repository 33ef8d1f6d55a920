import random

import pytest

from app.address import KEPT_IN_TAB, Address, Addresser, resolve
from app.settings import Settings, from_link
from mazepy import MazeError
from tests.helpers import drawn, random_maze

# Every setting, as released. This link must open like this for ever.
GOLDEN = (
    "m1.4x4.0.15.b.r6c/view=meet/solver=astar/rivals=bfs.jump-point/heat=1/hands=rl/speed=15"
    "/size=6x4/method=sweep/crc=04c3bb3c"
)
MAZE = drawn("S#.# .... .#.# #..G")
SETTINGS = Settings(
    "meet", "astar", ("bfs", "jump-point"), True, ("right", "left"), "15", (6, 4), "sweep"
)


def test_the_released_settings():
    assert resolve(Address(GOLDEN)) == (MAZE, SETTINGS)
    assert Addresser().address(MAZE, SETTINGS) == Address(GOLDEN)


def test_a_link_leaves_out_the_defaults_so_they_must_never_change():
    assert Settings().to_link() == {}
    assert Settings() == ("solve", "bfs", (), False, ("right", "right"), "auto", (5, 5), "auto")


def test_unknown_settings_keep_their_defaults():
    given = {"view": "3d", "solver": "ant", "rivals": "ant", "size": "5x", "colour": "red"}
    assert from_link(given) == Settings()


def test_a_maze_too_large_for_a_link_is_stowed():
    maze = random_maze(random.Random(4), 400, 400, 0.5)
    address = Addresser().address(maze, SETTINGS)
    assert address.fragment == KEPT_IN_TAB == "too-large-for-a-link"
    assert resolve(address) == (maze, SETTINGS)
    with pytest.raises(MazeError, match="as a file"):
        resolve(Address(KEPT_IN_TAB))
