import random
import zlib
from itertools import product

import pytest

from mazepy import MazeError, generate
from mazepy.generators.masks import lettering, mask_of, of_pixels
from mazepy.rooms import rooms_of
from tests.generators.test_generators import PERFECT, floor_of, loops, reached
from tests.helpers import drawn

RING = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]


def rooms_in(maze):
    return {(row // 2, col // 2) for row, col in floor_of(maze) if row % 2 == col % 2 == 0}


def inside(mask):
    return {(row, col) for row, line in enumerate(mask) for col, room in enumerate(line) if room}


@pytest.mark.parametrize("name", PERFECT)
def test_any_mask_becomes_one_perfect_maze(name):
    rng = random.Random(name)
    for seed in range(25):
        rows, cols, share = rng.randint(1, 9), rng.randint(2, 9), rng.random()
        mask = [[rng.random() < share for _ in range(cols)] for _ in range(rows)]
        mask[0][rng.randrange(cols - 1)] = mask[-1][-1] = True
        size = 2 * rows - rng.randrange(2), 2 * cols - rng.randrange(2)
        maze = generate(*size, name, seed=seed, mask=mask)
        assert (maze.rows, maze.cols) == size
        assert inside(mask) <= rooms_in(maze)
        assert reached(maze) == floor_of(maze)
        assert loops(maze) == 0
        assert maze.start != maze.goal
        assert maze.is_open(maze.goal)
        assert rooms_of(maze) == (rows, cols, 0, 0)


@pytest.mark.parametrize("name", [*PERFECT, "braid"])
def test_a_shape_in_one_piece_is_filled_exactly(name):
    maze = generate(29, 29, name, seed=1, mask="heart", braid=0.5)
    assert rooms_in(maze) == inside(mask_of("heart", 15, 15))
    assert loops(maze) > 0


def test_pieces_are_joined_by_the_shortest_corridors():
    mask = [[1, 0, 0, 0, 0, 0, 0], [1, 1, 0, 0, 1, 0, 1], [1, 0, 0, 0, 0, 0, 1]]
    assert rooms_in(generate(5, 13, mask=mask)) - inside(mask) == {(1, 2), (1, 3), (1, 5)}


def test_letters_are_joined_at_their_feet_and_a_dot_only_to_its_own_letter():
    text = ["###.###.###", "###.....###", "###.###.###", "###.###.###", "###.###.###"]
    maze = generate(9, 21, mask=lettering([bytes(c == "#" for c in row) for row in text]))
    added = rooms_in(maze) - inside([[c == "#" for c in row] for row in text])
    assert added == {(1, 5), (4, 3), (4, 7)}


@pytest.mark.native
@pytest.mark.parametrize("name", ["Lily", "William", "mini", "Ann\nMarie"])
def test_a_name_is_in_one_piece_but_its_letters_stand_apart(name):
    lines = name.splitlines()
    mask = mask_of(f"text:{name}", 24 * len(lines), 130)
    inked = [row for row, line in enumerate(mask) if any(line)]
    middle = mask[inked[-1] - 12]  # above the last line's feet, and below its dots
    assert len(bytes(middle).replace(b"\0", b" ").split()) >= len(lines[-1])
    if len(lines) == 1:
        assert rooms_in(generate(47, 259, mask=f"text:{name}")) == inside(mask)


def test_a_circle_is_round_and_centred():
    rooms = inside(mask_of("circle", 40, 60))
    assert rooms == {(39 - row, 59 - col) for row, col in rooms}
    assert len(rooms) == pytest.approx(3.1416 * 20**2, rel=0.01)


def test_a_drawing_is_cropped_and_scaled_with_its_proportions():
    expected = set(product(range(6), range(2, 8))) - set(product((2, 3), (4, 5)))
    assert inside(mask_of(RING, 6, 10)) == expected


def test_in_a_maze_the_shape_is_the_walls_and_what_they_enclose():
    outline = drawn(".#..#.. #.#.#.# #.#.### .#.....")
    walls = {cell for cell in product(range(4), range(7)) if not outline.is_open(cell)}
    assert inside(mask_of(outline, 4, 7)) == walls | {(1, 1), (2, 1)}


def test_a_seed_means_the_same_shaped_maze_everywhere():
    cases = product(PERFECT, ("circle", "heart", RING, [[1, 0, 0, 1]]))
    cells = b"".join(generate(19, 24, name, seed=5, mask=mask).cells for name, mask in cases)
    assert zlib.crc32(cells) == 0xF9CA5ED4


@pytest.mark.parametrize(
    ("ground", "ink"),
    [
        ("ffffffff", "000000ff"),
        ("000000ff", "ffffffff"),
        ("ffffffff", "ffe000ff"),
        ("00000000", "000000ff"),
    ],
    ids=["black on white", "white on black", "yellow on white", "cut-out"],
)
def test_a_pictures_shape_is_what_stands_out(ground, ink):
    shape = set(product((1, 2), (2, 3, 4)))
    rgba = "".join(ink if cell in shape else ground for cell in product(range(5), range(6)))
    assert inside(of_pixels(bytes.fromhex(rgba), 6)) == shape


@pytest.mark.native
def test_text_and_picture_files(tmp_path):
    from PIL import Image

    tee = inside(mask_of("text:T", 20, 20))
    top, bottom = ({col for row, col in tee if row == each} for each in (1, 18))
    assert len(top) > 3 * len(bottom) > 0
    image = Image.new("L", (50, 50), 255)
    image.paste(0, (10, 20, 40, 30))
    image.save(tmp_path / "bar.png")
    assert inside(mask_of(tmp_path / "bar.png", 6, 6)) == set(product((2, 3), range(6)))
    deep = Image.new("I;16", (50, 50), 65535)
    deep.paste(Image.new("I;16", (30, 10), 20000), (10, 20))
    deep.save(tmp_path / "deep.png")
    assert mask_of(tmp_path / "deep.png", 6, 6) == mask_of(tmp_path / "bar.png", 6, 6)
    (tmp_path / "note.png").write_text("hello")
    refusals = {
        "text:迷路": "font has no '迷'",
        "text: ": "type some text",
        "text:" + "a" * 61: "60 characters",
        "star": "neither a file nor one of the shapes",
        tmp_path / "note.png": "not a picture",
        tmp_path: "not a picture",
    }
    for mask, message in refusals.items():
        with pytest.raises(MazeError, match=message):
            generate(21, 21, mask=mask)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mask": "heart", "algorithm": "caves"}, "cannot fill a shape"),
        ({"mask": [[0, 0]]}, "blank"),
        ({"mask": [[1, 1], [1]]}, "equal rows"),
        ({"mask": ["# ", "##"]}, "equal rows"),
        ({"mask": 3}, "equal rows"),
        ({"mask": "circle", "rows": 1}, "fewer than two"),
    ],
)
def test_bad_masks_are_refused(options, message):
    with pytest.raises(MazeError, match=message):
        generate(**{"rows": 9, "cols": 9} | options)
