"""Mazes that are kept as a record for each cell, room or wall."""

import io
import json
import random
from contextlib import suppress

import pytest

from mazepy import MazeError, loads, read
from tests.formats.samples import rooms_maze, symbols, text, with_inner_ends
from tests.formats.styles import (
    ANY_MAZE,
    bits,
    bordered_workbook,
    flags,
    listed_cells,
    listed_rooms,
    micromouse_list,
    sides,
)
from tests.helpers import drawn

CLOSED = [rooms_maze(seed, 4, 5, openings=False) for seed in range(8)]


@pytest.mark.parametrize("names", [("right", "bottom"), ("top", "left"), ("top", "right")])
def test_two_sides_of_each_room_are_enough(names):
    for maze in CLOSED:
        rooms = [[{name: room[name] for name in names} for room in row] for row in flags(maze)]
        assert loads(json.dumps(rooms)) == loads(json.dumps([*zip(*rooms, strict=True)])) == maze


@pytest.mark.parametrize("order", [(0, 1, 2, 0), (0, 2, 1, 0)])
def test_two_bits_for_each_room_are_enough(order):
    for maze in CLOSED:
        assert read(str(bits(maze, order))).maze == maze
    large = rooms_maze(1, 12, 12, openings=False)
    assert loads(str(bits(large, order))) == large


def test_a_last_row_of_hexadecimal_rooms_is_no_caption():
    reading = read("A93D3\nAAC3A\nC2D46\n")
    assert (reading.maze.rows, reading.maze.cols, reading.warnings) == (7, 11, ())


def keyed(maze, room):
    return {(y, x): room(y, x, walls) for y, x, walls in listed_rooms(maze)}


def joined(y, x, walls):
    beside = (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)
    return [cell for cell, wall in zip(beside, walls, strict=True) if not wall]


def as_json(rooms):
    return json.dumps({f"{y},{x}": room for (y, x), room in rooms.items()})


def in_java(maze):
    rows = (", ".join(f"new Room{tuple(room)}" for room in row) for row in sides(maze))
    return "class A { Room[][] rooms = new Room[][] {{" + "},\n{".join(rows) + "}}; }"


HOLDERS = {
    "Python flags": lambda m: f"def rooms():\n    return {sides(m)}\n",
    "Python dicts": lambda m: f"MOVES = [(0, 1), (1, 0)]\nrooms = {flags(m)}\n",
    "JavaScript": lambda m: "const rooms = " + json.dumps(flags(m)).replace('"', "") + ";",
    "C": lambda m: f"int r[4][5][4] = {json.dumps(sides(m))};".replace("[[", "{[").replace(
        "]]", "]}"
    ),
    "Java": in_java,
    "a dict by place": lambda m: (
        "m = " + str(keyed(m, lambda y, x, w: dict(zip("NESW", w, strict=True))))
    ),
    "a dict of neighbours": lambda m: f"graph = {keyed(m, joined)}",
    "JSON by place": lambda m: as_json(keyed(m, lambda y, x, walls: walls[::2] + walls[1::2])),
    "JSON of neighbours": lambda m: as_json(keyed(m, lambda *room: {"links": joined(*room)})),
    "lines of flags": lambda m: (
        "4 5\n" + "".join("{:d} {:d} {:d} {:d}\n".format(*w) for *_, w in listed_rooms(m))
    ),
    "lines of digits": lambda m: (
        "5 4\n"
        + "".join("{:d}{:d}{:d}{:d}\n".format(*w[::2], *w[1::2]) for *_, w in listed_rooms(m))
    ),
}


@pytest.mark.parametrize("name", HOLDERS)
def test_rooms_read_whatever_holds_them(name):
    for maze in CLOSED:
        reading = read(HOLDERS[name](maze))
        assert (reading.maze, reading.warnings) == (maze, ())


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("left_out", ["path", "wall"])
def test_records_may_leave_out_the_floor_or_the_walls(left_out, base):
    maze = drawn("S.#.. .##.# ....# #.#.G")
    cells = [
        {"x": x + base, "y": y + base, "type": str(kind)}
        for (y, x), kind in listed_cells(maze)
        if kind != left_out
    ]
    document = {"width": 5, "height": 4, "cells": cells}
    assert loads(json.dumps(document)) == loads(f"level = {document}") == maze
    document["cells"] = [cell for cell in cells if cell["type"] in ("wall", "path")]
    document |= {"start": [1 + base, base], "goal": [4 + base, 3 + base]}
    if left_out == "path":
        assert loads(json.dumps(document)) == drawn(".S#.. .##.# ....# #.#.G")


def test_ends_that_are_given_apart_tell_that_places_count_from_one():
    walls = [{"x": x, "y": y} for x, y in [(2, 1), (2, 2), (3, 2)]]
    document = {"width": 4, "height": 3, "walls": walls, "start": [1, 1], "goal": [4, 3]}
    assert loads(json.dumps(document)) == drawn("S#.. .##. ...G")


def test_rooms_may_carry_the_ends():
    maze = with_inner_ends(CLOSED[0])
    rooms = flags(maze)
    rooms[-1][0]["isStart"], rooms[0][-1]["type"] = True, "Exit"
    assert loads(json.dumps(rooms)) == loads(json.dumps([*zip(*rooms, strict=True)])) == maze
    assert loads(bordered_workbook(maze)) == maze


def test_a_cell_keeps_its_weight():
    cells = [{"is_start": 1}, {"walkable": True, "weight": 5}, {"walkable": True, "weight": 1}]
    below = [{"walkable": False}, {"walkable": False, "weight": 5}, {"is_goal": 1}]
    assert loads(json.dumps([cells, below])) == drawn("S5. ##G")


@pytest.mark.parametrize(
    ("down", "across", "centre"),
    [(2, 2, [(3, 1)]), (3, 5, [(3, 5)]), (4, 5, [(3, 5), (5, 5)])],
)
def test_a_closed_num_file_of_any_size_runs_from_the_bottom_left_to_the_centre(
    down, across, centre
):
    maze = rooms_maze(1, down, across, openings=False)
    found = loads(micromouse_list(maze))
    assert (found.cells, found.start) == (maze.cells, (maze.rows - 2, 1))
    assert found.goal in centre


def test_a_micromouse_list_under_a_heading_still_counts_from_the_bottom():
    assert (
        loads("x,y,north,east,south,west\n" + micromouse_list(CLOSED[0]).replace(" ", ","))
        == CLOSED[0]
    )


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"size": 3, "walls": [[0, 1], [3, 1]]}, r"record for \(3, 1\) is outside"),
        ({"size": 9999, "walls": [[1, 1]]}, "4096"),
        ({"size": 9, "walls": [{"x": 1, "y": 1, "side": "N"}] * 3}, "a cell must be"),
        ([{"x": x, "y": y, "wall": y} for x, y in [(0, 0), (1, 0), (1, 1)]], r"for \(1, 0\)"),
        ({"size": 2, "cells": [{"x": x, "y": 0, "wall": x} for x in (0, 1)]}, "cut off"),
        (
            {
                "size": 3,
                "cells": [{"x": y, "y": y, "type": t} for y, t in enumerate(["wall", None])],
            },
            "not say",
        ),
        (
            {"size": 3, "cells": [{"x": y, "y": y, "type": t} for y, t in enumerate(["wall", ""])]},
            "not say",
        ),
        ([{"x": at, "y": at, "type": "wall"} for at in range(4)], "no size is given"),
        ([[{"right": 1, "bottom": 0}, {"right": 0, "bottom": 1}] * 4] * 4, "a cell must be"),
        ({"cells": [{"cell_type": "code", "source": ["maze = []"]}]}, "notebook"),
    ],
)
def test_records_that_make_no_maze_are_refused(document, words):
    with pytest.raises(MazeError, match=words):
        read(json.dumps(document))


def test_a_grid_comes_before_a_list_of_obstacles_and_a_program_is_no_heading():
    maze = CLOSED[0]
    document = {"size": 9, "level": symbols(maze, 1, 0), "obstacles": [[1, 1]]}
    assert loads(json.dumps(document)) == maze
    assert loads(f"row, col, steps\n\n{text(maze)}") == maze


@pytest.mark.native
def test_a_ruled_or_boxed_sheet_is_read_by_its_values():
    from openpyxl import Workbook
    from openpyxl.styles import Border, Side

    maze, box = CLOSED[0], Border(*[Side("thin")] * 4)
    for boxed in ("#", "#SG", "#SG "):
        book, file = Workbook(), io.BytesIO()
        for y, row in enumerate(symbols(maze, "#", " ", "S", "G"), 1):
            for x, symbol in enumerate(row, 1):
                cell = book.active.cell(y, x, symbol)
                cell.border = box if symbol in boxed else Border()
        book.save(file)
        assert loads(file.getvalue()) == maze


def test_a_matrix_of_four_kinds_of_tile_is_not_taken_for_rooms():
    rng = random.Random(1)
    for border in (0, 1, 3, None) * 25:
        rows = [rng.choices(range(4), (5, 3, 1, 1), k=7) for _ in range(6)]
        if border is not None:
            rows = [[border] * 9, *([border, *row, border] for row in rows), [border] * 9]
        assert read(str(rows), legend={"wall": 0}).maze.rows == len(rows)
        with suppress(MazeError):
            assert read(str(rows)).maze.rows == len(rows)


@pytest.mark.parametrize(
    "style", ["a line a cell", "JSON list of cells", "JSON, an object a cell", "JSON list of walls"]
)
def test_records_may_stand_in_a_code_fence(style):
    maze = with_inner_ends(CLOSED[0])
    assert loads(f"Here it is:\n```\n{ANY_MAZE[style](maze).rstrip()}\n```\n") == maze
