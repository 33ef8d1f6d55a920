"""What every step of the build uses: its folders, other programs, hashes and the cache."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

SITE = Path(__file__).resolve().parent.parent
ROOT = SITE.parent
CACHE = ROOT / ".cache"


class BuildError(Exception):
    """The build cannot go on; the message says why."""


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(f"{command[0]} was not found; install Node.js 20 or later, with npm")
    done = subprocess.run([program, *command[1:]], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def digest(paths: Iterable[Path]) -> str:
    """Return a short hash of the files' names and contents."""
    hasher = hashlib.sha256()
    for path in sorted(paths):
        hasher.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return hasher.hexdigest()[:12]


def files_under(folder: Path) -> list[Path]:
    paths = folder.rglob("*")
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` filled, which it does again only when an input has changed."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            work = Path(scratch, name)
            work.mkdir()
            make(work)
            if not folder.exists():  # another build may have got there first
                work.rename(folder)
    return folder
