"""The preview's corrections, and the page's PNG decoder against Pillow's."""

import io
import struct
import zlib

import numpy as np
import pytest

from app.importing import Incoming, look_at_file
from mazepy import MazeError, generate, link
from mazepy.formats import render
from mazepy.formats.readers.arrays import decode_png
from mazepy.guessing.request import ReadRequest
from tests.formats.drawings import blocks, saved
from tests.formats.samples import rooms_maze
from tests.helpers import drawn


def draft_of(data):
    return Incoming("a file", data, look_at_file(data, ReadRequest()))


def corrected(draft):
    draft.take(look_at_file(draft.data, draft.corrections), draft.corrections)
    return draft.seen.reading and draft.seen.reading.maze


def test_each_correction_changes_one_thing():
    draft = draft_of("X,X,X,X\n*,O,~,X\nX,O,G,X\n")
    draft.assign("~", 5)
    draft.assign("*", "start")
    assert corrected(draft) == drawn("#### S.5# #.G#")
    assert not draft.seen.reading.warnings
    draft.place("goal", (2, 1))
    assert corrected(draft) == drawn("#### S.5# #G.#")
    draft.swap()
    assert corrected(draft) == drawn(".... S##. .#G.")


def test_a_correction_that_fails_keeps_the_controls():
    draft = draft_of("S#.\n..G")
    draft.place("start", (0, 1))
    assert corrected(draft) is None
    assert "is a wall" in draft.seen.problem
    assert draft.roles["#"] == "wall"
    draft.reset()
    assert corrected(draft) == drawn("S#. ..G")


def test_the_ends_swap_with_their_marks_and_swap_back():
    for text in "S#.\n..G", ".#.\n...":
        draft = draft_of(text)
        draft.swap_ends()
        assert corrected(draft) == drawn("G#. ..S")
        draft.assign(".", "floor")
        assert corrected(draft) == drawn("G#. ..S")
        draft.swap_ends()
        assert corrected(draft) == drawn("S#. ..G")


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle", "round"])
def test_a_maze_with_a_tiling_opens_from_each_file_that_we_write(tiling):
    maze = generate(4, None if tiling == "round" else 5, seed=1, tiling=tiling)
    for data in link(maze), *(render(maze, kind).data for kind in ("json", "svg", "png", "pdf")):
        assert draft_of(data).seen.rooms.maze == maze


def test_only_a_refusal_that_found_a_table_gets_a_preview():
    assert draft_of("1,2,3\n4,5,6\n7,8,9").seen.is_no_maze
    seen = draft_of("4 3\nS..\n.#.\n..G").seen
    assert (seen.reading.maze, seen.is_no_maze) == (drawn("S.. .#. ..G"), False)
    assert "4 by 3" in seen.problem
    assert seen.leftovers[0].lines == (1,)
    with pytest.raises(MazeError, match="no row of cells"):
        draft_of("Dear Sir,\nI write to complain.")


@pytest.mark.native
@pytest.mark.parametrize("options", [{"size": 9}, {"size": 14, "thin": 2}], ids=str)
def test_a_crop_and_a_size_pick_one_of_two_mazes(options):
    from PIL import Image

    maze, other = rooms_maze(1, 4, 4), blocks(rooms_maze(2, 5, 5), 13)
    image, page = blocks(maze, **options), Image.new("RGB", (260, 160), "white")
    page.paste(other, (100, 7))
    page.paste(image, (3, 20))
    draft = draft_of(saved(page))
    draft.cut(crop=(10, 120, 0, 95))
    assert corrected(draft) == maze
    draft.cut(crop=draft.seen.box, size=(9, 9))
    assert corrected(draft) == maze
    draft.cut(size=(3, 4))
    assert len(corrected(draft).cells) == 12


def png(rng, kind, depth, is_interlaced, filters):
    """Return a 13 by 9 PNG of random bytes under random filters, which Pillow cannot write."""
    bits = depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind]
    sizes = (
        [(2, 2), (2, 2), (1, 4), (3, 3), (2, 7), (5, 6), (4, 13)] if is_interlaced else [(9, 13)]
    )
    raw = b"".join(
        bytes([rng.integers(filters)]) + rng.bytes(-(-cols * bits // 8))
        for rows, cols in sizes
        for _ in range(rows)
    )
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", 13, 9, depth, kind, 0, 0, is_interlaced))]
    chunks += [(b"PLTE", rng.bytes(3 << depth)), (b"tRNS", b"\0\x80")] if kind == 3 else []
    chunks += [(b"IDAT", zlib.compress(raw)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
        for name, body in chunks
    )


@pytest.mark.native
@pytest.mark.parametrize(
    ("kind", "depth"), [(0, 1), (0, 4), (0, 8), (2, 8), (2, 16), (3, 2), (3, 8), (4, 8), (6, 8)]
)
def test_a_png_is_decoded_as_pillow_does_and_damage_is_refused(kind, depth):
    from PIL import Image

    rng = np.random.default_rng(depth)
    for is_interlaced, filters in (0, 3), (0, 5), (1, 5):
        data = png(rng, kind, depth, is_interlaced, filters)
        assert decode_png(data) == (Image.open(io.BytesIO(data)).convert("RGBA").tobytes(), 13, 9)
        with pytest.raises(MazeError, match="damaged"):
            decode_png(data[:-40])
