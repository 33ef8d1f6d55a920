"""The package's own tests again, under Pyodide, where integers default to 32 bits."""

import ast
import re
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.native
PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
FOLDERS = ("counting", "formats", "search")


def zip_pytest(target):
    """pytest is pure Python, so the copy that is running now will do."""
    with ZipFile(target, "w") as archive:
        for name in PYTEST:
            origin = Path(find_spec(name).origin)
            top = origin.parent if origin.name == "__init__.py" else origin
            for path in top.rglob("*.py") if top.is_dir() else [top]:
                archive.write(path, path.relative_to(top.parent))


def wheels(runtime):
    from builder.runtime import fetch_libraries

    folders = (runtime, *fetch_libraries(runtime).values())
    return [wheel for folder in folders for wheel in folder.glob("*.whl")]


@pytest.mark.parametrize("part", [*FOLDERS, "the rest"])
def test_the_tests_pass_under_pyodide(runtime, part):
    # The rest hardly uses NumPy, whose integers differ there, so its heavy tests run only natively.
    rest = [f"--ignore=tests/{folder}" for folder in FOLDERS]
    rest += ["-m", "not native and not slow and not heavy"]
    with tempfile.TemporaryDirectory(dir=runtime.parent) as scratch:
        packages = [Path(scratch, "pytest.zip"), *wheels(runtime)]
        zip_pytest(packages[0])
        node = ["node", ROOT / "site/runtime/python.mjs", runtime / "node_modules/pyodide", ROOT]
        names = [path.relative_to(ROOT).as_posix() for path in packages]
        selection = [f"tests/{part}"] if part in FOLDERS else rest
        command = [*node, "tests/in_pyodide.py", *names, "--", *selection]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"\d\d+ passed", done.stdout)


@pytest.mark.heavy
def test_the_page_imports_nothing_that_the_build_leaves_out():
    from builder import runtime as pins

    left_out = f"{pins.UNUSED_STDLIB} {pins.UNUSED_NUMPY}".split()
    native_only = {ROOT / "mazepy/counting/running/pool.py", *ROOT.glob("mazepy/cli/**/*.py")}
    native_only |= {*ROOT.glob("mazepy/marking/*.py")}
    sources = {*ROOT.glob("mazepy/**/*.py"), *ROOT.glob("site/app/**/*.py")} - native_only
    wanted = set()
    for node in (node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            wanted |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            wanted.add(node.module)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "np":
            wanted.add(f"numpy.{node.attr}")
    files = [name.replace(".", "/") + end for name in wanted for end in (".py", "/__init__.py")]
    assert "numpy.py" in files
    assert [name for name in files if any(fnmatchcase(name, each) for each in left_out)] == []


def test_importing_the_package_loads_nothing_heavy():
    code = (
        "import sys, mazepy; print(*{'numpy', 'PIL', 'tqdm', 'js', 'pyodide'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout.strip() == b""
