"""One small file of each kind that is hard to read, against the answers in each expected.tsv.

A row has `options` only where a person could not be sure either. Its `kind` may end with the ends.
"""

import csv
import re
from pathlib import Path

import pytest

from mazepy import MazeError, read, solve
from tests.formats.samples import keywords

INPUTS = Path(__file__).parent / "inputs"


def cases():
    for table in sorted(INPUTS.glob("**/expected.tsv")):
        with table.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                needs_library = row["file"].endswith((".png", ".jpg", ".svg", ".xlsx"))
                yield pytest.param(row, id=row["file"], marks=[pytest.mark.native] * needs_library)


def facts(maze, has_ends):
    ends = "from {},{} to {},{}".format(*maze.start, *maze.goal)
    return [*map(str, (maze.rows, maze.cols, solve(maze).steps)), *[ends] * has_ends]


@pytest.mark.parametrize("row", list(cases()))
@pytest.mark.heavy
def test_a_file_is_right_with_no_warning_unless_it_needs_options(row):
    data = next(INPUTS.glob(f"*/{row['file']}*")).read_bytes()
    if row["steps"] == "refuse":
        with pytest.raises(MazeError, match=r"^(?!.* use --)"):  # since no option can help
            read(data)
        return
    ends = re.findall(r"from \d+,\d+ to \d+,\d+$", row["kind"])
    reading = read(data, **keywords(row["options"]))
    assert facts(reading.maze, len(ends)) == [row["rows"], row["cols"], row["steps"], *ends]
    assert reading.warnings == ()
    try:
        unaided = read(data)
    except MazeError:
        return
    assert unaided.maze == reading.maze or unaided.warnings
