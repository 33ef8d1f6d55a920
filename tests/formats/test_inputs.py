"""One small file of each kind that is hard to read, against the answers in expected.tsv.

A row has `options` only where a person could not be sure either. `says` is then a part of the
warning that comes without them. For a file that holds no maze, it is a part of the refusal.
"""

import csv
from pathlib import Path

import pytest

from mazepy import MazeError, read, solve
from tests.formats.samples import keywords

INPUTS = Path(__file__).parent / "inputs"


def cases():
    with (INPUTS / "expected.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            needs_library = row["file"].endswith((".png", ".jpg", ".svg", ".xlsx"))
            yield pytest.param(row, id=row["file"], marks=[pytest.mark.native] * needs_library)


def facts(maze):
    start, goal = ("{},{}".format(*end) for end in (maze.start, maze.goal))
    return [str(maze.rows), str(maze.cols), start, goal, str(solve(maze).steps)]


@pytest.mark.parametrize("row", list(cases()))
@pytest.mark.heavy
def test_a_file_is_right_with_no_warning_unless_it_needs_options(row):
    data = next(INPUTS.glob(f"*/{row['file']}*")).read_bytes()
    if row["steps"] == "refuse":
        with pytest.raises(MazeError, match=row["says"]) as refusal:
            read(data)
        assert "use --" not in str(refusal.value)  # since no option can help
        return
    reading = read(data, **keywords(row["options"]))
    assert facts(reading.maze) == [row[name] for name in ("rows", "cols", "start", "goal", "steps")]
    assert reading.warnings == ()
    if row["options"]:
        assert row["says"]
        assert row["says"] in read(data).warnings[0]
