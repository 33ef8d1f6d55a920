"""Damaged input gives a maze or a MazeError, and nothing else."""

import io
import random
import re
from zipfile import ZipFile

import numpy as np
import pytest

from mazepy import Maze, MazeError
from mazepy.formats import link, render
from mazepy.guessing import read
from mazepy.guessing.request import FORMATS
from mazepy.meeting import meet
from mazepy.search import solve
from tests.formats.drawings import STYLES
from tests.formats.samples import read_pixels, rooms_maze
from tests.formats.styles import ANY_MAZE, OF_ROOMS, SVGS, WORKBOOKS, bordered_workbook, npy
from tests.formats.test_text import MARKED_STYLES, UNMARKED_STYLES
from tests.helpers import random_maze

PIECES = [
    *"#.SG01239-+|_ ,;\t\n\r[]{}()\"'\\:=xoXP%█☺→┼\0\1\2\x1b\x85\u2028\ufeff\ud800²٣",
    *["\n\n", "-1", "1e999", "nan", "null", "true", "9" * 30, "9" * 5000, "[]", "{}", "...", "//"],
    *['"start":', '"wall":', '"costs":', '"width":', "map\n", "3 3\n", "```", "+--+\n"],
]

STYLES_BY_NAME = MARKED_STYLES | UNMARKED_STYLES | ANY_MAZE | OF_ROOMS
TEXT_STYLES = [style for name, style in STYLES_BY_NAME.items() if name != "NumPy file"]
SVG_PIECES = [*'<>/"-.eMhvz ', "1e999", "nan", "9" * 30, "<g>", "<use/>", "&a;", "50%", "url(#a)"]
BYTES = [b"\0", b"\xff", b"9", b"9999", b" ", b"O", b"U", b"(", b",", b"-"]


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
        text = rng.choice(TEXT_STYLES)(maze)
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


def svg_case(rng):
    maze = rooms_maze(rng.random(), rng.randint(2, 3), rng.randint(2, 3))
    ours = [render(maze, "svg", walls=walls).data.decode() for walls in ("blocks", "thin")]
    text = rng.choice([*ours, *(style(maze) for style in SVGS.values())])
    for _ in range(rng.choice([1, 1, 3])):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(SVG_PIECES) + text[at + rng.choice([0, 1, 2]) :]
    return text


def binary_case(rng):
    maze = rooms_maze(rng.random(), rng.randint(1, 4), rng.randint(1, 4))
    walls, size = maze.to_array(), f"{maze.cols} {maze.rows}"
    kind = rng.choice([int, float, bool, str, "S1", ">u2", object])
    greys = 255 - 255 * walls.astype(np.uint8)
    data = rng.choice(
        [
            npy(walls.astype(kind)),
            f"P1 {size} {' '.join(map(str, walls.flat))}".encode(),
            f"P2 {size} 255 {' '.join(map(str, greys.flat))}".encode(),
            f"P4 {size} ".encode() + np.packbits(walls, axis=1).tobytes(),
            f"P6 {size} 255 ".encode() + greys.repeat(3).tobytes(),
            bytes(rng.choices([0, 15, 5], k=256)),
        ]
    )
    return damaged(rng, data, BYTES)


def workbook_case(rng):
    """Most damage is done inside the archive, whose checksums would otherwise catch it all."""
    data = rng.choice([*WORKBOOKS.values(), bordered_workbook])(rooms_maze(rng.random(), 2, 2))
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            if "sheet1" in name or "styles" in name:
                field = rng.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=<v>)[^<]*', part)))
                part = part[: field.start()] + rng.choice(BYTES[2:]) + part[field.end() :]
            copy.writestr(name, part)
    return file.getvalue() if rng.random() < 0.8 else damaged(rng, data, BYTES)


def read_with_options(data, is_unusual):
    """Now and then, state a format and a legend, which take the guesser down other paths."""
    rng = random.Random(len(data))
    legend = {rng.choice(["wall", "floor", "start", "goal", 5]): rng.choice("#01 S.")}
    options = {"invert": rng.random() < 0.5, "format": rng.choice([*FORMATS]), "legend": legend}
    return read(data, **dict(rng.sample(sorted(options.items()), 2 if is_unusual else 0)))


TARGETS = {
    "svg": (svg_case, read_with_options),
    "binary": (binary_case, read_with_options),
    "workbook": (workbook_case, read_with_options),
    "text": (text_case, read_with_options),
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
    pytest.param("text", 700, marks=pytest.mark.native),
    ("binary", 200),
    pytest.param("svg", 60, marks=pytest.mark.native),
    pytest.param("workbook", 30, marks=pytest.mark.native),
    pytest.param("link", 2000, marks=pytest.mark.native),
    ("pixels", 100),
    pytest.param("picture", 150, marks=pytest.mark.native),
]


@pytest.mark.parametrize(("target", "count"), CASES)
@pytest.mark.heavy
def test_damaged_input_gives_a_maze_or_a_refusal(target, count):
    assert all(fuzz(target, range(count)))


@pytest.mark.parametrize(("target", "count"), [("text", 60), ("link", 400)])
def test_a_few_more_that_also_run_under_pyodide(target, count):
    assert all(fuzz(target, range(10**6, 10**6 + count)))


@pytest.mark.slow
@pytest.mark.parametrize(("target", "count"), CASES)
def test_thirty_times_as_much(target, count):
    assert all(fuzz(target, range(count, 31 * count)))
