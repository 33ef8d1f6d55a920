"""In a worker: libraries that are fetched only once a job has tried to import them."""

import importlib
import sys
from pathlib import Path


def forget_half_loaded(error: ModuleNotFoundError) -> str:
    """Drop what a failed import left behind; return the name of the library that is missing."""
    for name in list(sys.modules):
        if name.partition(".")[0] not in sys.modules:
            del sys.modules[name]
    return (error.name or "").partition(".")[0]


def install(name: str, archive: bytes) -> None:
    path = Path(f"/tmp/{name}.zip")
    path.write_bytes(archive)
    sys.path.append(str(path))
    importlib.invalidate_caches()
