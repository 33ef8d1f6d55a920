"""Fetches the pinned Pyodide, PyScript, NumPy and libraries, and precompiles their Python."""

import shutil
import sys
import venv
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from builder.tools import ROOT, SITE, cached, run

PINS = SITE / "runtime"
PYTHON = "3.14"  # the version inside the pinned Pyodide
PLATFORM = "pyemscripten_2026_0_wasm32"

UNUSED_STDLIB = (
    "_pyrepl/* asyncio/windows_* concurrent/interpreters/* dbm/* ftplib.py imaplib.py mailbox.py "
    "multiprocessing/* pickletools.py pydoc* smtplib.py sqlite3/* wsgiref/* xmlrpc/* "
    "_pydecimal.py _pydatetime.py _pyio.py"
)
UNUSED_NUMPY = (
    "*/tests/* *.pyi *.h *.a *.pxd *_tests.* *.dist-info/* numpy/f2py/* numpy/fft/* numpy/ma/* "
    "numpy/polynomial/* numpy/random/* numpy/testing/* numpy/_core/_simd* numpy/_core/lib/*"
)


def fetch_runtime() -> Path:
    """Return a folder with the pinned packages, and the precompiled stdlib.zip and numpy.zip."""
    names = ("package-lock.json", "requirements.txt", "precompile.py", "python.mjs")
    return cached("runtime", [*(PINS / name for name in names), Path(__file__)], _make_runtime)


def fetch_libraries(runtime: Path) -> dict[str, Path]:
    """Return, by the name that imports it, a folder with each library's wheels and library.zip."""
    return {
        pins.stem: cached(pins.stem, [pins, Path(__file__)], partial(_make_library, runtime, pins))
        for pins in sorted(PINS.glob("libraries/*.txt"))
    }


def fetch_tools() -> Path:
    """Return a folder from which the build imports the libraries that it needs itself."""

    def unpack(work: Path) -> None:
        for wheel in _download(PINS / "tools.txt", work):
            shutil.unpack_archive(wheel, work, "zip")

    return cached("tools", [PINS / "tools.txt"], unpack)


def run_in_pyodide(runtime: Path, script: str, *arguments: Path | str) -> None:
    """Run a script of site/runtime. Paths must be inside the project, which is all that it sees."""
    words = [
        each.relative_to(ROOT).as_posix() if isinstance(each, Path) else each
        for each in (PINS / script, *arguments)
    ]
    run("node", PINS / "python.mjs", runtime / "pyodide", ROOT, *words)


def _make_runtime(work: Path) -> None:
    print("Fetching and precompiling the runtime (once)...", flush=True)
    for name in ("package.json", "package-lock.json", ".npmrc"):
        shutil.copy(PINS / name, work)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=work)
    stdlib = shutil.copytree(work / "node_modules/pyodide", work / "pyodide") / "python_stdlib.zip"
    run_in_pyodide(work, "precompile.py", stdlib, work / "stdlib.zip", *UNUSED_STDLIB.split())
    shutil.copy(work / "stdlib.zip", stdlib)
    [numpy] = _download(PINS / "requirements.txt", work)
    run_in_pyodide(work, "precompile.py", numpy, work / "numpy.zip", *UNUSED_NUMPY.split())


def _make_library(runtime: Path, pins: Path, work: Path) -> None:
    with ZipFile(work / "source.zip", "w") as merged:
        for path in _download(pins, work):
            with ZipFile(path) as wheel:
                for name in wheel.namelist():
                    merged.writestr(name, wheel.read(name))
    left_out = ("*.dist-info/*", "*.pyi", "*.so")
    run_in_pyodide(runtime, "precompile.py", work / "source.zip", work / "library.zip", *left_out)


def _download(pins: Path, folder: Path) -> list[Path]:
    options = (
        "--no-deps --only-binary=:all: --require-hashes "
        f"--python-version {PYTHON} --platform {PLATFORM} --requirement"
    )
    run(
        _python_with_pip(folder / "pip"),
        "-m",
        "pip",
        "download",
        *options.split(),
        pins,
        cwd=folder,
    )
    return sorted(folder.glob("*.whl"))


def _python_with_pip(scratch: Path) -> str:
    if find_spec("pip"):
        return sys.executable
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(scratch)
    return str(builder.ensure_directories(scratch).env_exe)
