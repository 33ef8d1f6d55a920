"""Packs the Python that the page ships: what it starts with, and the rest, which loads later."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from builder.runtime import run_in_pyodide
from builder.tools import ROOT, SITE, files_under

# The catalogues ship compiled.
LEFT_OUT = ("mazepy/cli/", "mazepy/marking/", "mazepy/__main__.py", "mazepy/locales/")


class Archives(NamedTuple):
    stdlib: Path  # the standard modules that start-up imports
    app: Path  # and our own
    rest: Path  # all other modules of both; see app/browser/rest.py


def pack(runtime: Path, scratch: Path) -> Archives:
    compiled, imported = scratch / "all.zip", scratch / "list.json"
    with ZipFile(compiled, "w") as archive:
        for name, data in _our_files(runtime, scratch).items():
            archive.writestr(ZipInfo(name), data)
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


def _our_files(runtime: Path, scratch: Path) -> dict[str, bytes]:
    """Return our packages' files by name, with bytecode in place of source."""
    files = {
        name: path.read_bytes()
        for package in (ROOT / "mazepy", SITE / "app")
        for path in files_under(package)
        if not (name := path.relative_to(package.parent).as_posix()).startswith(LEFT_OUT)
    }
    sources = {name: files.pop(name) for name in [*files] if name.endswith(".py")}
    return files | _bytecode(sources, runtime, scratch)


def _bytecode(sources: dict[str, bytes], runtime: Path, scratch: Path) -> dict[str, bytes]:
    """Compiling in Pyodide is slow, so each result is cached, under the hash of its source."""
    folder = runtime / "bytecode"
    folder.mkdir(exist_ok=True)
    places = {name: folder / sha256(name.encode() + sources[name]).hexdigest() for name in sources}
    if changed := [name for name, place in places.items() if not place.exists()]:
        _write(scratch / "changed.zip", [(name, sources[name]) for name in changed])
        run_in_pyodide(runtime, "precompile.py", scratch / "changed.zip", scratch / "compiled.zip")
        with ZipFile(scratch / "compiled.zip") as archive:
            for name in changed:
                Path(archive.extract(f"{name}c", scratch)).replace(places[name])
    return {f"{name}c": place.read_bytes() for name, place in places.items()}


def _module_of(name: str, files: dict[str, bytes]) -> str:
    """Return the module that a file goes with: itself, or for data the package that holds it."""
    inits = (str(folder / "__init__.pyc") for folder in PurePosixPath(name).parents)
    return name if name.endswith(".pyc") else next((init for init in inits if init in files), name)


def _write(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
