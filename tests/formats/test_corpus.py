"""Public maze files, against the answers in their expected.tsv."""

import csv

import pytest

from mazepy import read
from mazepy.search import solve
from tests.helpers import CORPUS


def rows():
    if not CORPUS.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason="the corpus is absent"))]
    with (CORPUS / "expected.tsv").open(encoding="utf-8") as file:
        return [
            pytest.param(
                row, id=row["file"], marks=[pytest.mark.native] * ("image" in row["format"])
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


@pytest.mark.parametrize("row", rows())
def test_a_public_file_gives_its_size_ends_and_steps(row):
    start, goal = (tuple(map(int, row[end].split(","))) for end in ("start", "goal"))
    options = {"start": start, "goal": goal} if ".scen" in row["how_ends_were_chosen"] else {}
    data = (CORPUS / row["file"]).read_bytes()
    if "AMBIGUOUS" in row["notes"]:
        assert "--invert" in read(data).warnings[0]
        options["invert"] = True
    reading = read(data, **options)
    maze = reading.maze
    assert (maze.rows, maze.cols) == (int(row["rows"]), int(row["cols"]))
    assert len(maze.cells) - maze.cells.count(0) == int(row["open_cells"])
    assert (maze.start, maze.goal) == (start, goal)
    assert str(solve(maze).steps).lower() == row["steps"]
    assert reading.notes
    assert not reading.warnings
