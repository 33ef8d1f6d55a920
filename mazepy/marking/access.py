"""Which files a confined program may use: installed software, and its own files.

Its own are the files beside it that it imports, includes or names.
"""

import os
import re
import shutil
import site
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.messages import listed, msg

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

_MOST_FILES = 200
_DEEPEST_MODULE = 8
_MOST_SCANNED = 1 << 20  # bytes of one file
_LARGEST_HELPER = 64 << 20
_DATA = (".txt", ".in", ".dat", ".csv", ".json", ".map", ".maz", ".maze", ".png", ".bmp", ".npy")

_PYTHON_IMPORT = re.compile(r"(?:\bfrom +([\w.]+) +)?\bimport +(\([^()]*\)|[\w.,* ]+)")
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*"([^"\n]+)"')
_REQUIRE = re.compile(r"""\b(?:require|import|from)[ \t(]*["'](\.[^"'\n]+)["']""")
_QUOTED = re.compile(r"""(?<=["'])[\w ./-]+(?=["'])""")
_WORD = re.compile(r"[\w.+/-]+")
_CLASS = re.compile(r"[A-Za-z_][\w$]*")
_SOLVER = re.compile(
    r"^def (solve|meets|walk)\b|^class Solution\b|\b(int|void) main *\(", re.MULTILINE
)
_SOLUTION_NAME = re.compile("solution|reference|answer", re.IGNORECASE)
_NO_PROGRAM = re.compile(
    r"\..*|__.*|test_.*|.*_test\.\w+|tests?(\.\w+)?|conftest.py|venv|node_modules"
)


class Access(NamedTuple):
    """The right to a folder includes all that is in it."""

    scratch: Path
    readable: list[Path]
    listable: list[Path]


def access(scratch: Path, own: Iterable[Path], tool: str, private: Collection[Path]) -> Access:
    """Allow `own`, the system, Python and the tool, except for the private paths inside them."""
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


class Belongings(NamedTuple):
    """The files that a program asks for. The first of those `given` is the program itself."""

    given: list[Path]
    withheld: list[Path]


def belongings(file: Path, top: Path, private: Collection[Path]) -> Belongings:
    """Find a program's helpers below `top`. A subfolder with a private file is private as a whole.

    If the program shares its folder with another submission or a file of the task, it gets no
    data file, and no helper that looks like a whole solution.
    """
    others = set(private) - {file.resolve()}
    is_shared = any(other.parent == file.parent for other in others)
    others |= {folder for other in others for folder in other.parents} - set(file.parents)
    given = [file]
    withheld: list[Path] = []
    for source in given:
        text = _text(source)
        is_script = source.suffix == ".sh" or (text.startswith("#!") and not source.suffix)
        names = list(_words(text) if is_script else _imported(source, text))
        if not is_shared:
            names += [name for name in _QUOTED.findall(text) if name.endswith(_DATA)]
        for path in _existing(names, {source.parent, file.parent, top}, top):
            if path in given + withheld or len(given) == _MOST_FILES:
                continue
            is_doubtful = is_shared and not is_script and _looks_like_a_solution(path)
            (withheld if is_doubtful or others & {path, *path.parents} else given).append(path)
    return Belongings(given, withheld)


def main_program(folder: Path, suffixes: Collection[str]) -> Path:
    """Return the one program in a folder that is not a helper, or else the one called main."""
    top = folder.resolve()
    programs = [
        file
        for file in sorted(top.rglob("*"))
        if file.suffix.lower() in suffixes
        and file == file.resolve()
        and file.is_file()
        and not any(map(_NO_PROGRAM.fullmatch, file.relative_to(top).parts))
    ][:_MOST_FILES]
    helpers = {each for file in programs for each in belongings(file, file.parent, ()).given[1:]}
    programs = [file for file in programs if file not in helpers] or programs
    programs = [file for file in programs if file.stem.lower() == "main"] or programs
    if not programs:
        raise MazeError(msg("no file ends in {endings}", endings=listed(suffixes)))
    if len(programs) > 1:
        names = listed(str(file.relative_to(top)) for file in programs)
        raise MazeError(msg("keep only one of {files}, or call it main", files=names))
    return programs[0]


def named_files(command: list[str]) -> dict[str, Path]:
    """Return the files that a command's words name, such as Main.class for `java Main`."""
    found = {}
    for word in command[1:] if command and _is_installed(command[0]) else command:
        module = word.replace(".", "/").lstrip("/")
        for name in (word, f"{module}.class", f"{module}.py"):
            if os.path.isfile(name):  # noqa: PTH113 - Path refuses a very long word
                found[name] = located(name)
    return found


def located(file: str | Path) -> Path:
    """Return the full path. The file itself may be a link, and keeps its name."""
    return Path(file).absolute().parent.resolve() / Path(file).name


def _is_installed(program: str) -> bool:
    """Say whether it is an interpreter or the like, which works only where it is."""
    if Path(program).name == program:  # it is found on PATH
        return True
    folder = located(program).parent
    return folder.name == "shims" or (folder.name == "bin" and (folder.parent / "lib").is_dir())


def _imported(source: Path, text: str) -> Iterator[str]:
    """Yield the names of files that the source may mean. Most of them do not exist."""
    if source.suffix == ".py":
        for package, names in _PYTHON_IMPORT.findall(text):
            for name in re.findall(r"[\w.]+", names) or [""]:
                yield from _python_files(f"{package}.{name}")
    elif source.suffix in (".java", ".class"):
        yield from (name + source.suffix for name in _CLASS.findall(text))
    elif source.suffix in (".js", ".mjs", ".cjs"):
        yield from (name + end for name in _REQUIRE.findall(text) for end in ("", ".js"))
    else:
        for name in _INCLUDE.findall(text):
            stem = name.rpartition(".")[0]
            yield from (name, f"{stem}.c", f"{stem}.cpp", f"{stem}.cc")


def _python_files(module: str) -> Iterator[str]:
    parts = [part for part in module.split(".") if part][:_DEEPEST_MODULE]
    for depth in range(1, len(parts) + 1):
        path = "/".join(parts[:depth])
        yield from (f"{path}.py", f"{path}/__init__.py")


def _words(script: str) -> Iterator[str]:
    for word in _WORD.findall(script):
        yield from (word, word.lstrip("/"), f"{word}.class")  # the second is for $HERE/solve.py


def _existing(names: Iterable[str], folders: set[Path], top: Path) -> Iterator[Path]:
    """Yield the files that exist. A link or a hidden file could be someone else's."""
    for name in dict.fromkeys(names):
        for folder in folders:
            path = Path(os.path.normpath(folder / name))
            if (
                os.path.isfile(path)  # noqa: PTH113
                and path.is_relative_to(top)
                and path == path.resolve()
                and not any(part.startswith(".") for part in path.relative_to(top).parts)
                and path.stat().st_size <= _LARGEST_HELPER
                and os.access(path, os.R_OK)
            ):
                yield path


def _looks_like_a_solution(file: Path) -> bool:
    return file.suffix != ".class" and bool(
        _SOLUTION_NAME.search(file.stem) or _SOLVER.search(_text(file))
    )


def _text(file: Path) -> str:
    with file.open("rb") as stream:
        return stream.read(_MOST_SCANNED).decode(errors="replace")
