import random

import pytest

from app.state.address import TOO_LARGE, Address, address_of, resolve
from app.state.settings import SPEED, VIEW, Settings
from app.views.count import METHOD, SIZE
from app.views.meet import HANDS
from app.views.solve.choices import HEAT, RIVALS, SOLVER
from mazepy import MazeError
from tests.helpers import drawn, random_maze

# Every setting of the first release. This link must open like this for ever.
GOLDEN = (
    "m1.4x4.0.15.b.r6c/view=meet/solver=astar/rivals=bfs.jump-point/heat=1/hands=rl/speed=15"
    "/size=6x4/method=sweep/crc=04c3bb3c"
)
MAZE = drawn("S#.# .... .#.# #..G")
LARGE = random_maze(random.Random(4), 400, 400, 0.5)
RELEASED = (VIEW, SOLVER, RIVALS, HEAT, HANDS, SPEED, SIZE, METHOD)
VALUES = ("meet", "astar", ("bfs", "jump-point"), True, ("right", "left"), "15", (6, 4), "sweep")
DEFAULTS = ("solve", "bfs", (), False, ("right", "right"), "auto", (5, 5), "auto")


def values(settings):
    return tuple(settings[setting] for setting in RELEASED)


def chosen(choices):
    settings = Settings()
    for setting, value in zip(RELEASED, choices, strict=True):
        settings = settings.changed(setting, value)
    return settings


def test_the_released_settings():
    maze, settings = resolve(Address(GOLDEN))
    assert (maze, values(settings)) == (MAZE, VALUES)
    assert address_of(MAZE, chosen(VALUES)) == Address(GOLDEN)


def test_a_link_leaves_out_the_defaults_so_they_must_never_change():
    assert (chosen(DEFAULTS).texts, values(Settings())) == ({}, DEFAULTS)


def test_unknown_settings_keep_their_defaults():
    given = {"view": "3d", "solver": "ant", "rivals": "ant", "size": "5x", "colour": "red"}
    assert values(Settings(given)) == DEFAULTS


def test_a_maze_too_large_for_a_link_is_hidden_in_the_history_entry():
    address = address_of(LARGE, chosen(VALUES))
    assert address.fragment == TOO_LARGE == "too-large-for-a-link"
    assert resolve(address) == (LARGE, chosen(VALUES))
    with pytest.raises(MazeError, match="as a file"):
        resolve(Address(TOO_LARGE))
