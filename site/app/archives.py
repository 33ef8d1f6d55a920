"""Imports modules from the archives in which Python code comes to the browser.

The page, each worker and the sandbox start with app.zip. Its index says which archive holds each
other module, so an import can ask for an archive that is not here yet.
"""

import json
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipfile import ZipFile
from zipimport import zipimporter

FOLDER = Path("/tmp")  # main.py, worker.py and sandbox/loader.js put app.zip here
NUMPY = "numpy.zip"

_missed: list[str] = []


class MissingArchive(BaseException):
    """An import needs an archive that is not here. `except ImportError` must not hide this."""


def is_here(archive: str) -> bool:
    return (FOLDER / archive).exists()


def _report(archive: str) -> None:
    _missed.append(archive)
    raise MissingArchive(archive)


def attach(fetch: Callable[[str], None] = _report) -> None:
    """From now on, import from all archives. `fetch` must get a missing one, or raise."""
    index = json.loads(zipimporter(str(FOLDER / "app.zip")).get_data("index.json"))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(index, fetch))


def take_missed() -> str | None:
    """Return an archive that was missed since the last call, and undo the imports that failed."""
    if not _missed:
        return None
    for name in sorted(sys.modules):
        if "." in name and name.rpartition(".")[0] not in sys.modules:
            del sys.modules[name]
    archive = _missed[0]
    _missed.clear()
    return archive


class _Finder:
    """The index leaves out a module that is in its package's archive: Python finds that itself."""

    def __init__(self, index: dict[str, str], fetch: Callable[[str], None]) -> None:
        self._index, self._fetch = index, fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (archive := self._index.get(name)):
            return None
        if not is_here(archive):
            self._fetch(archive)
        place = _unpacked(archive) if archive == NUMPY else FOLDER / archive
        return PathFinder.find_spec(name, [str(place.joinpath(*name.split(".")[:-1]))])


def _unpacked(archive: str) -> Path:
    """Compiled extensions load only from real files."""
    folder = FOLDER / f"{archive}.d"
    if not folder.exists():
        with ZipFile(FOLDER / archive) as packed:
            packed.extractall(folder)
    return folder
