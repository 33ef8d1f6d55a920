import base64
import random
import tracemalloc
import zlib

import numpy as np
import pytest

import mazepy
from mazepy import MazeError
from mazepy.formats import link
from tests.helpers import drawn, random_maze, tower

TOWER = (
    "#m1.50x9.10.433.b.AD-RCuFS-QT-QD-AT-ST-VS6QT-AT6ITuRDuVS-BT-WjkEj2EziVS-ey-Cj2QjuQjuVS-AT-YwAA"
    "/crc=81b04400"
)
# Format 1, as released. These links must open for ever.
GOLDEN = {
    TOWER: tower(),
    "#m1.2x4.0.7.td.GQIRAQ/crc=9a842cb2": drawn("S9#2 .1#G", diagonal=True),
    "#m1.3x40.0.119.bz.-_8fBQAA/crc=cd03fd78": drawn(" ".join(["." * 40] * 3)),
    "#m1.1x62.0.61.tz.Ey_HBwoB/crc=a45bc9bb": drawn("S" + "7" * 60 + "G"),
}


@pytest.mark.parametrize(("text", "maze"), GOLDEN.items())
@pytest.mark.parametrize("base", ["", "https://example.org/a/b/index.html?x=1"])
def test_released_links_open(base, text, maze):
    assert mazepy.loads(base + text) == mazepy.load(base + text) == maze


def test_a_link_is_the_base_and_a_fragment():
    assert mazepy.link(tower(), "https://example.org/#old") == "https://example.org/" + TOWER


def test_any_maze_comes_back_from_its_link():
    rng = random.Random(2)
    for _ in range(300):
        size, walls = (rng.randint(1, 30), rng.randint(1, 30)), rng.choice([0, 0.05, 0.5, 1])
        maze = random_maze(rng, *size, walls, rng.random() < 0.4, rng.random() < 0.4)
        assert link.decode(link.seal(link.encode_maze(maze), {"a": "b"})) == (maze, {"a": "b"})


def test_the_largest_maze_comes_back():
    maze = mazepy.Maze(4096, 4096, b"\1\0\1\1" * (1 << 22), (0, 0), (4095, 4095))
    assert link.decode(mazepy.link(maze)).maze == maze


def test_a_link_cut_off_anywhere_is_refused():
    whole = "https://example.org/#" + link.seal(link.encode_maze(tower()), {"view": "meet"})
    for length in range(len("https://example.org/"), len(whole)):
        with pytest.raises(MazeError, match="link"):
            mazepy.loads(whole[:length])


def test_a_link_with_any_character_changed_or_dropped_is_refused():
    for at in range(1, len(TOWER)):
        for char in {"", "0", "A", "é", "\ud800"} - {TOWER[at]}:
            with pytest.raises(MazeError, match="link"):
                link.decode(TOWER[:at] + char + TOWER[at + 1 :])


@pytest.mark.parametrize(
    "text",
    [
        f" {TOWER[:60]}\r\n{TOWER[60:]}\n",
        TOWER.replace("/", "%2F").replace("=", "%3D"),
        f"{TOWER}).",
        f"<https://example.org/{TOWER}>",
    ],
)
def test_what_mail_and_chat_do_to_a_link_does_no_harm(text):
    assert mazepy.loads(text) == tower()


def test_a_link_from_a_later_release_says_so():
    with pytest.raises(MazeError, match="format 2, which needs a newer mazepy"):
        link.decode("#m2.anything")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("m1.9999x9999.0.0.b.AA", "limit is 4096x4096"),
        ("m1.0x1.0.0.b.AA", "at least one row"),
        ("m1.1x1.0.1.b.gA", "goal .* is outside"),
        ("m1.1x2.0.1.t.-w", "a cell must be"),
        ("m1.4x4.0.1.b.AA", "do not fit"),
        ("m1.4x4.0.1.bz.____", "damaged"),
        ("m1.1x1.0.0.b.gA/view=<b>", "damaged"),
    ],
)
def test_a_forged_link_with_a_right_checksum_is_still_checked(body, cause):
    with pytest.raises(MazeError, match=cause):
        link.decode(link.seal(body, {}))


def test_a_link_that_inflates_is_refused_before_it_does():
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(30_000_000), wbits=-15)).decode()
    text = link.seal(f"m1.8x8.0.1.bz.{bomb.rstrip('=')}", {})
    tracemalloc.start()
    try:
        with pytest.raises(MazeError, match="do not fit"):
            link.decode(text)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_settings_travel_and_code_is_packed():
    code = "def solve(maze):\n    return None  # é/#=\n" * 200
    settings = {"view": "code", "step": 4, "heat": True, "code": code, "task": ""}
    text = mazepy.link(tower(), "https://example.org/", settings=settings)
    maze, found = link.decode(text)
    assert maze == mazepy.loads(text) == tower()
    assert (found["view"], found["step"], found["heat"]) == ("code", "4", "1")
    assert (link.unpack_text(found["code"]), link.unpack_text(found["task"])) == (code, "")


def test_a_setting_may_be_a_fraction():
    for weight, spelling in (1.5, "1.5"), (2.0, "2"):
        assert link.decode(mazepy.link(tower(), settings={"weight": weight}))[1] == {
            "weight": spelling
        }


def test_numpy_scalars_are_settings_like_pythons_own():
    theirs = {"heat": np.True_, "weight": np.float32(1.5), "step": np.uint8(4), "a": np.str_("b")}
    plain = {"heat": True, "weight": 1.5, "step": 4, "a": "b"}
    assert mazepy.link(tower(), settings=theirs) == mazepy.link(tower(), settings=plain)


def test_packed_text_of_format_1_unpacks():
    assert link.unpack_text("KyjKzCvRUD-8Ul2TCwA") == "print('é')\n"


@pytest.mark.parametrize(
    "settings",
    [{"View": "a"}, {"a": "b/c"}, {"a": ""}, {"a": None}, {"crc": 1}, {"code": 1}, {1: 1}, "a=b"],
)
def test_settings_that_a_link_cannot_hold_are_refused(settings):
    with pytest.raises(MazeError, match="setting"):
        mazepy.link(tower(), settings=settings)


def test_damaged_or_endless_text_is_not_unpacked():
    assert link.unpack_text(link.pack_text("x" * link.LONGEST_TEXT))
    assert link.unpack_text(link.pack_text("x" * 10**7)) is None
    assert link.unpack_text(link.pack_text("some words")[:-3]) is None
    assert link.unpack_text("a.b") is None
