"""Moving AI's published costs, for diagonal steps that never cut a corner."""

import pytest

from mazepy import Maze
from mazepy.search import solve, solve_many
from tests.helpers import CORPUS

FOLDER = CORPUS / "movingai"
SMALL, LARGE = "random-32-32-10-random-1.scen", "lak304d.map.scen"

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the corpus of maze files")


def scenarios(name):
    lines = [line.split() for line in (FOLDER / name).read_text().splitlines()[1:]]
    rows = (FOLDER / lines[0][1].rpartition("/")[2]).read_text().splitlines()[4:]
    cells = bytes(char in ".G" for char in "".join(rows))
    for *_, x, y, goal_x, goal_y, cost in lines:
        ends = (int(y), int(x)), (int(goal_y), int(goal_x))
        yield Maze(len(rows), len(rows[0]), cells, *ends, diagonal=True), float(cost)


@pytest.mark.parametrize(
    ("name", "lines", "algorithm"),
    [
        (SMALL, 461, None),
        (SMALL, 461, "dijkstra"),
        (SMALL, 461, "jump-point"),
        pytest.param(LARGE, 773, None, marks=pytest.mark.slow),
        pytest.param(LARGE, 773, "jump-point", marks=pytest.mark.native),
        pytest.param(LARGE, 773, "dijkstra", marks=pytest.mark.slow),
    ],
)
@pytest.mark.heavy
def test_every_line(name, lines, algorithm):
    errors = [abs(solve(maze, algorithm).cost - cost) for maze, cost in scenarios(name)]
    assert len(errors) == lines
    assert max(errors) < 0.001


@pytest.mark.native
def test_every_line_at_once():
    mazes, costs = zip(*scenarios(LARGE), strict=True)
    routes = solve_many(mazes[0], [(maze.start, maze.goal) for maze in mazes])
    assert [route.cost for route in routes] == pytest.approx(costs, abs=0.001)
