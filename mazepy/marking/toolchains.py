"""From a source file in C, C++, Java or JavaScript to the command that runs it."""

import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from mazepy.errors import MazeError
from mazepy.marking.sandbox import Sandbox
from mazepy.messages import msg

_SECONDS_TO_COMPILE = 60
_LONGEST_ERROR = 300
_CPP = (".cpp", ".cc", ".cxx")
# Without ONLINE_JUDGE, which judges define, many programs read and write files of their own.
_C_OPTIONS = ("-O2", "-w", "-Wfatal-errors", "-DONLINE_JUDGE")
# These make Java start sooner, which matters when it starts for each maze.
_JAVA_OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
_JAVAC_OPTIONS = ("-Xmaxerrs", "1", "-nowarn", "-proc:none", "-encoding", "UTF-8")
_PUBLIC_CLASS = re.compile(rb"^public\s+(?:final\s+)?class\s+(\w{1,200})", re.MULTILINE)
_MAIN_METHOD = b"\x01\x00\x04main"  # as a class file holds that name
_MODULE_SYNTAX = re.compile(rb"^(import|export)\s", re.MULTILINE)
_ERROR = re.compile(r"\berror\b|undefined reference|multiple definition")


class BuildError(MazeError):
    """The program does not compile."""


class MissingToolError(MazeError):
    """The marker's machine lacks a tool, which is no fault of the program."""


def build(sandbox: Sandbox, file: str | Path) -> list[str]:
    """Copy in a file with one of the `SUFFIXES`, and compile it. Return the command to run."""
    return _BUILDERS[Path(file).suffix.lower()](sandbox, sandbox.add(file))


def _c(sandbox: Sandbox, source: Path) -> list[str]:
    return _native(sandbox, source, _tool(source, "cc", "gcc", "clang"), (".c",))


def _cpp(sandbox: Sandbox, source: Path) -> list[str]:
    return _native(sandbox, source, _tool(source, "c++", "g++", "clang++"), _CPP)


def _native(sandbox: Sandbox, source: Path, compiler: str, suffixes: tuple[str, ...]) -> list[str]:
    """A helper such as queue.c is compiled too, unless the program includes it."""
    text = source.read_bytes()
    helpers = [
        str(sandbox.scratch / file.relative_to(sandbox.own[0].parent))
        for file in sandbox.own[1:]
        if file.suffix in suffixes and f'{file.name}"'.encode() not in text
    ]
    program = sandbox.scratch / ("program.exe" if sys.platform == "win32" else "program")
    _compile(sandbox, [compiler, *_C_OPTIONS, "-o", str(program), str(source), *helpers, "-lm"])
    program.chmod(0o700)  # a confined compiler cannot do this
    return [str(program)]


def _java(sandbox: Sandbox, source: Path) -> list[str]:
    compiler, java = _tool(source, "javac"), _tool(source, "java")
    classes, text = sandbox.scratch / ".classes", source.read_bytes()
    classes.mkdir()
    # The file must be named after its public class, but submissions are named after students.
    name = public[1].decode() if (public := _PUBLIC_CLASS.search(text)) else source.stem
    (renamed := classes / f"{name}.java").write_bytes(text)
    options = [f"-J{option}" for option in _JAVA_OPTIONS]
    options += [*_JAVAC_OPTIONS, "-sourcepath", str(source.parent)]
    _compile(sandbox, [compiler, *options, "-d", str(classes), str(renamed)])
    mains = [file for file in classes.rglob("*.class") if _MAIN_METHOD in file.read_bytes()]
    if not mains:
        raise BuildError(msg("it has no main method"))
    main = min(mains, key=lambda file: (file.stem != name, file))
    qualified = ".".join(main.relative_to(classes).with_suffix("").parts)
    return [java, *_JAVA_OPTIONS, "-cp", str(classes), qualified]


def _javascript(sandbox: Sandbox, source: Path) -> list[str]:
    if _MODULE_SYNTAX.search(source.read_bytes()):
        (sandbox.scratch / "package.json").write_text('{"type": "module"}')
    return [_tool(source, "node", "nodejs"), str(sandbox.scratch / source.name)]


def _tool(source: Path, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise MissingToolError(
        msg("{file} needs {tool}, which is not on PATH", file=source.name, tool=names[0])
    )


def _compile(sandbox: Sandbox, command: list[str]) -> None:
    ending = sandbox.compile(command, _SECONDS_TO_COMPILE).ending
    if ending.limit:
        raise BuildError(msg("the compiler needs too much time or memory"))
    if ending.status != 0:
        first = next(filter(_ERROR.search, ending.errors.splitlines()), ending.in_words())
        without_folders = re.sub(re.escape(str(sandbox.scratch)) + r".(\.classes.)?", "", first)
        raise BuildError(without_folders[:_LONGEST_ERROR])


_BUILDERS: dict[str, Callable[[Sandbox, Path], list[str]]] = {
    ".c": _c,
    **dict.fromkeys(_CPP, _cpp),
    ".java": _java,
    **dict.fromkeys((".js", ".mjs", ".cjs"), _javascript),
}
SUFFIXES = tuple(_BUILDERS)
