"""Damaged input gives a maze or a MazeError, and nothing else."""

import random

import numpy as np
import pytest

from mazepy import Maze, MazeError
from mazepy.formats import link, read, read_pixels, render
from mazepy.meeting import meet
from mazepy.search import solve
from tests.formats.drawings import STYLES
from tests.formats.samples import rooms_maze
from tests.formats.test_text import MARKED_STYLES, UNMARKED_STYLES
from tests.helpers import random_maze

PIECES = [
    *"#.SG01239-+|_ ,;\t\n\r[]{}()\"'\\:=xoXP%█☺→┼\0\1\2\x1b\x85\u2028\ufeff\ud800²٣",
    *["\n\n", "-1", "1e999", "nan", "null", "true", "9" * 30, "9" * 5000, "[]", "{}", "...", "//"],
    *['"start":', '"wall":', '"costs":', '"width":', "map\n", "3 3\n", "```", "+--+\n"],
]


def damaged(rng, data, pieces):
    """Cut, repeat, overwrite or add to a few places in text or bytes."""
    for _ in range(rng.choice([1, 1, 2, 4, 10])):
        at = rng.randint(0, rng.choice([len(data), min(len(data), 40)]))
        end = at + rng.choice([0, 1, 1, 3, 20, len(data)])
        piece = rng.choice([data[:0], data[at:end] * 2, *rng.choices(pieces, k=3)])
        data = data[:at] + piece + data[end:]
    return data


def small_maze(rng):
    size = rng.randint(1, 7), rng.randint(1, 7)
    return random_maze(rng, *size, rng.random(), rng.random() < 0.3, rng.random() < 0.3)


def text_case(rng):
    maze = rooms_maze(rng.random(), rng.randint(1, 4), rng.randint(1, 4))
    if rng.random() < 0.1:
        return "".join(rng.choices([*rng.sample(PIECES, 4), "\n"], k=rng.randint(1, 30)))
    if rng.random() < 0.3:
        item = rng.choice([lambda maze: maze, solve, meet])(small_maze(rng))
        text = render(item, rng.choice(["text", "csv", "json", "map"])).data.decode()
    else:
        text = rng.choice([*MARKED_STYLES.values(), *UNMARKED_STYLES.values()])(maze)
    text = damaged(rng, text, PIECES)
    return text if rng.random() < 0.7 else text.encode(rng.choice(["utf-8", "utf-16"]), "replace")


def link_case(rng):
    """Most damage is sealed again, since the checksum would otherwise catch it all."""
    body = damaged(rng, link.encode_maze(small_maze(rng)), [*PIECES, *"btzdmx/A_-", "4096"])
    text = link.seal(body.encode(errors="replace").decode(), {"view": "meet"})
    text = damaged(rng, text, [*PIECES, "%2F", "%3D"]) if rng.random() < 0.2 else text
    return rng.choice(["#", "", "https://example.org/#"]) + text


def pixels_case(rng):
    noise = np.frombuffer(rng.randbytes(4 * 144), np.uint8).reshape(12, 12, 4)
    colours = noise[0, : rng.randint(1, 4)] | np.uint8([0, 0, 0, rng.choice([0, 255])])
    pixels = colours[noise[: rng.randint(1, 12), : rng.randint(1, 12), 0] % len(colours)]
    for axis in 0, 1:
        sizes = [rng.choice([1, 1, 2, 3, 9]) for _ in range(rng.choice([1, 2, 12]))]
        pixels = np.repeat(pixels, np.resize(sizes, pixels.shape[axis]), axis)
    return pixels.tobytes(), pixels.shape[1], pixels.shape[0]


def picture_case(rng):
    maze = rooms_maze(rng.random(), rng.randint(1, 4), rng.randint(1, 4))
    data = rng.choice([*STYLES.values(), lambda maze: render(maze, "png").data])(maze)
    return damaged(rng, data, [rng.randbytes(size) for size in (1, 1, 2, 4)] + [b"\xff", b"\0"])


TARGETS = {
    "text": (text_case, lambda data, invert: read(data, invert=invert)),
    "link": (link_case, lambda text, invert: link.decode(text)),
    "pixels": (pixels_case, lambda picture, invert: read_pixels(*picture, invert=invert)),
    "picture": (picture_case, lambda data, invert: read(data, invert=invert)),
}


def fuzz(target, seeds):
    """Return how many inputs gave a maze, and how many were refused."""
    make, attempt = TARGETS[target]
    mazes = 0
    for seed in seeds:
        try:
            result = attempt(make(random.Random(seed)), seed % 5 == 0)
        except MazeError as error:
            message = str(error)
        except Exception as error:
            raise AssertionError(f"{target} input {seed} crashed") from error
        else:
            assert isinstance(result.maze, Maze)
            mazes += 1
            continue
        assert 0 < len(message.encode()) < 400, (seed, message)
    return mazes, len(seeds) - mazes


CASES = [
    ("text", 2000),
    ("link", 2000),
    ("pixels", 200),
    pytest.param("picture", 150, marks=pytest.mark.native),
]


@pytest.mark.parametrize(("target", "count"), CASES)
def test_damaged_input_gives_a_maze_or_a_refusal(target, count):
    assert all(fuzz(target, range(count)))


@pytest.mark.slow
@pytest.mark.parametrize(("target", "count"), CASES)
def test_a_hundred_times_as_much(target, count):
    assert all(fuzz(target, range(count, 101 * count)))
