"""One small file of each kind that is hard to read, against the answers in expected.tsv."""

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


def outcome(data, **options):
    try:
        reading = read(data, **options)
    except MazeError:
        return ["-", "-", "refuse"], True
    facts = reading.maze.rows, reading.maze.cols, solve(reading.maze).steps
    return list(map(str, facts)), bool(reading.warnings)


@pytest.mark.parametrize("row", list(cases()))
def test_a_file_is_right_with_its_options_and_never_silently_wrong_without(row):
    data = next(INPUTS.glob(f"*/{row['file']}*")).read_bytes()
    expected = [row["rows"], row["cols"], row["steps"]]
    assert outcome(data, **keywords(row["options"]))[0] == expected
    found, is_flagged = outcome(data)
    assert found == expected or is_flagged
