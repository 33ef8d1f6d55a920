"""Which of the machine's files a confined program may use."""

import os
import shutil
import site
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

# Software is installed in these parts of a prefix. The rest of it may be someone's project.
_INSTALLED = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
_SYSTEM_PREFIXES = ("/", "/usr", "/usr/local", "/opt/homebrew")
# Java and AddressSanitizer need /proc. Landlock hides other processes' memory and environment.
_SYSTEM = """
    /etc /usr/share /usr/local/share /nix/store /snap /proc /sys/devices/system /sys/fs/cgroup
    /dev/zero /dev/random /dev/urandom
    /System/Library /System/Volumes/Preboot /Library/Developer /Library/Java /Library/Frameworks
    /Applications/Xcode.app /opt/homebrew/Cellar /usr/local/Cellar /var/db/dyld /var/select
"""
_USUAL_TOOLS = ("python3", "python", "cc", "c++", "java", "node")  # a wrapper script may call them


class Access(NamedTuple):
    """A folder stands for all that is in it."""

    scratch: Path
    readable: list[Path]
    listable: list[Path]


def access(scratch: Path, own: Iterable[Path], tool: str, private: Collection[Path]) -> Access:
    """Allow `own`, the system, Python and the tool, but for whatever is private inside them."""
    roots = {path.resolve() for path in (*own, *_system(), *_installation(tool))}
    hidden = {*private, *_system_secrets()}
    above_hidden = {folder for path in hidden for folder in path.parents}

    def visible_parts(path: Path) -> Iterator[Path]:
        if path not in above_hidden:
            yield path
        elif os.access(path, os.R_OK):
            for part in path.iterdir():
                if part not in hidden and not part.is_symlink():
                    yield from visible_parts(part)

    return Access(scratch, [part for root in roots for part in visible_parts(root)], list(roots))


def _system() -> Iterator[Path]:
    yield from map(Path, (*_SYSTEM.split(), site.getusersitepackages()))
    for prefix in (*_SYSTEM_PREFIXES, sys.prefix, sys.base_prefix):
        yield from (Path(prefix, part) for part in _INSTALLED)
    for tool in _USUAL_TOOLS:
        yield from _installation(tool)


def _installation(tool: str) -> Iterator[Path]:
    """Yield what a tool on PATH needs, wherever it is installed."""
    if not (found := shutil.which(tool)):
        return
    for file in (Path(found).absolute(), Path(found).resolve()):
        yield file
        prefix = file.parent.parent
        if file.parent.name == "shims":  # pyenv and its like keep their versions beside these
            yield prefix
        elif file.parent.name == "bin" and prefix not in (Path.home(), Path.home() / ".local"):
            yield from (prefix / part for part in _INSTALLED)
            yield from prefix.glob("*-linux-gnu")  # a compiler's own headers and libraries


@cache
def _system_secrets() -> list[Path]:
    """Return what not every user may read in /etc, such as passwords and keys."""
    paths = (
        Path(folder, name)
        for folder, folders, files in os.walk(Path("/etc").resolve())
        if os.access(folder, os.X_OK)
        for name in folders + files
    )
    return [path for path in paths if not path.lstat().st_mode & stat.S_IROTH]
