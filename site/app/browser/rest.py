"""The modules that start-up does not import, ours and the standard library's, come in rest.zip.

A worker has it from the start. The page fetches it once it is ready, and its tasks wait for it.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder

ARCHIVE = "/tmp/rest.zip"


class _Finder:
    """Looks in the archive for what is nowhere else, even inside a package that is elsewhere."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        folder = name.rpartition(".")[0].replace(".", "/")
        return PathFinder.find_spec(name, [f"{ARCHIVE}/{folder}"])


def attach() -> None:
    """Call this once the archive is in its place."""
    sys.meta_path.append(_Finder)
