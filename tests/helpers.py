"""Small things that many tests need."""

import os
from pathlib import Path

from mazepy import Maze

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "site" / "app" / "examples"
# A folder of public maze files with an expected.tsv. Tests that want it skip without it.
CORPUS = Path(os.environ.get("MAZEPY_CORPUS", ROOT.parent / "shared" / "mazes"))


def drawn(picture, diagonal=False):
    """Build a maze from rows such as "S.# .5G", without the readers. Ends default to corners."""
    rows = picture.split()
    flat, cols = "".join(rows), len(rows[0])
    cells = bytes(0 if char == "#" else int(char) if char.isdigit() else 1 for char in flat)
    start = divmod(flat.index("S") if "S" in flat else 0, cols)
    goal = divmod(flat.index("G") if "G" in flat else len(flat) - 1, cols)
    return Maze(len(rows), cols, cells, start, goal, diagonal)


def tower():
    return drawn((EXAMPLES / "tower-50x9.txt").read_text())


def random_maze(rng, rows, cols, walls=0.3, terrain=False, diagonal=False):
    """A maze with its ends anywhere, on a wall too."""
    cells = bytes(
        0 if rng.random() < walls else rng.randint(1, 9) if terrain else 1
        for _ in range(rows * cols)
    )
    start, goal = (divmod(rng.randrange(rows * cols), cols) for _ in range(2))
    return Maze(rows, cols, cells, start, goal, diagonal)


def unavailable(reason):
    """Skip a test for want of a program. Under CI that is a failure instead."""
    import pytest

    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


RELEASES = {"1.0": "7f65ab5", "1.1": "6803455"}  # each version's commit


def release(version, folder):
    """Unpack a release from git's history into a folder, and return that."""
    import subprocess
    from io import BytesIO
    from zipfile import ZipFile

    done = subprocess.run(
        ["git", "archive", "--format=zip", RELEASES[version]], cwd=ROOT, capture_output=True
    )
    if done.returncode:
        unavailable(f"release {version} is not in this clone's history")
    with ZipFile(BytesIO(done.stdout)) as archive:
        archive.extractall(folder)
    return folder
