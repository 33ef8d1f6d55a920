"""What each release stored opens whole. The release is taken from git's history, and run."""

import json
import os
import pickle
import subprocess
import sys
from dataclasses import asdict

import pytest

import mazepy
from tests.helpers import RELEASES, ROOT, release
from tests.release.writer import plain

pytestmark = [pytest.mark.native, pytest.mark.heavy]
SEED = 11


@pytest.fixture(scope="module", params=RELEASES)
def stored(request, tmp_path_factory):
    source, folder = (
        release(request.param, tmp_path_factory.mktemp("source")),
        tmp_path_factory.mktemp("out"),
    )
    command = [sys.executable, ROOT / "tests/release/writer.py", folder, str(SEED)]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(source)}, check=True)
    index = json.loads((folder / "index.json").read_text())
    assert index["package"].startswith(str(source))
    return folder, index


def as_json(value):
    return json.loads(json.dumps(value))


def test_all_that_it_stored_opens_as_it_did_then(stored):
    folder, index = stored
    assert len(index["files"]) > 500
    for name, expected in index["files"].items():
        assert as_json(plain(mazepy.read((folder / name).read_bytes()).maze)) == expected, name
    assert len(index["links"]) > 90
    for address, expected in index["links"].items():
        assert as_json(plain(mazepy.loads(address))) == expected

    for name, expected in index["sets"].items():
        assert as_json([plain(maze) for maze in mazepy.load_many(folder / name)]) == expected

    assert (len(index["sets"]), len(index["checkpoints"])) in {(0, 8), (6, 12)}
    for name, expected in index["checkpoints"].items():
        size = expected["rows"], expected["cols"]
        rule = mazepy.Rule(**expected.get("rule", {}))
        options = {"rule": rule, "charts": expected["by_step"] is not None}
        census = mazepy.count(*size, expected["method"], checkpoint=folder / name, **options)
        assert as_json(asdict(census)).items() >= expected.items(), name

    for name, expected in index["seeds"].items():
        assert as_json(plain(mazepy.generate(12, 17, name, seed=SEED, braid=0.3))) == expected

    maze, route, walk, census, reading = pickle.loads((folder / "items.pickle").read_bytes())
    assert (route.path, walk, census) == (
        mazepy.solve(maze).path,
        mazepy.meet(maze),
        mazepy.count(3, 3),
    )
    assert "S" in mazepy.dumps(reading.maze) and repr(reading)  # noqa: PT018
    assert mazepy.dumps(route, "json") == mazepy.dumps(mazepy.solve(maze), "json")
