import dataclasses
import pickle

import numpy as np
import pytest

from mazepy import Maze, MazeError, MazeWarning
from mazepy.maze import bordered
from tests.helpers import drawn


def test_a_maze_is_a_value():
    maze = drawn("S.# ..G")
    assert maze == drawn("S.# ..G") == pickle.loads(pickle.dumps(maze))
    assert len({maze, drawn("S.# ..G"), drawn("S.. ..G")}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        maze.start = (1, 1)


def test_a_subclass_may_set_its_own_attributes_but_no_field():
    class Named(Maze):
        pass

    maze = Named(1, 1, b"\1", (0, 0), (0, 0))
    maze.name = "tiny"
    assert maze.name == "tiny"
    with pytest.raises(dataclasses.FrozenInstanceError):
        maze.rows = 2


def test_a_maze_keeps_nothing_that_its_maker_can_change():
    cells, start = bytearray(b"\1\1"), [0, 0]
    maze = Maze(np.int64(1), 2, cells, start, np.array([0, 1]))
    cells[0], start[1] = 0, 1
    assert repr(maze) == "Maze(rows=1, cols=2, start=(0, 0), goal=(0, 1), diagonal=False)"
    assert maze.cells == b"\1\1"


@pytest.mark.parametrize("kind", [list, np.array])
@pytest.mark.parametrize(("wall", "floor"), [(1, 0), (-1, 0), (0, 1)])
def test_arrays_go_in_and_come_out(kind, wall, floor):
    rows = [[floor, floor, wall], [wall, floor, floor]]
    maze = Maze.from_array(kind(rows), wall=wall)
    assert maze == drawn("S.# #.G")
    assert maze.to_array(wall).tolist() == rows


def test_numpy_scalars_and_array_likes_will_do():
    walls, expected = np.array([[0, 7], [0, 0]]), drawn("S# .G")
    assert Maze.from_array([list(row) for row in walls], wall=walls.max()) == expected
    assert Maze.from_array(expected) == expected  # anything with __array__, as a DataFrame has
    large = Maze(301, 301, bytes(301 * 301 - 1) + b"\5", (0, 0), (300, 300))
    assert large.cost((np.int16(300), np.int16(300))) == 5


def test_an_array_whose_wall_was_misnamed_warns():
    with pytest.warns(MazeWarning, match="none is 1"):
        Maze.from_array([[0, -1], [0, 0]])


def test_numpy_sees_walls_as_ones():
    assert np.asarray(drawn("S# .G"), dtype=bool).tolist() == [[False, True], [False, False]]


def test_an_array_may_come_with_costs_and_ends():
    maze = Maze.from_array([[0, 1, 0]], costs=[[4, 0, 9.0]], start=(0, 2), goal=(0, 0))
    assert (maze.cells, maze.start, maze.goal) == (b"\4\0\11", (0, 2), (0, 0))


def test_a_default_end_may_be_a_wall_but_a_named_one_may_not():
    assert not Maze.from_array([[1, 0]]).is_open((0, 0))
    with pytest.raises(MazeError, match=r"start \(0, 0\) is a wall"):
        Maze.from_array([[1, 0]], start=(0, 0))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"array": []}, "at least one row"),
        ({"array": [[]]}, "at least one row"),
        ({"array": [0, 1]}, "two dimensions"),
        ({"array": None}, "two dimensions"),
        ({"array": "S.\n.G"}, "not text"),
        ({"array": np.zeros((2, 2, 3))}, "two dimensions"),
        ({"array": [[0, 0], [0]]}, "row 1 has 1 cell,"),
        ({"array": [["#", "."]]}, "wall='#'"),
        ({"array": np.broadcast_to(0, (4097, 4097))}, "the limit is 4096x4096"),
        ({"array": [[0]], "goal": (0, -1)}, r"goal \(0, -1\) is outside"),
        ({"array": [[0]], "goal": "here"}, r"must be \(row, column\)"),
        ({"array": [[0]], "costs": [[10]]}, "from 1 to 9"),
        ({"array": [[0]], "costs": [[1, 1]]}, "shape"),
    ],
)
def test_a_bad_array_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(MazeError, match=cause):
        Maze.from_array(**arguments)


@pytest.mark.parametrize("cells", [b"\1", b"\1\12", "ab"])
def test_bad_cells_are_refused(cells):
    with pytest.raises(MazeError, match="cell"):
        Maze(1, 2, cells, (0, 0), (0, 1))


def test_everything_outside_is_wall():
    maze = drawn("S3 #G")
    assert [maze.cost(cell) for cell in [(0, 1), (1, 0), (-1, 0), (0, 2)]] == [3, 0, 0, 0]
    assert list(bordered(maze)) == [0, 0, 0, 0, 0, 1, 3, 0, 0, 0, 1, 0, 0, 0, 0, 0]


def test_nan_can_be_the_wall():
    for array in ([[0.0, float("nan")], [1.0, 0.0]], np.array([[0, np.nan], [1, 0]], np.float32)):
        assert Maze.from_array(array, wall=np.nan).cells == b"\1\0\1\1"


def test_neighbors_come_in_the_solvers_order_and_cut_no_corner():
    maze = Maze.from_array([[0, 1, 0], [0, 0, 0], [0, 0, 0]], diagonal=True)
    assert maze.neighbors((1, 1)) == [(1, 0), (1, 2), (2, 1), (2, 0), (2, 2)]
    assert (maze.neighbors((0, 1)), maze.neighbors((-1, 0))) == ([], [])
