"""The commands work outside the checkout, installed from a wheel or from a git URL."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = [pytest.mark.native, pytest.mark.heavy]


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *words, "--no-deps"], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_its_commands(tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        [package] = tmp_path.glob("mazepy-*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    installed = tmp_path / "installed"
    pip("install", package, "--target", installed)
    (tmp_path / "maze.txt").write_text("S#.#\n....\n.#.#\n#..G\n")

    def output(*command):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(installed) in output(sys.executable, "-c", "import mazepy; print(mazepy.__file__)")
    script = shutil.which("mazepy", path=installed / "bin")
    assert json.loads(output(script, "solve", "maze.txt", "--json"))["steps"] == 6
    assert json.loads(output(script, "meet", "maze.txt", "--json"))["step"] == 5
    assert json.loads(output(script, "count", "4x4", "--json"))["meeting"] == 2312
    (tmp_path / "lazy.py").write_text(next(installed.rglob("listings/bfs.*")).read_text())
    assert json.loads(output(script, "check", "lazy.py", "--small", "--json"))["results"][0][
        "passed"
    ]
    booklet = output(script, "booklet", "5x5", "--count", "2", "--output", "set.pdf", "--json")
    assert len(json.loads(booklet)["mazes"]) == 2
    assert (tmp_path / "set.pdf").read_bytes().startswith(b"%PDF")
