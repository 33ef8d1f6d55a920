import random

import pytest

from app.editor.edits import blank
from app.first_session import first_session
from app.state import recent
from app.state.address import TOO_LARGE, Address, address_of, resolve
from app.state.settings import SPEED, VIEW, Settings
from app.views.count.choices import METHOD, SIZE
from app.views.meet.choices import HANDS
from app.views.solve.choices import HEAT, RIVALS, SOLVER
from mazepy import MazeError
from tests.app.stand_ins import Store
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


def entry(time, key, maze, **settings):
    return recent.Entry(time, key, address_of(maze, Settings(settings)).whole)


def test_a_recent_maze_as_it_is_stored():
    store = Store({"mazepy.recent.0a1b": f"1 1798000000 {GOLDEN}", "mazepy.recent.x": "2 later"})
    assert recent.entries(store) == [(1_798_000_000, "0a1b", GOLDEN)]
    recent.keep(store, entry(5, "new", drawn("SG")))
    assert store["mazepy.recent.new"].startswith("1 1798000001 m1.1x2.0.1.b.")
    assert store["mazepy.recent.x"] == "2 later"


def test_recent_mazes_are_the_newest_with_no_maze_twice():
    store = Store()
    for number in range(20):  # several in each second
        recent.keep(store, entry(number // 4, f"k{number}", blank(2, number + 1)))
    recent.keep(store, entry(20, "again", blank(2, 15), view="meet"))
    recent.keep(store, entry(21, "k19", blank(3, 3)))
    keys = "k19 again k18 k17 k16 k15 k13 k12 k11 k10 k9 k8"
    assert [each.key for each in recent.entries(store)] == keys.split()


def test_a_large_address_without_its_maze_gets_the_last_one_and_says_so():
    store = Store()
    assert "ask for it as a file" in first_session(Address(TOO_LARGE), MAZE, store).notice.text
    recent.keep(store, entry(1, "large", LARGE))
    recent.keep(store, entry(2, "small", MAZE))
    session = first_session(Address(TOO_LARGE), MAZE, store)
    assert session.maze == LARGE
    assert "last such maze" in session.notice.text
