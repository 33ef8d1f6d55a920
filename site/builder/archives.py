"""Packs the Python that the page ships: what it starts with, and the rest, which loads later."""

import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from builder.runtime import run_in_pyodide
from builder.tools import ROOT, SITE, files_under

# The catalogues ship compiled.
LEFT_OUT = ("mazepy/cli/*", "mazepy/marking/*", "mazepy/__main__.py", "mazepy/locales/*")


class Archives(NamedTuple):
    stdlib: Path  # the standard modules that start-up imports
    app: Path  # and our own
    rest: Path  # all other modules of both; see app/browser/rest.py


def pack(runtime: Path, scratch: Path) -> Archives:
    source, compiled, imported = (scratch / name for name in ("source.zip", "all.zip", "list.json"))
    with ZipFile(source, "w") as archive:
        for package in (ROOT / "mazepy", SITE / "app"):
            for path in files_under(package):
                name = path.relative_to(package.parent).as_posix()
                archive.writestr(ZipInfo(name), path.read_bytes())
    run_in_pyodide(runtime, "precompile.py", source, compiled, *LEFT_OUT)
    run_in_pyodide(runtime, "list_imports.py", compiled, imported)
    first = set(json.loads(imported.read_bytes()))

    archives = Archives(scratch / "python_stdlib.zip", scratch / "app.zip", scratch / "rest.zip")
    rest: dict[str, bytes] = {}
    for whole, target in ((runtime / "stdlib.zip", archives.stdlib), (compiled, archives.app)):
        with ZipFile(whole) as archive:
            files = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
        needed = [name for name in files if _module_of(name, files) in first]
        _write(target, [(name, files.pop(name)) for name in needed])
        rest |= files
    _write(archives.rest, rest.items())
    return archives


def _module_of(name: str, files: dict[str, bytes]) -> str:
    """Return the module that a file goes with: itself, or for data the package that holds it."""
    inits = (str(folder / "__init__.pyc") for folder in PurePosixPath(name).parents)
    return name if name.endswith(".pyc") else next((init for init in inits if init in files), name)


def _write(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
